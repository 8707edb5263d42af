// %% [markdown] lang="en"
// # 5. Choosing with if
//
// `if p[0] > 5 { p.take("A", 5) } else { p.take("B", 1) }` takes from heap A if it has more than 5
// stones, and from heap B if not.
//
// You receive two heaps that are not equal. Make `level(p)` cut the larger one down to the smaller.
// %% [markdown] lang="ja"
// # 5. if で場合分け
//
// `if p[0] > 5 { p.take("A", 5) } else { p.take("B", 1) }` は、「山Aが5個より多ければ山Aから、そうでなければ山Bから取る」
// という意味です。
//
// 数のちがう二山を受け取りました。`level(p)` が、大きい山をへらして、小さい山と同じ数にするようにしましょう。
// %%
fn level(p) {
    // Write your answer here. / ここに答えを書こう。

}
// %% [markdown] lang="en"
// The next cell checks your answer. Leave it as it is.
// %% [markdown] lang="ja"
// 次のセルで答え合わせをします。書きかえないでください。
// %% check=true
assert_own_work();
for p in [(5,2), (2,5), (1,9), (8,7), (0,3), (6,0)] {
    assert_eq(level(p), best_move(p), `level(${p})`);
}
let proof = prove(|a, b| a == b || level((a, b)) == best_move((a, b)));
if proof.status != "unknown" { assert(proof, "level((a, b))"); }
print(tr("Correct!", "正解！"));
// %% [markdown] lang="en" hint=true
// **Hint 1.** There are two cases: heap A is the larger, or heap B is.
// %% [markdown] lang="ja" hint=true
// **ヒント1**　山Aが大きい場合と、山Bが大きい場合の2つに分けます。
// %% [markdown] lang="en" hint=true
// **Hint 2.** If heap A is the larger, you hand over `(p[1], p[1])`.
// %% [markdown] lang="ja" hint=true
// **ヒント2**　山Aが大きいときに渡す形は、`(p[1], p[1])` です。
// %% [markdown] lang="en" hint=true
// **Hint 3.** Fill the gap: `if p[0] > p[1] { (p[1], p[1]) } else { … }`
// %% [markdown] lang="ja" hint=true
// **ヒント3**　`if p[0] > p[1] { (p[1], p[1]) } else { … }` の … をうめましょう。
