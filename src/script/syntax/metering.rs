//! Finds the values that a contest entry may copy, so that each copy can be charged to its budget.
//!
//! Rhai counts copying a million items as one operation. The allocator could tell, but not in the
//! same way on every machine.

use std::ops::Range;

use super::calls::Names;
use super::structure::{closers, closure_parameters};
use super::{Kind, Token};

pub(super) const ASSIGNMENTS: [&str; 12] =
    ["=", "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=", "<<=", ">>=", "**="];
/// Only a number or a truth value can stand beside these.
const SMALL_OPERATORS: [&str; 12] =
    ["-", "*", "/", "%", "^", "&", "<<", ">>", "..", "..=", "&&", "**"];
const BEFORE_A_MERE_NAME: [&str; 9] =
    [".", "?.", "::", "let", "const", "fn", "as", "export", "for"];

/// The tokens of each name with the calls, indexes and properties that follow it.
pub(super) fn copied_values(tokens: &[Token<'_>], names: &dyn Names) -> Vec<Range<usize>> {
    let (in_bars, closers) = (closure_parameters(tokens), closers(tokens));
    let is =
        |index: usize, codes: &[&str]| tokens.get(index).is_some_and(|token| token.is_any(codes));
    let mut values = Vec::new();
    let mut declared_until = 0;
    for (start, token) in tokens.iter().enumerate() {
        let before = start.wrapping_sub(1);
        if token.is("(")
            && (is(before, &["for", "catch", "let"]) || is(start.wrapping_sub(2), &["fn"]))
        {
            declared_until = closers[start];
        }
        let is_value = (token.kind == Kind::Name && !token.is("_")) || token.is("this");
        if !is_value || in_bars[start] || start < declared_until || is(before, &BEFORE_A_MERE_NAME)
        {
            continue;
        }
        let mut end = start + 1;
        loop {
            end = match tokens.get(end) {
                Some(next) if next.is_any(&["(", "["]) => closers[end] + 1,
                Some(next) if next.is_any(&[".", "?.", "::"]) => end + 2,
                Some(next) if next.is("!") && is(end + 1, &["("]) => end + 1,
                _ => break,
            };
        }
        // `x in list` and `push(list, x)` work on the variable itself.
        let is_searched = is(before, &["in"])
            && !is(start.wrapping_sub(3), &["for"])
            && !is(start.wrapping_sub(2), &[")"]);
        let is_first_argument = start >= 2
            && is(before, &["("])
            && !is(start.wrapping_sub(3), &[".", "?."])
            && names.is_standard_function(&tokens[start - 2].code);
        let is_in_place = end == start + 1 && (is_searched || is_first_argument);
        let is_small = is(before, &SMALL_OPERATORS) || is(end, &SMALL_OPERATORS);
        if end <= tokens.len()
            && !is_in_place
            && !is_small
            && !is(end, &ASSIGNMENTS)
            && !is(end, &[":"])
        {
            values.push(start..end);
        }
    }
    values
}
