// Take any number from one heap, or the same number from both.
fn options(p) {
    let (a, b) = p;
    let next = [];
    for k in 1..=a { next.push((a - k, b)); }
    for k in 1..=b { next.push((a, b - k)); }
    for k in 1..=min(a, b) { next.push((a - k, b - k)); }
    next
}

losing_positions(game(options), 2, SIZE).len()
