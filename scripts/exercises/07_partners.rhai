// %% [markdown] lang="en"
// # 7. Partners
//
// The twins paired the numbers up: 0 with 1, 2 with 3, 4 with 5, and so on.
//
// `m % 2` is the remainder when `m` is divided by 2, so `m % 2 == 0` asks whether `m` is even. Make
// `partner(m)` give the number that is paired with `m`.
// %% [markdown] lang="ja"
// # 7. ペアの数
//
// ふたごは、0と1、2と3、4と5、…というように、数をペアにしました。
//
// `m % 2` は `m` を 2 でわったあまりです。`m % 2 == 0` は「`m` は偶数ですか」という意味になります。
// `partner(m)` が、`m` とペアになる数を答えるようにしましょう。
// %%
fn partner(m) {
    // Write your answer here. / ここに答えを書こう。

}
// %% [markdown] lang="en"
// The next cell checks your answer. Leave it as it is.
// %% [markdown] lang="ja"
// 次のセルで答え合わせをします。書きかえないでください。
// %% check=true
assert_own_work();
for pair in [[4, 5], [5, 4], [0, 1], [1, 0], [18, 19], [101, 100]] {
    assert_eq(partner(pair[0]), pair[1], `partner(${pair[0]})`);
}
let proof = prove(|m| is_losing_for_mover((1, m, partner(m))));
if proof.status != "unknown" { assert(proof, "partner(m)"); }
print(tr("Correct!", "正解！"));
// %% [markdown] lang="en" hint=true
// **Hint 1.** Is the partner of an even number larger or smaller? And of an odd number?
// %% [markdown] lang="ja" hint=true
// **ヒント1**　偶数のペアの相手は、1 大きいでしょうか、小さいでしょうか。奇数ならどうでしょう。
// %% [markdown] lang="en" hint=true
// **Hint 2.** Fill the gaps: `if m % 2 == 0 { … } else { … }`
// %% [markdown] lang="ja" hint=true
// **ヒント2**　`if m % 2 == 0 { … } else { … }` の … をうめましょう。
