//! A game whose moves are known only in part: some are sure, and the others are among the doubtful.
//!
//! An answer that is right for the sure moves alone stays right when moves are added, so long as none
//! of those joins two losing positions, or two with the same Grundy number.

use super::{Game, Question, VALUE};
use crate::proof::solver::Solver;
use crate::proof::{Result, Set, Var};

impl Game {
    /// Whether no doubtful move can spoil an answer that is right for the sure ones.
    pub(super) fn withstands_doubt(
        &self,
        question: Question,
        answer: &Set,
        solver: &Solver,
    ) -> Result<bool> {
        let (moves, budget) = (&self.moves, &solver.budget);
        for step in &moves.doubtful {
            let spoiling = match question {
                Question::Winner { is_misere } => {
                    // In misère play it matters whether a position has any move at all.
                    if is_misere && !step.relation.without(&moves.unfinished, budget)?.is_empty() {
                        return Ok(false);
                    }
                    moves.moves_into(step, answer, budget)?.and(answer, budget)?
                }
                Question::Grundy => {
                    let as_value = |var: Var| if var.0 == moves.heaps { VALUE } else { var };
                    let claimed = answer.renamed(as_value, budget)?;
                    self.values_after(step, answer, solver)?.and(&claimed, budget)?
                }
            };
            if !spoiling.is_empty() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
