fn strategy(p) {
    let sum = 0;
    for heap in p.heaps { sum ^= heap; }
    for i in 0..p.len() {
        if (p[i] ^ sum) < p[i] {
            return p.with_heap(i, p[i] ^ sum);
        }
    }
    for i in 0..p.len() {
        if p[i] > 0 {
            return p.with_heap(i, p[i] - 1);
        }
    }
}

print(check_strategy(strategy, 3, 80).status);
