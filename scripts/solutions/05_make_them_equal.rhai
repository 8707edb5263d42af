// %% [markdown] lang="en"
// # 5. Choosing with if: a solution
// %% [markdown] lang="ja"
// # 5. if で場合分け（解答例）
// %%
fn level(p) {
    if p[0] > p[1] { (p[1], p[1]) } else { (p[0], p[0]) }
}
// %% check=true
assert_own_work();
for p in [(5,2), (2,5), (1,9), (8,7), (0,3), (6,0)] {
    assert_eq(level(p), best_move(p), `level(${p})`);
}
let proof = prove(|a, b| a == b || level((a, b)) == best_move((a, b)));
if proof.status != "unknown" { assert(proof, "level((a, b))"); }
print(tr("Correct!", "正解！"));
