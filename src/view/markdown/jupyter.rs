//! Between a note and Markdown that Jupyter shows as we show the note.

use std::ops::Range;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::stand_ins::{BAR, LETTER, TIMES, is_product, verbatim_in};
use super::{free_emphasis, hidden, parser, replaced, restored, yen_signs};

/// A space without width. Beside one, stars that touch a bracket are still emphasis.
const GAP: &str = "&#8203;";
/// Jupyter has no footnotes, and would take the text of one for the address of a link.
const MARK: (&str, &str) = ("<sup>[", "]</sup>");
const NEW_LINE: &str = "<br>";

type Changes = Vec<(Range<usize>, &'static str)>;

pub(crate) fn for_jupyter(markdown: &str) -> String {
    let text = free_emphasis(&hidden(markdown));
    let is_verbatim = verbatim_in(&text, true);
    let mut changes = Changes::new();
    let mut is_in_table = false;
    for (event, span) in parser(&text).into_offset_iter() {
        let source = &text[span.clone()];
        let mut escape = |signs: &[char]| {
            let places = source.match_indices(signs).map(|(at, _)| span.start + at);
            changes.extend(places.map(|at| (at..at, "\\")));
        };
        match event {
            Event::Start(Tag::Table(_)) => is_in_table = true,
            Event::End(TagEnd::Table) => is_in_table = false,
            Event::Code(_) if is_in_table => escape(&[BAR]),
            Event::Text(_) if !is_verbatim(span.start) => escape(&[TIMES]),
            Event::Html(_) | Event::InlineHtml(_) => escape(&[TIMES, '<']),
            Event::InlineMath(_) | Event::DisplayMath(_) => {
                let moved = |sign: Range<usize>| span.start + sign.start..span.start + sign.end;
                changes.extend(yen_signs(source).into_iter().map(|sign| (moved(sign), "\\")));
            }
            Event::Start(Tag::Strong | Tag::Emphasis) => changes.extend(gaps(&text, span)),
            _ => {}
        }
    }
    for (start, end) in labels(&text, ("[^", "]")).filter(|(start, _)| !is_verbatim(start.start)) {
        let line_above = text[..start.start].strip_suffix('\n').unwrap_or_default();
        let is_under_text = !line_above.is_empty() && !line_above.ends_with(['\n', ' ']);
        if is_under_text && text[end.end..].starts_with(':') {
            changes.push((start.start..start.start, NEW_LINE));
        }
        changes.extend([(start, MARK.0), (end, MARK.1)]);
    }
    restored(&replaced(&text, changes))
}

/// Takes out what `for_jupyter` put in, as far as we would show it or it would be in a writer's way.
pub(crate) fn from_jupyter(markdown: &str) -> String {
    let mut changes = Changes::new();
    for (at, _) in markdown.match_indices("\\*") {
        let before = markdown[..at].trim_end_matches("\\*").chars().next_back();
        let after = markdown[at..].trim_start_matches("\\*").chars().next();
        if is_product(before, after) {
            changes.push((at..at + 1, ""));
        }
    }
    changes.extend(markdown.match_indices("\\<").map(|(at, _)| (at..at + 1, "")));
    changes.extend(markdown.match_indices(GAP).map(|(at, _)| (at..at + GAP.len(), "")));
    for (start, end) in labels(markdown, MARK) {
        let before = &markdown[..start.start];
        let own = before.strip_suffix(NEW_LINE).filter(|rest| rest.ends_with('\n'));
        changes.extend([(own.unwrap_or(before).len()..start.end, "[^"), (end, "]")]);
    }
    let is_verbatim = verbatim_in(&hidden(markdown), true);
    changes.retain(|(span, _)| !is_verbatim(span.start));
    replaced(markdown, changes)
}

/// The gaps for emphasis that has a bracket just inside its stars, and a letter just outside.
fn gaps(text: &str, Range { start, end }: Range<usize>) -> Changes {
    let inside = text[start..end].trim_matches('*');
    let mut changes = Changes::new();
    if inside.starts_with(LETTER) && text[..start].ends_with(char::is_alphanumeric) {
        changes.push((start..start, GAP));
    }
    if inside.ends_with(LETTER) && text[end..].starts_with(char::is_alphanumeric) {
        changes.push((end..end, GAP));
    }
    changes
}

/// Where each pair of these brackets stands that has a footnote's label between them.
fn labels<'a>(
    text: &'a str,
    (open, close): (&'a str, &'a str),
) -> impl Iterator<Item = (Range<usize>, Range<usize>)> + 'a {
    text.match_indices(open).filter_map(move |(at, _)| {
        let inside = at + open.len();
        let rest = text[inside..].trim_start_matches(|c: char| c.is_alphanumeric() || c == '-');
        let end = text.len() - rest.len();
        let is_label = end > inside && rest.starts_with(close) && !text[..at].ends_with('\\');
        is_label.then_some((at..inside, end..end + close.len()))
    })
}
