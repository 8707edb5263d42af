let letters = 0;
for a in 0..1000 {
    let line = `${a}:`;
    for b in 0..1000 {
        if (a ^ b) % 3 == 0 { line = line + " ."; } else { line += ` ${a + b}`; }
    }
    letters += line.len();
}
print(letters);
