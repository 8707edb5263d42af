cards = []
x = 12345
for _i in range(2000):
    x = (x * 1103 + 77) % 65537
    cards.append(x)
swaps = 0
for turn in range(len(cards)):
    for i in range(len(cards) - 1 - turn):
        if cards[i] > cards[i + 1]:
            held = cards[i]
            cards[i] = cards[i + 1]
            cards[i + 1] = held
            swaps += 1
print(f"{swaps} {cards[1000]}")
