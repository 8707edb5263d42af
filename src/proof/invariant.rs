//! What the variables of a loop can hold at the start of any turn, and that the loop ends.
//!
//! The sets here speak of the inputs of the run, then of the variables before a turn, and then of the
//! same after it.

use std::rc::Rc;

use super::solver::Solver;
use super::{Choices, Limit, Linear, Number, Piece, Prover, Result, Set, Var};

struct Loop<'a> {
    prover: &'a Rc<Prover>,
    outer: usize,
    start: &'a [Number],
}

impl Prover {
    /// Some values for the variables, which include all that they really reach. `None` if the loop
    /// could not be proved to end, or a variable may become negative.
    ///
    /// `turns` are all the ways through a turn that lead to another. The first unknowns of each are the
    /// variables, and its item is what they become.
    ///
    /// Every value but the first comes straight from a turn. If it `narrows`, the others are dropped, so
    /// that what the last turn did is still known when the loop ends. That makes larger automata.
    pub(crate) fn reachable(
        self: &Rc<Self>,
        start: &[Number],
        turns: &[Piece<Vec<Number>>],
        narrows: bool,
    ) -> Result<Option<Choices>> {
        let (solver, budget) = (&self.solver, &self.solver.budget);
        let (mut reached, outer) = self.region()?;
        let this = Loop { prover: self, outer, start };
        let (turn, goes_negative) = this.relation(turns)?;
        for (index, value) in start.iter().enumerate() {
            if !reached.and(&solver.less(&value.term, &Linear::default())?, budget)?.is_empty() {
                return Ok(None);
            }
            reached =
                reached.and(&solver.equal(&this.before(index).into(), &value.term)?, budget)?;
        }
        let first = reached.clone();
        reached = this.widened(reached)?;
        loop {
            let new = this.after_a_turn(&reached, &turn)?.without(&reached, budget)?;
            if new.is_empty() {
                break;
            }
            reached = reached.or(&this.widened(new)?, budget)?;
        }
        let is_safe = reached.and(&goes_negative, budget)?.is_empty()
            && this.ends(&reached.and(&turn, budget)?)?;
        if is_safe && narrows {
            reached = first.or(&this.after_a_turn(&reached, &turn)?, budget)?;
        }
        Ok(is_safe.then_some(Choices { outer, count: start.len(), set: reached, is_sure: false }))
    }

    /// What is left of the pieces where their first unknowns have values among `allowed`. None is sure.
    pub(crate) fn restricted<T: Clone>(
        &self,
        pieces: &[Piece<T>],
        allowed: &Choices,
    ) -> Result<Vec<Piece<T>>> {
        let mut left = pieces.to_vec();
        for Piece { choices, .. } in &mut left {
            if choices.outer != allowed.outer || choices.count < allowed.count {
                return Err(Limit::Inconsistent.into());
            }
            choices.set = choices.set.and(&allowed.set, &self.solver.budget)?;
            choices.is_sure = false;
        }
        left.retain(|piece| !piece.choices.is_empty());
        Ok(left)
    }
}

impl Loop<'_> {
    fn before(&self, index: usize) -> Var {
        Var(self.outer + index)
    }

    fn after(&self, index: usize) -> Var {
        self.before(self.start.len() + index)
    }

    /// What a turn can do, and where it can make a variable negative, which no set can hold.
    fn relation(&self, turns: &[Piece<Vec<Number>>]) -> Result<(Set, Set)> {
        let (solver, budget) = (&self.prover.solver, &self.prover.solver.budget);
        let mut relation = Set::constant(false);
        let mut goes_negative = Set::constant(false);
        for Piece { choices, item, .. } in turns {
            if choices.outer != self.outer || item.len() != self.start.len() {
                return Err(Limit::Inconsistent.into());
            }
            let own = self.after(0).0..choices.unknowns().end;
            let mut turn = choices.set.clone();
            for (index, value) in item.iter().enumerate() {
                let negative =
                    choices.set.and(&solver.less(&value.term, &Linear::default())?, budget)?;
                goes_negative =
                    goes_negative.or(&negative.forgetting(own.clone(), budget)?, budget)?;
                let result = Solver::input(own.end + index)?;
                turn = turn.and(&solver.equal(&result.into(), &value.term)?, budget)?;
            }
            let closed_up = |var: Var| if var.0 < own.end { var } else { Var(var.0 - own.len()) };
            let turn = turn.forgetting(own.clone(), budget)?.renamed(closed_up, budget)?;
            relation = relation.or(&turn, budget)?;
        }
        Ok((relation, goes_negative))
    }

    fn after_a_turn(&self, values: &Set, turn: &Set) -> Result<Set> {
        let budget = &self.prover.solver.budget;
        let moved = |var: Var| if var.0 < self.outer { var } else { Var(var.0 - self.start.len()) };
        let after = values.and(turn, budget)?.forgetting(self.outer..self.after(0).0, budget)?;
        after.renamed(moved, budget)
    }

    /// Adds every value that has the same remainder as one of these, and lies on the same side of the
    /// start. There are only so many such classes, so the search for what is reached comes to an end.
    /// To compare with an unknown start would make large automata, so 0 stands in for that.
    fn widened(&self, mut values: Set) -> Result<Set> {
        let (solver, budget) = (&self.prover.solver, &self.prover.solver.budget);
        let modulus = self.prover.modulus()?;
        for (index, start) in self.start.iter().enumerate() {
            let var = self.before(index);
            let pivot = Linear::of(start.as_constant().unwrap_or(0));
            let remainder = Number::new(var.into(), self.prover).remainder(modulus)?.term;
            for side in [solver.less(&var.into(), &pivot)?, solver.less(&pivot, &var.into())?] {
                let known = values.and(&side, budget)?;
                for value in (0..modulus).filter(|_| !known.is_empty()) {
                    let is_alike = solver.equal(&remainder, &Linear::of(value))?;
                    let has_one = known.and(&is_alike, budget)?.exists(var, budget)?;
                    values =
                        values.or(&has_one.and(&is_alike, budget)?.and(&side, budget)?, budget)?;
                }
            }
        }
        Ok(values)
    }

    /// Whether some variable falls in every one of these turns, or rises in every one and has a bound.
    fn ends(&self, turns: &Set) -> Result<bool> {
        let (solver, budget) = (&self.prover.solver, &self.prover.solver.budget);
        let always = |low: Var, high: Var| -> Result<bool> {
            Ok(turns.without(&solver.less(&low.into(), &high.into())?, budget)?.is_empty())
        };
        for index in 0..self.start.len() {
            let (before, after) = (self.before(index), self.after(index));
            if always(after, before)? {
                return Ok(true);
            }
            if !always(before, after)? {
                continue;
            }
            let later = before.0 + 1..self.after(self.start.len()).0;
            let values =
                turns.forgetting(later, budget)?.forgetting(self.outer..before.0, budget)?;
            let is_bounded = solver.greatest(&values, before)?.exists(before, budget)?;
            if values.without(&is_bounded, budget)?.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
