let row = [1];
let odd = 0;
for n in 1..2000 {
    let next = [1];
    for i in 1..row.len() { next.push((row[i - 1] + row[i]) % 1000); }
    next.push(1);
    row = next;
    odd += row.filter(|x| x % 2 == 1).len();
}
print(odd);
