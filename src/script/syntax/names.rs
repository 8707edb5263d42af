//! What a name means where the code itself has no variable for it: a function, or something from an
//! earlier cell. The rewriting, the metering and the search for mistakes all ask here.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::changes::changes_receiver;
use super::tree::{Binding, NodeId, Origin, Syntax, Tree};

/// What is defined before the code runs.
pub(crate) trait Environment {
    fn variable(&self, name: &str) -> Option<Variable>;

    /// Unlike [`Self::variable`], it takes no longer in a long notebook.
    fn has_constant(&self, name: &str) -> bool;

    /// Whether a script has defined or imported a function with this many parameters.
    fn has_own_function(&self, name: &str, parameters: usize) -> bool;

    /// Whether Miyama or rhai has a function of this name.
    fn has_native_function(&self, name: &str) -> bool;

    /// The name that rhai knows it by. That of a module's definition has a mark.
    fn spelling<'n>(&self, name: &'n str) -> Cow<'n, str>;
}

/// For code that is read by itself.
pub(crate) struct NoEnvironment;

impl Environment for NoEnvironment {
    fn variable(&self, _: &str) -> Option<Variable> {
        None
    }

    fn has_constant(&self, _: &str) -> bool {
        false
    }

    fn has_own_function(&self, _: &str, _: usize) -> bool {
        false
    }

    fn has_native_function(&self, _: &str) -> bool {
        false
    }

    fn spelling<'n>(&self, name: &'n str) -> Cow<'n, str> {
        name.into()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Variable {
    pub(crate) is_constant: bool,
    /// How many arguments its value takes, if that is known to be a function.
    pub(crate) parameters: Option<usize>,
}

impl Variable {
    pub(crate) fn of(binding: &Binding, tree: &Tree<'_>) -> Self {
        let value = match binding.origin {
            Origin::Let(value) | Origin::Const(value) => value,
            Origin::Parameter | Origin::Item | Origin::Caught => None,
        };
        let parameters = match value.map(|value| &tree[value].syntax) {
            Some(Syntax::Closure { parameters, .. }) => Some(parameters.len()),
            _ => None,
        };
        Self { is_constant: matches!(binding.origin, Origin::Const(_)), parameters }
    }
}

pub(crate) struct Names<'a> {
    pub(crate) tree: &'a Tree<'a>,
    pub(crate) environment: &'a dyn Environment,
    functions: HashSet<(&'a str, usize)>,
    /// How many parameters each `fn` has, by the token of its name.
    parameters: HashMap<usize, usize>,
    /// The last top-level variable of each name.
    top_level: HashMap<&'a str, &'a Binding>,
}

impl<'a> Names<'a> {
    pub(crate) fn new(tree: &'a Tree<'a>, environment: &'a dyn Environment) -> Self {
        let parameters = tree.statements.iter().filter_map(|&id| match tree[id].syntax {
            Syntax::Function { name, parameters, .. } => Some((name, parameters)),
            _ => None,
        });
        let top_level = tree.bindings().iter().filter(|binding| binding.is_top_level);
        Self {
            tree,
            environment,
            functions: tree.functions().collect(),
            parameters: parameters.collect(),
            top_level: top_level.map(|binding| (tree.word(binding.name), binding)).collect(),
        }
    }

    /// What the node may give a whole new value. A script's own method can do that to its `this`.
    fn replaced_by(&self, id: NodeId) -> Option<NodeId> {
        match &self.tree[id].syntax {
            Syntax::Assign { target, operator, .. } if self.tree.word(*operator) == "=" => {
                Some(*target)
            }
            Syntax::Method { receiver, name, arguments, .. } => {
                self.is_own_function(self.tree.word(*name), arguments.len()).then_some(*receiver)
            }
            _ => None,
        }
    }

    pub(crate) fn is_own_function(&self, name: &str, parameters: usize) -> bool {
        self.functions.contains(&(name, parameters))
            || self.environment.has_own_function(name, parameters)
    }

    /// The variable of this name. For a name in a `fn` that is one of the top level, which the `fn`
    /// can see only if it is a constant.
    pub(crate) fn variable(&self, id: NodeId) -> Option<Variable> {
        self.variable_called(self.tree.name(id)?, self.tree.binding(id), id)
    }

