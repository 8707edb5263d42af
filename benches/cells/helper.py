def can_win(wins: list[bool], n: int) -> bool:
    for take in [1, 3, 4]:
        if take <= n and not wins[n - take]:
            return True
    return False


wins: list[bool] = []
for n in range(1500000):
    wins.append(can_win(wins, n))
print(len([win for win in wins if win]))
