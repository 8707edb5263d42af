let loses = #{};
let count = 0;
for a in 0..50 {
    for b in 0..50 {
        for c in 0..50 {
            let stuck = true;
            for k in 1..=3 {
                if k <= a && loses[(a - k, b, c)] { stuck = false; }
                if k <= b && loses[(a, b - k, c)] { stuck = false; }
                if k <= c && loses[(a, b, c - k)] { stuck = false; }
            }
            loses[(a, b, c)] = stuck;
            if stuck { count += 1; }
        }
    }
}
print(count);
