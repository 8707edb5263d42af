//! Not, and, or, "there exists", and renaming.

use std::rc::Rc;

use super::{Automaton, Set, tracks, translation};
use crate::proof::budget::Budget;
use crate::proof::{Result, Var};

impl Set {
    pub(crate) fn complement(&self) -> Self {
        let Automaton { vars, next, accepts } = &*self.0;
        let accepts = accepts.iter().map(|accepts| !accepts).collect();
        Self(Rc::new(Automaton { vars: vars.clone(), next: next.clone(), accepts }))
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

    /// Gives the answer `decisive` where either does: false for "and", true for "or".
    fn product(&self, other: &Self, decisive: bool, budget: &Budget) -> Result<Self> {
        for (one, another) in [(self, other), (other, self)] {
            if let Some(holds) = one.as_constant() {
                return Ok(if holds == decisive { one } else { another }.clone());
            }
        }
        const DECIDED: (u32, u32) = (u32::MAX, u32::MAX);
        let (a, b) = (&*self.0, &*other.0);
        let vars = tracks(a.vars.iter().chain(&b.vars).copied())?;
        let letters: Vec<_> =
            translation(&vars, &a.vars).into_iter().zip(translation(&vars, &b.vars)).collect();
        let (sink_a, sink_b) = (a.sink(decisive), b.sink(decisive));
        let mut decided = None;
        Self::build(vars, &(0, 0), budget, |&(p, q), states, row| {
            if (p, q) == DECIDED {
                row.resize(row.len() + letters.len(), states.number(&DECIDED));
                return Ok(decisive);
            }
            let (row_a, row_b) = (a.row(p), b.row(q));
            row.extend(letters.iter().map(|&(x, y)| match (row_a[x], row_b[y]) {
                (p, q) if Some(p) == sink_a || Some(q) == sink_b => {
                    *decided.get_or_insert_with(|| states.number(&DECIDED))
                }
                pair => states.number(&pair),
            }));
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
        let mut next = Vec::new();
        Self::build(vars, &vec![0_u32], budget, |subset, states, row| {
            budget.spend(4 * subset.len() * letters)?;
            for letter in 0..letters {
                let zero = (letter & (bit - 1)) | (letter & !(bit - 1)) << 1;
                next.clear();
                for &state in subset {
                    let targets = [zero, zero | bit].map(|letter| automaton.row(state)[letter]);
                    next.extend(targets.into_iter().filter(|&target| Some(target) != dead));
                }
                next.sort_unstable();
                next.dedup();
                row.push(states.number(&next));
            }
            Ok(subset.iter().any(|&state| accepts[state as usize]))
        })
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
        Self::build(vars, &0, budget, |&state, states, row| {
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
