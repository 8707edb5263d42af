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
// %% [markdown] lang="en" about_code=true
// `fn form(n) { … }` makes a *function*, a recipe with a name: `form(2)` works out what is in the
// braces with 2 for n. `*` is "times", `-` is "minus", and `m % 2` is the remainder when m is divided
// by 2. What follows `else` is used when the test of the `if` fails.
// %% [markdown] lang="ja" about_code=true
// `fn form(n) { … }` は、計算のしかたに名前をつけます（**関数**といいます）。`form(2)` と書くと、n を 2 にして `{ }` の中を計算します。
// `*` はかけ算、`-` はひき算、`m % 2` は m を 2 でわったあまりです。`else` のうしろは、`if` の条件に合わないときに使われます。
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
// %% [markdown] lang="en" about_code=true
// `q[0]`, `q[1]` and `q[2]` are heaps A, B and C. `<` is "is less than". `return` gives the function's
// answer at once, and skips the rest.
// %% [markdown] lang="ja" about_code=true
// `q[0]`、`q[1]`、`q[2]` は、山A・B・Cの石の数です。`<` は「より小さい」です。`return` は、そこで関数の答えを決めて、残りをとばします。
// %%
fn reply(q) {
    let b = q[1];
    let c = q[2];
    if q[0] == 0 || b == c { return (0, min(b, c), min(b, c)); }
    if b < c { (1, b, partner(b)) } else { (1, partner(c), c) }
}

for q in moves((1,8,9)) { show(chain([(1,8,9), q, reply(q)])); }
// %% [markdown] lang="en"
// A reply is good when it is a legal move into a form that we already know. How many are good?
// %% [markdown] lang="ja"
// よい返し方とは、ルールどおりの手で、もう知っている必勝型になるものです。よい返し方はいくつあるでしょう。
// %% [markdown] lang="en" about_code=true
// `.some(|p| …)` asks whether at least one item of a list passes the test. `.len()` counts the items.
// %% [markdown] lang="ja" about_code=true
// `.some(|p| …)` は、リストの中に、条件に合うものが1つでもあるかを調べます。`.len()` は、リストの中身の個数です。
// %%
fn is_answered(q, known) {
    let r = reply(q);
    is_move(q, r) && known.some(|p| same_heaps(p, r))
}

let known = [(1,1), (8,8), (1,2,3), (1,4,5), (1,6,7)];
let good = moves((1,8,9)).filter(|q| is_answered(q, known));
good.len()
// %% [markdown] lang="en"
// All 18, so **(1,8,9) is a winning form**. And nothing here was special about 8 and 9. Each
// form needs only equal heaps and the forms before it, like a ladder where each rung lets you
// reach the next. Let us climb it from the bottom.
// %% [markdown] lang="ja"
// 18通り、全部です。**(1,8,9) も必勝型でした**。しかも、8と9だからうまくいったところは、どこにもありません。
// どの形も、同じ数の二山と、それより前の形だけで返せます。はしごを1段ずつ上るのと同じです。
// いちばん下から上ってみましょう。
// %% [markdown] lang="en" about_code=true
// `table` lays out a list of rows under a list of headings. Words go between `"` marks, and `tr` picks
// the English or the Japanese.
// %% [markdown] lang="ja" about_code=true
// `table` は、見出しのリストと、行のリストから表を作ります。ことばは `"` で囲みます。`tr` は、英語と日本語のどちらかを選びます。
// %%
let ladder = [(1,1)];
let rungs = [];
for n in 1..=12 {
    ladder.push((2*n, 2*n));
    let answered = moves(form(n)).filter(|q| is_answered(q, ladder));
    ladder.push(form(n));
    rungs.push([n, form(n), moves(form(n)).len(), answered.len()]);
}
table(tr(["n", "form", "moves", "answered"], ["n", "形", "相手の手", "返せた手"]), rungs)
// %% [markdown] lang="en"
// We climbed as far as n = 12, but the ladder has no top. So let us give the computer the family,
// the equal heaps as a *lemma* (something proved before), and the twins' own rule.
// %% [markdown] lang="ja"
// n = 12 まで上れましたが、はしごには終わりがありません。そこでコンピューターに、この形と、
// **補題**（ほだい：先に証明しておいたこと）である「同じ数の二山」と、ふたごの返し方を渡します。
// %%
let equal_heaps = induction(|n| (n, n));
let proof = induction(form, [equal_heaps], reply);
proof
// %% [markdown] lang="en"
// That is the twins' argument, and it holds for every n. And is there any other winning form with
// a heap of 1? No: from any other (1,b,c), the opponent can move into one of these, or to equal heaps.
// %% [markdown] lang="ja"
// ふたごの考え方は、すべての n で正しかったのです。では、1個の山をふくむ必勝型は、ほかにもあるでしょうか。
// ありません。ほかのどの (1,b,c) からも、相手がこの形か、同じ数の二山を作れるからです。
// %%
let no_others = prove(|b, c| c == partner(b) || is_move((1,b,c), reply((1,b,c))));
no_others
// %% hide=true
assert_eq(good, moves((1,8,9)));
assert(good.len() == 18 && rungs.len() == 12 && rungs.all(|rung| rung[2] == rung[3]));
assert_proved(proof);
assert_proved(no_others);
// %% [markdown] lang="en"
// **Try it.** You handed over (1,100,101), and receive (1,100,37). What do you hand over now? Check
// with `reply((1,100,37))`. `reply` is the twins' rule, and `form` is the family (1,2n,2n+1).
// Then try the proof with no lemma: `induction(form, [], reply)`. What goes wrong?
// %% [markdown] lang="ja"
// **やってみよう**　(1,100,101) を渡したら、(1,100,37) が返ってきました。次は何を渡しますか。`reply((1,100,37))` で答え合わせをしましょう。
// `reply` はふたごの返し方、`form` は (1,2n,2n+1) という形のなかまです。
// 次に、`induction(form, [], reply)` に書きかえて、補題なしで証明してみましょう。どこでこまるでしょうか。
// %%
// %% [markdown] lang="en" answer=true
// The partner of 37 is 36, so you hand over (1,36,37).
//
// Without the lemma there is no proof. The rule answers (0,2,3) with (0,2,2), and nothing now says
// that equal heaps win.
// %% [markdown] lang="ja" answer=true
// 37 のペアは 36 なので、(1,36,37) を渡します。
//
// 補題がないと、証明できません。(0,2,3) には (0,2,2) を返しますが、同じ数の二山で勝てることが、まだわかっていないからです。
