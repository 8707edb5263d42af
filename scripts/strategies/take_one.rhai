// %% [markdown] lang="en"
// # Take one
//
// It takes a single stone from the largest heap, and waits for you to slip.
// %% [markdown] lang="ja"
// # 1個だけ取る
//
// いちばん大きい山から1個だけ取って、相手のミスを待ちます。
// %%
fn strategy(p) {
    p.take(p.heaps.index_of(p.heaps.max()), 1)
}
