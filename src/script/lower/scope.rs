//! The lowering of one function: its variables, and what the code so far has done with them.

use std::rc::Rc;

use rhai::{ImmutableString, Position, ScriptFuncDef};

use super::program::Program;
use super::values::site;
use crate::pure::Reason;
use crate::pure::tree::{Expr, Function, Slot, Surroundings, THIS, Touches};
use crate::script::sandbox::remembered::statements_of;

pub(super) struct Lowering<'a> {
    pub(super) program: &'a Program,
    pub(super) surroundings: Surroundings,
    /// The variables in sight, by slot. `this` has no name.
    names: Vec<ImmutableString>,
    slots: usize,
    uses_this: bool,
    pub(super) uses: Vec<(Slot, Use)>,
    /// Whether rhai may take one of its variables for another, on any way through it.
    pub(super) is_misread: bool,
    /// What becomes of the value of the innermost loop.
    pub(super) breaking: Passing,
}

/// What rhai hands on where a value is that of a captured variable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Passing {
    Copy,
    /// As a function's value, and as an argument of `call` or `curry`.
    Itself,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    /// By `push`, `append` or `+=`.
    AddedTo,
    /// By `if x !in list { list.push(x); }`.
    AddedToIfNew,
    /// As a whole, by `=`, `+=` and their like.
    Assigned,
    Named,
    Changed,
    Captured,
}

pub(super) fn function(
    program: &Program,
    definition: &Rc<ScriptFuncDef>,
    surroundings: Surroundings,
) -> Function {
    let names: Vec<_> =
        std::iter::once("".into()).chain(definition.params.iter().cloned()).collect();
    let slots = names.len();
    let mut lowering = Lowering {
        program,
        surroundings,
        names,
        slots,
        uses_this: false,
        uses: Vec::new(),
        is_misread: false,
        breaking: Passing::Itself,
    };
    let remembered = &program.runtime.remembered;
    let body = lowering.block(&statements_of(&remembered.original(definition)), Passing::Itself);
    let Lowering { slots, uses_this, is_misread, .. } = lowering;
    let body = if is_misread { refuse(Position::NONE) } else { body };
    let is_remembered = remembered.is_on(definition);
    Function {
        parameters: definition.params.len(),
        slots,
        uses_this,
        is_remembered,
        surroundings,
        body,
    }
}

pub(super) fn refuse(position: Position) -> Expr {
    Expr::Refuse(Reason::CannotFollow, site(position), None)
}

pub(super) fn not_allowed(name: &str, position: Position) -> Expr {
    Expr::Refuse(Reason::NotAllowed, site(position), Some(Rc::from(name)))
}

impl Lowering<'_> {
    pub(super) fn declare(&mut self, name: &ImmutableString) -> Slot {
        self.names.push(name.clone());
        self.slots = self.slots.max(self.names.len());
        self.names.len() - 1
    }

    /// Lowers code whose variables end with it.
    pub(super) fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.names.len();
        let result = work(self);
        self.names.truncate(outer);
        result
    }

    /// The slot of the variable that `expr` is, if it is one of this function's.
    pub(super) fn slot_of(&mut self, expr: &rhai::Expr) -> Option<Slot> {
        if let rhai::Expr::ThisPtr(_) = expr {
            self.uses_this = true;
            return Some(THIS);
        }
        let rhai::Expr::Variable(variable, ..) = expr else { return None };
        let (_, name, namespace, _) = &**variable;
        let slot =
            self.names.iter().rposition(|other| other == name).filter(|_| namespace.is_empty())?;
        self.uses.push((slot, Use::Named));
        Some(slot)
    }

    /// The slot that the next variable will have.
    pub(super) fn next_slot(&self) -> Slot {
        self.names.len()
    }

    /// What the code has done to the slots below `inside`, since `uses` had the length `since`.
    pub(super) fn touches(&self, since: usize, inside: Slot) -> Touches {
        Touches {
            inside,
            lists: self.used(since, inside, Use::AddedTo),
            without_repeats: self.used(since, inside, Use::AddedToIfNew),
            assigned: self.used(since, inside, Use::Assigned),
            captured: self.used(since, inside, Use::Captured),
        }
    }

    /// The slots below `outside` that have been used in this way since `uses` had the length `since`.
    pub(super) fn used(&self, since: usize, outside: Slot, how: Use) -> Vec<Slot> {
        let uses =
            self.uses[since..].iter().filter(|&&(slot, other)| slot < outside && other == how);
        let mut slots: Vec<Slot> = uses.map(|&(slot, _)| slot).collect();
        slots.sort_unstable();
        slots.dedup();
        slots
    }
}
