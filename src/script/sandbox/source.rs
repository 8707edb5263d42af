//! The code that was typed, and the way back to it from a position that rhai reports.
//!
//! Rhai's positions do not say which cell they are in. So each cell is compiled to begin after
//! every remembered cell, and a position alone finds the cell.

use std::ops::Range;
use std::rc::Rc;

use crate::script::syntax::{Spot, tidy};

/// The longest cell, in bytes.
pub(crate) const MAX_CELL: usize = 4 << 20;

/// A piece of code to run, and where it came from.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    pub(crate) code: String,
    pub(crate) file: Option<String>,
    pub(crate) first_line: usize,
}

impl Cell {
    /// Code from no file, such as a line of the REPL.
    #[must_use]
    pub fn new(code: &str) -> Self {
        Self { code: tidy(code), file: None, first_line: 1 }
    }

    /// Says where the code begins, for error messages and for `import`.
    #[must_use]
    pub fn in_file(self, file: &str, first_line: usize) -> Self {
        Self { file: Some(file.to_owned()), first_line, ..self }
    }
}

/// A cell that has been compiled.
pub(crate) struct Source {
    pub(crate) cell: Cell,
    pub(crate) origins: Vec<(Spot, Range<usize>)>,
    pub(crate) is_imported: bool,
}

/// A stretch of typed text.
#[derive(Clone)]
pub(crate) struct Place {
    pub(crate) source: Rc<Source>,
    pub(crate) span: Range<usize>,
}

impl Place {
    pub(crate) fn code(&self) -> &str {
        &self.source.cell.code
    }

    pub(crate) fn with_span(&self, span: Range<usize>) -> Self {
        Self { source: Rc::clone(&self.source), span }
    }
}

/// The cells whose code can still run, in the order of their lines.
#[derive(Default)]
pub(crate) struct Sources(Vec<Rc<Source>>);

impl Sources {
    /// Rhai's line numbers stop growing here.
    const LAST_LINE: usize = u16::MAX as usize;

    /// Rhai reads its way to a cell through blank lines and spaces. Short cells share a line up to
    /// this column, which keeps both few.
    const SHARED_COLUMNS: usize = 500;

    /// Code that comes after this is in no cell, so no message points at it.
    pub(crate) fn nowhere() -> String {
        "\n".repeat(Self::LAST_LINE)
    }

    /// Where the next cell begins.
    pub(crate) fn next_spot(&self) -> Spot {
        match self.0.last().and_then(|source| source.origins.last()) {
            None => (1, 1),
            // Rhai reports the end of a cell a little after its last piece.
            Some(&((line, column), _)) if column < Self::SHARED_COLUMNS => (line, column + 8),
            Some(((line, _), _)) => ((line + 1).min(Self::LAST_LINE), 1),
        }
    }

    pub(crate) fn add(&mut self, source: &Rc<Source>) {
        self.0.push(Rc::clone(source));
    }

    /// The earliest first.
    pub(crate) fn all(&self) -> impl Iterator<Item = &Rc<Source>> {
        self.0.iter()
    }

    /// Frees the room of a cell that left no function or constant behind.
    pub(crate) fn forget(&mut self, source: &Rc<Source>) {
        if let Some(index) = self.0.iter().rposition(|other| Rc::ptr_eq(other, source)) {
            self.0.remove(index);
        }
    }

    pub(crate) fn place(&self, position: rhai::Position) -> Option<Place> {
        let line = position.line().filter(|&line| line < Self::LAST_LINE)?;
        let spot = (line, position.position().unwrap_or(1));
        let cells_before = self.0.partition_point(|source| source.origins[0].0 <= spot);
        let source = self.0.get(cells_before.checked_sub(1)?)?;
        let pieces_before = source.origins.partition_point(|(start, _)| *start <= spot);
        let (_, span) = source.origins.get(pieces_before.checked_sub(1)?)?;
        Some(Place { source: Rc::clone(source), span: span.clone() })
    }
}
