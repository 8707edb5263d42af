// %% [markdown] lang="en"
// # Grundy numbers and Kayles
//
// In Kayles, skittles stand in a row, and you knock down one, or two that stand together. That may
// split the row in two. Whoever knocks down the last one wins. Here are the moves from a row of 5.
// %% [markdown] lang="ja"
// # グランディ数とケイルズ
//
// ケイルズは、1列にならんだピンを、1本か、となり合う2本ずつたおすゲームです。列は2つに分かれることもあります。
// 最後の1本をたおした人の勝ちです。5本の列から打てる手は、次のとおりです。
// %% [markdown] lang="en" about_code=true
// `octal("0.77")` is the code for the rules of Kayles. `KAYLES.position(5)` is a row of 5 under those
// rules. Without it, a position is one of plain Nim.
// %% [markdown] lang="ja" about_code=true
// `octal("0.77")` は、ケイルズのルールを表す記号です。`KAYLES.position(5)` は、そのルールでの5本の列です。
// これをつけないと、ふつうのニムの形になります。
// %%
const KAYLES = game(octal("0.77"), #{
    name: tr("Kayles", "ケイルズ"),
    about: tr("Knock down one skittle, or two that stand side by side.", "1本か、となりあう2本をたおします。"),
    starts: [10],
});

moves(KAYLES.position(5))
// %% [markdown] lang="en"
// **Count** the winning forms with two rows. Equal rows win by copying. Are there others?
// %% [markdown] lang="ja"
// 列が2つの必勝型を**数えて**みましょう。同じ長さなら、まねをすれば勝てます。ほかにもあるでしょうか。
// %%
losing_positions(KAYLES, 2, 10).filter(|p| p[0] != p[1])
// %% [markdown] lang="en"
// Rows of 1, 4 and 8 behave as if they were equal! Give each position a number: the least that none
// of its next positions has. That is its *Grundy number*. A Nim heap's is just its size.
// %% [markdown] lang="ja"
// 1本、4本、8本の列は、まるで同じ長さのようにふるまいます。そこで、どの形にも番号をつけます。
// 「次の形の番号に出てこない、いちばん小さい数」です。これを**グランディ数**といいます。ニムの山なら、石の数と同じです。
// %%
fn least_missing(numbers) {
    let n = 0;
    while n in numbers { n += 1; }
    n
}

let rows = [];
for n in 0..=8 {
    let p = KAYLES.position(n);
    let next = moves(p).map(|q| grundy(q));
    rows.push([n, next, least_missing(next)]);
}
table(tr(["row", "next numbers", "Grundy number"], ["列", "次の形の番号", "グランディ数"]), rows)
// %% [markdown] lang="en"
// **Guess:** a row plays just like a Nim heap of its Grundy number. **Check** that against a search, for rows of a, b and c.
// %% [markdown] lang="ja"
// **予想**　ケイルズの列は、グランディ数と同じ個数の、ニムの山だと思ってよい。a 本、b 本、c 本の3列で、手を全部調べて**確かめ**ます。
// %%
fn as_nim(p) { position(p.heaps.map(|n| grundy(KAYLES.position(n)))) }

let check = check_up_to(8, |a, b, c| is_losing_by_search(KAYLES.position(a, b, c)) == is_losing_by_search(as_nim((a, b, c))));
check
// %% [markdown] lang="en"
// It holds for the same reason as in Nim: you can move to every smaller number, and never to the same
// one. So all we need is the number of each row. Is there a pattern? Read them twelve to a line.
// %% [markdown] lang="ja"
// 理由はニムと同じです。より小さい番号にはどれにでも行けて、同じ番号には行けないからです。
// あとは、列の長さごとの番号さえわかれば勝てます。きまりはあるでしょうか。12個ずつならべてみます。
// %% [markdown] lang="en" about_code=true
// `.extract(start, 12)` takes 12 items from a list, beginning at that place.
// %% [markdown] lang="ja" about_code=true
// `.extract(start, 12)` は、リストの start 番めから12個を取り出します。
// %%
let values = grundy_values(KAYLES, 107);
table([0, 1, 2, 3, 4, 5, 6, 7, 8].map(|line| values.extract(12 * line, 12)))
// %% [markdown] lang="en"
// The lines settle down. A theorem says that if such numbers repeat for a little longer than they
// took to get started, they repeat for ever. `period` uses it to **prove** the pattern.
// %% [markdown] lang="ja"
// とちゅうから、同じ行ばかりになります。このようなゲームでは、くり返しが、始まるまでよりも少し長く続いたら、
// その先もずっと続く、という定理があります。`period` は、それを使ってきまりを**証明**します。
// %%
let pattern = period(KAYLES);
pattern
// %% [markdown] lang="en"
// **Try it.** What would you do with rows of a million and of 5? Ask `best_move(KAYLES.position(1000000, 5))`.
// Then try `period(octal("0.07"))`, where you must always knock down two.
// %% [markdown] lang="ja"
// **やってみよう**　100万本の列と5本の列があったら、どうたおしますか。`best_move(KAYLES.position(1000000, 5))` で聞いてみましょう。
// 必ず2本たおすルールの `period(octal("0.07"))` も、ためしてみましょう。
// %%
// %% [markdown] lang="en" answer=true
// Rows of a million and of 5 have the Grundy numbers 1 and 4. The move to (3,999995,5) makes the
// XOR of the numbers 0, as in Nim. The other game repeats too, with a period of 34.
// %% [markdown] lang="ja" answer=true
// 100万本の列と5本の列のグランディ数は、1 と 4 です。ニムと同じように、番号の XOR が 0 になるようにたおすと、(3,999995,5) になります。
// 必ず2本たおすゲームもくり返しになり、周期は 34 です。
