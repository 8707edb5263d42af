//! Tokens that can be wrapped, replaced and moved, and that remember where they were typed.

use std::borrow::Cow;
use std::ops::Range;

use super::Token;

/// Rhai counts lines and columns in 16 bits.
const LONGEST_LINE: usize = 30_000;

/// A line and a column of rewritten code, counted from 1 as rhai does.
pub(crate) type Spot = (usize, usize);

/// Rewritten code. It has as few lines as possible.
pub(crate) struct Code {
    pub(crate) text: String,
    /// Where each piece begins, and what was typed for it. The last stands for the end.
    pub(crate) origins: Vec<(Spot, Range<usize>)>,
}

#[derive(Clone)]
pub(super) struct Piece<'a> {
    code: Cow<'a, str>,
    /// What an error in it points at.
    typed: Range<usize>,
    has_gap_before: bool,
}

pub(super) struct Editor<'a> {
    tokens: &'a [Token<'a>],
    /// What is written for each token.
    pieces: Vec<Vec<Piece<'a>>>,
}

impl<'a> Editor<'a> {
    pub(super) fn new(tokens: &'a [Token<'a>]) -> Self {
        let as_typed = |(at, token): (usize, &'a Token<'a>)| {
            let has_gap_before = at > 0 && !tokens[at - 1].touches(token);
            vec![Piece {
                code: Cow::Borrowed(&*token.code),
                typed: token.span.clone(),
                has_gap_before,
            }]
        };
        Self { tokens, pieces: tokens.iter().enumerate().map(as_typed).collect() }
    }

    /// New code, whose errors point at `token`.
    pub(super) fn piece(&self, token: usize, code: impl Into<Cow<'a, str>>) -> Piece<'a> {
        Piece { code: code.into(), typed: self.tokens[token].span.clone(), has_gap_before: true }
    }

    /// Writes the token itself in another way. Nothing must have been put around it yet.
    pub(super) fn respell(&mut self, token: usize, code: impl Into<Cow<'a, str>>) {
        if let Some(piece) = self.pieces[token].first_mut() {
            piece.code = code.into();
        }
    }

    pub(super) fn replace(&mut self, tokens: Range<usize>, code: impl Into<Cow<'a, str>>) {
        self.cut(tokens.clone());
        self.before(tokens.start, code);
    }

    pub(super) fn before(&mut self, token: usize, code: impl Into<Cow<'a, str>>) {
        self.paste_before(token, vec![self.piece(token, code)]);
    }

    pub(super) fn after(&mut self, token: usize, code: impl Into<Cow<'a, str>>) {
        let piece = self.piece(token, code);
        self.pieces[token].push(piece);
    }

    /// Puts `opening` before the tokens, and a `)` after them.
    pub(super) fn wrap(&mut self, tokens: &Range<usize>, opening: String) {
        self.before(tokens.start, opening);
        self.after(tokens.end - 1, ")");
    }

    pub(super) fn copy(&self, tokens: Range<usize>) -> Vec<Piece<'a>> {
        self.pieces[tokens].concat()
    }

    pub(super) fn cut(&mut self, tokens: Range<usize>) -> Vec<Piece<'a>> {
        self.pieces[tokens].iter_mut().flat_map(std::mem::take).collect()
    }

    pub(super) fn paste_before(&mut self, token: usize, pieces: Vec<Piece<'a>>) {
        self.pieces[token].splice(..0, pieces);
    }

    pub(super) fn lay_out(&self, start: Spot) -> Code {
        let mut text = "\n".repeat(start.0 - 1) + " ".repeat(start.1 - 1).as_str();
        let mut origins = Vec::with_capacity(self.tokens.len() + 1);
        let mut spot = start;
        let mut write = |code: &str, spot: &mut Spot| {
            text.push_str(code);
            for c in code.chars() {
                *spot = if c == '\n' { (spot.0 + 1, 1) } else { (spot.0, spot.1 + 1) };
            }
        };
        for Piece { code, typed, has_gap_before } in self.pieces.iter().flatten() {
            if *has_gap_before && !origins.is_empty() {
                write(" ", &mut spot);
            }
            if spot.1 > LONGEST_LINE && (*has_gap_before || [",", ";"].contains(&&**code)) {
                write("\n", &mut spot);
            }
            origins.push((spot, typed.clone()));
            write(code, &mut spot);
        }
        let end = self.tokens.last().map_or(0, |last| last.span.end);
        origins.push((spot, end..end));
        write("  ", &mut spot);
        Code { text, origins }
    }
}
