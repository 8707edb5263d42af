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
const G = game(wythoff(), #{name: tr("Wythoff's game", "ワイトホフのゲーム"), starts: [(5,7)]});

show(grid(20, |a, b| is_losing_by_search(G.position(a, b))));
let forms = losing_positions(G, 2, 400);
forms.extract(0, 10)
// %% [markdown] lang="en"
// The differences are 0, 1, 2, 3, …. And in the picture the forms lie near two straight lines. How many
// times its difference is the smaller heap?
// %% [markdown] lang="ja"
// 2つの山の差は、0、1、2、3、…と1つずつふえます。図では、必勝型が2本の直線の近くにならんでいます。
// 小さい山は、差の何倍でしょう。
// %% [markdown] lang="en" about_code=true
// Multiplying by `1.0` first makes `/` give decimals.
// %% [markdown] lang="ja" about_code=true
// 先に `1.0` をかけておくと、`/` の答えが小数になります。
// %%
let rows = [1, 2, 5, 13, 34, 89].map(|k| [k, forms[k], 1.0 * forms[k][0] / k]);
table(tr(["difference", "form", "times"], ["差", "形", "何倍か"]), rows)
// %% [markdown] lang="en"
// It closes in on 1.618…, which is called the *golden ratio*. **Guess:** multiply the difference k by the
// golden ratio and round down, and you have the smaller heap a. **Check** that.
// %% [markdown] lang="ja"
// 1.618… に近づいていきます。これは「黄金比」とよばれる数です。**予想**　差 k に黄金比をかけて、小数点以下を
// 切りすてると、小さい山の数 a になる。この予想を**確かめ**ます。
// %% [markdown] lang="en" about_code=true
// `golden(k)` is k times the golden ratio, rounded down.
// %% [markdown] lang="ja" about_code=true
// `golden(k)` は、k に黄金比をかけて、小数点以下を切りすてた数です。
// %%
let check = check_up_to(60, |a, k| is_losing_by_search(G.position(a, a + k)) == (a == golden(k)));
check
// %% [markdown] lang="en"
// In binary the golden ratio never repeats, so binary digits are no help here. Other digits are. Make the
// places 1, 2, 3, 5, 8, 13, …, each the sum of the two before. These are the *Fibonacci numbers*. Write a
// number by using the largest place that fits, again and again: 7 is 5 + 2, or 1010.
// %% [markdown] lang="ja"
// 黄金比は2進法で書いてもくり返しにならないので、ここでは2進法が役に立ちません。そこで、べつのけたを使います。
// 位を 1、2、3、5、8、13、…（前の2つをたした数）にするのです。これを**フィボナッチ数**といいます。入るうちで
// いちばん大きい位から順に使っていくと、7 は 5 + 2 なので、1010 と書けます。
// %%
fn in_fibonacci_digits(number) {
    let rest = number;
    let digits = "";
    for place in [21, 13, 8, 5, 3, 2, 1] {
        if place <= rest {
            digits += "1";
            rest = rest - place;
        } else if digits != "" {
            digits += "0";
        }
    }
    digits
}

let spelt = forms.extract(1, 8).map(|p| [p, in_fibonacci_digits(p[0]), in_fibonacci_digits(p[1])]);
table(tr(["form", "smaller", "larger"], ["形", "小さい山", "大きい山"]), spelt)
// %% [markdown] lang="en"
// The larger heap is the smaller one with a 0 on the end! A pattern like that can be followed digit by digit,
// however long the numbers are. That is how the machine can **prove** our guess.
// %% [markdown] lang="ja"
// 大きい山は、小さい山の右に 0 をつけただけです。このようなきまりなら、どんなに長い数でも、1けたずつ調べられます。
// コンピューターは、そうやって予想を**証明**します。
// %%
let proof = prove(|a, k| is_losing_for_mover(G.position(a, a + k)) == (a == golden(k)));
proof
// %% [markdown] lang="en"
// **Try it.** What would you hand over from (10,15), and from (14,19)? Decide first, then ask
// `best_move(G.position(10, 15))` and `best_move(G.position(14, 19))`. What changes if the last stone
// loses? Guess, then ask `solve(misere(G), 2)`.
// %% [markdown] lang="ja"
// **やってみよう**　(10,15) や (14,19) を受け取ったら、どの形を渡しますか。自分で決めてから、
// `best_move(G.position(10, 15))` と `best_move(G.position(14, 19))` で聞いてみましょう。最後の石を取ったら負けにすると、
// 何が変わるでしょう。予想してから、`solve(misere(G), 2)` で聞いてみましょう。
// %%
// %% [markdown] lang="en" answer=true
// From (10,15), hand over (9,15). From (14,19), take 6 from both and hand over (8,13). If the last stone
// loses, only the corner changes: (0,1) and (2,2) take the place of (0,0) and (1,2).
// %% [markdown] lang="ja" answer=true
// (10,15) からは (9,15) を渡します。(14,19) からは、両方から6個ずつ取って (8,13) を渡します。最後の石を取ったら負けの
// ときは、すみのところだけが変わり、(0,0) と (1,2) のかわりに、(0,1) と (2,2) が必勝型になります。
