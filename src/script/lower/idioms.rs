//! Two ways of writing that seem to count a list, and do not. They are marked, so that a proof can follow
//! them on a list of unknown length. On any other value the mark changes nothing.

use super::scope::{Lowering, Use};
use crate::pure::Value;
use crate::pure::tree::{
    Chain, EditOp, Expr, LanguageOp, ListOp, Method, Native, Op, Operator, Root, Slot, Step,
    StepKind, THIS, Target,
};

/// Marks the `len` in `list.len() > 0` and its like, which give the same for every length but 0.
pub(super) fn mark_a_length(left: &mut Expr, operator: Operator, right: &Expr) {
    use Operator::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
    let asks_if_empty = matches!(
        (operator, right),
        (Equal | NotEqual | Greater | LessOrEqual, Expr::Int(0))
            | (Less | GreaterOrEqual, Expr::Int(1))
    );
    let target = match left {
        Expr::Call(call) => &mut call.target,
        Expr::Chain(chain) => match chain.steps.last_mut().map(|step| &mut step.kind) {
            Some(StepKind::Method(Method { target, .. }) | StepKind::Property(_, target)) => target,
            Some(StepKind::Index) | None => return,
        },
        _ => return,
    };
    if asks_if_empty && target.does(Op::List(ListOp::Len)) {
        let op = Some(Op::List(ListOp::LenAgainstZero));
        *target = Target::Native(Native { op, changes_first: false });
    }
}

impl Lowering<'_> {
    /// An `if`, which is marked if it pushes an item unless the list has it.
    pub(super) fn branch(&mut self, condition: Expr, then: Expr, otherwise: Expr) -> Expr {
        let last_test = match &condition {
            Expr::And(tests) => tests.last().unwrap_or(&condition),
            _ => &condition,
        };
        let list = match (lacking(last_test), pushing(&then)) {
            (Some((list, wanted)), Some((other, pushed)))
                if list == other
                    && list != THIS
                    && are_same(wanted, pushed)
                    && is_empty(&otherwise) =>
            {
                list
            }
            _ => return Expr::If(Box::new([condition, then, otherwise])),
        };
        self.uses.push((list, Use::AddedToIfNew));
        let mut tests = match condition {
            Expr::And(tests) => tests.into_vec(),
            test => vec![test],
        };
        let nothing = || Expr::Constant(Value::Unit);
        let is_new = tests.pop().unwrap_or_else(nothing);
        let push = Expr::PushIfNew(list, Box::new([is_new, then, otherwise]));
        if tests.is_empty() {
            return push;
        }
        Expr::If(Box::new([Expr::And(tests.into()), push, nothing()]))
    }
}

fn is_empty(branch: &Expr) -> bool {
    matches!(branch, Expr::Block(statements) if statements.is_empty())
}

/// The list and the item of `item !in list` or `!list.contains(item)`.
fn lacking(test: &Expr) -> Option<(Slot, &Expr)> {
    const CONTAINS: Op = Op::List(ListOp::Contains);
    let Expr::Call(not) = test else { return None };
    match &*not.arguments {
        _ if !not.target.does(Op::Language(LanguageOp::Not)) => None,
        [Expr::Call(call)] if call.target.does(CONTAINS) => match &*call.arguments {
            [Expr::Read(list), item] => Some((*list, item)),
            _ => None,
        },
        [Expr::Chain(chain)] => method_of_a_variable(chain, CONTAINS),
        _ => None,
    }
}

/// The list and the item of `list.push(item)`.
fn pushing(statement: &Expr) -> Option<(Slot, &Expr)> {
    let Expr::Chain(chain) = statement else { return None };
    method_of_a_variable(chain, Op::Edit(EditOp::Push))
}

fn method_of_a_variable(chain: &Chain, op: Op) -> Option<(Slot, &Expr)> {
    let (Root::Variable(slot), [step]) = (&chain.root, &*chain.steps) else { return None };
    match (&step.kind, &*step.arguments) {
        (StepKind::Method(method), [argument]) if method.target.does(op) => Some((*slot, argument)),
        _ => None,
    }
}

/// Whether the two surely give the same value, and change nothing.
fn are_same(a: &Expr, b: &Expr) -> bool {
    let all =
        |a: &[Expr], b: &[Expr]| a.len() == b.len() && a.iter().zip(b).all(|(a, b)| are_same(a, b));
    match (a, b) {
        (Expr::Int(a), Expr::Int(b)) => a == b,
        (Expr::Read(a), Expr::Read(b)) => a == b,
        (Expr::Array(a), Expr::Array(b)) => all(a, b),
        (Expr::Binary(a), Expr::Binary(b)) => {
            a.operator == b.operator && are_same(&a.left, &b.left) && are_same(&a.right, &b.right)
        }
        (Expr::Call(a), Expr::Call(b)) => {
            let only_reads = matches!(
                a.target,
                Target::Native(Native {
                    op: Some(Op::Number(_) | Op::Position(_) | Op::List(ListOp::Min | ListOp::Max)),
                    ..
                })
            );
            only_reads
                && a.target == b.target
                && a.name == b.name
                && all(&a.arguments, &b.arguments)
        }
        (Expr::Chain(a), Expr::Chain(b)) => match (&a.root, &*a.steps, &b.root, &*b.steps) {
            (Root::Variable(list), [step], Root::Variable(other), [other_step]) => {
                let is_index =
                    |step: &Step| matches!(step.kind, StepKind::Index) && !step.is_optional;
                list == other
                    && is_index(step)
                    && is_index(other_step)
                    && all(&step.arguments, &other_step.arguments)
            }
            _ => false,
        },
        _ => false,
    }
}
