"""The Grundy numbers of "take up to a third", as in values.rhai."""

import sys


def take_up_to_a_third(n: int) -> list[int]:
    left = []
    for k in range(1, n // 3 + 1):
        left.append(n - k)
    return left


values: list[int] = []
for heap in range(int(sys.argv[1]) + 1):
    reached = {values[left] for left in take_up_to_a_third(heap)}
    value = 0
    while value in reached:
        value += 1
    values.append(value)
print(sum(values))
