// %% [markdown] lang="en"
// # Coins on a strip
//
// Coins lie on a strip of squares, numbered from 0. In turn, slide one coin to the left, as far as you like.
// It may not pass another coin, or share its square. Whoever cannot move loses.
// %% [markdown] lang="ja"
// # ます目の上のコイン
//
// 0 から番号をつけたます目に、コインがのっています。かわりばんこに、コインを1まい、すきなだけ左へ動かします。
// ほかのコインをとびこえたり、同じますに入ったりはできません。動かせなくなった人の負けです。
// %% [markdown] lang="en" about_code=true
// A position is the squares that the coins are on. Making one number smaller is just a move of Nim, so
// the rules are `moves`, and `valid` keeps the coins in order.
// %% [markdown] lang="ja" about_code=true
// 形は、コインのあるますの番号です。数を1つ小さくするのはニムの手と同じなので、ルールは `moves` のままです。
// コインの順番が変わらないことは、`valid` に書きます。
// %%
fn in_order(p) { (1..p.len()).all(|i| p[i - 1] < p[i]) }
const COINS = game(moves, #{
    name: tr("Coins", "コイン"),
    about: tr("Slide one coin to the left. It may not pass another, or share its square.", "コインを1まい、左へ動かします。追いこしたり、重ねたりはできません。"),
    valid: in_order,
    starts: [(2,5,11)],
    look: "strip",
});

draw(COINS.position(2, 5, 11))
// %% [markdown] lang="en"
// **Count** the winning forms, with two coins and then with three.
// %% [markdown] lang="ja"
// コインが2まいのときと、3まいのときの必勝型を**数えて**みましょう。
// %%
show(losing_positions(COINS, 2, 6));
losing_positions(COINS, 3, 7)
// %% [markdown] lang="en"
// Two coins win when they touch: if the left one runs, the right one follows. For three, look at the empty
// squares in some winning forms, and not at the coins.
// %% [markdown] lang="ja"
// 2まいなら、くっついた形が必勝型です。左のコインがにげたら、右のコインで追いかければよいからです。
// 3まいのときは、コインではなく、空いているますに注目してみましょう。
// %%
for p in [(1,2,4), (2,3,6), (2,5,8), (3,5,9)] { show(draw(COINS.position(p))); }
// %% [markdown] lang="en"
// **Guess:** there are as many empty squares to the left of coin A as between B and C. The gap between A and B
// does not matter. **Check** that for coins on the squares a, b and c.
// %% [markdown] lang="ja"
// **予想**　コインAの左の空きますと、BとCの間の空きますが同じ数なら、必勝型。AとBの間は関係ない。
// コインのあるますを a、b、c として、この予想を**確かめ**ます。
// %%
fn fits(a, b, c) { a == c - b - 1 }

let check = check_up_to(14, |a, b, c| !COINS.allows(a, b, c) || is_losing_by_search(COINS.position(a, b, c)) == fits(a, b, c));
check
// %% [markdown] lang="en"
// So the two gaps are two heaps of Nim in disguise! If the other player widens a gap by moving B, follow with C.
// Now **prove** it, for a strip of any length.
// %% [markdown] lang="ja"
// 2つのすき間が、ニムの二山の役目をしていたのです。相手がBを動かしてすき間を広げたら、Cで追いかけます。
// ます目がどんなに長くても成り立つことを、**証明**しましょう。
// %%
let proof = prove(|a, b, c| !COINS.allows(a, b, c) || is_losing_for_mover(COINS.position(a, b, c)) == (a == c - b - 1));
proof
// %% [markdown] lang="en"
// **Try it.** What would you hand over from (2,5,11)? Ask `best_move(COINS.position(2, 5, 11))`. Which gaps matter
// with four coins? Guess, then ask `solve(COINS, 4)`.
// %% [markdown] lang="ja"
// **やってみよう**　(2,5,11) を受け取ったら、どの形を渡しますか。`best_move(COINS.position(2, 5, 11))` で聞いてみましょう。
// コインが4まいのときは、どのすき間が大事でしょう。予想してから、`solve(COINS, 4)` で聞いてみましょう。
// %%
// %% [markdown] lang="en" answer=true
// Slide C, and hand over (2,5,8). With four coins, the gap between A and B must equal the gap between C and D.
// Pair the coins from the right, and each pair's gap is a heap of Nim.
// %% [markdown] lang="ja" answer=true
// Cを動かして、(2,5,8) を渡します。4まいのときは、AとBの間と、CとDの間のすき間が同じなら必勝型です。
// 右から2まいずつ組にすると、それぞれの組のすき間が、ニムの山になります。
