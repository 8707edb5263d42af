//! The moves of any game where a move is made in one heap, from what one heap can become.

use super::{Moves, difference, nim};
use crate::game::model::{Context, Error, Result, Rules, Visit};

/// Some options of a heap, described without writing them out.
pub(super) enum Run {
    /// `count` sizes, from `largest` downwards.
    Cuts {
        largest: u64,
        count: u64,
    },
    /// Two heaps that add up to this, the smaller first and growing.
    Splits(u64),
    Parts(Vec<u64>),
}

impl Run {
    fn len(&self) -> u64 {
        match self {
            Self::Cuts { count, .. } => *count,
            Self::Splits(total) => total / 2,
            Self::Parts(_) => 1,
        }
    }

    /// Appends the heaps of the option at `index`.
    fn write(&self, index: u64, heaps: &mut Vec<u64>) {
        match self {
            Self::Cuts { largest, .. } => heaps.push(largest - index),
            Self::Splits(total) => heaps.extend([index + 1, total - index - 1]),
            Self::Parts(parts) => heaps.extend(parts),
        }
    }

    fn contains(&self, wanted: &[u64], rules: &Rules) -> bool {
        match (self, wanted) {
            (Self::Cuts { largest, count }, [] | [_]) => {
                largest.checked_sub(wanted.iter().sum()).is_some_and(|index| index < *count)
            }
            (Self::Splits(total), [a, b]) => a + b == *total,
            (Self::Parts(parts), _) => rules.form(parts) == wanted,
            _ => false,
        }
    }
}

pub(super) trait OneHeap {
    fn rules(&self) -> &Rules;

    /// The options of a heap, fewest stones taken first. It is empty only if the rules mind that.
    fn runs(&self, stones: u64, context: &dyn Context) -> Result<Vec<Run>>;

    /// The Grundy number of one heap.
    fn value(&self, stones: u64, context: &dyn Context) -> Result<u64>;

    fn options(&self, stones: u64, context: &dyn Context) -> Result<Vec<Run>> {
        let has_none = stones == 0 && !self.rules().minds_empty_heaps();
        if has_none { Ok(Vec::new()) } else { self.runs(stones, context) }
    }

    fn option_count(&self, stones: u64, context: &dyn Context) -> Result<u128> {
        Ok(self.options(stones, context)?.iter().map(|run| u128::from(run.len())).sum())
    }

    /// Whether a heap of `stones` can become `parts`, in any order.
    fn is_option(&self, stones: u64, parts: &[u64], context: &dyn Context) -> Result<bool> {
        let wanted = self.rules().form(parts);
        Ok(self.options(stones, context)?.iter().any(|run| run.contains(&wanted, self.rules())))
    }

    /// Whether a move takes a heap of `stones` away, and does not leave even an empty one.
    fn can_vanish(&self, stones: u64, context: &dyn Context) -> Result<bool> {
        let is_nothing = |run: &Run| matches!(run, Run::Parts(parts) if parts.is_empty());
        Ok(self.options(stones, context)?.iter().any(is_nothing))
    }

    /// Under normal play, each heap plays as a Nim heap of its Grundy number.
    fn nim_heaps(&self, heaps: &[u64], context: &dyn Context) -> Result<Vec<u64>> {
        heaps.iter().map(|&stones| self.value(stones, context)).collect()
    }
}

impl<T: OneHeap> Moves for T {
    fn any_move(
        &self,
        heaps: &[u64],
        splits: u64,
        context: &dyn Context,
        visit: &mut Visit<'_>,
    ) -> Result<bool> {
        let mut next = Vec::new();
        for (heap, &stones) in heaps.iter().enumerate() {
            for run in self.options(stones, context)? {
                let most = if matches!(run, Run::Splits(_)) { splits } else { u64::MAX };
                for index in 0..run.len().min(most) {
                    match run {
                        Run::Cuts { .. } if index > 0 => next[heap] -= 1,
                        _ => write_move(heaps, heap, &run, index, &mut next),
                    }
                    if visit(&next)? {
                        return Ok(true);
                    }
                }
            }
        }
        Ok(false)
    }

    fn move_count(&self, heaps: &[u64], context: &dyn Context) -> Result<u128> {
        heaps.iter().map(|&stones| self.option_count(stones, context)).sum()
    }

    fn nth_move(&self, heaps: &[u64], mut index: u128, context: &dyn Context) -> Result<Vec<u64>> {
        for (heap, &stones) in heaps.iter().enumerate() {
            for run in self.options(stones, context)? {
                let Some(later) = index.checked_sub(run.len().into()) else {
                    let mut next = Vec::new();
                    write_move(heaps, heap, &run, index as u64, &mut next);
                    return Ok(next);
                };
                index = later;
            }
        }
        Err(Error::GameOver)
    }

    fn is_move(&self, from: &[u64], to: &[u64], context: &dyn Context) -> Result<bool> {
        if self.rules().only_subtracts() {
            return nim::is_move(self.rules(), from, to);
        }
        let Some(count) = (to.len() + 1).checked_sub(from.len()) else { return Ok(false) };
        for (heap, &stones) in from.iter().enumerate() {
            let (parts, after) = to[heap..].split_at(count);
            let is_option = || match parts {
                [] => self.can_vanish(stones, context),
                _ => self.is_option(stones, parts, context),
            };
            if *after == from[heap + 1..] && is_option()? {
                return Ok(true);
            }
            if to.get(heap) != Some(&stones) {
                break;
            }
        }
        Ok(false)
    }

    fn is_move_in_any_order(
        &self,
        from: &[u64],
        to: &[u64],
        context: &dyn Context,
    ) -> Result<bool> {
        let (gone, new) = difference(self.rules(), from, to);
        match gone[..] {
            [stones] => self.is_option(stones, &new, context),
            _ => Ok(false),
        }
    }
}

fn write_move(heaps: &[u64], heap: usize, run: &Run, index: u64, next: &mut Vec<u64>) {
    next.clear();
    next.extend(&heaps[..heap]);
    run.write(index, next);
    next.extend(&heaps[heap + 1..]);
}
