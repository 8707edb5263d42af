// %% [markdown] lang="en"
// # 12. The open question
//
// The twins ended with a hunch. They had counted only positions with a heap of 1. If someone
// counted on, with a smallest heap of 2, 3 and so on, would the binary method come out?
//
// Let us be that someone. We start from what they proved, and count in their way: keep each
// position whose every move has a reply into the forms found before it.
// %% [markdown] lang="ja"
// # 12. 残された問題
//
// レポートの最後で、ふたごはこう予想しました。自分たちが数えたのは1個の山がある形だけだが、いちばん小さい山が
// 2個、3個、…の場合も数えていけば、2進法の方法が出てくるのではないか。
//
// その続きをやってみましょう。2人が証明したことから始めて、同じやり方で数えます。
// どの手にも、それまでに見つけた必勝型を返せる形だけを残します。
// %%
fn count_forms(a, known) {
    let found = [];
    for b in a..20 {
        for c in b..24 {
            if reply_table((a,b,c), known + found).complete { found.push((a,b,c)); break; }
        }
    }
    found
}

let zeros = induction(|n| (n, n));
let ones = induction(|n| (1, 2*n, 2*n + 1), [zeros]);
count_forms(2, [zeros, ones])
// %% [markdown] lang="en"
// They come in pairs, and repeat every 4. So we guess two families: (2,4n,4n+2) and (2,4n+1,4n+3).
// Each has replies into the other, so they must be proved together.
// %% [markdown] lang="ja"
// 2つずつ組になって、4ごとにくり返しています。(2,4n,4n+2) と (2,4n+1,4n+3) の2種類だと予想できます。
// 返し方におたがいの形を使うので、2つをまとめて証明します。
// %%
fn family(a, step, b, c) { |n| (a, step*n + b, step*n + c) }

let twos = induction([family(2, 4, 0, 2), family(2, 4, 1, 3)], [zeros, ones]);
assert_proved(twos);
twos
// %% [markdown] lang="en"
// On to a smallest heap of 3.
// %% [markdown] lang="ja"
// 次は、いちばん小さい山が3個の場合です。
// %%
count_forms(3, [zeros, ones, twos])
// %% [markdown] lang="en"
// Again they repeat every 4: (3,4n,4n+3) and (3,4n+1,4n+2). We prove those, and count on to 4.
// %% [markdown] lang="ja"
// これも4ごとのくり返しで、(3,4n,4n+3) と (3,4n+1,4n+2) です。証明して、4個の場合に進みます。
// %%
let threes = induction([family(3, 4, 0, 3), family(3, 4, 1, 2)], [zeros, ones, twos]);
assert_proved(threes);
count_forms(4, [zeros, ones, twos, threes])
// %% [markdown] lang="en"
// Now they come in fours, and repeat every 8.
// %% [markdown] lang="ja"
// 今度は4つずつ組になって、8ごとにくり返しています。
// %%
let families = [0, 1, 2, 3].map(|r| family(4, 8, r, r + 4));
let fours = induction(families, [zeros, ones, twos, threes]);
assert_proved(fours);
fours.status
// %% [markdown] lang="en"
// Every 2, every 4, every 8: those are the places of binary! Let us lay out what we have proved.
// For heap A down the side and heap B along the top, which heap C makes a winning form?
// %% [markdown] lang="ja"
// 2ごと、4ごと、8ごと。これは2進法の位です！ 証明できたことを、マス目にしてみましょう。
// たてが山A、横が山Bのとき、山Cが何個なら必勝型になるでしょう。
// %%
let known = [zeros, ones, twos, threes, fours];
fn third_heap(a, b, known) {
    let c = 0;
    while move_into((a,b,c), known) != () { c += 1; }
    c
}

assert(check_up_to(15, |a, b| a > 4 || third_heap(a, b, known) == xor_sum(a, b)));
grid(7, |B, A| third_heap(A, B, known), #{title: tr("Heap C", "山Cの石の数")})
// %% [markdown] lang="en"
// Row 1 swaps neighbours, which flips the last binary digit of B. Row 2 swaps pairs, which flips the
// 2s digit, and row 4 swaps blocks of four. Row 3 does what rows 1 and 2 do, as 3 is 2 + 1.
//
// So heap A says which digits of B to flip, and that is adding without carries. The binary rule
// has come out of counting, as the twins guessed. Does it hold for every position there is?
// %% [markdown] lang="ja"
// A=1 の行は、となりどうしの入れかえで、Bの「1の位」の 0 と 1 を逆にしています。A=2 の行は2つずつの入れかえで「2の位」を、
// A=4 の行は4つずつの入れかえで「4の位」を逆にしています。3 は 2 + 1 なので、A=3 の行ではその両方が起こります。
//
// つまり、山Aは「Bのどの位を逆にするか」を表していて、これがくり上がりなしの足し算です。ふたごの予想どおり、
// 数え上げから2進法のきまりが出てきました。では、ありとあらゆる形で成り立つでしょうか。
// %%
let theorem = prove(|a, b, c| is_losing_by_search((a,b,c)) == (xor_sum(a, b, c) == 0));
assert_proved(theorem);
show(grid(15, |B, A| xor_sum(A, B), #{title: tr("Heap C", "山Cの石の数")}));
theorem
// %% [markdown] lang="en"
// It does, for the same reason as every table before. A move changes some digit of just one heap,
// so it always spoils a sum of 0. And a sum that is not 0 can always be mended: pick a heap that
// has a 1 in the sum's highest place, and flip the digits that the sum shows.
//
// Charles Bouton published this theorem in 1901. The twins were well on their way to it.
//
// **Try it.** Is the rule the same with four heaps? Add a `d` to the last claim. Then type
// `count_forms(5, known)`, guess the families, and prove them.
// %% [markdown] lang="ja"
// 成り立ちます。理由は、これまでの表と同じです。1手では1つの山の位しか変わらないので、合計 0 は必ずくずれます。
// 合計が 0 でないときは、必ず 0 にもどせます。合計のいちばん上の位に 1 がある山を選んで、合計が 1 の位をすべて逆にすればよいのです。
//
// これは、1901年にチャールズ・ブートンが発表した定理です。ふたごは、そこへ続く道を自分たちの力で進んでいたのです。
//
// **やってみよう**　山が4つでも、同じきまりでしょうか。最後の予想に `d` を足してみましょう。
// それができたら、`count_forms(5, known)` で数えて、形を予想し、証明してみましょう。
