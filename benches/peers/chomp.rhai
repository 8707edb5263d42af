// Each heap is the length of a row. The first square of the first row is poisoned.
fn bite(p) {
    let bars = [];
    for row in 0..p.len() {
        for kept in 0..p[row] {
            if row == 0 && kept == 0 { continue; }
            let bar = p.heaps;
            for below in row..p.len() {
                bar[below] = min(bar[below], kept);
            }
            bars.push(bar);
        }
    }
    bars
}

print(grundy(game(bite).position(10, 10, 10, 10, 10, 10, 10, 10)));
