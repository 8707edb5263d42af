//! The rows of a case table. Each is proved for all parameters before it is shown.

use super::discovery::{self, Guess};
use super::{Moves, with};
use crate::proof::{Linear, Number, Result, Set, Var};

pub(crate) struct Row {
    /// What the opponent leaves. The input after the parameters is the size of the heap they cut.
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
    Remainder { modulus: u128, remainders: Vec<u128> },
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
        let mut rows = Vec::new();
        let mut open = self.region.clone();
        for guess in discovery::guesses(self)? {
            let meeting = self.meeting(&guess.condition)?;
            let moves = open.and(&meeting, budget)?;
            if let Some(targets) = self.proved_targets(&guess, &moves)? {
                let has_exceptions =
                    !self.region.and(&meeting, budget)?.without(&open, budget)?.is_empty();
                rows.push(self.row(guess, has_exceptions, targets)?);
                open = open.without(&meeting, budget)?;
            }
        }
        if !open.is_empty() {
            let (received, has_exceptions) = (self.received.clone(), !rows.is_empty());
            rows.push(Row {
                received,
                condition: Condition::Any,
                has_exceptions,
                reply: None,
                targets: Vec::new(),
            });
        }
        Ok(rows)
    }

    fn meeting(&self, condition: &Condition) -> Result<Set> {
        let (solver, left) = (&self.prover.solver, Linear::from(self.left()));
        match condition {
            Condition::Any => Ok(Set::constant(true)),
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
        let inputs = self.case.parameters + 1;
        let mut terms: Vec<Linear> = (0..inputs).map(|index| Var(index).into()).collect();
        terms.push(guess.stones.clone());
        if moves.is_empty()
            || !moves.without(&solver.apply(&self.replies[guess.heap], &terms)?, budget)?.is_empty()
        {
            return Ok(None);
        }
        // Name as few targets as will do: one that takes every landing, or else each that is needed.
        let mut landings =
            solver.image(moves, inputs, &with(&self.received, guess.heap, &guess.stones))?;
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
                heaps.iter().map(|heap| heap.substitute(self.left(), term)).collect()
            }
            _ => Ok(heaps.to_vec()),
        };
        let received = fill_in(&self.received)?;
        let reply = Some(fill_in(&with(&self.received, guess.heap, &guess.stones))?);
        Ok(Row { received, condition: guess.condition, has_exceptions, reply, targets })
    }
}
