// The chance of landing on each square of a board, with one die.
let chance = [1.0];
for square in 1..400000 {
    let total = 0.0;
    for pips in 1..=6 {
        if pips <= square { total += chance[square - pips] / 6.0; }
    }
    chance.push(total);
}
print((chance[-1] * 1000000.0).to_int());
