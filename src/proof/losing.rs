//! Who wins, for heaps of every size, certified from the moves.
//!
//! A game that always ends has exactly one set of losing positions: the set that no move stays
//! inside, and that every other position can move into. We guess that set and check both halves, so
//! a wrong guess could only give "unknown". For Nim, the check is Bouton's theorem.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::solver::Solver;
use super::{Limit, Linear, MAX_TRACKS, Number, Prover, Result, Set, Var};

/// The losing sets that have been certified, by number of heaps. Heap `i` is `Var(i)`.
#[derive(Default)]
pub(crate) struct Certificates(RefCell<FxHashMap<usize, Set>>);

impl Prover {
    /// Whether the player to move loses from these heaps in this run.
    pub(crate) fn is_losing(&self, heaps: &[Number]) -> Result<bool> {
        let terms: Vec<Linear> = heaps.iter().map(|heap| heap.term.clone()).collect();
        self.decide(|| self.solver.apply(&self.losing_set(terms.len())?, &terms))
    }

    pub(super) fn losing_set(&self, heaps: usize) -> Result<Set> {
        if let Some(set) = self.certificates.0.borrow().get(&heaps) {
            return Ok(set.clone());
        }
        if heaps >= MAX_TRACKS {
            return Err(Limit::Unknowns.into());
        }
        let vars: Vec<Var> = (0..heaps).map(Var).collect();
        let guess =
            Set::by_columns(&vars, |column| column.count_ones() % 2 == 0, &self.solver.budget)?;
        if !is_the_losing_set(&self.solver, &guess, heaps)? {
            return Err(Limit::Inconsistent.into());
        }
        self.certificates.0.borrow_mut().insert(heaps, guess.clone());
        Ok(guess)
    }
}

/// A move makes one heap smaller, so every game ends.
fn is_the_losing_set(solver: &Solver, guess: &Set, heaps: usize) -> Result<bool> {
    let (budget, left) = (&solver.budget, Var(heaps));
    let mut without_a_way_in = guess.complement();
    for heap in (0..heaps).map(Var) {
        let lands_inside = guess.renamed(|var| if var == heap { left } else { var }, budget)?;
        let is_smaller = solver.less(&left.into(), &heap.into())?;
        let has_a_way_in = lands_inside.and(&is_smaller, budget)?.exists(left, budget)?;
        if !has_a_way_in.and(guess, budget)?.is_empty() {
            return Ok(false);
        }
        without_a_way_in = without_a_way_in.without(&has_a_way_in, budget)?;
    }
    Ok(without_a_way_in.is_empty())
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::super::budget::Budget;
    use super::*;
    use crate::game::Unlimited;

    #[test]
    fn only_the_true_losing_set_is_certified() {
        let solver = Solver::new(Budget::new(Rc::new(Unlimited)));
        // Every rule about columns that allows a column of zeros.
        let certified = (1..256_usize).step_by(2).filter(|allowed| {
            let guess = Set::by_columns(
                &[Var(0), Var(1), Var(2)],
                |column| allowed >> column & 1 == 1,
                &solver.budget,
            );
            is_the_losing_set(&solver, &guess.unwrap(), 3).unwrap()
        });
        assert_eq!(certified.collect::<Vec<_>>(), [0b0110_1001]);
    }
}
