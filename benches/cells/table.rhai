let size = 220;
let wins = [];
let losing = 0;
for a in 0..size {
    wins.push([]);
    for b in 0..size {
        let good = false;
        for k in 1..=a {
            if !wins[a - k][b] { good = true; }
        }
        for k in 1..=b {
            if !wins[a][b - k] || (k <= a && !wins[a - k][b - k]) {
                good = true;
                break;
            }
        }
        wins[a].push(good);
        if !good { losing += 1; }
    }
}
print(losing);
