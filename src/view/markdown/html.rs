//! Prose as HTML that runs no script and loads nothing.

use math_core::{LatexToMathML, MathDisplay};
use pulldown_cmark::{Event, Tag, TagEnd};

use super::{events, is_wide, replaced, yen_signs};
use crate::view::html::{column_widths, escape, in_ems};
use crate::view::phrases::excerpt;
use crate::view::{Text, text};

/// A longer formula could nest deeply enough to fill the stack.
const LONGEST_FORMULA: usize = 2_000;
const DEEPEST_FORMULA: usize = 40;

pub(crate) struct Prose {
    pub(crate) html: String,
    /// What could not be shown.
    pub(crate) warnings: Vec<Text>,
}

/// `photo` gives the data URL for a picture's address, if the picture travels with the prose.
pub(crate) fn to_html(markdown: &str, photo: &dyn Fn(&str) -> Option<String>) -> Prose {
    let mut writer = Writer { photo, written: Vec::new(), warnings: Vec::new() };
    let events = events(markdown);
    let mut rest = &events[..];
    while !rest.is_empty() {
        rest = &rest[writer.take(rest)..];
    }
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, writer.written.into_iter());
    Prose { html, warnings: writer.warnings }
}

struct Writer<'a> {
    photo: &'a dyn Fn(&str) -> Option<String>,
    written: Vec<Event<'static>>,
    warnings: Vec<Text>,
}

