//! The ways to leave an expression without a value.

use crate::game::{self, Cause};
use crate::proof::{self, Limit};

pub(crate) type Flow<T> = Result<T, Exit>;

/// It is small, so that the way out of a loop costs little. The machine carries the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    Break,
    Continue,
    Return,
    /// The code goes wrong for these numbers, in mathematics as in rhai.
    Fails(Failure),
    /// The evaluator cannot tell what the code does.
    Refuses(Reason),
    /// The cell has been stopped, or rhai has given the error that ends it.
    Stopped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    /// A negative heap, an illegal move, a division by zero, an assertion or a `throw`.
    Values,
    Index,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// A mistake in the code, or a corner of the language that is left to rhai.
    CannotFollow,
    NotAllowed,
    ChangesOutside,
    UnknownsMultiplied,
    /// The rounding of a decimal could change an answer.
    Rounding,
    /// It needs more of a list of unknown length than which items it has, and in what order.
    EndlessList,
    /// A search or a list of moves would pass its limit.
    TooMuchWork,
    Limit(Limit),
}

pub(super) const CANNOT_FOLLOW: Exit = Exit::Refuses(Reason::CannotFollow);
pub(super) const NOT_ALLOWED: Exit = Exit::Refuses(Reason::NotAllowed);
pub(super) const OVERFLOW: Exit = Exit::Refuses(Reason::Limit(Limit::Overflow));
pub(super) const BAD_VALUES: Exit = Exit::Fails(Failure::Values);
pub(super) const BAD_INDEX: Exit = Exit::Fails(Failure::Index);

impl From<Cause> for Exit {
    fn from(cause: Cause) -> Self {
        match cause {
            Cause::Stopped => Self::Stopped,
            Cause::Values => BAD_VALUES,
            Cause::Index => BAD_INDEX,
            Cause::Overflow => OVERFLOW,
            Cause::Size => Self::Refuses(Reason::TooMuchWork),
            Cause::Code => CANNOT_FOLLOW,
        }
    }
}

impl From<game::Error> for Exit {
    fn from(error: game::Error) -> Self {
        error.cause().into()
    }
}

impl From<Limit> for Exit {
    fn from(limit: Limit) -> Self {
        Self::Refuses(Reason::Limit(limit))
    }
}

impl From<proof::Error> for Exit {
    fn from(error: proof::Error) -> Self {
        match error {
            proof::Error::Game(error) => error.into(),
            proof::Error::Limit(limit) => limit.into(),
        }
    }
}
