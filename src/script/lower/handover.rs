//! The pieces of a cell that rhai can run in the evaluator's place.

use std::mem;

use rhai::{
    ASTNode, Dynamic, EvalAltResult, EvalContext, Expression, FlowControl, ImmutableString,
    Position, Scope, Stmt, StmtBlock,
};

use super::program::{Program, Purpose};
use super::scope::Lowering;
use super::values::CANNOT_FOLLOW;
use crate::pure::tree::{Expr, Handover, Surroundings, THIS};
use crate::pure::{Exit, Flow, Value};
use crate::script::sandbox::Outcome;

/// What rhai needs to run a piece.
pub(super) struct Original {
    code: rhai::Expr,
    /// The name of each variable that is handed over. That of `this` is empty.
    names: Vec<ImmutableString>,
    padding: usize,
    surroundings: Surroundings,
}

/// The variables that some code may mean.
#[derive(Default)]
pub(super) struct Mentions {
    pub(super) names: Vec<ImmutableString>,
    captured: Vec<ImmutableString>,
    pub(super) has_this: bool,
    /// How far back in its scope rhai may look for a variable to capture.
    farthest: usize,
    /// Whether it can see variables that it does not name, or changes what later code means.
    pub(super) needs_its_scope: bool,
}

impl Mentions {
    pub(super) fn in_statement(statement: &Stmt) -> Self {
        let mut mentions = Self::default();
        walk(statement, &mut |node| mentions.add(node));
        mentions.names.sort_unstable();
        mentions.names.dedup();
        mentions
    }

    fn add(&mut self, node: &ASTNode<'_>) {
        match node {
            ASTNode::Expr(rhai::Expr::Variable(variable, ..)) => {
                self.names.push(variable.1.clone())
            }
            ASTNode::Expr(rhai::Expr::ThisPtr(_)) => self.has_this = true,
            ASTNode::Expr(rhai::Expr::FnCall(call, _)) | ASTNode::Stmt(Stmt::FnCall(call, _)) => {
                self.needs_its_scope |= call.capture_parent_scope || call.name == "is_def_var";
            }
            ASTNode::Stmt(Stmt::Share(variables)) => {
                for (variable, offset) in variables.iter() {
                    self.captured.push(variable.name.clone());
                    self.farthest = self.farthest.max(offset.map_or(0, usize::from));
                }
            }
            ASTNode::Stmt(Stmt::Import(..) | Stmt::Export(..)) => self.needs_its_scope = true,
            _ => {}
        }
    }
}

/// Shows `see` every node. Rhai's own walk misses the value of a `break`.
pub(super) fn walk(statement: &Stmt, see: &mut dyn FnMut(&ASTNode<'_>)) {
    statement.walk(&mut Vec::new(), &mut |path: &[ASTNode<'_>]| {
        if let Some(ASTNode::Stmt(Stmt::BreakLoop(Some(value), ..))) = path.last() {
            walk(&Stmt::Expr(value.clone()), see);
        }
        path.last().into_iter().for_each(&mut *see);
        true
    });
}

pub(super) fn block_of(statement: Stmt) -> StmtBlock {
    StmtBlock::new([statement], Position::NONE, Position::NONE)
}

impl Lowering<'_> {
    /// In a cell, marks `lowered` as a piece that rhai can take over.
    pub(super) fn piece(&mut self, lowered: Expr, original: impl FnOnce() -> Stmt) -> Expr {
        let cannot_fail = matches!(lowered, Expr::Int(_) | Expr::Constant(_) | Expr::Read(_));
        if cannot_fail { lowered } else { self.with_original(lowered, original) }
    }

    fn with_original(&mut self, lowered: Expr, original: impl FnOnce() -> Stmt) -> Expr {
        if self.program.purpose != Purpose::Cell {
            return lowered;
        }
        let original = original();
        let mentions = Mentions::in_statement(&original);
        if mentions.needs_its_scope {
            return lowered;
        }
        let mut named: Vec<_> = mentions
            .names
            .iter()
            .filter_map(|name| Some((self.slot_called(name)?, name.clone())))
            .collect();
        if mentions.has_this {
            self.uses_this = true;
            named.push((THIS, ImmutableString::new()));
        }
        let captured = mentions.captured.iter().filter_map(|name| self.slot_called(name)).collect();
        let (variables, names): (Vec<_>, _) = named.into_iter().unzip();
        let code = rhai::Expr::Stmt(block_of(original).into());
        let (padding, surroundings) = (mentions.farthest, self.surroundings);
        let original = Box::new(Original { code, names, padding, surroundings });
        let variables = variables.into();
        Expr::Handover(Box::new(Handover { expr: lowered, variables, captured, original }))
    }

    pub(super) fn value_piece(&mut self, value: &rhai::Expr) -> Expr {
        let lowered = self.expr(value);
        self.piece(lowered, || Stmt::Expr(value.clone().into()))
    }

    /// Rhai is given the condition in an `if`, so that it objects to anything but true or false.
    pub(super) fn condition_piece(&mut self, condition: &rhai::Expr) -> Expr {
        let lowered = self.expr(condition);
        self.with_original(lowered, || {
            let truth = |truth| {
                block_of(Stmt::Expr(rhai::Expr::BoolConstant(truth, Position::NONE).into()))
            };
            let parts =
                FlowControl { expr: condition.clone(), body: truth(true), branch: truth(false) };
            Stmt::If(parts.into(), condition.position())
        })
    }
}

