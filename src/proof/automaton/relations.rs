//! The relations that all others are built from.

use super::{Digits, Set, tracks, translation};
use crate::proof::budget::Budget;
use crate::proof::{Linear, Result, Var};

/// What is said about a linear form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Comparison {
    IsZero,
    IsNegative,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BitOp {
    And,
    Or,
    Xor,
}

impl BitOp {
    pub(crate) fn apply(self, a: i128, b: i128) -> i128 {
        match self {
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
        }
    }
}

/// What each column of digits adds to the form.
pub(super) fn column_sums(form: &Linear) -> Vec<i128> {
    let mut sums = vec![0];
    for &(_, factor) in form.terms() {
        sums.extend(sums.clone().into_iter().map(|sum| sum + factor));
    }
    sums
}

impl Set {
    /// The state is the carry: what the digits so far add to the digits still to come. An equation
    /// has no carry once a digit of the sum has come out as 1.
    pub(crate) fn comparing(
        form: &Linear,
        comparison: Comparison,
        digits: Digits,
        budget: &Budget,
    ) -> Result<Self> {
        if digits == Digits::Fibonacci {
            return Self::comparing_in_fibonacci(form, comparison, budget);
        }
        let vars = tracks(form.terms().iter().map(|&(var, _)| var))?;
        let sums = column_sums(form);
        Self::build(vars, digits, &Some(form.constant()), budget, |&carry, states, row| {
            row.extend(sums.iter().map(|sum| {
                let total = carry.map(|carry| carry + sum);
                let total =
                    total.filter(|total| comparison == Comparison::IsNegative || total % 2 == 0);
                states.number(&total.map(|total| total >> 1))
            }));
            Ok(carry.is_some_and(|carry| match comparison {
                Comparison::IsZero => carry == 0,
                Comparison::IsNegative => carry < 0,
            }))
        })
    }

    /// The last variable is the result of the operation on the first two.
    pub(crate) fn bit_operation(op: BitOp, vars: [Var; 3], budget: &Budget) -> Result<Self> {
        let digit = |column: usize, index: usize| (column >> index & 1) as i128;
        let is_right = |column| op.apply(digit(column, 0), digit(column, 1)) == digit(column, 2);
        Self::by_columns(&vars, is_right, budget)
    }

    /// `Var(1)` has just the highest 1 of `Var(0)`, which is not 0. A state says whether that has been passed.
    pub(crate) fn highest_binary_digit(budget: &Budget) -> Result<Self> {
        let vars = vec![Var(0), Var(1)];
        Self::build(vars, Digits::Binary, &Some(false), budget, |&passed, states, row| {
            row.extend((0..4).map(|column| {
                states.number(&match (passed, column) {
                    (Some(false), 0b00 | 0b01) => Some(false),
                    (Some(false), 0b11) | (Some(true), 0b00) => Some(true),
                    _ => None,
                })
            }));
            Ok(passed == Some(true))
        })
    }

    /// The tuples in which every column of binary digits is allowed, as a column of zeros must be. Bit `i`
    /// of a column is the digit of `vars[i]`.
    pub(crate) fn by_columns(
        vars: &[Var],
        is_allowed: impl Fn(usize) -> bool,
        budget: &Budget,
    ) -> Result<Self> {
        let tracks = tracks(vars.iter().copied())?;
        let columns = translation(&tracks, vars);
        Self::build(tracks, Digits::Binary, &true, budget, |&is_fine, states, row| {
            row.extend(
                columns.iter().map(|&column| states.number(&(is_fine && is_allowed(column)))),
            );
            Ok(is_fine)
        })
    }
}
