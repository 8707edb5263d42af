//! Finds where a number or a position may be a map's key. Rhai's own keys are all text.

use std::cell::LazyCell;
use std::collections::HashMap;
use std::ops::Range;

use super::calls::Names;
use super::metering::ASSIGNMENTS;
use super::structure::{closers, closure_parameters, outermost};
use super::{Kind, Token};

/// Each index repeats the path before it, so this keeps the code from doubling on and on.
const MOST_INDEXES: usize = 5;

/// `path[…]`, where the path may be a map and can be worked out twice.
pub(super) struct Lookup {
    /// The `[` comes next.
    pub(super) path: Range<usize>,
    pub(super) close: usize,
}

/// In the order that they end, so each comes after those inside it and in its path.
pub(super) fn lookups(tokens: &[Token<'_>], names: &dyn Names) -> Vec<Lookup> {
    let closers = closers(tokens);
    let lists = lists(tokens, &closers);
    let is = |at: usize, codes: &[&str]| tokens.get(at).is_some_and(|token| token.is_any(codes));
    let is_list = |path: &[Token<'_>]| match path {
        [name] => match (lists.get(&*name.code), names.variable_holds_list(&name.code)) {
            (None, None) => false,
            (here, before) => here != Some(&false) && before != Some(false),
        },
        [.., last] => last.is("heaps"),
        [] => false,
    };
    // Asking would slow every strategy down at each `p[0]`, so this takes a sign of a map.
    let has_map = LazyCell::new(|| tokens.iter().any(|token| token.is("#{")) || names.has_a_map());
    let is_heap = |start: usize| {
        is(start + 1, &["["])
            && is(start + 2, &["0", "1", "2", "3"])
            && is(start + 3, &["]"])
            && !*has_map
    };
    let mut lookups = Vec::new();
    for (start, root) in tokens.iter().enumerate() {
        let is_root = root.kind == Kind::Name || root.is("this");
        if !is_root || is(start.wrapping_sub(1), &[".", "?.", "::"]) {
            continue;
        }
        let (mut open, mut indexes) = (start + 1, 0);
        loop {
            while is(open, &[".", "?.", "::"]) {
                open += 2;
            }
            if !is(open, &["["]) || !is(closers[open], &["]"]) {
                break;
            }
            let close = closers[open];
            let is_plain = is_list(&tokens[start..open]) || (indexes == 0 && is_heap(start));
            if !is_plain && may_need_a_key(tokens, &closers, open) {
                lookups.push(Lookup { path: start..open, close });
            }
            indexes += tokens[open..close].iter().take(100).filter(|token| token.is("[")).count();
            if indexes >= MOST_INDEXES || close - open > 100 || may_act(&tokens[open..close]) {
                break;
            }
            open = close + 1;
        }
    }
    lookups.sort_by_key(|lookup| lookup.close);
    lookups
}

/// Whether the index that opens here is one value, and not plainly text or a range.
fn may_need_a_key(tokens: &[Token<'_>], closers: &[usize], open: usize) -> bool {
    let mut index = outermost(tokens, closers, open + 1..closers[open]).map(|at| &tokens[at]);
    let is_other = |token: &Token<'_>| {
        token.kind == Kind::Text || token.is_any(&[",", ";", ":", "=", "..", "..=", "for"])
    };
    closers[open] > open + 1 && !index.any(is_other)
}

/// Whether there is a call, a block or an assignment, which might not do the same a second time.
fn may_act(tokens: &[Token<'_>]) -> bool {
    tokens.windows(2).any(|pair| {
        let is_call = pair[1].is("(") && (pair[0].kind == Kind::Name || pair[0].is("!"));
        is_call || pair[1].is_any(&["{", ";"]) || pair[1].is_any(&ASSIGNMENTS)
    })
}

/// For each name that the code gives a value, whether that is always plainly an array.
fn lists<'t>(tokens: &'t [Token<'_>], closers: &[usize]) -> HashMap<&'t str, bool> {
    let in_bars = closure_parameters(tokens);
    let is = |at: usize, codes: &[&str]| tokens.get(at).is_some_and(|token| token.is_any(codes));
    let (mut lists, mut declared_until) = (HashMap::new(), 0);
    for (at, token) in tokens.iter().enumerate() {
        let before = at.wrapping_sub(1);
        let declares = is(before, &["for", "catch", "let"]) || is(at.wrapping_sub(2), &["fn"]);
        if token.is("(") && declares {
            declared_until = closers[at];
        }
        let is_bound = in_bars[at] || at < declared_until || is(before, &["for"]);
        if token.kind == Kind::Name && (is_bound || is(at + 1, &["="])) {
            let is_array = is(at + 2, &["["]) && is(closers[at + 2] + 1, &[";"]);
            let is_heaps = is(at + 3, &["."]) && is(at + 4, &["heaps"]) && is(at + 5, &[";"]);
            *lists.entry(&*token.code).or_insert(true) &= !is_bound && (is_array || is_heaps);
        }
    }
    lists
}

/// The keys in `#{5: …, (1,2): …}`, each with its text.
pub(super) fn written_keys(tokens: &[Token<'_>]) -> Vec<(Range<usize>, String)> {
    let closers = closers(tokens);
    let number = |token: &Token<'_>| token.code.parse::<u64>().ok().map(|n| n.to_string());
    let key = |start: usize| {
        let end = if tokens.get(start)?.is("(") { closers[start] } else { start } + 1;
        let text = match tokens.get(start..end)? {
            [one] => number(one)?,
            [_, heaps @ .., _] if heaps.len() > 2 => {
                let heap = |part: &[Token<'_>]| number(part.first().filter(|_| part.len() == 1)?);
                let heaps: Option<Vec<String>> = heaps.split(|t| t.is(",")).map(heap).collect();
                format!("({})", heaps?.join(","))
            }
            _ => return None,
        };
        tokens.get(end)?.is(":").then_some((start..end, text))
    };
    let maps = (0..tokens.len()).filter(|&open| tokens[open].is("#{"));
    let starts = maps.flat_map(|open| {
        let commas = outermost(tokens, &closers, open + 1..closers[open]);
        commas.filter(|&at| tokens[at].is(",")).chain([open]).map(|at| at + 1)
    });
    starts.filter_map(key).collect()
}
