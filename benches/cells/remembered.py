from functools import cache


@cache
def options(a: int, b: int) -> int:
    count = 0
    for k in range(1, a + 1):
        if options(a - k, b) == 0:
            count += 1
    for k in range(1, b + 1):
        if options(a, b - k) == 0:
            count += 1
    return count


total = 0
for a in range(130):
    for b in range(130):
        total += options(a, b)
print(total)
