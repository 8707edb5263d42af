// %% [markdown] lang="en"
// # 2. The (n,1) cases
//
// A position is a winning form when I have a reply to *every* move. Begin with the smallest two
// heaps, (1,1). We know no winning forms yet, so the only reply that counts is
// taking the last stone.
// %% [markdown] lang="ja"
// # 2. (n,1) の場合
//
// 相手の**どの手にも**返し方があれば、その形は必勝型です。いちばん小さい二山、(1,1) から始めましょう。
// 知っている必勝型はまだないので、使える返し方は「最後の石を取る」だけです。
// %% [markdown] lang="en" about_code=true
// `reply_table` takes a position and the list of winning forms that we know. `[]` is a list with
// nothing in it.
// %% [markdown] lang="ja" about_code=true
// `reply_table` には、調べる形と、知っている必勝型のリストを渡します。`[]` は、何も入っていないリストです。
// %%
let replies = reply_table((1,1), []);
replies
// %% [markdown] lang="en"
// Our first winning form! Now let heap A grow. What does the opponent do with (2,1), (3,1), (4,1)?
// %% [markdown] lang="ja"
// 最初の必勝型が見つかりました。次は山Aを大きくしてみます。(2,1)、(3,1)、(4,1) を渡すと、相手はどうするでしょう。
// %% [markdown] lang="en" about_code=true
// `2..=5` is the numbers 2, 3, 4 and 5.
// %% [markdown] lang="ja" about_code=true
// `2..=5` は、「2 から 5 まで」の数（2、3、4、5）です。
// %%
let known = [(1,1)];
for n in 2..=5 {
    let theirs = move_into((n,1), known);
    show(chain([(n,1), theirs]));
}
// %% [markdown] lang="en"
// The opponent hands *me* the winning form every time. And (0,1) is worse: they just take the
// stone. So we guess that from every (n,1) but (1,1), the opponent can reach (1,1) or finish.
// %% [markdown] lang="ja"
// 毎回、相手のほうが必勝型を渡してきます。(0,1) なら、最後の石を取られておしまいです。
// 「(1,1) のほかの (n,1) からは、相手が (1,1) を作るか、取りきれる」と予想できます。
// %% [markdown] lang="en" about_code=true
// `|n|` means "for each number, which we will call n", and the guess follows it. `==` is "equals",
// `!=` is "does not equal" and `||` is "or". `()` is "nothing", which is what `move_into` gives when
// it finds no move.
// %% [markdown] lang="ja" about_code=true
// `|n|` は「数を n と呼ぶことにして」という意味で、そのうしろに予想を書きます。`==` は「等しい」、`!=` は「等しくない」、
// `||` は「または」です。`()` は「何もない」という印で、`move_into` は、手が見つからないと `()` と答えます。
// %%
let verdict = check_up_to(30, |n| n == 1 || move_into((n,1), known) != ());
verdict
// %% [markdown] lang="en"
// But why stop at 30? There are always more numbers, so no check can try them all. A *proof*
// covers every n at once. The computer can find one, or else the smallest number that breaks the claim.
// %% [markdown] lang="ja"
// でも、31 から先はどうでしょう。数には終わりがないので、全部をためすことはできません。すべての n について
// まとめて正しいと示すのが**証明**です。コンピューターは、証明するか、成り立たないいちばん小さい数を見つけてくれます。
// %%
let proof = prove(|n| n == 1 || is_move((n,1), (1,1)) || is_move((n,1), (0,0)));
proof
// %% hide=true
assert(replies.complete);
assert([2, 3, 4, 5].all(|n| move_into((n,1), known) == (1,1)));
assert(verdict);
assert_proved(proof);
// %% [markdown] lang="en"
// Among the (n,1), only (1,1) is a winning form.
//
// **Try it.** Type `reply_table((2,1), [(1,1)])`, to reply from (2,1) with the form that we know.
// Which move has no reply?
// %% [markdown] lang="ja"
// (n,1) の中で、必勝型（渡した人の勝ち）は (1,1) だけです。
//
// **やってみよう**　`reply_table((2,1), [(1,1)])` と打つと、(2,1) を渡したときの返し方が出ます。返せないのは、どの手でしょうか。
// %%
// %% [markdown] lang="en" answer=true
// The move to (1,1). The opponent has handed you the winning form, so (2,1) is not one.
// %% [markdown] lang="ja" answer=true
// (1,1) にする手です。相手のほうが必勝型を渡してくるので、(2,1) は必勝型ではありません。
