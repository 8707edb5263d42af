//! The commonest sums on decimals. The rest, and all of those in a proof, are the library's.

use std::cmp::Ordering;

use super::tree::{Arithmetic, Operator};
use super::{Integer, Machine, Value};

/// As in rhai, rounding noise does not count: 0.1 + 0.2 equals 0.3. Only NaN has no place.
pub(crate) fn order_of_decimals(a: f64, b: f64) -> Option<Ordering> {
    let is_noise = (a - b).abs() <= f64::EPSILON * a.abs().min(b.abs()) && (a - b).is_finite();
    if is_noise { Some(Ordering::Equal) } else { a.partial_cmp(&b) }
}

/// `None` unless one of the two is a decimal, and the other a number.
#[inline(always)]
fn as_decimals<N: Integer>(a: &Value<N>, b: &Value<N>) -> Option<(f64, f64)> {
    match (a.as_of::<i64>()?, b.as_of::<i64>()?) {
        (Value::Decimal(a), Value::Decimal(b)) => Some((*a, *b)),
        (Value::Decimal(a), Value::Int(b)) => Some((*a, *b as f64)),
        (Value::Int(a), Value::Decimal(b)) => Some((*a as f64, *b)),
        _ => None,
    }
}

#[inline(always)]
pub(super) fn decimal_sum<N: Integer>(
    operator: Operator,
    a: &Value<N>,
    b: &Value<N>,
) -> Option<f64> {
    let (a, b) = as_decimals(a, b)?;
    match operator {
        Operator::Arithmetic(Arithmetic::Add) => Some(a + b),
        Operator::Arithmetic(Arithmetic::Subtract) => Some(a - b),
        Operator::Arithmetic(Arithmetic::Multiply) => Some(a * b),
        Operator::Arithmetic(Arithmetic::Divide) => Some(a / b),
        _ => None,
    }
}

impl<N: Integer> Machine<'_, N> {
    #[inline]
    pub(super) fn on_decimals(
        &self,
        operator: Operator,
        a: &Value<N>,
        b: &Value<N>,
    ) -> Option<Value<N>> {
        if let Some(sum) = decimal_sum(operator, a, b) {
            return Some(Value::Decimal(sum));
        }
        let (a, b) = as_decimals(a, b)?;
        let compared = |test: fn(Ordering) -> bool| {
            self.library.judged_a_decimal();
            order_of_decimals(a, b).is_some_and(test)
        };
        Some(match operator {
            Operator::Equal => Value::Bool(compared(Ordering::is_eq)),
            Operator::NotEqual => Value::Bool(!compared(Ordering::is_eq)),
            Operator::Less => Value::Bool(compared(Ordering::is_lt)),
            Operator::LessOrEqual => Value::Bool(compared(Ordering::is_le)),
            Operator::Greater => Value::Bool(compared(Ordering::is_gt)),
            Operator::GreaterOrEqual => Value::Bool(compared(Ordering::is_ge)),
            Operator::Arithmetic(_) | Operator::Range | Operator::InclusiveRange => return None,
        })
    }
}
