//! Standard input that is not a terminal, a line at a time.

use std::io::{self, BufRead, BufReader, Read, Stdin};

use encoding_rs::{Encoding, UTF_8};

use crate::cli::files;
use crate::notebook::file;
use crate::view::{Diagnostic, Text, text};

pub(super) struct Pipe {
    input: BufReader<Stdin>,
    is_at_start: bool,
    is_broken: bool,
}

impl Pipe {
    pub(super) fn new() -> Self {
        Self {
            input: BufReader::with_capacity(1 << 20, io::stdin()),
            is_at_start: true,
            is_broken: false,
        }
    }

    /// One or more lines, or `None` at the end.
    pub(super) fn read(&mut self) -> Option<Result<String, Diagnostic>> {
        let cannot_read =
            |why| Diagnostic::new(text!("cannot read the input", "入力を読めません")).hint(why);
        self.read_text().map_err(cannot_read).transpose()
    }

    /// Whether `read` would return without waiting.
    pub(super) fn has_whole_line(&self) -> bool {
        self.input.buffer().contains(&b'\n')
    }

    fn read_text(&mut self) -> Result<Option<String>, Text> {
        if std::mem::replace(&mut self.is_broken, true) {
            return Ok(None);
        }
        let start = self.input.fill_buf().map_err(|error| files::reason(&error))?;
        let is_utf_16 = Encoding::for_bom(start).is_some_and(|(encoding, _)| encoding != UTF_8);
        // UTF-16 cannot be split at newline bytes, so it is read whole.
        if std::mem::take(&mut self.is_at_start) && is_utf_16 {
            return files::read_text(&mut self.input).map(Some);
        }
        let mut line = Vec::new();
        let mut input = self.input.by_ref().take(file::MAX_FILE + 1);
        input.read_until(b'\n', &mut line).map_err(|error| files::reason(&error))?;
        self.is_broken = !line.ends_with(b"\n");
        (!line.is_empty()).then(|| file::decode(&line)).transpose()
    }
}
