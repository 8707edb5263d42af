def next_ones(heaps: list[int]) -> list[list[int]]:
    found = []
    for i in range(len(heaps)):
        for left in range(heaps[i]):
            following = heaps.copy()
            following[i] = left
            found.append(following)
    return found


good = 0
for a in range(28):
    for b in range(28):
        for c in range(28):
            for following in next_ones([a, b, c]):
                if following[0] ^ following[1] ^ following[2] == 0:
                    good += 1
    print(f"{a}: {good}")
