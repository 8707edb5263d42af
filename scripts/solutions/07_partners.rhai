// %% [markdown] lang="en"
// # 7. Partners: a solution
// %% [markdown] lang="ja"
// # 7. ペアの数（解答例）
// %%
fn partner(m) {
    if m % 2 == 0 { m + 1 } else { m - 1 }
}
// %% check=true
assert_own_work();
for pair in [[4, 5], [5, 4], [0, 1], [1, 0], [18, 19], [101, 100]] {
    assert_eq(partner(pair[0]), pair[1], `partner(${pair[0]})`);
}
let proof = prove(|m| is_losing_for_mover((1, m, partner(m))));
if proof.status != "unknown" { assert(proof, "partner(m)"); }
print(tr("Correct!", "正解！"));
