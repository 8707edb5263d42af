//! Not, and, or, "there exists", and renaming.

use std::ops::Range;
use std::rc::Rc;

use super::{Automaton, Digits, Set, tracks, translation};
use crate::proof::budget::Budget;
use crate::proof::{Limit, Result, Var};

const LISTED_PAIRS: usize = 1 << 10;
/// An automaton with no more states than this has so few sets of them that they can be listed.
const FEW_STATES: usize = 10;

impl Set {
    pub(crate) fn complement(&self) -> Self {
        let Automaton { vars, digits, next, accepts } = &*self.0;
        let accepts = accepts.iter().map(|accepts| !accepts).collect();
        Self(Rc::new(Automaton {
            vars: vars.clone(),
            digits: *digits,
            next: next.clone(),
            accepts,
        }))
    }

    pub(crate) fn and(&self, other: &Self, budget: &Budget) -> Result<Self> {
        self.product(other, false, budget)
    }

    pub(crate) fn or(&self, other: &Self, budget: &Budget) -> Result<Self> {
        self.product(other, true, budget)
    }

    pub(crate) fn without(&self, other: &Self, budget: &Budget) -> Result<Self> {
        self.and(&other.complement(), budget)
    }

    /// Whether the two have the same tuples.
    pub(crate) fn is_same(&self, other: &Self, budget: &Budget) -> Result<bool> {
        Ok(self.without(other, budget)?.is_empty() && other.without(self, budget)?.is_empty())
    }

    /// Gives the answer `decisive` where either does: false for "and", true for "or".
    fn product(&self, other: &Self, decisive: bool, budget: &Budget) -> Result<Self> {
        for (one, another) in [(self, other), (other, self)] {
            if let Some(holds) = one.as_constant() {
                return Ok(if holds == decisive { one } else { another }.clone());
            }
        }
        const DECIDED: (u32, u32) = (u32::MAX, u32::MAX);
        let (a, b) = (&*self.0, &*other.0);
        if a.digits != b.digits {
            return Err(Limit::MixedDigits.into());
        }
        let vars = tracks(a.vars.iter().chain(&b.vars).copied())?;
        let (letters_a, letters_b) = (translation(&vars, &a.vars), translation(&vars, &b.vars));
        let (sink_a, sink_b) = (a.sink(decisive), b.sink(decisive));
        let mut decided = None;
        // The numbers of the first pairs, which are quicker to find here than by their hashes.
        let (width, pairs) =
            (b.accepts.len() as u64, a.accepts.len().saturating_mul(b.accepts.len()));
        let mut numbers = vec![None; pairs.min(LISTED_PAIRS)];
        Self::build(vars, a.digits, &(0, 0), budget, |&(p, q), states, row| {
            if (p, q) == DECIDED {
                row.resize(row.len() + letters_a.len(), states.number(&DECIDED));
                return Ok(decisive);
            }
            let (row_a, row_b) = (a.row(p), b.row(q));
            let mut number = |p, q| {
                if Some(p) == sink_a || Some(q) == sink_b {
                    *decided.get_or_insert_with(|| states.number(&DECIDED))
                } else {
                    states.number(&(p, q))
                }
            };
            let start = row.len();
            row.resize(start + letters_a.len(), 0);
            for ((next, &x), &y) in row[start..].iter_mut().zip(&letters_a).zip(&letters_b) {
                let (p, q) = (row_a[x], row_b[y]);
                let place = usize::try_from(u64::from(p) * width + u64::from(q));
                *next = match place.ok().and_then(|place| numbers.get_mut(place)) {
                    Some(known) => *known.get_or_insert_with(|| number(p, q)),
                    None => number(p, q),
                };
            }
            let either = a.accepts[p as usize] == decisive || b.accepts[q as usize] == decisive;
            Ok(either == decisive)
        })
    }

