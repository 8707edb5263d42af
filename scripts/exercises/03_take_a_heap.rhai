// %% [markdown] lang="en"
// # 3. Making a move
//
// `p.take("B", 2)` is the position after taking 2 stones from heap B.
//
// Make `clear_b(p)` take *all* the stones of heap B, however many there are.
// %% [markdown] lang="ja"
// # 3. 石を取る
//
// `p.take("B", 2)` は、山Bから石を2個取ったあとの形です。
//
// `clear_b(p)` が、山Bの石を（何個あっても）**全部**取った形になるようにしましょう。
// %%
fn clear_b(p) {
    // Write your answer here. / ここに答えを書こう。

}
// %% [markdown] lang="en"
// The next cell checks your answer. Leave it as it is.
// %% [markdown] lang="ja"
// 次のセルで答え合わせをします。書きかえないでください。
// %% check=true
assert_own_work();
assert_eq(clear_b((1,2,3)), (1,0,3), "clear_b((1,2,3))");
assert_eq(clear_b((3,5,7)), (3,0,7), "clear_b((3,5,7))");
assert_eq(clear_b((0,9,4)), (0,0,4), "clear_b((0,9,4))");
let proof = prove(|a, b, c| b == 0 || clear_b((a, b, c)) == (a, 0, c));
if proof.status != "unknown" { assert(proof, "clear_b((a, b, c))"); }
print(tr("Correct!", "正解！"));
// %% [markdown] lang="en" hint=true
// **Hint 1.** How many stones does heap B have? You wrote that in exercise 2.
// %% [markdown] lang="ja" hint=true
// **ヒント1**　山Bの石の数は、どう書けたでしょう。問題2で使いました。
// %% [markdown] lang="en" hint=true
// **Hint 2.** Start from `p.take("B", 2)`, and put `p[1]` in place of the 2.
// %% [markdown] lang="ja" hint=true
// **ヒント2**　`p.take("B", 2)` の 2 のところに、`p[1]` を書きます。
