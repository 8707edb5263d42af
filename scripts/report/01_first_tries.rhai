// %% [markdown] lang="en"
// # 1. First tries
//
// There are three heaps of stones. Two players take turns. On your turn you pick one heap and
// take as many stones from it as you like, at least one. Whoever takes the last stone wins.
//
// Two sixth-grade twins in Japan lost this game to their father every time. So they counted
// until they found the secret, and wrote it up as 「父よりすごい三山くずし必勝法」 ("A way to win
// three-heap Nim that is even better than Dad's"). We will follow them step by step.
//
// We write heaps A, B and C as a *position*, such as (3,5,7).
// %% [markdown] lang="ja"
// # 1. まず、ためしてみる
//
// 石の山が3つあります。2人でかわりばんこに、山を1つ選んで、そこから石を好きなだけ（1個以上）取ります。
// 最後の石を取った人の勝ちです。
//
// 小学6年生のふたごは、このゲームでお父さんに負けてばかりでした。そこで、ていねいに数え上げて
// ひみつを見つけ、「父よりすごい三山くずし必勝法」というレポートにまとめました。
// 2人の考えた道を、順番にたどってみましょう。
//
// 山A・B・Cの石の数を (3,5,7) のように書いて、「形」と呼びます。
// %% [markdown] lang="en" about_code=true
// `draw(…)` asks the computer to draw whatever is in its brackets. A position has brackets of its
// own, so there are two pairs.
// %% [markdown] lang="ja" about_code=true
// `draw(…)` は「かっこの中のものを絵にして」という命令です。形にもかっこがあるので、かっこは二重になります。
// %%
draw((3,5,7))
// %% [markdown] lang="en"
// That is a lot to think about, so start small. What can you do from (1,1,1)?
// %% [markdown] lang="ja"
// いきなりこれを考えるのはたいへんなので、小さい形から始めます。(1,1,1) からは、どんな手が打てるでしょうか。
// %%
tree((1,1,1), 1)
// %% [markdown] lang="en"
// The twins wrote ↑ for a position that I hand over, and ↓ for one that I receive. They were
// hunting for a **winning form**: a position that wins for whoever hands it over, because it is
// losing for the player to move.
//
// Is (1,1,1) one? Hand it over and see.
// %% [markdown] lang="ja"
// ふたごは、自分が渡す形に ↑、受け取る形に ↓ をつけて書きました。2人がさがしたのは**必勝型**、
// つまり「その形を渡せば、相手がどう打っても勝てる形」です。
//
// (1,1,1) は必勝型でしょうか。渡してみましょう。
// %% [markdown] lang="en" about_code=true
// `let received = …;` gives something a name, and `;` ends each instruction. `moves(…)` is the list of
// all the moves, and `[0]` picks its first item, as the computer counts from 0.
// `for mine in … { … }` does what is in the braces once for each item, and calls that item `mine`.
// %% [markdown] lang="ja" about_code=true
// `let received = …;` は、ものに名前をつけます。`;` は、命令の終わりの印です。`moves(…)` は打てる手を全部ならべたリストで、
// `[0]` をつけると、その最初の1つになります（コンピューターは 0 から数えます）。
// `for mine in … { … }` は、リストの中身を1つずつ `mine` と呼んで、`{ }` の中のことをくり返します。
// %%
let received = (0,1,1);
for mine in moves(received) {
    let theirs = moves(mine)[0];
    show(chain([(1,1,1), received, mine, theirs]));
}
// %% [markdown] lang="en"
// Whatever I do, the opponent takes the last stone. So (1,1,1) fails, and what beat me was two
// heaps of one stone each. Can the opponent give me those from (1,2,1) too?
// %% [markdown] lang="ja"
// こちらがどう打っても、最後の石は相手に取られます。(1,1,1) は失敗です。負けたのは、1個ずつの二山を
// 渡されたからでした。(1,2,1) からも、相手は同じ形を作れるでしょうか。
// %% [markdown] lang="en" about_code=true
// Square brackets make a list, so `[(1,1)]` is a list of one position. `move_into` looks for a move
// into a position on that list. The last line has no `;`, and its result is shown.
// %% [markdown] lang="ja" about_code=true
// `[ ]` で囲むとリストになります。`[(1,1)]` は、形が1つだけ入ったリストです。`move_into` は、リストの形を作る手をさがします。
// 最後の行には `;` がなく、その結果が表示されます。
// %%
let answer = move_into((1,2,1), [(1,1)]);
chain([(1,2,1), answer])
// %% [markdown] lang="en"
// Yes, so (1,2,1) fails as well. What about (1,2,2)? The opponent will not hand over a position
// that we have just seen fail. Which moves are left?
// %% [markdown] lang="ja"
// 作れます。(1,2,1) も失敗です。では (1,2,2) はどうでしょう。失敗だとわかった形を、相手がわざわざ
// 渡してくることはありません。残る手はどれでしょうか。
// %% [markdown] lang="en" about_code=true
// `.filter(|q| …)` keeps the items of a list that pass a test. Read `|q|` as "for each one, which we
// will call q": the test comes after it. `!` means "not".
// %% [markdown] lang="ja" about_code=true
// `.filter(|q| …)` は、リストの中から、条件に合うものだけを残します。`|q|` は「1つ1つを q と呼ぶことにして」と読み、
// そのうしろに条件を書きます。`!` は「〜ではない」という意味です。
// %%
let left = moves((1,2,2)).filter(|q| !same_heaps(q, (1,2,1)));
left
// %% [markdown] lang="en"
// Each of them has an empty heap. The computer can try every way the game may go on: do any of
// these win for the opponent who hands them over?
// %% [markdown] lang="ja"
// どれも、山が1つ空になっています。この先のすべての打ち方を、コンピューターに調べてもらいましょう。
// この中に、相手にとっての必勝型はあるでしょうか。
// %%
let winners = left.filter(|q| is_losing_by_search(q));
winners
// %% hide=true
assert(moves(received).all(|mine| moves(mine)[0].total == 0));
assert(same_heaps(answer, (1,1)));
assert(left.all(|q| 0 in q.heaps));
assert_eq(winners, [(0,2,2)]);
assert([(1,1,1), (1,2,1), (1,2,2)].all(|p| !is_losing_by_search(p)));
// %% [markdown] lang="en"
// So (1,2,2) fails too. All three tries came down to a game with only two heaps. The twins
// decided to understand two heaps first.
//
// **Try it.** How many moves are there from (3,5,7)? Guess, then type `moves((3,5,7)).len()` and
// run it. The "len" at the end counts the moves.
// %% [markdown] lang="ja"
// ありました。(1,2,2) も失敗です。3つとも、最後は二山の勝負になりました。
// そこでふたごは、先に二山を調べることにしました。
//
// **やってみよう**　(3,5,7) から打てる手は何通りでしょう。予想してから `moves((3,5,7)).len()` と打って、実行してみましょう。
// 最後の「len」は、手がいくつあるかを数えます。
// %%
// %% [markdown] lang="en" answer=true
// There are 15. Each heap has as many moves as it has stones, and 3 + 5 + 7 = 15.
// %% [markdown] lang="ja" answer=true
// 15通りです。どの山にも石の数と同じだけ取り方があるので、3 + 5 + 7 = 15 になります。
