//! The rows of a case table. Each is proved for all parameters before it is shown.

use super::discovery::{self, Guess};
use super::{Moves, inputs};
use crate::proof::{Linear, Number, Result, Set};

pub(crate) struct Row {
    /// What the opponent leaves. The inputs after the parameters are the sizes of the heaps they cut.
    pub(crate) received: Vec<Linear>,
    pub(crate) condition: Condition,
    /// Whether rows above have taken some of the moves that meet the condition.
    pub(crate) has_exceptions: bool,
    /// `None` when every move has a reply but no short formula gives it.
    pub(crate) reply: Option<Vec<Linear>>,
    pub(crate) targets: Vec<Target>,
}

/// What a row asks of the stones that the opponent leaves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Condition {
    Equals(Linear),
    Remainder {
        modulus: u128,
        remainders: Vec<u128>,
    },
    /// Of the `count` heaps that they cut, this one is left with no more than any other.
    Least {
        index: usize,
        count: usize,
    },
    /// They have made the last move of a misère game.
    Last,
    Any,
}

/// Where a reply lands. The numbers are places in the lists of families and of lemmas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Family(usize),
    Lemma(usize),
    Finished,
}

impl Moves<'_> {
    /// A table that covers all of these moves. They must all have a reply.
    pub(crate) fn rows(&self) -> Result<Vec<Row>> {
        let budget = &self.prover.solver.budget;
        let without_formula = |condition, has_exceptions| {
            let received = self.received.clone();
            Row { received, condition, has_exceptions, reply: None, targets: Vec::new() }
        };
        let has_last_moves = !self.last_moves.is_empty();
        let mut rows =
            Vec::from_iter(has_last_moves.then(|| without_formula(Condition::Last, false)));
        if let Some(row) = rows.first_mut().filter(|_| self.rules.least_take() == 1) {
            row.received.fill(Linear::default());
        }
        let (all, mut open) = (self.region.or(&self.last_moves, budget)?, self.region.clone());
        for guess in discovery::guesses(self)? {
            let meeting = self.meeting(&guess.condition)?;
            let moves = open.and(&meeting, budget)?;
            if let Some(targets) = self.proved_targets(&guess, &moves)? {
                let has_exceptions = !all.and(&meeting, budget)?.without(&open, budget)?.is_empty();
                rows.push(self.row(guess, has_exceptions, targets)?);
                open = open.without(&meeting, budget)?;
            }
        }
        if !open.is_empty() {
            rows.push(without_formula(Condition::Any, !rows.is_empty()));
        }
        Ok(rows)
    }

    fn meeting(&self, condition: &Condition) -> Result<Set> {
        let (solver, left) = (&self.prover.solver, Linear::from(self.left(0)));
        match condition {
            Condition::Any => Ok(Set::constant(true)),
            Condition::Last => Ok(self.last_moves.clone()),
            Condition::Least { index, count } => {
                (0..*count).try_fold(Set::constant(true), |set, other| {
                    let is_less =
                        solver.less(&self.left(other).into(), &self.left(*index).into())?;
                    set.without(&is_less, &solver.budget)
                })
            }
            Condition::Equals(term) => solver.equal(&left, term),
            Condition::Remainder { modulus, remainders } => {
                let remainder =
                    Number::new(left, self.prover).remainder(modulus.cast_signed())?.term;
                remainders.iter().try_fold(Set::constant(false), |set, wanted| {
                    set.or(
                        &solver.equal(&remainder, &Linear::of(wanted.cast_signed()))?,
                        &solver.budget,
                    )
                })
            }
        }
    }

    /// The targets that the guessed reply lands on, if it is a good reply to every one of `moves`.
    fn proved_targets(&self, guess: &Guess, moves: &Set) -> Result<Option<Vec<Target>>> {
        let (solver, budget) = (&self.prover.solver, &self.prover.solver.budget);
        let mut open = moves.clone();
        for (cut, replies) in &self.replies {
            let mut good = open.clone();
            for heap in (0..self.received.len()).filter(|heap| !cut.contains(heap)) {
                good =
                    good.and(&solver.equal(&guess.handed[heap], &self.received[heap])?, budget)?;
            }
            if !good.is_empty() {
                let mut terms = inputs(0..self.inputs());
                terms.extend(cut.iter().map(|&heap| guess.handed[heap].clone()));
                open = open.without(&good.and(&solver.apply(replies, &terms)?, budget)?, budget)?;
            }
        }
        if moves.is_empty() || !open.is_empty() {
            return Ok(None);
        }
        // Name as few targets as will do: one that takes every landing, or else each that is needed.
        let mut landings = solver.image(moves, self.inputs(), &guess.handed)?;
        for (target, set) in &self.targets {
            if landings.without(set, budget)?.is_empty() {
                return Ok(Some(vec![*target]));
            }
        }
        let mut targets = Vec::new();
        for (target, set) in &self.targets {
            if !landings.and(set, budget)?.is_empty() {
                targets.push(*target);
                landings = landings.without(set, budget)?;
            }
        }
        Ok(Some(targets))
    }

    fn row(&self, guess: Guess, has_exceptions: bool, targets: Vec<Target>) -> Result<Row> {
        let fill_in = |heaps: &[Linear]| match &guess.condition {
            Condition::Equals(term) => {
                heaps.iter().map(|heap| heap.substitute(self.left(0), term)).collect()
            }
            _ => Ok(heaps.to_vec()),
        };
        let received = fill_in(&self.received)?;
        let reply = Some(fill_in(&guess.handed)?);
        Ok(Row { received, condition: guess.condition, has_exceptions, reply, targets })
    }
}
