//! Which functions change what they are called on, and the changes that nothing can read.

use std::ops::Range;

use super::names::Names;
use super::tree::{Binding, NodeId, Origin, Syntax, Tree};

/// The functions that change their first argument and give nothing.
const ONLY_CHANGING: [&str; 25] = [
    "append",
    "chop",
    "clear",
    "crop",
    "dedup",
    "fill_with",
    "for_each",
    "insert",
    "make_lower",
    "make_upper",
    "mixin",
    "pad",
    "push",
    "replace",
    "reverse",
    "set",
    "set_bit",
    "set_bits",
    "set_tag",
    "sort",
    "sort_by",
    "sort_desc",
    "splice",
    "trim",
    "truncate",
];
/// Those that give what they take out of it.
const TAKING_OUT: [&str; 6] = ["drain", "pop", "remove", "retain", "shift", "split"];

pub(crate) fn changes_receiver(function: &str) -> bool {
    gives_nothing(function) || TAKING_OUT.contains(&function)
}

pub(crate) fn gives_nothing(function: &str) -> bool {
    ONLY_CHANGING.contains(&function)
}

/// A change to a copy that is then thrown away.
pub(crate) struct LostChange {
    pub(crate) change: NodeId,
    /// The variable that holds the copy, and where it is from. A call's value has none.
    pub(crate) copy: Option<(NodeId, Origin)>,
}

/// The first in the code.
pub(crate) fn lost_change(names: &Names<'_>) -> Option<LostChange> {
    let tree = names.tree;
    let of_variables = tree.bindings().iter().filter_map(|binding| lost_in(binding, names));
    let of_values = tree.ids().filter(|&id| {
        let is_in_a_call =
            |target| tree.variable_of(target).is_none() && is_of_a_call(target, tree);
        tree.is_unused(id) && names.changed_by(id).is_some_and(is_in_a_call)
    });
    let of_values = of_values.map(|change| LostChange { change, copy: None });
    of_variables.chain(of_values).min_by_key(|lost| lost.change)
}

/// Whether the node is a method's value or a part of one, as in `m.get(k)`.
fn is_of_a_call(id: NodeId, tree: &Tree<'_>) -> bool {
    let mut steps = std::iter::successors(Some(id), |&id| tree.receiver(id));
    steps.any(|step| matches!(tree[step].syntax, Syntax::Method { .. } | Syntax::Call { .. }))
}

fn lost_in(binding: &Binding, names: &Names<'_>) -> Option<LostChange> {
    let tree = names.tree;
    let is_a_copy = match binding.origin {
        Origin::Parameter | Origin::Item => true,
        Origin::Let(Some(value)) => !binding.is_top_level && tree.variable_of(value).is_some(),
        Origin::Let(None) | Origin::Const(_) | Origin::Caught => false,
    };
    if !is_a_copy {
        return None;
    }
    let changes: Vec<(NodeId, NodeId)> =
        binding.uses.iter().filter_map(|&name| Some((name, mere_change(name, names)?))).collect();
    let is_read = |name: &&NodeId| {
        let around = std::iter::successors(Some(**name), |&id| part_of(id, tree));
        let mut around = around.flat_map(|id| [Some(id), tree[id].parent]).flatten();
        let changes_it = |id| changes.binary_search_by_key(&id, |&(name, _)| name).is_ok();
        let feeds_a_change = around.any(|id| {
            names.changed_by(id).and_then(|target| tree.variable_of(target)).is_some_and(changes_it)
        });
        !feeds_a_change
    };
    let reads: Vec<NodeId> = binding.uses.iter().filter(is_read).copied().collect();
    let is_read_in_a_closure = reads.iter().any(|&read| tree[read].home != binding.home);
    let reads: Vec<usize> = reads.iter().map(|&read| tree[read].tokens.start).collect();

    let is_lost = |&&(name, change): &&(NodeId, NodeId)| {
        // A closure may run at any time, and a spare assignment to a number is no mistake.
        if is_read_in_a_closure || tree[name].home != binding.home || replaces(change, name, tree) {
            return reads.is_empty() && !matches!(binding.origin, Origin::Let(_));
        }
        !what_may_follow(change, binding, tree).into_iter().any(|tokens| {
            let next = reads.partition_point(|&read| read < tokens.start);
            reads.get(next).is_some_and(|read| tokens.contains(read))
        })
    };
    let &(name, change) = changes.iter().find(is_lost)?;
    Some(LostChange { change, copy: Some((name, binding.origin)) })
}

