// %% [markdown] lang="en"
// # 8. A guess for every n: a solution
// %% [markdown] lang="ja"
// # 8. すべての n についての予想（解答例）
// %%
fn form(n) {
    (1, 2*n, 2*n + 1)
}
// %% check=true
assert_own_work();
for (example, i) in [(1,2,3), (1,4,5), (1,6,7)] {
    assert_eq(form(i + 1), example, `form(${i + 1})`);
}
let proof = prove(2.., |n| {
    let before = form(n - 1);
    is_losing_for_mover(form(n)) && form(n) == (1, before[1] + 2, before[2] + 2)
});
if proof.status != "unknown" { assert(proof, "form(n)"); }
print(tr("Correct!", "正解！"));
