// %% [markdown] lang="en"
// # 11. The third heap: a solution
// %% [markdown] lang="ja"
// # 11. 3つめの山（解答例）
// %%
fn third(a, b) {
    xor_sum(a, b)
}
// %% check=true
assert_own_work();
assert_eq(third(1, 2), 3, "third(1, 2)");
for range in [0..=33, 1020..=1028] {
    assert(check_up_to(range, |a, b| is_losing_for_mover((a, b, third(a, b)))));
}
print(tr("Correct!", "正解！"));
