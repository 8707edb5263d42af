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
let known = [(1,1), (2,2), (3,3), (4,4), (5,5), (1,2,3)];
assert_eq(move_into((1,4,4), known), (0,4,4));

let replies = reply_table((1,4,5), known);
assert(replies.complete && replies.rows.len() == 10);
known.push((1,4,5));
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
let missed = moves((1,4,5)).filter(|q| q !in listed);
assert_eq(missed, [(1,0,5)]);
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
assert_proved(proof);
proof
// %% [markdown] lang="en"
// Nothing new. Our three-heap forms are (1,2,3) and (1,4,5).
//
// **Try it.** Guess the next one, and test it with `reply_table`. You may need to add to `known`.
// %% [markdown] lang="ja"
// 新しいものはありません。三山の必勝型（渡した人の勝ち）は、ここまでで (1,2,3) と (1,4,5) です。
//
// **やってみよう**　次の必勝型を予想して、`reply_table` で確かめましょう。`known` に形を足す必要があるかもしれません。
