//! The structure of typed code, and the variable that each name in it refers to.
//!
//! Nodes lie in one list, each after its children, so that no reader has to recurse. A plain `usize`
//! is the index of a token.

use std::ops::{Index, Range};

use super::Token;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct NodeId(pub(super) usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BindingId(pub(super) usize);

pub(crate) struct Tree<'a> {
    pub(crate) tokens: &'a [Token<'a>],
    pub(super) nodes: Vec<Node>,
    pub(super) bindings: Vec<Binding>,
    /// Those of the top level.
    pub(crate) statements: Vec<NodeId>,
    /// Where the code stopped making sense. The nodes that were whole by then are kept.
    pub(crate) stuck: Option<Stuck>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stuck {
    pub(crate) token: usize,
    pub(crate) is_too_deep: bool,
}

pub(crate) struct Node {
    pub(crate) syntax: Syntax,
    /// A statement's `;` is not among them.
    pub(crate) tokens: Range<usize>,
    pub(crate) parent: Option<NodeId>,
    pub(crate) home: Home,
}

/// The function that a piece of code belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Home {
    /// The first token of the innermost `fn` or closure. The top level has none.
    pub(crate) function: Option<usize>,
    /// The name of the `fn` around it, however many closures lie between.
    pub(crate) named: Option<usize>,
}

pub(crate) enum Syntax {
    /// A number, a text, `true`, `false` or `()`.
    Literal,
    /// A text in backticks with `${…}` in it.
    Template,
    /// A variable of this code, or with no binding a name from outside it.
    Name(Option<BindingId>),
    /// `m::x`
    Path,
    This,
    /// `(x)`
    Group(NodeId),
    /// `(a, b)`. One that is not whole ends where the parser got stuck.
    Tuple {
        is_case: bool,
        is_whole: bool,
    },
    List(Vec<NodeId>),
    Map,
    /// What stands before a colon in a map.
    Key,
    Unary(NodeId),
    /// `5..` has no right side.
    Binary {
        left: NodeId,
        operator: usize,
        right: Option<NodeId>,
    },
    Call {
        callee: NodeId,
        arguments: Vec<NodeId>,
    },
    Method {
        receiver: NodeId,
        name: usize,
        /// The variable in sight that has its name. A dot never means that.
        namesake: Option<BindingId>,
        arguments: Vec<NodeId>,
    },
    Property {
        receiver: NodeId,
    },
    Index {
        receiver: NodeId,
        index: NodeId,
    },
    Closure {
        parameters: Vec<BindingId>,
        body: NodeId,
    },
    /// `{ … }`, or `${ … }` in a template.
    Block(Vec<NodeId>),
    /// The blocks of an `if` and of each `else if` and `else` after it.
    If {
        branches: Vec<NodeId>,
    },
    Switch {
        subject: NodeId,
        arms: Vec<NodeId>,
    },
    /// `while`, `loop` or `do`.
    Loop {
        body: NodeId,
    },
    For {
        bindings: Vec<BindingId>,
        body: NodeId,
    },
    Try {
        catch: usize,
        caught: Option<usize>,
        handler: NodeId,
    },
    /// `let` or `const`.
    Let {
        bindings: Vec<BindingId>,
        pattern: Option<NodeId>,
        value: Option<NodeId>,
    },
    /// The `(a, _, c)` of a `let`, with the token of each name.
    Pattern(Vec<usize>),
    Assign {
        target: NodeId,
        operator: usize,
        value: NodeId,
    },
    /// `return`, `throw`, `break` or `continue`.
    Leave,
    Function {
        name: usize,
        parameters: usize,
    },
    Import {
        path: NodeId,
        alias: Option<usize>,
    },
    /// `export x as y`
    Export,
}

/// A variable, a constant or a parameter.
pub(crate) struct Binding {
    /// The token that names it.
    pub(crate) name: usize,
    pub(crate) origin: Origin,
    pub(crate) home: Home,
    /// Whether it outlives the cell.
    pub(crate) is_top_level: bool,
    /// The names that refer to it, in the order of the code.
    pub(crate) uses: Vec<NodeId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// With its first value, where the name is given the whole of one.
    Let(Option<NodeId>),
    Const(Option<NodeId>),
    Parameter,
    /// What a `for` loop gives it at each turn.
    Item,
    Caught,
}

impl Index<NodeId> for Tree<'_> {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }
}

impl Index<BindingId> for Tree<'_> {
    type Output = Binding;

    fn index(&self, id: BindingId) -> &Binding {
        &self.bindings[id.0]
    }
}

impl<'a> Tree<'a> {
    /// Every node, each after its children.
    pub(crate) fn ids(&self) -> impl Iterator<Item = NodeId> + use<> {
        (0..self.nodes.len()).map(NodeId)
    }

    pub(crate) fn bindings(&self) -> &[Binding] {
        &self.bindings
    }

