let cards = [];
let x = 12345;
for i in 0..2000 {
    x = (x * 1103 + 77) % 65537;
    cards.push(x);
}
let swaps = 0;
for round in 0..cards.len() {
    for i in 0..cards.len() - 1 - round {
        if cards[i] > cards[i + 1] {
            let held = cards[i];
            cards[i] = cards[i + 1];
            cards[i + 1] = held;
            swaps += 1;
        }
    }
}
print(`${swaps} ${cards[1000]}`);
