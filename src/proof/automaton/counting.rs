//! How many members a set has up to a bound, counted digit by digit.

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::Set;
use crate::proof::budget::Budget;
use crate::proof::{Limit, Result, Var};

/// All that matters about the digits that have been read.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct SoFar {
    state: u32,
    /// A bit for each variable whose digits so far make more than those of the bound.
    above: usize,
    /// A bit for each variable whose next digit must be 0, so that no number is counted twice.
    blocked: usize,
}

impl Set {
    /// How many tuples of `len` numbers from 0 to `max` it holds. It stops growing at `u128::MAX`.
    pub(in crate::proof) fn count(&self, len: usize, max: u64, budget: &Budget) -> Result<u128> {
        let automaton = &*self.0;
        if automaton.vars.iter().any(|var| var.0 >= len) {
            return Err(Limit::Unknowns.into());
        }
        let bound = automaton.digits.spell(max.into()).ok_or(Limit::Overflow)?;
        let dead = automaton.sink(false);
        let mut ways = FxHashMap::from_iter([(SoFar::default(), 1_u128)]);
        for place in 0..u128::BITS - bound.leading_zeros() {
            let ones = if bound >> place & 1 == 1 { automaton.letters() - 1 } else { 0 };
            for (so_far, count) in std::mem::take(&mut ways) {
                budget.spend(4 * automaton.letters())?;
                for (letter, &state) in automaton.row(so_far.state).iter().enumerate() {
                    if letter & so_far.blocked != 0 || Some(state) == dead {
                        continue;
                    }
                    // A higher digit decides, unless it equals that of the bound.
                    let above = (letter & !ones) | (so_far.above & !(letter ^ ones));
                    let blocked = automaton.digits.blocked_after(letter);
                    let all = ways.entry(SoFar { state, above, blocked }).or_default();
                    *all = all.saturating_add(count);
                }
            }
        }
        let is_member =
            |so_far: &SoFar| so_far.above == 0 && automaton.accepts[so_far.state as usize];
        let members = ways.iter().filter(|(so_far, _)| is_member(so_far));
        let count = members.fold(0_u128, |all, (_, &count)| all.saturating_add(count));
        // A number that the set does not look at may be anything.
        Ok((automaton.vars.len()..len)
            .fold(count, |count, _| count.saturating_mul(u128::from(max) + 1)))
    }

    /// How many members differ from `tuple` only in the number at `place`, and have that below `end`. The
    /// set must be in binary digits. This is asked millions of times, so it builds nothing.
    pub(in crate::proof) fn count_along(&self, tuple: &[u64], place: usize, end: u64) -> u64 {
        let automaton = &*self.0;
        let dead = automaton.sink(false);
        let length = u64::BITS - tuple.iter().fold(end, |all, number| all | number).leading_zeros();
        // A state, whether the digits so far make less than those of `end`, and in how many ways.
        let mut ways: SmallVec<[(u32, bool, u64); 8]> = smallvec![(0, false, 1)];
        for digit in 0..length {
            let limit = end >> digit & 1;
            for (state, was_less, count) in std::mem::take(&mut ways) {
                for bit in [0, 1] {
                    let bit_of =
                        |var: &Var| if var.0 == place { bit } else { tuple[var.0] >> digit & 1 };
                    let letter =
                        automaton.vars.iter().rev().fold(0, |all, var| all << 1 | bit_of(var));
                    let next = automaton.row(state)[letter as usize];
                    let is_less = bit < limit || (bit == limit && was_less);
                    match ways.iter_mut().find(|way| (way.0, way.1) == (next, is_less)) {
                        Some(way) => way.2 += count,
                        None if Some(next) == dead => {}
                        None => ways.push((next, is_less, count)),
                    }
                }
            }
        }
        let counts = |&&(state, is_less, _): &&_| is_less && automaton.accepts[state as usize];
        ways.iter().filter(counts).map(|way| way.2).sum()
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{Rng, SeedableRng};

    use super::*;
    use crate::game::Unlimited;
    use crate::game::order::SmallestFirst;
    use crate::proof::solver::Solver;
    use crate::proof::{Digits, Linear};

    #[test]
    fn random_sets_have_as_many_members_as_a_plain_count_finds() {
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let mut below = |bound: u64| random.next_u64() % bound;
        for digits in [Digits::Binary, Digits::Fibonacci].repeat(20) {
            let solver = Solver::new(Budget::new(Rc::new(Unlimited)), digits);
            let mut form = || {
                let factors = [0, 1, 2].map(|_| i128::from(below(3)));
                let add =
                    |sum: Linear, var| sum.plus_times(factors[var], &Var(var).into()).unwrap();
                (0..3).fold(Linear::of(below(9)), add)
            };
            let set = solver.less(&form(), &form()).unwrap();
            let max = below(23);
            let members = SmallestFirst::new(3, max).filter(|tuple| set.contains_heaps(tuple));
            assert_eq!(set.count(3, max, &solver.budget), Ok(members.count() as u128));
            if digits == Digits::Binary {
                let (tuple, place) = ([0; 3].map(|_| below(70)), below(3) as usize);
                let is_a_member = |&number: &u64| {
                    let mut tuple = tuple;
                    tuple[place] = number;
                    set.contains_heaps(&tuple)
                };
                let along = (0..max).filter(is_a_member).count() as u64;
                assert_eq!(set.count_along(&tuple, place, max), along);
            }
        }
    }

    #[test]
    fn a_far_member_counts_from_just_where_it_is() {
        const FAR: u64 = 987_654_321_987;
        for digits in [Digits::Binary, Digits::Fibonacci] {
            let solver = Solver::new(Budget::new(Rc::new(Unlimited)), digits);
            let set = solver.equal(&Var(0).into(), &Linear::of(FAR)).unwrap();
            assert_eq!(set.count(2, FAR - 1, &solver.budget), Ok(0));
            assert_eq!(set.count(2, FAR, &solver.budget), Ok(u128::from(FAR) + 1));
        }
    }
}
