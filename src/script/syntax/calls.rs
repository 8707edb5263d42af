//! Finds each `f(1)` whose `f` may be a variable, which rhai would not call.
//!
//! A wrong guess costs little: the rewritten call falls back on the function of that name.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::parts::partings;
use super::structure::closure_parameters;
use super::{Kind, Token, statements};

/// What the session knows about a name.
pub(crate) trait Names {
    /// Whether the variable of this name holds a function, if there is such a variable.
    fn variable_holds_function(&self, name: &str) -> Option<bool>;
    /// Whether it holds an array or a position.
    fn variable_holds_list(&self, name: &str) -> Option<bool>;
    /// Whether any variable holds a map.
    fn has_a_map(&self) -> bool;
    fn is_constant(&self, name: &str) -> bool;
    /// Whether only rhai itself defines this function, so that its bare name is not a value.
    fn is_standard_function(&self, name: &str) -> bool;
}

/// The indexes of the names in those calls.
pub(super) fn calls_of_variables(tokens: &[Token<'_>], names: &dyn Names) -> Vec<usize> {
    let in_bars = closure_parameters(tokens);
    let in_pattern: HashSet<usize> =
        partings(tokens).into_iter().flat_map(|one| one.pattern).collect();
    let mut calls = Vec::new();
    let mut top_level = Variables::new();
    let constant = |statement: Range<usize>| match &tokens[statement] {
        [keyword, name, ..] if keyword.is("const") => Some(&*name.code),
        _ => None,
    };
    let constants: HashSet<&str> = statements(tokens).into_iter().filter_map(constant).collect();
    for statement in statements(tokens) {
        // A function sees the constants, and no variable from outside.
        let is_function = tokens[statement.start].is_any(&["fn", "private"]);
        let mut locals = Variables::new();
        let variables = if is_function { &mut locals } else { &mut top_level };
        let mut in_header = is_function;
        for index in statement {
            let (before, token, after) = (&tokens[..index], &tokens[index], &tokens[index + 1..]);
            let follows = |codes| before.last().is_some_and(|last| last.is_any(codes));
            if token.is_any(&["for", "{", "in"]) {
                in_header = token.is("for");
            }
            match token.kind {
                _ if in_header && token.kind != Kind::Name => {}
                Kind::Name if in_pattern.contains(&index) => {
                    variables.block().declared.push((&token.code, true));
                }
                _ if in_pattern.contains(&index) => {}
                Kind::Open => variables.blocks.push(Block::default()),
                Kind::Close => variables.close_block(),
                Kind::Symbol if token.is(";") => variables.end_statement(),
                Kind::Name if follows(&[".", "?.", "::", "fn"]) => {}
                Kind::Name if in_header || in_bars[index] => variables.bind(&token.code, true),
                Kind::Name if follows(&["let", "const"]) => {
                    let is_plain = |value: &Token<'_>| {
                        matches!(value.kind, Kind::Number | Kind::Text) || value.is("[")
                    };
                    let may_be_function = !after.get(1).is_some_and(is_plain);
                    variables.block().declared.push((&token.code, may_be_function));
                }
                Kind::Name if after.first().is_some_and(|next| next.is("(")) => {
                    let name = &*token.code;
                    let is_constant = || constants.contains(name) || names.is_constant(name);
                    let is_visible = !is_function || is_constant();
                    let declared = constants.contains(name).then_some(false);
                    let outer =
                        || names.variable_holds_function(name).or(declared).filter(|_| is_visible);
                    let may_be_function = variables.may_be_function(name).or_else(outer);
                    if may_be_function.is_some_and(|yes| yes || !names.is_standard_function(name)) {
                        calls.push(index);
                    }
                }
                _ => {}
            }
        }
    }
    calls
}

struct Variables<'a> {
    /// Whether each variable of a name, innermost last, may hold a function.
    visible: HashMap<&'a str, Vec<bool>>,
    /// Never empty.
    blocks: Vec<Block<'a>>,
}

#[derive(Default)]
struct Block<'a> {
    bound: Vec<&'a str>,
    /// A `let` takes effect at the end of its statement.
    declared: Vec<(&'a str, bool)>,
}

impl<'a> Variables<'a> {
    fn new() -> Self {
        Self { visible: HashMap::new(), blocks: vec![Block::default()] }
    }

    fn block(&mut self) -> &mut Block<'a> {
        self.blocks.last_mut().expect("the outermost block is never closed")
    }

    fn bind(&mut self, name: &'a str, may_be_function: bool) {
        self.block().bound.push(name);
        self.visible.entry(name).or_default().push(may_be_function);
    }

    fn end_statement(&mut self) {
        for (name, may_be_function) in std::mem::take(&mut self.block().declared) {
            self.bind(name, may_be_function);
        }
    }

    fn close_block(&mut self) {
        if self.blocks.len() > 1 {
            for name in self.blocks.pop().into_iter().flat_map(|block| block.bound) {
                self.visible.entry(name).or_default().pop();
            }
        }
    }

    fn may_be_function(&self, name: &str) -> Option<bool> {
        self.visible.get(name)?.last().copied()
    }
}
