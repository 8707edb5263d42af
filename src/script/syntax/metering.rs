//! Has a contest entry pay for each value that it may copy.
//!
//! Rhai counts copying a million items as one operation. The allocator could tell, but not in the
//! same way on every machine.

use super::helpers::{COPIED, COPY};
use super::rewrite::Rewriter;
use super::tree::{NodeId, Syntax};

/// Only a number or a truth value can stand beside these.
const SMALL_OPERATORS: [&str; 12] =
    ["-", "*", "/", "%", "^", "&", "<<", ">>", "..", "..=", "&&", "**"];

impl Rewriter<'_> {
    pub(super) fn meter(&mut self, id: NodeId) {
        let tree = self.tree;
        let first = std::iter::successors(Some(id), |&id| tree.receiver(id)).last().unwrap_or(id);
        let is_named = matches!(
            tree[first].syntax,
            Syntax::Name(_) | Syntax::Path | Syntax::This | Syntax::Call { .. }
        );
        if is_named && tree.name(id) != Some("_") && self.may_be_copied(id) {
            let is_variable = tree[id].tokens.len() == 1;
            self.editor
                .wrap(&tree[id].tokens, format!("{}(", if is_variable { COPY } else { COPIED }));
        }
    }

    fn may_be_copied(&self, id: NodeId) -> bool {
        let tree = self.tree;
        let Some(parent) = tree[id].parent else { return true };
        if tree.receiver(parent) == Some(id) {
            return false;
        }
        let is_variable = tree[id].tokens.len() == 1;
        if self.names.changed_by(parent) == Some(id) && tree.variable_of(id).is_some() {
            return false;
        }
        match &tree[parent].syntax {
            Syntax::Export => false,
            Syntax::Unary(_) => !tree.first_token(parent).is("-"),
            Syntax::Binary { operator, right, .. } => {
                // `x in list` works on the variable itself.
                let is_searched = is_variable
                    && *right == Some(id)
                    && tree.tokens[*operator].is_any(&["in", "!"]);
                !is_searched && !tree.tokens[*operator].is_any(&SMALL_OPERATORS)
            }
            Syntax::Call { callee, .. } if *callee == id => false,
            // So does a native function with its first argument.
            Syntax::Call { callee, arguments } if is_variable && arguments[0] == id => {
                let name = tree.name(*callee).unwrap_or_default();
                let is_called_itself = !self.names.is_own_function(name, arguments.len())
                    && !self.names.calls_a_variable(*callee, arguments.len());
                !(is_called_itself && self.names.environment.has_native_function(name))
            }
            _ => true,
        }
    }
}
