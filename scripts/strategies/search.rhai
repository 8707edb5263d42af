// %% [markdown] lang="en"
// # A search that remembers
//
// It knows no formula. It tries every way that the game could go, and writes each answer in a notebook
// so that it never works one out twice. That is perfect for small heaps, and too slow for large ones.
// %% [markdown] lang="ja"
// # 先を読んで、覚えておく
//
// 公式は知りません。この先のすべての打ち方を調べて、わかったことをノートに書いておき、同じ形は二度と調べません。
// 小さい山なら完ぺきですが、大きい山では時間が足りなくなります。
// %%
fn is_winning_form(p) {
    winning_move(p) == ()
}
// This is the notebook. / これがノートのかわり。
remember(is_winning_form);

fn winning_move(p) {
    for q in moves(p) {
        // The order of the heaps does not matter. / 山のならび順は気にしない。
        if is_winning_form(q.sorted()) { return q; }
    }
}

fn strategy(p) {
    winning_move(p) ?? moves(p)[0]
}
