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
// %% [markdown] lang="en" about_code=true
// `const G = …;` gives the rules a name that functions can use too. `G.position(…)` is a position under
// those rules. Without it, a position is one of plain Nim.
// %% [markdown] lang="ja" about_code=true
// `const G = …;` は、ルールに、関数の中でも使える名前をつけます。`G.position(…)` は、そのルールでの形です。
// これをつけないと、ふつうのニムの形になります。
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
table(tr(["last stone wins", "last stone loses"], ["取ったら勝ち", "取ったら負け"]), [[only_usual, only_turned]])
// %% [markdown] lang="en"
// Only forms where no heap has two stones! **Guess:** play as usual, but when only single stones
// would be left, hand over an odd number of them. **Check** that for small heaps (a,b,c).
// %% [markdown] lang="ja"
// ちがうのは、どの山も1個以下の形だけでした。**予想**　ふつうどおりに打つ。ただし、1個の山ばかりになるときは、
// それを奇数個にして渡す。この予想を、小さい三山 (a,b,c) で**確かめ**ます。
// %% [markdown] lang="en" about_code=true
// `.max()` is the largest number of a list, and `<=` is "is at most".
// %% [markdown] lang="ja" about_code=true
// `.max()` はリストの中でいちばん大きい数、`<=` は「以下」です。
// %%
fn guess(p) {
    if p.heaps.max() <= 1 { p.total % 2 == 1 } else { xor_sum(p) == 0 }
}

let check = check_up_to(12, |a, b, c| is_losing_by_search(G.position(a, b, c)) == guess((a, b, c)));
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
equal_heaps
// %% [markdown] lang="en"
// And here is the whole guess, for three heaps (a,b,c) of any size.
// %% [markdown] lang="ja"
// 今度は予想の全体を、どんな大きさの三山 (a,b,c) についても証明します。
// %%
let theorem = prove(|a, b, c| is_losing_by_search(G.position(a, b, c)) == guess((a, b, c)));
theorem
// %% [markdown] lang="en"
// **Try it.** Does the father's usual way still win? Type `prove_strategy(G, |p| xor_move(p.heaps), 3)`.
// Where does it first go wrong? Can you write a strategy that is proved?
// %% [markdown] lang="ja"
// **やってみよう**　お父さんのいつもの打ち方は、このルールでも通じるでしょうか。`prove_strategy(G, |p| xor_move(p.heaps), 3)` と打ってみましょう。
// 最初にまちがえるのは、どの形でしょう。証明できる作戦も、書けるでしょうか。
// %%
// %% [markdown] lang="en" answer=true
// At (0,0,2), where it takes both stones and loses. This strategy hands over a form that fits our guess
// whenever it can:
//
// ```
// fn strategy(p) {
//     for q in moves(p) { if guess(q) { return q; } }
//     moves(p)[0]
// }
// const RULES = G;
// prove_strategy(RULES, strategy, 3)
// ```
// %% [markdown] lang="ja" answer=true
// (0,0,2) です。2個とも取って、負けてしまいます。予想に合う形をさがして渡す作戦なら、証明できます。
//
// ```
// fn strategy(p) {
//     for q in moves(p) { if guess(q) { return q; } }
//     moves(p)[0]
// }
// const RULES = G;
// prove_strategy(RULES, strategy, 3)
// ```
