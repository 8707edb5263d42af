// %% [markdown] lang="en"
// # 9. The twins' method
//
// The twins boiled everything down to three rules.
//
// 1. Begin by cutting one heap to a single stone.
// 2. When only two heaps are left, make them equal.
// 3. While there is a heap of 1, turn the other two into partners.
//
// The computer knows these rules as `children_move`. Here is each of them at work.
// %% [markdown] lang="ja"
// # 9. ふたごの方法
//
// ふたごは、わかったことを3つのきまりにまとめました。
//
// 1. はじめに、山の1つを1個までへらす。
// 2. 二山になったら、同じ数にそろえる。
// 3. 1個の山があるうちは、残りの二山をペアにする。
//
// コンピューターでは、この打ち方を `children_move` と呼びます。1つずつ見てみましょう。
// %% [markdown] lang="en" about_code=true
// `.map(|p, i| …)` makes a new list, with one result for each item `p`. `i` is that item's place,
// counted from 0.
// %% [markdown] lang="ja" about_code=true
// `.map(|p, i| …)` は、リストの中身 `p` を1つずつ計算して、新しいリストを作ります。`i` は、それが何番めか（0 から数えます）です。
// %%
let rows = [(3,4,5), (0,8,9), (1,5,9)].map(|p, i| [i + 1, p, children_move(p)]);
table(tr(["rule", "I receive", "I hand over"], ["きまり", "受け取る形", "渡す形"]), rows)
// %% [markdown] lang="en"
// A method *keeps the win* if it hands over a winning form whenever it can. Does theirs, from any (a,b,c)
// in which some heap is down to 0 or 1?
// %% [markdown] lang="ja"
// 必勝型を渡せるときに必ず渡すことを、「勝ちを守る」と言うことにします。
// どれかの山が0個か1個になった形 (a,b,c) からなら、ふたごの方法は勝ちを守るでしょうか。
// %% [markdown] lang="en" about_code=true
// `>` is "is more than".
// %% [markdown] lang="ja" about_code=true
// `>` は「より大きい」です。
// %%
fn keeps_the_win(p) { is_losing_by_search(p) || is_losing_by_search(children_move(p)) }

let proof = prove(|a, b, c| min(a, b, c) > 1 || keeps_the_win((a,b,c)));
proof
// %% [markdown] lang="en"
// There it is perfect, however large the other heaps are. What about everywhere else?
// %% [markdown] lang="ja"
// ほかの山がどんなに大きくても、そこでは完ぺきです。では、どんな形からでも勝ちを守れるでしょうか。
// %%
let everywhere = check_strategy(children_move, 3, 10);
everywhere
// %% [markdown] lang="en"
// Rule 1 is a gamble: an opponent who knows the secret gets to make the partners first. But the
// twins claimed only that their way is best against someone who does *not* know. How often does
// it beat a player who moves at random?
// %% [markdown] lang="ja"
// きまり1は、かけです。相手がひみつを知っていれば、先に必勝型を作られてしまいます。でも、ふたごがすすめたのは
// 「相手が必勝法を知らないなら」という場合でした。でたらめに打つ相手には、どのくらい勝てるでしょう。
// %% [markdown] lang="en" about_code=true
// `/` divides, `round` rounds to the nearest whole number, and `.to_int()` drops the decimal point.
// %% [markdown] lang="ja" about_code=true
// `/` はわり算、`round` は四捨五入です。`.to_int()` は、小数を整数に直します。
// %%
let chances = [];
for p in [(2,2,2), (3,5,7)] {
    let chance = win_chance(children_move, p);
    chances.push([p, round(chance * 10000) / 100, round(1 / (1 - chance)).to_int()]);
}
table(tr(["start", "wins (%)", "games per loss"], ["最初の形", "勝つ確率（%）", "何回に1回負けるか"]), chances)
// %% hide=true
assert(rows.all(|row| is_losing_by_search(row[2])));
assert_proved(proof);
assert_eq(everywhere.position, (2,2,2));
assert_eq([everywhere.kept, everywhere.winnable], [739, 1240]);
assert_eq(chances.map(|row| row[2]), [15, 12285]);
// %% [markdown] lang="en"
// The twins were right: it is easy to do in your head, and it nearly always works.
//
// **Try it.** Does a bigger start help or hurt? Type `win_chance(children_move, (3,3,3))`, and then
// try `win_chance(children_move, (6,6,6))` in its place. The nearer to 1, the surer the win.
// %% [markdown] lang="ja"
// ふたごの言うとおりでした。暗算でかんたんにできて、ほとんど勝てます。
//
// **やってみよう**　最初の山が大きいと、勝ちやすくなるでしょうか。`win_chance(children_move, (3,3,3))` と打ってみましょう。
// 次に、`win_chance(children_move, (6,6,6))` に書きかえます。答えが 1 に近いほど、勝ちやすいということです。
// %%
// %% [markdown] lang="en" answer=true
// It helps. The chance is about 0.971 from (3,3,3), and about 0.99999 from (6,6,6). In a longer game,
// a player who moves at random has more turns in which to slip. But it never quite reaches 1.
// %% [markdown] lang="ja" answer=true
// 勝ちやすくなります。(3,3,3) では約 0.971、(6,6,6) では約 0.99999 です。ゲームが長くなるほど、でたらめに打つ相手は、
// どこかでまちがえるからです。それでも、ちょうど 1 にはなりません。
