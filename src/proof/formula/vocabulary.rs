//! The quantities that a formula may test, the plainest first.

use super::{Quantity, Term};
use crate::proof::Digits;

/// Up to this many heaps, the XOR of any three or more is tried, and not only that of all.
const FEW_HEAPS: usize = 5;

pub(super) fn quantities(count: usize, moduli: &[i64], digits: Digits) -> Vec<Quantity> {
    let heaps: Vec<Term> = (0..count).map(Term::Heap).collect();
    let heap = |index: usize| Box::new(Term::Heap(index));
    let pairs: Vec<(usize, usize)> =
        (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b))).collect();
    let alone = |term: Term| Quantity(term, None);
    let each =
        |change: &dyn Fn(Box<Term>) -> Term| (0..count).map(heap).map(change).collect::<Vec<_>>();

    let mut plain = heaps.clone();
    if count > 1 {
        plain.extend([Term::Sum(heaps.clone()), Term::Largest(count), Term::Smallest(count)]);
    }
    plain.extend((count == 2).then_some(Term::Distance));
    let mut all: Vec<Quantity> = heaps.iter().cloned().map(alone).collect();
    all.extend(pairs.iter().map(|&(a, b)| Quantity(*heap(a), Some(*heap(b)))));
    all.extend(plain[count..].iter().cloned().map(alone));

    for &modulus in moduli {
        all.extend(plain.iter().map(|term| alone(Term::Remainder(term.clone().into(), modulus))));
        for change in [Term::Remainder, Term::Quotient] {
            all.extend(
                pairs.iter().map(|&(a, b)| {
                    Quantity(change(heap(a), modulus), Some(change(heap(b), modulus)))
                }),
            );
        }
    }
    for (a, b) in pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).filter(|_| count <= FEW_HEAPS) {
        for factor in 2..=if count == 2 { 6 } else { 2 } {
            all.push(Quantity(*heap(a), Some(Term::Times(heap(b), factor))));
        }
        all.extend(
            (digits == Digits::Fibonacci).then(|| Quantity(*heap(a), Some(Term::Golden(heap(b))))),
        );
    }
    if count == 3 {
        all.extend(
            [(0, 1, 2), (1, 0, 2), (2, 0, 1)]
                .map(|(a, b, c)| Quantity(*heap(a), Some(Term::Sum(vec![*heap(b), *heap(c)])))),
        );
    }
    if count == 4 {
        let sum = |a: usize, b: usize| Term::Sum(vec![*heap(a), *heap(b)]);
        all.extend(
            [(1, 2, 3), (2, 1, 3), (3, 1, 2)].map(|(b, c, d)| Quantity(sum(0, b), Some(sum(c, d)))),
        );
    }

    if digits == Digits::Fibonacci {
        all.extend(
            (count == 2)
                .then(|| Quantity(Term::Smallest(2), Some(Term::Golden(Term::Distance.into())))),
        );
        let pairs = pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).filter(|_| count == 2);
        for (a, b) in pairs {
            // The most that may be taken is written as it is, or as twice the last move.
            let limits = [*heap(a), Term::Times(heap(a), 2)];
            all.extend(limits.map(|limit| Quantity(limit, Some(Term::FibonacciPart(b)))));
        }
        return all;
    }
    if count == 1 {
        all.push(alone(Term::WithPrevious(0)));
        all.push(alone(Term::WithNext(heap(0))));
        all.extend([1, 2].map(|more| alone(Term::WithNext(Term::Plus(heap(0), more).into()))));
        all.push(alone(Term::WithNext(Term::Quotient(heap(0), 3).into())));
        // It leaves 1 if the number of binary digits is odd.
        all.push(alone(Term::Remainder(Term::PowerUpTo(heap(0), 2).into(), 3)));
    }
    if count <= 2 {
        // It leaves 1 after an even number of zeros at the end, and 2 after an odd number.
        all.extend(
            (0..count).map(|index| alone(Term::Remainder(Term::LowestBit(heap(index)).into(), 3))),
        );
    }
    if count == 1 {
        let half = Term::Quotient(heap(0), 2);
        all.push(alone(Term::Remainder(Term::LowestBit(half.into()).into(), 3)));
    }
    if count == 2 {
        all.extend(
            [(0, 1), (1, 0)].map(|(a, b)| Quantity(*heap(a), Some(Term::LowestBit(heap(b))))),
        );
    }
    if count > 2 {
        let everything = (1_u32 << count) - 1;
        let first = if count <= FEW_HEAPS { 0 } else { everything };
        for chosen in (first..=everything).filter(|chosen| chosen.count_ones() > 2) {
            let members = (0..count).filter(|index| chosen >> index & 1 == 1);
            all.push(alone(Term::Xor(members.map(Term::Heap).collect())));
        }
        all.push(alone(Term::Xor(each(&|heap| Term::Plus(heap, 1)))));
        for &modulus in moduli {
            all.push(alone(Term::Xor(each(&|heap| Term::Remainder(heap, modulus)))));
            all.push(alone(Term::Xor(each(&|heap| Term::Quotient(heap, modulus)))));
        }
    }
    all
}

