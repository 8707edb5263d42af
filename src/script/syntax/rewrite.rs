//! Writes out the plain rhai that typed code stands for.
//!
//! The helpers that the rewritten code calls have a `·` in their names. Rhai takes that for a
//! letter and our lexer does not, so no script can define or hide them.

use std::ops::Range;

use super::calls::{Names, calls_of_variables};
use super::metering::copied_values;
use super::structure::closure_parameters;
use super::{Kind, Token};

/// `(1,2)` becomes `tuple·([1,2])`.
pub(crate) const TUPLE: &str = "tuple·";
/// Where `f` may be a variable, `f(1)` becomes `call(callee·(f, "f"), 1)`.
pub(crate) const CALLEE: &str = "callee·";
/// `switch x {` becomes `switch () switch· x {`, so that we see the value before rhai hashes it.
pub(crate) const SWITCH: &str = "switch·";
/// A variable read before a statement that changes `this`, which rhai has no hook for.
pub(crate) const WATCH: &str = "watch·";
/// Called at the start of each `try` block, so that a proof can refuse it.
pub(crate) const TRY: &str = "try·";
/// `x <<= k` becomes `x *= 2 power· k`, which cannot overflow unnoticed.
pub(crate) const POWER: &str = "power·";
/// In a contest entry, a value `x` that may be copied becomes `copy·(x)`.
pub(crate) const COPY: &str = "copy·";
/// The same around a call, an index or a property, whose value is a copy already.
pub(crate) const COPIED: &str = "copied·";

/// Rhai counts lines and columns in 16 bits.
const LONGEST_LINE: usize = 30_000;

/// A line and a column of rewritten code, counted from 1 as rhai does.
pub(crate) type Spot = (usize, usize);

/// Rewritten code. It has lines of its own, as few as possible.
pub(crate) struct Code {
    pub(crate) text: String,
    /// Where each piece begins, and what was typed for it. The last stands for the end.
    pub(crate) origins: Vec<(Spot, Range<usize>)>,
}

/// Rewrites `tokens` to begin on `line`.
pub(crate) fn rewrite(
    tokens: &[Token<'_>],
    line: usize,
    names: &dyn Names,
    is_metered: bool,
) -> Code {
    let mut pieces: Vec<Option<String>> = vec![None; tokens.len()];
    rewrite_tuples(tokens, &mut pieces);
    for index in calls_of_variables(tokens, names) {
        let name = &tokens[index].code;
        let has_arguments = !tokens.get(index + 2).is_some_and(|next| next.is(")"));
        pieces[index] = Some(format!("call({CALLEE}({name}, \"{name}\")"));
        pieces[index + 1] = Some(if has_arguments { "," } else { "" }.into());
    }
    let mut is_in_for = false;
    for (index, token) in tokens.iter().enumerate() {
        if token.is("for") {
            is_in_for = true;
        } else if token.is("{") && std::mem::take(&mut is_in_for) {
            // With an empty body, rhai does not notice that going through the value fails.
            pieces[index] = tokens.get(index + 1).filter(|next| next.is("}")).map(|_| "{()".into());
        } else if token.is("{") && index > 0 && tokens[index - 1].is("try") {
            pieces[index] = Some(format!("{{{TRY}();"));
        } else if token.is("<<=") {
            pieces[index] = Some(format!("*= 2 {POWER} "));
        } else if token.is("switch") {
            pieces[index] = Some(format!("switch () {SWITCH} "));
        } else if token.is("this") && index > 0 && tokens[index - 1].is_any(&["{", ";"]) {
            pieces[index] = Some(format!("{WATCH}; this"));
        }
    }
    let piece = |pieces: &mut [Option<String>], index: usize| {
        pieces[index].take().unwrap_or_else(|| tokens[index].code.to_string())
    };
    for value in is_metered.then(|| copied_values(tokens, names)).into_iter().flatten() {
        let first = piece(&mut pieces, value.start);
        let (watch, first) = first.split_at(first.find(';').map_or(0, |end| end + 1));
        pieces[value.start] =
            Some(format!("{watch} {}({first}", if value.len() == 1 { COPY } else { COPIED }));
        pieces[value.end - 1] = Some(format!("{})", piece(&mut pieces, value.end - 1)));
    }
    lay_out(tokens, &pieces, line)
}

fn rewrite_tuples(tokens: &[Token<'_>], pieces: &mut [Option<String>]) {
    // Each open bracket, and whether a comma has parted two expressions directly inside it.
    let mut open: Vec<(usize, bool)> = Vec::new();
    let in_parameters = closure_parameters(tokens);
    for (index, token) in tokens.iter().enumerate() {
        let next = tokens.get(index + 1);
        if token.kind == Kind::Open {
            open.push((index, false));
        } else if token.is(",") && !in_parameters[index] && !next.is_some_and(|next| next.is(")")) {
            open.last_mut().into_iter().for_each(|(_, has_comma)| *has_comma = true);
        } else if token.kind == Kind::Close
            && let Some((start, true)) = open.pop()
            && tokens[start].is("(")
            && token.is(")")
            && !opens_arguments(&tokens[..start])
        {
            // A `switch` case must be a literal, and a position matches the array of its heaps.
            let is_case = next.is_some_and(|next| next.is("=>"));
            pieces[start] = Some(if is_case { "[".into() } else { format!(" {TUPLE}([") });
            pieces[index] = Some(if is_case { "]" } else { "])" }.into());
        }
    }
}

/// Whether a `(` after these tokens belongs to a call, a definition or a `for`.
fn opens_arguments(before: &[Token<'_>]) -> bool {
    match before {
        [.., name, bang] if bang.is("!") => name.kind == Kind::Name,
        [.., last] => last.kind == Kind::Name || last.is_any(&["for", "fn"]),
        [] => false,
    }
}

fn lay_out(tokens: &[Token<'_>], pieces: &[Option<String>], line: usize) -> Code {
    let mut text = "\n".repeat(line - 1);
    let mut origins = Vec::with_capacity(tokens.len() + 1);
    let mut spot = (line, 1);
    let mut write = |piece: &str, spot: &mut Spot| {
        text.push_str(piece);
        for c in piece.chars() {
            *spot = if c == '\n' { (spot.0 + 1, 1) } else { (spot.0, spot.1 + 1) };
        }
    };
    let mut end = tokens.first().map_or(0, |token| token.span.start);
    for (token, piece) in tokens.iter().zip(pieces) {
        if end < token.span.start {
            write(" ", &mut spot);
        }
        if spot.1 > LONGEST_LINE && (end < token.span.start || token.is_any(&[",", ";"])) {
            write("\n", &mut spot);
        }
        origins.push((spot, token.span.clone()));
        write(piece.as_deref().unwrap_or(&token.code), &mut spot);
        end = token.span.end;
    }
    origins.push((spot, end..end));
    write("  ", &mut spot);
    Code { text, origins }
}
