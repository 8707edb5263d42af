size = 220
wins: list[list[bool]] = []
losing = 0
for a in range(size):
    wins.append([])
    for b in range(size):
        good = False
        for k in range(1, a + 1):
            if not wins[a - k][b]:
                good = True
        for k in range(1, b + 1):
            if not wins[a][b - k] or (k <= a and not wins[a - k][b - k]):
                good = True
                break
        wins[a].append(good)
        if not good:
            losing += 1
print(losing)
