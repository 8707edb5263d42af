//! Between a note as it is typed and Markdown that any program reads the same way.

use std::ops::Range;

use pulldown_cmark::Event;

use super::{TIMES, hide_products, is_product, parser};

/// `text` with each of the stretches, which are in order, replaced.
fn replaced(text: &str, changes: Vec<(Range<usize>, &str)>) -> String {
    let (mut result, mut copied) = (String::new(), 0);
    for (span, new) in changes {
        result.extend([&text[copied..span.start], new]);
        copied = span.end;
    }
    result + &text[copied..]
}

/// The Markdown for a note in which every line ends where it was typed to end.
#[cfg(any(test, feature = "web"))]
pub(crate) fn from_typed(typed: &str) -> String {
    let breaks = parser(typed).into_offset_iter().filter(|(event, _)| *event == Event::SoftBreak);
    replaced(typed, breaks.map(|(_, span)| (span.start..span.start, "  ")).collect())
}

/// A note for editing, with a script's wrapped lines joined. A line too short to have been wrapped
/// was ended on purpose.
#[cfg(any(test, feature = "web"))]
pub(crate) fn to_typed(markdown: &str) -> String {
    use unicode_width::UnicodeWidthStr;
    const SHORTEST_WRAPPED: usize = 50;

    let mut changes = Vec::new();
    for (event, span) in parser(markdown).into_offset_iter() {
        let (before, after) = (&markdown[..span.start], &markdown[span.end..]);
        let line = || before.rsplit('\n').next().unwrap_or_default();
        match event {
            Event::HardBreak => changes.push((span, "\n")),
            Event::SoftBreak if line().width() >= SHORTEST_WRAPPED => {
                let next = after.trim_start_matches([' ', '\t', '>']);
                let gap = if super::is_wide(before.chars().next_back()) { "" } else { " " };
                changes.push((span.start..markdown.len() - next.len(), gap));
            }
            _ => {}
        }
    }
    replaced(markdown, changes)
}

/// With a backslash before each `*` that multiplies, for Jupyter. Code and formulas need none.
pub(crate) fn escape_products(markdown: &str) -> String {
    let hidden = hide_products(markdown);
    let mut changes = Vec::new();
    let mut is_in_code = false;
    for (event, span) in parser(&hidden).into_offset_iter() {
        match event {
            Event::Start(pulldown_cmark::Tag::CodeBlock(_)) => is_in_code = true,
            Event::End(pulldown_cmark::TagEnd::CodeBlock) => is_in_code = false,
            Event::Text(_) if !is_in_code => {
                let places = hidden[span.clone()].match_indices(TIMES);
                changes.extend(places.map(|(at, _)| (span.start + at..span.start + at, "\\")));
            }
            _ => {}
        }
    }
    replaced(markdown, changes)
}

pub(crate) fn unescape_products(markdown: &str) -> String {
    let mut changes = Vec::new();
    for (at, _) in markdown.match_indices("\\*") {
        let before = markdown[..at].trim_end_matches("\\*").chars().next_back();
        let after = markdown[at..].trim_start_matches("\\*").chars().next();
        if is_product(before, after) {
            changes.push((at..at + 1, ""));
        }
    }
    replaced(markdown, changes)
}
