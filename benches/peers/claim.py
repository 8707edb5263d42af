"""A claim with a helper function and a loop, as in claim.rhai."""


def ones(n: int) -> int:
    count = 0
    while n > 0:
        count += n % 2
        n //= 2
    return count


def claim(a: int, b: int) -> bool:
    return ones(a + b) <= ones(a) + ones(b)


print(
    "checked" if all(claim(a, b) for a in range(701) for b in range(701)) else "refuted"
)
