"""The Grundy number of a bar of Chomp, as in chomp.rhai."""

from functools import cache


def bite(p: tuple[int, ...]) -> list[tuple[int, ...]]:
    bars = []
    for row in range(len(p)):
        for kept in range(p[row]):
            if row == 0 and kept == 0:
                continue
            bar = list(p)
            for below in range(row, len(p)):
                bar[below] = min(bar[below], kept)
            bars.append(tuple(bar))
    return bars


@cache
def grundy(p: tuple[int, ...]) -> int:
    reached = {grundy(bar) for bar in bite(p)}
    value = 0
    while value in reached:
        value += 1
    return value


print(grundy((10,) * 8))
