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
let takes_one = |n| { let q = strategy((n, n)); q[0] + q[1] == 2*n - 1 };
assert(check_up_to(1..=20, takes_one), tr("take one stone from (n,n)", "(n,n) からは1個だけ取る"));
for proof in [prove_strategy(strategy, HEAPS), prove(1.., takes_one)] {
    if proof.status != "unknown" { assert(proof); }
}
print(tr("Correct!", "正解！"));
