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
    assert(same_heaps(theirs, (1,1)));
    show(chain([(1,1,n), theirs]));
}
// %% [markdown] lang="en"
// However large the third heap is, the opponent can take all of it.
// %% [markdown] lang="ja"
// 3つめの山がどんなに大きくても、相手はそれを全部取ればよいのです。
// %%
let proof = prove(1.., |n| is_move((1,1,n), (1,1,0)));
assert_proved(proof);
proof
// %% [markdown] lang="en"
// No (1,1,n) with n ≥ 1 is a winning form. A whole branch is done.
//
// **Try it.** Draw `counting_tree(2, 3)`. Why are so many of its leaves counted already?
// %% [markdown] lang="ja"
// n が1以上の (1,1,n) に、必勝型はありません。これで枝が1本、まるごと終わりました。
//
// **やってみよう**　`counting_tree(2, 3)` をかいてみましょう。もう数えた形が多いのは、なぜでしょうか。
