//! Each operation against the arithmetic that it stands for, on every small tuple.

use std::rc::Rc;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{Comparison, Digits, Set};
use crate::game::Unlimited;
use crate::game::order::SmallestFirst;
use crate::proof::budget::Budget;
use crate::proof::{Linear, Var};

#[derive(Clone, Debug)]
struct Atom([i128; 3], i128, bool);

impl Atom {
    fn holds(&self, tuple: &[u128]) -> bool {
        let value =
            self.1 + self.0.iter().zip(tuple).map(|(factor, &n)| factor * n as i128).sum::<i128>();
        if self.2 { value == 0 } else { value < 0 }
    }

    fn set(&self, digits: Digits, budget: &Budget) -> Set {
        let add = |form: Linear, index: usize| {
            form.plus_times(self.0[index], &Var(index).into()).unwrap()
        };
        let comparison = if self.2 { Comparison::IsZero } else { Comparison::IsNegative };
        Set::comparing(&(0..3).fold(Linear::of(self.1), add), comparison, digits, budget).unwrap()
    }
}

fn atom() -> impl Strategy<Value = Atom> {
    (prop::array::uniform3(-3..=3_i128), -9..=9_i128, any::<bool>())
        .prop_map(|(a, b, c)| Atom(a, b, c))
}

fn digits() -> impl Strategy<Value = Digits> {
    prop_oneof![4 => Just(Digits::Binary), 1 => Just(Digits::Fibonacci)]
}

#[test]
fn a_member_may_be_longer_than_64_digits() {
    let atom = Atom([1, 1, -1], 0, true);
    for digits in [Digits::Binary, Digits::Fibonacci] {
        let sums = atom.set(digits, &Budget::new(Rc::new(Unlimited)));
        for a in [5, (1 << 63) + 7, (1 << 64) - 1, 3 << 64] {
            assert!(sums.contains(&[a, 1, a + 1]), "{a}");
            assert!(!sums.contains(&[a, 1, a + 1 + (1 << 64)]), "{a}");
        }
    }
}

#[test]
fn a_comparison_in_fibonacci_digits_is_exact_for_large_numbers_and_constants() {
    let budget = &Budget::new(Rc::new(Unlimited));
    for constant in [0, 1, -40, 41, -987_654_321, 10_i128.pow(18)] {
        for is_equation in [false, true] {
            let atom = Atom([5, -3, -1], constant, is_equation);
            let set = atom.set(Digits::Fibonacci, budget);
            for x in (0..40).map(|power| 3_i128.pow(power)) {
                for miss in -2..=2 {
                    let Ok(z) = u128::try_from(2 * x + constant + miss) else { continue };
                    let tuple = [x as u128, x as u128, z];
                    assert_eq!(set.contains(&tuple), atom.holds(&tuple), "{atom:?} at {tuple:?}");
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(1901), failure_persistence: None, ..Config::default() })]

    #[test]
    fn operations_agree_with_arithmetic(a in atom(), b in atom(), c in atom(), digits in digits()) {
        let budget = &Budget::new(Rc::new(Unlimited));
        let holds = |tuple: &[u128]| (a.holds(tuple) || b.holds(tuple)) && !c.holds(tuple);
        let set = a.set(digits, budget).or(&b.set(digits, budget), budget).unwrap().without(&c.set(digits, budget), budget).unwrap();
        let some_middle = set.exists(Var(1), budget).unwrap();
        let renamed = set.renamed(|var| [Var(2), Var(0), Var(2)][var.0], budget).unwrap();

        let tuples = || SmallestFirst::new(3, 7).map(|tuple| tuple.into_iter().map(u128::from).collect::<Vec<_>>());
        for tuple in tuples() {
            let [x, _, z] = tuple[..] else { unreachable!() };
            prop_assert_eq!(set.contains(&tuple), holds(&tuple));
            prop_assert_eq!(renamed.contains(&tuple), holds(&[z, x, z]));
            // Beyond 60, the middle number outweighs the rest of every atom that it is in.
            prop_assert_eq!(some_middle.contains(&tuple), (0..60).any(|y| holds(&[x, y, z])));
        }
        let is_small = |tuple: &Vec<u128>| tuple.iter().sum::<u128>() <= 7;
        let smallest = set.smallest(3, budget).unwrap();
        prop_assert!(smallest.as_ref().is_none_or(|tuple| holds(tuple)));
        prop_assert_eq!(smallest.filter(is_small), tuples().filter(is_small).find(|tuple| holds(tuple)));
    }
}
