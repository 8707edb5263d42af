fn is_safe(queens, column) {
    let row = queens.len();
    for other in 0..row {
        let gap = abs(queens[other] - column);
        if gap == 0 || gap == row - other { return false; }
    }
    true
}

fn ways(queens, size) {
    if queens.len() == size { return 1; }
    let total = 0;
    for column in 0..size {
        if is_safe(queens, column) { total += ways(queens + [column], size); }
    }
    total
}

print(ways([], 10));
