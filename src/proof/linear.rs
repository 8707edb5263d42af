//! Sums of multiples of natural-valued variables, with exact coefficients.

use super::{Limit, Result};

/// A variable that ranges over the natural numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Var(pub(crate) usize);

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Linear {
    /// In order of variable, with no zero coefficient.
    terms: Vec<(Var, i128)>,
    constant: i128,
}

/// Leaves room for the sums that building an automaton makes.
fn checked(value: Option<i128>) -> Result<i128> {
    Ok(value.filter(|value| value.unsigned_abs() < 1 << 110).ok_or(Limit::Overflow)?)
}

impl From<Var> for Linear {
    fn from(var: Var) -> Self {
        Self { terms: vec![(var, 1)], constant: 0 }
    }
}

impl Linear {
    pub(crate) fn of(constant: impl Into<i128>) -> Self {
        Self { terms: Vec::new(), constant: constant.into() }
    }

    pub(crate) fn terms(&self) -> &[(Var, i128)] {
        &self.terms
    }

    pub(crate) fn constant(&self) -> i128 {
        self.constant
    }

    pub(crate) fn as_constant(&self) -> Option<i128> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub(super) fn as_var(&self) -> Option<Var> {
        match (&self.terms[..], self.constant) {
            (&[(var, 1)], 0) => Some(var),
            _ => None,
        }
    }

    /// Whether its form alone shows that it is never negative.
    pub(super) fn is_natural(&self) -> bool {
        self.constant >= 0 && self.terms.iter().all(|&(_, factor)| factor > 0)
    }

    /// `self + factor * other`.
    pub(super) fn plus_times(&self, factor: i128, other: &Self) -> Result<Self> {
        let add = |own: i128, other: i128| {
            checked(other.checked_mul(factor).and_then(|n| n.checked_add(own)))
        };
        let mut terms = self.terms.clone();
        for &(var, coefficient) in &other.terms {
            match terms.binary_search_by_key(&var, |&(var, _)| var) {
                Ok(index) => terms[index].1 = add(terms[index].1, coefficient)?,
                Err(index) => terms.insert(index, (var, add(0, coefficient)?)),
            }
        }
        terms.retain(|&(_, coefficient)| coefficient != 0);
        Ok(Self { terms, constant: add(self.constant, other.constant)? })
    }

    pub(super) fn plus(&self, other: &Self) -> Result<Self> {
        self.plus_times(1, other)
    }

    pub(super) fn minus(&self, other: &Self) -> Result<Self> {
        self.plus_times(-1, other)
    }

    pub(super) fn times(&self, factor: i128) -> Result<Self> {
        Self::default().plus_times(factor, self)
    }

    pub(super) fn shifted(&self, by: i128) -> Result<Self> {
        self.plus(&Self::of(by))
    }

    /// Applies `f` to each coefficient and to the constant.
    pub(super) fn map(&self, f: impl Fn(i128) -> i128) -> Self {
        let terms = self.terms.iter().map(|&(var, factor)| (var, f(factor)));
        Self {
            terms: terms.filter(|&(_, factor)| factor != 0).collect(),
            constant: f(self.constant),
        }
    }

    pub(super) fn substitute(&self, var: Var, value: &Self) -> Result<Self> {
        let factor = self.terms.iter().find(|term| term.0 == var).map_or(0, |term| term.1);
        self.plus_times(-factor, &var.into())?.plus_times(factor, value)
    }

    pub(super) fn evaluate(&self, mut value_of: impl FnMut(Var) -> Result<i128>) -> Result<i128> {
        self.terms.iter().try_fold(self.constant, |sum, &(var, factor)| {
            let value = value_of(var)?;
            // The usual factor, and a browser is slow to multiply 128 bits.
            let term = if factor == 1 { Some(value) } else { value.checked_mul(factor) };
            checked(term.and_then(|term| term.checked_add(sum)))
        })
    }
}
