//! The smallest tuple in a set: the least sum, then the first in dictionary order.

use std::collections::{BTreeMap, VecDeque};

use super::{Digits, Set};
use crate::proof::budget::Budget;
use crate::proof::{Limit, Result, Var};

/// The most digits in a number that is looked for.
const MAX_DIGITS: usize = 100;

impl Set {
    /// A value for `Var(values.len())` that completes `values` to a tuple of the set.
    pub(crate) fn complete(&self, values: &[u128], budget: &Budget) -> Result<u128> {
        let (automaton, wanted) = (&*self.0, Var(values.len()));
        let bit = automaton.vars.binary_search(&wanted).map_or(0, |track| 1 << track);
        let spelt = values.iter().map(|&value| automaton.digits.spell(value));
        let spelt = spelt.collect::<Option<Vec<_>>>().ok_or(Limit::Overflow)?;
        // Only the least value for each state is kept, and that never has two Fibonacci 1s together.
        let mut reached = BTreeMap::from([(0_u32, 0_u128)]);
        for digit in 0..MAX_DIGITS {
            budget.spend(4 * reached.len())?;
            let accepted = reached.iter().filter(|(state, _)| automaton.accepts[**state as usize]);
            if let Some(&value) = accepted.map(|(_, value)| value).min()
                && spelt.iter().all(|bits| bits >> digit == 0)
            {
                return Ok(value);
            }
            let is_one = |var: &Var| spelt.get(var.0).is_some_and(|bits| bits >> digit & 1 == 1);
            let letter = automaton
                .vars
                .iter()
                .rfold(0, |letter, var| letter << 1 | usize::from(is_one(var)));
            for (state, value) in std::mem::take(&mut reached) {
                let with_one = value + automaton.digits.place(digit);
                for (letter, value) in [(letter, value), (letter | bit, with_one)] {
                    let least = reached.entry(automaton.row(state)[letter]).or_insert(value);
                    *least = value.min(*least);
                }
            }
        }
        Err(Limit::Overflow.into())
    }

    /// The values of `Var(0)` to `Var(len - 1)`, which must include all of the set's variables.
    pub(crate) fn smallest(&self, len: usize, budget: &Budget) -> Result<Option<Vec<u128>>> {
        if self.is_empty() {
            return Ok(None);
        }
        let best = match self.0.digits {
            Digits::Binary => self.smallest_in_binary(budget)?,
            Digits::Fibonacci => self.smallest_place_by_place(budget)?,
        };
        let mut values = vec![0; len];
        self.vars().iter().zip(&best[1..]).for_each(|(var, &value)| values[var.0] = value);
        Ok(Some(values))
    }

    /// The sum and the tuple. After each place, only the best way to each state matters. It never has two
    /// Fibonacci 1s together, as it would be better without the second.
    fn smallest_place_by_place(&self, budget: &Budget) -> Result<Vec<u128>> {
        let automaton = &*self.0;
        let mut reached = BTreeMap::from([(0_u32, vec![0; 1 + automaton.vars.len()])]);
        let (mut best, mut way): (Option<Vec<u128>>, _) = (None, Vec::new());
        for place in (0..MAX_DIGITS).map(|index| automaton.digits.place(index)) {
            budget.spend(8 * reached.len() * automaton.letters())?;
            let accepted = reached.iter().filter(|(state, _)| automaton.accepts[**state as usize]);
            best = accepted.map(|(_, way)| way).chain(&best).min().cloned();
            if let Some(best) = best.take_if(|best| best[0] < place) {
                return Ok(best);
            }
            for (state, before) in std::mem::take(&mut reached) {
                for (letter, &next) in automaton.row(state).iter().enumerate() {
                    way.clone_from(&before);
                    for track in (0..automaton.vars.len()).filter(|track| letter >> track & 1 == 1)
                    {
                        way[0] += place;
                        way[1 + track] += place;
                    }
                    if reached.get(&next).is_none_or(|known| way < *known) {
                        reached.insert(next, way.clone());
                    }
                }
            }
        }
        Err(Limit::Overflow.into())
    }

    /// The sum and the tuple. From each state, the best way to accept is a letter followed by the best
    /// way from the next state, since putting the same digits in front keeps two tuples in their order.
    fn smallest_in_binary(&self, budget: &Budget) -> Result<Vec<u128>> {
        let automaton = &*self.0;
        let (states, width) = (automaton.accepts.len(), 1 + automaton.vars.len());
        budget.spend(4 * automaton.next.len())?;

        // Between two states, only the smallest letter matters.
        let rank = |letter: usize| (letter.count_ones(), letter.reverse_bits());
        let ranks: Vec<_> = (0..automaton.letters()).map(rank).collect();
        let mut arrivals: Vec<Vec<(usize, usize)>> = vec![Vec::new(); states];
        for from in (0..states).filter(|&state| !automaton.accepts[state]) {
            for (letter, &to) in automaton.row(from as u32).iter().enumerate() {
                match arrivals[to as usize].last_mut() {
                    Some((last, least)) if *last == from => {
                        if ranks[letter] < ranks[*least] {
                            *least = letter;
                        }
                    }
                    _ => arrivals[to as usize].push((from, letter)),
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
        best.truncate(width);
        Ok(best)
    }
}
