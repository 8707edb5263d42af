//! Why a theorem about a game is true, in short tables that a pupil can check with a pencil.
//!
//! One table shows that no move joins two winning forms, and the other gives a move into one from every
//! other position. Rows are guessed from examples. Each is then proved as it stands, and so is that the
//! rows cover every case. The theorem never rests on them.

mod board;
mod conditions;
mod describe;
mod grundy;
mod moves;
mod replies;
mod separation;

use self::board::Board;
pub(crate) use self::grundy::HeapArgument;
pub(crate) use self::moves::{Amount, Change, Move};
pub(crate) use self::replies::Reply;
pub(crate) use self::separation::{Outcome, Reason};
use super::guess::within_limits;
use super::solver::Solver;
use super::{Digits, Folded, Formula, Linear, MoveSets, Prover, Result, Set, Term, Var};

/// A longer table is no reason that anyone could give at a poster.
const MAX_ROWS: usize = 12;
/// The steps for finding one table.
const STEPS: u64 = 30_000_000;

/// The two tables, where they were found.
///
/// Their rows speak of the heaps, then of the remainder if there is one, and then of the number that a
/// player chooses in a move.
#[derive(Default)]
pub(crate) struct Argument {
    pub(crate) reasons: Option<Vec<Reason>>,
    pub(crate) replies: Option<Vec<Reply>>,
    /// Whether each row stands also for itself with the two heaps swapped.
    pub(crate) is_mirrored: bool,
    /// A heap's remainder by a number that the other heaps give.
    pub(crate) remainder: Option<Term>,
}

impl Prover {
    /// The tables for the winning forms of a game, which are those that `theorem` says.
    pub(crate) fn argument(
        &self,
        moves: &MoveSets,
        theorem: Option<&Formula>,
        forms: &Set,
    ) -> Result<Argument> {
        let solver = &self.solver_for_tables(moves.digits);
        let find = || match Board::new(moves, moves.heaps, theorem, solver)? {
            Some(board) => board.mirrored_if_it_can_be(forms)?.argument(forms),
            None => Ok(Argument::default()),
        };
        Ok(within_limits(find())?.unwrap_or_default())
    }

    /// The same where a number in the position sets the period. The remainder counts as one more heap.
    pub(crate) fn folded_argument(&self, moves: &MoveSets, folded: &Folded) -> Result<Argument> {
        let (solver, fold) = (&self.solver_for_tables(moves.digits), folded.fold());
        let find = || {
            // Where the fold does not apply, that heap is not the remainder that the rows would call it.
            let applies = moves.existing.without(&fold.applies, &solver.budget)?.is_empty();
            let Some(remainder) = Term::Heap(fold.heap).folded(fold).filter(|_| applies) else {
                return Ok(Argument::default());
            };
            let (wider, forms) = folded.with_the_remainder(moves, solver)?;
            let theorem = solver.formula_among(&forms, &wider.existing, wider.heaps)?;
            match Board::new(&wider, moves.heaps, theorem.as_ref(), solver)? {
                Some(board) => {
                    Ok(Argument { remainder: Some(remainder), ..board.argument(&forms)? })
                }
                None => Ok(Argument::default()),
            }
        };
        Ok(within_limits(find())?.unwrap_or_default())
    }

    /// Replies from each position that may be `received` into the `known` forms. No row is about a game
    /// that is over.
    pub(super) fn replies_between(
        &self,
        moves: &MoveSets,
        received: &Set,
        known: &Set,
    ) -> Result<Option<Vec<Reply>>> {
        let solver = &self.solver_for_tables(moves.digits);
        let find = || {
            let theorem = solver.formula_between(known, received, moves.heaps)?;
            match Board::new(moves, moves.heaps, theorem.as_ref(), solver)? {
                Some(board) => {
                    let over = moves.finished(&solver.budget)?;
                    board.replies(received, known, &received.or(&over, &solver.budget)?)
                }
                None => Ok(None),
            }
        };
        Ok(within_limits(find())?.flatten())
    }

    fn solver_for_tables(&self, digits: Digits) -> Solver {
        Solver::new(self.solver.budget.another(STEPS), digits)
    }
}

impl Board<'_> {
    fn argument(&self, forms: &Set) -> Result<Argument> {
        let others = self.unfinished.without(forms, self.budget())?;
        let find = || match self.replies(&others, &self.safe_to_leave(forms)?, &self.existing)? {
            None if self.width == 1 && !self.splits() => self.by_the_next_form(&others, forms),
            found => Ok(found),
        };
        let replies = within_limits(find())?.flatten();
        let solver = &Solver::new(self.budget().another(STEPS), self.solver.digits);
        let reasons = within_limits(Board { solver, ..self.clone() }.reasons(forms))?.flatten();
        Ok(Argument { reasons, replies, is_mirrored: self.is_mirrored, remainder: None })
    }

    /// The winning forms. After a split they are also two equal heaps, in which every move can be copied.
    /// That holds where the last move wins, and no other game that splits has a theorem.
    fn safe_to_leave(&self, forms: &Set) -> Result<Set> {
        if !self.splits() {
            return Ok(forms.clone());
        }
        let (first, second) = (Linear::from(Var(0)), Linear::from(Var(1)));
        let alone = forms.and(&self.solver.equal(&second, &Linear::default())?, self.budget())?;
        alone.or(&self.solver.equal(&first, &second)?, self.budget())
    }
}
