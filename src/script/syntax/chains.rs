//! Rewrites `m[k]`, `a.f(x)[0]` and their like, to get round three habits of rhai's.
//!
//! Its maps take only text as a key, it adds a key to a constant without a word, and it locks a
//! variable while a method works on it.

use super::Kind;
use super::changes::changes_receiver;
use super::editor::Piece;
use super::helpers::{COPY, KEY, WRITABLE};
use super::rewrite::Rewriter;
use super::tree::{NodeId, Syntax};

/// Each key repeats the path before it, so only this many indexes of one chain may be keys.
const MOST_KEYS: usize = 16;
/// Holds a call's value while a key is made for it.
const VALUE: &str = "value·";

impl<'a> Rewriter<'a> {
    /// `last` is the whole chain. The target of an assignment is left to [`Self::assignment`].
    pub(super) fn chain(&mut self, last: NodeId) {
        let tree = self.tree;
        let parent = tree[last].parent;
        let is_changed = parent.is_some_and(|parent| self.names.changed_by(parent) == Some(last));
        match tree.parent(last) {
            Some(Syntax::Assign { .. }) if is_changed => {}
            // The call becomes a method of the chain, and so belongs inside its block.
            Some(Syntax::Call { .. }) if is_changed && self.is_passed_as_a_copy(last) => {}
            _ => {
                self.copy_if_reread(last);
                let statements = self.make_keys(last);
                self.run_first(statements, last);
            }
        }
    }

    /// Puts the node in a block that begins with these statements, if there are any.
    pub(super) fn run_first(&mut self, statements: Vec<Piece<'a>>, id: NodeId) {
        let tokens = &self.tree[id].tokens;
        if !statements.is_empty() {
            self.editor.paste_before(tokens.start, statements);
            self.editor.before(tokens.start, "({");
            self.editor.after(tokens.end - 1, "})");
        }
    }

    pub(super) fn assignment(&mut self, id: NodeId, target: NodeId) {
        let tree = self.tree;
        let Some(root) = tree.variable_of(target).filter(|&root| root != target) else { return };
        let mut statements = Vec::new();
        let is_own_variable = self.names.is_local(root)
            && self.names.variable(root).is_some_and(|one| !one.is_constant);
        if !is_own_variable {
            statements = self.editor.copy(tree[root].tokens.clone());
            statements.push(self.editor.piece(tree[root].tokens.start, format!(".{WRITABLE}();")));
        }
        statements.extend(self.make_keys(target));
        self.run_first(statements, id);
    }

    /// The first value of a chain, and then the chain up to each of its steps.
    fn links(&self, last: NodeId) -> Vec<NodeId> {
        let mut links: Vec<NodeId> =
            std::iter::successors(Some(last), |&id| self.tree.receiver(id)).collect();
        links.reverse();
        links
    }

