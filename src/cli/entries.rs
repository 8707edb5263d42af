//! The entries of a tournament: what pupils have handed in, and ready-made players.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::console::Console;
use super::{handins, play};
use crate::lab::{self, Entrant, ReadyMade};
use crate::notebook::Notebook;
use crate::notebook::handins::{Class, Correction, Strategy, strategies};
use crate::view::{Diagnostic, text};

/// Each one's name, and who it is.
pub(super) fn collect(
    console: &Console,
    paths: &[PathBuf],
    corrections: &[Correction],
) -> Result<(Vec<String>, Vec<Entrant>), Diagnostic> {
    let mut entries = Vec::new();
    let mut handed = Vec::new();
    for path in paths {
        match ready_made(path) {
            Some(_) if entries.iter().any(|(name, _)| path == Path::new(name)) => {}
            Some(player) => entries.push((path.display().to_string(), Entrant::ReadyMade(player))),
            None if path.exists() => handed.push(path.clone()),
            None => {
                play::check_not_a_misspelt_player(path)?;
                handed.push(path.clone());
            }
        }
    }
    let Class { rows, doubts, left_out } = strategies(handins::read(&handed)?, corrections)?;
    handins::warn_of(console, doubts, left_out);
    let mut seen = HashSet::new();
    for Strategy { name, path, notebook, .. } in rows {
        // A file may be named both by itself and through its folder.
        if Path::new(&path).canonicalize().map_or(true, |path| seen.insert(path)) {
            entries.push((name, Entrant::Script(notebook.map(Notebook::into_cells))));
        }
    }
    if entries.len() < 2 {
        let hint = text!(
            "For example: miyama tournament entries father random",
            "例：miyama tournament entries father random"
        );
        return Err(Diagnostic::new(text!(
            "a tournament needs two entries or more",
            "大会には、作戦が2つ以上必要です"
        ))
        .hint(hint));
    }
    let (names, entrants): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
    Ok((lab::numbered(names), entrants))
}

fn ready_made(path: &Path) -> Option<ReadyMade> {
    ReadyMade::named(path.to_str()?)
}
