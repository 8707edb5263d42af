// %% [markdown] lang="en"
// # 6. A whole strategy: a solution
// %% [markdown] lang="ja"
// # 6. はじめての作戦（解答例）
// %%
fn strategy(p) {
    if p[0] > p[1] {
        (p[1], p[1])
    } else if p[0] < p[1] {
        (p[0], p[0])
    } else {
        p.take("A", 1)
    }
}
// %% check=true
assert_own_work();
const HEAPS = 2;
assert(check_strategy(strategy, HEAPS, 20));
for n in 1..=20 {
    assert_eq(strategy((n, n)).total, 2*n - 1, `strategy(${(n, n)}).total`);
}
for proof in [prove_strategy(strategy, HEAPS), prove(1.., |n| strategy((n, n)).total == 2*n - 1)] {
    if proof.status != "unknown" { assert(proof); }
}
print(tr("Correct!", "正解！"));
