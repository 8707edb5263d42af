// %% [markdown] lang="en"
// # 8. A guess for every n
//
// The twins found the winning forms (1,2,3), (1,4,5) and (1,6,7). Make `form(n)` give the n-th of them,
// so that `form(1)` is `(1,2,3)`. To multiply, write `*`, as in `3*n`.
//
// The check does more than try a few: where it can, it *proves* that every one of your forms wins.
// %% [markdown] lang="ja"
// # 8. すべての n についての予想
//
// ふたごは (1,2,3)、(1,4,5)、(1,6,7) という必勝型（渡した人の勝ち）を見つけました。`form(n)` が、その n 番めの形に
// なるようにしましょう。`form(1)` は `(1,2,3)` です。かけ算は、`3*n` のように `*` で書きます。
//
// 答え合わせでは、いくつかためすだけでなく、あなたの形がすべて必勝型であることの**証明**もためします。
// %%
fn form(n) {
    // Write your answer here. / ここに答えを書こう。

}
// %% [markdown] lang="en"
// The next cell checks your answer. Leave it as it is.
// %% [markdown] lang="ja"
// 次のセルで答え合わせをします。書きかえないでください。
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
// %% [markdown] lang="en" hint=true
// **Hint 1.** Heap B goes 2, 4, 6 while n goes 1, 2, 3.
// %% [markdown] lang="ja" hint=true
// **ヒント1**　n が 1、2、3 のとき、山Bは 2、4、6 です。
// %% [markdown] lang="en" hint=true
// **Hint 2.** Heap B is `2*n`, and heap C has one stone more.
// %% [markdown] lang="ja" hint=true
// **ヒント2**　山Bは `2*n` で、山Cはそれより1個多くなっています。
