// %% [markdown] lang="en"
// # Your own strategy
//
// A strategy is a function. It is given the position `p` that you receive, and gives back the
// position that you hand over. Change the function and see how good it is: press **Check** in a
// browser, or run `miyama check FILE` in a terminal. You will want these:
//
// - `p[0]`, `p[1]` and `p[2]` are the stones in heaps A, B and C.
// - `p.take(1, 3)` takes 3 stones from heap B.
// - `moves(p)` lists every position that you could hand over.
// %% [markdown] lang="ja"
// # 自分の作戦を作ろう
//
// 作戦は関数で書きます。受け取った形 `p` をもとに、渡す形を返します。関数を書きかえて、強さを確かめましょう。
// ブラウザーでは「**チェック**」をおします。ターミナルでは `miyama check ファイル名` です。次のものが役に立ちます。
//
// - `p[0]`、`p[1]`、`p[2]` は、山A・B・Cの石の数です。
// - `p.take(1, 3)` は、山Bから3個取った形です。
// - `moves(p)` は、渡せる形すべてのリストです。
// %%
fn strategy(p) {
    // If you can take the last stone, do. / 最後の石を取れるなら、取る。
    for q in moves(p) {
        if q.total == 0 { return q; }
    }

    // Your ideas go here. / ここに自分の考えを書こう。

    // Otherwise make the first move on the list. / ほかのときは、リストの最初の手を打つ。
    moves(p)[0]
}
// %% [markdown] lang="en"
// Where does it first go wrong?
// %% [markdown] lang="ja"
// 最初にうまくいかなくなるのは、どの形でしょう。
// %%
check_strategy(strategy, 3, 7)
// %% [markdown] lang="en"
// What is its chance of beating a random player from (3,5,7)? Can you bring it up to 1?
// %% [markdown] lang="ja"
// (3,5,7) から、でたらめに打つ相手に勝つ確率はどのくらいでしょう。1 まで上げられますか。
// %%
win_chance(strategy, (3,5,7))
