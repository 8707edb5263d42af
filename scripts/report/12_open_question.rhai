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
// %% [markdown] lang="en" about_code=true
// `0..a` is the numbers from 0 up to a, but without a itself. `break` leaves a loop early. `throw` stops
// with a message, and in text between `` ` `` marks, `${…}` puts in a value.
// %% [markdown] lang="ja" about_code=true
// `0..a` は、0 から a の1つ手前までの数です。`break` は、くり返しをそこでやめます。`throw` は、メッセージを出して止まります。
// `` ` `` で囲んだことばの中の `${…}` には、その値が入ります。
// %%
fn too_soon(less) {
    tr(`the replies need the forms with a smallest heap of ${less}. Prove those first with induction(…), give the proof a name with let, and then count with known + [that name]`,
       `返すには、いちばん小さい山が${less}個の必勝型が必要です。先に induction(…) で証明して、let で名前をつけてから、known + [その名前] を使って数えましょう`)
}

fn count_forms(a, known) {
    for less in 0..a {
        if move_into((less, 100, 200), known) == () { throw too_soon(less); }
    }
    let found = [];
    for b in a..4*a + 12 {
        for c in b..=a + b {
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
// Here 4n is 4 × n, and n is 0, 1, 2 and so on. Each has replies into the other, so they must be
// proved together.
// %% [markdown] lang="ja"
// 2つずつ組になって、4ごとにくり返しています。(2,4n,4n+2) と (2,4n+1,4n+3) の2種類だと予想できます。
// 4n は 4×n のことで、n には 0、1、2、…が入ります。
// 返し方におたがいの形を使うので、2つをまとめて証明します。
// %% [markdown] lang="en" about_code=true
// `family(2, 4, 1, 3)` makes the family (2,4n+1,4n+3). The first list for `induction` holds the
// families to prove together, and the second holds what is proved already.
// %% [markdown] lang="ja" about_code=true
// `family(2, 4, 1, 3)` は、(2,4n+1,4n+3) というなかまを作ります。`induction` の1つめのリストには、まとめて証明するなかまを、
// 2つめのリストには、もう証明できたものを入れます。
// %%
fn family(a, step, b, c) { |n| (a, step*n + b, step*n + c) }

let twos = induction([family(2, 4, 0, 2), family(2, 4, 1, 3)], [zeros, ones]);
twos
// %% [markdown] lang="en"
// On to a smallest heap of 3.
// %% [markdown] lang="ja"
// 次は、いちばん小さい山が3個の場合です。
// %%
count_forms(3, [zeros, ones, twos])
// %% [markdown] lang="en"
// Again they repeat every 4: (3,4n,4n+3) and (3,4n+1,4n+2). They are proved in the same way, so we count on to 4.
// %% [markdown] lang="ja"
// これも4ごとのくり返しで、(3,4n,4n+3) と (3,4n+1,4n+2) です。同じやり方で証明できるので、4個の場合に進みます。
// %%
let threes = induction([family(3, 4, 0, 3), family(3, 4, 1, 2)], [zeros, ones, twos]);
count_forms(4, [zeros, ones, twos, threes])
// %% [markdown] lang="en"
// Now they come in fours, and repeat every 8. We prove those four families together.
// %% [markdown] lang="ja"
// 今度は4つずつ組になって、8ごとにくり返しています。この4種類も、まとめて証明します。
// %%
let families = [family(4,8,0,4), family(4,8,1,5), family(4,8,2,6), family(4,8,3,7)];
let fours = induction(families, [zeros, ones, twos, threes]);
fours
// %% [markdown] lang="en"
// Every 2, every 4, every 8: those are the places of binary! Let us lay out what we have proved.
// For heap A down the side and heap B along the top, which heap C makes a winning form?
// %% [markdown] lang="ja"
// 2ごと、4ごと、8ごと。これは2進法の位です！ 証明できたことを、マス目にしてみましょう。
// たてが山A、横が山Bのとき、山Cが何個なら必勝型になるでしょう。
// %% [markdown] lang="en" about_code=true
// `#{title: …}` is a setting with a name. This one gives the picture its title.
// %% [markdown] lang="ja" about_code=true
// `#{title: …}` は、名前つきの設定です。ここでは、図の題を決めています。
// %%
let known = [zeros, ones, twos, threes, fours];
fn third_heap(a, b, known) {
    let c = 0;
    while move_into((a,b,c), known) != () { c += 1; }
    c
}

grid(7, |B, A| third_heap(A, B, known), #{title: tr("Heap C", "山Cの石の数")})
// %% [markdown] lang="en"
// Row 1 swaps neighbours, which flips the last binary digit of B. Row 2 swaps pairs, which flips the
// 2s digit, and row 4 swaps blocks of four. Row 3 does what rows 1 and 2 do, as 3 is 2 + 1.
//
// So heap A says which digits of B to flip, and that is adding without carries. The binary rule
// has come out of counting, as the twins guessed. Does it hold for every position (a,b,c) there is?
// %% [markdown] lang="ja"
// A=1 の行は、となりどうしの入れかえで、Bの「1の位」の 0 と 1 を逆にしています。A=2 の行は2つずつの入れかえで「2の位」を、
// A=4 の行は4つずつの入れかえで「4の位」を逆にしています。3 は 2 + 1 なので、A=3 の行ではその両方が起こります。
//
// つまり、山Aは「Bのどの位を逆にするか」を表していて、これがくり上がりなしの足し算です。ふたごの予想どおり、
// 数え上げから2進法のきまりが出てきました。では、ありとあらゆる形 (a,b,c) で成り立つでしょうか。
// %%
let theorem = prove(|a, b, c| is_losing_by_search((a,b,c)) == (xor_sum(a, b, c) == 0));
show(grid(15, |B, A| xor_sum(A, B), #{title: tr("Heap C", "山Cの石の数")}));
theorem
// %% hide=true
for proof in known + [theorem] { assert_proved(proof); }
assert(check_up_to(15, |a, b| a > 4 || third_heap(a, b, known) == xor_sum(a, b)));
// %% [markdown] lang="en"
// It does, for the same reason as every table before. A move changes some digit of just one heap,
// so it always spoils a sum of 0. And a sum that is not 0 can always be mended: pick a heap that
// has a 1 in the sum's highest place, and flip the digits that the sum shows.
//
// Charles Bouton published this theorem in 1901. The twins were well on their way to it.
//
// **Try it.** Carry on to a smallest heap of 5.
//
// 1. Type `count_forms(5, known)`, and guess the families. How often do they repeat?
// 2. The first is (5,8n,8n+5), which we write `family(5,8,0,5)`: the smallest heap, how often it
//    repeats, and what is added in heaps B and C. Try to prove it: `induction([family(5,8,0,5)], known)`.
// 3. Add the families that are missing inside the square brackets, with commas between, until it is proved.
// %% [markdown] lang="ja"
// 成り立ちます。理由は、これまでの表と同じです。1手では1つの山の位しか変わらないので、合計 0 は必ずくずれます。
// 合計が 0 でないときは、必ず 0 にもどせます。合計のいちばん上の位に 1 がある山を選んで、合計が 1 の位をすべて逆にすればよいのです。
//
// これは、1901年にチャールズ・ブートンが発表した定理です。ふたごは、そこへ続く道を自分たちの力で進んでいたのです。
//
// **やってみよう**　いちばん小さい山が5個の場合に進みましょう。
//
// 1. `count_forms(5, known)` と打って、形のなかまを予想します。いくつごとにくり返しているでしょう。
// 2. 最初のなかまは (5,8n,8n+5) で、`family(5,8,0,5)` と書きます。4つの数は、いちばん小さい山、いくつごとか、
//    山Bに足す数、山Cに足す数です。`induction([family(5,8,0,5)], known)` に書きかえて、証明してみましょう。
// 3. 足りないなかまを、[ ] の中にコンマで区切って足していくと、証明できます。
// %%
// %% [markdown] lang="en" answer=true
// They repeat every 8: (5,8n,8n+5), (5,8n+1,8n+4), (5,8n+2,8n+7) and (5,8n+3,8n+6). They reply into
// each other, so all four go in one list.
//
// ```
// let fives = induction([family(5,8,0,5), family(5,8,1,4), family(5,8,2,7), family(5,8,3,6)], known);
// fives
// ```
//
// With `fives` proved, `count_forms(6, known + [fives])` counts on to 6.
// %% [markdown] lang="ja" answer=true
// 8ごとのくり返しで、(5,8n,8n+5)、(5,8n+1,8n+4)、(5,8n+2,8n+7)、(5,8n+3,8n+6) の4種類です。
// おたがいの形を使って返すので、4つとも1つのリストに入れます。
//
// ```
// let fives = induction([family(5,8,0,5), family(5,8,1,4), family(5,8,2,7), family(5,8,3,6)], known);
// fives
// ```
//
// `fives` が証明できたら、`count_forms(6, known + [fives])` で、6個の場合に進めます。
// %% [markdown] lang="en"
// ## What next?
//
// That is the end of the report. In the **exercises** you write the code yourself, a little at a
// time. In **Invent a game** you change the rules, and find a secret that nobody knows yet.
//
// Both are in the site's contents. In a terminal, `miyama init lessons` puts them in a folder.
// %% [markdown] lang="ja"
// ## この先は
//
// レポートは、これでおしまいです。**練習問題**では、少しずつ、自分でコードを書いていきます。
// **ゲームを発明しよう**では、ルールを自分で変えて、まだだれも知らないひみつをさがします。
//
// どちらも、サイトの「もくじ」にあります。ターミナルでは、`miyama init lessons` でフォルダーに取り出せます。
