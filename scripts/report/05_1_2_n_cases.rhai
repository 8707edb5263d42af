// %% [markdown] lang="en"
// # 5. The (1,2,n) cases
//
// The second branch is (1,2,n). So far we know the winning forms (n,n). Do they spoil its first
// two leaves?
// %% [markdown] lang="ja"
// # 5. (1,2,n) の場合
//
// 2本めの枝は (1,2,n) です。いま知っている必勝型は (n,n) です。最初の2つの形はどうなるでしょう。
// %%
let equal = [(1,1), (2,2), (3,3)];
for n in 1..=2 {
    let theirs = move_into((1,2,n), equal);
    show(chain([(1,2,n), theirs]));
}
// %% [markdown] lang="en"
// Both fail. But from (1,2,3) the opponent cannot reach any form that we know. Have *I* a reply
// to everything they can do?
// %% [markdown] lang="ja"
// どちらも失敗です。ところが (1,2,3) からは、相手は知っている必勝型をどれも作れません。
// では、こちらは相手のどの手にも返せるでしょうか。
// %%
let replies = reply_table((1,2,3), equal);
replies
// %% [markdown] lang="en"
// **(1,2,3) is a winning form**, the first with three heaps!
//
// Now the opponent can use it too. What happens to the rest of this branch, and to the next
// branch, (1,3,n)?
// %% [markdown] lang="ja"
// **三山で初めての必勝型、(1,2,3) が見つかりました！**
//
// この形は、相手も使えます。この枝の残りと、次の枝 (1,3,n) はどうなるでしょう。
// %% [markdown] lang="en" about_code=true
// `+` joins two lists into one.
// %% [markdown] lang="ja" about_code=true
// リストどうしを `+` でつなぐと、1つのリストになります。
// %%
let known = equal + [(1,2,3)];
let rest = [(1,2,4), (1,2,5), (1,3,3), (1,3,4), (1,3,5)];
for p in rest { show(chain([p, move_into(p, known)])); }
// %% [markdown] lang="en"
// They all fail, because the opponent cuts the last heap down, or takes the 1 from (1,3,3).
// %% [markdown] lang="ja"
// すべて失敗です。相手は、最後の山をへらして必勝型を作ります。(1,3,3) なら、1個の山を取ります。
// %% [markdown] lang="en" about_code=true
// `&&` means "and": both sides must be true.
// %% [markdown] lang="ja" about_code=true
// `&&` は「しかも」です。両方とも正しい、という意味になります。
// %%
let proof = prove(4.., |n| is_move((1,2,n), (1,2,3)) && is_move((1,3,n), (1,3,2)));
proof
// %% hide=true
assert([1, 2].all(|n| move_into((1,2,n), equal) != ()));
assert_eq(move_into((1,2,3), equal), ());
assert(replies.complete && replies.rows.len() == 6);
assert(rest.all(|p| move_into(p, known) != ()));
assert_proved(proof);
// %% [markdown] lang="en"
// (1,2,3) is the only winning form in its branch. The branch (1,3,n) has only (1,3,2), which is
// the same form in another order.
//
// **Try it.** Forget a form, and type `reply_table((1,2,3), [(1,1)])`. Which replies needed (2,2)?
// %% [markdown] lang="ja"
// (1,2,n) の必勝型（渡した人の勝ち）は (1,2,3) だけです。(1,3,n) には (1,3,2) しかなく、
// これはならび順がちがうだけの同じ形です。
//
// **やってみよう**　(2,2) を知らないことにして、`reply_table((1,2,3), [(1,1)])` と打ってみましょう。返せなくなるのは、どの手でしょうか。
// %%
// %% [markdown] lang="en" answer=true
// The replies to (0,2,3) and to (1,2,2). From both, the only way to win is to hand over (0,2,2).
// %% [markdown] lang="ja" answer=true
// (0,2,3) にする手と、(1,2,2) にする手です。どちらも、(0,2,2) を返すしか勝つ方法がありません。
