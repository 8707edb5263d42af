values = [0]
for n in range(1, 1501):
    seen = []
    for knocked in [1, 2]:
        for left in range(n - knocked + 1):
            value = values[left] ^ values[n - knocked - left]
            if value not in seen:
                seen.append(value)
    smallest = 0
    while smallest in seen:
        smallest += 1
    values.append(smallest)
print(sum(values))
