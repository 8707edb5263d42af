//! Writes out the plain rhai that typed code stands for.
//!
//! The helpers that the rewritten code calls have a `·` in their names. Rhai takes that for a
//! letter and our lexer does not, so no script can define or hide them.

use std::ops::Range;

use super::calls::{Names, calls_of_variables};
use super::keys::{Lookup, lookups, written_keys};
use super::loops::loops_with_closures;
use super::metering::copied_values;
use super::parts::{Parting, partings};
use super::rereading::reread_variables;
use super::structure::{closers, closure_parameters};
use super::{Kind, Token};

/// `(1,2)` becomes `tuple·([1,2])`.
pub(crate) const TUPLE: &str = "tuple·";
/// Where `f` may be a variable, `f(1)` becomes `call(callee·(f, "f"), 1)`.
pub(crate) const CALLEE: &str = "callee·";
/// `switch x {` becomes `switch () switch· x {`, so that we see the value before rhai hashes it.
pub(crate) const SWITCH: &str = "switch·";
/// A variable read before a statement that changes `this`, which rhai has no hook for.
pub(crate) const WATCH: &str = "watch·";
/// `x /= k` becomes `x /= () operand· k`, so that we do the sum. So do `%=`, `<<=` and `>>=`.
pub(crate) const OPERAND: &str = "operand·";
/// `let (a, b) = p` becomes `let b = 2 parts· p; let a = b[0]; let b = b[1]`.
pub(crate) const PARTS: &str = "parts·";
/// Where `m` may be a map, `m[k]` becomes `m[() ?? m.key·(k)]`. The `()` is there to give the index a
/// place of its own in messages.
pub(crate) const KEY: &str = "key·";
/// `catch (e) {` goes on with `caught·(e);`, so that we see what was caught.
pub(crate) const CAUGHT: &str = "caught·";
/// In a contest entry, a value `x` that may be copied becomes `copy·(x)`.
pub(crate) const COPY: &str = "copy·";
/// The same around a call, an index or a property, whose value is a copy already.
pub(crate) const COPIED: &str = "copied·";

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

/// Code that is put in after a token, and what was typed for it.
type Addition = (String, Range<usize>);

