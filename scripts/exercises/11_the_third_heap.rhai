// %% [markdown] lang="en"
// # 11. The third heap
//
// Whatever heaps A and B are, exactly one size of heap C makes a winning form. Make `third(a, b)` give it.
//
// Step 10 of the report has the secret. `xor_sum(a, b)` adds two numbers in binary without carries.
// %% [markdown] lang="ja"
// # 11. 3つめの山
//
// 山Aと山Bが何個でも、必勝型（渡した人の勝ち）になる山Cの数が、ちょうど1つあります。`third(a, b)` が、その数を答えるようにしましょう。
//
// ひみつは、レポートのステップ10にあります。`xor_sum(a, b)` は、2つの数を2進法で、くり上がりなしに足した数です。
// %%
fn third(a, b) {
    // Write your answer here. / ここに答えを書こう。

}
// %% [markdown] lang="en"
// The next cell checks your answer. Leave it as it is.
// %% [markdown] lang="ja"
// 次のセルで答え合わせをします。書きかえないでください。
// %% check=true
assert_own_work();
assert_eq(third(1, 2), 3, "third(1, 2)");
for range in [0..=33, 1020..=1028] {
    assert(check_up_to(range, |a, b| is_losing_for_mover((a, b, third(a, b)))));
}
print(tr("Correct!", "正解！"));
// %% [markdown] lang="en" hint=true
// **Hint 1.** Look at `binary_table((3,5))`, and then at `binary_table((3,5,6))`.
// %% [markdown] lang="ja" hint=true
// **ヒント1**　`binary_table((3,5))` と `binary_table((3,5,6))` を見比べましょう。
// %% [markdown] lang="en" hint=true
// **Hint 2.** Without carries, any number added to itself gives 0. What must you add to `xor_sum(a, b)`?
// %% [markdown] lang="ja" hint=true
// **ヒント2**　くり上がりなしの足し算では、同じ数どうしを足すと 0 です。`xor_sum(a, b)` に何を足せば 0 になるでしょう。
