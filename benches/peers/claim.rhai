fn ones(n) {
    let count = 0;
    while n > 0 {
        count += n % 2;
        n /= 2;
    }
    count
}

print(check_up_to(700, |a, b| ones(a + b) <= ones(a) + ones(b)).status);
