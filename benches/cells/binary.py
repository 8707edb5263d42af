def in_binary(n: int) -> str:
    text = ""
    while n > 0:
        text = f"{n % 2}" + text
        n //= 2
    return text


calm = 0
for n in range(1, 100000):
    text = in_binary(n)
    ones = 0
    for letter in text:
        if letter == "1":
            ones += 1
    if ones % 2 == 0 and "111" not in text:
        calm += 1
print(calm)
