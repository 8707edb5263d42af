//! A guess that the table repeats in every direction. It needs a far smaller table than blocks do.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::table::Sample;
use crate::game::period::Period;
use crate::proof::budget::Budget;
use crate::proof::{Digits, HighestFirst, Result};

/// The most tuples before every number has reached the end of its first period.
const MAX_TUPLES: u64 = 30_000;

pub(super) fn guess(
    sample: &Sample,
    digits: Digits,
    budget: &Budget,
) -> Result<Option<HighestFirst>> {
    budget.spend(4 * sample.numbers.len())?;
    let mut periods = Vec::new();
    for axis in 0..sample.width {
        // Each slice across this axis, as a sum of hashes.
        let mut slices = vec![0_u64; sample.side as usize];
        for tuple in sample.tuples() {
            let others = FxBuildHasher.hash_one((1, &tuple[..axis], &tuple[axis + 1..]));
            let slice = &mut slices[tuple[axis] as usize];
            *slice = slice.wrapping_add(others.wrapping_mul(others | 1));
        }
        let Some(period) = period_of(&slices) else { return Ok(None) };
        periods.push(period);
    }
    if periods.iter().fold(1, |all: u64, period| all.saturating_mul(period.start + period.length))
        > MAX_TUPLES
    {
        return Ok(None);
    }
    let is_early =
        |tuple: &&[u64]| tuple.iter().zip(&periods).all(|(&n, period)| period.reduce(n) == n);
    let members: FxHashSet<&[u64]> = sample.tuples().filter(is_early).collect();
    HighestFirst::periodic(&periods, digits, budget, |tuple| members.contains(tuple)).map(Some)
}

/// The shortest period that the later half of `items` keeps, and that is seen twice at least.
pub(crate) fn period_of<T: PartialEq>(items: &[T]) -> Option<Period> {
    (1..=items.len() / 2).find_map(|length| {
        let pairs = items.iter().rev().zip(items.iter().rev().skip(length));
        let start = items.len() - length - pairs.take_while(|(a, b)| a == b).count();
        let is_seen = 2 * start <= items.len() && start + 2 * length <= items.len();
        is_seen.then_some(Period { start: start as u64, length: length as u64 })
    })
}
