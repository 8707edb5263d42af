// %% [markdown] lang="en"
// # 11. Three games
//
// The twins tested the binary method on each other and wrote down three games. The first player
// (↑) used the method, and the second (↓) did not. Let us go through them.
// %% [markdown] lang="ja"
// # 11. 3つの対戦
//
// ふたごは2進法の方法を2人でためして、3回の対戦を記録しました。先手（↑）はこの方法を使い、後手（↓）は使いません。
// 1局ずつふり返ってみましょう。
// %% [markdown] lang="en" about_code=true
// Text between two `` ` `` marks may go on for several lines.
// %% [markdown] lang="ja" about_code=true
// `` ` `` で囲むと、何行にもわたることばを書けます。
// %%
let first = review(`(12,7,21) ↑(12,7,11) ↓(12,5,11) ↑(12,5,9) ↓(7,5,9)
                    ↑(7,5,2) ↓(6,5,2) ↑(6,4,2) ↓(5,4,2) ↑(5,4,1)`);
first
// %% [markdown] lang="en"
// A faultless game, and it ends on one of the twins' own forms. `xor_move` is the binary method.
// Would it have made the same moves?
// %% [markdown] lang="ja"
// 1手もまちがえていません。しかも最後は、ふたごの見つけた必勝型になっています。
// 2進法の方法で打つ `xor_move` も、同じ手を選ぶでしょうか。
// %% [markdown] lang="en" about_code=true
// `.positions` is the list of every position in the game.
// %% [markdown] lang="ja" about_code=true
// `.positions` は、対戦に出てきた形を順にならべたリストです。
// %%
let seen = first.positions;
let rows = [1, 3, 5, 7, 9].map(|i| [seen[i - 1], seen[i], xor_move(seen[i - 1])]);
table(tr(["received", "played", "xor_move"], ["受け取った形", "打った手", "xor_move"]), rows)
// %% [markdown] lang="en"
// The same five moves. Now the second game.
// %% [markdown] lang="ja"
// 5手とも同じです。次は2局めです。
// %%
let second = review(`(14,8,11) ↑(14,4,11) ↓(14,4,9) ↑(13,4,9) ↓(13,4,7) ↑(11,4,7)
                     ↓(11,4,3) ↑(10,4,3) ↓(7,4,3) ↑(3,4,3) ↓(3,2,3) ↑(1,2,3)`);
second
// %% [markdown] lang="en"
// The win changed hands several times! At ↓(7,4,3) the second player even handed over a winning
// form, and then gave it back. And the third game?
// %% [markdown] lang="ja"
// 勝てる側が、何度も入れかわっています。↓(7,4,3) では後手が必勝型を渡しましたが、そのあと勝ちをのがしました。
// 3局めはどうでしょう。
// %%
let third = review(`(13,9,6) ↑(11,9,6) ↓(11,8,6) ↑(11,8,2) ↓(7,8,2)
                    ↑(7,8,1) ↓(7,5,1) ↑(5,4,1)`);
third
// %% [markdown] lang="en"
// How did that happen? Under each position the twins noted its sum without carries. Let us work
// the sums of games 2 and 3 again, and list the ones that come out differently.
// %% [markdown] lang="ja"
// どうしてこうなったのでしょう。ふたごは、それぞれの形の「くり上がりなしの合計」も書き残しています。
// 2局めと3局めの合計を計算しなおして、答えのちがうところをならべてみましょう。
// %% [markdown] lang="en" about_code=true
// `for (p, i) in …` gives each item together with its place. `parse_int` reads digits as a number.
// %% [markdown] lang="ja" about_code=true
// `for (p, i) in …` と書くと、リストの中身と、それが何番めかを、いっしょに受け取れます。`parse_int` は、数字のならびを数として読みます。
// %%
let games = [second, third];
let noted = [[1101, 0, 11, 0, 1100, 0, 1010, 0, 101, 0, 10, 0], [10, 0, 101, 0, 1101, 0, 11, 0]];
let slips = [];
for (game, g) in games {
    for (p, i) in game.positions {
        let correct = parse_int(xor_sum(p).to_binary());
        if correct != noted[g][i] { slips.push([g + 2, p, noted[g][i], correct]); }
    }
}
table(tr(["game", "position", "noted", "correct"], ["対戦", "形", "記録", "正しい合計"]), slips)
// %% hide=true
assert_eq(first.blunders, []);
assert(rows.all(|row| row[1] == row[2]));
assert_eq(second.blunders_by(1), [(14,4,11), (11,4,7), (10,4,3)]);
assert_eq(third.blunders_by(1), [(11,9,6), (11,8,2), (7,8,1)]);
assert_eq([slips.len(), slips.filter(|slip| slip[2] == 0).len()], [10, 7]);
// %% [markdown] lang="en"
// Binary sums in the middle of a game are hard, for anyone. The twins said so themselves, and
// remembered their father making slips too. Yet all three games ended on a form that they had
// found by counting, where no sums are needed. That is why they liked their own method better.
//
// **Try it.** Type `review("(3,5,7) (1,5,7) (1,5,4)")`. Who let a win slip? Then play a game with a
// friend, write down each position, and review that.
// %% [markdown] lang="ja"
// 対戦しながら2進法の計算をするのは、だれにとってもたいへんです。ふたご自身もそう書いていますし、お父さんも
// ときどきまちがえていたそうです。それでも3局とも、最後はふたごが数え上げで見つけた必勝型になりました。
// そこから先は、計算がいりません。2人が自分たちの方法のほうがよいと考えたのは、そのためです。
//
// **やってみよう**　`review("(3,5,7) (1,5,7) (1,5,4)")` と打ってみましょう。勝ちをのがしたのは、どちらでしょうか。
// 友だちと対戦して形を順に記録すれば、同じようにふり返れます。
// %%
// %% [markdown] lang="en" answer=true
// The first player did, with (1,5,7). Handing over (2,5,7) would have won. The second player took the
// chance, and handed over the winning form (1,5,4).
// %% [markdown] lang="ja" answer=true
// 先手です。(1,5,7) ではなく、(2,5,7) などを渡せば勝てました。後手はそれをのがさず、必勝型の (1,5,4) を渡しています。
