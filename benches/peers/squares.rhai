fn take_a_square(n) {
    let left = [];
    let root = 1;
    while root * root <= n {
        left.push(n - root * root);
        root += 1;
    }
    left
}

print(grundy_values(heap_game(take_a_square), 100000).sum());
