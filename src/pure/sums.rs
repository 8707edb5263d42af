//! Plain sums on real numbers, which need no [`Value`] on the way and are most of a student's loops.
//!
//! Each function here does all of its job or nothing at all. `None` leaves the code to the
//! general way, which also deals with every error.

use std::rc::Rc;

use super::chains::known_item;
use super::tree::{
    Assign, Binary, Call, Chain, EditOp, Expr, LanguageOp, ListOp, Method, Native, Op, Operator,
    Root, Slot, Step, StepKind, THIS, Target,
};
use super::{Integer, Key, Machine, Value};

impl<N: Integer> Machine<'_, N> {
    #[inline(always)]
    fn held(&self, slot: Slot) -> &Value<N> {
        &self.stack[self.frame.base + slot]
    }

    #[inline(always)]
    pub(super) fn sum(&self, expr: &Expr) -> Option<i64> {
        match expr {
            _ if N::IS_SYMBOLIC => None,
            Expr::Int(number) => Some(*number),
            Expr::Read(slot) => number_in(self.held(*slot)),
            Expr::Binary(binary) => self.arithmetic(binary),
            Expr::Chain(chain) => self.part(chain),
            Expr::Call(call) => self.extreme(call),
            _ => None,
        }
    }

    pub(super) fn arithmetic(&self, binary: &Binary) -> Option<i64> {
        let Operator::Arithmetic(operation) = binary.operator else { return None };
        self.sum(&binary.left)?.calculate(operation, &self.sum(&binary.right)?).ok()
    }

    /// `list[i]` or `list.len()`.
    #[inline(never)]
    fn part(&self, chain: &Chain) -> Option<i64> {
        let (Root::Variable(slot), [step]) = (&chain.root, &*chain.steps) else { return None };
        let is_len =
            || matches!(native_method(step), Some(Op::List(ListOp::Len | ListOp::LenAgainstZero)));
        match (self.held(*slot), &step.kind, &*step.arguments) {
            (Value::Array(items), StepKind::Index, [index]) => {
                number_in(items.get(self.place_of(index)?)?)
            }
            (Value::Position(heaps), StepKind::Index, [index]) => {
                heaps.stones.get(self.place_of(index)?)?.as_constant()
            }
            (Value::Array(items), _, []) if is_len() => items.len().try_into().ok(),
            (Value::Position(heaps), _, []) if is_len() => heaps.stones.len().try_into().ok(),
            _ => None,
        }
    }

    #[inline(always)]
    fn place_of(&self, index: &Expr) -> Option<usize> {
        self.sum(index)?.try_into().ok()
    }

    /// `min(a, b)` or `max(a, b)`.
    #[inline(never)]
    fn extreme(&self, call: &Call) -> Option<i64> {
        let Target::Native(Native { op: Some(Op::List(op)), .. }) = call.target else {
            return None;
        };
        match (op, &*call.arguments) {
            (ListOp::Min, [a, b]) => Some(self.sum(a)?.min(self.sum(b)?)),
            (ListOp::Max, [a, b]) => Some(self.sum(a)?.max(self.sum(b)?)),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn comparison(&self, condition: &Expr) -> Option<bool> {
        let binary = match condition {
            Expr::Binary(binary) => binary,
            Expr::Call(call) if !N::IS_SYMBOLIC => return self.has_key(call),
            _ => return None,
        };
        let (a, b) = (self.sum(&binary.left)?, self.sum(&binary.right)?);
        match binary.operator {
            Operator::Equal => Some(a == b),
            Operator::NotEqual => Some(a != b),
            Operator::Less => Some(a < b),
            Operator::LessOrEqual => Some(a <= b),
            Operator::Greater => Some(a > b),
            Operator::GreaterOrEqual => Some(a >= b),
            Operator::Arithmetic(_) | Operator::Range | Operator::InclusiveRange => None,
        }
    }

    /// `key in map` or `key !in map`, where both are variables.
    fn has_key(&self, call: &Call) -> Option<bool> {
        match &*call.arguments {
            [Expr::Call(inner)] if call.target.does(Op::Language(LanguageOp::Not)) => {
                Some(!self.has_key(inner)?)
            }
            [Expr::Read(map), Expr::Read(key)] if call.target.does(Op::List(ListOp::Contains)) => {
                let (Value::Map(map), Value::Text(key)) = (self.held(*map), self.held(*key)) else {
                    return None;
                };
                Some(map.0.contains_key(&Key::text(key)?))
            }
            _ => None,
        }
    }

    /// `list[i]` or `map[key]`, where both are variables.
    #[inline(always)]
    pub(super) fn item_held(&self, chain: &Chain) -> Option<Value<N>> {
        let (Root::Variable(list), [step]) = (&chain.root, &*chain.steps) else { return None };
        let (StepKind::Index, [Expr::Read(index)]) = (&step.kind, &*step.arguments) else {
            return None;
        };
        known_item(self.held(*list), self.held(*index))
    }

    /// `n = sum` or `list[i] = sum`, or the same with `+=` and its like.
    pub(super) fn assign_sum(&mut self, assign: &Assign) -> Option<()> {
        let new = self.sum(&assign.value).filter(|_| assign.slot != THIS)?;
        let place = match &*assign.path {
            [] => self.slot(assign.slot),
            [Step { kind: StepKind::Index, arguments, .. }] if !self.has_leaked => {
                let index = self.place_of(arguments.first()?)?;
                self.own_items(assign.slot)?.get_mut(index)?
            }
            _ => return None,
        };
        let Value::Int(old) = place else { return None };
        *old = match assign.operator {
            None => N::constant(new),
            Some(Operator::Arithmetic(operation)) => {
                N::constant(old.as_constant()?.calculate(operation, &new).ok()?)
            }
            Some(_) => return None,
        };
        Some(())
    }

    /// `list.push(sum)`.
    pub(super) fn push_sum(&mut self, chain: &Chain) -> Option<()> {
        let (Root::Variable(slot), [step]) = (&chain.root, &*chain.steps) else { return None };
        let (Some(Op::Edit(EditOp::Push)), [item]) = (native_method(step), &*step.arguments) else {
            return None;
        };
        let number = self.sum(item).filter(|_| *slot != THIS)?;
        self.own_items(*slot)?.push(Value::int(number));
        Some(())
    }

    /// The items of an array that no closure has captured, and no other value shares.
    #[inline(always)]
    fn own_items(&mut self, slot: Slot) -> Option<&mut Vec<Value<N>>> {
        let Value::Array(items) = self.slot(slot) else { return None };
        Some(&mut Rc::get_mut(items)?.0)
    }
}

#[inline(always)]
fn number_in<N: Integer>(value: &Value<N>) -> Option<i64> {
    let Value::Int(number) = value else { return None };
    number.as_constant()
}

#[inline(always)]
fn native_method(step: &Step) -> Option<Op> {
    match step.kind {
        StepKind::Method(Method { target: Target::Native(native), .. }) => native.op,
        _ => None,
    }
}
