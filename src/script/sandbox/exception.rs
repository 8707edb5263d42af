//! Our own errors, as they travel through rhai.

use std::rc::Rc;

use rhai::{Dynamic, EvalAltResult, Position};

use super::guard::Stop;
use super::source::Place;
use crate::game;
use crate::view::{Problem, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blame {
    /// The code is wrong whatever the numbers are, as with a misspelt name.
    Code,
    /// The code went wrong for these numbers, which makes them a counterexample.
    Values,
    /// As `Values`, for an index that is out of range.
    Index,
    /// As `Values`, for a number that outgrew 64 bits, which mathematics would not mind.
    Overflow,
    /// The work is too large, which says nothing about the code or the numbers.
    Size,
    /// A proof cannot follow the code, which says nothing about them either.
    Undecided,
}

pub(crate) struct Fault {
    pub(crate) blame: Blame,
    pub(crate) problem: Problem,
    /// Where it went wrong inside a student's own rules, which may belong to another session.
    pub(crate) places: Box<[Place]>,
}

impl Fault {
    pub(crate) fn new(blame: Blame, message: Text) -> Self {
        Self::of(blame, Problem::new(message))
    }

    pub(crate) fn of(blame: Blame, problem: Problem) -> Self {
        Self { blame, problem, places: Box::default() }
    }

    pub(crate) fn hint(self, hint: Text) -> Self {
        Self { problem: self.problem.hint(hint), ..self }
    }

    pub(crate) fn inside(value: &Dynamic) -> Option<Rc<Self>> {
        value.read_lock::<Rc<Self>>().map(|fault| Rc::clone(&fault))
    }
}

impl From<Fault> for Box<EvalAltResult> {
    fn from(fault: Fault) -> Self {
        EvalAltResult::ErrorRuntime(Dynamic::from(Rc::new(fault)), Position::NONE).into()
    }
}

/// The guard remembers why, since rhai may swallow this error on the way.
impl From<Stop> for Box<EvalAltResult> {
    fn from(_: Stop) -> Self {
        game::Error::Stopped.into()
    }
}

impl From<game::Error> for Box<EvalAltResult> {
    fn from(error: game::Error) -> Self {
        use game::Error as E;
        let mut places = Vec::new();
        let blame = match &error {
            E::Stopped => {
                return EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into();
            }
            E::GameTooLong { .. }
            | E::ContestTooLarge { .. }
            | E::TooManyMoves { .. }
            | E::TooManyPositions { .. }
            | E::SearchTooLarge { .. }
            | E::NoPeriod { .. } => Blame::Size,
            E::NoSuchHeap { .. } => Blame::Index,
            E::TotalTooLarge | E::HeapTooLarge { .. } => Blame::Overflow,
            E::RulesFailed(mishap) => {
                places = mishap.places.downcast_ref().cloned().unwrap_or_default();
                Blame::Code
            }
            E::BadOctal { .. }
            | E::NotPlainNim(_)
            | E::NotTwoHeaps
            | E::MisereGrundy
            | E::OtherRules(_)
            | E::Circle { .. } => Blame::Code,
            _ => Blame::Values,
        };
        Fault { blame, problem: Problem::from(&error), places: places.into() }.into()
    }
}
