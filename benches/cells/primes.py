top = 2000000
prime = []
for n in range(top + 1):
    prime.append(n >= 2)
count = 0
for n in range(2, top + 1):
    if prime[n]:
        count += 1
        multiple = n * n
        while multiple <= top:
            prime[multiple] = False
            multiple += n
print(count)
