//! Who takes part in a contest.

use std::collections::HashSet;
use std::rc::Rc;
use std::time::Duration;

use super::{Ban, Player, ReadyMade};
use crate::script::{Cell, Error, Host, Options};
use crate::view::Diagnostic;

/// A move's budget limits an entry. The clock is only a backstop, and must not come first.
const TIME_LIMIT: Duration = Duration::from_secs(60);

pub(crate) enum Entrant {
    ReadyMade(ReadyMade),
    /// A file that cannot be read forfeits, like one that does not parse.
    Script(Result<Vec<Cell>, Diagnostic>),
}

impl Entrant {
    pub(super) fn load(&self, host: Rc<dyn Host>, options: &Options) -> Result<Player, Error> {
        // The host's count of memory takes in the other entries. The budget limits its own.
        let options =
            &Options { time_limit: Some(TIME_LIMIT), memory_limit: None, ..options.clone() };
        match self {
            Self::ReadyMade(ready_made) => Ok(ready_made.player(host, options)),
            Self::Script(Ok(cells)) => Player::load(cells, Ban::Enforced, host, options),
            Self::Script(Err(diagnostic)) => Err(Error::without_place(diagnostic, options.lang)),
        }
    }

    /// What can be seen to be wrong with it without running it.
    #[cfg(any(test, feature = "web"))]
    pub(crate) fn flaw(&self, session: &crate::script::Session) -> Option<Error> {
        match self {
            Self::ReadyMade(_) => None,
            Self::Script(Ok(cells)) => super::player::flaw(cells, session),
            Self::Script(Err(diagnostic)) => Some(Error::without_place(diagnostic, session.lang())),
        }
    }
}

/// The names made all different: a second `fox` is `fox (2)`.
pub(crate) fn numbered(names: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut taken = HashSet::new();
    let unique = |wanted: String| {
        let later = (2..).map(|number| format!("{wanted} ({number})"));
        let mut names = std::iter::once(wanted.clone()).chain(later);
        names.find(|name| taken.insert(name.clone())).unwrap_or_default()
    };
    names.into_iter().map(unique).collect()
}
