counts: dict[int, int] = {}
for a in range(1200):
    for b in range(1200):
        key = (a * b) % 1009
        if key in counts:
            counts[key] += 1
        else:
            counts[key] = 1
most = 0
for key in counts:
    most = max(most, counts[key])
print(f"{len(counts)} {most}")
