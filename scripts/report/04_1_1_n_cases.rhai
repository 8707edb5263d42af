// %% [markdown] lang="en"
// # 4. The (1,1,n) cases
//
// Back to three heaps. What comes after (1,1,1): is it (2,1,1), (1,2,1) or (1,1,2)? The twins saw
// that they needed an order that misses nothing, and drew a tree diagram.
// %% [markdown] lang="ja"
// # 4. (1,1,n) の場合
//
// 三山にもどります。(1,1,1) の次に調べるのは、(2,1,1)、(1,2,1)、(1,1,2) のどれでしょう。
// もれなく調べるには順番を決める必要があります。ふたごは樹形図をかきました。
// %%
counting_tree(1, 3)
// %% [markdown] lang="en"
// Swapping the heaps round does not change the game, so we skip what we have counted in another
// order. That leaves the positions whose heaps go from small to large.
//
// The first branch is (1,1,n). Can the opponent reach a form that we know?
// %% [markdown] lang="ja"
// 山をならべかえてもゲームは同じなので、別の順番でもう数えた形は、とばせます。
// 残るのは、山が小さい順にならんだ形だけです。
//
// 最初の枝は (1,1,n) です。相手は、知っている必勝型を作れるでしょうか。
// %%
let known = [(1,1)];
for n in 1..=4 {
    let theirs = move_into((1,1,n), known);
    show(chain([(1,1,n), theirs]));
}
// %% [markdown] lang="en"
// However large the third heap is, the opponent can take all of it.
// %% [markdown] lang="ja"
// 3つめの山がどんなに大きくても、相手はそれを全部取ればよいのです。
// %% [markdown] lang="en" about_code=true
// `1..` is the numbers from 1 on, with no end. `is_move` asks whether one move leads from the first
// position to the second.
// %% [markdown] lang="ja" about_code=true
// `1..` は、「1 から先のすべての数」です。`is_move` は、1つめの形から2つめの形へ、1手で行けるかを調べます。
// %%
let proof = prove(1.., |n| is_move((1,1,n), (1,1,0)));
proof
// %% hide=true
assert([1, 2, 3, 4].all(|n| same_heaps(move_into((1,1,n), known), (1,1))));
assert_proved(proof);
// %% [markdown] lang="en"
// No (1,1,n) with n ≥ 1 is a winning form. A whole branch is done.
//
// **Try it.** Type `counting_tree(2, 3)`. Why are so many of its leaves counted already?
// %% [markdown] lang="ja"
// n が1以上の (1,1,n) に、必勝型はありません。これで枝が1本、まるごと終わりました。
//
// **やってみよう**　`counting_tree(2, 3)` と打って、樹形図をかいてみましょう。もう数えた形が多いのは、なぜでしょうか。
// %%
// %% [markdown] lang="en" answer=true
// Any position with a heap of 1, such as (2,1,3), was counted in the first tree, with the 1 in
// front. And (2,3,2) is (2,2,3) again. Only (2,2,2), (2,2,3) and (2,3,3) are new.
// %% [markdown] lang="ja" answer=true
// (2,1,3) のように1個の山がある形は、1 を先頭にして、最初の樹形図でもう数えたからです。(2,3,2) も (2,2,3) と同じです。
// 新しい形は、(2,2,2)、(2,2,3)、(2,3,3) だけです。
