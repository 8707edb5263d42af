fn take_up_to_a_third(n) {
    let left = [];
    for k in 1..=n / 3 { left.push(n - k); }
    left
}

grundy_values(heap_game(take_up_to_a_third), SIZE).sum()
