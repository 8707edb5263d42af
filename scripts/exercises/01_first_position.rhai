// %% [markdown] lang="en"
// # 1. A first position
//
// A *position* says how many stones are in each heap: `(1, 2, 3)` has 1 in heap A, 2 in B and 3 in C.
//
// Below is a *function*. It is like a machine: you put a number in, which it calls `n`, and whatever
// stands last between `{` and `}` comes out. Lines that begin with `//` are only notes.
//
// Make `triple(n)` give the position with `n` stones in each of three heaps. So `triple(4)` is `(4,4,4)`.
// %% [markdown] lang="ja"
// # 1. はじめての形
//
// それぞれの山の石の数をならべたものを「形」といいます。`(1, 2, 3)` は、山Aが1個、山Bが2個、山Cが3個の形です。
//
// 下にあるのは**関数**です。数を入れると答えが出てくる機械のようなもので、入れた数を `n` と呼びます。
// `{` と `}` の間の最後に書いたものが、答えになります。`//` で始まる行は、ただのメモです。
//
// `triple(n)` が、3つの山に `n` 個ずつ石がある形になるようにしましょう。`triple(4)` なら `(4,4,4)` です。
// %%
fn triple(n) {
    // Write your answer here. / ここに答えを書こう。

}
// %% [markdown] lang="en"
// The next cell checks your answer. Leave it as it is.
// %% [markdown] lang="ja"
// 次のセルで答え合わせをします。書きかえないでください。
// %% check=true
assert_own_work();
for example in [(4,4,4), (1,1,1), (9,9,9), (25,25,25)] {
    assert_eq(triple(example[0]), example, `triple(${example[0]})`);
}
let proof = prove(|n| triple(n).heaps == [0, 1, 2].map(|heap| n));
if proof.status != "unknown" { assert(proof, "triple(n)"); }
print(tr("Correct!", "正解！"));
// %% [markdown] lang="en" hint=true
// **Hint 1.** On the empty line, write three things in round brackets, with commas between.
// %% [markdown] lang="ja" hint=true
// **ヒント1**　空いている行に、3つのものをコンマで区切って、( ) で囲んで書きます。
// %% [markdown] lang="en" hint=true
// **Hint 2.** `(4, 4, 4)` is right only when `n` is 4. Write the letter `n` where the number should go.
// %% [markdown] lang="ja" hint=true
// **ヒント2**　`(4, 4, 4)` では、`n` が 4 のときしか合いません。数のかわりに、文字の `n` を書きます。
// %% [markdown] lang="en" hint=true
// **Hint 3.** `(n, 1, 1)` would put `n` stones in heap A only.
// %% [markdown] lang="ja" hint=true
// **ヒント3**　`(n, 1, 1)` なら、山Aだけが `n` 個になります。