/// The events up to and including the first `end`.
fn until<'a>(events: &'a [Event<'static>], end: TagEnd) -> &'a [Event<'static>] {
    let length = events.iter().position(|event| *event == Event::End(end));
    &events[..length.map_or(events.len(), |length| length + 1)]
}

fn words<'a>(event: &'a Event<'_>) -> Option<&'a str> {
    match event {
        Event::Text(text) | Event::Code(text) | Event::InlineMath(text) => Some(text),
        _ => None,
    }
}

impl Writer<'_> {
    /// Writes the first event, and any that belong to it. Returns how many it took.
    fn take(&mut self, events: &[Event<'static>]) -> usize {
        match &events[0] {
            // Japanese has no spaces, and a browser would put one where the line was broken.
            Event::SoftBreak if is_wide(self.last_character()) => {}
            // A displayed formula has a line to itself already.
            Event::HardBreak if matches!(events.get(1), Some(Event::DisplayMath(_))) => {}
            Event::Text(text) if !self.is_in_code() => self.text(text),
            Event::InlineMath(tex) => self.formula(tex, MathDisplay::Inline),
            Event::DisplayMath(tex) => {
                self.formula(tex, MathDisplay::Block);
                return 1 + usize::from(events.get(1) == Some(&Event::HardBreak));
            }
            Event::FootnoteReference(label) => self.footnote_mark(label),
            Event::Start(Tag::FootnoteDefinition(label)) => {
                self.html("<div class=\"footnote\">".to_owned());
                self.footnote_mark(label);
            }
            Event::End(TagEnd::FootnoteDefinition) => self.html("</div>".to_owned()),
            Event::Start(Tag::Image { dest_url, .. }) => {
                let inside = until(events, TagEnd::Image);
                self.picture(dest_url, &inside.iter().filter_map(words).collect::<String>());
                return inside.len();
            }
            Event::End(TagEnd::Image) => {}
            Event::Start(Tag::Link { link_type, dest_url, title, id }) => {
                let is_safe = ["https://", "http://", "#"].iter().any(|s| dest_url.starts_with(s));
                let dest_url = if is_safe { dest_url.clone() } else { "#".into() };
                let (link_type, title, id) = (*link_type, title.clone(), id.clone());
                self.written.push(Event::Start(Tag::Link { link_type, dest_url, title, id }));
            }
            start @ Event::Start(Tag::Table(_)) => {
                let width = in_ems(column_widths(rows(until(events, TagEnd::Table))));
                self.html(format!("<div class=\"ruled\" style=\"--width:{width}\">"));
                self.written.push(start.clone());
            }
            end @ Event::End(TagEnd::Table) => {
                self.written.push(end.clone());
                self.html("</div>".to_owned());
            }
            event => self.written.push(event.clone()),
        }
        1
    }

    fn html(&mut self, html: String) {
        self.written.push(Event::InlineHtml(html.into()));
    }

    fn last_character(&self) -> Option<char> {
        self.written.iter().rev().find_map(words)?.chars().next_back()
    }

    fn is_in_code(&self) -> bool {
        matches!(self.written.last(), Some(Event::Start(Tag::CodeBlock(_))))
    }

    /// The parser leaves `[^1]` as text when its footnote is in another cell, as at a paper's end.
    fn text(&mut self, text: &str) {
        let mut pieces = text.split("[^");
        self.written.extend(pieces.next().map(|first| Event::Text(first.to_owned().into())));
        for piece in pieces {
            let is_label =
                |label: &str| !label.is_empty() && label.chars().all(char::is_alphanumeric);
            let rest = match piece.split_once(']') {
                Some((label, rest)) if is_label(label) => {
                    self.footnote_mark(label);
                    rest.to_owned()
                }
                _ => format!("[^{piece}"),
            };
            self.written.push(Event::Text(rest.into()));
        }
    }

    /// The label is shown as it was typed, since a cell cannot count the footnotes of the others.
    fn footnote_mark(&mut self, label: &str) {
        self.html(format!("<sup class=\"footnote-mark\">[{}]</sup>", escape(label)));
    }

    fn formula(&mut self, tex: &str, display: MathDisplay) {
        match mathml(tex, display) {
            Ok(mathml) => self.html(mathml),
            Err(cause) => {
                let shown = excerpt(&tex.trim().replace('\n', " "));
                self.warnings.push(text!(
                    "The formula `{shown}` is shown as it was typed. {cause}",
                    "数式 `{shown}` は、打ったとおりに表示します。{cause}"; cause
                ));
                self.written.push(Event::Code(format!("${tex}$").into()));
            }
        }
    }

    fn picture(&mut self, address: &str, description: &str) {
        if let Some(url) = (self.photo)(address) {
            return self.html(format!(
                "<img src=\"{}\" alt=\"{}\">",
                escape(&url),
                escape(description)
            ));
        }
        let name = excerpt(address.trim_start_matches("attachment:"));
        self.warnings.push(if address.contains("://") {
            text!(
                "The picture `{name}` is on another site, and is not shown. Save it, and add it as a file.",
                "画像 `{name}` はほかのサイトにあるので、表示しません。保存してから、ファイルとして入れてください。"
            )
        } else {
            text!(
                "The picture `{name}` is not in this notebook, and cannot be shown.",
                "画像 `{name}` は、このノートに入っていないので、表示できません。"
            )
        });
        if !description.is_empty() {
            self.written.push(Event::Text(format!("[{description}]").into()));
        }
    }
}

fn mathml(tex: &str, display: MathDisplay) -> Result<String, Text> {
    let depths = tex.bytes().scan(0_usize, |depth, byte| {
        *depth = (*depth + usize::from(byte == b'{')).saturating_sub(usize::from(byte == b'}'));
        Some(*depth)
    });
    if tex.len() > LONGEST_FORMULA || depths.max() > Some(DEEPEST_FORMULA) {
        return Err(text!(
            "It is too long. Make it several.",
            "長すぎるので、いくつかに分けてください。"
        ));
    }
    let tex = replaced(tex, yen_signs(tex).into_iter().map(|sign| (sign, "\\")).collect());
    // As in TeX, a straight quote closes. It can then end no attribute.
    let tex = tex.replace('"', "”");
    let convert = |tex: &str| LatexToMathML::default().convert_with_local_state(tex, display);
    let check_at = |place: &str| {
        let place = excerpt(place);
        text!("Check it at `{place}`.", "`{place}` のところを確かめてください。")
    };
    let converted = convert(&tex).map_err(|error| match tex.get(error.0).map(str::trim) {
        None | Some("") => text!("It seems to stop too soon.", "とちゅうで終わっているようです。"),
        Some(place) => check_at(place),
    })?;
    // The converter lets the `<` of `\operatorname{\text<}` through. Turned round, it makes no tag.
    let tags = |mathml: &str| mathml.matches('<').count();
    let turned = convert(&tex.replace('<', ">"));
    if turned.is_ok_and(|turned| tags(&turned.mathml) == tags(&converted.mathml)) {
        Ok(converted.mathml)
    } else {
        Err(check_at("<"))
    }
}

/// The text of each cell of a table.
fn rows(events: &[Event<'_>]) -> Vec<Vec<String>> {
    let is_row_end =
        |event: &Event<'_>| matches!(event, Event::End(TagEnd::TableHead | TagEnd::TableRow));
    let row = |events: &[Event<'_>]| {
        let cells = events.split(|event| *event == Event::Start(Tag::TableCell)).skip(1);
        cells.map(|cell| cell.iter().filter_map(words).collect()).collect()
    };
    events.split(is_row_end).map(row).collect()
}
