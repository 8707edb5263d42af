//! Lowers statements.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use rhai::{ASTFlags, BinaryExpr, FlowControl, Ident, OpAssignment, RangeCase, Stmt};

use super::expressions::asks_if_writable;
use super::scope::{Lowering, Passing, Use, not_allowed, refuse};
use super::values::{case_hash, site};
use crate::pure::Value;
use crate::pure::tree::{
    Arithmetic, Assign, Case, Expr, For, Native, Op, Operator, Step, StepKind, Switch, Target,
    While,
};
use crate::script::syntax::is_made_up;

/// A `switch` case is known by its hash alone. These numbers are recognised by theirs, and can then be
/// compared with an unknown number.
const SMALL: RangeInclusive<i64> = -100..=1_000;

impl Lowering<'_> {
    pub(super) fn block(&mut self, statements: &[Stmt], passing: Passing) -> Expr {
        let Some((last, others)) = statements.split_last() else {
            return Expr::Block(Box::default());
        };
        // What the rewriting has put before a statement makes sense only together with it.
        let is_one_piece = others.first().is_some_and(is_preparation);
        let mut lowered = self.scoped(|this| {
            let mut lowered = Vec::new();
            for statement in others {
                lowered.push(this.statement(statement, Passing::Copy));
            }
            lowered.retain(|one| !matches!(one, Expr::Constant(_)));
            lowered.push(this.statement(last, passing));
            lowered
        });
        if is_one_piece {
            lowered = lowered.into_iter().map(without_handover).collect();
        }
        match lowered.len() {
            1 => lowered.remove(0),
            _ => Expr::Block(lowered.into()),
        }
    }

    /// The body of a loop, whose `break` gives the loop's value.
    fn body(&mut self, parts: &FlowControl, passing: Passing) -> Expr {
        let outer = std::mem::replace(&mut self.breaking, passing);
        let body = self.block(parts.body.statements(), Passing::Copy);
        self.breaking = outer;
        body
    }

    fn statement(&mut self, statement: &Stmt, passing: Passing) -> Expr {
        let lowered = self.bare_statement(statement, passing);
        match statement {
            // Each of their parts is a piece of its own.
            Stmt::Var(..) | Stmt::If(..) | Stmt::While(..) | Stmt::Do(..) | Stmt::Block(_) => {
                lowered
            }
            Stmt::Return(_, flags, _) if !flags.contains(ASTFlags::BREAK) => lowered,
            Stmt::BreakLoop(None, ..) => lowered,
            _ => self.piece(lowered, || statement.clone()),
        }
    }

    fn bare_statement(&mut self, statement: &Stmt, passing: Passing) -> Expr {
        match statement {
            Stmt::Noop(_) => Expr::Constant(Value::Unit),
            Stmt::Expr(expr) => self.expr(expr),
            Stmt::FnCall(call, position) => self.call(call, *position),
            Stmt::Block(block) => self.block(block.statements(), passing),
            Stmt::If(parts, _) => {
                let condition = self.condition_piece(&parts.expr);
                let then = self.block(parts.body.statements(), passing);
                let otherwise = self.block(parts.branch.statements(), passing);
                self.branch(condition, then, otherwise)
            }
            Stmt::Switch(switch, position) => self.switch(&switch.0, &switch.1, passing, *position),
            Stmt::While(parts, position) => self.repeat(parts, None, passing, *position),
            Stmt::Do(parts, flags, position) => {
                self.repeat(parts, Some(*flags), passing, *position)
            }
            Stmt::For(parts, position) => {
                self.each(&parts.0, parts.1.as_ref(), &parts.2, passing, *position)
            }
            Stmt::Var(variable, flags, _) => {
                let value = Box::new(self.value_piece(&variable.1));
                let slot = self.declare(&variable.0.name);
                if flags.contains(ASTFlags::CONSTANT) {
                    Expr::Const(slot, value)
                } else {
                    Expr::Let(slot, value)
                }
            }
            Stmt::Assignment(assignment) => self.assign(&assignment.0, &assignment.1),
            Stmt::BreakLoop(value, flags, _) if flags.contains(ASTFlags::BREAK) => {
                let value = value.as_ref().map(|value| self.passed(value, self.breaking));
                Expr::Break(Box::new(value.unwrap_or(Expr::Constant(Value::Unit))))
            }
            Stmt::BreakLoop(None, ..) => Expr::Continue,
            Stmt::Return(value, flags, _) => {
                let value = value.as_ref().map(|value| self.value_piece(value));
                let value = Box::new(value.unwrap_or(Expr::Constant(Value::Unit)));
                if flags.contains(ASTFlags::BREAK) {
                    Expr::Throw(value)
                } else {
                    Expr::Return(value)
                }
            }
            // A `catch` would see overflows, which the numbers of a proof do not have.
            Stmt::TryCatch(_, position) => not_allowed("try", *position),
            Stmt::Import(_, position) => not_allowed("import", *position),
            Stmt::BreakLoop(Some(_), ..) | Stmt::Export(..) | Stmt::Share(_) => {
                refuse(statement.position())
            }
            // Rhai keeps the right to add kinds, so the compiler asks for this arm.
            _ => refuse(statement.position()),
        }
    }

    fn switch(
        &mut self,
        subject: &rhai::Expr,
        table: &rhai::SwitchCasesCollection,
        passing: Passing,
        position: rhai::Position,
    ) -> Expr {
        let mut cases = Vec::new();
        // Rhai's table is in the order of its hashes.
        let mut hashes: Vec<_> = table.cases.iter().collect();
        // A range is filed there too, for a subject that is itself a range.
        let ranges = table.ranges.iter().map(|range| match range {
            RangeCase::ExclusiveInt(range, _) => case_hash(&range.clone().into()),
            RangeCase::InclusiveInt(range, _) => case_hash(&range.clone().into()),
        });
        let ranges: Vec<u64> = ranges.collect();
        hashes.retain(|(hash, _)| !ranges.contains(hash));
        hashes.sort_by_key(|(_, case)| case.blocks.first().copied());
        let numbers: HashMap<u64, i64> = SMALL.map(|n| (case_hash(&n.into()), n)).collect();
        for (hash, case) in hashes {
            let value = numbers.get(hash).map_or(Case::Hash(*hash), |&number| Case::Number(number));
            cases.extend(case.blocks.iter().map(|&arm| (value, arm)));
        }
        for range in &table.ranges {
            cases.push(match range {
                RangeCase::ExclusiveInt(range, arm) if range.end == i64::MAX => {
                    (Case::From(range.start), *arm)
                }
                RangeCase::ExclusiveInt(range, arm) => {
                    (Case::Within(range.start, range.end.saturating_sub(1)), *arm)
                }
                RangeCase::InclusiveInt(range, arm) => {
                    (Case::Within(*range.start(), *range.end()), *arm)
                }
            });
        }
        let subject = self.expr(subject);
        let arms = table
            .expressions
            .iter()
            .map(|arm| (self.expr(&arm.lhs), self.passed(&arm.rhs, passing)));
        let (arms, otherwise) = (arms.collect(), table.def_case);
        Expr::Switch(Box::new(Switch { subject, cases, arms, otherwise, site: site(position) }))
    }

    /// `flags` are those of a `do` loop.
    fn repeat(
        &mut self,
        parts: &FlowControl,
        flags: Option<ASTFlags>,
        passing: Passing,
        position: rhai::Position,
    ) -> Expr {
        let is_endless = flags.is_none() && matches!(parts.expr, rhai::Expr::Unit(_));
        let since = self.uses.len();
        let condition = if is_endless {
            Expr::Constant(Value::Bool(true))
        } else {
            self.condition_piece(&parts.expr)
        };
        let body = self.body(parts, passing);
        Expr::While(Box::new(While {
            condition,
            body,
            touches: self.touches(since, self.next_slot()),
            tests_last: flags.is_some(),
            ends_when: flags.is_some_and(|flags| flags.contains(ASTFlags::NEGATED)),
            site: site(position),
        }))
    }

    fn each(
        &mut self,
        item: &Ident,
        counter: Option<&Ident>,
        parts: &FlowControl,
        passing: Passing,
        position: rhai::Position,
    ) -> Expr {
        let source = with_letters_listed(self.expr(&parts.expr));
        let has_new_items = has_new_items(&source);
        let source = self.piece(source, || Stmt::Expr(parts.expr.clone().into()));
        self.scoped(|this| {
            let (since, item) = (this.uses.len(), this.declare(&item.name));
            let counter = counter.map(|counter| this.declare(&counter.name));
            let body = this.body(parts, passing);
            // Rhai shares these among the turns. The rewriting gives a closure a copy to capture.
            let captured = this.used(since, counter.unwrap_or(item) + 1, Use::Captured);
            if captured.last().is_some_and(|&slot| slot >= item) {
                return refuse(position);
            }
            let may_change_constant =
                this.uses[since..].contains(&(item, Use::Changed)) && !has_new_items;
            let counter = counter.filter(|&slot| this.uses[since..].contains(&(slot, Use::Named)));
            let touches = this.touches(since, item);
            let site = site(position);
            Expr::For(Box::new(For {
                source,
                item,
                counter,
                body,
                may_change_constant,
                touches,
                site,
            }))
        })
    }

    fn assign(&mut self, assignment: &OpAssignment, sides: &BinaryExpr) -> Expr {
        let (position, value) = (assignment.position(), self.expr(&sides.rhs));
        let operator = match assignment.get_op_assignment_info() {
            Some((.., symbol)) => match Operator::written(symbol) {
                Some(operator) => Some(operator),
                None => return refuse(position),
            },
            None => None,
        };
        let Some((root, path)) = self.steps(&sides.lhs) else { return refuse(position) };
        let Some(slot) = self.slot_of(root) else { return refuse(position) };
        if path.iter().any(|step| step.is_optional || matches!(step.kind, StepKind::Method(..))) {
            return refuse(position);
        }
        self.uses.push((slot, Use::Changed));
        if path.is_empty() {
            self.uses.push((slot, Use::Assigned));
        }
        if path.is_empty() && operator == Some(Operator::Arithmetic(Arithmetic::Add)) {
            self.uses.push((slot, Use::AddedTo));
        }
        let (path, site) = (path.into(), site(position));
        Expr::Assign(Box::new(Assign { slot, path, operator, value, site }))
    }
}

