"""The losing positions of a game with two heaps, as in losing.rhai."""

import sys


def options(a: int, b: int) -> list[tuple[int, int]]:
    found = []
    for k in range(1, a + 1):
        found.append((a - k, b))
    for k in range(1, b + 1):
        found.append((a, b - k))
    for k in range(1, min(a, b) + 1):
        found.append((a - k, b - k))
    return found


size = int(sys.argv[1])
losing: set[tuple[int, int]] = set()
for a in range(size + 1):
    for b in range(size + 1):
        if not any(option in losing for option in options(a, b)):
            losing.add((a, b))
print(len(losing))
