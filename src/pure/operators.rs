//! Operators on anything but two numbers, and the functions of numbers.

use std::rc::Rc;

use super::exit::BAD_VALUES;
use super::tree::{Arithmetic, EditOp, NumberOp, Operator};
use super::{Flow, Integer, Machine, Range, Value};

impl<N: Integer> Value<N> {
    pub(crate) fn range(start: N, end: Option<N>, is_inclusive: bool) -> Self {
        Self::Range(Rc::new(Range { start, end, is_inclusive, step: None }))
    }
}

impl<N: Integer> Machine<'_, N> {
    #[inline(never)]
    pub(super) fn operate(
        &mut self,
        operator: Operator,
        a: Value<N>,
        b: Value<N>,
    ) -> Flow<Value<N>> {
        let truth = match operator {
            Operator::Equal => self.is_equal(&a, &b, 0)?,
            Operator::NotEqual => self.is_equal(&a, &b, 0)?.map(|equal| !equal),
            Operator::Less => self.is_less(&a, &b)?,
            Operator::LessOrEqual => self.is_less(&b, &a)?.map(|less| !less),
            Operator::Greater => self.is_less(&b, &a)?,
            Operator::GreaterOrEqual => self.is_less(&a, &b)?.map(|less| !less),
            Operator::Arithmetic(operation) => match (operation, &a, &b) {
                (Arithmetic::And, Value::Bool(a), Value::Bool(b)) => Some(a & b),
                (Arithmetic::Or, Value::Bool(a), Value::Bool(b)) => Some(a | b),
                (Arithmetic::Xor, Value::Bool(a), Value::Bool(b)) => Some(a ^ b),
                (Arithmetic::Add, ..) => return self.add(a, b),
                _ => None,
            },
            Operator::Range | Operator::InclusiveRange => None,
        };
        match truth {
            Some(truth) => Ok(Value::Bool(truth)),
            None => self.ask_library(operator.symbol(), None, &[a, b]),
        }
    }

    fn add(&mut self, mut a: Value<N>, b: Value<N>) -> Flow<Value<N>> {
        match (&mut a, &b) {
            (Value::Described(_), Value::Array(_) | Value::Described(_)) => {
                N::on_described(self, super::tree::Op::Edit(EditOp::Append), &mut a, &mut [b])?;
            }
            (Value::Array(_), Value::Array(_) | Value::Described(_)) => {
                self.edit(EditOp::Append, &mut a, &mut [b])?;
            }
            (Value::Map(entries), Value::Map(more)) => {
                self.make_room(4 * more.0.len())?;
                let len = entries.0.len();
                self.own(entries, 4 * len)?.0.extend(more.0.clone());
            }
            (Value::Text(text), Value::Text(_) | Value::Int(_)) => {
                let (more, len) = (self.text_of(&b)?, text.len() / 16);
                self.make_room(more.len() / 16)?;
                self.own(text, len)?.push_str(&more);
            }
            _ => return self.ask_library("+", None, &[a, b]),
        }
        Ok(a)
    }

    pub(super) fn on_number(
        &mut self,
        op: NumberOp,
        first: &Value<N>,
        others: &[Value<N>],
    ) -> Flow<Option<Value<N>>> {
        if let NumberOp::Function(function) = op {
            return self.on_numbers(function, first, others);
        }
        let Value::Int(number) = first else { return Ok(None) };
        let zero = N::constant(0);
        let negated = || zero.calculate(Arithmetic::Subtract, number).map(Value::Int);
        let is_even = || number.calculate(Arithmetic::Remainder, &N::constant(2))?.equal(&zero);
        Ok(Some(match (op, others) {
            (NumberOp::Negate, []) => negated()?,
            (NumberOp::Abs, []) if number.is_negative()? => negated()?,
            (NumberOp::Abs | NumberOp::Same, []) => first.clone(),
            (NumberOp::Sign, []) if number.is_negative()? => Value::int(-1),
            (NumberOp::Sign, []) => Value::int((!number.equal(&zero)?).into()),
            (NumberOp::IsOdd, []) => Value::Bool(!is_even()?),
            (NumberOp::IsEven, []) => Value::Bool(is_even()?),
            (NumberOp::IsZero, []) => Value::Bool(number.equal(&zero)?),
            (NumberOp::From, []) => Value::range(number.clone(), None, false),
            (NumberOp::Range, [Value::Int(end)]) => {
                Value::range(number.clone(), Some(end.clone()), false)
            }
            (NumberOp::Range, [Value::Int(end), Value::Int(step)]) => {
                let step = step.value()?;
                if step == 0 {
                    return Err(BAD_VALUES);
                }
                let (start, end) = (number.clone(), Some(end.clone()));
                Value::Range(Rc::new(Range { start, end, is_inclusive: false, step: Some(step) }))
            }
            _ => return Ok(None),
        }))
    }
}
