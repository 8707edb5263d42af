//! Runs a student's closure on symbolic numbers, in a second engine that has only what is known to
//! be sound.
//!
//! Three guards stand between a closure and a false "proved". The engine is built from an allow-list.
//! Whatever it cannot follow sets a refusal that no script can catch. And the smallest input of every
//! path is run again with real numbers in the ordinary engine, which must agree.

mod arrays;
mod compare;
mod decide;
mod engine;
mod induction;
mod moves;
mod numbers;
mod positions;
mod refusal;
mod subject;
pub(super) mod value;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub(crate) use self::decide::{exists, prove, prove_strategy};
pub(crate) use self::engine::build as build_engine;
pub(crate) use self::induction::Induction;
pub(crate) use self::refusal::Refusal;
pub(crate) use self::subject::Subject;
use super::Outcome;
use super::runtime::Runtime;
use crate::proof::{Certificates, Prover};

/// What a session keeps for proofs.
#[derive(Default)]
pub(crate) struct Proofs {
    certificates: Rc<Certificates>,
    attempt: RefCell<Option<Rc<Attempt>>>,
    is_replaying: Cell<bool>,
    /// Why an `exists` on real numbers had no answer, in case a `try` hides its error.
    pub(crate) undecided: RefCell<Option<Refusal>>,
}

impl Proofs {
    pub(crate) fn start_cell(&self) {
        self.attempt.take();
        self.is_replaying.take();
        self.undecided.take();
    }

    /// Whether a proof is trying its claim with real numbers, and has certified who wins.
    pub(crate) fn is_replaying(&self) -> bool {
        self.is_replaying.get()
    }

    fn attempt(&self) -> Rc<Attempt> {
        self.attempt.borrow().clone().expect("the symbolic engine runs only during an attempt")
    }
}

/// One try at a proof.
struct Attempt {
    prover: Rc<Prover>,
    /// The first thing that could not be followed.
    refusal: RefCell<Option<Refusal>>,
    /// Whether numbers with few values are split into real ones, so that they can index an array.
    is_eager: bool,
}

/// Runs `work` as an attempt, and once more eagerly if rhai turned down a symbolic number.
/// A refusal comes back as the inner error, whatever `work` made of it.
fn attempt<T>(
    runtime: &Runtime,
    mut work: impl FnMut(&Attempt) -> Outcome<T>,
) -> Outcome<Result<T, Refusal>> {
    let mut once = |is_eager| -> Outcome<Result<T, Refusal>> {
        let prover =
            Prover::new(Rc::clone(&runtime.guard) as _, Rc::clone(&runtime.proofs.certificates));
        let attempt = Rc::new(Attempt { prover, refusal: RefCell::default(), is_eager });
        let outer = runtime.proofs.attempt.replace(Some(Rc::clone(&attempt)));
        let result = work(&attempt);
        runtime.proofs.attempt.replace(outer);
        runtime.guard.steps(1)?;
        match (attempt.refusal.take(), result) {
            (Some(refusal), _) => Ok(Err(refusal)),
            (None, Err(error)) => Refusal::inside(&error).map(Err).ok_or(error),
            (None, Ok(value)) => Ok(Ok(value)),
        }
    };
    match once(false)? {
        Err(refusal) if refusal.wants_real_number => once(true),
        result => Ok(result),
    }
}
