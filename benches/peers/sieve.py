"""Counts the losing positions of three-heap Nim by search: sieve.py MAX [misere]."""

import sys


def count_losing(size: int, is_misere: bool) -> int:
    """Finds each losing position in turn, and strikes out those that can move to it."""
    plane = size * size
    is_winning = bytearray(plane * size)
    is_winning[0] = is_misere
    ones = b"\1" * size
    count = 0
    cell = is_winning.find(0)
    while cell >= 0:
        count += 1
        a, rest = divmod(cell, plane)
        b, c = divmod(rest, size)
        is_winning[cell::plane] = ones[a:]
        is_winning[cell : (a + 1) * plane : size] = ones[b:]
        is_winning[cell : cell - c + size] = ones[c:]
        cell = is_winning.find(0, cell)
    return count


if __name__ == "__main__":
    print(count_losing(int(sys.argv[1]) + 1, "misere" in sys.argv))
