let players = [];
for n in 0..1100 { players.push(#{ skill: n * 37 % 101, wins: 0 }); }
for a in 0..players.len() {
    for b in 0..players.len() {
        if players[a].skill + b % 7 > players[b].skill + a % 5 { players[a].wins += 1; }
    }
}
players.sort(|a, b| b.wins - a.wins);
print(`${players[0].wins} ${players.map(|player| player.wins).sum()}`);