    fn variable_called(
        &self,
        name: &str,
        binding: Option<&Binding>,
        at: NodeId,
    ) -> Option<Variable> {
        let from_above =
            || self.top_level.get(name).copied().filter(|_| self.tree[at].home.named.is_some());
        match binding.or_else(from_above) {
            Some(binding) => Some(Variable::of(binding, self.tree)),
            None => self.environment.variable(name),
        }
    }

    /// Whether `x.name(…)` reaches a built-in, although a variable holds a function that it could mean.
    pub(crate) fn passes_over_a_variable(&self, method: NodeId) -> bool {
        let tree = self.tree;
        let Syntax::Method { name, namesake, arguments, .. } = &tree[method].syntax else {
            return false;
        };
        let (name, parameters) = (tree.word(*name), arguments.len() + 1);
        let variable = self.variable_called(name, namesake.map(|id| &tree[id]), method);
        // As in a `fn`, the dot in `let sum = |xs| xs.sum();` means the built-in.
        let defines_it = |id: NodeId| match &tree[id].syntax {
            Syntax::Let { bindings, .. } => tree.word(tree[bindings[0]].name) == name,
            _ => false,
        };
        variable.is_some_and(|variable| variable.parameters == Some(parameters))
            && self.environment.has_native_function(name)
            && !self.is_own_after_dot(method)
            && !tree.outwards(method).any(defines_it)
    }

    /// Whether the name is that of a variable that its own function, or the top level, has made.
    pub(crate) fn is_local(&self, id: NodeId) -> bool {
        match self.tree.binding(id) {
            Some(binding) => binding.home == self.tree[id].home,
            None => self.tree[id].home.function.is_none() && self.variable(id).is_some(),
        }
    }

    /// Whether `name(…)` calls what a variable holds.
    pub(crate) fn calls_a_variable(&self, callee: NodeId, arguments: usize) -> bool {
        let Some(variable) = self.variable(callee) else { return false };
        let is_out_of_sight = self.tree[callee].home.named.is_some()
            && self.tree.binding(callee).is_none()
            && !variable.is_constant;
        if !is_out_of_sight {
            return true;
        }
        // The call then fails for want of the variable, where it would have reached a built-in.
        let name = &*self.tree.first_token(callee).code;
        variable.parameters == Some(arguments) && !self.is_own_function(name, arguments)
    }

    /// Whether `x.name(…)` calls a script's own `name(x, …)`. Inside that very function it reaches the
    /// built-in, so that `fn sum(xs) { xs.sum() }` does what it seems to.
    pub(crate) fn is_own_after_dot(&self, method: NodeId) -> bool {
        let Syntax::Method { name, arguments, .. } = &self.tree[method].syntax else {
            return false;
        };
        let (name, count) = (self.tree.word(*name), arguments.len() + 1);
        let is_inside_it = self.tree[method].home.named.is_some_and(|function| {
            self.tree.word(function) == name && self.parameters.get(&function) == Some(&count)
        });
        self.is_own_function(name, count)
            && !(is_inside_it && self.environment.has_native_function(name))
    }

    /// Whether the code around this name may change its variable, or a part of it.
    pub(crate) fn may_change(&self, name: NodeId) -> bool {
        let mut parts = std::iter::successors(Some(name), |&id| self.tree.next_step(id));
        parts.any(|part| {
            let around = self.tree[part].parent;
            around.is_some_and(|id| {
                self.changed_by(id).or_else(|| self.replaced_by(id)) == Some(part)
            })
        })
    }

    /// What the node changes in place, if it is an assignment or a call such as `push`.
    pub(crate) fn changed_by(&self, id: NodeId) -> Option<NodeId> {
        let tree = self.tree;
        match &tree[id].syntax {
            Syntax::Assign { target, .. } => Some(*target),
            Syntax::Method { receiver, name, arguments, .. } => {
                let name = tree.word(*name);
                let is_own =
                    || self.is_own_function(name, arguments.len()) || self.is_own_after_dot(id);
                (changes_receiver(name) && !is_own()).then_some(*receiver)
            }
            Syntax::Call { callee, arguments } => {
                let name = tree.name(*callee).filter(|name| changes_receiver(name))?;
                let is_own = self.is_own_function(name, arguments.len())
                    || self.calls_a_variable(*callee, arguments.len());
                arguments.first().copied().filter(|_| !is_own)
            }
            _ => None,
        }
    }
}
