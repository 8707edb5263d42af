//! Automata that read the highest digit first, which is how a table shows its pattern and how
//! Fibonacci digits add up.

use std::hash::Hash;

use super::{Digits, Set};
use crate::game::period::Period;
use crate::proof::budget::Budget;
use crate::proof::{Limit, Result, Var};

/// It is minimal, and does not care what it makes of a string with two Fibonacci 1s together.
#[derive(Clone)]
pub(crate) struct HighestFirst(Set);

impl HighestFirst {
    /// The states that `step` leads to from `start`. Bit `i` of a column is a digit of `vars[i]`,
    /// which must ascend.
    pub(in crate::proof) fn explore<S: Clone + Eq + Hash>(
        vars: Vec<Var>,
        digits: Digits,
        start: &S,
        budget: &Budget,
        step: impl Fn(&S, usize) -> S,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<Self> {
        let columns = 1_usize << vars.len();
        let set = Set::build(vars, digits, start, budget, |state, states, row| {
            budget.spend(8 * columns)?;
            row.extend((0..columns).map(|column| states.number(&step(state, column))));
            Ok(accepts(state))
        });
        set.map(Self)
    }

    /// The tuples whose numbers, each moved back into its first period, `is_member`.
    pub(in crate::proof) fn periodic(
        periods: &[Period],
        digits: Digits,
        budget: &Budget,
        is_member: impl Fn(&[u64]) -> bool,
    ) -> Result<Self> {
        // A state is what the digits of each number are worth so far, and then what they would be worth
        // one Fibonacci place lower.
        let count = periods.len();
        let step = |worth: &Vec<u64>, column: usize| {
            let mut next = vec![0; 2 * count];
            for (track, period) in periods.iter().enumerate() {
                let (own, lower) = (worth[track], worth[count + track]);
                let digit = (column >> track & 1) as u64;
                (next[track], next[count + track]) = match digits {
                    Digits::Binary => (period.reduce(2 * own + digit), 0),
                    Digits::Fibonacci => {
                        (period.reduce(own + lower + digit), period.reduce(own + digit))
                    }
                };
            }
            next
        };
        let (vars, start) = ((0..count).map(Var).collect(), vec![0; 2 * count]);
        Self::explore(vars, digits, &start, budget, step, |worth| is_member(&worth[..count]))
    }

    pub(in crate::proof) fn is_same(&self, other: &Self) -> bool {
        self.0.0 == other.0.0
    }

    /// The same tuples, read least digit first. A state is the set of our states from which the digits
    /// so far lead to acceptance.
    pub(in crate::proof) fn reversed(&self, budget: &Budget) -> Result<Set> {
        let automaton = &*self.0.0;
        if automaton.row(0)[0] != 0 {
            // Zeros in front would change its answer.
            return Err(Limit::Inconsistent.into());
        }
        let count = automaton.accepts.len();
        let accepting = subset(&automaton.accepts, |&accepts| accepts);
        // Nearly all the time goes on reading the table by columns, so each is put in one piece.
        let targets_of =
            |column| (0..count as u32).map(|state| automaton.row(state)[column]).collect();
        let targets: Vec<Vec<u32>> = (0..automaton.letters()).map(targets_of).collect();
        let step = |members: &Vec<u64>, column: usize| {
            budget.spend(count / 2)?;
            Ok(subset(&targets[column], |&target| has(members, target)))
        };
        let (vars, digits) = (automaton.vars.clone(), automaton.digits);
        Set::lowest_first(vars, digits, accepting, budget, step, |members| has(members, 0))
    }
}

/// A bit for each item, which is 1 if it is a member.
fn subset<T>(items: &[T], is_member: impl Fn(&T) -> bool) -> Vec<u64> {
    let with = |word: u64, item| word << 1 | u64::from(is_member(item));
    items.chunks(64).map(|items| items.iter().rev().fold(0, with)).collect()
}

fn has(members: &[u64], state: u32) -> bool {
    members[state as usize / 64] >> (state % 64) & 1 == 1
}

impl Set {
    /// The same as [`HighestFirst::explore`] for the least digit first. `step` never sees two Fibonacci
    /// 1s together.
    pub(super) fn lowest_first<S: Clone + Eq + Hash>(
        vars: Vec<Var>,
        digits: Digits,
        start: S,
        budget: &Budget,
        step: impl Fn(&S, usize) -> Result<S>,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<Self> {
        let columns = 1_usize << vars.len();
        Self::build(vars, digits, &(start, 0), budget, |(state, blocked), states, row| {
            let first = row.len();
            for column in 0..columns {
                row.push(if column & blocked == 0 {
                    states.number(&(step(state, column)?, digits.blocked_after(column)))
                } else {
                    row[first + (column & !blocked)]
                });
            }
            Ok(accepts(state))
        })
    }
}
