// %% [markdown] lang="en"
// # 12. Never lose a win
//
// Write `strategy(p)` for three heaps. Look at every move, and hand over one whose `xor_sum` is 0. If
// there is none, any move will do, such as `moves(p)[0]`.
//
// Tournament rules apply: no `best_move`, and nothing else that knows the answer.
// %% [markdown] lang="ja"
// # 12. 勝ちをのがさない作戦
//
// 三山用の `strategy(p)` を書きましょう。すべての手を見て、`xor_sum` が 0 になる形を渡します。
// そういう手がなければ、`moves(p)[0]` など、どの手でもかまいません。
//
// 大会と同じルールです。`best_move` など、答えを知っている関数は使えません。
// %%
fn strategy(p) {
    // Write your answer here. / ここに答えを書こう。

}
// %% [markdown] lang="en"
// The next cell checks your answer. Leave it as it is.
// %% [markdown] lang="ja"
// 次のセルで答え合わせをします。書きかえないでください。
// %% check=true
assert_own_work();
assert(check_strategy(strategy, 3, 10));
for p in [(17,40,9), (3,50,35), (33,1,64), (100,37,64), (21,21,16)] {
    let q = strategy(p);
    assert(is_move(p, q) && (q[0] ^ q[1]) == q[2], `strategy(${p})`);
}
print(tr("Correct!", "正解！"));
// %% [markdown] lang="en" hint=true
// **Hint 1.** It is much like exercise 9, with another question in the `if`.
// %% [markdown] lang="ja" hint=true
// **ヒント1**　問題9とよく似ています。`if` で調べることがちがうだけです。
// %% [markdown] lang="en" hint=true
// **Hint 2.** Ask `xor_sum(q) == 0`. After the `}` of the `for`, write the move for when nothing was found.
// %% [markdown] lang="ja" hint=true
// **ヒント2**　調べるのは `xor_sum(q) == 0` です。`for` の `}` のあとに、見つからなかったときの手を書きます。
