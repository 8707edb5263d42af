// %% [markdown] lang="en"
// # A chocolate bar
//
// The top left square of this bar is bitter. In turn, choose another square, and eat it with everything to
// its right and below it. Whoever is left with just the bitter square loses. The game is called Chomp.
// %% [markdown] lang="ja"
// # 板チョコのゲーム
//
// この板チョコは、左上の1かけだけが苦いチョコです。かわりばんこに、ほかの1かけを選び、そこから右と下を全部食べます。
// 苦い1かけだけを渡された人の負けです。「チョンプ」とよばれるゲームです。
// %% [markdown] lang="en" about_code=true
// A position is the lengths of the rows. A bite shortens one row, and `min` cuts the row below to match.
// `valid` says which bars can exist, `starts` where a game begins, and `look` how it is drawn.
// %% [markdown] lang="ja" about_code=true
// 形は、それぞれのだんの長さです。ひと口で1つのだんを短くし、下のだんがはみ出さないように `min` でそろえます。
// `valid` にはありえる形を、`starts` にははじめの形を、`look` には絵のかき方を書きます。
// %%
fn trimmed(rows) {
    let (top, bottom) = rows;
    (top, min(top, bottom))
}
const CHOMP = game(|p| moves(p).map(trimmed), #{
    name: tr("Chomp", "チョンプ"),
    about: tr("Eat a piece, with all that is to its right and below it. Nobody may eat the bitter one.", "1かけら選んで、その右と下もぜんぶ食べます。苦いかけらは食べられません。"),
    valid: |p| p[0] >= 1 && p[0] >= p[1],
    starts: [(6,6)],
    look: "bar",
});

draw(CHOMP.position(5, 3))
// %% [markdown] lang="en"
// **Count** the winning forms. Start from the end: (1,0) is one. What can you hand over from (2,1)?
// In the browser, you can also play the game with the button under its cell.
// %% [markdown] lang="ja"
// 必勝型を**数えて**みましょう。終わりから考えます。(1,0) は必勝型です。(2,1) からは、どんな形を渡せるでしょう。
// ブラウザーなら、セルの下のボタンで、このゲームで遊ぶこともできます。
// %%
show(moves(CHOMP.position(2, 1)));
grid(8, |a, b| is_losing_by_search(CHOMP.position(a, b)))
// %% [markdown] lang="en"
// From (2,1) you can hand over (1,1) or (2,0), and both let the other player leave (1,0). In the picture the
// forms make a staircase. **Guess:** in a winning form (a,b), the top row is just one square longer. **Check** that.
// %% [markdown] lang="ja"
// (2,1) から渡せるのは (1,1) か (2,0) で、どちらも相手に (1,0) を作られてしまいます。図では、必勝型が階だんのように
// ならんでいます。**予想**　上のだんが、ちょうど1かけだけ長い形 (a,b) が必勝型。この予想を**確かめ**ます。
// %% [markdown] lang="en" about_code=true
// `CHOMP.allows(a, b)` asks whether that bar can exist.
// %% [markdown] lang="ja" about_code=true
// `CHOMP.allows(a, b)` は、その形がありえるかどうかを答えます。
// %%
let check = check_up_to(20, |a, b| !CHOMP.allows(a, b) || is_losing_by_search(CHOMP.position(a, b)) == (a == b + 1));
check
// %% [markdown] lang="en"
// To **prove** it as the twins would, we need a reply to every bite. Think of yours, and then read the table.
// %% [markdown] lang="ja"
// ふたごのやり方で**証明**するには、相手がどう食べても返せることを示します。返し方を考えてから、表を見ましょう。
// %%
let proof = solve(CHOMP, 2);
proof
// %% [markdown] lang="en"
// **Try it.** You go first with two rows of 100. Where do you bite? Ask `best_move(CHOMP.position(100, 100))`.
// Then write a new game with a third row in the cell below, and count its winning forms.
// %% [markdown] lang="ja"
// **やってみよう**　100かけが2だんの板チョコで、あなたが先手です。どこを食べますか。`best_move(CHOMP.position(100, 100))` で
// 聞いてみましょう。それから、下のセルに3だんのゲームを新しく書いて、必勝型を数えてみましょう。
// %%
// %% [markdown] lang="en" answer=true
// Eat the one square at the bottom right, and hand over (100,99). With three rows, nobody knows a
// formula. You can still count, and `solve` succeeds if the third row is kept short:
//
// ```
// let bite = |p| moves(p).map(|q| (q[0], min(q[0], q[1]), min(q)));
// solve(game(bite, #{valid: |p| p[0] >= 1 && p[0] >= p[1] && p[1] >= p[2] && p[2] <= 2}), 3)
// ```
// %% [markdown] lang="ja" answer=true
// 右下の1かけだけを食べて、(100,99) を渡します。3だんのときの式は、まだだれも知りません。それでも数えることはできますし、
// 3だんめを短くしておけば、`solve` で解けます。
//
// ```
// let bite = |p| moves(p).map(|q| (q[0], min(q[0], q[1]), min(q)));
// solve(game(bite, #{valid: |p| p[0] >= 1 && p[0] >= p[1] && p[1] >= p[2] && p[2] <= 2}), 3)
// ```
