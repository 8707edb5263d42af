// %% [markdown] lang="en"
// # 13. A proved strategy: a solution
// %% [markdown] lang="ja"
// # 13. 証明できる作戦（解答例）
// %%
fn strategy(p) {
    for i in 0..p.len() {
        let wanted = xor_sum(p.with_heap(i, 0));
        if wanted < p[i] { return p.with_heap(i, wanted); }
    }
    moves(p)[0]
}
// %% check=true
assert_own_work();
assert_proved(prove_strategy(strategy, 3));
print(tr("Correct!", "正解！"));
