fn stones_taken(heaps) {
    let taken = 0;
    while heaps.sum() > 0 {
        let heap = random(0, 2);
        if heaps[heap] > 0 {
            let stones = random(1, heaps[heap]);
            heaps[heap] -= stones;
            taken += stones;
        }
    }
    taken
}

let total = 0;
for round in 0..30000 { total += stones_taken([3, 5, 7]); }
print(total);
