players = []
for n in range(1100):
    players.append({"skill": n * 37 % 101, "wins": 0})
for a in range(len(players)):
    for b in range(len(players)):
        if players[a]["skill"] + b % 7 > players[b]["skill"] + a % 5:
            players[a]["wins"] += 1
players.sort(key=lambda player: -player["wins"])
print(players[0]["wins"], sum(player["wins"] for player in players))
