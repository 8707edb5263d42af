steps = {(0, 0): 0}
queue = [(0, 0)]
done = 0
while done < len(queue):
    here = queue[done]
    done += 1
    x, y = here
    for jump in [[1, 2], [2, 1], [2, -1], [1, -2], [-1, 2], [-2, 1]]:
        a = x + jump[0]
        b = y + jump[1]
        if a < 0 or b < 0 or a >= 400 or b >= 400:
            continue
        if (a, b) not in steps:
            steps[(a, b)] = steps[here] + 1
            queue.append((a, b))
print(f"{len(queue)} {steps[(399, 399)]}")
