//! Warnings for a strategy file that seems to be for another game, but does not say so.
//!
//! They only name the line to add. What is seen here never chooses the game.

use std::cmp::Reverse;
use std::rc::Rc;

use super::player::{FUNCTION, Player};
use super::rules::{HEAPS, MAKERS, RULES};
use crate::script::sandbox::source::{Place, Source};
use crate::script::syntax::{self, Kind, NodeId, Origin, Syntax, Tree};
use crate::script::{Cell, Error, ErrorKind};
use crate::view::phrases::{counted, joined};
use crate::view::{Diagnostic, Lang, text};

/// What is settled already, whatever the file says.
pub(super) struct Given {
    pub(super) rules: bool,
    pub(super) heaps: bool,
}

/// `player` was loaded from `cells`, and is about to play with so many `heaps`.
pub(super) fn warnings(
    player: &Player,
    cells: &[Cell],
    given: &Given,
    heaps: usize,
    lang: Lang,
) -> Vec<Error> {
    let warning = |diagnostic: Diagnostic, place| {
        Error::new(ErrorKind::Runtime, &diagnostic, &[place], lang).into_warning()
    };
    let mut warnings = Vec::new();
    let is_own = |name: &str| player.runtime.has_own_function(name, &player.global);
    if !given.rules
        && player.declared_rules.is_none()
        && let Some((line, place)) = first_in(cells, |id, tree| other_rules(id, tree, is_own))
    {
        warnings.push(warning(rules_are_unstated(&line), place));
    }
    if !given.heaps
        && player.declared_heaps.is_none()
        && let Some((line, place)) = first_in(cells, |id, tree| other_heaps(id, tree, heaps))
    {
        warnings.push(warning(heaps_are_unstated(&line, heaps), place));
    }
    warnings
}

/// The first line to add that `find` gives for a node, and the place that suggests it.
fn first_in(
    cells: &[Cell],
    find: impl Fn(NodeId, &Tree<'_>) -> Option<String>,
) -> Option<(String, Place)> {
    cells.iter().find_map(|cell| {
        let tokens = syntax::code_tokens(&cell.code);
        let tree = syntax::parse(&tokens);
        let lines = tree.ids().filter_map(|id| Some((find(id, &tree)?, id)));
        let (line, id) = lines.min_by_key(|&(_, id)| (tree[id].tokens.start, Reverse(id)))?;
        let source = Source { cell: cell.clone(), origins: Vec::new(), is_imported: false };
        Some((line, Place { source: Rc::new(source), span: tree.first_token(id).span.clone() }))
    })
}

/// The name and the arguments of a call, with or without a dot.
fn call_at<'t>(id: NodeId, tree: &'t Tree<'_>) -> Option<(&'t str, &'t [NodeId])> {
    match &tree[id].syntax {
        Syntax::Call { callee, arguments } => Some((tree.name(*callee)?, arguments)),
        Syntax::Method { name, arguments, .. } => Some((tree.word(*name), arguments)),
        _ => None,
    }
}

/// The line for a node that makes or imports rules other than Nim's.
fn other_rules(id: NodeId, tree: &Tree<'_>, is_own: impl Fn(&str) -> bool) -> Option<String> {
    let line = |rules: &str| Some(format!("const {RULES} = {rules};"));
    let words: Vec<&str> = match tree[id].syntax {
        Syntax::Path => tree[id].tokens.clone().map(|token| tree.word(token)).collect(),
        _ => Vec::new(),
    };
    if words.last() == Some(&RULES) {
        return line(&words.concat());
    }
    let (name, arguments) = call_at(id, tree)?;
    if name == "nim" || !MAKERS.contains(&name) || is_own(name) {
        return None;
    }
    let mut top_level = tree.bindings().iter().filter(|binding| binding.is_top_level);
    match top_level.find(|binding| binding.origin == Origin::Const(Some(id))) {
        Some(constant) => line(tree.word(constant.name)),
        None if tree.receiver(id).is_some() => line("…"),
        None => line(&format!(
            "{name}({})",
            joined(arguments.iter().map(|&one| as_number(one, tree)), ", ")
        )),
    }
}

/// The line for a node that tests `strategy`, unless it plainly does so with as many `heaps`.
fn other_heaps(id: NodeId, tree: &Tree<'_>, heaps: usize) -> Option<String> {
    let (strategy, tested) = match call_at(id, tree)? {
        ("prove_strategy", &[.., strategy, tested])
        | ("check_strategy", &[.., strategy, tested, _]) => (strategy, as_number(tested, tree)),
        _ => return None,
    };
    (tree.name(strategy) == Some(FUNCTION) && tested != heaps.to_string())
        .then(|| format!("const {HEAPS} = {tested};"))
}

fn as_number<'t>(argument: NodeId, tree: &Tree<'t>) -> &'t str {
    let first = tree.first_token(argument);
    if first.kind == Kind::Number && tree[argument].tokens.len() == 1 { &first.code } else { "…" }
}

fn rules_are_unstated(line: &str) -> Diagnostic {
    Diagnostic::new(text!(
        "the file has other rules but no `const RULES`, so the game is plain Nim",
        "ほかのルールが書いてありますが、`const RULES` がないので、ふつうのニムとしてあつかいます"
    ))
    .hint(text!(
        "If the strategy is for those rules, add the line `{line}`",
        "そのルール用の作戦なら、`{line}` という行を書きたしてください。"
    ))
}

fn heaps_are_unstated(line: &str, heaps: usize) -> Diagnostic {
    let size = counted(heaps as u64, "heap");
    Diagnostic::new(text!(
        "the file has no `const HEAPS`, so the game has {size}, whatever this test has",
        "`const HEAPS` がないので、このテストとは関係なく、山の数は{heaps}としてあつかいます"
    ))
    .hint(text!(
        "If the strategy is for another number of heaps, add the line `{line}`",
        "山の数がちがう作戦なら、`{line}` という行を書きたしてください。"
    ))
}
