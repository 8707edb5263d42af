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
let known = [(1,1), (2,2), (3,3)];
for n in 1..=2 {
    let theirs = move_into((1,2,n), known);
    assert(theirs != ());
    show(chain([(1,2,n), theirs]));
}
// %% [markdown] lang="en"
// Both fail. But from (1,2,3) the opponent cannot reach any form that we know. Have *I* a reply
// to everything they can do?
// %% [markdown] lang="ja"
// どちらも失敗です。ところが (1,2,3) からは、相手は知っている必勝型をどれも作れません。
// では、こちらは相手のどの手にも返せるでしょうか。
// %%
assert_eq(move_into((1,2,3), known), ());
let replies = reply_table((1,2,3), known);
assert(replies.complete && replies.rows.len() == 6);
known.push((1,2,3));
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
// %%
for p in [(1,2,4), (1,2,5), (1,3,3), (1,3,4), (1,3,5)] {
    let theirs = move_into(p, known);
    assert(theirs != ());
    show(chain([p, theirs]));
}
// %% [markdown] lang="en"
// They all fail, because the opponent cuts the last heap down, or takes the 1 from (1,3,3).
// %% [markdown] lang="ja"
// すべて失敗です。相手は、最後の山をへらして必勝型を作ります。(1,3,3) なら、1個の山を取ります。
// %%
let proof = prove(4.., |n| is_move((1,2,n), (1,2,3)) && is_move((1,3,n), (1,3,2)));
assert_proved(proof);
proof
// %% [markdown] lang="en"
// (1,2,3) is the only winning form in its branch. The branch (1,3,n) has only (1,3,2), which is
// the same form in another order.
//
// **Try it.** Forget a form: `reply_table((1,2,3), [(1,1)])`. Which replies needed (2,2)?
// %% [markdown] lang="ja"
// (1,2,n) の必勝型（渡した人の勝ち）は (1,2,3) だけです。(1,3,n) には (1,3,2) しかなく、
// これはならび順がちがうだけの同じ形です。
//
// **やってみよう**　(2,2) を知らないことにして、`reply_table((1,2,3), [(1,1)])` と打ってみましょう。返せなくなるのは、どの手でしょうか。