    /// The tuples that some value of `var` completes to one of this set.
    pub(crate) fn exists(&self, var: Var, budget: &Budget) -> Result<Self> {
        let automaton = &*self.0;
        let Ok(track) = automaton.vars.binary_search(&var) else { return Ok(self.clone()) };
        let mut vars = automaton.vars.clone();
        vars.remove(track);
        let (bit, letters) = (1 << track, 1_usize << vars.len());
        let (accepts, dead) =
            (automaton.accepts_after_more_digits(bit, budget)?, automaton.sink(false));
        // A letter that lacks the variable stands for this one, and for the same with `bit` set.
        let with_zero = |letter: usize| (letter & (bit - 1)) | (letter & !(bit - 1)) << 1;
        if accepts.len() <= FEW_STATES {
            let as_set: Vec<u16> = (0..accepts.len() as u32)
                .map(|state| u16::from(Some(state) != dead) << state)
                .collect();
            let mut targets = vec![0; accepts.len() * letters];
            for (state, targets) in (0..).zip(targets.chunks_exact_mut(letters)) {
                let row = automaton.row(state);
                for (letter, both) in targets.iter_mut().enumerate() {
                    let zero = with_zero(letter);
                    *both = as_set[row[zero] as usize] | as_set[row[zero | bit] as usize];
                }
            }
            return Self::of_few_states(vars, automaton.digits, &targets, &accepts, budget);
        }
        let mut next = Vec::new();
        Self::build(vars, automaton.digits, &vec![0_u32], budget, |subset, states, row| {
            budget.spend(4 * subset.len() * letters)?;
            for zero in (0..letters).map(with_zero) {
                next.clear();
                for old_row in subset.iter().map(|&state| automaton.row(state)) {
                    for target in [old_row[zero], old_row[zero | bit]] {
                        if Some(target) != dead {
                            next.push(target);
                        }
                    }
                }
                next.sort_unstable();
                next.dedup();
                row.push(states.number(&next));
            }
            Ok(subset.iter().any(|&state| accepts[state as usize]))
        })
    }

    /// From an automaton that may go several ways at once. `targets` has a row for each state, and
    /// in it a set of states for each letter, as bits.
    fn of_few_states(
        vars: Vec<Var>,
        digits: Digits,
        targets: &[u16],
        accepts: &[bool],
        budget: &Budget,
    ) -> Result<Self> {
        let letters = 1 << vars.len();
        let (mut numbers, mut reached) = (vec![None; 1 << accepts.len()], vec![0; letters]);
        Self::build(vars, digits, &1_u16, budget, |&subset, states, row| {
            budget.spend(4 * subset.count_ones() as usize * letters)?;
            let mut members = (0..accepts.len()).filter(|state| subset >> state & 1 == 1);
            reached.fill(0);
            for state in members.clone() {
                for (all, more) in reached.iter_mut().zip(&targets[state * letters..]) {
                    *all |= more;
                }
            }
            let mut number =
                |set: &u16| *numbers[usize::from(*set)].get_or_insert_with(|| states.number(set));
            row.extend(reached.iter().map(&mut number));
            Ok(members.any(|state| accepts[state]))
        })
    }

    /// The same for each of some variables.
    pub(crate) fn forgetting(&self, vars: Range<usize>, budget: &Budget) -> Result<Self> {
        vars.rev().try_fold(self.clone(), |set, index| set.exists(Var(index), budget))
    }

    /// The same relation, on the variable `new_name(var)` in place of each `var`. Two variables may
    /// get one name.
    pub(crate) fn renamed(&self, new_name: impl Fn(Var) -> Var, budget: &Budget) -> Result<Self> {
        let automaton = &*self.0;
        let names: Vec<Var> = automaton.vars.iter().copied().map(new_name).collect();
        if names == automaton.vars {
            return Ok(self.clone());
        }
        let vars = tracks(names.iter().copied())?;
        let letters = translation(&vars, &names);
        if vars.len() == names.len() {
            // Only the order of the letters changes, so it stays minimal.
            budget.spend(automaton.next.len())?;
            let mut next = Vec::with_capacity(automaton.next.len());
            for row in automaton.next.chunks_exact(letters.len()) {
                next.extend(letters.iter().map(|&letter| row[letter]));
            }
            let (digits, accepts) = (automaton.digits, automaton.accepts.clone());
            return Ok(Self(Rc::new(Automaton { vars, digits, next, accepts })));
        }
        Self::build(vars, automaton.digits, &0, budget, |&state, states, row| {
            row.extend(letters.iter().map(|&letter| states.number(&automaton.row(state)[letter])));
            Ok(automaton.accepts[state as usize])
        })
    }
}

impl Automaton {
    /// For each state, whether it can still accept when only the variable at `bit` has digits left.
    /// The number that exists may be longer than all the others.
    fn accepts_after_more_digits(&self, bit: usize, budget: &Budget) -> Result<Vec<bool>> {
        let mut accepts = self.accepts.clone();
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            budget.spend(accepts.len())?;
            for state in (0..accepts.len()).rev() {
                let row = self.row(state as u32);
                if !accepts[state] && (accepts[row[0] as usize] || accepts[row[bit] as usize]) {
                    (accepts[state], has_changed) = (true, true);
                }
            }
        }
        Ok(accepts)
    }
}
