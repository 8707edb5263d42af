// %% [markdown] lang="en"
// # 3. Making a move: a solution
// %% [markdown] lang="ja"
// # 3. 石を取る（解答例）
// %%
fn clear_b(p) {
    p.take("B", p[1])
}
// %% check=true
assert_own_work();
assert_eq(clear_b((1,2,3)), (1,0,3), "clear_b((1,2,3))");
assert_eq(clear_b((3,5,7)), (3,0,7), "clear_b((3,5,7))");
assert_eq(clear_b((0,9,4)), (0,0,4), "clear_b((0,9,4))");
let proof = prove(|a, b, c| b == 0 || clear_b((a, b, c)) == (a, 0, c));
if proof.status != "unknown" { assert(proof, "clear_b((a, b, c))"); }
print(tr("Correct!", "正解！"));
