//! Finds the `for` loops that make closures.
//!
//! Rhai has one variable for all the turns of a loop, so every closure would see the last value.

use super::structure::closers;
use super::{Kind, Token};

/// Each of these has a block of its own, which may stand in what a loop goes through.
const WITH_A_BLOCK: [&str; 6] = ["if", "switch", "loop", "while", "for", "do"];

/// For each such loop, the index of the `{` that opens its body, and its variables.
pub(super) fn loops_with_closures<'t>(tokens: &'t [Token<'_>]) -> Vec<(usize, Vec<&'t str>)> {
    let closers = closers(tokens);
    let is_closure = |&index: &usize| {
        let before = &tokens[index - 1];
        tokens[index].is_any(&["|", "||"]) && (!before.ends_value() || before.is("}"))
    };
    let closures: Vec<usize> = (1..tokens.len()).filter(is_closure).collect();
    let with_closure = |start: usize| {
        // The longest header is `for (item, index) in`.
        let keyword = start + tokens[start..].iter().take(8).position(|token| token.is("in"))?;
        let body = body(tokens, &closers, keyword + 1)?;
        let first = closures.get(closures.partition_point(|&closure| closure < body))?;
        let names = tokens[start..keyword].iter().filter(|t| t.kind == Kind::Name && !t.is("_"));
        (*first < closers[body]).then(|| (body, names.map(|name| &*name.code).collect()))
    };
    (0..tokens.len()).filter(|&index| tokens[index].is("for")).filter_map(with_closure).collect()
}

/// The `{` after the expression that begins at `index`.
fn body(tokens: &[Token<'_>], closers: &[usize], mut index: usize) -> Option<usize> {
    let mut blocks_to_come = 0_usize;
    loop {
        let (before, token) = (&tokens[index - 1], tokens.get(index)?);
        if token.is("{") && before.ends_value() {
            let Some(left) = blocks_to_come.checked_sub(1) else { return Some(index) };
            blocks_to_come = left;
        } else if token.is("{") && before.is_any(&["loop", "do"]) {
            blocks_to_come = blocks_to_come.saturating_sub(1);
        } else if token.is("while") && before.is("}") {
            // It ends a `do`, and has no block.
        } else if token.is_any(&WITH_A_BLOCK) {
            blocks_to_come += 1;
        } else if token.kind == Kind::Close || token.is(";") || blocks_to_come > 100 {
            return None;
        }
        index = if token.kind == Kind::Open { closers[index] } else { index } + 1;
        if index > tokens.len() {
            return None;
        }
    }
}
