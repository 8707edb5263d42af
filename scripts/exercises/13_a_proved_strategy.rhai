// %% [markdown] lang="en"
// # 13. A proved strategy
//
// With a million stones, looking at every move is slow. The father works his move out directly.
//
// Each heap has just one size that would make a winning form with the other two (exercise 11). If that is
// less than the heap has now, cut it down. Write `strategy(p)` that way, and it will be *proved* perfect
// for heaps of every size. Tournament rules apply.
// %% [markdown] lang="ja"
// # 13. 証明できる作戦
//
// 石が100万個もあると、すべての手を見るのはたいへんです。お父さんは、打つ手を計算で出していました。
//
// どの山にも、ほかの二山と合わせて必勝型になる数が、ちょうど1つあります（問題11）。その数が今の山より少なければ、そこまでへらします。
// このやり方で `strategy(p)` を書けば、どんな大きさの山でも完ぺきだと**証明**できます。大会と同じルールです。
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
assert_proved(prove_strategy(strategy, 3));
print(tr("Correct!", "正解！"));
// %% [markdown] lang="en" hint=true
// **Hint 1.** Heap A should be `xor_sum(p[1], p[2])`. Can it be cut down to that?
// %% [markdown] lang="ja" hint=true
// **ヒント1**　山Aは `xor_sum(p[1], p[2])` 個になればよいのです。そこまでへらせるでしょうか。
// %% [markdown] lang="en" hint=true
// **Hint 2.** `if xor_sum(p[1], p[2]) < p[0] { return p.with_heap("A", xor_sum(p[1], p[2])); }` deals with heap A.
// %% [markdown] lang="ja" hint=true
// **ヒント2**　山Aは `if xor_sum(p[1], p[2]) < p[0] { return p.with_heap("A", xor_sum(p[1], p[2])); }` と書けます。
// %% [markdown] lang="en" hint=true
// **Hint 3.** Do the same for heaps B and C, and end with `moves(p)[0]` for when none can be cut.
// %% [markdown] lang="ja" hint=true
// **ヒント3**　山Bと山Cも同じように書き、どれもへらせないときのために、最後に `moves(p)[0]` と書きます。
