row = [1]
odd = 0
for _n in range(1, 2000):
    following = [1]
    for i in range(1, len(row)):
        following.append((row[i - 1] + row[i]) % 1000)
    following.append(1)
    row = following
    odd += len([x for x in row if x % 2 == 1])
print(odd)
