fn next_ones(heaps) {
    let all = [];
    for i in 0..heaps.len() {
        for left in 0..heaps[i] {
            let next = heaps;
            next[i] = left;
            all.push(next);
        }
    }
    all
}

let good = 0;
for a in 0..28 {
    for b in 0..28 {
        for c in 0..28 {
            for next in next_ones([a, b, c]) {
                if (next[0] ^ next[1] ^ next[2]) == 0 { good += 1; }
            }
        }
    }
    print(`${a}: ${good}`);
}
