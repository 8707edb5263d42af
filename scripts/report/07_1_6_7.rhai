// %% [markdown] lang="en"
// # 7. (1,6,7)
//
// In the branch (1,6,n), where is the first position from which the opponent cannot reach a form
// that we know?
// %% [markdown] lang="ja"
// # 7. (1,6,7)
//
// (1,6,n) の枝で、相手が知っている必勝型を作れない最初の形は、どれでしょう。
// %%
let known = [(1,2,3), (1,4,5)];
for n in 1..=7 { known.push((n,n)); }

let n = 1;
while move_into((1,6,n), known) != () { n += 1; }
assert_eq(n, 7);
(1,6,n)
// %% [markdown] lang="en"
// Have I a reply to every move from there?
// %% [markdown] lang="ja"
// この形を渡したら、相手のどの手にも返せるでしょうか。
// %%
let replies = reply_table((1,6,7), known);
assert(replies.complete && replies.rows.len() == 14);
known.push((1,6,7));
replies
// %% [markdown] lang="en"
// **(1,6,7) is a winning form.** The twins wrote this table out by hand, with twelve rows, and
// once wrote its name as (1,6,1). Which rows are missing?
// %% [markdown] lang="ja"
// **(1,6,7) も必勝型です**。ふたごはこの表を手で書きました。表は12行で、1か所だけ形の名前が (1,6,1) に
// なっています。ぬけている行をさがしてみましょう。
// %%
let listed = [(0,6,7), (1,5,7), (1,4,7), (1,3,7), (1,2,7), (1,1,7),
              (1,6,6), (1,6,5), (1,6,4), (1,6,3), (1,6,2), (1,6,1)];
let missed = moves((1,6,7)).filter(|q| q !in listed);
assert_eq(missed, [(1,0,7), (1,6,0)]);
for q in missed { show(chain([(1,6,7), q, move_into(q, known)])); }
// %% [markdown] lang="en"
// Both leave two heaps, which the twins had mastered already, so again their answer stands.
//
// As before, the next branch should bring nothing new: the opponent makes (7,7) or (1,7,6).
// %% [markdown] lang="ja"
// どちらも二山になる手で、二山の勝ち方はもうわかっています。ここでも2人の結論は正しいままです。
//
// 前と同じように、次の枝 (1,7,n) に新しい必勝型はなさそうです。相手は (7,7) か (1,7,6) を作れます。
// %%
let proof = prove(7.., |n| is_move((1,7,n), (0,7,7)) || is_move((1,7,n), (1,7,6)));
assert_proved(proof);
proof
// %% [markdown] lang="en"
// **Try it.** Find (1,5,7) in the table. The twins answered it with (1,4,5). Is that a legal move?
// Compare `is_move((1,5,7), (1,4,5))` with `same_heaps((1,5,4), (1,4,5))`.
// %% [markdown] lang="ja"
// **やってみよう**　表から (1,5,7) をさがしましょう。ふたごは、これに (1,4,5) と返しています。ルールどおりの手でしょうか。
// `is_move((1,5,7), (1,4,5))` と `same_heaps((1,5,4), (1,4,5))` を比べてみましょう。
