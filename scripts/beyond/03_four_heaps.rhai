// %% [markdown] lang="en"
// # Four heaps
//
// The twins had three heaps. Add a fourth, and **count** the winning forms that have no empty heap.
// %% [markdown] lang="ja"
// # 四山くずし
//
// ふたごが調べたのは三山でした。山をもう1つふやして、どの山にも石がある必勝型を**数えて**みましょう。
// %%
let forms = losing_positions(4, 7).filter(|p| p[0] > 0);
forms
// %% [markdown] lang="en"
// Many are two pairs of equal heaps, where you can copy your opponent. What are the others?
// %% [markdown] lang="ja"
// 同じ数の山が2組ある形がたくさんあります。これは、相手のまねをすれば勝てます。残りは、どんな形でしょう。
// %%
forms.filter(|p| p[0] != p[1] || p[2] != p[3])
// %% [markdown] lang="en"
// (2,3,4,5) and (2,3,6,7) are two pairs of *partners*. **Guess:** any two pairs of partners, (2a,2a+1,2b,2b+1), make a
// winning form. **Check** that.
// %% [markdown] lang="ja"
// (2,3,4,5) や (2,3,6,7) は、「ペア」（2と3、4と5、…）が2組です。**予想**　(2a,2a+1,2b,2b+1) のようにペアが2組あれば、いつも必勝型。
// この予想を**確かめ**ます。
// %%
fn partners(a, b) { (2*a, 2*a + 1, 2*b, 2*b + 1) }

let check = check_up_to(8, |a, b| is_losing_by_search(partners(a, b)));
check
// %% [markdown] lang="en"
// **Prove** it. The replies need two pairs of equal heaps, so those come first.
// %% [markdown] lang="ja"
// **証明**します。返し方に「同じ数の山が2組」の形を使うので、そちらを先に証明しておきます。
// %%
let copies = induction(|a, b| (a, a, b, b));
let proof = induction(partners, [copies]);
proof
// %% [markdown] lang="en"
// That leaves forms like (1,2,4,7). Does the father's binary rule explain every (a,b,c,d)?
// %% [markdown] lang="ja"
// まだ (1,2,4,7) のような形が残っています。お父さんの2進法のきまりなら、どの (a,b,c,d) も説明できるでしょうか。
// %%
show(binary_table((1,2,4,7)));
let theorem = prove(|a, b, c, d| is_losing_by_search(a, b, c, d) == (xor_sum(a, b, c, d) == 0));
theorem
// %% [markdown] lang="en"
// **Try it.** Let a move take from up to *two* heaps: type `losing_positions(moore(2), 4, 7)`. Then write
// some of those forms in binary, as with `binary_table((3,5,6,7))`. How many 1s does each column have?
// %% [markdown] lang="ja"
// **やってみよう**　1回に2つの山まで取ってよいことにして、`losing_positions(moore(2), 4, 7)` で数えてみましょう。
// 出てきた形を `binary_table((3,5,6,7))` のように2進法で書くと、それぞれの位に 1 はいくつあるでしょう。
// %%
// %% [markdown] lang="en" answer=true
// Each column has three 1s or none. In plain Nim the 1s come in twos, and here they come in threes.
// %% [markdown] lang="ja" answer=true
// どの位も、1 は3個か0個です。ふつうのニムでは 1 が2個ずつ組になりましたが、このルールでは3個ずつ組になります。
