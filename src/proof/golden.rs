//! The golden ratio and the Fibonacci numbers, which Fibonacci digits can tell.

use super::solver::Solver;
use super::{Digits, Limit, Linear, Number, Result, Set, Var};
use crate::game::Heap;

impl Solver {
    /// `term` times the golden ratio, rounded down, where `term` is not negative.
    ///
    /// Moving the digits of n - 1 one place up gives one less than that, for any n from 1 on.
    pub(super) fn golden(&self, term: Linear) -> Result<Linear> {
        let relation = match self.golden_ratio.get() {
            Some(relation) => relation,
            None => {
                let [n, product] = [0, 1].map(|index| Linear::from(Var(index)));
                let shift = Set::fibonacci_shift(&self.budget)?;
                let from_one = self.apply(&shift, &[n.shifted(-1)?, product.shifted(-1)?])?;
                let at_zero = self.equal(&n.plus(&product)?, &Linear::default())?;
                let relation = from_one.or(&at_zero, &self.budget)?;
                self.golden_ratio.get_or_init(|| relation)
            }
        };
        Ok(self.choose(relation, vec![term])?.into())
    }

    pub(super) fn is_fibonacci(&self, term: Linear) -> Result<Set> {
        self.apply(&Set::fibonacci_numbers(&self.budget)?, &[term])
    }
}

impl Number {
    /// It must not be a constant.
    pub(crate) fn golden(&self) -> Result<Self> {
        let prover = self.prover.as_ref().ok_or(Limit::Inconsistent)?;
        prover.require(Digits::Fibonacci)?;
        let product = |term| Result::Ok(Self::new(prover.solver.golden(term)?, prover));
        if self.is_negative()? {
            // The ratio is irrational, so the product is never whole.
            Self::constant(-1).minus(&product(self.term.times(-1)?)?)
        } else {
            product(self.term.clone())
        }
    }

    /// It must not be a constant.
    pub(crate) fn is_fibonacci(&self) -> Result<bool> {
        let prover = self.prover.as_ref().ok_or(Limit::Inconsistent)?;
        prover.require(Digits::Fibonacci)?;
        prover.decide(|| prover.solver.is_fibonacci(self.term.clone()))
    }
}
