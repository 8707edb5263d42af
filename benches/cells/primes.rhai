let top = 2000000;
let prime = [];
for n in 0..=top { prime.push(n >= 2); }
let count = 0;
for n in 2..=top {
    if prime[n] {
        count += 1;
        let multiple = n * n;
        while multiple <= top {
            prime[multiple] = false;
            multiple += n;
        }
    }
}
print(count);
