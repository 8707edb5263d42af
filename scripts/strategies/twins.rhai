// %% [markdown] lang="en"
// # The twins' method
//
// This plays just as `children_move` does, for up to three heaps. The report does not say which
// heap to cut to 1, or what to do when you receive a winning form, so those two choices are ours.
// %% [markdown] lang="ja"
// # ふたごの方法
//
// `children_move` とまったく同じ手を打ちます（山は3つまで）。どの山を1個にするかと、必勝型を渡されたときに
// どうするかは、レポートに書かれていないので、Miyama で決めました。
// %%
// 0 and 1 are partners, then 2 and 3, and so on. / 0と1、2と3、…がペア。
fn partner(m) { if m % 2 == 0 { m + 1 } else { m - 1 } }

// With no good move, take one stone from the largest heap. / よい手がなければ、最大の山から1個取る。
fn play_for_time(p) { p.take(p.heaps.index_of(p.heaps.max()), 1) }

// Rule 1: cut a heap to 1. / きまり1：山の1つを1個にする。
fn cut_to_one(p, heaps) {
    let smallest = heaps[0];
    for i in heaps {
        let others = heaps.filter(|j| j != i);
        if partner(p[others[0]]) == p[others[1]] { return p.with_heap(i, 1); }
        if p[i] < p[smallest] { smallest = i; }
    }
    p.with_heap(smallest, 1)
}

// Rule 2: make two heaps equal. / きまり2：二山を同じ数にそろえる。
fn make_equal(p, i, j) {
    if p[i] == p[j] { return play_for_time(p); }
    if p[i] < p[j] { p.with_heap(j, p[i]) } else { p.with_heap(i, p[j]) }
}

// Rule 3: beside a heap of 1, make partners. / きまり3：1個の山があれば、残りをペアにする。
fn make_partners(p, one, i, j) {
    if p[i] == p[j] { return p.with_heap(one, 0); }
    if p[i] > p[j] { return make_partners(p, one, j, i); }
    if partner(p[i]) < p[j] { p.with_heap(j, partner(p[i])) } else { play_for_time(p) }
}

fn strategy(p) {
    // The heaps that still have stones. / まだ石のある山の番号。
    let heaps = [];
    for i in 0..p.len() {
        if p[i] > 0 { heaps.push(i); }
    }
    assert(heaps.len() in 1..=3, tr("this method needs one to three heaps", "この方法が使えるのは、山が1〜3つのときです"));

    if heaps.len() == 1 { return p.with_heap(heaps[0], 0); }
    if heaps.len() == 2 { return make_equal(p, heaps[0], heaps[1]); }
    for one in heaps {
        let others = heaps.filter(|j| j != one);
        if p[one] == 1 { return make_partners(p, one, others[0], others[1]); }
    }
    cut_to_one(p, heaps)
}
// %% [markdown] lang="en"
// It is strong, but not perfect. Can you mend rule 1?
// %% [markdown] lang="ja"
// 強い作戦ですが、完ぺきではありません。きまり1を直せるでしょうか。
// %%
check_strategy(strategy, 3, 10)
