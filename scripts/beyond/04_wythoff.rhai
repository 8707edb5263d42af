// %% [markdown] lang="en"
// # Wythoff's game and the golden ratio
//
// There are two heaps, and one new move: you may take the same number from both. So equal heaps are
// no use any more. **Count** the winning forms.
// %% [markdown] lang="ja"
// # ワイトホフのゲームと黄金比
//
// 山は2つで、新しい手が1つふえます。両方の山から同じ数ずつ取ってもよいのです。これでは、同じ数の二山は
// 渡せません。必勝型を**数えて**みましょう。
// %%
const G = wythoff();

show(grid(20, |a, b| is_losing_by_search(G.position(a, b))));
let forms = losing_positions(G, 2, 400);
forms.extract(0, 10)
// %% [markdown] lang="en"
// The differences are 0, 1, 2, 3, …, and no number is in two forms. **Guess:** each form begins with the
// least number not used so far, and has the next difference. **Check** that.
// %% [markdown] lang="ja"
// 2つの数の差は 0、1、2、3、…で、同じ数が2つの形に出てくることはありません。**予想**　次の形は、まだ使っていない
// いちばん小さい数から始まり、差は1つ大きくなる。この予想を**確かめ**ます。
// %%
let used = [];
let guessed = [];
for difference in 0..forms.len() {
    let least = 0;
    while least in used { least += 1; }
    used += [least, least + difference];
    guessed.push((least, least + difference));
}
assert_eq(guessed, forms);
tr(`The first ${forms.len()} forms are as guessed.`, `はじめの${forms.len()}個は、予想どおりでした。`)
// %% [markdown] lang="en"
// In the picture the forms lie near two straight lines. How steep are they?
// %% [markdown] lang="ja"
// 図では、必勝型が2本の直線の近くにならんでいます。大きい山は、小さい山の何倍でしょう。
// %%
const GOLDEN = (1.0 + sqrt(5.0)) / 2.0;

assert(check_up_to(forms.len() - 1, |n| forms[n][0] == floor(n * GOLDEN)));
show(table(tr(["form", "ratio"], ["形", "何倍か"]), [1, 2, 5, 13, 34, 89].map(|n| [forms[n], 1.0 * forms[n][1] / forms[n][0]])));
GOLDEN
// %% [markdown] lang="en"
// The ratio closes in on the *golden ratio*. But can we **prove** our guess? Ask the machine about
// even a small part of it.
// %% [markdown] lang="ja"
// 「黄金比」という数に、どんどん近づいています。では、予想は**証明**できるでしょうか。
// ほんの一部分だけ、コンピューターに聞いてみます。
// %%
let attempt = prove(1.., |n| !is_losing_by_search(G.position(n, 3*n)));
assert_eq(attempt.status, "unknown");
attempt
// %% [markdown] lang="en"
// So this proof is ours to make, and the machine can help with one step: a move keeps one of the
// heaps, or keeps their difference.
// %% [markdown] lang="ja"
// ここは自分たちで証明するしかありません。でも、1つだけは手伝ってもらえます。
// どの手も、片方の山か、2つの山の差の、どちらかは変えない、ということです。
// %%
let step = prove(|a, b, c, d| !is_move(G.position(a, b), (c, d)) || a == c || b == d || a - b == c - d);
assert_proved(step);
step
// %% [markdown] lang="en"
// Our forms share no number and no difference, so no move leads from one to another.
//
// Now take any other (a,b) with a ≤ b. The number a is in one of our forms. If its partner there is
// less than b, cut b down to it. If not, the difference b − a belongs to an earlier form, and taking
// the same from both heaps reaches it. So there is always a reply, and the stones run out.
//
// **Try it.** Use that rule by hand on (10,15) and on (14,19), then ask `best_move`. Where do the
// numbers 1, 2, 3, 5, 8, 13, … appear among the forms?
// %% [markdown] lang="ja"
// 予想した形どうしは、数も差もかぶりません。だから、1手で別の形にうつることはできません。
//
// 次に、それ以外の形 (a,b) を考えます（a ≤ b とします）。a は、予想した形のどれかに入っています。
// その形での相手の数が b より小さければ、b をその数までへらします。そうでなければ、差の b − a は、もっと前の形の差なので、
// 両方から同じ数ずつ取ればその形になります。これで必ず返すことができ、石はいつかなくなります。
//
// **やってみよう**　このやり方で (10,15) と (14,19) からの手を考えて、`best_move` と比べてみましょう。
// 1、2、3、5、8、13、…という数は、必勝型のどこに出てくるでしょう。
