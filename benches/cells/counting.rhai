let counts = #{};
for a in 0..1200 {
    for b in 0..1200 {
        let key = (a * b) % 1009;
        if key in counts { counts[key] += 1; } else { counts[key] = 1; }
    }
}
let most = 0;
for count in counts.values() { most = max(most, count); }
print(`${counts.len()} ${most}`);
