//! The lowering of one function: its variables, and what the code so far has done with them.

use std::rc::Rc;

use rhai::{ImmutableString, Position, ScriptFuncDef, Stmt};

use super::program::Program;
use super::statements::without_handover;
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
    pub(super) uses_this: bool,
    pub(super) uses: Vec<(Slot, Use)>,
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
    let remembered = &program.runtime.remembered;
    let mut lowering = Lowering::new(program, surroundings, &definition.params);
    let body = lowering.block(&statements_of(&remembered.original(definition)), Passing::Itself);
    let is_remembered = remembered.wrapper(definition).is_some();
    Function { is_remembered, ..lowering.finish(definition.params.len(), body) }
}

/// A statement of a cell, as a function of the session's variables that it names.
pub(super) fn statement(
    program: &Program,
    statement: &Stmt,
    names: &[ImmutableString],
) -> Function {
    let mut lowering = Lowering::new(program, Surroundings::default(), names);
    // Rhai can run the whole of it where it is, with no handover.
    let body = without_handover(lowering.block(std::slice::from_ref(statement), Passing::Copy));
    lowering.finish(names.len(), body)
}

pub(super) fn refuse(position: Position) -> Expr {
    Expr::Refuse(Reason::CannotFollow, site(position), None)
}

pub(super) fn not_allowed(name: &str, position: Position) -> Expr {
    Expr::Refuse(Reason::NotAllowed, site(position), Some(Rc::from(name)))
}

impl<'a> Lowering<'a> {
    fn new(
        program: &'a Program,
        surroundings: Surroundings,
        parameters: &[ImmutableString],
    ) -> Self {
        let names: Vec<_> = std::iter::once("".into()).chain(parameters.iter().cloned()).collect();
        Self {
            program,
            surroundings,
            slots: names.len(),
            names,
            uses_this: false,
            uses: Vec::new(),
            breaking: Passing::Itself,
        }
    }

    fn finish(self, parameters: usize, body: Expr) -> Function {
        let Self { slots, uses_this, surroundings, .. } = self;
        Function { parameters, slots, uses_this, is_remembered: false, surroundings, body }
    }

    pub(super) fn slot_called(&self, name: &ImmutableString) -> Option<Slot> {
        self.names.iter().rposition(|other| other == name)
    }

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
        let slot = self.slot_called(name).filter(|_| namespace.is_empty())?;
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