/// Whether the statement makes a key, or sees that a constant is not changed.
fn is_preparation(statement: &Stmt) -> bool {
    match statement {
        Stmt::Var(variable, ..) => is_made_up(&variable.0.name),
        Stmt::Expr(expr) => asks_if_writable(expr),
        _ => false,
    }
}

pub(super) fn without_handover(piece: Expr) -> Expr {
    match piece {
        Expr::Handover(handover) => handover.expr,
        _ => piece,
    }
}

/// Whether none of its items can be a constant's own. To read a variable is to copy its items.
fn has_new_items(list: &Expr) -> bool {
    match list {
        Expr::Read(_) => true,
        Expr::Binary(binary) => {
            matches!(binary.operator, Operator::Range | Operator::InclusiveRange)
        }
        Expr::Call(call) => matches!(
            call.target,
            Target::Native(Native { op: Some(Op::Number(_) | Op::Position(_) | Op::Game(_)), .. })
        ),
        _ => false,
    }
}

/// A loop cannot tell `text.chars()` from the list of the same letters, which the evaluator can go through.
fn with_letters_listed(mut source: Expr) -> Expr {
    if let Expr::Chain(chain) = &mut source
        && let Some(Step { kind: StepKind::Method(method), arguments, .. }) = chain.steps.last_mut()
        && matches!((&*method.name, method.target, &**arguments), ("chars", Target::Native(_), []))
    {
        method.name = "to_chars".into();
    }
    source
}
