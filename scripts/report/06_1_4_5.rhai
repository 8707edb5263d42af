// %% [markdown] lang="en"
// # 6. (1,4,5)
//
// In the branch (1,4,n), we have counted (1,4,1), (1,4,2) and (1,4,3) in other orders. From
// (1,4,4) the opponent makes (4,4). So the first real question is (1,4,5).
// %% [markdown] lang="ja"
// # 6. (1,4,5)
//
// (1,4,n) の枝では、(1,4,1)、(1,4,2)、(1,4,3) は別の順番でもう数えました。(1,4,4) は、相手に (4,4) を
// 作られます。考えなければいけないのは、(1,4,5) からです。
// %%
let earlier = [(1,1), (2,2), (3,3), (4,4), (5,5), (6,6), (1,2,3)];
let replies = reply_table((1,4,5), earlier);
replies
// %% [markdown] lang="en"
// **(1,4,5) is a winning form.** See how often the reply is (1,2,3), which we found just before.
//
// There is one move for each stone, so a full table has 1 + 4 + 5 rows. The twins' table has
// nine. Here are the moves that they listed. Which one got away?
// %% [markdown] lang="ja"
// **(1,4,5) も必勝型です**。さっき見つけた (1,2,3) が、返し方に何度も出てきます。
//
// 手の数は石の数と同じなので、表は 1 + 4 + 5 行になるはずです。ふたごの表は9行でした。
// 2人が書いた相手の手は次のとおりです。書きもらしたのは、どれでしょう。
// %%
let listed = [(0,4,5), (1,3,5), (1,2,5), (1,1,5),
              (1,4,4), (1,4,3), (1,4,2), (1,4,1), (1,4,0)];
listed
// %% [markdown] lang="en"
// Let the computer compare them with all the moves.
// %% [markdown] lang="ja"
// コンピューターに、打てる手の全部と比べてもらいましょう。
// %% [markdown] lang="en" about_code=true
// `q !in listed` means "q is not on the list".
// %% [markdown] lang="ja" about_code=true
// `q !in listed` は、「q がリスト `listed` に入っていない」という意味です。
// %%
let known = earlier + [(1,4,5)];
let missed = moves((1,4,5)).filter(|q| q !in listed);
for q in missed { show(chain([(1,4,5), q, move_into(q, known)])); }
// %% [markdown] lang="en"
// It has an easy reply, so their answer stands. Counting the rows is a good way to check your
// own tables.
//
// Does the next branch, (1,5,n), hold anything new? From (1,5,5) the opponent makes (5,5), and
// from any larger one, (1,5,4).
// %% [markdown] lang="ja"
// かんたんに返せる手なので、2人の結論は正しいままです。自分で表を作るときも、行の数を数えると見直しになります。
//
// 次の枝 (1,5,n) に、新しい必勝型はあるでしょうか。相手は、(1,5,5) からは (5,5) を、
// それより大きい形からは (1,5,4) を作れます。
// %%
let proof = prove(5.., |n| is_move((1,5,n), (0,5,5)) || is_move((1,5,n), (1,5,4)));
proof
// %% hide=true
assert_eq(move_into((1,4,4), earlier), (0,4,4));
assert(replies.complete && replies.rows.len() == 10);
assert_eq(missed, [(1,0,5)]);
assert_proved(proof);
// %% [markdown] lang="en"
// Nothing new. Our three-heap forms are (1,2,3) and (1,4,5).
//
// **Try it.** Guess the next one. `reply_table((1,6,6), known)` tests (1,6,6) with the forms that we
// know. Type that, and then put your own guess in its place.
// %% [markdown] lang="ja"
// 新しいものはありません。三山の必勝型（渡した人の勝ち）は、ここまでで (1,2,3) と (1,4,5) です。
//
// **やってみよう**　次の必勝型を予想しましょう。`reply_table((1,6,6), known)` と打つと、知っている必勝型を使って (1,6,6) を調べられます。
// そのあと、(1,6,6) を自分の予想に書きかえてみましょう。
// %%
// %% [markdown] lang="en" answer=true
// It is (1,6,7): `reply_table((1,6,7), known)` has a reply to every move. (1,6,6) fails, as the
// opponent makes (0,6,6).
// %% [markdown] lang="ja" answer=true
// (1,6,7) です。`reply_table((1,6,7), known)` と打つと、どの手にも返せることがわかります。
// (1,6,6) は、相手に (0,6,6) を作られるので失敗です。
