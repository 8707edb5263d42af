// %% [markdown] lang="en"
// # 4. True or false: a solution
// %% [markdown] lang="ja"
// # 4. 正しい？ 正しくない？（解答例）
// %%
fn is_level(p) {
    p[0] == p[1]
}
// %% check=true
assert_own_work();
for p in [(2,2), (2,3), (7,7), (5,1), (0,0), (0,4)] {
    assert_eq(is_level(p), is_losing_for_mover(p), `is_level(${p})`);
}
let proof = prove(|a, b| is_level((a, b)) == is_losing_for_mover((a, b)));
if proof.status != "unknown" { assert(proof, "is_level((a, b))"); }
print(tr("Correct!", "正解！"));
