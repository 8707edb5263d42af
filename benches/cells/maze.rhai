let steps = #{};
steps[(0, 0)] = 0;
let queue = [(0, 0)];
let done = 0;
while done < queue.len() {
    let here = queue[done];
    done += 1;
    let (x, y) = here;
    for jump in [[1, 2], [2, 1], [2, -1], [1, -2], [-1, 2], [-2, 1]] {
        let a = x + jump[0];
        let b = y + jump[1];
        if a < 0 || b < 0 || a >= 400 || b >= 400 { continue; }
        if (a, b) !in steps {
            steps[(a, b)] = steps[here] + 1;
            queue.push((a, b));
        }
    }
}
print(`${queue.len()} ${steps[(399, 399)]}`);
