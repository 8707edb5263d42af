//! The golden ratio φ and the Fibonacci numbers, in exact integers.

/// ⌊n/φ⌋, which is the largest m with m² + mn ≤ n².
pub(in crate::game) fn over_phi(n: u64) -> u64 {
    let fits = |m: u128| m * (m + u128::from(n)) <= u128::from(n).pow(2);
    (0..63).rev().fold(0, |m, bit| if fits((m | 1 << bit).into()) { m | 1 << bit } else { m })
}

/// ⌊nφ⌋, unless it overflows.
pub(crate) fn times_phi(n: i64) -> Option<i64> {
    let size = i128::from(n.unsigned_abs()) + i128::from(over_phi(n.unsigned_abs()));
    i64::try_from(if n < 0 { -size - 1 } else { size }).ok()
}

pub(crate) fn is_fibonacci(n: i64) -> bool {
    let (mut number, mut next) = (0, 1_i128);
    while number < i128::from(n) {
        (number, next) = (next, number + next);
    }
    number == i128::from(n)
}
