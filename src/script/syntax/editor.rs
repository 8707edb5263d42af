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
    /// Whole statements, to be compiled apart. Each begins with the gap that brings it to its place.
    pub(crate) parts: Vec<String>,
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

    /// A new part begins at each of the tokens in `breaks`, which are in order.
    pub(super) fn lay_out(&self, start: Spot, breaks: &[usize]) -> Code {
        let mut code = Writer { parts: Vec::new(), text: gap_up_to(start), spot: start };
        let mut origins = Vec::with_capacity(self.tokens.len() + 1);
        for (token, pieces) in self.pieces.iter().enumerate() {
            if breaks.binary_search(&token).is_ok() {
                code.begin_a_part();
            }
            for Piece { code: text, typed, has_gap_before } in pieces {
                if *has_gap_before && !origins.is_empty() {
                    code.write(" ");
                }
                if code.spot.1 > LONGEST_LINE && (*has_gap_before || [",", ";"].contains(&&**text))
                {
                    code.write("\n");
                }
                origins.push((code.spot, typed.clone()));
                code.write(text);
            }
        }
        let end = self.tokens.last().map_or(0, |last| last.span.end);
        origins.push((code.spot, end..end));
        code.write("  ");
        code.parts.push(code.text);
        Code { parts: code.parts, origins }
    }
}

struct Writer {
    parts: Vec<String>,
    text: String,
    spot: Spot,
}

impl Writer {
    fn write(&mut self, code: &str) {
        self.text.push_str(code);
        for c in code.chars() {
            let (line, column) = self.spot;
            self.spot = if c == '\n' { (line + 1, 1) } else { (line, column + 1) };
        }
    }

    fn begin_a_part(&mut self) {
        self.parts.push(std::mem::replace(&mut self.text, gap_up_to(self.spot)));
    }
}

fn gap_up_to((line, column): Spot) -> String {
    "\n".repeat(line - 1) + " ".repeat(column - 1).as_str()
}
