//! Finds each `h.filter(|x| x == h.max())`, whose closure uses the variable that it goes through.
//!
//! Rhai locks a variable while a method works on it, even one that only reads. A copy needs no lock.

use super::structure::closers;
use super::{Kind, Token};

const READING: [&str; 16] = [
    "all",
    "extract",
    "filter",
    "find",
    "find_map",
    "get",
    "index_of",
    "keys",
    "map",
    "order",
    "order_by",
    "reduce",
    "reduce_rev",
    "some",
    "sorted",
    "values",
];

/// The indexes of the variables that should be copied.
pub(super) fn reread_variables(tokens: &[Token<'_>]) -> Vec<usize> {
    let closers = closers(tokens);
    let is = |at: usize, codes: &[&str]| tokens.get(at).is_some_and(|token| token.is_any(codes));
    let step = |at: usize| match tokens.get(at) {
        Some(next) if next.is_any(&["(", "["]) => Some(closers[at] + 1),
        Some(next) if next.is(".") => Some(at + 2),
        _ => None,
    };
    let is_reread = |&root: &usize| {
        let steps: Vec<usize> = std::iter::successors(Some(root + 1), |&at| step(at)).collect();
        let (Some(&call), Some(&end)) = (steps.iter().find(|&&at| is(at, &["("])), steps.last())
        else {
            return false;
        };
        if call == root + 1 || !is(call - 1, &READING) {
            return false;
        }
        let rest = &tokens[call..end.min(tokens.len())];
        let mut closure = rest.iter().skip_while(|token| !token.is_any(&["|", "||"]));
        // A closure with `this` may change the items, which must then be the variable's own.
        closure.any(|token| token.is(&tokens[root].code)) && !rest.iter().any(|t| t.is("this"))
    };
    let is_root =
        |&at: &usize| tokens[at].kind == Kind::Name && !is(at.wrapping_sub(1), &[".", "?.", "::"]);
    (0..tokens.len()).filter(is_root).filter(is_reread).collect()
}
