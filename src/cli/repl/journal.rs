//! Everything that ran in the REPL, kept so that `:save` can write a script that runs again.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use crate::cli::files;
use crate::notebook::percent::CODE_MARKER;
use crate::notebook::{Written, imports};
use crate::script::{Cell, Error, syntax};
use crate::view::{Lang, Text, text};

#[derive(Default)]
pub(super) struct Journal {
    /// Each with the folder that its imports were found in.
    cells: Vec<(Vec<Piece>, PathBuf)>,
    has_seed: bool,
    has_unfinished_work: bool,
}

struct Piece {
    code: String,
    fate: Fate,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fate {
    Ran,
    Failed,
    Reset,
}

impl Journal {
    /// `seed` is the session's, once it has made a random choice.
    pub(super) fn record(&mut self, cell: &Cell, error: Option<&Error>, seed: Option<u64>) {
        if let Some(seed) = seed.filter(|_| !self.has_seed) {
            self.has_seed = true;
            let piece = Piece { code: format!("seed({});", seed.cast_signed()), fate: Fate::Ran };
            self.cells.push((vec![piece], PathBuf::new()));
        }
        self.has_unfinished_work |= error.is_some_and(|error| error.reached().is_some());
        let whole = |fate| vec![Piece { code: cell.code.clone(), fate }];
        let pieces = match error.map(Error::reached) {
            None => whole(Fate::Ran),
            Some(None) => whole(Fate::Failed),
            Some(Some(reached)) => split(&cell.code, reached),
        };
        let folder = files::folder_of(Path::new(cell.file.as_deref().unwrap_or_default()));
        self.cells.push((pieces, folder.to_owned()));
    }

    pub(super) fn reset(&mut self) {
        for piece in self.cells.iter_mut().flat_map(|(pieces, _)| pieces) {
            piece.fate = Fate::Reset;
        }
        (self.has_seed, self.has_unfinished_work) = (false, false);
    }

    /// Whether a cell failed after it had begun to run, and so may have changed something.
    pub(super) fn has_unfinished_work(&self) -> bool {
        self.has_unfinished_work
    }

    /// What did not take effect is kept as comments. Until a reset, the script only ever grows.
    /// Its imports are written to work from `folder`.
    pub(super) fn script(&self, lang: Lang, folder: &Path) -> Written {
        let (mut script, mut warnings) = (String::new(), Vec::new());
        for (pieces, origin) in &self.cells {
            _ = writeln!(script, "{CODE_MARKER}");
            for Piece { code, fate } in pieces {
                let note = match fate {
                    Fate::Ran => None,
                    Fate::Failed => Some(
                        lang.pick("This did not run to its end:", "最後まで実行できなかった部分："),
                    ),
                    Fate::Reset => {
                        Some(lang.pick("From before :reset:", ":reset の前に打った部分："))
                    }
                };
                let code = imports::rename(code, |name| match moved(name, origin, folder) {
                    Ok(moved) if *fate == Fate::Ran => moved,
                    Err(warning) if *fate == Fate::Ran => {
                        warnings.push(warning);
                        name.to_owned()
                    }
                    _ => name.to_owned(),
                });
                let lines = note.into_iter().chain(code.trim_matches('\n').lines());
                let mark = if note.is_some() { "// " } else { "" };
                for line in lines {
                    _ = writeln!(script, "{mark}{line}");
                }
            }
        }
        Written { text: script, warnings }
    }
}

/// The name by which a script in `to` imports what one in `from` knows as `name`.
fn moved(name: &str, from: &Path, to: &Path) -> Result<String, Text> {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if let Ok(below) = real(from).join(name).strip_prefix(real(to)) {
        let parts: Vec<_> = below.iter().map(|part| part.to_string_lossy()).collect();
        return Ok(if files::is_same(from, to) { name.to_owned() } else { parts.join("/") });
    }
    let file = format!("{}.rhai", name.trim_end_matches(".rhai"));
    let (from, to) = (from.join(&file), to.join(&file));
    let (from, to) = (from.display(), to.display());
    Err(text!(
        "The script imports {from}, which it cannot reach from its folder. Copy that to {to}.",
        "スクリプトは {from} を読みこみますが、保存したフォルダーからは届きません。{to} にコピーしてください。"
    ))
}

fn split(code: &str, reached: usize) -> Vec<Piece> {
    let piece = |(code, took_effect): (&str, bool)| Piece {
        code: code.trim_start().to_owned(),
        fate: if took_effect { Fate::Ran } else { Fate::Failed },
    };
    syntax::split_at_failure(code, reached).into_iter().map(piece).collect()
}
