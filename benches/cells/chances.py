chance = [1.0]
for square in range(1, 400000):
    total = 0.0
    for pips in range(1, 7):
        if pips <= square:
            total += chance[square - pips] / 6.0
    chance.append(total)
print(int(chance[-1] * 1000000.0))