/// Rewrites `tokens` to begin at `start`.
pub(crate) fn rewrite(
    tokens: &[Token<'_>],
    start: Spot,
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
    for (key, text) in written_keys(tokens) {
        pieces[key.clone()].fill(Some(String::new()));
        pieces[key.start] = Some(format!("\"{text}\""));
    }
    let mut additions: Vec<Vec<Addition>> = vec![Vec::new(); tokens.len()];
    for lookup in lookups(tokens, names) {
        rewrite_lookup(&lookup, tokens, &mut pieces, &mut additions);
    }
    // An inner one may end at the same token as the one around it.
    for parting in partings(tokens).iter().rev() {
        rewrite_parting(parting, tokens, &mut pieces, &mut additions);
    }
    for index in reread_variables(tokens) {
        pieces[index] = Some(format!("{COPY}({})", tokens[index].code));
    }
    let mut is_in_for = false;
    for (index, token) in tokens.iter().enumerate() {
        if token.is("for") {
            is_in_for = true;
        } else if token.is("{") && std::mem::take(&mut is_in_for) {
            // With an empty body, rhai does not notice that going through the value fails.
            pieces[index] = tokens.get(index + 1).filter(|next| next.is("}")).map(|_| "{()".into());
        } else if token.is_any(&["/=", "%=", "<<=", ">>="]) {
            pieces[index] = Some(format!("{} () {OPERAND} ", token.code));
        } else if token.is("switch") {
            pieces[index] = Some(format!("switch () {SWITCH} "));
        } else if token.is("catch") {
            rewrite_catch(index, tokens, &mut pieces, &mut additions);
        } else if token.is("this") && index > 0 && tokens[index - 1].is_any(&["{", ";"]) {
            pieces[index] = Some(format!("{WATCH}; this"));
        }
    }
    for (body, variables) in loops_with_closures(tokens) {
        let copies: String = variables.iter().map(|name| format!("let {name}={name};")).collect();
        pieces[body] = Some(format!("{{{copies}"));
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
    lay_out(tokens, &pieces, &additions, start)
}

fn rewrite_catch(
    at: usize,
    tokens: &[Token<'_>],
    pieces: &mut [Option<String>],
    additions: &mut [Vec<Addition>],
) {
    let (variable, body) = match &tokens[at + 1..] {
        [body, ..] if body.is("{") => {
            pieces[at] = Some(format!("catch ({CAUGHT})"));
            (CAUGHT, at + 1)
        }
        [_, name, _, body, ..] if name.kind == Kind::Name && body.is("{") => (&*name.code, at + 4),
        _ => return,
    };
    additions[body].push((format!("{CAUGHT}({variable});"), tokens[body].span.clone()));
}

fn rewrite_lookup(
    Lookup { path, close }: &Lookup,
    tokens: &[Token<'_>],
    pieces: &mut [Option<String>],
    additions: &mut [Vec<Addition>],
) {
    let index = &tokens[path.end + 1].span;
    let mut added = vec![("() ?? ".to_owned(), index.clone())];
    for at in path.clone() {
        let token = &tokens[at];
        let gap =
            if at > path.start && tokens[at - 1].span.end < token.span.start { " " } else { "" };
        let piece = pieces[at].as_deref().unwrap_or(&token.code);
        added.push((format!("{gap}{piece}"), token.span.clone()));
        added.extend(additions[at].iter().cloned());
    }
    added.push((format!(".{KEY}("), index.clone()));
    additions[path.end] = added;
    pieces[*close] = Some(")]".into());
}

/// The last name holds the whole value until its own turn comes.
fn rewrite_parting(
    parting: &Parting,
    tokens: &[Token<'_>],
    pieces: &mut [Option<String>],
    additions: &mut [Vec<Addition>],
) {
    let (names, Parting { pattern, last }) = (parting.names(tokens), parting);
    let Some((_, whole)) = names.last() else { return };
    pieces[pattern.clone()].fill(Some(String::new()));
    pieces[pattern.start] = Some(format!(" {whole} "));
    pieces[pattern.end] = Some(format!("= {} {PARTS} ", parting.count()));
    // Code that is not finished, or lacks its `;`, must still fail for that.
    let is_ended = tokens.get(last + 1).is_none_or(|next| !next.is("let"));
    if is_ended && tokens[*last].ends_value() {
        let lets = names.iter().map(|(item, name)| format!("; let {name} = {whole}[{item}]"));
        let after = tokens.get(last + 1).unwrap_or(&tokens[*last]);
        additions[*last].push((lets.collect(), after.span.clone()));
    }
}

fn rewrite_tuples(tokens: &[Token<'_>], pieces: &mut [Option<String>]) {
    // Each open bracket, and whether a comma has parted two expressions directly inside it.
    let mut open: Vec<(usize, bool)> = Vec::new();
    let (in_parameters, closers) = (closure_parameters(tokens), closers(tokens));
    for (index, token) in tokens.iter().enumerate() {
        let next = tokens.get(index + 1);
        if token.kind == Kind::Open {
            open.push((index, false));
        } else if token.is(",") && !in_parameters[index] && !next.is_some_and(|next| next.is(")")) {
            if let Some((_, has_comma)) = open.last_mut() {
                *has_comma = true;
            }
        } else if token.kind == Kind::Close
            && let Some((start, true)) = open.pop()
            && tokens[start].is("(")
            && token.is(")")
            && !opens_arguments(&tokens[..start])
        {
            // A `switch` case must be a literal, and a position matches the array of its heaps.
            let is_case = ends_a_case(tokens, &closers, index + 1);
            pieces[start] = Some(if is_case { "[".into() } else { format!(" {TUPLE}([") });
            pieces[index] = Some(if is_case { "]" } else { "])" }.into());
        }
    }
}

/// Whether `=>` or a guard comes here, perhaps after other cases that `|` adds.
fn ends_a_case(tokens: &[Token<'_>], closers: &[usize], mut at: usize) -> bool {
    let is = |at: usize, codes: &[&str]| tokens.get(at).is_some_and(|token| token.is_any(codes));
    for _ in 0..1_000 {
        if !is(at, &["|"]) {
            break;
        }
        at = if is(at + 1, &["(", "["]) { closers[at + 1] + 1 } else { at + 2 };
    }
    is(at, &["=>", "if"])
}

/// Whether a `(` after these tokens belongs to a call, a definition, a `for` or a `let`.
fn opens_arguments(before: &[Token<'_>]) -> bool {
    match before {
        [.., name, bang] if bang.is("!") => name.kind == Kind::Name,
        [.., last] => last.kind == Kind::Name || last.is_any(&["for", "fn", "let"]),
        [] => false,
    }
}

fn lay_out(
    tokens: &[Token<'_>],
    pieces: &[Option<String>],
    additions: &[Vec<Addition>],
    start: Spot,
) -> Code {
    let mut text = "\n".repeat(start.0 - 1) + " ".repeat(start.1 - 1).as_str();
    let mut origins = Vec::with_capacity(tokens.len() + 1);
    let mut spot = start;
    let mut write = |piece: &str, spot: &mut Spot| {
        text.push_str(piece);
        for c in piece.chars() {
            *spot = if c == '\n' { (spot.0 + 1, 1) } else { (spot.0, spot.1 + 1) };
        }
    };
    let mut end = tokens.first().map_or(0, |token| token.span.start);
    for ((token, piece), added) in tokens.iter().zip(pieces).zip(additions) {
        if end < token.span.start {
            write(" ", &mut spot);
        }
        if spot.1 > LONGEST_LINE && (end < token.span.start || token.is_any(&[",", ";"])) {
            write("\n", &mut spot);
        }
        origins.push((spot, token.span.clone()));
        write(piece.as_deref().unwrap_or(&token.code), &mut spot);
        for (code, typed) in added {
            origins.push((spot, typed.clone()));
            write(code, &mut spot);
        }
        end = token.span.end;
    }
    origins.push((spot, end..end));
    write("  ", &mut spot);
    Code { text, origins }
}
