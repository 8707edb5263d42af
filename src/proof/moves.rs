//! The moves of a game, as sets.

use super::solver::Solver;
use super::{Limit, Linear, Result, Set};
use crate::game::{Kind, Rules};

/// The most stones that one move of a subtraction game may take, for a proof to follow it.
const MAX_TAKE: u64 = 64;

/// The numbers that a move may take, if that is a short list.
pub(crate) fn takes(rules: &Rules) -> Option<Vec<u64>> {
    match rules.kind() {
        Kind::AtMost(most) if *most <= MAX_TAKE => Some((1..=*most).collect()),
        Kind::Subtraction(takes) if takes.iter().all(|&take| take <= MAX_TAKE) => {
            Some(takes.clone())
        }
        _ => None,
    }
}

/// Fails unless who wins under `rules` is something that an automaton can be asked.
pub(crate) fn require_provable(rules: &Rules) -> Result<()> {
    match rules.kind() {
        Kind::Nim | Kind::Moore(_) => Ok(()),
        Kind::AtMost(_) | Kind::Subtraction(_) => Ok(takes(rules).map(drop).ok_or(Limit::Size)?),
        Kind::Wythoff => Err(Limit::GoldenRatio.into()),
        Kind::Octal(_) | Kind::OwnHeap(_) | Kind::Own(_) => Err(Limit::Rules.into()),
    }
}

impl Solver {
    /// Where a move may cut a heap of `stones` down to `left`.
    pub(super) fn cut(&self, rules: &Rules, stones: &Linear, left: &Linear) -> Result<Set> {
        require_provable(rules)?;
        let Some(takes) = takes(rules) else { return self.less(left, stones) };
        takes.into_iter().try_fold(Set::constant(false), |any, take| {
            any.or(&self.equal(&left.shifted(take.into())?, stones)?, &self.budget)
        })
    }

    /// Where there is no move.
    pub(super) fn finished(&self, rules: &Rules, heaps: &[Linear]) -> Result<Set> {
        require_provable(rules)?;
        let fewest = Linear::of(rules.least_take());
        heaps.iter().try_fold(Set::constant(true), |all, heap| {
            all.and(&self.less(heap, &fewest)?, &self.budget)
        })
    }
}
