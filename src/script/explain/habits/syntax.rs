//! Recognises a habit that keeps a cell from being read.

use std::ops::Range;

use super::{arithmetic, matches_at, python, scratch, slips};
use crate::script::syntax::{KEYWORDS, Kind, Token, closers};
use crate::view::{Text, text};

/// How many tokens on either side of an error are looked at.
const REACH: usize = 30;

/// Recognises a habit around `tokens[at]`, where the parser gave up, and gives the token to point at.
/// `line` is that token's line.
pub(in crate::script::explain) fn in_syntax(
    tokens: &[Token<'_>],
    at: usize,
    line: &Range<usize>,
) -> Option<(usize, Text)> {
    for index in [at, at.saturating_sub(1)] {
        let name = tokens.get(index).filter(|token| token.kind == Kind::Name);
        if let Some(word) =
            name.map(|name| name.code.to_lowercase()).filter(|word| KEYWORDS.contains(&&**word))
        {
            return Some((
                index,
                text!("Write it in small letters: {word}", "{word} のように、小文字で書きます。"),
            ));
        }
    }
    let near = line.start.max(at.saturating_sub(REACH))..line.end.min(at + REACH);
    let find = |pattern: &str| {
        // At the end of the text, the code may just not be finished.
        if at == tokens.len() && !pattern.ends_with("= END") && !pattern.ends_with("% END") {
            return None;
        }
        let mut found =
            (near.start..=at).rev().filter_map(|start| matches_at(pattern, tokens, start, &near));
        found.find(|found| found.end >= at).map(|found| found.marked)
    };
    let mut habits =
        [slips::HABITS, scratch::HABITS, python::HABITS, arithmetic::HABITS].into_iter().flatten();
    habits.find_map(|(patterns, advice)| {
        Some((patterns.iter().find_map(|pattern| find(pattern))?, advice.text()))
    })
}

/// The `..` of `for i in 3.. { … }`, whose body rhai takes for the end of the range.
pub(in crate::script::explain) fn range_without_end(tokens: &[Token<'_>]) -> Option<usize> {
    let closers = closers(tokens);
    let mut is_in_header = false;
    for (index, token) in tokens.iter().enumerate() {
        if token.is("for") {
            is_in_header = true;
        } else if token.is("{") && is_in_header {
            is_in_header = false;
            let is_closed = closers[index] < tokens.len();
            let has_body = || tokens.get(closers[index] + 1).is_some_and(|next| next.is("{"));
            if tokens[index - 1].is_any(&["..", "..="]) && is_closed && !has_body() {
                return Some(index - 1);
            }
        }
    }
    None
}
