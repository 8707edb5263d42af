from random import randint


def stones_taken(heaps: list[int]) -> int:
    taken = 0
    while sum(heaps) > 0:
        heap = randint(0, 2)
        if heaps[heap] > 0:
            stones = randint(1, heaps[heap])
            heaps[heap] -= stones
            taken += stones
    return taken


total = 0
for _round in range(30000):
    total += stones_taken([3, 5, 7])
print(total)
