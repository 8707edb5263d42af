let longest = 0;
let winner = 0;
for start in 1..30000 {
    let n = start;
    let steps = 0;
    while n != 1 {
        if n % 2 == 0 { n = n / 2; } else { n = 3 * n + 1; }
        steps += 1;
    }
    if steps > longest {
        longest = steps;
        winner = start;
    }
}
print(`${winner} ${longest}`);
