//! Gives the names that an imported file defines a mark of their own: `strategy` becomes `strategy·2`.
//!
//! Rhai looks a name up among the definitions of whoever is calling. With the mark, a module's
//! function means the same wherever it is called back, and hides none of its importer's.

use super::Kind;
use super::names::Names;
use super::tree::{NodeId, Syntax, Tree};

const SIGN: char = '·';

/// In `x.score()`, only the value of `x` says whether a map's own `score` is meant. So the name gets
/// this ending, which nothing defines, and the engine's last resort for a call decides.
pub(super) const AFTER_DOT: &str = "·dot";

pub(crate) fn marked(name: &str, module: usize) -> String {
    format!("{name}{SIGN}{module}")
}

/// The tokens that name something marked, each with its new spelling. A variable of the same name is
/// marked too, so that it still hides the definition.
pub(super) fn spelled_tokens(names: &Names<'_>) -> Vec<(usize, String)> {
    let tree = names.tree;
    let binders = tree.bindings().iter().map(|binding| binding.name);
    let tokens = binders.chain(tree.ids().filter_map(|id| naming_token(id, tree)));
    let respelled = |token: usize| {
        let name = tree.word(token).trim_matches('"');
        let spelling = names.environment.spelling(name);
        (spelling != name).then(|| (token, tree.word(token).replacen(name, &spelling, 1)))
    };
    tokens.filter_map(respelled).collect()
}

/// The token by which the node refers to a definition or makes one.
fn naming_token(id: NodeId, tree: &Tree<'_>) -> Option<usize> {
    let tokens = &tree[id].tokens;
    match &tree[id].syntax {
        Syntax::Path if tree.first_token(id).is("global") => Some(tokens.end - 1),
        Syntax::Name(_) | Syntax::Path => Some(tokens.start),
        Syntax::Function { name, .. } => Some(*name),
        Syntax::Import { alias, .. } => *alias,
        Syntax::Call { callee, arguments } => {
            let takes_a_name =
                matches!(tree.name(*callee), Some("Fn" | "is_def_fn" | "is_def_var"));
            let text = *arguments.first().filter(|_| takes_a_name)?;
            let is_written_out =
                tree[text].tokens.len() == 1 && tree.first_token(text).kind == Kind::Text;
            is_written_out.then_some(tree[text].tokens.start)
        }
        _ => None,
    }
}

/// The function that is meant, if `name` is what the rewriting has put after a dot.
pub(crate) fn function_after_dot(name: &str) -> Option<&str> {
    name.strip_suffix(AFTER_DOT)
}

/// Whether a script cannot have typed this name of a function: it is a closure's, or has a mark.
pub(crate) fn is_made_up(name: &str) -> bool {
    name.contains(['$', SIGN])
}

/// A name as it was typed.
pub(crate) fn unmarked(name: &str) -> &str {
    match name.split_once(SIGN) {
        Some((typed, number)) if !number.is_empty() => typed,
        _ => name,
    }
}

/// A path such as `base·2::step` as it was typed.
pub(crate) fn unmarked_path(path: &str) -> String {
    path.split("::").map(unmarked).collect::<Vec<_>>().join("::")
}
