//! The smallest tuple in a set: the least sum, then the first in dictionary order.

use std::collections::VecDeque;

use super::Set;
use crate::proof::budget::Budget;
use crate::proof::{Limit, Result};

impl Set {
    /// The values of `Var(0)` to `Var(len - 1)`, which must include all of the set's variables.
    ///
    /// From each state, the best way to accept is a letter followed by the best way from the next
    /// state, since putting the same digits in front keeps two tuples in their order.
    pub(crate) fn smallest(&self, len: usize, budget: &Budget) -> Result<Option<Vec<u128>>> {
        if self.is_empty() {
            return Ok(None);
        }
        let automaton = &*self.0;
        let (states, width) = (automaton.accepts.len(), 1 + automaton.vars.len());
        budget.spend(4 * automaton.next.len())?;

        // Between two states, only the smallest letter matters.
        let mut letters: Vec<usize> = (0..automaton.letters()).collect();
        letters.sort_unstable_by_key(|letter| (letter.count_ones(), letter.reverse_bits()));
        let mut arrivals: Vec<Vec<(usize, usize)>> = vec![Vec::new(); states];
        for from in (0..states).filter(|&state| !automaton.accepts[state]) {
            for &letter in &letters {
                let arrivals = &mut arrivals[automaton.row(from as u32)[letter] as usize];
                if arrivals.last().is_none_or(|&(last, _)| last != from) {
                    arrivals.push((from, letter));
                }
            }
        }

        // Each state's best is its sum followed by its tuple. Too large a one stays at the maximum.
        let start = |&accepts: &bool| vec![if accepts { 0 } else { u128::MAX }; width];
        let mut best: Vec<u128> = automaton.accepts.iter().flat_map(start).collect();
        let mut improved: VecDeque<usize> =
            (0..states).filter(|&state| automaton.accepts[state]).collect();
        let mut candidate = vec![0; width];
        while let Some(to) = improved.pop_front() {
            budget.spend(width * arrivals[to].len())?;
            for &(from, letter) in &arrivals[to] {
                for (index, (value, rest)) in
                    candidate.iter_mut().zip(&best[to * width..]).enumerate()
                {
                    let digit = index
                        .checked_sub(1)
                        .map_or(letter.count_ones() as usize, |track| letter >> track & 1);
                    *value = rest.saturating_mul(2).saturating_add(digit as u128);
                }
                let known = &mut best[from * width..][..width];
                if candidate[0] < 1 << 100 && candidate[..] < *known {
                    known.copy_from_slice(&candidate);
                    improved.push_back(from);
                }
            }
        }
        if best[0] == u128::MAX {
            return Err(Limit::Overflow.into());
        }
        let mut values = vec![0; len];
        automaton.vars.iter().zip(&best[1..]).for_each(|(var, &value)| values[var.0] = value);
        Ok(Some(values))
    }
}
