// %% [markdown] lang="en"
// # 7. (1,6,7)
//
// In the branch (1,6,n), where is the first position from which the opponent cannot reach a form
// that we know?
// %% [markdown] lang="ja"
// # 7. (1,6,7)
//
// (1,6,n) の枝で、相手が知っている必勝型を作れない最初の形は、どれでしょう。
// %% [markdown] lang="en" about_code=true
// `while … { … }` repeats what is in the braces for as long as the test passes. `n += 1` adds 1 to n.
// %% [markdown] lang="ja" about_code=true
// `while … { … }` は、条件に合っているあいだ、`{ }` の中のことをくり返します。`n += 1` は、n を1ふやします。
// %%
let earlier = [(1,2,3), (1,4,5)];
for n in 1..=7 { earlier.push((n,n)); }

let n = 1;
while move_into((1,6,n), earlier) != () { n += 1; }
(1,6,n)
// %% [markdown] lang="en"
// Have I a reply to every move from there?
// %% [markdown] lang="ja"
// この形を渡したら、相手のどの手にも返せるでしょうか。
// %%
let replies = reply_table((1,6,7), earlier);
replies
// %% [markdown] lang="en"
// **(1,6,7) is a winning form.** The twins wrote this table out by hand, with twelve rows, and
// once wrote its name as (1,6,1). Here are the moves that they listed. Which are missing?
// %% [markdown] lang="ja"
// **(1,6,7) も必勝型です**。ふたごはこの表を手で書きました。表は12行で、1か所だけ形の名前が (1,6,1) に
// なっています。2人が書いた相手の手は次のとおりです。ぬけているのは、どれでしょう。
// %%
let listed = [(0,6,7), (1,5,7), (1,4,7), (1,3,7), (1,2,7), (1,1,7),
              (1,6,6), (1,6,5), (1,6,4), (1,6,3), (1,6,2), (1,6,1)];
listed
// %% [markdown] lang="en"
// The computer finds two.
// %% [markdown] lang="ja"
// コンピューターに比べてもらうと、2つ見つかります。
// %%
let known = earlier + [(1,6,7)];
let missed = moves((1,6,7)).filter(|q| q !in listed);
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
proof
// %% hide=true
assert_eq(n, 7);
assert(replies.complete && replies.rows.len() == 14);
assert_eq(missed, [(1,0,7), (1,6,0)]);
assert_proved(proof);
// %% [markdown] lang="en"
// **Try it.** Find (1,5,7) in the table. The twins answered it with (1,4,5). Is that a legal move?
// Type `is_move((1,5,7), (1,4,5))`. Then try `is_move((1,5,7), (1,5,4))` in its place.
// %% [markdown] lang="ja"
// **やってみよう**　表から (1,5,7) をさがしましょう。ふたごは、これに (1,4,5) と返しています。ルールどおりの手でしょうか。
// `is_move((1,5,7), (1,4,5))` と打ってみましょう。次に、`is_move((1,5,7), (1,5,4))` に書きかえてみましょう。
// %%
// %% [markdown] lang="en" answer=true
// The first gives false, which means "no": that would change two heaps. The second gives true, which
// means "yes". The twins played (1,5,4), and wrote it with its heaps in order of size.
// %% [markdown] lang="ja" answer=true
// 1つめは false（いいえ）です。そのままだと、2つの山を変えることになるからです。2つめは true（はい）です。
// ふたごは (1,5,4) と打って、それを小さい順にならべかえて書いたのです。
