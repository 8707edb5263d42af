// %% [markdown] lang="en"
// # Copy the opponent
//
// With two heaps, copying your opponent means making the heaps equal again, and that always wins.
// This strategy tries the same with its two largest heaps. Can you use the third heap against it?
// %% [markdown] lang="ja"
// # まねをする
//
// 二山なら、相手のまねをして同じ数にもどし続ければ、必ず勝てます。この作戦は、大きいほうの二山で同じことをします。
// 3つめの山を使って、やぶれるでしょうか。
// %%
fn strategy(p) {
    let sizes = p.heaps.sorted();
    let largest = sizes.pop();
    let second = sizes.pop() ?? 0;

    // With nothing to copy, take one stone. / まねすることがなければ、1個取る。
    p.take(p.heaps.index_of(largest), max(largest - second, 1))
}