    pub(crate) fn word(&self, token: usize) -> &'a str {
        &self.tokens[token].code
    }

    pub(crate) fn first_token(&self, id: NodeId) -> &'a Token<'a> {
        &self.tokens[self[id].tokens.start]
    }

    /// Where a node was typed, in bytes.
    pub(crate) fn span(&self, id: NodeId) -> Range<usize> {
        let start = self.first_token(id).span.start;
        self.tokens[self[id].tokens.clone()]
            .last()
            .map_or(start..start, |last| start..last.span.end)
    }

    pub(crate) fn parent(&self, id: NodeId) -> Option<&Syntax> {
        self[id].parent.map(|parent| &self[parent].syntax)
    }

    /// The node itself, and then each one around it.
    pub(crate) fn outwards(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self[id].parent)
    }

    /// The nodes that end before this one does, or inside it, last first.
    pub(crate) fn ids_before(&self, id: NodeId) -> impl Iterator<Item = NodeId> + use<> {
        (0..id.0).rev().map(NodeId)
    }

    /// The nodes inside this one, last first.
    pub(crate) fn inside(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let start = self[id].tokens.start;
        self.ids_before(id).take_while(move |&other| self[other].tokens.start >= start)
    }

    /// The name, if that is all that the node is.
    pub(crate) fn name(&self, id: NodeId) -> Option<&'a str> {
        matches!(self[id].syntax, Syntax::Name(_)).then(|| &*self.first_token(id).code)
    }

    pub(crate) fn binding(&self, id: NodeId) -> Option<&Binding> {
        match self[id].syntax {
            Syntax::Name(Some(binding)) => Some(&self[binding]),
            _ => None,
        }
    }

    /// The sign of a binary operator. That of `!in` is `!`.
    pub(crate) fn operator(&self, id: NodeId) -> Option<&'a str> {
        match self[id].syntax {
            Syntax::Binary { operator, .. } => Some(self.word(operator)),
            _ => None,
        }
    }

    /// What stands before the `.` or the `[`.
    pub(crate) fn receiver(&self, id: NodeId) -> Option<NodeId> {
        match self[id].syntax {
            Syntax::Method { receiver, .. }
            | Syntax::Property { receiver, .. }
            | Syntax::Index { receiver, .. } => Some(receiver),
            _ => None,
        }
    }

    /// The `.` or the `[` that follows the node.
    pub(crate) fn next_step(&self, id: NodeId) -> Option<NodeId> {
        self[id].parent.filter(|&parent| self.receiver(parent) == Some(id))
    }

    /// The variable that the node is or is a part of, as `t` for `t[0].size`.
    pub(crate) fn variable_of(&self, mut id: NodeId) -> Option<NodeId> {
        loop {
            id = match self[id].syntax {
                Syntax::Name(_) | Syntax::Path | Syntax::This => return Some(id),
                Syntax::Group(inner)
                | Syntax::Property { receiver: inner, .. }
                | Syntax::Index { receiver: inner, .. } => inner,
                _ => return None,
            };
        }
    }

    /// Whether a closure uses the variable, which rhai then shares with it.
    pub(crate) fn is_captured(&self, binding: &Binding) -> bool {
        binding.uses.iter().any(|&name| self[name].home != binding.home)
    }

    pub(crate) fn has_semicolon(&self, statement: NodeId) -> bool {
        self.tokens.get(self[statement].tokens.end).is_some_and(|next| next.is(";"))
    }

    /// Whether the node is a statement whose value goes nowhere.
    pub(crate) fn is_unused(&self, mut id: NodeId) -> bool {
        loop {
            let Some(parent) = self[id].parent else { return self.statements.last() != Some(&id) };
            let is_its_value = match &self[parent].syntax {
                Syntax::Block(statements) if statements.last() != Some(&id) => return true,
                Syntax::Loop { body } | Syntax::For { body, .. } => return *body == id,
                Syntax::If { branches: values, .. } | Syntax::Switch { arms: values, .. } => {
                    values.binary_search(&id).is_ok()
                }
                Syntax::Block(_) | Syntax::Try { .. } => true,
                _ => false,
            };
            if !is_its_value {
                return false;
            }
            id = parent;
        }
    }

    /// Each `fn`, as its name and how many parameters it has.
    pub(crate) fn functions(&self) -> impl Iterator<Item = (&'a str, usize)> {
        self.statements.iter().filter_map(|&id| match self[id].syntax {
            Syntax::Function { name, parameters, .. } => Some((self.word(name), parameters)),
            _ => None,
        })
    }

    /// The arguments, if the node is a call of this name.
    pub(crate) fn call_of(&self, id: NodeId, name: &str) -> Option<&[NodeId]> {
        match &self[id].syntax {
            Syntax::Call { callee, arguments } if self.name(*callee) == Some(name) => {
                Some(arguments)
            }
            _ => None,
        }
    }
}
