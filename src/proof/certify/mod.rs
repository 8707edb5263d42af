//! Who wins a game and its Grundy numbers, certified from its moves.
//!
//! In a game that ends, each is the one solution of an equation between a position and its moves. So a
//! guess may come from anywhere, and only what is in this folder is trusted.

mod apart;
mod cuts;
mod doubtful;
mod ending;
mod folded;
mod losing;
mod moves;
mod octal;
mod parts;
mod playing;
mod sums;

use std::rc::Rc;

pub(crate) use self::ending::{Ending, Measure};
pub(in crate::proof) use self::folded::Unfolded;
pub(crate) use self::folded::{Folded, Winner};
pub(in crate::proof) use self::moves::Step;
pub(crate) use self::moves::{Listed, MoveSets, Reading};
use super::automaton::BitOp;
use super::choices::terms;
use super::solver::Solver;
use super::{Digits, Limit, Linear, Number, Prover, Result, Set, Var};

/// Variables for Grundy numbers, beyond those of any move.
const VALUE: Var = Var(60);
const SO_FAR: Var = Var(61);
const OF_PART: Var = Var(62);

/// A game that has been proved to end.
pub(crate) struct Game {
    pub(in crate::proof) moves: MoveSets,
    ending: Vec<Measure>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    /// The positions that lose for the player to move.
    Winner { is_misere: bool },
    /// Each position with its Grundy number after it. The parts of a split heap are played side by side.
    Grundy,
}

/// The proved answer to a question.
#[derive(Clone)]
pub(crate) struct Solution {
    set: Set,
    digits: Digits,
    /// The measures that show that the game ends, as in a dictionary.
    ending: Vec<Measure>,
}

pub(crate) enum Search {
    Solved(Solution),
    /// The heaps below this showed no pattern that holds.
    NoPattern(u64),
}

impl Solution {
    pub(crate) fn set(&self) -> &Set {
        &self.set
    }

    pub(crate) fn digits(&self) -> Digits {
        self.digits
    }

    pub(crate) fn ending(&self) -> &[Measure] {
        &self.ending
    }
}

impl Game {
    pub(crate) fn moves(&self) -> &MoveSets {
        &self.moves
    }

    pub(crate) fn digits(&self) -> Digits {
        self.moves.digits
    }

    /// The guess as a solution, if it is right.
    pub(in crate::proof) fn certify(
        &self,
        question: Question,
        guess: Set,
        solver: &Solver,
    ) -> Result<Option<Solution>> {
        let is_right = match question {
            Question::Winner { is_misere } => self.is_the_losing_set(&guess, is_misere, solver)?,
            Question::Grundy => self.are_the_grundy_numbers(&guess, solver)?,
        };
        let is_right = is_right && self.withstands_doubt(question, &guess, solver)?;
        Ok(is_right.then(|| Solution {
            set: guess,
            digits: self.digits(),
            ending: self.ending.clone(),
        }))
    }

    fn is_the_losing_set(&self, guess: &Set, is_misere: bool, solver: &Solver) -> Result<bool> {
        let (moves, budget) = (&self.moves, &solver.budget);
        if moves.changes_the_number_of_heaps() {
            return Err(Limit::Inconsistent.into());
        }
        let candidates = if is_misere { &moves.unfinished } else { &moves.existing };
        let ways_in = moves.steps.iter().map(|step| moves.leading_into(step, guess, budget));
        losing::is_the_losing_set(guess, candidates, ways_in, budget)
    }

    /// Every position has a number. No move keeps that number, and some move reaches each smaller one.
    fn are_the_grundy_numbers(&self, guess: &Set, solver: &Solver) -> Result<bool> {
        let (heaps, budget) = (self.moves.heaps, &solver.budget);
        if !guess.exists(Var(heaps), budget)?.is_same(&self.moves.existing, budget)? {
            return Ok(false);
        }
        let claimed = guess.renamed(|var| if var.0 == heaps { VALUE } else { var }, budget)?;
        let is_smaller = solver.less(&VALUE.into(), &Var(heaps).into())?;
        let mut unreached = guess.and(&is_smaller, budget)?.exists(Var(heaps), budget)?;
        for step in &self.moves.steps {
            let reached = self.values_after(step, guess, solver)?;
            if !reached.and(&claimed, budget)?.is_empty() {
                return Ok(false);
            }
            unreached = unreached.without(&reached, budget)?;
        }
        Ok(unreached.is_empty())
    }

    /// Each position with each `VALUE` that the guess gives to one of its moves of this kind.
    fn values_after(&self, step: &Step, guess: &Set, solver: &Solver) -> Result<Set> {
        let (heaps, budget) = (self.moves.heaps, &solver.budget);
        let value_of = |part: &[Var], value: Var| {
            guess.renamed(|var| part.get(var.0).copied().unwrap_or(value), budget)
        };
        let mut reached = step.relation.clone();
        if step.after.is_empty() {
            // A move that leaves no heaps ends the game.
            return reached.and(&solver.equal(&VALUE.into(), &Linear::default())?, budget);
        }
        for (index, part) in step.after.chunks(heaps).enumerate() {
            if index == 0 {
                reached = reached.and(&value_of(part, VALUE)?, budget)?;
            } else {
                let is_the_xor = Set::bit_operation(BitOp::Xor, [SO_FAR, OF_PART, VALUE], budget)?;
                let adding =
                    value_of(part, OF_PART)?.and(&is_the_xor, budget)?.exists(OF_PART, budget)?;
                reached = reached.renamed(|var| if var == VALUE { SO_FAR } else { var }, budget)?;
                reached = reached.and(&adding, budget)?.exists(SO_FAR, budget)?;
            }
            for &var in part.iter().filter(|var| var.0 >= heaps) {
                reached = reached.exists(var, budget)?;
            }
        }
        Ok(reached)
    }
}

impl Prover {
    /// Whether these heaps lose for the player to move, in this run.
    pub(crate) fn loses(&self, winner: &Solution, heaps: &[Number]) -> Result<bool> {
        self.require(winner.digits)?;
        self.decide(|| self.solver.apply(&winner.set, &terms(heaps)))
    }

    /// The Grundy number of these heaps, which must exist.
    pub(crate) fn grundy_of(
        self: &Rc<Self>,
        grundy: &Solution,
        heaps: &[Number],
    ) -> Result<Number> {
        self.require(grundy.digits)?;
        Ok(Number::new(self.solver.choose(&grundy.set, terms(heaps))?.into(), self))
    }

    /// The same for real heaps.
    pub(crate) fn real_grundy(&self, grundy: &Solution, heaps: &[u64]) -> Result<u128> {
        let heaps: Vec<u128> = heaps.iter().copied().map(u128::from).collect();
        grundy.set.complete(&heaps, &self.solver.budget)
    }
}
