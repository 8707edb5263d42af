fn in_binary(n) {
    let text = "";
    while n > 0 {
        text = `${n % 2}` + text;
        n /= 2;
    }
    text
}

let calm = 0;
for n in 1..100000 {
    let text = in_binary(n);
    let ones = 0;
    for letter in text {
        if letter == '1' { ones += 1; }
    }
    if ones % 2 == 0 && !text.contains("111") { calm += 1; }
}
print(calm);
