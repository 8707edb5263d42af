"""The Grundy numbers of subtract-a-square, as in squares.rhai."""


def take_a_square(n: int) -> list[int]:
    left = []
    root = 1
    while root * root <= n:
        left.append(n - root * root)
        root += 1
    return left


values: list[int] = []
for heap in range(100001):
    reached = {values[left] for left in take_a_square(heap)}
    value = 0
    while value in reached:
        value += 1
    values.append(value)
print(sum(values))
