//! Sets of tuples of natural numbers, as minimal deterministic automata.
//!
//! An automaton reads one binary digit of each of its variables at a time, least digit first. Bit
//! `i` of a letter belongs to `vars[i]`. Zeros at the end never change whether it accepts.

mod minimize;
mod operations;
mod relations;
mod smallest;

use std::hash::Hash;
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub(super) use self::relations::{BitOp, Comparison};
use super::budget::Budget;
use super::{Limit, Result, Var};

/// The most variables in one automaton. Each doubles its alphabet.
pub(crate) const MAX_TRACKS: usize = 14;
const MAX_STATES: usize = 1 << 17;
const MAX_TRANSITIONS: usize = 1 << 22;

#[derive(Clone, Debug)]
pub(crate) struct Set(Rc<Automaton>);

/// State 0 is the start.
#[derive(Debug)]
struct Automaton {
    /// In ascending order.
    vars: Vec<Var>,
    /// A row for each state, with the next state for each letter.
    next: Vec<u32>,
    accepts: Vec<bool>,
}

impl Automaton {
    fn letters(&self) -> usize {
        1 << self.vars.len()
    }

    fn row(&self, state: u32) -> &[u32] {
        &self.next[(state as usize) << self.vars.len()..][..self.letters()]
    }

    /// The state that gives the answer `accepts` whatever follows, if there is one.
    fn sink(&self, accepts: bool) -> Option<u32> {
        let is_sink = |&state: &u32| {
            self.accepts[state as usize] == accepts
                && self.row(state).iter().all(|&next| next == state)
        };
        (0..self.accepts.len() as u32).find(is_sink)
    }
}

/// Numbers the states of an automaton under construction, in the order that they are met.
struct States<S> {
    list: Vec<S>,
    numbers: FxHashMap<S, u32>,
}

impl<S: Clone + Eq + Hash> States<S> {
    fn number(&mut self, state: &S) -> u32 {
        self.numbers.get(state).copied().unwrap_or_else(|| {
            self.list.push(state.clone());
            self.numbers.insert(state.clone(), self.list.len() as u32 - 1);
            self.list.len() as u32 - 1
        })
    }
}

impl Set {
    /// The set of everything, or of nothing.
    pub(crate) fn constant(holds: bool) -> Self {
        Self(Rc::new(Automaton { vars: Vec::new(), next: vec![0], accepts: vec![holds] }))
    }

    /// Explores from `start`. `expand` appends a state's row, and says whether it accepts.
    fn build<S: Clone + Eq + Hash>(
        vars: Vec<Var>,
        start: &S,
        budget: &Budget,
        mut expand: impl FnMut(&S, &mut States<S>, &mut Vec<u32>) -> Result<bool>,
    ) -> Result<Self> {
        let mut states = States { list: Vec::new(), numbers: FxHashMap::default() };
        states.number(start);
        let mut automaton = Automaton { vars, next: Vec::new(), accepts: Vec::new() };
        while let Some(state) = states.list.get(automaton.accepts.len()).cloned() {
            budget.spend(8 + 2 * automaton.letters())?;
            if states.list.len() > MAX_STATES || automaton.next.len() > MAX_TRANSITIONS {
                return Err(Limit::Size.into());
            }
            automaton.accepts.push(expand(&state, &mut states, &mut automaton.next)?);
        }
        if automaton.accepts.iter().all(|&accepts| accepts == automaton.accepts[0]) {
            return Ok(Self::constant(automaton.accepts[0]));
        }
        Ok(Self(Rc::new(automaton.minimized(budget)?)))
    }

    pub(super) fn vars(&self) -> &[Var] {
        &self.0.vars
    }

    fn as_constant(&self) -> Option<bool> {
        (self.0.accepts.len() == 1).then(|| self.0.accepts[0])
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.as_constant() == Some(false)
    }

    /// Whether it holds the tuple in which `Var(i)` is `values[i]`.
    pub(crate) fn contains(&self, values: &[u128]) -> bool {
        let digits = self.vars().iter().map(|var| 128 - values[var.0].leading_zeros()).max();
        self.reads(digits.unwrap_or(0), |var, digit| values[var.0] >> digit & 1 == 1)
    }

    /// The same for heaps, with any that are missing taken as empty. Reply tables ask this so often
    /// that widening them would be most of their work.
    pub(crate) fn contains_heaps(&self, heaps: &[u64]) -> bool {
        let digits = 64 - heaps.iter().fold(0, |all, heap| all | heap).leading_zeros();
        self.reads(digits, |var, digit| heaps.get(var.0).is_some_and(|heap| heap >> digit & 1 == 1))
    }

    fn reads(&self, digits: u32, is_one: impl Fn(Var, u32) -> bool) -> bool {
        let vars = self.vars().iter().rev();
        let letter = |digit| {
            vars.clone().fold(0, |letter, &var| letter << 1 | usize::from(is_one(var, digit)))
        };
        let end = (0..digits).fold(0, |state, digit| self.0.row(state)[letter(digit)]);
        self.0.accepts[end as usize]
    }
}

/// The variables of an automaton that is to read all of these.
fn tracks(vars: impl IntoIterator<Item = Var>) -> Result<Vec<Var>> {
    let mut vars: Vec<Var> = vars.into_iter().collect();
    vars.sort_unstable();
    vars.dedup();
    if vars.len() > MAX_TRACKS { Err(Limit::Unknowns.into()) } else { Ok(vars) }
}

/// For each letter over `all`, the letter over `some` that it holds. `some` may be in any order.
fn translation(all: &[Var], some: &[Var]) -> Vec<usize> {
    let mut letters = vec![0];
    for var in all {
        let bits: usize =
            some.iter().enumerate().map(|(bit, other)| usize::from(other == var) << bit).sum();
        letters.extend_from_within(..);
        let half = letters.len() / 2;
        letters[half..].iter_mut().for_each(|letter| *letter |= bits);
    }
    letters
}

#[cfg(test)]
mod tests;