impl Program {
    /// See [`Library::take_over`](crate::pure::Library::take_over).
    pub(super) fn run_original(
        &self,
        original: &Original,
        variables: &mut [Value<i64>],
        depth: usize,
    ) -> Option<(Flow<()>, Value<i64>)> {
        self.require_little_copying().ok()?;
        let export = || variables.iter().map(|one| self.export_variable(one, 0)).collect();
        let mut values: Vec<Dynamic> = self.cross_to_rhai(false, export).ok()?;
        let (exit, value) = match self.evaluate(original, &mut values, depth) {
            Ok(value) => (Ok(()), value),
            Err(error) => match *error {
                EvalAltResult::LoopBreak(true, value, _) => (Err(Exit::Break), value),
                EvalAltResult::LoopBreak(false, value, _) => (Err(Exit::Continue), value),
                EvalAltResult::Return(value, _) => (Err(Exit::Return), value),
                _ => {
                    self.error.set(Some(error));
                    (Err(Exit::Stopped), Dynamic::UNIT)
                }
            },
        };
        let value = self.cross_from_rhai(|| {
            for (variable, value) in variables.iter_mut().zip(&values) {
                if !value.is_read_only() {
                    *variable = self.import_curried(value, 0)?;
                }
            }
            self.import_item(&value, 0)
        });
        // An exercise's check needs to see where each built-in is called from then on.
        Some(match value.ok().filter(|_| self.runtime.check.borrow().is_none()) {
            Some(value) => (exit, value),
            None => (Err(CANNOT_FOLLOW), Value::Unit),
        })
    }

    fn evaluate(&self, original: &Original, values: &mut [Dynamic], depth: usize) -> Outcome {
        let (mut scope, mut this) = (Scope::new(), None);
        for (name, value) in original.names.iter().zip(&mut *values) {
            if name.is_empty() {
                this = Some(value);
            } else {
                scope.push_dynamic(name.as_str(), mem::take(value));
            }
        }
        // Rhai finds a variable by its name if we ask it to, except to capture it. Those are shared
        // already, so the look that it takes by their old places need only do no harm.
        for _ in 0..original.padding {
            scope.push_dynamic("", Dynamic::UNIT);
        }
        let result = self.in_rhai(original.surroundings, |global, caches| {
            let level = mem::replace(&mut global.level, depth);
            global.always_search_scope = true;
            let result = EvalContext::new(&self.engine, global, caches, &mut scope, this)
                .eval_expression_tree(&Expression::from(&original.code));
            (global.level, global.always_search_scope) = (level, false);
            result
        });
        let named = original.names.iter().zip(values).filter(|(name, _)| !name.is_empty());
        for ((_, value), (_, now, _)) in named.zip(scope) {
            *value = now;
        }
        result
    }
}
