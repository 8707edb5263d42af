//! The text form of a view.

use std::fmt;

use anstyle::{AnsiColor, Style};
use comfy_table::{CellAlignment, ContentArrangement, LineStyle, TableStyle};

use super::document::Block;
use super::{Entry, Table, Tone, View};

/// How text is laid out for a terminal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextStyle {
    /// The columns that prose and tables are wrapped to, if any.
    pub width: Option<usize>,
    /// Whether to use ANSI colours.
    pub color: bool,
}

impl TextStyle {
    pub(crate) fn paint(self, style: Style, text: &str) -> String {
        if !self.color || style == Style::new() {
            return text.to_owned();
        }
        let lines: Vec<String> =
            text.split('\n').map(|line| format!("{style}{line}{style:#}")).collect();
        lines.join("\n")
    }

    /// Wraps prose. The lines after the first get `hanging` in front.
    pub(crate) fn wrap(self, text: &str, first: &str, hanging: &str) -> String {
        let options = textwrap::Options::new(self.width.unwrap_or(usize::MAX))
            .initial_indent(first)
            .subsequent_indent(hanging)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        textwrap::fill(text, options)
    }
}

impl Tone {
    pub(crate) fn style(self) -> Style {
        match self {
            Self::Plain | Self::Code => Style::new(),
            Self::Strong => Style::new().bold(),
            Self::Muted => Style::new().dimmed(),
            Self::Good => AnsiColor::Green.on_default().bold(),
            Self::Tentative => AnsiColor::Blue.on_default(),
            Self::Bad => AnsiColor::Red.on_default(),
        }
    }
}

impl View {
    /// The view as lines of text, with no newline after the last.
    #[must_use]
    pub fn to_text(&self, style: TextStyle) -> String {
        let text = |block: &Block| match block {
            Block::Paragraph(tone, text) => style.paint(tone.style(), &style.wrap(text, "", "")),
            Block::Verbatim(tone, text) => style.paint(tone.style(), text),
            Block::Table(table) => table_text(table, style),
            Block::Picture { text, .. } => text.clone(),
            Block::Folded { note, .. } => {
                style.paint(Tone::Muted.style(), &style.wrap(note, "", ""))
            }
        };
        self.blocks.iter().map(text).collect::<Vec<_>>().join("\n")
    }
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_text(TextStyle::default()))
    }
}

/// There are no vertical rules: Japanese terminals draw arrows and box lines at either width, and
/// a rule would show the difference.
fn table_text(table: &Table, style: TextStyle) -> String {
    let mut layout = comfy_table::Table::new();
    layout.load_style(TableStyle::new().header_separator(LineStyle::none().fill('-')));
    if let Some(width) = style.width {
        let width = u16::try_from(width).unwrap_or(u16::MAX);
        layout.set_content_arrangement(ContentArrangement::Dynamic).set_width(width);
    }
    if !table.headers.is_empty() {
        layout.set_header(&table.headers);
    }
    layout.add_rows(table.rows.iter().map(|row| row.iter().map(Entry::as_str).collect::<Vec<_>>()));
    layout.discover_columns();
    for (index, column) in layout.column_iter_mut().enumerate() {
        if table.is_numeric(index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    layout.trim_fmt()
}
