//! Why a front end's command did not do its work.

use super::Error;
use crate::game;
use crate::view::{Diagnostic, Lang};

pub(crate) enum CommandError {
    /// Wrong usage, or a file that cannot be read or written.
    Usage(Diagnostic),
    Script(Error),
    Interrupted,
}

impl CommandError {
    /// The failure as the output of a cell.
    pub(crate) fn into_error(self, lang: Lang) -> Error {
        match self {
            Self::Script(error) => error,
            Self::Usage(diagnostic) => Error::without_place(&diagnostic, lang),
            Self::Interrupted => Error::interrupted(lang),
        }
    }
}

impl From<Diagnostic> for CommandError {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Usage(diagnostic)
    }
}

impl From<Error> for CommandError {
    fn from(error: Error) -> Self {
        Self::Script(error)
    }
}

impl From<game::Error> for CommandError {
    fn from(error: game::Error) -> Self {
        if error == game::Error::Stopped {
            Self::Interrupted
        } else {
            Self::Usage(Diagnostic::from(&error))
        }
    }
}