    /// Gives the statements that must run before the chain, so that nothing in it is done twice.
    pub(super) fn make_keys(&mut self, last: NodeId) -> Vec<Piece<'a>> {
        let (tree, links) = (self.tree, self.links(last));
        let keyed: Vec<NodeId> = links
            .iter()
            .copied()
            .filter(|&link| self.may_need_a_key(link))
            .take(MOST_KEYS)
            .collect();
        let mut statements = Vec::new();
        let starts_a_path = |link: &NodeId| matches!(tree[*link].syntax, Syntax::Method { .. });
        for path in links.chunk_by(|_, next| !starts_a_path(next)) {
            let Some(last_keyed) = path[1..].iter().rposition(|link| keyed.contains(link)) else {
                continue;
            };
            let (root, steps) = (path[0], &path[1..=last_keyed + 1]);
            let is_variable = match tree[root].syntax {
                Syntax::Group(inner) => tree.name(inner).is_some(),
                _ => tree.variable_of(root).is_some(),
            };
            // In `x?.f()[0]`, a missing `x` must end the whole chain, so that stays in one piece.
            let is_optional =
                |&link: &NodeId| tree.tokens[tree[link].tokens.end].is_any(&["?.", "?"]);
            if links.iter().take_while(|&&link| link != root).any(is_optional) {
                break;
            }
            if !is_variable {
                let value = self.editor.cut(tree[root].tokens.clone());
                statements.extend(self.declaration(root, VALUE, value));
                self.editor.before(tree[root].tokens.start, VALUE);
            }
            self.make_keys_along(steps, &keyed, &mut statements);
        }
        statements
    }

    /// `steps` are the indexes and properties that follow a variable. The last one needs a key.
    fn make_keys_along(
        &mut self,
        steps: &[NodeId],
        keyed: &[NodeId],
        statements: &mut Vec<Piece<'a>>,
    ) {
        let tree = self.tree;
        let mut has_a_key = false;
        for &step in steps {
            let Syntax::Index { receiver, index } = tree[step].syntax else { continue };
            let (first, is_keyed) = (tree[index].tokens.start, keyed.contains(&step));
            let mut value = self.editor.cut(tree[index].tokens.clone());
            if is_keyed {
                let mut key = self.editor.copy(tree[receiver].tokens.clone());
                key.push(self.editor.piece(first, format!(".{KEY}(")));
                key.append(&mut value);
                key.push(self.editor.piece(first, ")"));
                value = key;
            }
            // Every later key repeats this index, and a key inside a key would double at each step.
            let may_repeat = self.is_plain(index) && !(is_keyed && has_a_key);
            if Some(&step) != steps.last() && !may_repeat {
                let name = format!("{KEY}{first}");
                statements.extend(self.declaration(index, &name, value));
                self.editor.before(first, name);
            } else {
                self.editor.paste_before(first, value);
                if is_keyed {
                    self.editor.before(first, "() ??");
                }
            }
            has_a_key |= is_keyed;
        }
    }

    fn declaration(&self, at: NodeId, name: &str, value: Vec<Piece<'a>>) -> Vec<Piece<'a>> {
        let piece = |code: String| self.editor.piece(self.tree[at].tokens.start, code);
        [vec![piece(format!("let {name} = "))], value, vec![piece(";".to_owned())]].concat()
    }

    /// Whether the link is an index that `KEY` may have to change.
    fn may_need_a_key(&self, link: NodeId) -> bool {
        let tree = self.tree;
        let Syntax::Index { index, .. } = tree[link].syntax else { return false };
        let is_text = matches!(tree[index].syntax, Syntax::Literal | Syntax::Template)
            && tree.first_token(index).kind == Kind::Text;
        !is_text && tree.operator(index) != Some("..")
    }

    /// Whether it is a short sum of names and numbers, which may as well be worked out twice.
    fn is_plain(&self, index: NodeId) -> bool {
        let tokens = &self.tree.tokens[self.tree[index].tokens.clone()];
        tokens.len() <= 9 && tokens.iter().all(|token| token.kind != Kind::Open && !token.is("."))
    }

    /// In `h.filter(|x| x == h.max())`, the closure could not read the locked `h`. A copy needs no lock.
    fn copy_if_reread(&mut self, last: NodeId) {
        let (tree, links) = (self.tree, self.links(last));
        let Some(name) = tree.name(links[0]) else { return };
        let Some((method, function, arguments)) =
            links.iter().find_map(|&link| match &tree[link].syntax {
                Syntax::Method { name, arguments, .. } => Some((link, *name, arguments.len())),
                _ => None,
            })
        else {
            return;
        };
        let inside = || tree.inside(last).filter(|&id| tree[id].tokens.start > function);
        let is_in_a_closure = |id: NodeId| tree[id].home != tree[method].home;
        let is_reread = inside().any(|id| is_in_a_closure(id) && tree.name(id) == Some(name));
        // A closure with `this` may change the items, which must then be the variable's own.
        let function = tree.word(function);
        if is_reread
            && !inside().any(|id| matches!(tree[id].syntax, Syntax::This))
            && !changes_receiver(function)
            && !self.names.is_own_function(function, arguments)
            && self.names.environment.has_native_function(function)
        {
            self.editor.wrap(&tree[links[0]].tokens, format!("{COPY}("));
        }
    }
}
