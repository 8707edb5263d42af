//! A student's rules that are an octal game in other words, as those for dominoes on a strip are.
//!
//! To check the Grundy numbers of a game that splits heaps takes automata that grow with the square of
//! the period. The theorem of Guy and Smith needs none, and holds for any rules that have the same moves.

use super::{Game, MoveSets, Search, Solution, Step};
use crate::game::Rules;
use crate::proof::solver::Solver;
use crate::proof::{Error, Limit, Linear, Prover, Result, Set, Var};

/// The most stones that a move may take.
const MOST_TAKEN: i128 = 16;
/// The steps for comparing the moves, and the small steps for finding a period.
const COMPARING_STEPS: u64 = 5_000_000;
const PERIOD_STEPS: u64 = 5_000_000;
/// The variables for the two heaps that a move leaves, after that for the heap.
const PARTS: [Var; 2] = [Var(1), Var(2)];

impl Prover {
    /// The Grundy numbers of one heap, if its moves are those of an octal game whose period is soon found.
    pub(crate) fn grundy_as_octal(&self, game: &Game) -> Result<Option<Solution>> {
        let solver = Solver::new(self.solver.budget.another(COMPARING_STEPS), game.digits());
        let mut search = Ok(None);
        let has_ended = solver.budget.context().within(PERIOD_STEPS + COMPARING_STEPS, &mut || {
            search = game.moves.octal_digits(&solver).and_then(|digits| match digits {
                Some(digits) => self.grundy_by_period(&Rules::of_octal_digits(digits)),
                None => Ok(None),
            });
        });
        match search {
            _ if !has_ended => Ok(None),
            Ok(Some(Search::Solved(solution))) => {
                Ok(Some(Solution { ending: game.ending.clone(), ..solution }))
            }
            Ok(_) | Err(Error::Limit(Limit::Size)) => Ok(None),
            Err(error) => Err(error),
        }
    }
}

impl MoveSets {
    /// The digits of the octal game that splits heaps, and has just these moves but for empty heaps and
    /// the order of the parts. Neither matters, as an empty heap is then found to have no move.
    fn octal_digits(&self, solver: &Solver) -> Result<Option<Vec<u8>>> {
        let budget = &solver.budget;
        let is_plain = self.heaps == 1 && self.is_exact() && self.existing.complement().is_empty();
        if !is_plain || self.steps.iter().map(|step| step.after.len()).max() != Some(2) {
            return Ok(None);
        }
        let mut rest = Set::constant(false);
        for step in &self.steps {
            rest = rest.or(&as_two_parts(step, solver)?, budget)?;
        }

        let [first, second] = PARTS.map(Linear::from);
        let first_is_empty = solver.equal(&first, &Linear::default())?;
        let second_is_empty = solver.equal(&second, &Linear::default())?;
        let no_heap = first_is_empty.and(&second_is_empty, budget)?;
        let at_most_one = first_is_empty.or(&second_is_empty, budget)?;
        let leaving =
            [no_heap.clone(), at_most_one.without(&no_heap, budget)?, at_most_one.complement()];

        let mut digits = Vec::new();
        for taken in 0..=MOST_TAKEN {
            let takes = solver.equal(&Var(0).into(), &first.plus(&second)?.shifted(taken)?)?;
            let mut digit = 0;
            // A move that takes nothing must split the heap.
            for heaps in (0..3).filter(|&heaps| taken > 0 || heaps == 2) {
                let moves = takes.and(&leaving[heaps], budget)?;
                if moves.without(&rest, budget)?.is_empty() {
                    digit |= 1 << heaps;
                    rest = rest.without(&moves, budget)?;
                }
            }
            digits.push(digit);
            if rest.is_empty() {
                return Ok(digits.iter().any(|digit| digit & 4 != 0).then_some(digits));
            }
        }
        Ok(None)
    }
}

/// Moves that leave two heaps or fewer, with their parts in both orders and 0 for one that is missing.
fn as_two_parts(step: &Step, solver: &Solver) -> Result<Set> {
    let budget = &solver.budget;
    let part = |index: usize| step.after.get(index).map_or(Linear::default(), |&var| var.into());
    let moves =
        solver.image(&step.relation, step.changed(1).end, &[Var(0).into(), part(0), part(1)])?;
    let swapped = moves.renamed(|var| [Var(0), PARTS[1], PARTS[0]][var.0], budget)?;
    moves.or(&swapped, budget)
}
