// %% [markdown] lang="en"
// # The 21 game
//
// Two players count upwards by turns, one, two or three numbers at a time. Whoever says 21 loses.
// That is one heap of 21 stones: take at most 3, and the last stone loses. **Count** the heaps that
// you would like to hand over.
// %% [markdown] lang="ja"
// # 21ゲーム
//
// 2人でかわるがわる、1から順に数を言います。1回に言えるのは3つまでで、21を言った人の負けです。
// これは、21個の山から3個までずつ取って、最後の石を取ったら負け、というゲームと同じです。
// 相手に渡したい山を**数えて**みましょう。
// %%
const G = misere(take_at_most(3));

losing_positions(G, 1, 21)
// %% [markdown] lang="en"
// They go up in fours. Why? Look at the replies from 5 stones.
// %% [markdown] lang="ja"
// 4つずつふえています。なぜでしょう。5個の山を渡したあとの返し方を見てみます。
// %%
let replies = reply_table(G.position(5), [position(1)]);
assert(replies.complete);
replies
// %% [markdown] lang="en"
// Whatever they take, we make it up to 4. **Guess:** a heap is a winning form just when it leaves 1
// on dividing by 4. **Check** that.
// %% [markdown] lang="ja"
// 相手が何個取っても、合わせて4個になるように取れます。**予想**　4でわって1あまる山だけが必勝型。
// この予想を**確かめ**ます。
// %%
fn guess(n) { is_losing_by_search(G.position(n)) == (n % 4 == 1) }

let check = check_up_to(100, guess);
assert(check);
check
// %% [markdown] lang="en"
// **Prove** it with a table of replies.
// %% [markdown] lang="ja"
// 返し方の表で**証明**します。
// %%
let proof = induction(|n| G.position(4*n + 1));
assert_proved(proof);
assert_proved(prove(guess));
proof
// %% [markdown] lang="en"
// 21 is one of them, so let your friend start. Here is how the game goes.
// %% [markdown] lang="ja"
// 21も必勝型です。だから、相手に先に言わせれば勝てます。対戦のようすを見てみましょう。
// %%
seed(1);
let record = play(random_move, best_move, G.position(21));
assert_eq(record.winner, 2);
record
// %% [markdown] lang="en"
// **Try it.** Who wins if you may say up to four numbers, and 30 loses? Guess before you count.
// %% [markdown] lang="ja"
// **やってみよう**　1回に4つまで言えて、30を言ったら負けなら、どちらが勝つでしょう。数える前に予想してみましょう。
