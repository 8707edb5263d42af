//! The rules that a game, a check or a contest is held under.

use std::rc::Rc;

use super::MAX;
use super::starts::usual_heaps;
use crate::game::{self, Position, Rules};
use crate::script::{Cell, Error, Host, Options, Session};
use crate::view::{Diagnostic, text};

/// The constants by which a file states its game.
pub(super) const RULES: &str = "RULES";
pub(super) const HEAPS: &str = "HEAPS";

/// The built-ins that give rules.
pub(crate) const MAKERS: [&str; 10] = [
    "game",
    "heap_game",
    "misere",
    "moore",
    "nim",
    "octal",
    "side_by_side",
    "subtraction",
    "take_at_most",
    "wythoff",
];

/// What `--rules` was given.
pub(crate) enum RulesSource {
    Expression(String),
    /// A file that must have a `const RULES`.
    File {
        name: String,
        cells: Vec<Cell>,
    },
}

impl RulesSource {
    /// `read` gives the cells of a file, which is known by the end of its name.
    pub(crate) fn new(
        typed: &str,
        read: impl FnOnce(&str) -> Result<Vec<Cell>, Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let name = typed.trim();
        if [".rhai", ".ipynb"].iter().any(|ending| name.to_lowercase().ends_with(ending)) {
            Ok(Self::File { name: name.to_owned(), cells: read(name)? })
        } else {
            Ok(Self::Expression(typed.to_owned()))
        }
    }
}

/// The positions of a check or a contest, as they were asked for.
#[derive(Default)]
pub(crate) struct Setup {
    pub(crate) rules: Option<RulesSource>,
    pub(crate) heaps: Option<usize>,
    pub(crate) max: Option<u64>,
}

impl Setup {
    pub(crate) fn empty(&self, rules: &Rules) -> game::Result<Position> {
        rules.empty(self.heaps.unwrap_or(usual_heaps(rules)))
    }

    pub(crate) fn max(&self) -> u64 {
        self.max.unwrap_or(MAX)
    }
}

/// The rules that `source` gives, or else those of the strategy file with these `cells`, or else
/// plain Nim.
pub(crate) fn rules_for(
    source: Option<&RulesSource>,
    cells: &[Cell],
    host: Rc<dyn Host>,
    options: &Options,
) -> Result<Rules, Error> {
    if source.is_none() && !cells.iter().any(|cell| cell.code.contains(RULES)) {
        return Ok(Rules::default());
    }
    // Rules are made in a session of their own, so that a strategy's budget never pays for them.
    let mut session = Session::new(host, &Options { seed: Some(0), ..options.clone() });
    session.runtime.is_silent.set(true);
    let cells = if let Some(RulesSource::File { cells, .. }) = source { cells } else { cells };
    cells.iter().try_for_each(|cell| session.load_definitions(cell))?;
    match source {
        Some(RulesSource::Expression(expression)) => session.rules(&Cell::new(expression)),
        _ if session.has_variable(RULES) => session.rules(&Cell::new(RULES)),
        Some(RulesSource::File { name, .. }) => {
            Err(Error::without_place(&no_constant(name), options.lang))
        }
        None => Ok(Rules::default()),
    }
}

fn no_constant(file: &str) -> Diagnostic {
    let example = "const RULES = game(|p| …);";
    Diagnostic::new(text!(
        "there is no `const RULES` in {file}",
        "{file} に `const RULES` がありません"
    ))
    .hint(text!(
        "Give the rules that name, with `const` and not `let`: {example}",
        "`let` ではなく `const` を使って、ルールにこの名前をつけてください：{example}"
    ))
}
