//! The tables for one heap of a sum: no move keeps its Grundy number, and some move reaches each smaller one.

use super::board::Board;
use super::{MAX_ROWS, Reply};
use crate::proof::guess::within_limits;
use crate::proof::{Condition, Linear, MoveSets, Prover, Result, Set, Solution, Var};

/// The most characters in the code for the heaps of a class.
const MAX_CONDITION: usize = 80;

pub(crate) struct HeapArgument {
    /// Item `i` has the heaps whose Grundy number is `i`. There are no others.
    pub(crate) classes: Vec<Class>,
    /// Each leads from a larger Grundy number to the one beside it.
    pub(crate) replies: Option<Vec<(usize, Reply)>>,
}

pub(crate) struct Class {
    pub(crate) heaps: Condition,
    /// A move from one of these heaps leaves one of these Grundy numbers.
    pub(crate) reached: Vec<usize>,
}

impl Prover {
    /// The tables for a heap that never splits, if it has only a few Grundy numbers.
    pub(crate) fn heap_argument(
        &self,
        moves: &MoveSets,
        grundy: &Solution,
    ) -> Result<Option<HeapArgument>> {
        let solver = &self.solver_for_tables(moves.digits);
        let find = || {
            let Some(board) = Board::new(moves, 1, None, solver)? else { return Ok(None) };
            let (mut rest, mut sets) = (board.existing.clone(), Vec::new());
            while !rest.is_empty() {
                if sets.len() == MAX_ROWS {
                    return Ok(None);
                }
                let set =
                    solver.apply(grundy.set(), &[Var(0).into(), Linear::of(sets.len() as u64)])?;
                rest = rest.without(&set, &solver.budget)?;
                sets.push(set);
            }
            board.heap_argument(&sets)
        };
        Ok(within_limits(find())?.flatten())
    }
}

impl Board<'_> {
    /// Item `i` of `sets` has the heaps whose Grundy number is `i`.
    fn heap_argument(&self, sets: &[Set]) -> Result<Option<HeapArgument>> {
        let budget = self.budget();
        let (mut classes, mut replies) = (Vec::new(), Some(Vec::new()));
        let mut larger = self.existing.clone();
        for (value, set) in sets.iter().enumerate() {
            let formula = self.solver.formula_among(set, &self.existing, 1)?;
            let Some(formula) = formula.filter(|formula| formula.code().len() <= MAX_CONDITION)
            else {
                return Ok(None);
            };
            let landings = self.landings(&self.possible.and(set, budget)?)?;
            let mut reached = Vec::new();
            for (other, set) in sets.iter().enumerate() {
                reached.extend((!landings.and(set, budget)?.is_empty()).then_some(other));
            }
            // A doubtful move may seem to keep the number.
            if reached.contains(&value) {
                return Ok(None);
            }
            classes.push(Class { heaps: formula.condition().clone(), reached });

            larger = larger.without(set, budget)?;
            if let Some(mut all) = replies.take() {
                let board = Board { theorem: Some(&formula), ..self.clone() };
                if let Some(rows) = board.replies(&larger, set, &self.existing)? {
                    all.extend(rows.into_iter().map(|row| (value, row)));
                    replies = (all.len() <= MAX_ROWS).then_some(all);
                }
            }
        }
        Ok(Some(HeapArgument { classes, replies }))
    }
}
