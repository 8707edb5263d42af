//! A guess for rules that could be read only in part. If any guess can be proved from such a reading,
//! it is the answer for the sure moves alone.

use super::{CHECKING_STEPS, within_limits};
use crate::proof::certify::{Game, Question, Search, Solution};
use crate::proof::doubt::{FIRST_MODULUS, MAX_MODULUS};
use crate::proof::solver::Solver;
use crate::proof::{Linear, Prover, Result, Set, Var};

/// The first few moves make a simple pattern, or else one that the later moves will spoil.
const MAX_SIDE: u64 = 1 << 8;
/// A period is looked for among the heaps from this size on.
const SETTLED: u64 = 64;

/// An answer that has not been held against the doubtful moves.
pub(crate) struct Candidate {
    set: Set,
    /// The remainders by this are what a reading of the rules should keep track of.
    pub(crate) modulus: i128,
}

impl Prover {
    pub(crate) fn candidate(&self, game: &Game, question: Question) -> Result<Option<Candidate>> {
        let search = self.search_below(MAX_SIDE, &game.sure_part(), question, &mut || Ok(None))?;
        let Search::Solved(solution) = search else { return Ok(None) };
        let solver = Solver::new(self.solver.budget.another(CHECKING_STEPS), game.digits());
        let set = solution.set().clone();
        let period = within_limits(period(&set, game.moves().heaps, &solver))?.flatten();
        Ok(Some(Candidate { set, modulus: period.unwrap_or(FIRST_MODULUS) }))
    }

    pub(crate) fn certified(
        &self,
        candidate: &Candidate,
        game: &Game,
        question: Question,
    ) -> Result<Option<Solution>> {
        let solver = Solver::new(self.solver.budget.another(CHECKING_STEPS), game.digits());
        Ok(within_limits(game.certify(question, candidate.set.clone(), &solver))?.flatten())
    }
}

/// The least number of stones that can be added to any large heap without leaving the set.
fn period(set: &Set, heaps: usize, solver: &Solver) -> Result<Option<i128>> {
    let budget = &solver.budget;
    'periods: for period in FIRST_MODULUS..=MAX_MODULUS {
        for heap in 0..heaps {
            // One more term stands for the Grundy number, if the set has that.
            let mut later: Vec<Linear> = (0..=heaps).map(|index| Var(index).into()).collect();
            later[heap] = later[heap].shifted(period)?;
            let is_early = solver.less(&Var(heap).into(), &Linear::of(SETTLED))?;
            let settled = set.without(&is_early, budget)?;
            if !settled.without(&solver.apply(set, &later)?, budget)?.is_empty() {
                continue 'periods;
            }
        }
        return Ok(Some(period));
    }
    Ok(None)
}
