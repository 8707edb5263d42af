//! Writes out the plain rhai that typed code stands for. [`super::helpers`] has an example of each change.

use std::collections::HashSet;

use super::editor::{Code, Editor, Spot};
use super::helpers::{CALLEE, CAUGHT, OPERAND, PARTS, REDEFINED, SWITCH, TUPLE, WATCH};
use super::keys::Key;
use super::marks::{AFTER_DOT, spelled_tokens};
use super::names::Names;
use super::tree::{Binding, BindingId, NodeId, Origin, Syntax, Tree};
use super::{Kind, closers};

/// For each name that it meets, rhai's parser goes through all the variables so far.
const LETS_IN_A_PART: usize = 500;

pub(super) struct Rewriter<'a> {
    pub(super) names: &'a Names<'a>,
    pub(super) tree: &'a Tree<'a>,
    pub(super) editor: Editor<'a>,
    /// The names of the top-level constants so far.
    constants: HashSet<&'a str>,
}

/// Rewrites the code to begin at `start`. A contest entry's is metered.
pub(crate) fn rewrite(names: &Names<'_>, start: Spot, is_metered: bool) -> Code {
    let tree = names.tree;
    let mut rewriter =
        Rewriter { names, tree, editor: Editor::new(tree.tokens), constants: HashSet::new() };
    for (token, spelling) in spelled_tokens(names) {
        rewriter.editor.respell(token, spelling);
    }
    // Children come first, so whatever a node puts around its tokens is outermost.
    for id in tree.ids() {
        rewriter.node(id);
        if is_metered {
            rewriter.meter(id);
        }
    }
    rewriter.editor.lay_out(start, &breaks(tree))
}

/// The first tokens of the parts after the first.
fn breaks(tree: &Tree<'_>) -> Vec<usize> {
    let is_let = |id: &&NodeId| matches!(tree[**id].syntax, Syntax::Let { .. });
    let lets = tree.statements.iter().filter(is_let).step_by(LETS_IN_A_PART).skip(1);
    lets.map(|&id| tree[id].tokens.start).collect()
}

impl<'a> Rewriter<'a> {
    fn node(&mut self, id: NodeId) {
        let tree = self.tree;
        match &tree[id].syntax {
            Syntax::Tuple { is_case, is_whole } => self.tuple(id, *is_case, *is_whole),
            Syntax::Key => self.key(id),
            Syntax::Call { callee, arguments } => self.call(id, *callee, arguments),
            Syntax::Method { name, arguments, .. } => self.method(id, *name, arguments.len()),
            Syntax::Block(statements) => {
                for &statement in statements.iter().filter(|&&one| tree.first_token(one).is("this"))
                {
                    self.editor.before(tree[statement].tokens.start, format!("{WATCH};"));
                }
            }
            Syntax::Switch { subject, .. } => {
                self.editor.wrap(&tree[*subject].tokens, format!("{SWITCH}("))
            }
            Syntax::For { bindings, body, .. } => self.for_loop(bindings, *body),
            Syntax::Closure { parameters, body } => self.closure(parameters, *body),
            Syntax::Try { catch, caught, handler } => self.catch(*catch, *caught, *handler),
            Syntax::Pattern(names) => self.pattern(id, names),
            Syntax::Let { bindings, pattern, value } => {
                if let (Some(pattern), Some(value)) = (pattern, value) {
                    self.destructuring(*pattern, *value);
                }
                self.note_redefinition(id, bindings);
            }
            Syntax::Assign { target, operator, value } => {
                if tree.tokens[*operator].is_any(&["/=", "%=", "<<=", ">>="]) {
                    self.editor.wrap(&tree[*value].tokens, format!("{OPERAND}("));
                }
                self.assignment(id, *target);
            }
            _ => {}
        }
        if tree.receiver(id).is_some() && tree.next_step(id).is_none() {
            self.chain(id);
        }
    }

    pub(super) fn spelling(&self, token: usize) -> String {
        self.names.environment.spelling(self.tree.word(token)).into_owned()
    }

    /// A `switch` case must be a literal, and a position matches the array of its heaps.
    fn tuple(&mut self, id: NodeId, is_case: bool, is_whole: bool) {
        let tokens = &self.tree[id].tokens;
        let close = if is_whole { tokens.end - 1 } else { closers(self.tree.tokens)[tokens.start] };
        if self.tree.tokens.get(close).is_some_and(|close| close.is(")")) {
            self.editor
                .respell(tokens.start, if is_case { "[".into() } else { format!(" {TUPLE}([") });
            self.editor.respell(close, if is_case { "]" } else { "])" });
        }
    }

    /// The keys in `#{5: …, (1,2): …}` become the texts that they are stored as.
    fn key(&mut self, id: NodeId) {
        let tokens = self.tree[id].tokens.clone();
        let typed = &self.tree.tokens[tokens.clone()];
        let digits = typed.iter().filter(|token| token.kind == Kind::Number);
        let numbers: Option<Vec<u64>> =
            digits.map(|token| token.code.replace('_', "").parse().ok()).collect();
        let key = match (&*typed[0].code, numbers.as_deref()) {
            ("(", Some(heaps @ [_, _, ..])) => Key::Position { heaps: heaps.to_vec(), rules: 0 },
            ("-", Some([number])) => Key::Number(number.cast_signed().wrapping_neg()),
            (_, Some([number])) => Key::Number(number.cast_signed()),
            _ => return,
        };
        self.editor.replace(tokens, format!("\"{}\"", key.stored()));
    }

