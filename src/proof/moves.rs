//! The moves of a game, as sets.

use std::rc::Rc;

use super::solver::Solver;
use super::{Choices, Limit, Linear, MAX_TRACKS, Number, Piece, Prover, Result, Set};
use crate::game::{Heap, Pattern, Rules};

/// The most stones that one move of a subtraction game may take, for a proof to follow it.
const MAX_TAKE: u64 = 64;

/// The numbers that a move may take, if that is a short list.
pub(crate) fn takes(rules: &Rules) -> Option<Vec<u64>> {
    match rules.pattern()? {
        Pattern::UpTo(most) if most <= MAX_TAKE => Some((1..=most).collect()),
        Pattern::OneOf(takes) if takes.iter().all(|&take| take <= MAX_TAKE) => Some(takes.to_vec()),
        _ => None,
    }
}

/// Fails unless a move under `rules` cuts heaps in one of the ways that [`Solver::cut`] knows.
pub(crate) fn require_provable(rules: &Rules) -> Result<()> {
    match rules.pattern().ok_or(Limit::Rules)? {
        Pattern::AnyFrom(_) => Ok(()),
        Pattern::UpTo(_) | Pattern::OneOf(_) => Ok(takes(rules).map(drop).ok_or(Limit::Size)?),
        Pattern::AnyOrAlike | Pattern::Octal(_) | Pattern::Parts(_) => Err(Limit::Rules.into()),
    }
}

/// Each way to choose 1 to `most` of the heaps, fewest first.
pub(super) fn subsets(heaps: usize, most: usize) -> Vec<Vec<usize>> {
    let mut subsets = vec![Vec::new()];
    for heap in 0..heaps {
        let with_room = subsets.iter().filter(|subset| subset.len() < most);
        subsets.extend(with_room.map(|subset| [&subset[..], &[heap]].concat()).collect::<Vec<_>>());
    }
    subsets.sort_by_key(Vec::len);
    subsets.split_off(1)
}

impl Prover {
    /// The moves from `heaps`, in the order that real ones are listed in, if the rules take a range.
    pub(crate) fn moves(
        self: &Rc<Self>,
        rules: &Rules,
        heaps: &[Number],
    ) -> Result<Option<Vec<Piece<Vec<Number>>>>> {
        let Some(pattern) = rules.pattern() else { return Ok(None) };
        let (most_heaps, most_stones) = match pattern {
            Pattern::AnyFrom(2..) if heaps.len() >= MAX_TRACKS => {
                return Err(Limit::Unknowns.into());
            }
            Pattern::AnyFrom(most) => (most, None),
            Pattern::AnyOrAlike => (1, None),
            Pattern::UpTo(most) => (1, Some(Number::of(most))),
            Pattern::OneOf(_) | Pattern::Octal(_) | Pattern::Parts(_) => return Ok(None),
        };
        let (solver, mut moves) = (&self.solver, Vec::new());
        for cut in subsets(heaps.len(), most_heaps) {
            let ((mut choices, lefts), mut item) = (self.choices(cut.len())?, heaps.to_vec());
            let mut order = Vec::new();
            for (&heap, left) in cut.iter().zip(lefts) {
                let taken = heaps[heap].minus(&left)?;
                let mut legal = solver.less(&left.term, &heaps[heap].term)?;
                if let Some(most) = &most_stones {
                    legal =
                        legal.without(&solver.less(&most.term, &taken.term)?, &solver.budget)?;
                }
                choices.set = choices.set.and(&legal, &solver.budget)?;
                order.extend([Number::of(heap as u64), taken]);
                item[heap] = left;
            }
            // A move comes before those that go on to cut further heaps.
            order.push(Number::constant(-1));
            moves.push(Piece { choices, order, item });
        }
        if pattern == Pattern::AnyOrAlike {
            let Piece { mut choices, item: taken, .. } = self.counting(&Number::of(1), None, 1)?;
            let item = heaps.iter().map(|heap| heap.minus(&taken)).collect::<Result<Vec<_>>>()?;
            for left in &item {
                let is_negative = solver.less(&left.term, &Linear::default())?;
                choices.set = choices.set.without(&is_negative, &solver.budget)?;
            }
            moves.push(Piece { choices, order: vec![Number::of(2), taken], item });
        }
        Ok(Some(moves))
    }

    /// What one heap can become, under rules that list what may be taken. Each number comes with its
    /// octal digit.
    pub(crate) fn options(
        self: &Rc<Self>,
        takes: &[(u64, u8)],
        stones: &Number,
    ) -> Result<Vec<Piece<Vec<Number>>>> {
        let (solver, zero, mut options) = (&self.solver, Linear::default(), Vec::new());
        let is_a_heap = solver.less(&zero, &stones.term)?;
        for &(take, digit) in takes {
            let left = stones.minus(&Number::of(take))?;
            let mut add = |mut choices: Choices, is_legal: Set, order: Vec<Number>, item| {
                choices.set = is_legal.and(&is_a_heap, &solver.budget)?;
                options.push(Piece {
                    choices,
                    order: [vec![Number::of(take)], order].concat(),
                    item,
                });
                Result::Ok(())
            };
            let may_be_left = match digit & 3 {
                1 => Some(solver.equal(&left.term, &zero)?),
                2 => Some(solver.less(&zero, &left.term)?),
                3 => Some(solver.less(&left.term, &zero)?.complement()),
                _ => None,
            };
            if let Some(is_legal) = may_be_left {
                add(self.choices(0)?.0, is_legal, vec![Number::of(0)], vec![left.clone()])?;
            }
            if digit & 4 != 0 {
                let Piece { choices, item: smaller, .. } =
                    self.counting(&Number::of(1), None, 1)?;
                let larger = left.minus(&smaller)?;
                let is_legal = solver.less(&larger.term, &smaller.term)?.complement();
                add(choices, is_legal, vec![smaller.clone()], vec![smaller, larger])?;
            }
        }
        Ok(options)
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
        if !rules.only_subtracts() {
            return Err(Limit::Rules.into());
        }
        let fewest = Linear::of(rules.least_take());
        heaps.iter().try_fold(Set::constant(true), |all, heap| {
            all.and(&self.less(heap, &fewest)?, &self.budget)
        })
    }
}
