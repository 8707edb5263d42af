letters = 0
for a in range(1000):
    line = f"{a}:"
    for b in range(1000):
        if (a ^ b) % 3 == 0:
            line = line + " ."
        else:
            line += f" {a + b}"
    letters += len(line)
print(letters)
