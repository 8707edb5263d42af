//! Operators, and the functions of numbers.

use std::rc::Rc;

use super::exit::BAD_VALUES;
use super::texts::joins_a_text;
use super::tree::{Arithmetic, EditOp, NumberOp, Operator};
use super::value::Entries;
use super::{Flow, Integer, Machine, Range, Value};

impl<N: Integer> Value<N> {
    pub(crate) fn range(start: N, end: Option<N>, is_inclusive: bool) -> Self {
        Self::Range(Rc::new(Range { start, end, is_inclusive, step: None }))
    }
}

impl<N: Integer> Machine<'_, N> {
    #[inline(never)]
    pub(super) fn combined(
        &mut self,
        operator: Operator,
        a: Value<N>,
        b: Value<N>,
    ) -> Flow<Value<N>> {
        let (a, b) = match (a, b) {
            (Value::Int(a), Value::Int(b)) => (a, b),
            (a, b) => return self.operate(operator, a, b),
        };
        match operator {
            Operator::Arithmetic(operation) => a.calculate(operation, &b).map(Value::Int),
            Operator::Equal => a.equal(&b).map(Value::Bool),
            Operator::NotEqual => a.equal(&b).map(|equal| Value::Bool(!equal)),
            Operator::Less => a.less(&b).map(Value::Bool),
            Operator::LessOrEqual => b.less(&a).map(|less| Value::Bool(!less)),
            Operator::Greater => b.less(&a).map(Value::Bool),
            Operator::GreaterOrEqual => a.less(&b).map(|less| Value::Bool(!less)),
            Operator::Range => Ok(Value::range(a, Some(b), false)),
            Operator::InclusiveRange => Ok(Value::range(a, Some(b), true)),
        }
    }

    #[inline(never)]
    pub(super) fn operate(
        &mut self,
        operator: Operator,
        a: Value<N>,
        b: Value<N>,
    ) -> Flow<Value<N>> {
        if let Some(value) = self.on_decimals(operator, &a, &b) {
            return Ok(value);
        }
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
            None => self.ask_library(operator.symbol(), &[a, b]),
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
            (Value::Map(entries), Value::Map(more)) => self.merge(entries, more)?,
            (Value::Text(text), _) if joins_a_text(&b) => self.add_to_text(text, &b)?,
            (Value::Int(_) | Value::Char(_), Value::Text(_)) => {
                let mut text = self.text_of(&a)?;
                self.add_to_text(&mut text, &b)?;
                return Ok(Value::Text(text));
            }
            _ => return self.ask_library("+", &[a, b]),
        }
        Ok(a)
    }

    pub(super) fn merge(&mut self, entries: &mut Rc<Entries<N>>, more: &Entries<N>) -> Flow<()> {
        self.make_room(4 * more.0.len())?;
        let len = entries.0.len();
        self.own(entries, 4 * len)?.0.extend(more.0.clone());
        Ok(())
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
