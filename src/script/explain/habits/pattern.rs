//! Patterns of tokens, in which the habits are written down.
//!
//! Words are parted by spaces, and `a/b` is either. `NAME`, `NUMBER`, `TEXT` and `VALUE` (the end of
//! any value) stand for one token, and `ANY` for some or none. `START` and `END` are those of a line
//! or a statement. `@` marks the word to point at.

use std::ops::Range;

use crate::script::syntax::{Kind, Token};

pub(in crate::script::explain) struct Match {
    pub(in crate::script::explain) end: usize,
    pub(in crate::script::explain) marked: usize,
}

/// Matches `pattern` from `start`, within `line`.
pub(in crate::script::explain) fn matches_at(
    pattern: &str,
    tokens: &[Token<'_>],
    start: usize,
    line: &Range<usize>,
) -> Option<Match> {
    if start > line.end {
        return None;
    }
    let words: Vec<&str> = pattern.split(' ').collect();
    follow(&words, tokens, Match { end: start, marked: start }, line)
}

fn follow(
    words: &[&str],
    tokens: &[Token<'_>],
    so_far: Match,
    line: &Range<usize>,
) -> Option<Match> {
    let Some((&word, rest)) = words.split_first() else { return Some(so_far) };
    let at = so_far.end;
    let marked = if word.starts_with('@') { at } else { so_far.marked };
    let token = tokens[..line.end].get(at);
    let from = |end: usize| follow(rest, tokens, Match { end, marked }, line);
    match word.trim_start_matches('@') {
        "ANY" => (at..=line.end).find_map(from),
        "START" if at == line.start || tokens[at - 1].is_any(&[";", "{", "}"]) => from(at),
        "END" if token.is_none_or(|token| token.is_any(&[";", "}"])) => from(at),
        "START" | "END" => None,
        word => token.filter(|token| fits(word, token)).and_then(|_| from(at + 1)),
    }
}

fn fits(word: &str, token: &Token<'_>) -> bool {
    token.is(word)
        || word.split('/').any(|choice| match choice {
            "NAME" => token.kind == Kind::Name,
            "NUMBER" => token.kind == Kind::Number,
            "TEXT" => token.kind == Kind::Text,
            "VALUE" => token.ends_value(),
            _ => token.kind != Kind::Text && token.code.eq_ignore_ascii_case(choice),
        })
}
