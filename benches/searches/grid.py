"""A square of Grundy numbers, as in grid.rhai."""

import sys


def options(a: int, b: int) -> list[tuple[int, int]]:
    found = []
    for k in range(1, a + 1):
        found.append((a - k, b))
    for k in range(1, b + 1):
        found.append((a, b - k))
    for k in range(1, min(a // 2, b) + 1):
        found.append((a - 2 * k, b - k))
    return found


size = int(sys.argv[1])
values: dict[tuple[int, int], int] = {}
for a in range(size + 1):
    for b in range(size + 1):
        reached = {values[option] for option in options(a, b)}
        value = 0
        while value in reached:
            value += 1
        values[(a, b)] = value
print(sum(values[(size, b)] for b in range(size + 1)))
