// Take any number from one heap, or two from one for each that you take from the other.
fn options(p) {
    let (a, b) = p;
    let next = [];
    for k in 1..=a { next.push([a - k, b]); }
    for k in 1..=b { next.push([a, b - k]); }
    for k in 1..=min(a / 2, b) { next.push([a - 2 * k, b - k]); }
    next
}

let g = game(options);
let picture = grid(SIZE, |a, b| grundy(g.position(a, b)));
(0..=SIZE).map(|b| grundy(g.position(SIZE, b))).sum()
