//! Prose: Markdown with tables, footnotes and formulas, read as a pupil means it.

mod html;
mod terminal;
mod typing;

use std::ops::Range;

use pulldown_cmark::{CowStr, Event, Options, Parser, Tag, TagEnd, TextMergeStream};
use unicode_width::UnicodeWidthChar;

pub(crate) use self::html::to_html;
pub(crate) use self::terminal::to_text;
pub(crate) use self::typing::{escape_products, unescape_products};
#[cfg(any(test, feature = "web"))]
pub(crate) use self::typing::{from_typed, to_typed};

/// While the text is parsed, this stands for a `*` that multiplies. It is as long, so offsets hold.
const TIMES: char = '\u{1}';
/// While the text is parsed, this counts as a letter. It is then dropped.
const LETTER: char = '\u{2}';

fn parser(markdown: &str) -> Parser<'_> {
    let options = Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_MATH;
    Parser::new_ext(markdown, options)
}

fn is_wide(c: Option<char>) -> bool {
    c.and_then(UnicodeWidthChar::width) == Some(2)
}

/// Each run of stars, with the characters before and after it.
fn stars(text: &str) -> impl Iterator<Item = (Option<char>, Range<usize>, Option<char>)> {
    let starts = text.match_indices('*').filter(|(at, _)| !text[..*at].ends_with('*'));
    starts.map(|(start, _)| {
        let rest = text[start..].trim_start_matches('*');
        (text[..start].chars().next_back(), start..text.len() - rest.len(), rest.chars().next())
    })
}

fn is_operand(c: Option<char>, brackets: &str) -> bool {
    c.is_some_and(|c| {
        c.is_ascii_alphanumeric()
            || matches!(c, '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ')
            || brackets.contains(c)
    })
}

fn is_product(before: Option<char>, after: Option<char>) -> bool {
    is_operand(before, ")]}）］｝") && is_operand(after, "([{（［｛")
}

/// The text with `TIMES` for the stars of `2*n` and `2**3`, which are not emphasis.
fn hide_products(markdown: &str) -> String {
    let is_digit = |c: Option<char>| c.is_some_and(|c| c.is_ascii_digit());
    let mut text = markdown.replace([TIMES, LETTER], " ").into_bytes();
    for (before, run, after) in stars(markdown) {
        let is_power = run.len() == 2 && is_digit(before) && is_digit(after);
        if is_power || (run.len() == 1 && is_product(before, after)) {
            text[run].fill(TIMES as u8);
        }
    }
    String::from_utf8_lossy(&text).into_owned()
}

/// Markdown wants a space beside stars that touch punctuation, as in `**「必勝型」**は`. Japanese has
/// none, so a letter is slipped in between.
fn free_emphasis(text: &str) -> String {
    let is_mark = |c: Option<char>| c.is_some_and(|c| !c.is_alphanumeric() && !c.is_whitespace());
    let (mut freed, mut copied) = (String::new(), 0);
    for (before, run, after) in stars(text) {
        let is_inside = [before, after].iter().all(|c| c.is_some_and(|c| !c.is_whitespace()));
        if is_inside && (is_wide(before) || is_wide(after)) && before != Some('\\') {
            freed.push_str(&text[copied..run.start]);
            freed.extend(is_mark(before).then_some(LETTER));
            freed.push_str(&text[run.clone()]);
            freed.extend(is_mark(after).then_some(LETTER));
            copied = run.end;
        }
    }
    freed + &text[copied..]
}

fn restored(text: &str) -> CowStr<'static> {
    text.replace(TIMES, "*").replace(LETTER, "").into()
}

/// What the prose says. Tags of HTML are text like any other.
fn events(markdown: &str) -> Vec<Event<'static>> {
    let prepared = free_emphasis(&hide_products(markdown));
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
