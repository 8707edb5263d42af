// %% [markdown] lang="en"
// # 6. A whole strategy
//
// A *strategy* must have a legal move for every position that still has stones, even one that it is
// going to lose.
//
// Write `strategy(p)` for two heaps. If they are not equal, make them so. If they are equal already,
// take one stone. You can chain cases: `if … { … } else if … { … } else { … }`.
// %% [markdown] lang="ja"
// # 6. はじめての作戦
//
// **作戦**は、石が残っているどんな形を受け取っても、ルールどおりの手を返さなければいけません。負けそうな形でも同じです。
//
// 二山用の `strategy(p)` を書きましょう。数がちがえば同じ数にそろえ、はじめから同じ数なら1個だけ取ります。
// 3つに場合分けするときは、`if … { … } else if … { … } else { … }` と書きます。
// %%
fn strategy(p) {
    // Write your answer here. / ここに答えを書こう。

}
// %% [markdown] lang="en"
// The next cell checks your answer. Leave it as it is.
// %% [markdown] lang="ja"
// 次のセルで答え合わせをします。書きかえないでください。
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
// %% [markdown] lang="en" hint=true
// **Hint 1.** Two of the three cases are your answer to exercise 5.
// %% [markdown] lang="ja" hint=true
// **ヒント1**　3つの場合のうち2つは、問題5の答えと同じです。
// %% [markdown] lang="en" hint=true
// **Hint 2.** The cases are `p[0] > p[1]`, then `p[0] < p[1]`, and last of all `p.take("A", 1)`.
// %% [markdown] lang="ja" hint=true
// **ヒント2**　`p[0] > p[1]` の場合、`p[0] < p[1]` の場合と続けて、最後は `p.take("A", 1)` です。
