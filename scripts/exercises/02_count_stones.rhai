// %% [markdown] lang="en"
// # 2. Counting stones
//
// This function is given a position, which it calls `p`. The stones in heap A are `p[0]`, in heap B
// `p[1]`, and in heap C `p[2]`: computers count from 0.
//
// Make `stones(p)` give the number of stones in the three heaps together.
// %% [markdown] lang="ja"
// # 2. 石を数える
//
// この関数には形を入れます。入れた形を `p` と呼びます。山Aの石の数は `p[0]`、山Bは `p[1]`、山Cは `p[2]` です
// （コンピューターは 0 から数えます）。
//
// `stones(p)` が、3つの山の石の合計になるようにしましょう。
// %%
fn stones(p) {
    // Write your answer here. / ここに答えを書こう。

}
// %% [markdown] lang="en"
// The next cell checks your answer. Leave it as it is.
// %% [markdown] lang="ja"
// 次のセルで答え合わせをします。書きかえないでください。
// %% check=true
assert_own_work();
for p in [(1,2,3), (3,5,7), (0,0,4), (10,0,1), (0,8,0)] {
    assert_eq(stones(p), moves(p).len(), `stones(${p})`);
}
let proof = prove(|a, b, c| stones((a, b, c)) - c == a + b);
if proof.status != "unknown" { assert(proof, "stones((a, b, c))"); }
print(tr("Correct!", "正解！"));
// %% [markdown] lang="en" hint=true
// **Hint 1.** Add with `+`, as in arithmetic.
// %% [markdown] lang="ja" hint=true
// **ヒント1**　たし算は、算数と同じ `+` です。
// %% [markdown] lang="en" hint=true
// **Hint 2.** `p[0] + p[1]` counts heaps A and B.
// %% [markdown] lang="ja" hint=true
// **ヒント2**　`p[0] + p[1]` で、山Aと山Bの合計になります。
