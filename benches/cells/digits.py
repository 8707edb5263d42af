def digit_sum(n: int) -> int:
    total = 0
    while n > 0:
        total += n % 10
        n //= 10
    return total


found = 0
for n in range(1, 500001):
    if n % digit_sum(n) == 0:
        found += 1
print(found)