/// A guess needs no automaton, so it may use both kinds of digits, and more.
pub(super) fn for_guesses(count: usize, moduli: &[i64]) -> Vec<Quantity> {
    let mut all = quantities(count, moduli, Digits::Binary);
    if count > 3 {
        return all;
    }
    let in_fibonacci = quantities(count, &[], Digits::Fibonacci);
    let is_golden = |quantity: &Quantity| matches!(quantity.1, Some(Term::Golden(_)));
    all.extend(in_fibonacci.into_iter().filter(is_golden));
    all.extend(remainders_by_heaps(count));
    if count == 3 {
        // A race from the first number to the second, by steps that the third sets.
        let steps = Term::Plus(Term::Heap(2).into(), 1);
        all.push(Quantity(Term::Modulo(Term::Distance.into(), steps.into()), None));
    }
    if count == 2 {
        let smallest = || Box::new(Term::Smallest(2));
        let bounds =
            [Term::Golden(smallest()), Term::Times(smallest(), 2), Term::Times(smallest(), 3)];
        all.extend(bounds.map(|bound| Quantity(Term::Largest(2), Some(bound))));
        let odd_part = |index, more| match more {
            0 => Term::OddPart(Term::Heap(index).into()),
            _ => Term::OddPart(Term::Plus(Term::Heap(index).into(), more).into()),
        };
        let lowest_bit = |index| Term::LowestBit(Term::Heap(index).into());
        all.push(Quantity(lowest_bit(0), Some(lowest_bit(1))));
        all.extend([0, 1].map(|more| Quantity(odd_part(0, more), Some(odd_part(1, more)))));
        all.push(Quantity(Term::Gcd, None));
    }
    if count == 1 {
        let factors = || Box::new(Term::PrimeFactors(0));
        all.push(Quantity(*factors(), None));
        all.extend([2, 3].map(|modulus| Quantity(Term::Remainder(factors(), modulus), None)));
    }
    if count <= 2 {
        all.extend((0..count).flat_map(|index| by_digits(index, count)));
    }
    all
}

/// For games in which some numbers of the position set the rule.
fn remainders_by_heaps(count: usize) -> Vec<Quantity> {
    let mut all = Vec::new();
    for stones in 0..count {
        let others: Vec<Term> =
            (0..count).filter(|&index| index != stones).map(Term::Heap).collect();
        let mut divisors = Vec::new();
        for other in &others {
            let plus = |more| Term::Plus(other.clone().into(), more);
            divisors.extend([plus(1), other.clone()]);
            if count == 2 {
                let twice = Term::Times(other.clone().into(), 2);
                divisors.extend([plus(2), twice.clone(), Term::Plus(twice.into(), 1)]);
            }
        }
        divisors.extend((count == 3).then(|| Term::Sum(others.clone())));
        for divisor in divisors {
            let left = Term::Modulo(Term::Heap(stones).into(), divisor.into());
            all.push(Quantity(left.clone(), None));
            all.extend(others.iter().map(|other| Quantity(left.clone(), Some(other.clone()))));
            all.extend(
                [2, 3].map(|modulus| Quantity(Term::Remainder(left.clone().into(), modulus), None)),
            );
        }
    }
    all
}

/// What the digits of one heap show, in a small base or as Fibonacci numbers.
fn by_digits(index: usize, count: usize) -> Vec<Quantity> {
    let heap = Term::Heap(index);
    let remainder = |term, modulus| Quantity(Term::Remainder(Box::new(term), modulus), None);
    let part_below = |other| Quantity(Term::Heap(other), Some(Term::FibonacciPart(index)));
    let mut all: Vec<Quantity> = (0..count).map(part_below).collect();
    if count > 1 {
        return all;
    }
    all.extend([3, 4, 5, 10].map(|base| remainder(Term::Zeros(index, base), 2)));
    all.push(remainder(Term::DigitSum(index), 2));
    for base in [2, 3, 4, 10] {
        let power = Term::PowerUpTo(heap.clone().into(), base);
        // It leaves 1 if the number of digits is odd.
        all.push(remainder(power.clone(), base + 1));
        all.push(Quantity(heap.clone(), Some(Term::Times(power.clone().into(), 2))));
        all.push(Quantity(heap.clone(), Some(power)));
    }
    // In base 3 or 4, the numbers whose digits are all alike.
    let times = |factor| Term::Times(heap.clone().into(), factor);
    for (multiple, base) in [(heap.clone(), 3), (times(2), 3), (heap.clone(), 4), (times(3), 4)] {
        let next = Term::Plus(multiple.into(), 1);
        all.push(Quantity(next.clone(), Some(Term::PowerUpTo(next.into(), base))));
    }
    all
}
