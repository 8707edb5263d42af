//! Sets of tuples of natural numbers, as minimal deterministic automata.
//!
//! An automaton reads one digit of each of its variables at a time, least digit first. Bit `i` of a
//! letter belongs to `vars[i]`. Zeros at the end never change whether it accepts.

mod counting;
mod digits;
mod fibonacci;
mod listing;
mod minimize;
mod operations;
mod relations;
mod reversal;
mod smallest;

use std::hash::Hash;
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub(crate) use self::digits::Digits;
pub(super) use self::listing::Lister;
pub(super) use self::relations::{BitOp, Comparison};
pub(crate) use self::reversal::HighestFirst;
use super::budget::Budget;
use super::{Limit, Result, Var};

/// The most variables in one automaton. Each doubles its alphabet.
pub(crate) const MAX_TRACKS: usize = 14;
const MAX_STATES: usize = 1 << 17;
const MAX_TRANSITIONS: usize = 1 << 22;

#[derive(Clone, Debug)]
pub(crate) struct Set(Rc<Automaton>);

/// State 0 is the start.
#[derive(Debug, PartialEq, Eq)]
struct Automaton {
    /// In ascending order.
    vars: Vec<Var>,
    /// With no variable, it does not matter.
    digits: Digits,
    /// A row for each state, with the next state for each letter.
    next: Vec<u32>,
    accepts: Vec<bool>,
}

impl Automaton {
    fn letters(&self) -> usize {
        1 << self.vars.len()
    }

    #[inline]
    fn row(&self, state: u32) -> &[u32] {
        &self.next[(state as usize) << self.vars.len()..][..self.letters()]
    }

    /// Where the lowest `length` bits of a number for each variable lead from `state`.
    fn after(&self, mut state: u32, numbers: &[u64; MAX_TRACKS], length: u32) -> u32 {
        let numbers = &numbers[..self.vars.len()];
        for digit in 0..length {
            let mut place = state as usize;
            for number in numbers.iter().rev() {
                place = place << 1 | (number >> digit & 1) as usize;
            }
            state = self.next[place];
        }
        state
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
        let (vars, digits) = (Vec::new(), Digits::Binary);
        Self(Rc::new(Automaton { vars, digits, next: vec![0], accepts: vec![holds] }))
    }

    /// Explores from `start`. `expand` appends a state's row, and says whether it accepts.
    fn build<S: Clone + Eq + Hash>(
        vars: Vec<Var>,
        digits: Digits,
        start: &S,
        budget: &Budget,
        mut expand: impl FnMut(&S, &mut States<S>, &mut Vec<u32>) -> Result<bool>,
    ) -> Result<Self> {
        let mut states = States { list: Vec::new(), numbers: FxHashMap::default() };
        states.number(start);
        let mut automaton = Automaton { vars, digits, next: Vec::new(), accepts: Vec::new() };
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

    /// Whether the two are copies of one set.
    pub(super) fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    fn as_constant(&self) -> Option<bool> {
        (self.0.accepts.len() == 1).then(|| self.0.accepts[0])
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.as_constant() == Some(false)
    }

    /// For each state, whether it accepts and where each column of digits of the first `len` variables
    /// leads. They must include all of the set's variables.
    pub(crate) fn states(&self, len: usize) -> impl ExactSizeIterator<Item = (bool, Vec<u32>)> {
        let letters = translation(&(0..len).map(Var).collect::<Vec<_>>(), self.vars());
        self.0.accepts.iter().enumerate().map(move |(state, &accepts)| {
            (accepts, letters.iter().map(|&letter| self.0.row(state as u32)[letter]).collect())
        })
    }

    /// Whether it holds the tuple in which `Var(i)` is `values[i]`.
    pub(crate) fn contains(&self, values: &[u128]) -> bool {
        // In halves, as a browser is slow to shift 128 bits.
        let (mut low, mut high, mut all) = ([0; MAX_TRACKS], [0; MAX_TRACKS], 0);
        for (track, var) in self.vars().iter().enumerate() {
            let Some(digits) = self.0.digits.spell(values[var.0]) else { return false };
            (low[track], high[track]) = (digits as u64, (digits >> 64) as u64);
            all |= digits;
        }
        let length = 128 - all.leading_zeros();
        let middle = self.0.after(0, &low, length.min(64));
        self.0.accepts[self.0.after(middle, &high, length.saturating_sub(64)) as usize]
    }

    /// The same for heaps, with any that are missing taken as empty. Reply tables ask this so often
    /// that widening them would be most of their work.
    pub(crate) fn contains_heaps(&self, heaps: &[u64]) -> bool {
        if self.0.digits != Digits::Binary {
            let mut values: Vec<u128> = heaps.iter().copied().map(u128::from).collect();
            values.resize(self.vars().last().map_or(0, |var| var.0 + 1), 0);
            return self.contains(&values);
        }
        let (mut numbers, mut all) = ([0; MAX_TRACKS], 0);
        for (track, var) in self.vars().iter().enumerate() {
            numbers[track] = heaps.get(var.0).copied().unwrap_or(0);
            all |= numbers[track];
        }
        self.0.accepts[self.0.after(0, &numbers, 64 - all.leading_zeros()) as usize]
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
    let mut letters = Vec::with_capacity(1 << all.len());
    letters.push(0);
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