/// The sum, the index or the list that the node is a part of. A call might do anything with it.
fn part_of(id: NodeId, tree: &Tree<'_>) -> Option<NodeId> {
    use Syntax::{Binary, Group, Index, List, Property, Tuple, Unary};
    tree[id].parent.filter(|&parent| {
        let syntax = &tree[parent].syntax;
        matches!(
            syntax,
            Binary { .. }
                | Group(_)
                | Index { .. }
                | List(_)
                | Property { .. }
                | Tuple { .. }
                | Unary(_)
        )
    })
}

/// The change that is made to this variable or to a part of it, unless its value is used.
fn mere_change(name: NodeId, names: &Names<'_>) -> Option<NodeId> {
    let tree = names.tree;
    let is_a_part = |&step: &NodeId| !matches!(tree[step].syntax, Syntax::Method { .. });
    let target =
        std::iter::successors(Some(name), |&id| tree.next_step(id).filter(is_a_part)).last()?;
    let change = tree[target].parent.filter(|&change| names.changed_by(change) == Some(target))?;
    let has_no_value = match &tree[change].syntax {
        Syntax::Method { name, .. } => gives_nothing(tree.word(*name)),
        Syntax::Call { callee, .. } => tree.name(*callee).is_some_and(gives_nothing),
        _ => true,
    };
    let is_a_statement =
        matches!(tree.parent(change), Some(Syntax::Block(_))) && tree.has_semicolon(change);
    (has_no_value || is_a_statement || tree.is_unused(change)).then_some(change)
}

/// Whether it is `n = …` or `n += …`, but not the `xs += […]` that is surely about a list.
fn replaces(change: NodeId, name: NodeId, tree: &Tree<'_>) -> bool {
    let Syntax::Assign { target, operator, value } = tree[change].syntax else { return false };
    let appends = tree.word(operator) == "+=" && matches!(tree[value].syntax, Syntax::List(_));
    target == name && !appends
}

/// The tokens of the code that may run after `change`, while the variable lasts.
fn what_may_follow(change: NodeId, binding: &Binding, tree: &Tree<'_>) -> Vec<Range<usize>> {
    let mut following = Vec::new();
    for (inner, outer) in tree.outwards(change).zip(tree.outwards(change).skip(1)) {
        let (inside, around) = (&tree[inner].tokens, &tree[outer].tokens);
        match &tree[outer].syntax {
            Syntax::Block(statements) => {
                following.push(inside.end..around.end);
                let last = statements.last().map(|&last| tree.first_token(last));
                if last.is_some_and(|last| last.is("return"))
                    && !may_jump(inside.end..around.end, tree)
                {
                    break;
                }
            }
            _ if around.contains(&binding.name) => break,
            Syntax::If { branches: options, .. } | Syntax::Switch { arms: options, .. }
                if options.binary_search(&inner).is_ok() => {}
            Syntax::For { body, .. } => following.push(tree[*body].tokens.clone()),
            _ => following.push(around.clone()),
        }
    }
    following
}

/// Whether the code may go on elsewhere before it reaches its `return`.
fn may_jump(tokens: Range<usize>, tree: &Tree<'_>) -> bool {
    // Past this many tokens it is taken to, which keeps a long function quick to read.
    tokens.len() > 1_000
        || tree.tokens[tokens].iter().any(|token| token.is_any(&["break", "continue", "throw"]))
}
