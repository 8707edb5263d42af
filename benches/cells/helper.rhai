fn can_win(wins, n) {
    for take in [1, 3, 4] {
        if take <= n && !wins[n - take] { return true; }
    }
    false
}

let wins = [];
for n in 0..1500000 { wins.push(can_win(wins, n)); }
print(wins.filter(|win| win).len());
