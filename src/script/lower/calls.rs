//! Lowers calls and operators, with the helpers of `syntax::helpers` among them.

use std::rc::Rc;

use rhai::{FnCallExpr, Position};

use super::idioms;
use super::scope::{Lowering, Passing, Use, not_allowed, refuse};
use super::values::site;
use crate::pure::Style;
use crate::pure::tree::{
    EditOp, Expr, LanguageOp, Method, Native, NumberOp, Op, Operator, PositionOp, Root, Step,
    StepKind, Target,
};
use crate::script::syntax::{
    COPIED, COPY, KEY, OPERAND, SWITCH, TUPLE, function_after_dot, unmarked,
};

fn call_of(name: &str, target: Target, arguments: Box<[Expr]>, position: Position) -> Expr {
    Expr::call(unmarked(name), target, arguments, false, site(position))
}

fn doing(op: Op) -> Target {
    Target::Native(Native { op: Some(op), changes_first: false })
}

impl Lowering<'_> {
    pub(super) fn call(&mut self, call: &FnCallExpr, position: Position) -> Expr {
        let (name, arguments) = (call.name.as_str(), &call.args[..]);
        let binary = |operator, left, right| Expr::binary(operator, left, right, site(position));
        if call.capture_parent_scope {
            return not_allowed(&format!("{}!", unmarked(name)), position);
        }
        if call.is_qualified() {
            let target = self.program.qualified(call, self.surroundings);
            return self.ordinary_call(name, target, arguments, position);
        }
        match (name, arguments, Operator::written(name)) {
            ("..=", [_, rhai::Expr::Unit(_)], _) => refuse(position),
            ("..", [start, rhai::Expr::Unit(_)], _) => call_of(
                name,
                doing(Op::Number(NumberOp::From)),
                [self.expr(start)].into(),
                position,
            ),
            (".." | "..=", [rhai::Expr::Unit(_), end], Some(operator)) => {
                binary(operator, Expr::Int(0), self.expr(end))
            }
            (_, [left, right], Some(operator)) => {
                let (mut left, right) = (self.expr(left), self.expr(right));
                idioms::mark_a_length(&mut left, operator, &right);
                binary(operator, left, right)
            }
            (COPY | COPIED | SWITCH | OPERAND, [value], _) => self.expr(value),
            (TUPLE, [rhai::Expr::Array(heaps, _)], _) if heaps.len() > 1 => {
                call_of(name, doing(Op::Position(PositionOp::Tuple)), self.all(heaps), position)
            }
            ("call", [function, others @ ..], _) => {
                self.call_of_value(LanguageOp::Call, function, others, position)
            }
            ("curry", [function, others @ ..], _) => {
                self.call_of_value(LanguageOp::Curry, function, others, position)
            }
            _ => {
                let target = self.target(name, Style::Plain(arguments.len()), call);
                match call.op_token {
                    // `x !in a` is a call of `contains` whose operands are read in order.
                    Some(_) => call_of(name, target, self.all(arguments), position),
                    None => self.ordinary_call(name, target, arguments, position),
                }
            }
        }
    }

    fn target(&self, name: &str, style: Style, call: &FnCallExpr) -> Target {
        let found = if call.hashes.is_native_only() {
            let (Style::Plain(count) | Style::Native(count)) = style else {
                return Target::Refused;
            };
            self.program.native(name, count)
        } else {
            self.program.resolve_call(name, style, self.surroundings)
        };
        found.unwrap_or(Target::Refused)
    }

    pub(super) fn method(&self, call: &FnCallExpr) -> StepKind {
        if call.name == KEY {
            let target = doing(Op::Language(LanguageOp::Key));
            return StepKind::Method(Method { name: KEY.into(), key: None, target });
        }
        let count = call.args.len();
        let (name, style) = match function_after_dot(&call.name) {
            Some(function) => self.program.after_dot(function, count, self.surroundings),
            None if call.hashes.is_native_only() => (&*call.name, Style::Native(count + 1)),
            None => (&*call.name, Style::Method(count)),
        };
        let key = Some(Rc::new(unmarked(name).to_owned()));
        let target = self.target(name, style, call);
        StepKind::Method(Method { name: unmarked(name).into(), key, target })
    }

    fn ordinary_call(
        &mut self,
        name: &str,
        target: Target,
        arguments: &[rhai::Expr],
        position: Position,
    ) -> Expr {
        let changes_first = matches!(target, Target::Native(Native { changes_first: true, .. }));
        let (first, others) = match arguments.split_first() {
            Some((first @ (rhai::Expr::Variable(..) | rhai::Expr::ThisPtr(_)), others)) => {
                (first, others)
            }
            _ => return call_of(name, target, self.all(arguments), position),
        };
        if changes_first {
            let Some(slot) = self.slot_of(first) else { return refuse(position) };
            let kind = StepKind::Method(Method { name: unmarked(name).into(), key: None, target });
            let (arguments, site) = (self.all(others), site(position));
            let step = Step { kind, arguments, is_optional: false, takes_any_key: false, site };
            return self.chain(Root::Argument(slot), vec![step]);
        }
        Expr::call(unmarked(name), target, self.all(arguments), true, site(position))
    }

    /// `call(f, x)` and `curry(f, x)`.
    fn call_of_value(
        &mut self,
        op: LanguageOp,
        function: &rhai::Expr,
        others: &[rhai::Expr],
        position: Position,
    ) -> Expr {
        let mut arguments = vec![self.expr(function)];
        for argument in others {
            let slot = self.slot_of(argument);
            arguments.push(slot.map_or_else(|| self.passed(argument, Passing::Itself), Expr::Lend));
        }
        call_of("call", doing(Op::Language(op)), arguments.into(), position)
    }

    pub(super) fn chain(&mut self, root: Root, steps: Vec<Step>) -> Expr {
        let target = |step: &Step| match step.kind {
            StepKind::Method(Method { target, .. }) => Some(target),
            StepKind::Index | StepKind::Property(..) => None,
        };
        if let Root::Variable(slot) | Root::Argument(slot) = root {
            if steps.iter().any(|step| target(step).is_some_and(may_change)) {
                self.uses.push((slot, Use::Changed));
            }
            if let Some(Target::Native(Native { op: Some(Op::Edit(op)), .. })) = target(&steps[0])
                && matches!(op, EditOp::Push | EditOp::Append)
            {
                self.uses.push((slot, Use::AddedTo));
            }
        }
        Expr::chain(root, steps.into())
    }
}

/// A method that is not a native function may be a map's own.
fn may_change(target: Target) -> bool {
    match target {
        Target::Native(Native { op: Some(Op::Language(LanguageOp::Call)), .. }) => true,
        Target::Native(native) => native.changes_first,
        Target::Script(_) | Target::Refused => true,
    }
}
