// %% [markdown] lang="en"
// # 10. The twins' reply: a solution
// %% [markdown] lang="ja"
// # 10. ふたごの返し方（解答例）
// %%
fn partner(m) { if m % 2 == 0 { m + 1 } else { m - 1 } }

fn reply(q) {
    if q[0] == 0 || q[1] == q[2] {
        let smaller = min(q[1], q[2]);
        (0, smaller, smaller)
    } else if q[1] < q[2] {
        (1, q[1], partner(q[1]))
    } else {
        (1, partner(q[2]), q[2])
    }
}
// %% check=true
assert_own_work();
assert_proved(induction(|n| (1, 2*n, 2*n + 1), [induction(|n| (n, n))], reply));
print(tr("Correct!", "正解！"));
