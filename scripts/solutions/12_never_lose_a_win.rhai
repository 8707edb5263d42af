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
for p in [(17,40,9), (3,50,35), (33,1,64), (100,37,64), (21,21,16)] {
    let q = strategy(p);
    assert(is_move(p, q) && (q[0] ^ q[1]) == q[2], `strategy(${p})`);
}
print(tr("Correct!", "正解！"));
