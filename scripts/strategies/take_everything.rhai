// %% [markdown] lang="en"
// # Take everything
//
// It empties the largest heap. Which starting positions does it win from?
// %% [markdown] lang="ja"
// # 全部取る
//
// いちばん大きい山を、まるごと取ります。どんな形から始めると勝てるでしょう。
// %%
fn strategy(p) {
    let largest = p.heaps.max();
    p.take(p.heaps.index_of(largest), largest)
}
