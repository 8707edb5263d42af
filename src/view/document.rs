//! A result as a structure that each front end can style in its own way.

use super::{Lang, Table};
use crate::game::Position;

/// Something to show the reader: a value, a table, a verdict or a page of help.
#[derive(Clone, Debug, Default)]
pub struct View {
    pub(super) blocks: Vec<Block>,
    position: Option<Position>,
    /// The same result as rows and columns, for a reader to download.
    #[cfg(any(test, feature = "web"))]
    data: Option<Table>,
}

#[derive(Clone, Debug)]
pub(super) enum Block {
    /// Prose, which may be wrapped.
    Paragraph(Tone, String),
    /// Lines whose layout matters.
    Verbatim(Tone, String),
    Table(Table),
    /// `text` stands in for it in a terminal.
    Picture {
        svg: String,
        text: String,
    },
    /// Shown on request, under `label`. A terminal cannot unfold it, and shows `note`.
    Folded {
        label: String,
        note: String,
        inside: View,
    },
}

/// The mood of a block. The words always carry the meaning too, so colour is never needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Plain,
    Strong,
    Muted,
    Good,
    Tentative,
    Bad,
    /// Code that a result quotes or offers. A paper without code leaves it out.
    Code,
}

/// A result that knows how it looks.
pub(crate) trait Show {
    fn view(&self, lang: Lang) -> View;

    /// The result as rows and columns, if it has that form.
    fn table(&self, _lang: Lang) -> Option<Table> {
        None
    }
}

impl View {
    /// The position that this shows, when it shows just one.
    #[must_use]
    pub fn position(&self) -> Option<&Position> {
        self.position.as_ref()
    }

    #[cfg(any(test, feature = "web"))]
    pub(crate) fn with_data(self, data: Option<Table>) -> Self {
        Self { data, ..self }
    }

    /// The result's table as CSV.
    #[cfg(any(test, feature = "web"))]
    pub(crate) fn csv(&self) -> Option<String> {
        self.data.as_ref().map(Table::to_csv)
    }

    /// About how many lines and bytes its text has, found without writing it.
    pub(crate) fn size(&self) -> (usize, usize) {
        let size = |block: &Block| match block {
            Block::Paragraph(_, text) | Block::Verbatim(_, text) => {
                (text.split('\n').count(), text.len())
            }
            Block::Table(table) => table.size(),
            Block::Picture { svg, text } => (text.split('\n').count(), svg.len()),
            Block::Folded { inside, .. } => inside.size(),
        };
        self.blocks.iter().map(size).fold((0, 0), |a, b| (a.0 + b.0, a.1.saturating_add(b.1)))
    }

    pub(crate) fn new() -> Self {
        Self::default()
    }

    pub(crate) fn paragraph(self, tone: Tone, text: impl Into<String>) -> Self {
        self.block(Block::Paragraph(tone, text.into()))
    }

    pub(crate) fn verbatim(self, tone: Tone, text: impl Into<String>) -> Self {
        self.block(Block::Verbatim(tone, text.into()))
    }

    pub(crate) fn blank_line(self) -> Self {
        self.verbatim(Tone::Plain, "")
    }

    pub(crate) fn table(self, table: Table) -> Self {
        self.block(Block::Table(table))
    }

    pub(super) fn picture(self, svg: String, text: String) -> Self {
        self.block(Block::Picture { svg, text })
    }

    pub(super) fn folded(self, label: &str, note: &str, inside: Self) -> Self {
        self.block(Block::Folded { label: label.to_owned(), note: note.to_owned(), inside })
    }

    /// With everything in sight that was folded away.
    pub(crate) fn unfolded(mut self) -> Self {
        std::mem::take(&mut self.blocks).into_iter().fold(self, |view, block| match block {
            Block::Folded { inside, .. } => view.then(inside),
            block => view.block(block),
        })
    }

    /// The view as a paper without code shows it.
    pub(crate) fn without_code(mut self) -> Self {
        self.blocks.retain(|block| {
            !matches!(block, Block::Paragraph(Tone::Code, _) | Block::Verbatim(Tone::Code, _))
        });
        self
    }

    /// This view with another below it.
    pub(crate) fn then(mut self, next: Self) -> Self {
        self.blocks.extend(next.blocks);
        self
    }

    fn block(mut self, block: Block) -> Self {
        self.blocks.push(block);
        self
    }
}

impl Show for Position {
    fn view(&self, _: Lang) -> View {
        let view = View::new().verbatim(Tone::Plain, self.to_string());
        View { position: Some(self.clone()), ..view }
    }
}
