def is_safe(queens: list[int], column: int) -> bool:
    row = len(queens)
    for other in range(row):
        gap = abs(queens[other] - column)
        if gap == 0 or gap == row - other:
            return False
    return True


def ways(queens: list[int], size: int) -> int:
    if len(queens) == size:
        return 1
    total = 0
    for column in range(size):
        if is_safe(queens, column):
            total += ways(queens + [column], size)
    return total


print(ways([], 10))
