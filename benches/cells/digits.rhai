fn digit_sum(n) {
    let total = 0;
    while n > 0 {
        total += n % 10;
        n /= 10;
    }
    total
}

let found = 0;
for n in 1..=500000 {
    if n % digit_sum(n) == 0 { found += 1; }
}
print(found);
