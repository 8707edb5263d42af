//! Our own errors, as they travel through rhai.

use std::rc::Rc;

use rhai::{Dynamic, EvalAltResult, Position};

use super::guard::Stop;
use super::source::Place;
use crate::game::{self, Cause};
use crate::view::{Diagnostic, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blame {
    /// The code is wrong whatever the numbers are, as with a misspelt name.
    Code,
    /// The code went wrong for these numbers, which makes them a counterexample.
    Values,
    /// As `Values`, for an index that is out of range.
    Index,
    /// A number outgrew 64 bits, which mathematics would not mind.
    Overflow,
    /// The work is too large, which says nothing about the code or the numbers.
    Size,
    /// A proof cannot follow the code, which says nothing about them either.
    Undecided,
}

pub(crate) struct Exception {
    pub(crate) blame: Blame,
    pub(crate) diagnostic: Diagnostic,
    /// Where it went wrong inside a student's own rules, which may belong to another session.
    pub(crate) places: Box<[Place]>,
    /// Whether a question was asked about a position that does not exist.
    pub(crate) is_about_no_position: bool,
    /// Whether a number or a list grew too large, even inside a student's own rules.
    pub(crate) is_a_limit: bool,
}

impl Exception {
    pub(crate) fn new(blame: Blame, message: Text) -> Self {
        Self::of(blame, Diagnostic::new(message))
    }

    pub(crate) fn of(blame: Blame, diagnostic: Diagnostic) -> Self {
        let is_a_limit = matches!(blame, Blame::Overflow | Blame::Size);
        Self { blame, diagnostic, places: Box::default(), is_about_no_position: false, is_a_limit }
    }

    pub(crate) fn hint(self, hint: Text) -> Self {
        Self { diagnostic: self.diagnostic.hint(hint), ..self }
    }

    pub(crate) fn inside(value: &Dynamic) -> Option<Rc<Self>> {
        value.read_lock::<Rc<Self>>().map(|exception| Rc::clone(&exception))
    }
}

/// Why a cell cannot run at all.
#[derive(Clone)]
pub(crate) struct SyntaxError {
    pub(crate) diagnostic: Diagnostic,
    pub(crate) place: Option<Place>,
    /// Whether the code was fine until it ran out.
    pub(crate) is_at_end: bool,
}

impl From<Exception> for Box<EvalAltResult> {
    fn from(exception: Exception) -> Self {
        EvalAltResult::ErrorRuntime(Dynamic::from(Rc::new(exception)), Position::NONE).into()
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
        let blame = match error.cause() {
            Cause::Stopped => {
                return EvalAltResult::ErrorTerminated(Dynamic::UNIT, Position::NONE).into();
            }
            Cause::Code => Blame::Code,
            Cause::Values => Blame::Values,
            Cause::Index => Blame::Index,
            Cause::Overflow => Blame::Overflow,
            Cause::Size => Blame::Size,
        };
        let mut exception = Exception::of(blame, Diagnostic::from(&error));
        exception.is_about_no_position = matches!(error, game::Error::NoSuchPosition(_));
        if let game::Error::RulesFailed(failed) = &error {
            let places: Vec<Place> = failed.places.downcast_ref().cloned().unwrap_or_default();
            (exception.places, exception.is_a_limit) = (places.into(), failed.is_a_limit);
        }
        exception.into()
    }
}
