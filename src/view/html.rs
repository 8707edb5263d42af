//! The HTML form of a view, and of prose. A user's text always stays text.

use std::fmt::Write;

use pulldown_cmark::{CowStr, Event, Options, Parser, Tag, TagEnd};
use unicode_width::UnicodeWidthChar;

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

impl Tone {
    /// The text keeps the page's own colour, so it reads in any theme. Only a bar is coloured.
    fn css(self) -> &'static str {
        match self {
            Self::Plain => "",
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
                Block::Paragraph(tone, text) => {
                    write!(html, "<p style=\"margin:.3em 0;{}\">{}</p>", tone.css(), escape(text))
                }
                Block::Verbatim(_, text) if text.is_empty() => Ok(()),
                Block::Verbatim(tone, text) => {
                    write!(html, "<pre style=\"margin:0;{}\">{}</pre>", tone.css(), escape(text))
                }
                Block::Table(table) => write!(html, "{}", table_html(table)),
                Block::Picture { svg, .. } => write!(html, "{svg}"),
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

fn table_html(table: &Table) -> String {
    const CELL: &str = "padding:.2em .7em;white-space:pre-wrap";
    let side = |index| if table.is_numeric(index) { "right" } else { "left" };
    let mut html = String::from("<table style=\"border-collapse:collapse;margin:.3em 0\">");
    if !table.headers.is_empty() {
        let header = |(index, header): (usize, &String)| {
            format!(
                "<th scope=\"col\" style=\"{CELL};text-align:{};border-bottom:1px solid\">{}</th>",
                side(index),
                escape(header)
            )
        };
        _ = write!(
            html,
            "<thead><tr>{}</tr></thead>",
            table.headers.iter().enumerate().map(header).collect::<String>()
        );
    }
    let sides: Vec<&str> = (0..table.columns()).map(side).collect();
    html.push_str("<tbody>");
    for row in &table.rows {
        let cell = |(entry, side): (&Entry, &&str)| {
            format!("<td style=\"{CELL};text-align:{side}\">{}</td>", escape(entry.as_str()))
        };
        _ = write!(html, "<tr>{}</tr>", row.iter().zip(&sides).map(cell).collect::<String>());
    }
    html + "</tbody></table>"
}

/// Markdown as HTML that runs no script and loads nothing: tags are shown as typed, a picture is
/// its description, and only ordinary links are kept.
pub(crate) fn from_markdown(markdown: &str) -> String {
    let is_safe =
        |url: &str| ["https://", "http://", "#"].iter().any(|start| url.starts_with(start));
    let parser = Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter();
    let events = parser.filter_map(|(event, span)| match event {
        // Japanese has no spaces, and a browser would put one where the line was broken.
        Event::SoftBreak if markdown[..span.start].ends_with(|c: char| c.width() == Some(2)) => {
            None
        }
        Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
        Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => None,
        Event::Start(Tag::Link { link_type, dest_url, title, id }) if !is_safe(&dest_url) => {
            Some(Event::Start(Tag::Link { link_type, dest_url: CowStr::Borrowed("#"), title, id }))
        }
        event => Some(event),
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    html
}
