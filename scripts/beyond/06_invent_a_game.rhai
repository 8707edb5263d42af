// %% [markdown] lang="en"
// # Invent a game
//
// A game is only its list of moves. In this one, you may take at most *half* of a heap. The function
// says what a heap of n can become.
// %% [markdown] lang="ja"
// # ゲームを発明しよう
//
// 打てる手さえ決めれば、ゲームができます。ここでは「山の半分までしか取れない」ことにします。
// 関数には、n 個の山が何個になれるかを書きます。
// %%
fn at_most_half(n) {
    let left = [];
    for take in 1..=(n / 2) { left.push(n - take); }
    left
}
const HALF = heap_game(at_most_half);

tree(HALF.position(6), 2)
// %% [markdown] lang="en"
// Whoever cannot move loses. **Count** the winning forms with one heap.
// %% [markdown] lang="ja"
// 打てる手がなくなった人の負けです。山が1つの必勝型を**数えて**みましょう。
// %%
losing_positions(HALF, 1, 100)
// %% [markdown] lang="en"
// **Guess:** to get the next one, double and add 1. In binary those numbers are all 1s, so adding 1
// changes every digit, and `n & (n + 1)`, the digits that the two share, is 0. **Check** that.
// %% [markdown] lang="ja"
// **予想**　2倍して1を足すと、次の必勝型になる。これは、2進法で書くと 1 だけがならぶ数です。1を足すと全部のけたが変わるので、
// 両方にある 1 を取り出す `n & (n + 1)` は 0 になります。この予想を**確かめ**ます。
// %%
fn is_form(n) { (n & (n + 1)) == 0 }

let check = check_up_to(200, |n| is_losing_by_search(HALF.position(n)) == is_form(n));
assert(check);
check
// %% [markdown] lang="en"
// The prover cannot look inside our own rules, but we can tell it the moves as a condition. Then we
// **prove** the twins' two halves: no move leads from a form to a form, and every other heap has a
// move into one.
// %% [markdown] lang="ja"
// 証明のしくみは、自分で作ったルールの中までは見てくれません。でも、手を条件の式にして教えれば大じょうぶです。
// ふたごと同じ2つのことを**証明**します。必勝型から必勝型へは行けないこと、そして、ほかの山からは必勝型へ行けることです。
// %%
fn can_leave(n, m) { m < n && n <= 2 * m }
assert(check_up_to(30, |n, m| can_leave(n, m) == is_move(HALF.position(n), m)));

let no_way_across = prove(|n, m| !(is_form(n) && is_form(m) && can_leave(n, m)));
let always_a_way_in = prove(|n| is_form(n) || exists(|m| can_leave(n, m) && is_form(m)));
assert_proved(no_way_across);
assert_proved(always_a_way_in);
show(no_way_across);
always_a_way_in
// %% [markdown] lang="en"
// With `game`, a move can do anything to the whole position. Here you may take one or two stones
// from a heap, or move one stone from heap B to heap A.
// %% [markdown] lang="ja"
// `game` を使うと、形の全体を自由に変える手も作れます。次のゲームでは、1つの山から1個か2個取るか、
// 山Bの石を1個、山Aにうつします。
// %%
const SHIFT = game(|p| {
    let next = moves(p).filter(|q| q.total >= p.total - 2);
    if p[1] > 0 { next.push((p[0] + 1, p[1] - 1)); }
    next
});

grid(8, |a, b| is_losing_by_search(SHIFT.position(a, b)))
// %% [markdown] lang="en"
// **Try it.** Say the pattern in words and check it. Then change one rule, and count again. Nobody may
// ever have studied the game that you get.
// %% [markdown] lang="ja"
// **やってみよう**　このもようを言葉にして、確かめてみましょう。それからルールを1つ変えて、もう一度数えてみましょう。
// できたゲームは、まだだれも調べたことのないものかもしれません。
