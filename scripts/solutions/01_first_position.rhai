// %% [markdown] lang="en"
// # 1. A first position: a solution
// %% [markdown] lang="ja"
// # 1. はじめての形（解答例）
// %%
fn triple(n) {
    (n, n, n)
}
// %% check=true
assert_own_work();
for example in [(4,4,4), (1,1,1), (9,9,9), (25,25,25)] {
    assert_eq(triple(example[0]), example, `triple(${example[0]})`);
}
let proof = prove(|n| triple(n).heaps == [0, 1, 2].map(|heap| n));
if proof.status != "unknown" { assert(proof, "triple(n)"); }
print(tr("Correct!", "正解！"));
