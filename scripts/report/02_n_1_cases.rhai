// %% [markdown] lang="en"
// # 2. The (n,1) cases
//
// A position is a winning form when I have a reply to *every* move. Begin with the smallest two
// heaps, (1,1). We know no winning forms yet, so the list `[]` is empty, and the only reply that
// counts is taking the last stone.
// %% [markdown] lang="ja"
// # 2. (n,1) の場合
//
// 相手の**どの手にも**返し方があれば、その形は必勝型です。いちばん小さい二山、(1,1) から始めましょう。
// 知っている必勝型はまだないので、リスト `[]` は空です。使える返し方は「最後の石を取る」だけです。
// %%
let replies = reply_table((1,1), []);
assert(replies.complete);
replies
// %% [markdown] lang="en"
// Our first winning form! Now let heap A grow. What does the opponent do with (2,1), (3,1), (4,1)?
// %% [markdown] lang="ja"
// 最初の必勝型が見つかりました。次は山Aを大きくしてみます。(2,1)、(3,1)、(4,1) を渡すと、相手はどうするでしょう。
// %%
let known = [(1,1)];
for n in 2..=5 {
    let theirs = move_into((n,1), known);
    assert_eq(theirs, (1,1));
    show(chain([(n,1), theirs]));
}
// %% [markdown] lang="en"
// The opponent hands *me* the winning form every time. And (0,1) is worse: they just take the
// stone. So we guess that from every (n,1) but (1,1), the opponent can reach (1,1) or finish.
// %% [markdown] lang="ja"
// 毎回、相手のほうが必勝型を渡してきます。(0,1) なら、最後の石を取られておしまいです。
// 「(1,1) のほかの (n,1) からは、相手が (1,1) を作るか、取りきれる」と予想できます。
// %%
let verdict = check_up_to(30, |n| n == 1 || move_into((n,1), known) != ());
assert(verdict);
verdict
// %% [markdown] lang="en"
// But why stop at 30? There are always more numbers, so no check can try them all. A *proof*
// covers every n at once. `prove` finds one, or else the smallest number that breaks the claim.
// %% [markdown] lang="ja"
// でも、31 から先はどうでしょう。数には終わりがないので、全部をためすことはできません。すべての n について
// まとめて正しいと示すのが**証明**です。`prove` は、証明するか、成り立たないいちばん小さい数を見つけます。
// %%
let proof = prove(|n| n == 1 || is_move((n,1), (1,1)) || is_move((n,1), (0,0)));
assert_proved(proof);
proof
// %% [markdown] lang="en"
// Among the (n,1), only (1,1) is a winning form.
//
// **Try it.** Type `reply_table((2,1), known)`. Which move has no reply?
// %% [markdown] lang="ja"
// (n,1) の中で、必勝型（渡した人の勝ち）は (1,1) だけです。
//
// **やってみよう**　`reply_table((2,1), known)` と打ってみましょう。返せないのは、どの手でしょうか。
