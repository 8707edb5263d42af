//! From a student's functions to verdicts.
//!
//! A function is lowered, and the evaluator of [`crate::pure`] follows it on symbolic numbers. Rhai
//! never sees one of those. It is the independent witness: the smallest input of each way through the
//! function is run there too, and so is every counterexample.

mod check;
mod count;
mod decide;
mod induction;
mod instant;
pub(crate) mod judging;
mod obstacles;
mod refusal;
mod solve;
mod subject;
mod sums;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub(crate) use self::check::{check_strategy, check_up_to};
pub(crate) use self::count::count_losing;
pub(crate) use self::decide::{exists, forall, prove, prove_strategy};
pub(crate) use self::induction::Induction;
pub(crate) use self::instant::Instant;
use self::refusal::Refusal;
pub(crate) use self::solve::solve;
pub(crate) use self::subject::{Bench, Subject};
pub(crate) use self::sums::period;
use crate::proof::{Certificates, Digits, FIRST_MODULUS, Number, Prover};
use crate::pure::{Exit, Flow, Library, Loops, Machine, Proving, Reason};
use crate::script::sandbox::Outcome;
use crate::script::sandbox::guard::Stop;

/// The steps for one attempt in doubt.
const DOUBTING_STEPS: u64 = 100_000_000;

/// What a session keeps for proofs.
#[derive(Default)]
pub(crate) struct Proofs {
    certificates: Rc<Certificates>,
    is_replaying: Cell<bool>,
    /// Why an `exists` on real numbers had no answer, in case a `try` hides its error.
    undecided: RefCell<Option<Refusal>>,
    /// Whether a game's rules are to be asked in rhai, and never in the evaluator.
    is_witnessing: Cell<bool>,
    /// How many proofs have ended in a contradiction, which no test may let pass as "unknown".
    #[cfg(test)]
    pub(crate) contradictions: Cell<u64>,
}

impl Proofs {
    pub(crate) fn start_cell(&self) {
        self.is_replaying.take();
        self.undecided.take();
        self.is_witnessing.take();
    }

    pub(crate) fn is_witnessing(&self) -> bool {
        self.is_witnessing.get()
    }

    /// Runs `work` with the moves of a student's rules taken from rhai.
    fn witnessing<T>(&self, work: impl FnOnce() -> T) -> T {
        let outer = self.is_witnessing.replace(true);
        let result = work();
        self.is_witnessing.set(outer);
        result
    }

    /// Records that a proof ends in a contradiction, if this refusal is one.
    fn meets_a_contradiction(&self, refusal: &Refusal) -> bool {
        #[cfg(test)]
        self.contradictions.update(|count| count + u64::from(refusal.is_a_contradiction()));
        refusal.is_a_contradiction()
    }

    /// Whether a proof is trying its claim with real numbers, and has certified who wins.
    pub(crate) fn is_replaying(&self) -> bool {
        self.is_replaying.get()
    }
}

/// One try at a proof.
struct Attempt {
    prover: Rc<Prover>,
    loops: Loops,
    has_described_a_range: Cell<bool>,
    /// Whether it has taken a list as a whole, which rhai may need very long to go through.
    has_described: Cell<bool>,
}

impl Attempt {
    fn new(prover: Rc<Prover>, loops: Loops) -> Self {
        Self { prover, loops, has_described_a_range: false.into(), has_described: false.into() }
    }

    /// What `work` gives in the current run, or `None` if it fails as it would with real numbers.
    /// Anything else is a refusal.
    fn following<T>(
        &self,
        bench: Bench<'_>,
        library: &dyn Library,
        work: impl FnOnce(&mut Machine<'_, Number>) -> Flow<T>,
    ) -> Outcome<Option<T>> {
        let mut machine = Machine::new(library, Proving::new(&self.prover, self.loops), true);
        let result = work(&mut machine);
        self.has_described.update(|had| had || machine.has_described());
        self.has_described_a_range.update(|had| had || machine.has_described_a_range());
        bench.runtime.guard.steps(1)?;
        let reason = match result {
            Ok(value) => return Ok(Some(value)),
            Err(Exit::Fails(_)) => return Ok(None),
            Err(Exit::Refuses(reason)) => reason,
            Err(Exit::Stopped) => return Err(Stop::Interrupted.into()),
            Err(Exit::Break | Exit::Continue | Exit::Return) => Reason::CannotFollow,
        };
        Err(Refusal::at(reason, &machine.culprit()).into())
    }
}

enum Attempted<T> {
    Done(T),
    Refused(Refusal),
}

/// Runs `work` as an attempt in binary digits, and then in Fibonacci digits if it asks for those. If
/// either is refused after it has run a loop as a whole, another runs loops turn by turn. Nothing is
/// tried after a contradiction.
fn attempt<T>(
    bench: Bench<'_>,
    mut work: impl FnMut(&Attempt) -> Outcome<T>,
) -> Outcome<Attempted<T>> {
    let (guard, certificates) = (&bench.runtime.guard, &bench.proofs.certificates);
    let (mut digits, mut loops, mut first_refusal) = (Digits::Binary, Loops::Long, None);
    loop {
        let prover = Prover::new(Rc::clone(guard) as _, Rc::clone(certificates), digits);
        let attempt = Attempt::new(prover, loops);
        let result = work(&attempt);
        guard.steps(1)?;
        let refusal = match result {
            Ok(value) => return Ok(Attempted::Done(value)),
            Err(error) => Refusal::inside(&error).ok_or(error)?,
        };
        if bench.proofs.meets_a_contradiction(&refusal) {
            return Ok(Attempted::Refused(refusal));
        } else if attempt.prover.wants_fibonacci_digits() {
            (digits, loops, first_refusal) = (Digits::Fibonacci, Loops::Long, None);
        } else if loops == Loops::Long && attempt.has_described_a_range.get() {
            (loops, first_refusal) = (Loops::None, Some(refusal));
        } else {
            return Ok(Attempted::Refused(first_refusal.unwrap_or(refusal)));
        }
    }
}

/// Runs `work` as an attempt in doubt, and again while the code asks to have other remainders followed.
/// Unless it is a contradiction, a refusal says little, as the way that met it may be no real one.
fn attempt_in_doubt<T>(
    bench: Bench<'_>,
    mut work: impl FnMut(&Attempt) -> Outcome<T>,
) -> Outcome<Attempted<T>> {
    let (guard, certificates) = (&bench.runtime.guard, &bench.proofs.certificates);
    let exact = Prover::new(Rc::clone(guard) as _, Rc::clone(certificates), Digits::Binary);
    let mut digits = Digits::Binary;
    let mut modulus = FIRST_MODULUS;
    loop {
        let attempt = Attempt::new(exact.another(digits, DOUBTING_STEPS), Loops::Long);
        attempt.prover.allow_doubt(modulus);
        let result = work(&attempt);
        guard.steps(1)?;
        let refusal = match result {
            Ok(value) => return Ok(Attempted::Done(value)),
            Err(error) => Refusal::inside(&error).ok_or(error)?,
        };
        match attempt.prover.wanted_modulus() {
            _ if bench.proofs.meets_a_contradiction(&refusal) => {
                return Ok(Attempted::Refused(refusal));
            }
            _ if attempt.prover.wants_fibonacci_digits() => digits = Digits::Fibonacci,
            Some(wanted) if wanted > modulus => modulus = wanted,
            _ => return Ok(Attempted::Refused(refusal)),
        }
    }
}
