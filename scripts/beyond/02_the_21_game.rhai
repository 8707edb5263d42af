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
// %% [markdown] lang="en" about_code=true
// `const G = …;` gives the rules a name that functions can use too. `G.position(…)` is a position under
// those rules. Without it, a position is one of plain Nim. `starts` says where a game begins.
// %% [markdown] lang="ja" about_code=true
// `const G = …;` は、ルールに、関数の中でも使える名前をつけます。`G.position(…)` は、そのルールでの形です。
// これをつけないと、ふつうのニムの形になります。`starts` は、対戦のはじめの形です。
// %%
const G = game(misere(take_at_most(3)), #{name: tr("The 21 game", "21ゲーム"), starts: [21]});

losing_positions(G, 1, 21)
// %% [markdown] lang="en"
// They go up in fours. Why? Look at the replies from 5 stones.
// %% [markdown] lang="ja"
// 4つずつふえています。なぜでしょう。5個の山を渡したあとの返し方を見てみます。
// %%
let replies = reply_table(G.position(5), [position(1)]);
replies
// %% [markdown] lang="en"
// Whatever they take, we make it up to 4. **Guess:** a heap of n is a winning form just when it leaves 1
// on dividing by 4. **Check** that.
// %% [markdown] lang="ja"
// 相手が何個取っても、合わせて4個になるように取れます。**予想**　石の数 n を4でわって1あまる山だけが必勝型。
// この予想を**確かめ**ます。
// %%
fn guess(n) { is_losing_by_search(G.position(n)) == (n % 4 == 1) }

let check = check_up_to(100, guess);
check
// %% [markdown] lang="en"
// **Prove** it with a table of replies.
// %% [markdown] lang="ja"
// 返し方の表で**証明**します。
// %%
let proof = induction(|n| G.position(4*n + 1));
proof
// %% [markdown] lang="en"
// 21 is one of them, so let your friend start. Here is how the game goes.
// %% [markdown] lang="ja"
// 21も必勝型です。だから、相手に先に言わせれば勝てます。対戦のようすを見てみましょう。
// %% [markdown] lang="en" about_code=true
// `seed(1)` makes the random moves the same each time.
// %% [markdown] lang="ja" about_code=true
// `seed(1)` と書いておくと、でたらめな手が、毎回同じになります。
// %%
seed(1);
let record = play(random_move, best_move, G.position(21));
record
// %% [markdown] lang="en"
// **Try it.** Who wins if you may say up to four numbers, and 30 loses? Guess, and then count with
// `losing_positions(misere(take_at_most(4)), 1, 30)`.
// %% [markdown] lang="ja"
// **やってみよう**　1回に4つまで言えて、30を言ったら負けなら、どちらが勝つでしょう。
// 予想してから、`losing_positions(misere(take_at_most(4)), 1, 30)` で数えてみましょう。
// %%
// %% [markdown] lang="en" answer=true
// The first player. The winning forms now go up in fives, and the last is 26. So say four numbers, and
// after that make each of your friend's turns up to five.
// %% [markdown] lang="ja" answer=true
// 先手の勝ちです。必勝型は5つずつふえて、最後は 26 です。だから最初に4つ言って、あとは相手と合わせて5つになるように言います。
