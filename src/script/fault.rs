//! Our own errors, as they travel through rhai.

use std::rc::Rc;

use rhai::{Dynamic, EvalAltResult, Position};

use super::guard::Stop;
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

#[derive(Debug)]
pub(crate) struct Fault {
    pub(crate) blame: Blame,
    pub(crate) problem: Problem,
}

impl Fault {
    pub(crate) fn new(blame: Blame, message: Text) -> Self {
        Self { blame, problem: Problem::new(message) }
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
        use game::Error::{
            ContestTooLarge, GameTooLong, SearchTooLarge, Stopped, TooManyMoves, TooManyPositions,
        };
        let blame = match error {
            Stopped => return EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into(),
            GameTooLong { .. }
            | ContestTooLarge { .. }
            | TooManyMoves { .. }
            | TooManyPositions { .. }
            | SearchTooLarge { .. } => Blame::Size,
            game::Error::NoSuchHeap { .. } => Blame::Index,
            game::Error::TotalTooLarge | game::Error::HeapTooLarge { .. } => Blame::Overflow,
            _ => Blame::Values,
        };
        Fault { blame, problem: Problem::from(&error) }.into()
    }
}
