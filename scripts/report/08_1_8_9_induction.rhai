// %% [markdown] lang="en"
// # 8. (1,8,9), and all the rest
//
// (1,2,3), (1,4,5), (1,6,7). What comes next? The twins guessed (1,8,9). Its table would be long,
// so they looked for a rule instead.
//
// Call 0 and 1 *partners*, and 2 and 3, and 4 and 5, and so on. Each form so far is a 1 beside
// two partners.
// %% [markdown] lang="ja"
// # 8. (1,8,9) と、その先のすべて
//
// (1,2,3)、(1,4,5)、(1,6,7)。次は何でしょう。ふたごの予想は (1,8,9) でした。
// 表を全部書くのはたいへんなので、2人は返し方のきまりをさがしました。
//
// 0と1、2と3、4と5、…を「ペア」と呼ぶことにします。ここまでの必勝型は、どれも「1個の山とペア」です。
// %%
fn form(n) { (1, 2*n, 2*n + 1) }
fn partner(m) { if m % 2 == 0 { m + 1 } else { m - 1 } }

[form(1), form(2), form(3), form(4)]
// %% [markdown] lang="en"
// Here is the twins' rule. If the opponent takes the 1, or makes the big heaps equal, leave two
// equal heaps. If they cut one big heap, cut the other down to its partner.
//
// Does that answer every move from (1,8,9)?
// %% [markdown] lang="ja"
// ふたごの見つけたきまりは、こうです。相手が1個の山を取るか、大きい二山を同じ数にしたら、同じ数の二山を残す。
// 相手が大きい山の片方をへらしたら、もう片方をそのペアの数までへらす。
//
// これで、(1,8,9) からのどの手にも返せるでしょうか。
// %%
fn reply(q) {
    let b = q[1];
    let c = q[2];
    if q[0] == 0 || b == c { return (0, b, b); }
    if b < c { (1, b, partner(b)) } else { (1, partner(c), c) }
}

for q in moves((1,8,9)) { show(chain([(1,8,9), q, reply(q)])); }
// %% [markdown] lang="en"
// A reply is good when it is a legal move into a form that we already know. How many are good?
// %% [markdown] lang="ja"
// よい返し方とは、ルールどおりの手で、もう知っている必勝型になるものです。よい返し方はいくつあるでしょう。
// %%
fn is_answered(q, known) {
    let r = reply(q);
    is_move(q, r) && known.some(|p| same_heaps(p, r))
}

let known = [(1,1), (8,8), (1,2,3), (1,4,5), (1,6,7)];
let good = moves((1,8,9)).filter(|q| is_answered(q, known));
assert_eq(good, moves((1,8,9)));
good.len()
// %% [markdown] lang="en"
// All of them, so **(1,8,9) is a winning form**. And nothing here was special about 8 and 9. Each
// form needs only equal heaps and the forms before it, like a ladder where each rung lets you
// reach the next. Let us climb it from the bottom.
// %% [markdown] lang="ja"
// 全部です。**(1,8,9) も必勝型でした**。しかも、8と9だからうまくいったところは、どこにもありません。
// どの形も、同じ数の二山と、それより前の形だけで返せます。はしごを1段ずつ上るのと同じです。
// いちばん下から上ってみましょう。
// %%
let ladder = [(1,1)];
let rungs = [];
for n in 1..=12 {
    ladder.push((2*n, 2*n));
    let answered = moves(form(n)).filter(|q| is_answered(q, ladder));
    assert_eq(answered, moves(form(n)));
    ladder.push(form(n));
    rungs.push([n, form(n), moves(form(n)).len(), answered.len()]);
}
table(tr(["n", "form", "moves", "answered"], ["n", "形", "相手の手", "返せた手"]), rungs)
// %% [markdown] lang="en"
// We climbed as far as n = 12, but the ladder has no top. So let us give `induction` the family,
// the equal heaps as a *lemma* (something proved before), and the twins' own rule.
// %% [markdown] lang="ja"
// n = 12 まで上れましたが、はしごには終わりがありません。そこで `induction` に、この形と、
// **補題**（ほだい：先に証明しておいたこと）である「同じ数の二山」と、ふたごの返し方を渡します。
// %%
let equal_heaps = induction(|n| (n, n));
let proof = induction(form, [equal_heaps], reply);
assert_proved(proof);
proof
// %% [markdown] lang="en"
// That is the twins' argument, and it holds for every n. And is there any other winning form with
// a heap of 1? No: from any other, the opponent can move into one of these, or to equal heaps.
// %% [markdown] lang="ja"
// ふたごの考え方は、すべての n で正しかったのです。では、1個の山をふくむ必勝型は、ほかにもあるでしょうか。
// ありません。ほかの形からは、相手がこの形か、同じ数の二山を作れるからです。
// %%
let no_others = prove(|b, c| c == partner(b) || is_move((1,b,c), reply((1,b,c))));
assert_proved(no_others);
no_others
// %% [markdown] lang="en"
// **Try it.** Type `reply` in again without `|| b == c`, then `induction(form, [equal_heaps], reply)`.
// Which move has no good reply now?
// %% [markdown] lang="ja"
// **やってみよう**　`|| b == c` を消した `reply` を打ち直して、`induction(form, [equal_heaps], reply)` を実行してみましょう。
// うまく返せなくなるのは、どの手でしょうか。
