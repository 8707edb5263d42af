"""A strategy for Nim, tried on every position, as in strategy.rhai."""

from itertools import product


def strategy(p: list[int]) -> list[int]:
    total = 0
    for heap in p:
        total ^= heap
    for i in range(len(p)):
        if p[i] ^ total < p[i]:
            p[i] ^= total
            return p
    for i in range(len(p)):
        if p[i] > 0:
            p[i] -= 1
            return p
    return p


def plays_well(a: int, b: int, c: int) -> bool:
    x, y, z = strategy([a, b, c])
    is_move = (
        (x != a) + (y != b) + (z != c) == 1
        and 0 <= x <= a
        and 0 <= y <= b
        and 0 <= z <= c
    )
    return is_move and (x ^ y ^ z == 0 or a ^ b ^ c == 0)


positions = (p for p in product(range(81), repeat=3) if any(p))
print("checked" if all(plays_well(*p) for p in positions) else "refuted")
