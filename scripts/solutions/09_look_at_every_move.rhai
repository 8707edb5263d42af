// %% [markdown] lang="en"
// # 9. Looking at every move: a solution
// %% [markdown] lang="ja"
// # 9. すべての手を見る（解答例）
// %%
fn move_to(p, wanted) {
    for q in moves(p) {
        if same_heaps(q, wanted) { return q; }
    }
}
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
