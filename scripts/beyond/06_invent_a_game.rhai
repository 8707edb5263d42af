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
// %% [markdown] lang="en" about_code=true
// `heap_game` turns such a function into rules. `name` names them, `about` tells a player what a move is,
// and `starts` says where a game begins.
// %% [markdown] lang="ja" about_code=true
// `heap_game` は、そのような関数をルールに変えます。`name` にはルールの名前を、`about` には遊ぶ人への説明を、
// `starts` にははじめの形を書きます。
// %%
fn at_most_half(n) {
    let left = [];
    for take in 1..=(n / 2) { left.push(n - take); }
    left
}
const HALF = heap_game(at_most_half, #{
    name: tr("At most half", "半分まで"),
    about: tr("Take up to half of the heap.", "山の半分までの石を取ります。"),
    starts: [20],
});

tree(HALF.position(6), 2)
// %% [markdown] lang="en"
// Whoever cannot move loses. **Count** the winning forms with one heap.
// %% [markdown] lang="ja"
// 打てる手がなくなった人の負けです。山が1つの必勝型を**数えて**みましょう。
// %%
losing_positions(HALF, 1, 10)
// %% [markdown] lang="en"
// Apart from 0, they are 1, 3 and 7. What comes next? **Guess:** they go up by 2, 4, 6, …, so the next is 13.
// **Check** that.
// %% [markdown] lang="ja"
// 0 をべつにすると、1、3、7 です。次は何でしょう。**予想**　2、4、6、…とふえていくので、次は 13。
// この予想を**確かめ**ます。
// %%
let answer = if is_losing_by_search(HALF.position(13)) { tr("Yes.", "はい。") } else { tr("No.", "いいえ。") };
print(tr("Is 13 a winning form? ", "13 は必勝型でしょうか。") + answer);
losing_positions(HALF, 1, 100)
// %% [markdown] lang="en"
// The guess was wrong, and that belongs in a report too. A better one: double and add 1. Then each is 1 less
// than one of 2, 4, 8, 16, …. Have `solve` look for the pattern by itself and **prove** it, and compare. Its first table
// says why you cannot get from 31 to 15.
// %% [markdown] lang="ja"
// 予想ははずれました。はずれたことも、レポートの大事な材料です。考え直すと、「2倍して1をたす」がよさそうです。それなら、
// どれも 2、4、8、16、…より1小さい数です。`solve` にきまりをさがして**証明**してもらい、自分の予想と比べましょう。
// 31 から 15 へ行けないわけは、1つめの表にあります。
// %%
let half = solve(HALF, 1);
half
// %% [markdown] lang="en"
// A solved game is answered at once, however large the heap is. What do you hand over from a million million stones?
// %% [markdown] lang="ja"
// 解けたゲームなら、山がどんなに大きくても、すぐに答えが出ます。1兆個の山からは、何を渡せばよいでしょう。
// %%
if half.status == "proved" {
    let huge = HALF.position(1000000000000);
    print(tr(`From ${huge}, hand over ${best_move(huge)}.`, `${huge} からは、${best_move(huge)} を渡します。`));
}
// %% [markdown] lang="en"
// With `game`, a move can do anything to the whole position. Here you may take one or two stones
// from a heap, or move one stone from heap B to heap A. Look at the picture, and say the pattern in words.
// %% [markdown] lang="ja"
// `game` を使うと、形の全体を自由に変える手も作れます。次のゲームでは、1つの山から1個か2個取るか、
// 山Bの石を1個、山Aにうつします。図を見て、きまりを言葉にしてみましょう。
// %% [markdown] lang="en" about_code=true
// `>=` means "at least". The `filter` keeps those moves of Nim that take no more than two stones.
// %% [markdown] lang="ja" about_code=true
// `>=` は「以上」です。ここの `filter` は、ニムの手のうち、取る石が2個までのものだけを残します。
// %%
const SHIFT = game(|p| {
    let next = moves(p).filter(|q| q.total >= p.total - 2);
    if p[1] > 0 { next.push((p[0] + 1, p[1] - 1)); }
    next
}, #{
    name: tr("Shift", "うつしかえ"),
    about: tr("Take 1 or 2 from a heap, or move one stone from B to A.", "1つの山から1個か2個取るか、山Bの石を1個、山Aにうつします。"),
    starts: [(4,6)],
});

grid(11, |a, b| is_losing_by_search(SHIFT.position(a, b)))
// %% [markdown] lang="en"
// Once you have a guess of your own, `prove` decides it. Ours is that (a,b) and (a,b+3) always have
// the same winner.
// %% [markdown] lang="ja"
// 自分の予想ができたら、`prove` で決着をつけられます。ここでは「(a,b) と (a,b+3) では、いつも勝ち負けが同じ」と
// 予想してみました。
// %%
let shift = prove(|a, b| is_losing_for_mover(SHIFT.position(a, b)) == is_losing_for_mover(SHIFT.position(a, b + 3)));
shift
// %% [markdown] lang="en"
// **Try it.** Compare your words with `solve(SHIFT, 2)`. Then change one rule, count, and guess before you
// ask. Nobody may ever have studied the game that you get. If the answer is "unknown", it says which step
// failed, and you may have found a hard problem.
// %% [markdown] lang="ja"
// **やってみよう**　自分の言葉と `solve(SHIFT, 2)` の答えを比べてみましょう。それからルールを1つ変えて、数えて、予想してから
// 聞いてみましょう。できたゲームは、まだだれも調べたことのないものかもしれません。「わかりません」のときは、どこで止まったかが
// 書いてあります。むずかしい問題を見つけたのかもしれません。
// %%
// %% [markdown] lang="en" answer=true
// In Shift, the winning forms are those whose heaps leave the same remainder on dividing by 3. Here is one
// change to the first game: take at most a third.
//
// ```
// losing_positions(heap_game(|n| (1..=n / 3).map(|take| n - take)), 1, 100)
// ```
// %% [markdown] lang="ja" answer=true
// 「うつしかえ」の必勝型は、2つの山を3でわったあまりが同じ形です。はじめのゲームを「3分の1まで」に変えると、
// 次のようになります。
//
// ```
// losing_positions(heap_game(|n| (1..=n / 3).map(|take| n - take)), 1, 100)
// ```
