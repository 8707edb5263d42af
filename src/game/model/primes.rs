//! Whether a number is prime.

/// These bases decide every number below 2^64 in the test of Miller and Rabin.
const BASES: [u128; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

pub(crate) fn is_prime(n: i64) -> bool {
    let Ok(n @ 2..) = u128::try_from(n) else { return false };
    if let Some(&divisor) = BASES.iter().find(|&&base| n % base == 0) {
        return n == divisor;
    }
    let twos = (n - 1).trailing_zeros();
    BASES.iter().all(|&base| {
        let first = power(base, (n - 1) >> twos, n);
        let squares = std::iter::successors(Some(first), |x| Some(x * x % n));
        first == 1 || squares.take(twos as usize).any(|x| x == n - 1)
    })
}

fn power(base: u128, exponent: u128, modulus: u128) -> u128 {
    (0..=exponent.ilog2()).rev().fold(1, |result, bit| {
        let square = result * result % modulus;
        if exponent >> bit & 1 == 1 { square * base % modulus } else { square }
    })
}

#[cfg(test)]
mod tests {
    use super::is_prime;

    #[test]
    fn it_agrees_with_trial_division_and_is_not_fooled_by_pseudoprimes() {
        for n in -5..5_000 {
            assert_eq!(is_prime(n), n > 1 && (2..n).all(|d| n % d != 0), "{n}");
        }
        // The last passes the test for every base up to 23.
        for composite in [3_215_031_751, i64::MAX, 149_491 * 747_451 * 34_233_211] {
            assert!(!is_prime(composite), "{composite}");
        }
        assert!(is_prime((1 << 61) - 1) && is_prime(i64::MAX - 24));
    }
}
