//! The HTML form of a view. A user's text always stays text.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::document::Block;
use super::{Entry, Table, Tone, View};

/// Safe inside an element or a quoted attribute, in HTML and in SVG.
pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\n' | '\t' => escaped.push(c),
            // XML has no way to write these.
            _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => escaped.push('\u{fffd}'),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// What stands around a block of `Tone::Code`. The site's style sheet knows the class too.
const CODE_OPENS: &str = "<div class=\"quoted-code\">";
const CODE_CLOSES: &str = "</div>";

/// A view's HTML as a paper without code shows it. A stored result is HTML and no longer a view.
pub(crate) fn without_code(html: &str) -> String {
    let mut pieces = html.split(CODE_OPENS);
    let first = pieces.next();
    let rest = pieces.map(|piece| piece.split_once(CODE_CLOSES).map_or("", |(_, after)| after));
    first.into_iter().chain(rest).collect()
}

impl Tone {
    /// The text keeps the page's own colour, so it reads in any theme. Only a bar is coloured.
    fn css(self) -> &'static str {
        match self {
            Self::Plain | Self::Code => "",
            Self::Strong => "font-weight:bold",
            Self::Muted => "opacity:.75",
            Self::Good => "font-weight:bold;border-left:4px solid #2e9e5b;padding-left:.5em",
            Self::Tentative => "border-left:4px dashed #3f87d4;padding-left:.5em",
            Self::Bad => "border-left:4px solid #d9534f;padding-left:.5em",
        }
    }
}

impl View {
    /// The view as a fragment of HTML, with any picture inline.
    #[must_use]
    pub fn to_html(&self) -> String {
        // These classes keep a notebook from reading text between dollar signs as a formula.
        let mut html = String::from("<div class=\"miyama mathjax_ignore tex2jax_ignore\">");
        for block in &self.blocks {
            _ = match block {
                Block::Paragraph(Tone::Code, text) => {
                    let text = escape(text);
                    write!(html, "{CODE_OPENS}<p style=\"margin:.3em 0\">{text}</p>{CODE_CLOSES}")
                }
                Block::Verbatim(Tone::Code, text) => {
                    let text = escape(text);
                    write!(html, "{CODE_OPENS}<pre style=\"margin:0\">{text}</pre>{CODE_CLOSES}")
                }
                Block::Paragraph(tone, text) => {
                    write!(html, "<p style=\"margin:.3em 0;{}\">{}</p>", tone.css(), escape(text))
                }
                Block::Verbatim(_, text) if text.is_empty() => Ok(()),
                Block::Verbatim(tone, text) => {
                    write!(html, "<pre style=\"margin:0;{}\">{}</pre>", tone.css(), escape(text))
                }
                Block::Table(table) => write!(html, "{}", table_html(table)),
                Block::Picture { svg, .. } => write!(html, "{svg}"),
                Block::Folded { label, inside, .. } => {
                    let (label, inside) = (escape(label), inside.to_html());
                    write!(html, "<details><summary>{label}</summary>{inside}</details>")
                }
            };
        }
        html + "</div>"
    }

    /// The picture that this shows, as an SVG document.
    #[must_use]
    pub fn svg(&self) -> Option<&str> {
        self.blocks.iter().find_map(|block| match block {
            Block::Picture { svg, .. } => Some(&**svg),
            _ => None,
        })
    }

    /// Whether HTML would add nothing to its text.
    pub(crate) fn is_plain(&self) -> bool {
        matches!(self.blocks[..], [Block::Verbatim(Tone::Plain, _)])
    }
}

/// A table that would print too small to read goes on below itself, a band of columns at a time.
fn table_html(table: &Table) -> String {
    const WIDEST_WHOLE: usize = 75;
    const WIDEST_BAND: usize = 44;
    let headers = table.headers.iter().map(String::as_str).collect::<Vec<_>>();
    let rows = table.rows.iter().map(|row| row.iter().map(Entry::as_str).collect());
    let widths = column_widths(rows.chain([headers]));
    let ems = |columns: &[usize]| in_ems(columns.iter().map(|&column| widths[column]));
    let all: Vec<usize> = (0..widths.len()).collect();
    if ems(&all) <= WIDEST_WHOLE {
        return band_html(table, &all, ems(&all));
    }
    // Words in the first column name the rows, so every band has them.
    let (names, rest) = all.split_at(usize::from(!table.is_numeric(0)));
    let (mut html, mut band) = (String::new(), names.to_vec());
    for (index, &column) in rest.iter().enumerate() {
        band.push(column);
        if ems(&band) >= WIDEST_BAND || index + 1 == rest.len() {
            html.push_str(&band_html(table, &band, ems(&band)));
            band.truncate(names.len());
        }
    }
    html
}

fn band_html(table: &Table, columns: &[usize], width: usize) -> String {
    const CELL: &str = "padding:.2em .7em;white-space:pre-wrap";
    let side = |&column: &usize| (column, if table.is_numeric(column) { "right" } else { "left" });
    let columns: Vec<(usize, &str)> = columns.iter().map(side).collect();
    let mut html =
        format!("<table style=\"border-collapse:collapse;margin:.3em 0;--width:{width}\">");
    if !table.headers.is_empty() {
        let header = |&(column, side): &(usize, &str)| {
            Some(format!(
                "<th scope=\"col\" style=\"{CELL};text-align:{side};border-bottom:1px solid\">{}</th>",
                escape(table.headers.get(column)?)
            ))
        };
        let headers: String = columns.iter().filter_map(header).collect();
        _ = write!(html, "<thead><tr>{headers}</tr></thead>");
    }
    html.push_str("<tbody>");
    for row in &table.rows {
        let cell = |&(column, side): &(usize, &str)| {
            let entry = escape(row.get(column)?.as_str());
            Some(format!("<td style=\"{CELL};text-align:{side}\">{entry}</td>"))
        };
        _ = write!(html, "<tr>{}</tr>", columns.iter().filter_map(cell).collect::<String>());
    }
    html + "</tbody></table>"
}

/// In characters, with long entries wrapped.
pub(super) fn column_widths<Row: IntoIterator<Item: AsRef<str>>>(
    rows: impl IntoIterator<Item = Row>,
) -> Vec<usize> {
    const WRAPPED: usize = 16;
    let mut widths: Vec<usize> = Vec::new();
    for row in rows {
        for (column, entry) in row.into_iter().enumerate() {
            widths.resize(widths.len().max(column + 1), 0);
            widths[column] = widths[column].max(entry.as_ref().width().min(WRAPPED));
        }
    }
    widths
}

/// About how much room such columns need. A page that is being printed scales a table by that.
pub(super) fn in_ems(widths: impl IntoIterator<Item = usize>) -> usize {
    widths.into_iter().map(|width| 7 * width + 10).sum::<usize>().div_ceil(10).max(1)
}
