//! Keeping the parser from reading a pupil's mathematics as Markdown.
//!
//! While a note is parsed, control characters stand in for whatever would be misread.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag};

use super::{is_wide, parser};

/// A `*` that multiplies.
pub(super) const TIMES: char = '\u{1}';
/// Counts as a letter, and is then dropped.
pub(super) const LETTER: char = '\u{2}';
/// A `|` in code or a formula, which would end a table's cell.
pub(super) const BAR: char = '\u{3}';
/// The end of a line in a formula, after which `+` or `>` would begin a list or a quotation.
const LINE_END: char = '\u{4}';
pub(super) const ALL: [char; 4] = [TIMES, LETTER, BAR, LINE_END];

/// The note with its stand-ins. Each is as long as what it stands for, so offsets hold.
pub(super) fn hidden(markdown: &str) -> String {
    let text = hide_line_ends(&hide_products(markdown));
    text.split_inclusive('\n').map(hide_bars).collect()
}

pub(super) fn restored(text: &str) -> String {
    text.replace(TIMES, "*").replace(LETTER, "").replace(BAR, "|").replace(LINE_END, "\n")
}

/// Tells whether an offset is inside code or, if they are counted, a formula.
pub(super) fn verbatim_in(text: &str, counts_formulas: bool) -> impl Fn(usize) -> bool + use<> {
    let span = |(event, span)| match event {
        Event::Code(_) | Event::Start(Tag::CodeBlock(_)) => Some(span),
        Event::InlineMath(_) | Event::DisplayMath(_) if counts_formulas => Some(span),
        _ => None,
    };
    let spans: Vec<Range<usize>> = parser(text).into_offset_iter().filter_map(span).collect();
    move |at| {
        let next = spans.get(spans.partition_point(|span| span.end <= at));
        next.is_some_and(|span| span.contains(&at))
    }
}

fn hide_line_ends(text: &str) -> String {
    let is_code = verbatim_in(text, false);
    let mut result = text.to_owned();
    let mut opening = None;
    for (at, _) in text.match_indices("$$").filter(|(at, _)| !text[..*at].ends_with('\\')) {
        if let Some(start) = opening.take()
            && let Some(formula) = on_one_line(text, start..at)
        {
            result.replace_range(start..at, &formula);
        } else if !is_code(at) {
            opening = Some(at);
        }
    }
    result
}

/// None if there is an empty line in it, which no formula has.
fn on_one_line(text: &str, formula: Range<usize>) -> Option<String> {
    let is_margin = |c: &char| matches!(c, ' ' | '>');
    let margin = |line: &str| line.chars().take_while(is_margin).filter(|&c| c == '>').count();
    let Some((first, rest)) = text[formula.clone()].split_once('\n') else {
        return Some(text[formula].to_owned());
    };
    // In a quotation, the marks at the start of each line are no part of the formula.
    let quotes = margin(text[..formula.start].rsplit('\n').next()?);
    let mut joined = first.to_owned();
    for line in rest.split_inclusive('\n') {
        let line = line.replacen('>', " ", quotes.min(margin(line)));
        if line.ends_with('\n') && line.trim().is_empty() {
            return None;
        }
        joined.push(LINE_END);
        joined.push_str(line.trim_end_matches('\n'));
    }
    if rest.is_empty() || rest.ends_with('\n') {
        joined.push(LINE_END);
    }
    Some(joined)
}

/// The line is read without tables, to find its code and formulas. `\|` keeps its usual meaning.
fn hide_bars(line: &str) -> String {
    let mut result = line.to_owned();
    if !line.contains('|') {
        return result;
    }
    let row = line.trim_start();
    let indent = line.len() - row.len();
    for (event, span) in Parser::new_ext(row, Options::ENABLE_MATH).into_offset_iter() {
        let is_verbatim = match event {
            Event::Code(_) | Event::DisplayMath(_) => true,
            // `|$5|$6|` is two prices.
            Event::InlineMath(_) => !row[span.end..].starts_with(|c: char| c.is_ascii_digit()),
            _ => false,
        };
        for at in span.filter(|&at| is_verbatim && row.as_bytes()[at] == b'|') {
            if !row[..at].ends_with('\\') {
                result.replace_range(indent + at..=indent + at, BAR.encode_utf8(&mut [0]));
            }
        }
    }
    result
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

pub(super) fn is_product(before: Option<char>, after: Option<char>) -> bool {
    is_operand(before, ")]}）］｝") && is_operand(after, "([{（［｛")
}

/// The text with `TIMES` for the stars of `2*n` and `2**3`, which are not emphasis.
fn hide_products(markdown: &str) -> String {
    let is_digit = |c: Option<char>| c.is_some_and(|c| c.is_ascii_digit());
    let mut text = markdown.replace(ALL, " ").into_bytes();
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
pub(super) fn free_emphasis(text: &str) -> String {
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
