//! An integer that depends on the inputs of a proof.

use std::fmt;
use std::rc::Rc;

use super::automaton::Comparison;
use super::{Error, Limit, Linear, Prover, Result};
use crate::game::Heap;

/// A mathematical integer, with no upper limit. Asking anything about it may split the run.
#[derive(Clone)]
pub(crate) struct Number {
    pub(super) term: Linear,
    /// `None` exactly when the term is a constant.
    pub(super) prover: Option<Rc<Prover>>,
}

impl Number {
    pub(super) fn new(term: Linear, prover: &Rc<Prover>) -> Self {
        Self { prover: term.as_constant().is_none().then(|| Rc::clone(prover)), term }
    }

    pub(crate) fn constant(value: impl Into<i128>) -> Self {
        Self { term: Linear::of(value), prover: None }
    }

    pub(crate) fn as_constant(&self) -> Option<i128> {
        self.term.as_constant()
    }

    /// Whether it is a sum of multiples of the inputs, with no quotient or bit operation in it.
    pub(crate) fn is_linear(&self) -> bool {
        let is_an_input =
            |var| self.prover.as_ref().is_none_or(|prover| prover.solver.definition(var).is_none());
        self.term.terms().iter().all(|&(var, _)| is_an_input(var))
    }

    /// A term made from those of `self` and `other`.
    pub(super) fn joined(&self, other: &Self, term: Linear) -> Self {
        match self.prover.as_ref().or(other.prover.as_ref()) {
            Some(prover) => Self::new(term, prover),
            None => Self { term, prover: None },
        }
    }

    pub(crate) fn is_negative(&self) -> Result<bool> {
        match &self.prover {
            _ if self.term.is_natural() => Ok(false),
            Some(prover) => prover.compare(&self.term, Comparison::IsNegative),
            None => Ok(true),
        }
    }

    fn is_zero(&self) -> Result<bool> {
        match &self.prover {
            Some(prover) => prover.compare(&self.term, Comparison::IsZero),
            None => Ok(self.term.constant() == 0),
        }
    }

    pub(crate) fn has_few_values(&self) -> Result<bool> {
        self.prover.as_ref().map_or(Ok(true), |prover| prover.has_few_values(&self.term))
    }

    /// Its value in this run. That takes a run for each value that it can have.
    pub(crate) fn value(&self) -> Result<i64> {
        let value = match &self.prover {
            Some(prover) => prover.value_of(&self.term)?,
            None => self.term.constant(),
        };
        Ok(i64::try_from(value).map_err(|_| Limit::Overflow)?)
    }
}

impl Heap for Number {
    type Error = Error;

    fn of(stones: u64) -> Self {
        Self::constant(stones)
    }

    fn plus(&self, other: &Self) -> Result<Self> {
        Ok(self.joined(other, self.term.plus(&other.term)?))
    }

    fn minus(&self, other: &Self) -> Result<Self> {
        Ok(self.joined(other, self.term.minus(&other.term)?))
    }

    fn xor(&self, other: &Self) -> Result<Self> {
        self.bit_xor(other)
    }

    fn is_less(&self, other: &Self) -> Result<bool> {
        self.minus(other)?.is_negative()
    }

    fn is_equal(&self, other: &Self) -> Result<bool> {
        self.minus(other)?.is_zero()
    }

    fn is_odd(&self) -> Result<bool> {
        Ok(!self.remainder(2)?.is_zero()?)
    }
}

/// An error on symbolic heaps is never shown: it is raised again with real numbers.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_constant() {
            Some(value) => write!(f, "{value}"),
            None => f.write_str("?"),
        }
    }
}
