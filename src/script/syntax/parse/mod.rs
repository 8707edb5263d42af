//! Reads tokens into a [`Tree`], by rhai's grammar and our additions to it.
//!
//! It accepts whatever rhai does, and a little more. Telling a student what is wrong is left to rhai.

mod expressions;
mod statements;

use std::collections::HashMap;

pub(crate) use self::expressions::precedence;
use super::tree::{Binding, BindingId, Home, Node, NodeId, Origin, Stuck, Syntax, Tree};
use super::{Kind, Token};

/// How deep brackets and operators may nest. It keeps the parser within a browser's stack.
const MAX_DEPTH: usize = 200;
/// How many operators, dots or indexes may follow each other. Rhai allows no more.
const MAX_LINKS: usize = 2_000;

type Parsed<T = NodeId> = Result<T, Stuck>;

pub(crate) fn parse<'a>(tokens: &'a [Token<'a>]) -> Tree<'a> {
    let mut parser = Parser {
        tree: Tree {
            tokens,
            nodes: Vec::new(),
            bindings: Vec::new(),
            statements: Vec::new(),
            stuck: None,
        },
        at: 0,
        depth: 0,
        orphans: Vec::new(),
        home: Home::default(),
        in_sight: HashMap::new(),
        bound: Vec::new(),
        scopes: 0,
        is_in_case: false,
    };
    parser.tree.stuck = parser.top_level().err();
    parser.tree
}

struct Parser<'a> {
    tree: Tree<'a>,
    /// The next token.
    at: usize,
    depth: usize,
    /// The nodes that have no parent yet, in the order of the code.
    orphans: Vec<NodeId>,
    home: Home,
    /// The variables of each name that are in sight, innermost last.
    in_sight: HashMap<&'a str, Vec<BindingId>>,
    /// Their names, in the order that they were made.
    bound: Vec<&'a str>,
    /// How many blocks and functions are open.
    scopes: usize,
    /// Whether this is before the `=>` of a `switch`.
    is_in_case: bool,
}

impl<'a> Parser<'a> {
    fn peek(&self, ahead: usize) -> Option<&'a Token<'a>> {
        self.tree.tokens.get(self.at + ahead)
    }

    fn is(&self, ahead: usize, codes: &[&str]) -> bool {
        self.peek(ahead).is_some_and(|token| token.is_any(codes))
    }

    fn is_kind(&self, kind: Kind) -> bool {
        self.peek(0).is_some_and(|token| token.kind == kind)
    }

    fn eat(&mut self, code: &str) -> bool {
        let is_there = self.is(0, &[code]);
        self.at += usize::from(is_there);
        is_there
    }

    fn stuck(&self) -> Stuck {
        Stuck { token: self.at, is_too_deep: false }
    }

    fn expect(&mut self, code: &str) -> Parsed<()> {
        if self.eat(code) { Ok(()) } else { Err(self.stuck()) }
    }

    /// The token of the name that must come next.
    fn expect_name(&mut self) -> Parsed<usize> {
        if !self.is_kind(Kind::Name) {
            return Err(self.stuck());
        }
        self.at += 1;
        Ok(self.at - 1)
    }

    /// Items with commas between them, up to and with the `closer`.
    fn items<T>(
        &mut self,
        closer: &str,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(closer) {
            items.push(item(self)?);
            if !self.is(0, &[closer]) {
                self.expect(",")?;
            }
        }
        Ok(items)
    }

    /// Makes a node of the tokens since `start`. The nodes among them become its children.
    fn finish(&mut self, start: usize, syntax: Syntax) -> NodeId {
        let nodes = &mut self.tree.nodes;
        let id = NodeId(nodes.len());
        while let Some(child) = self.orphans.pop_if(|child| nodes[child.0].tokens.start >= start) {
            nodes[child.0].parent = Some(id);
        }
        nodes.push(Node { syntax, tokens: start..self.at, parent: None, home: self.home });
        self.orphans.push(id);
        id
    }

    fn deeper<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_DEPTH {
            return Err(self.too_deep());
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    fn too_deep(&self) -> Stuck {
        Stuck { token: self.at, is_too_deep: true }
    }

    /// Reads code whose variables end with it.
    fn scoped<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.bound.len();
        self.scopes += 1;
        let result = read(self);
        self.scopes -= 1;
        for name in self.bound.drain(outer..) {
            self.in_sight.entry(name).or_default().pop();
        }
        result
    }

    /// Reads the parameters and the body of a `fn` or a closure.
    fn at_home<T>(&mut self, home: Home, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.home, home);
        let result = self.scoped(read);
        self.home = outer;
        result
    }

    fn bind(&mut self, name: usize, origin: Origin) -> BindingId {
        let id = BindingId(self.tree.bindings.len());
        let word = self.tree.word(name);
        let is_top_level = self.scopes == 0;
        self.tree.bindings.push(Binding {
            name,
            origin,
            home: self.home,
            is_top_level,
            uses: vec![],
        });
        self.in_sight.entry(word).or_default().push(id);
        self.bound.push(word);
        id
    }

    fn parameter(&mut self) -> Parsed<BindingId> {
        let name = self.expect_name()?;
        Ok(self.bind(name, Origin::Parameter))
    }

    /// The variable that has the name at this token. A `fn` sees none from outside.
    fn variable(&self, name: usize) -> Option<BindingId> {
        let innermost = *self.in_sight.get(self.tree.word(name))?.last()?;
        (self.tree[innermost].home.named == self.home.named).then_some(innermost)
    }

    /// The name that comes next, with the variable that it refers to.
    fn reference(&mut self) -> Parsed {
        let name = self.expect_name()?;
        let binding = self.variable(name);
        let id = self.finish(name, Syntax::Name(binding));
        if let Some(binding) = binding {
            self.tree.bindings[binding.0].uses.push(id);
        }
        Ok(id)
    }
}
