//! Everything that ran in the REPL, kept so that `:save` can write a script that runs again.

use std::fmt::Write;

use crate::notebook::percent::CODE_MARKER;
use crate::script::{Cell, Error, syntax};
use crate::view::Lang;

#[derive(Default)]
pub(super) struct Journal {
    cells: Vec<Vec<Piece>>,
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
            self.cells.push(vec![Piece {
                code: format!("seed({});", seed.cast_signed()),
                fate: Fate::Ran,
            }]);
        }
        self.has_unfinished_work |= error.is_some_and(|error| error.reached().is_some());
        let whole = |fate| vec![Piece { code: cell.code.clone(), fate }];
        self.cells.push(match error.map(Error::reached) {
            None => whole(Fate::Ran),
            Some(None) => whole(Fate::Failed),
            Some(Some(reached)) => split(&cell.code, reached),
        });
    }

    pub(super) fn reset(&mut self) {
        self.cells.iter_mut().flatten().for_each(|piece| piece.fate = Fate::Reset);
        (self.has_seed, self.has_unfinished_work) = (false, false);
    }

    /// Whether a cell failed after it had begun to run, and so may have changed something.
    pub(super) fn has_unfinished_work(&self) -> bool {
        self.has_unfinished_work
    }

    /// What did not take effect is kept as comments. Until a reset, the script only ever grows.
    pub(super) fn script(&self, lang: Lang) -> String {
        let mut script = String::new();
        for pieces in &self.cells {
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
                let lines = note.into_iter().chain(code.trim_matches('\n').lines());
                let mark = if note.is_some() { "// " } else { "" };
                lines.for_each(|line| _ = writeln!(script, "{mark}{line}"));
            }
        }
        script
    }
}

fn split(code: &str, reached: usize) -> Vec<Piece> {
    let piece = |(code, took_effect): (&str, bool)| Piece {
        code: code.trim_start().to_owned(),
        fate: if took_effect { Fate::Ran } else { Fate::Failed },
    };
    syntax::split_at_failure(code, reached).into_iter().map(piece).collect()
}
