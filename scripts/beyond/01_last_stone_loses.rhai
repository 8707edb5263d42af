// %% [markdown] lang="en"
// # The last stone loses
//
// Turn one rule round: whoever takes the last stone *loses*. This is called misère play. Do the
// winning forms turn round too? **Count** them, and see.
// %% [markdown] lang="ja"
// # 最後の石を取ったら負け
//
// ルールを1つだけ逆にして、最後の石を取った人の「負け」にします。これを逆形（ぎゃくがた）といいます。
// 必勝型も、すっかり逆になるのでしょうか。まず**数えて**みましょう。
// %%
const G = misere();

let usual = losing_positions(3, 7);
let turned = losing_positions(G, 3, 7);
turned
// %% [markdown] lang="en"
// Most of these look familiar. Which forms are on only one of the two lists?
// %% [markdown] lang="ja"
// 見たことのある形ばかりです。片方のルールでだけ必勝型になるのは、どの形でしょう。
// %%
let only_usual = usual.filter(|p| p !in turned);
let only_turned = turned.filter(|p| p !in usual);
assert((only_usual + only_turned).all(|p| p.heaps.max() <= 1));
table(tr(["last stone wins", "last stone loses"], ["取ったら勝ち", "取ったら負け"]), [[only_usual, only_turned]])
// %% [markdown] lang="en"
// Only forms where no heap has two stones! **Guess:** play as usual, but when only single stones
// would be left, hand over an odd number of them. **Check** that.
// %% [markdown] lang="ja"
// ちがうのは、どの山も1個以下の形だけでした。**予想**　ふつうどおりに打つ。ただし、1個の山ばかりになるときは、
// それを奇数個にして渡す。この予想を**確かめ**ます。
// %%
fn guess(p) {
    if p.heaps.max() <= 1 { p.total % 2 == 1 } else { xor_sum(p) == 0 }
}

let check = check_up_to(12, |a, b, c| is_losing_by_search(G.position(a, b, c)) == guess((a, b, c)));
assert(check);
check
// %% [markdown] lang="en"
// Now **prove** it, first in the twins' way. Equal heaps win from (2,2) up, and they lean on a
// single stone.
// %% [markdown] lang="ja"
// 次は**証明**です。まず、ふたごのやり方でやってみます。同じ数の二山は (2,2) から先が必勝型で、
// 最後は「石が1個だけ」の形にたどり着きます。
// %%
let one_stone = induction(|n| G.position(1));
let equal_heaps = induction(2.., |n| G.position(n, n), [one_stone]);
assert_proved(equal_heaps);
equal_heaps
// %% [markdown] lang="en"
// And here is the whole guess, for three heaps of any size.
// %% [markdown] lang="ja"
// 今度は予想の全体を、どんな大きさの三山についても証明します。
// %%
let theorem = prove(|a, b, c| is_losing_by_search(G.position(a, b, c)) == guess((a, b, c)));
assert_proved(theorem);
theorem
// %% [markdown] lang="en"
// **Try it.** Write `fn strategy(p)` for these rules, and give it to `prove_strategy(G, strategy, 3)`.
// %% [markdown] lang="ja"
// **やってみよう**　このルール用の `fn strategy(p)` を書いて、`prove_strategy(G, strategy, 3)` で証明してみましょう。
