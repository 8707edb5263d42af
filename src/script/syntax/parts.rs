//! Finds each `let (a, b, c) = p;`.

use std::ops::Range;

use super::structure::closers;
use super::{Kind, Token};

pub(super) struct Parting {
    /// From the `(` to the `)`. The `=` comes next.
    pub(super) pattern: Range<usize>,
    /// The last token of the value.
    pub(super) last: usize,
}

impl Parting {
    /// Each name but `_`, with the number of its item.
    pub(super) fn names<'t>(&self, tokens: &'t [Token<'_>]) -> Vec<(usize, &'t str)> {
        let names = tokens[self.pattern.clone()].iter().filter(|token| token.kind == Kind::Name);
        names.map(|name| &*name.code).enumerate().filter(|(_, name)| *name != "_").collect()
    }

    pub(super) fn count(&self) -> usize {
        self.pattern.len() / 2
    }
}

pub(super) fn partings(tokens: &[Token<'_>]) -> Vec<Parting> {
    let closers = closers(tokens);
    let parting = |open: usize| {
        let close = closers[open];
        let is_in_turn = |(place, token): (usize, &Token<'_>)| match place % 2 {
            0 => token.kind == Kind::Name,
            _ => token.is(","),
        };
        let inside = tokens.get(open + 1..close)?;
        if !tokens.get(close + 1)?.is("=")
            || inside.len() % 2 == 0
            || !inside.iter().enumerate().all(is_in_turn)
        {
            return None;
        }
        let mut end = close + 2;
        while let Some(token) =
            tokens.get(end).filter(|t| t.kind != Kind::Close && !t.is_any(&[";", "let"]))
        {
            end = if token.kind == Kind::Open { closers[end] } else { end } + 1;
        }
        let parting = Parting { pattern: open..close + 1, last: end.min(tokens.len()) - 1 };
        let mut names: Vec<&str> = parting.names(tokens).iter().map(|(_, name)| *name).collect();
        names.sort_unstable();
        (!names.is_empty() && names.windows(2).all(|pair| pair[0] != pair[1])).then_some(parting)
    };
    let opens = (1..tokens.len()).filter(|&at| tokens[at].is("(") && tokens[at - 1].is("let"));
    opens.filter_map(parting).collect()
}
