//! What brackets alone tell about code, even code that does not parse.

use std::ops::Range;

use super::{Kind, Token, lex};

/// The tokens of `text`, less its finished comments.
pub(crate) fn code_tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = lex(text);
    tokens.retain(|token| token.kind != Kind::Comment || token.cut_off);
    tokens
}

/// The brackets that are still open after `tokens`, outermost first, as indexes into `tokens`.
pub(crate) fn open_brackets(tokens: &[Token<'_>]) -> Vec<usize> {
    let mut open = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            Kind::Open => open.push(index),
            Kind::Close => _ = open.pop(),
            _ => {}
        }
    }
    open
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Balance {
    Closed,
    /// More lines could close what is open.
    Open,
    /// No further line could mend it.
    Broken,
}

pub(crate) fn balance(tokens: &[Token<'_>]) -> Balance {
    let mut open = Vec::new();
    for token in tokens {
        match token.kind {
            Kind::Open => open.push(token.closer()),
            Kind::Close if open.pop() != Some(&token.code) => return Balance::Broken,
            Kind::Text if token.cut_off && token.code.starts_with(['"', '\'']) => {
                return Balance::Broken;
            }
            _ if token.cut_off => return Balance::Open,
            _ => {}
        }
    }
    if open.is_empty() { Balance::Closed } else { Balance::Open }
}

impl Token<'_> {
    /// The bracket that closes this opening one.
    pub(crate) fn closer(&self) -> &'static str {
        match &*self.code {
            "(" => ")",
            "[" => "]",
            _ => "}",
        }
    }
}

/// The tokens of each top-level statement.
pub(crate) fn statements(tokens: &[Token<'_>]) -> Vec<Range<usize>> {
    const END_WITH_BLOCK: [&str; 9] =
        ["fn", "private", "if", "while", "loop", "for", "switch", "try", "{"];
    let mut statements = Vec::new();
    let (mut start, mut depth) = (0, 0_usize);
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            Kind::Open => depth += 1,
            Kind::Close => depth = depth.saturating_sub(1),
            _ => {}
        }
        let next = tokens.get(index + 1);
        let block_ends = token.is("}")
            && tokens[start].is_any(&END_WITH_BLOCK)
            && !next.is_some_and(|next| next.is_any(&["else", "catch", ";", "{"]));
        if next.is_none() || (depth == 0 && (token.is(";") || block_ends)) {
            statements.push(start..index + 1);
            start = index + 1;
        }
    }
    statements
}

/// Parts a cell that failed at the offset `reached`, and says which parts took effect: the
/// statements before that, and every function.
pub(crate) fn split_at_failure(code: &str, reached: usize) -> Vec<(&str, bool)> {
    let tokens = code_tokens(code);
    let mut parts: Vec<(Range<usize>, bool)> = Vec::new();
    for statement in statements(&tokens) {
        let is_last = statement.end == tokens.len();
        let end = if is_last { code.len() } else { tokens[statement.end - 1].span.end };
        let took_effect = (end <= reached && end < code.len())
            || tokens[statement.start].is_any(&["fn", "private"]);
        let start = parts.last().map_or(0, |(span, _)| span.end);
        match parts.last_mut().filter(|(_, other)| *other == took_effect) {
            Some((span, _)) => span.end = end,
            None => parts.push((start..end, took_effect)),
        }
    }
    parts.into_iter().map(|(span, took_effect)| (&code[span], took_effect)).collect()
}

/// For each opening bracket, the index of the one that closes it.
pub(crate) fn closers(tokens: &[Token<'_>]) -> Vec<usize> {
    let (mut closers, mut open) = (vec![tokens.len(); tokens.len()], Vec::new());
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            Kind::Open => open.push(index),
            Kind::Close => {
                if let Some(opener) = open.pop() {
                    closers[opener] = index;
                }
            }
            _ => {}
        }
    }
    closers
}

/// The indexes within `span`, less what stands after an opening bracket, up to its closing one.
pub(crate) fn outermost<'t>(
    tokens: &'t [Token<'_>],
    closers: &'t [usize],
    span: Range<usize>,
) -> impl Iterator<Item = usize> + 't {
    let next = |&at: &usize| match tokens.get(at)?.kind {
        Kind::Open => Some(closers[at] + 1),
        _ => Some(at + 1),
    };
    std::iter::successors(Some(span.start), next).take_while(move |&at| at < span.end)
}

/// The first `(1,2,3)` among these tokens, with nothing but numbers in it.
pub(crate) fn written_position(tokens: &[Token<'_>]) -> Option<String> {
    tokens.split_inclusive(|token| token.is(")")).find_map(|part| {
        let part = &part[part.iter().rposition(|token| token.is("("))?..];
        let [_, heaps @ .., close] = part else { return None };
        let is_plain = heaps.iter().all(|token| token.kind == Kind::Number || token.is(","));
        (is_plain && close.is(")") && (3..40).contains(&heaps.len()))
            .then(|| part.iter().map(|token| &*token.code).collect())
    })
}
