//! Who takes part in a contest.

use std::collections::HashSet;
use std::rc::Rc;
use std::time::Duration;

use super::{Ban, Player, ReadyMade};
use crate::script::{Cell, Error, Host, Options};
use crate::view::Problem;

/// A move's budget limits an entry. The clock is only a backstop, and must not come first.
const TIME_LIMIT: Duration = Duration::from_secs(60);

pub(crate) enum Entrant {
    ReadyMade(ReadyMade),
    /// A file that cannot be read forfeits, like one that does not parse.
    Script(Result<Vec<Cell>, Problem>),
}

impl Entrant {
    pub(crate) fn load(&self, host: Rc<dyn Host>, options: &Options) -> Result<Player, Error> {
        let options = &Options { time_limit: Some(TIME_LIMIT), ..options.clone() };
        match self {
            Self::ReadyMade(ready_made) => Ok(ready_made.player(host, options)),
            Self::Script(Ok(cells)) => Player::load(cells, Ban::Enforced, host, options),
            Self::Script(Err(problem)) => Err(Error::without_place(problem, options.lang)),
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
