// %% [markdown] lang="en"
// # 9. Looking at every move
//
// `for q in moves(p) { … }` does what is in the braces once for each position `q` that you could hand
// over. `return q;` ends the function at once, with `q` as its answer.
//
// Make `move_to(p, wanted)` give the move from `p` that has the same heaps as `wanted`, in any order.
// `same_heaps(q, wanted)` asks just that. If there is no such move, the function should give nothing.
// %% [markdown] lang="ja"
// # 9. すべての手を見る
//
// `for q in moves(p) { … }` と書くと、渡せる形 `q` の1つ1つについて、{ } の中をくり返します。
// `return q;` は、そこで関数を終わりにして、`q` を答えにします。
//
// `move_to(p, wanted)` が、`p` から打てる手のうち、（ならび順は気にせず）`wanted` と同じ形になるものを答えるようにしましょう。
// 同じかどうかは `same_heaps(q, wanted)` で調べられます。そういう手がなければ、何も答えなくてかまいません。
// %%
fn move_to(p, wanted) {
    // Write your answer here. / ここに答えを書こう。

}
// %% [markdown] lang="en"
// The next cell checks your answer. Leave it as it is.
// %% [markdown] lang="ja"
// 次のセルで答え合わせをします。書きかえないでください。
// %% check=true
assert_own_work();
assert_eq(move_to((1,3,5), (1,2,3)), (1,3,2), "move_to((1,3,5), (1,2,3))");
assert_eq(move_to((9,5,1), (1,4,5)), (4,5,1), "move_to((9,5,1), (1,4,5))");
assert_eq(move_to((4,1,4), (4,4)), (4,0,4), "move_to((4,1,4), (4,4))");
assert_eq(move_to((5,6,7), (1,2,3)), (), "move_to((5,6,7), (1,2,3))");
for p in [(6,0,0), (2,7,4), (12,3,8), (5,2), (1,6,2,4)] {
    for q in moves(p) {
        assert_eq(move_to(p, q.sorted()), q, `move_to(${p}, ${q.sorted()})`);
        assert_eq(move_to(q, p), (), `move_to(${q}, ${p})`);
    }
    assert_eq(move_to(p, p), (), `move_to(${p}, ${p})`);
}
print(tr("Correct!", "正解！"));
// %% [markdown] lang="en" hint=true
// **Hint 1.** Put an `if` inside the `for`.
// %% [markdown] lang="ja" hint=true
// **ヒント1**　`for` の中に `if` を書きます。
// %% [markdown] lang="en" hint=true
// **Hint 2.** The line inside the `for` is `if same_heaps(q, wanted) { … }`.
// %% [markdown] lang="ja" hint=true
// **ヒント2**　`for` の中の行は、`if same_heaps(q, wanted) { … }` です。
