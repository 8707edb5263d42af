//! Between a note as it is typed and Markdown that any program reads the same way.

use pulldown_cmark::Event;
use unicode_width::UnicodeWidthStr;

use super::{hidden, is_wide, parser, replaced};

/// The Markdown for a note in which every line ends where it was typed to end. Each Enter is
/// stored as a hard break, so that Jupyter shows it too.
pub(crate) fn from_typed(typed: &str) -> String {
    let hidden = hidden(typed);
    let breaks = parser(&hidden).into_offset_iter().filter(|(event, _)| *event == Event::SoftBreak);
    replaced(typed, breaks.map(|(_, span)| (span.start..span.start, "  ")).collect())
}

/// A note for editing, with a script's wrapped lines joined. A line too short to have been wrapped
/// was ended on purpose.
pub(crate) fn to_typed(markdown: &str) -> String {
    const SHORTEST_WRAPPED: usize = 50;

    let mut changes = Vec::new();
    for (event, span) in parser(&hidden(markdown)).into_offset_iter() {
        let (before, after) = (&markdown[..span.start], &markdown[span.end..]);
        let line = || before.rsplit('\n').next().unwrap_or_default();
        match event {
            Event::HardBreak => changes.push((span, "\n")),
            Event::SoftBreak if line().width() >= SHORTEST_WRAPPED => {
                let next = after.trim_start_matches([' ', '\t', '>']);
                let gap = if is_wide(before.chars().next_back()) { "" } else { " " };
                changes.push((span.start..markdown.len() - next.len(), gap));
            }
            _ => {}
        }
    }
    replaced(markdown, changes)
}
