//! The entries of a tournament: files, folders of them, and ready-made players.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::console::Console;
use super::{files, play};
use crate::notebook::Notebook;
use crate::script::lab::{self, Entrant, ReadyMade};
use crate::view::{Problem, text};

/// Each one's name, and who it is.
pub(super) fn collect(
    console: &Console,
    paths: &[PathBuf],
) -> Result<(Vec<String>, Vec<Entrant>), Problem> {
    let mut found: Vec<PathBuf> = Vec::new();
    for path in paths {
        if path.is_dir() && ready_made(path).is_none() {
            found.extend(scripts_in(console, path)?);
        } else if ready_made(path).is_some() || path.exists() {
            found.push(path.clone());
        } else {
            play::check_not_a_misspelt_player(path)?;
            files::read_notebook(path)?;
        }
    }
    let mut seen = HashSet::new();
    found.retain(|path| seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())));
    if found.len() < 2 {
        let hint = text!(
            "For example: miyama tournament entries father random",
            "例：miyama tournament entries father random"
        );
        return Err(Problem::new(text!(
            "a tournament needs two entries or more",
            "大会には、作戦が2つ以上必要です"
        ))
        .hint(hint));
    }

    let name = |path: &PathBuf| {
        let stem = files::stem(path);
        let is_shared = found.iter().filter(|other| files::stem(other) == stem).count() > 1;
        let folder = path.parent().and_then(Path::file_name).filter(|_| is_shared);
        folder.map_or(stem.clone(), |folder| format!("{}/{stem}", folder.to_string_lossy()))
    };
    let entrant = |path: &PathBuf| {
        let script = || Entrant::Script(files::read_notebook(path).map(Notebook::into_cells));
        ready_made(path).map_or_else(script, Entrant::ReadyMade)
    };
    Ok((lab::numbered(found.iter().map(name)), found.iter().map(entrant).collect()))
}

fn ready_made(path: &Path) -> Option<ReadyMade> {
    ReadyMade::named(path.to_str()?)
}

/// A file that looks like a pupil's mistake is pointed out, so that nobody is left out unnoticed.
fn scripts_in(console: &Console, folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let mut scripts = files::list(folder)?;
    scripts.retain(|path| {
        let is_script = path.is_file() && files::is_script(path);
        if !is_script && path.extension().is_none_or(|extension| extension != "csv") {
            let name = path.display();
            let hint = text!(
                "An entry is a file whose name ends in .rhai or .ipynb.",
                "出場できるのは、名前が .rhai か .ipynb で終わるファイルです。"
            );
            console.warning(
                &Problem::new(text!("{name} is left out", "{name} は出場しません")).hint(hint),
            );
        }
        is_script
    });
    Ok(scripts)
}
