// %% [markdown] lang="en"
// # 10. The twins' reply
//
// You handed over (1,2n,2n+1), and the opponent has made it `q`. Write `reply(q)`:
//
// - If heap A is gone, or heaps B and C are equal, leave two equal heaps and nothing else.
// - Otherwise cut the larger of B and C down to the partner of the smaller.
//
// `||` means "or". The check proves your rule for every n, or shows the smallest move that beats it.
// %% [markdown] lang="ja"
// # 10. ふたごの返し方
//
// あなたが (1,2n,2n+1) を渡したら、相手が `q` にして返してきました。`reply(q)` を書きましょう。
//
// - 山Aがなくなったか、山Bと山Cが同じ数なら、同じ数の二山だけを残す。
// - そうでなければ、山Bと山Cの大きいほうを、小さいほうのペアの数までへらす。
//
// 「または」は `||` と書きます。答え合わせでは、あなたの返し方をすべての n で証明するか、返せないいちばん小さい手を示します。
// %%
fn partner(m) { if m % 2 == 0 { m + 1 } else { m - 1 } }

fn reply(q) {
    // Write your answer here. / ここに答えを書こう。

}
// %% [markdown] lang="en"
// The next cell checks your answer. Leave it as it is.
// %% [markdown] lang="ja"
// 次のセルで答え合わせをします。書きかえないでください。
// %% check=true
assert_own_work();
assert_proved(induction(|n| (1, 2*n, 2*n + 1), [induction(|n| (n, n))], reply));
print(tr("Correct!", "正解！"));
// %% [markdown] lang="en" hint=true
// **Hint 1.** There are three cases. The first is `q[0] == 0 || q[1] == q[2]`.
// %% [markdown] lang="ja" hint=true
// **ヒント1**　場合は3つです。1つめは `q[0] == 0 || q[1] == q[2]` です。
// %% [markdown] lang="en" hint=true
// **Hint 2.** In the first case, leave `min(q[1], q[2])` stones in both B and C. Then ask whether `q[1] < q[2]`.
// %% [markdown] lang="ja" hint=true
// **ヒント2**　1つめの場合は、山Bと山Cをどちらも `min(q[1], q[2])` 個にします。次に、`q[1] < q[2]` かどうかを調べます。
// %% [markdown] lang="en" hint=true
// **Hint 3.** When B is the smaller, hand over `(1, q[1], partner(q[1]))`. The last case is its mirror image.
// %% [markdown] lang="ja" hint=true
// **ヒント3**　山Bが小さいときは `(1, q[1], partner(q[1]))` を渡します。最後の場合は、BとCを入れかえて考えます。