    fn call(&mut self, id: NodeId, callee: NodeId, arguments: &[NodeId]) {
        let tree = self.tree;
        let (name, open) = (tree[callee].tokens.start, tree[callee].tokens.end);
        if !tree.tokens[open].is("(") {
            return;
        }
        if self.names.calls_a_variable(callee, arguments.len()) {
            let spelling = self.spelling(name);
            self.editor.respell(name, format!("call({CALLEE}({spelling}, \"{spelling}\")"));
            self.editor.respell(open, if arguments.is_empty() { "" } else { "," });
        } else if let Some(target) =
            self.names.changed_by(id).filter(|&one| self.is_passed_as_a_copy(one))
        {
            // `push(t[0], x)` becomes `t[0].push(x)`, which works on the list itself.
            let statements = self.make_keys(target);
            let after = tree[target].tokens.end;
            let method = self.editor.piece(name, format!(".{}{AFTER_DOT}(", tree.word(name)));
            self.editor.replace(name..open + 1, "");
            if tree.tokens[after].is(",") {
                self.editor.respell(after, "");
            }
            self.editor.paste_before(after, vec![method]);
            self.run_first(statements, id);
        }
    }

    /// Rhai lets a function change its first argument only if that is a plain variable.
    pub(super) fn is_passed_as_a_copy(&self, argument: NodeId) -> bool {
        let tree = self.tree;
        let is_plain = tree.binding(argument).is_some_and(|binding| {
            !binding.is_top_level
                && !matches!(binding.origin, Origin::Const(_))
                && !tree.is_captured(binding)
        });
        tree.variable_of(argument).is_some() && !is_plain
    }

    /// Rhai looks for a script's method, then for a native function, and only then asks us.
    fn method(&mut self, id: NodeId, name: usize, arguments: usize) {
        let (typed, spelling) = (self.tree.word(name), self.spelling(name));
        let is_of_a_module = spelling != typed && self.names.is_own_function(typed, arguments);
        if is_of_a_module || self.names.is_own_after_dot(id) {
            self.editor.respell(name, spelling + AFTER_DOT);
        }
    }

    /// Rhai has one variable for all the turns of a loop, so every closure would see the last value.
    fn for_loop(&mut self, bindings: &[BindingId], body: NodeId) {
        let tree = self.tree;
        let open = tree[body].tokens.start;
        for binding in bindings.iter().map(|&id| &tree[id]).filter(|one| tree.is_captured(one)) {
            let name = self.spelling(binding.name);
            self.editor.after(open, format!("let {name} = {name};"));
        }
        // With an empty body, rhai does not notice that going through the value fails.
        if matches!(&tree[body].syntax, Syntax::Block(statements) if statements.is_empty()) {
            self.editor.after(open, "()");
        }
    }

    /// Rhai may hand a closure a captured variable itself, so a parameter is copied before it is changed.
    fn closure(&mut self, parameters: &[BindingId], body: NodeId) {
        let tree = self.tree;
        let is_changed =
            |parameter: &&Binding| parameter.uses.iter().any(|&name| self.names.may_change(name));
        let changed = parameters.iter().map(|&id| &tree[id]).filter(is_changed);
        let names = changed.map(|parameter| self.spelling(parameter.name));
        let copies: String = names.map(|name| format!("let {name} = {name};")).collect();
        if !copies.is_empty() {
            self.editor.before(tree[body].tokens.start, format!("{{{copies}"));
            self.editor.after(tree[body].tokens.end - 1, "}");
        }
    }

    fn catch(&mut self, catch: usize, caught: Option<usize>, handler: NodeId) {
        if caught.is_none() {
            self.editor.after(catch, format!("({CAUGHT})"));
        }
        let variable = caught.map_or_else(|| CAUGHT.to_owned(), |name| self.spelling(name));
        self.editor.after(self.tree[handler].tokens.start, format!("{CAUGHT}({variable});"));
    }

    /// Each name but `_`, with the number of its item.
    fn named_items(&self, pattern: &[usize]) -> Vec<(usize, String)> {
        let names = pattern.iter().map(|&name| self.spelling(name)).enumerate();
        names.filter(|(_, name)| name != "_").collect()
    }

    /// The last name holds the whole value until its own turn comes.
    fn pattern(&mut self, id: NodeId, names: &[usize]) {
        if let Some((_, whole)) = self.named_items(names).pop() {
            self.editor.replace(self.tree[id].tokens.clone(), whole);
        }
    }

    fn destructuring(&mut self, pattern: NodeId, value: NodeId) {
        let Syntax::Pattern(names) = &self.tree[pattern].syntax else { return };
        let (items, value) = (self.named_items(names), &self.tree[value].tokens);
        let Some((_, whole)) = items.last() else { return };
        let equals = self.tree[pattern].tokens.end;
        self.editor.after(equals, format!("{PARTS}({},", names.len()));
        let lets = items.iter().map(|(item, name)| format!("; let {name} = {whole}[{item}]"));
        self.editor.after(value.end - 1, format!("){}", lets.collect::<String>()));
    }

    /// A function that remembers its answers may have used the constant that this one replaces.
    fn note_redefinition(&mut self, id: NodeId, bindings: &[BindingId]) {
        let tree = self.tree;
        for binding in bindings.iter().map(|&id| &tree[id]).filter(|binding| binding.is_top_level) {
            let name = tree.word(binding.name);
            if self.constants.contains(name) || self.names.environment.has_constant(name) {
                self.editor.after(tree[id].tokens.end - 1, format!("; {REDEFINED}()"));
            }
            if matches!(binding.origin, Origin::Const(_)) {
                self.constants.insert(name);
            }
        }
    }
}
