fn options(a, b) {
    let count = 0;
    for k in 1..=a {
        if options(a - k, b) == 0 { count += 1; }
    }
    for k in 1..=b {
        if options(a, b - k) == 0 { count += 1; }
    }
    count
}
remember(options);

let total = 0;
for a in 0..130 {
    for b in 0..130 { total += options(a, b); }
}
print(total);
