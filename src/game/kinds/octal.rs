//! Octal games. Digit `k` says what taking `k` stones may leave: 1 for nothing, 2 for a heap, 4 for two.

use super::one_heap::{OneHeap, Run};
use super::{Game, nim, solving};
use crate::game::model::graph::Solution;
use crate::game::model::period::Repetition;
use crate::game::model::{Context, Result, Rules};

/// With more stones than this there are too many positions to visit for the sake of it.
const MAX_SEARCHED_STONES: u64 = 30;

pub(super) struct Octal<'a> {
    pub(super) rules: &'a Rules,
    pub(super) digits: &'a [u8],
}

impl Octal<'_> {
    /// Each number of stones that may be taken, ascending, with its digit.
    fn takes_and_digits(&self) -> Vec<(u64, u8)> {
        (0..).zip(self.digits.iter().copied()).filter(|(_, digit)| *digit != 0).collect()
    }

    fn solve(&self, heaps: &[u64], context: &dyn Context) -> Result<Solution> {
        solving::solve_if_small(self.rules, heaps, self.most_shapes(heaps), context)
    }

    /// No more shapes than this can be reached from `heaps`.
    fn most_shapes(&self, heaps: &[u64]) -> f64 {
        let Some(take) = self.digits.iter().position(|digit| digit & 4 != 0) else {
            return solving::cuts(heaps);
        };
        // Each further heap has cost at least `take` stones, so the shapes are partitions.
        let parts = heaps.iter().filter(|&&heap| heap > 0).map(|heap| heap + take as u64);
        let total = parts.clone().fold(0, u64::saturating_add);
        if total > 10_000 {
            return f64::INFINITY;
        }
        let mut partitions = vec![0.0; total as usize + 1];
        partitions[0] = 1.0;
        for part in take + 1..=parts.max().unwrap_or(0) as usize {
            for sum in part..partitions.len() {
                partitions[sum] += partitions[sum - part];
            }
        }
        partitions.iter().sum()
    }
}

impl OneHeap for Octal<'_> {
    fn rules(&self) -> &Rules {
        self.rules
    }

    fn runs(&self, stones: u64, context: &dyn Context) -> Result<Vec<Run>> {
        context.work(self.digits.len() as u64)?;
        let mut runs = Vec::new();
        for (left, digit) in (0..=stones).rev().zip(self.digits) {
            if digit & if left == 0 { 1 } else { 2 } != 0 {
                runs.push(Run::Cuts { largest: left, count: 1 });
            }
            if digit & 4 != 0 {
                runs.push(Run::Splits(left));
            }
        }
        Ok(runs)
    }

    fn value(&self, stones: u64, context: &dyn Context) -> Result<u64> {
        solving::with_values(
            self.rules,
            || self.takes_and_digits(),
            |values| values.get(stones, context),
        )
    }
}

impl Game for Octal<'_> {
    fn is_losing(&self, heaps: &[u64], context: &dyn Context) -> Result<bool> {
        if self.rules.is_misere() {
            return Ok(self.solve(heaps, context)?.is_losing(true));
        }
        Ok(self.grundy(heaps, context)? == 0)
    }

    fn is_losing_by_search(&self, heaps: &[u64], context: &dyn Context) -> Result<bool> {
        if heaps.iter().copied().fold(0, u64::saturating_add) > MAX_SEARCHED_STONES {
            return self.is_losing(heaps, context);
        }
        Ok(self.solve(heaps, context)?.is_losing(self.rules.is_misere()))
    }

    fn grundy(&self, heaps: &[u64], context: &dyn Context) -> Result<u64> {
        nim::xor_sum(&self.nim_heaps(heaps, context)?)
    }

    fn wins(
        &self,
        heaps: &[u64],
        one_will_do: bool,
        context: &dyn Context,
    ) -> Result<Vec<Vec<u64>>> {
        solving::wins_among_the_moves(self, self.rules, heaps, one_will_do, context)
    }

    fn repetition(&self, context: &dyn Context) -> Result<Repetition> {
        solving::repetition(self.rules, || self.takes_and_digits(), context)
    }
}
