//! Why a front end's command did not do its work.

use super::Error;
use crate::game;
use crate::view::{Lang, Problem};

pub(crate) enum Failure {
    /// Wrong usage, or a file that cannot be read or written.
    Usage(Problem),
    Script(Error),
    Interrupted,
}

impl Failure {
    /// The failure as the output of a cell.
    pub(crate) fn into_error(self, lang: Lang) -> Error {
        match self {
            Self::Script(error) => error,
            Self::Usage(problem) => Error::without_place(&problem, lang),
            Self::Interrupted => Error::interrupted(lang),
        }
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Usage(problem)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Script(error)
    }
}

impl From<game::Error> for Failure {
    fn from(error: game::Error) -> Self {
        if error == game::Error::Stopped {
            Self::Interrupted
        } else {
            Self::Usage(Problem::from(&error))
        }
    }
}
