// %% [markdown] lang="en"
// # 9. The twins' method
//
// The twins boiled everything down to three rules.
//
// 1. Begin by cutting one heap to a single stone.
// 2. When only two heaps are left, make them equal.
// 3. While there is a heap of 1, turn the other two into partners.
//
// `children_move` plays by these rules. Here is each of them at work.
// %% [markdown] lang="ja"
// # 9. ふたごの方法
//
// ふたごは、わかったことを3つのきまりにまとめました。
//
// 1. はじめに、山の1つを1個までへらす。
// 2. 二山になったら、同じ数にそろえる。
// 3. 1個の山があるうちは、残りの二山をペアにする。
//
// `children_move` は、このきまりどおりに打ちます。1つずつ見てみましょう。
// %%
let rows = [(3,4,5), (0,8,9), (1,5,9)].map(|p, i| [i + 1, p, children_move(p)]);
assert(rows.all(|row| is_losing_by_search(row[2])));
table(tr(["rule", "I receive", "I hand over"], ["きまり", "受け取る形", "渡す形"]), rows)
// %% [markdown] lang="en"
// A method *keeps the win* if it hands over a winning form whenever it can. Does theirs, once some
// heap is down to 0 or 1?
// %% [markdown] lang="ja"
// 必勝型を渡せるときに必ず渡すことを、「勝ちを守る」と言うことにします。
// どれかの山が0個か1個になったあとなら、ふたごの方法は勝ちを守るでしょうか。
// %%
fn keeps_the_win(p) { is_losing_by_search(p) || is_losing_by_search(children_move(p)) }

let proof = prove(|a, b, c| min(a, b, c) > 1 || keeps_the_win((a,b,c)));
assert_proved(proof);
proof
// %% [markdown] lang="en"
// There it is perfect, however large the other heaps are. What about everywhere else?
// %% [markdown] lang="ja"
// ほかの山がどんなに大きくても、そこでは完ぺきです。では、どんな形からでも勝ちを守れるでしょうか。
// %%
let everywhere = check_strategy(children_move, 3, 10);
assert_eq(everywhere.position, (2,2,2));
assert_eq([everywhere.kept, everywhere.winnable], [739, 1240]);
everywhere
// %% [markdown] lang="en"
// Rule 1 is a gamble: an opponent who knows the secret gets to make the partners first. But the
// twins claimed only that their way is best against someone who does *not* know. How often does
// it beat a player who moves at random?
// %% [markdown] lang="ja"
// きまり1は、かけです。相手がひみつを知っていれば、先に必勝型を作られてしまいます。でも、ふたごがすすめたのは
// 「相手が必勝法を知らないなら」という場合でした。でたらめに打つ相手には、どのくらい勝てるでしょう。
// %%
let rows = [];
for p in [(2,2,2), (3,5,7)] {
    let chance = win_chance(children_move, p);
    assert(chance > 0.9);
    rows.push([p, round(chance * 10000) / 100, round(1 / (1 - chance)).to_int()]);
}
table(tr(["start", "wins (%)", "games per loss"], ["最初の形", "勝つ確率（%）", "何回に1回負けるか"]), rows)
// %% [markdown] lang="en"
// The twins were right: it is easy to do in your head, and it nearly always works.
//
// **Try it.** Does a bigger start help or hurt? Type `win_chance(children_move, (10,11,12))`.
// %% [markdown] lang="ja"
// ふたごの言うとおりでした。暗算でかんたんにできて、ほとんど勝てます。
//
// **やってみよう**　最初の山が大きいと、勝ちやすくなるでしょうか。`win_chance(children_move, (10,11,12))` と打ってみましょう。
