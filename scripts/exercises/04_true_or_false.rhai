// %% [markdown] lang="en"
// # 4. True or false
//
// A question gives `true` or `false`. `a == b` asks whether two numbers are equal, and `a < b` whether
// the first is less. The sign for "equal" is doubled.
//
// With two heaps, the position that wins for whoever hands it over has equal heaps. Make `is_level(p)`
// ask whether heaps A and B are equal.
// %% [markdown] lang="ja"
// # 4. 正しい？ 正しくない？
//
// 「〜ですか」という式の答えは、`true`（はい）か `false`（いいえ）です。`a == b` は「等しいですか」、
// `a < b` は「a のほうが小さいですか」という意味です。「等しい」は = を2つ書きます。
//
// 二山では、同じ数の形を渡した人が勝ちます。`is_level(p)` が、山Aと山Bが同じ数かどうかを答えるようにしましょう。
// %%
fn is_level(p) {
    // Write your answer here. / ここに答えを書こう。

}
// %% [markdown] lang="en"
// The next cell checks your answer. Leave it as it is.
// %% [markdown] lang="ja"
// 次のセルで答え合わせをします。書きかえないでください。
// %% check=true
assert_own_work();
for p in [(2,2), (2,3), (7,7), (5,1), (0,0), (0,4)] {
    assert_eq(is_level(p), is_losing_for_mover(p), `is_level(${p})`);
}
let proof = prove(|a, b| is_level((a, b)) == is_losing_for_mover((a, b)));
if proof.status != "unknown" { assert(proof, "is_level((a, b))"); }
print(tr("Correct!", "正解！"));
// %% [markdown] lang="en" hint=true
// **Hint 1.** The two heaps are `p[0]` and `p[1]`.
// %% [markdown] lang="ja" hint=true
// **ヒント1**　2つの山は `p[0]` と `p[1]` です。
// %% [markdown] lang="en" hint=true
// **Hint 2.** `p[0] == 2` asks whether heap A has 2 stones. Ask about heap B in place of the 2.
// %% [markdown] lang="ja" hint=true
// **ヒント2**　`p[0] == 2` は「山Aは2個ですか」という意味です。2 のかわりに山Bを書きます。
