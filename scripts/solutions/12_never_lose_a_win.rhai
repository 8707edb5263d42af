// %% [markdown] lang="en"
// # 12. Never lose a win: a solution
// %% [markdown] lang="ja"
// # 12. 勝ちをのがさない作戦（解答例）
// %%
fn strategy(p) {
    for q in moves(p) {
        if xor_sum(q) == 0 { return q; }
    }
    moves(p)[0]
}
// %% check=true
assert_own_work();
assert(check_strategy(strategy, 3, 10));
print(tr("Correct!", "正解！"));
