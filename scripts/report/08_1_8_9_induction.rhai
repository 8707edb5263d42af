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
// We climbed as far as n = 12. Does a search through every way to play agree, a good way further?
// %% [markdown] lang="ja"
// n = 12 まで上れました。すべての打ち方を調べる方法でも、もっと先まで同じ答えになるでしょうか。
// %%
let verdict = check_up_to(100, |n| is_losing_by_search(form(n)));
assert(verdict);
verdict
// %% [markdown] lang="en"
// **Try it.** Delete `|| b == c` from `reply` and run it again. Which move has no good reply now?
// %% [markdown] lang="ja"
// **やってみよう**　`reply` から `|| b == c` を消して、もう一度実行してみましょう。うまく返せなくなるのは、どの手でしょうか。
