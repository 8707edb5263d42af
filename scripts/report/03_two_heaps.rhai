// %% [markdown] lang="en"
// # 3. Two heaps
//
// Next come the (n,2). We have seen (1,2) already, as (2,1), so the first new one is (2,2). We may
// reply only with the form that we know.
// %% [markdown] lang="ja"
// # 3. 二山の必勝型
//
// 次は (n,2) です。(1,2) は (2,1) と同じで、もう調べたので、新しいのは (2,2) からです。
// 返すときに使ってよいのは、知っている必勝型だけです。
// %%
let from_2_2 = reply_table((2,2), [(1,1)]);
from_2_2
// %% [markdown] lang="en"
// A second winning form. Does it spoil the larger (n,2), as (1,1) spoiled the (n,1)?
// %% [markdown] lang="ja"
// 2つめの必勝型です。(n,1) のときと同じように、それより大きい (n,2) は失敗になるでしょうか。
// %%
for n in 3..=5 {
    let theirs = move_into((n,2), [(1,1), (2,2)]);
    show(chain([(n,2), theirs]));
}
// %% [markdown] lang="en"
// It does. Among the (n,3), the first new one is (3,3).
// %% [markdown] lang="ja"
// なりました。(n,3) の中で新しいのは、(3,3) からです。
// %%
let from_3_3 = reply_table((3,3), [(1,1), (2,2)]);
from_3_3
// %% [markdown] lang="en"
// Look at the replies: I always *make the heaps equal again*. Let the computer carry on in the
// same way, keeping each position whose every move has a reply into the forms found before it.
// %% [markdown] lang="ja"
// 返し方をよく見ると、いつも**二山を同じ数にもどして**います。この続きはコンピューターにたのみましょう。
// どの手にも、それまでに見つけた必勝型を返せる形だけを残します。
// %% [markdown] lang="en" about_code=true
// `if … { … }` does what is in the braces only when the test passes. `.complete` asks whether a table
// has a reply to every move, and `.push(…)` adds an item to the end of a list.
// %% [markdown] lang="ja" about_code=true
// `if … { … }` は、条件に合うときだけ `{ }` の中のことをします。`.complete` は「どの手にも返せたか」を調べ、
// `.push(…)` は、リストの最後に1つ足します。
// %%
let known = [(1,1), (2,2), (3,3)];
for b in 4..=8 {
    for a in b..=12 {
        if reply_table((a,b), known).complete { known.push((a,b)); }
    }
}
known
// %% [markdown] lang="en"
// Our guess: two heaps (a,b) are a winning form exactly when they are equal.
// %% [markdown] lang="ja"
// 「二山 (a,b) が必勝型になるのは、a と b が同じ数のときだけ」と予想できます。
// %% [markdown] lang="en" about_code=true
// `|a, b|` names two numbers at once. Between two statements, `==` says that they are both true or
// both false.
// %% [markdown] lang="ja" about_code=true
// `|a, b|` と書くと、2つの数に名前をつけられます。2つのことがらを `==` でつなぐと、「両方とも正しいか、両方ともちがう」という意味になります。
// %%
let verdict = check_up_to(30, |a, b| is_losing_by_search((a,b)) == (a == b));
verdict
// %% [markdown] lang="en"
// The guess has two halves. First, *every* (n,n) wins. Each one is won by replies into smaller
// ones, and an argument of that kind is called *induction*. One short table does for all n.
// %% [markdown] lang="ja"
// この予想は、2つに分けて証明できます。まず、**どの** (n,n) も必勝型であること。どれも、より小さい (n,n) を
// 返して勝ちます。このような考え方を**数学的帰納法**（すうがくてききのうほう）といいます。短い表が1つあれば、すべての n に使えます。
// %% [markdown] lang="en" about_code=true
// Here `|n| (n, n)` stands for a whole *family* of positions: (0,0), (1,1), (2,2) and so on.
// %% [markdown] lang="ja" about_code=true
// ここでの `|n| (n, n)` は、(0,0)、(1,1)、(2,2)、…という形の「なかま」全部を表します。
// %%
let equal_heaps = induction(|n| (n, n));
equal_heaps
// %% [markdown] lang="en"
// Second, two unequal heaps always let the opponent make them equal. Call the heaps a and b.
// %% [markdown] lang="ja"
// 次に、数のちがう二山 (a,b) を渡すと、相手が必ず同じ数にそろえられること。
// %% [markdown] lang="en" about_code=true
// `min(a, b)` is the smaller of the two numbers.
// %% [markdown] lang="ja" about_code=true
// `min(a, b)` は、2つの数の小さいほうです。
// %%
let proof = prove(|a, b| a == b || is_move((a,b), (min(a, b), min(a, b))));
proof
// %% hide=true
assert(from_2_2.complete && from_3_3.complete);
assert([3, 4, 5].all(|n| move_into((n,2), [(1,1), (2,2)]) == (2,2)));
assert(known.len() == 8 && known.all(|p| p[0] == p[1]));
assert(verdict);
assert_proved(equal_heaps);
assert_proved(proof);
// %% [markdown] lang="en"
// With two heaps, the winning forms are the (n,n) and no others.
//
// **Try it.** You receive (9,4). What do you hand over? Check with `move_into((9,4), known)`, where
// `known` is the list of winning forms that we found.
// %% [markdown] lang="ja"
// 二山の必勝型（渡した人の勝ち）は、(n,n) だけです。
//
// **やってみよう**　(9,4) を受け取ったら、何を渡しますか。`move_into((9,4), known)` で答え合わせをしましょう。
// `known` は、ここまでに見つけた必勝型のリストです。
// %%
// %% [markdown] lang="en" answer=true
// Take 5 stones from the large heap, and hand over (4,4).
// %% [markdown] lang="ja" answer=true
// 大きい山から5個取って、(4,4) を渡します。
