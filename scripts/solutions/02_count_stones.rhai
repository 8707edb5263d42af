// %% [markdown] lang="en"
// # 2. Counting stones: a solution
// %% [markdown] lang="ja"
// # 2. 石を数える（解答例）
// %%
fn stones(p) {
    p[0] + p[1] + p[2]
}
// %% check=true
assert_own_work();
for p in [(1,2,3), (3,5,7), (0,0,4), (10,0,1), (0,8,0)] {
    assert_eq(stones(p), moves(p).len(), `stones(${p})`);
}
let proof = prove(|a, b, c| stones((a, b, c)) - c == a + b);
if proof.status != "unknown" { assert(proof, "stones((a, b, c))"); }
print(tr("Correct!", "正解！"));
