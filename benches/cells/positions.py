loses: dict[tuple[int, int, int], bool] = {}
count = 0
for a in range(50):
    for b in range(50):
        for c in range(50):
            stuck = True
            for k in range(1, 4):
                if k <= a and loses[(a - k, b, c)]:
                    stuck = False
                if k <= b and loses[(a, b - k, c)]:
                    stuck = False
                if k <= c and loses[(a, b, c - k)]:
                    stuck = False
            loses[(a, b, c)] = stuck
            if stuck:
                count += 1
print(count)
