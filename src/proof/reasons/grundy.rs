//! The tables for one heap of a sum: no move keeps its Grundy number, and some move reaches each smaller one.

use super::board::Board;
use super::{MAX_ROWS, Reply};
use crate::proof::guess::within_limits;
use crate::proof::{Condition, Linear, MoveSets, Prover, Result, Set, Solution, Var};

/// The most characters in the code for the heaps of a class.
const MAX_CONDITION: usize = 80;

pub(crate) enum HeapArgument {
    /// The heap never splits, and is its own Grundy number. So its moves are those of Nim.
    Nim,
    Classes {
        /// Between them they have every heap.
        classes: Vec<Class>,
        /// Each leads from a larger Grundy number to the one beside it.
        replies: Option<Vec<(usize, Reply)>>,
        /// Two heaps that a move leaves count as the XOR of their numbers.
        splits: bool,
    },
}

pub(crate) struct Class {
    pub(crate) heaps: Condition,
    pub(crate) grundy: usize,
    /// A move from one of these heaps leaves one of these Grundy numbers.
    pub(crate) reached: Vec<usize>,
}

impl Prover {
    /// The tables for a heap that has only a few Grundy numbers, or is a heap of Nim.
    pub(crate) fn heap_argument(
        &self,
        moves: &MoveSets,
        grundy: &Solution,
    ) -> Result<Option<HeapArgument>> {
        let solver = &self.solver_for_tables(moves.digits);
        let find = || {
            let Some(board) = Board::new(moves, 1, None, solver)? else { return Ok(None) };
            let is_its_own = solver.equal(&Var(0).into(), &Var(1).into())?;
            if !board.splits() && grundy.set().is_same(&is_its_own, &solver.budget)? {
                return Ok(Some(HeapArgument::Nim));
            }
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
        let (budget, left) = (self.budget(), self.left_by_a_move(sets)?);
        let (mut classes, mut replies) = (Vec::new(), Some(Vec::new()));
        let mut larger = self.existing.clone();
        for (grundy, set) in sets.iter().enumerate() {
            let formula = self.solver.formula_among(set, &self.existing, 1)?;
            let Some(formula) = formula.filter(|formula| formula.code().len() <= MAX_CONDITION)
            else {
                return Ok(None);
            };
            let landings = self.landings(&self.possible.and(set, budget)?)?;
            let mut reached = Vec::new();
            for (other, set) in left.iter().enumerate() {
                reached.extend((!landings.and(set, budget)?.is_empty()).then_some(other));
            }
            // A doubtful move may seem to keep the number.
            if reached.contains(&grundy) {
                return Ok(None);
            }
            if !set.is_empty() {
                classes.push(Class { heaps: formula.condition().clone(), grundy, reached });
            }

            larger = larger.without(set, budget)?;
            if let Some(mut all) = replies.take() {
                let board = Board { theorem: Some(&formula), ..self.clone() };
                if let Some(rows) = board.replies(&larger, &left[grundy], &self.existing)? {
                    all.extend(rows.into_iter().map(|row| (grundy, row)));
                    replies = (all.len() <= MAX_ROWS).then_some(all);
                }
            }
        }
        Ok(Some(HeapArgument::Classes { classes, replies, splits: self.splits() }))
    }

    /// Item `i` has what a move may leave that has the Grundy number `i`.
    fn left_by_a_move(&self, sets: &[Set]) -> Result<Vec<Set>> {
        if !self.splits() {
            return Ok(sets.to_vec());
        }
        let budget = self.budget();
        let mut left = vec![Set::constant(false); sets.len().next_power_of_two()];
        for (other, second) in sets.iter().enumerate() {
            let second = second.renamed(|_| Var(1), budget)?;
            for (one, first) in sets.iter().enumerate() {
                left[one ^ other] = left[one ^ other].or(&first.and(&second, budget)?, budget)?;
            }
        }
        Ok(left)
    }
}
