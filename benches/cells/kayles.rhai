let values = [0];
for n in 1..=1500 {
    let seen = [];
    for knocked in [1, 2] {
        for left in 0..=n - knocked {
            let value = values[left] ^ values[n - knocked - left];
            if !seen.contains(value) { seen.push(value); }
        }
    }
    let smallest = 0;
    while smallest in seen { smallest += 1; }
    values.push(smallest);
}
print(values.sum());
