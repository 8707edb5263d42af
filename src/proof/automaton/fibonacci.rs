//! The relations that all others are built from, in Fibonacci digits.

use super::{Comparison, Digits, HighestFirst, Set, tracks};
use crate::proof::budget::Budget;
use crate::proof::{Limit, Linear, Result, Var};

/// A larger constant gets a track of its own, since the states grow with the constant.
const SMALL_CONSTANT: i128 = 40;
/// With a larger factor there would be too many states, and their numbers might overflow.
const MAX_FACTOR: i128 = 1_000;
const SPARE: Var = Var(usize::MAX);

/// What the highest digits say about a linear form.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sum {
    Negative,
    Positive,
    /// What the digits so far are worth in the places 1, 2, 3, 5, …, and in the places 1, 1, 2, 3, ….
    Open(i128, i128),
}

/// The most that one column can add to a form and take from it, and the form's constant.
struct Reach {
    up: i128,
    down: i128,
    constant: i128,
}

impl Reach {
    /// With r columns to come, the form ends as u·F(r+1) + w·F(r) + constant, plus what those columns
    /// add. That is at least -down·(F(r+2) - 1), as no two 1s stand together. So the form is at least
    /// g(r) + down + constant, where g(r) = u·F(r+1) + w·F(r) - down·F(r+2). Each g is the sum of the two
    /// before it, so if neither g(0) nor g(1) is negative, none is below the smaller of them. The same
    /// holds the other way up.
    fn sum(&self, u: i128, w: i128) -> Sum {
        let least = (u - self.down).min(u + w - 2 * self.down);
        let most = (u + self.up).max(u + w + 2 * self.up);
        if least >= 0 && least + self.down + self.constant > 0 {
            Sum::Positive
        } else if most <= 0 && most - self.up + self.constant < 0 {
            Sum::Negative
        } else {
            Sum::Open(u, w)
        }
    }
}

impl Set {
    pub(super) fn comparing_in_fibonacci(
        form: &Linear,
        comparison: Comparison,
        budget: &Budget,
    ) -> Result<Self> {
        let constant = form.constant();
        if constant.abs() > SMALL_CONSTANT && form.as_constant().is_none() {
            let form = form.shifted(-constant)?.plus_times(constant.signum(), &SPARE.into())?;
            let set = Self::comparing_in_fibonacci(&form, comparison, budget)?;
            return set
                .and(&Self::just(constant.unsigned_abs(), budget)?, budget)?
                .exists(SPARE, budget);
        }
        let vars = tracks(form.terms().iter().map(|&(var, _)| var))?;
        let factors = form.terms().iter().map(|&(_, factor)| factor);
        if factors.clone().any(|factor| factor.abs() > MAX_FACTOR) {
            return Err(Limit::Size.into());
        }
        let reach = Reach {
            up: factors.clone().map(|factor| factor.max(0)).sum(),
            down: factors.map(|factor| (-factor).max(0)).sum(),
            constant,
        };
        let columns = super::relations::column_sums(form);
        let step = |sum: &Sum, column: usize| match *sum {
            Sum::Open(u, w) => reach.sum(u + w + columns[column], u + columns[column]),
            settled => settled,
        };
        let accepts = |sum: &Sum| match (*sum, comparison) {
            (Sum::Open(u, _), Comparison::IsZero) => u + constant == 0,
            (Sum::Open(u, _), Comparison::IsNegative) => u + constant < 0,
            (Sum::Negative, Comparison::IsNegative) => true,
            (Sum::Negative, Comparison::IsZero) | (Sum::Positive, _) => false,
        };
        HighestFirst::explore(vars, Digits::Fibonacci, &reach.sum(0, 0), budget, step, accepts)?
            .reversed(budget)
    }

    /// The spare variable has this value. A state is the digits that are still to come.
    fn just(value: u128, budget: &Budget) -> Result<Self> {
        let bits = Digits::Fibonacci.spell(value).ok_or(Limit::Overflow)?;
        let step = |rest: &Option<u128>, digit: usize| {
            Ok(rest.filter(|rest| rest & 1 == digit as u128).map(|rest| rest >> 1))
        };
        Self::lowest_first(vec![SPARE], Digits::Fibonacci, Some(bits), budget, step, |rest| {
            *rest == Some(0)
        })
    }

    /// `Var(1)` has the digits of `Var(0)`, each one place higher. A state is the digit that is owed.
    pub(in crate::proof) fn fibonacci_shift(budget: &Budget) -> Result<Self> {
        let step = |owed: &Option<usize>, column: usize| {
            Ok(owed.filter(|&owed| owed == column >> 1).map(|_| column & 1))
        };
        Self::lowest_first(vec![Var(0), Var(1)], Digits::Fibonacci, Some(0), budget, step, |owed| {
            *owed == Some(0)
        })
    }

    /// `Var(1)` has just the lowest 1 of `Var(0)`. A state says whether that has been passed.
    pub(in crate::proof) fn lowest_fibonacci_digit(budget: &Budget) -> Result<Self> {
        let step = |passed: &Option<bool>, column: usize| {
            Ok(match (*passed, column) {
                (Some(false), 0b00) => Some(false),
                (Some(false), 0b11) | (Some(true), 0b00 | 0b01) => Some(true),
                _ => None,
            })
        };
        let vars = vec![Var(0), Var(1)];
        Self::lowest_first(vars, Digits::Fibonacci, Some(false), budget, step, Option::is_some)
    }

    /// `Var(0)` has one 1 at most.
    pub(in crate::proof) fn fibonacci_numbers(budget: &Budget) -> Result<Self> {
        let step = |ones: &usize, digit: usize| Ok((ones + digit).min(2));
        Self::lowest_first(vec![Var(0)], Digits::Fibonacci, 0, budget, step, |ones| *ones < 2)
    }
}
