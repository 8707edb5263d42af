//! Prose: Markdown with tables, footnotes and formulas, read as a pupil means it.

mod html;
mod jupyter;
mod stand_ins;
mod terminal;
#[cfg(any(test, feature = "web"))]
mod typing;

use std::ops::Range;

use pulldown_cmark::{CowStr, Event, Options, Parser, Tag, TagEnd, TextMergeStream};
use unicode_width::UnicodeWidthChar;

pub(crate) use self::html::to_html;
pub(crate) use self::jupyter::{for_jupyter, from_jupyter};
use self::stand_ins::{free_emphasis, hidden, restored};
pub(crate) use self::terminal::to_text;
#[cfg(any(test, feature = "web"))]
pub(crate) use self::typing::{from_typed, to_typed};

fn parser(markdown: &str) -> Parser<'_> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_MATH;
    Parser::new_ext(markdown, options)
}

fn is_wide(c: Option<char>) -> bool {
    c.and_then(UnicodeWidthChar::width) == Some(2)
}

/// `text` with each of the stretches replaced. They must not overlap.
fn replaced(text: &str, mut changes: Vec<(Range<usize>, &str)>) -> String {
    changes.sort_by_key(|(span, _)| (span.start, span.end));
    let (mut result, mut copied) = (String::new(), 0);
    for (span, new) in changes {
        result.extend([&text[copied..span.start], new]);
        copied = span.end;
    }
    result + &text[copied..]
}

/// Where a formula has `¥` for a backslash, as a Japanese keyboard types it. `¥100` is a price.
fn yen_signs(tex: &str) -> Vec<Range<usize>> {
    const SIGNS: [char; 3] = ['¥', '￥', '＼'];
    let is_backslash = |span: &Range<usize>| {
        tex[..span.start].ends_with(SIGNS) || !tex[span.end..].starts_with(char::is_numeric)
    };
    tex.match_indices(SIGNS).map(|(at, sign)| at..at + sign.len()).filter(is_backslash).collect()
}

/// What the prose says. Tags of HTML are text like any other.
fn events(markdown: &str) -> Vec<Event<'static>> {
    let prepared = free_emphasis(&hidden(markdown));
    let restored = |text: &str| CowStr::from(restored(text));
    let restore = |event| match event {
        Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
            Event::Text(restored(&text))
        }
        Event::Code(text) => Event::Code(restored(&text)),
        Event::InlineMath(text) => Event::InlineMath(restored(&text)),
        Event::DisplayMath(text) => Event::DisplayMath(restored(&text)),
        Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
        Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
        Event::Start(Tag::Link { link_type, dest_url, title, id }) => {
            let (dest_url, title) = (restored(&dest_url), restored(&title));
            Event::Start(Tag::Link { link_type, dest_url, title, id: id.into_static() })
        }
        event => event.into_static(),
    };
    TextMergeStream::new(parser(&prepared).map(restore)).collect()
}

/// The address of each picture, and where it is written if that is inside the picture's brackets.
pub(crate) fn pictures(markdown: &str) -> Vec<(String, Option<usize>)> {
    let picture = |(event, span): (Event<'_>, Range<usize>)| match event {
        Event::Start(Tag::Image { dest_url, .. }) => {
            let opening = markdown[span.clone()].rfind("](").map(|at| span.start + at);
            let place = opening.and_then(|at| Some(at + markdown[at..span.end].find(&*dest_url)?));
            Some((dest_url.into_string(), place))
        }
        _ => None,
    };
    parser(markdown).into_offset_iter().filter_map(picture).collect()
}

#[cfg(test)]
mod tests;
