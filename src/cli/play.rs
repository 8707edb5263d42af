//! Setting up `miyama play` and `:play`. The REPL reads the moves.

use std::path::Path;
use std::rc::Rc;

use super::console::Console;
use super::{CommandError, files};
use crate::lab::{Challenge, Duel, Said};
use crate::script::explain::did_you_mean;
use crate::script::{Host, Session};
use crate::view::{Diagnostic, text};

pub(super) fn start(
    console: &Console,
    host: &Rc<dyn Host>,
    challenge: &Challenge,
    session: Option<&mut Session>,
) -> Result<(Duel, Vec<Said>), CommandError> {
    challenge.start(host, console.options(), console.seed(), session, |name| {
        let path = Path::new(name);
        check_not_a_misspelt_player(path)?;
        Ok((files::stem(path), files::read_notebook(path)?.into_cells()))
    })
}

/// A word that is neither a file nor a ready-made player.
pub(super) fn check_not_a_misspelt_player(path: &Path) -> Result<(), Diagnostic> {
    let name = path.to_string_lossy();
    if path.exists() || name.contains(['.', '/', '\\']) {
        return Ok(());
    }
    let list = text!(
        "Give a strategy file, or one of father, children and random.",
        "作戦のファイルか、father、children、random のどれかを指定してください。"
    );
    let near = did_you_mean(&name, ["father", "children", "random"].map(String::from));
    Err(Diagnostic::new(text!(
        "there is no player or file called `{name}`",
        "`{name}` という相手やファイルはありません"
    ))
    .hint(near.unwrap_or(list)))
}

pub(super) fn tell(console: &Console, said: &[Said]) {
    for said in said {
        match said {
            Said::View(view) | Said::Prompt(view) => console.view(view),
            Said::Diagnostic(problem) => console.problem(problem),
            Said::Error(error) => console.error(error),
        }
    }
}
