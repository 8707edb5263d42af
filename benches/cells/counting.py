counts: dict[int, int] = {}
for a in range(1200):
    for b in range(1200):
        key = (a * b) % 1009
        if key in counts:
            counts[key] += 1
        else:
            counts[key] = 1
most = 0
for count in counts.values():
    most = max(most, count)
print(f"{len(counts)} {most}")
