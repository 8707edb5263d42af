//! What a cell defines, and the names that each definition takes from outside itself.

use std::collections::HashMap;
use std::ops::Range;

use super::structure::{closers, closure_parameters};
use super::{Kind, Token, statements};

/// A top-level `fn`, `const` or `let`.
pub(crate) struct Definition<'t, 'a> {
    pub(crate) name: &'t Token<'a>,
    /// How many parameters it has, if it is a `fn`.
    pub(crate) arity: Option<usize>,
    /// From its keyword to its end.
    pub(crate) tokens: &'t [Token<'a>],
}

impl Definition<'_, '_> {
    pub(crate) fn is_variable(&self) -> bool {
        self.tokens[0].is("let")
    }
}

pub(crate) fn definitions<'t, 'a>(tokens: &'t [Token<'a>]) -> Vec<Definition<'t, 'a>> {
    let definition = |statement: Range<usize>| {
        let mut tokens = &tokens[statement];
        while tokens.first()?.is_any(&["private", "export"]) {
            tokens = &tokens[1..];
        }
        let name = tokens.get(1).filter(|name| name.kind == Kind::Name)?;
        let arity = tokens[0].is("fn").then(|| arguments(&tokens[2..]).len());
        tokens[0].is_any(&["fn", "const", "let"]).then_some(Definition { name, arity, tokens })
    };
    statements(tokens).into_iter().filter_map(definition).collect()
}

/// What stands between the commas of the bracket that `tokens` begin with.
pub(crate) fn arguments<'t, 'a>(tokens: &'t [Token<'a>]) -> Vec<&'t [Token<'a>]> {
    let inside = tokens.get(1..).unwrap_or_default();
    let mut rest = &inside[..end_of(inside, 0, |_| false)];
    let mut in_bars = &closure_parameters(rest)[..];
    let mut all = Vec::new();
    while !rest.is_empty() {
        let end = end_of(rest, 0, |index| rest[index].is(",") && !in_bars[index]);
        all.push(&rest[..end]);
        let next = rest.len().min(end + 1);
        (rest, in_bars) = (&rest[next..], &in_bars[next..]);
    }
    all
}

/// The indexes of the names that are neither variables of this code's own nor the keys of a map.
/// A call always counts, as it goes past a variable that holds no function.
pub(crate) fn free_names(tokens: &[Token<'_>]) -> Vec<usize> {
    let scopes = scopes(tokens);
    let is_free = |&index: &usize| {
        let is_next = |code| tokens.get(index + 1).is_some_and(|next| next.is(code));
        let is_after = |codes: &[&str]| index > 0 && tokens[index - 1].is_any(codes);
        let mut own = scopes.get(&*tokens[index].code).into_iter().flatten();
        let is_variable = own.any(|scope| scope.contains(&index));
        let may_be_variable = !is_next("(") && !is_after(&[".", "?."]);
        let is_own = is_after(&["fn"]) || is_next(":") || (is_variable && may_be_variable);
        tokens[index].kind == Kind::Name && !is_own
    };
    (0..tokens.len()).filter(is_free).collect()
}

/// For each variable and parameter, the tokens among which its name means it.
fn scopes<'t>(tokens: &'t [Token<'_>]) -> HashMap<&'t str, Vec<Range<usize>>> {
    let (closers, in_bars) = (closers(tokens), closure_parameters(tokens));
    let until = |from: usize, codes: &[&str]| end_of(tokens, from, |at| tokens[at].is_any(codes));
    let mut scopes: HashMap<_, Vec<_>> = HashMap::new();
    let mut block_ends = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match token.kind {
            Kind::Open => block_ends.push(closers[index]),
            Kind::Close => _ = block_ends.pop(),
            _ => {}
        }
        let (names, scope) = if token.is_any(&["let", "const"]) {
            let block_end = block_ends.last().copied().unwrap_or(tokens.len());
            (index..until(index, &["=", ";"]), until(index, &[";"])..block_end)
        } else if token.is_any(&["fn", "for", "catch"]) {
            let (first, body) = (index + 1 + usize::from(token.is("fn")), until(index, &["{"]));
            (first..until(index, &["in", "{"]), body..closers.get(body).copied().unwrap_or(body))
        } else if token.is("|") && in_bars[index] {
            let bar = until(index + 1, &["|"]);
            (index..bar, bar..until(bar, &[",", ";"]))
        } else {
            continue;
        };
        for at in names.filter(|&at| tokens[at].kind == Kind::Name) {
            scopes.entry(&*tokens[at].code).or_default().extend([at..at + 1, scope.clone()]);
        }
    }
    scopes
}

/// The first index from `start` that `is_end` outside any bracket, or else that of the bracket
/// which closes the one around `start`.
fn end_of(tokens: &[Token<'_>], start: usize, is_end: impl Fn(usize) -> bool) -> usize {
    let mut depth = 0_usize;
    for (index, token) in tokens.iter().enumerate().skip(start) {
        if depth == 0 && (token.kind == Kind::Close || is_end(index)) {
            return index;
        }
        match token.kind {
            Kind::Open => depth += 1,
            Kind::Close => depth -= 1,
            _ => {}
        }
    }
    tokens.len()
}
