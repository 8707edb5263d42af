//! Decimals in a proof. Each carries how far it may be from the true number, and a step whose answer
//! could depend on that is refused: for the computer, `1 - 0.5 ** 60` equals 1.

use std::rc::Rc;

use super::program::Program;
use crate::pure::{Exit, Flow, Reason, Value};
use crate::script::sandbox::standard::decimals::ROUNDING;

const TOO_CLOSE: Exit = Exit::Refuses(Reason::Rounding);
const COMPARISONS: [&str; 7] = ["==", "!=", "<", "<=", ">", ">=", "is_zero"];
/// If the arguments of one of these are exact and short, and its result is short, that is exact too.
const EXACT_IF_SHORT: [&str; 11] =
    ["+", "-", "*", "/", "%", "sqrt", "abs", "min", "max", "fraction", "to_float"];

#[derive(Clone, Copy)]
pub(super) struct Decimal {
    pub(super) value: f64,
    error: f64,
}

/// Whether it has at most 30 binary digits before the point, and 10 after it.
fn is_short(value: f64) -> bool {
    value.abs() < f64::from(1 << 30) && (value * 1024.0).fract() == 0.0
}

/// The most that one step loses when it gives this value.
fn last_digits(value: f64) -> f64 {
    2.0 * f64::EPSILON * value.abs() + f64::MIN_POSITIVE
}

impl Decimal {
    /// One that was typed, or worked out before the proof began.
    pub(super) fn given(value: f64) -> Self {
        Self { value, error: if is_short(value) { 0.0 } else { last_digits(value) } }
    }

    fn inside(value: &Value<i64>) -> Option<Self> {
        let Value::Foreign(value) = value else { return None };
        value.downcast_ref().copied()
    }

    /// What any number is to a function of decimals.
    fn of_number(number: &Value<i64>) -> Option<Self> {
        let Value::Int(whole) = *number else { return Self::inside(number) };
        let (value, fits) = (whole as f64, whole.unsigned_abs() >> f64::MANTISSA_DIGITS == 0);
        Some(Self { value, error: if fits { 0.0 } else { last_digits(value) } })
    }

    fn is_exact(self) -> bool {
        self.error == 0.0
    }

    fn is_plain(self) -> bool {
        self.is_exact() && is_short(self.value)
    }

    /// Whether rounding could hide which of the two is larger.
    fn is_close_to(self, other: Self) -> bool {
        let error = self.error + other.error;
        error > 0.0 && (self.value - other.value).abs() <= error
    }

    fn is_close_to_a_multiple_of(self, other: Self) -> bool {
        let times = (self.value / other.value).round();
        let value = times * other.value;
        let nearest = Self { value, error: times.abs() * other.error + last_digits(value) };
        !(self.is_exact() && other.is_exact()) && self.is_close_to(nearest)
    }
}

impl From<Decimal> for Value<i64> {
    fn from(decimal: Decimal) -> Self {
        Self::Foreign(Rc::new(Box::new(decimal)))
    }
}

fn holds_a_decimal(value: &Value<i64>, is_wanted: fn(Decimal) -> bool) -> bool {
    match value {
        Value::Array(items) => items.iter().any(|item| holds_a_decimal(item, is_wanted)),
        Value::Map(entries) => entries.0.values().any(|item| holds_a_decimal(item, is_wanted)),
        _ => Decimal::inside(value).is_some_and(is_wanted),
    }
}

/// Whether the function jumps between the least and the most that its arguments may be.
fn is_on_an_edge(name: &str, numbers: &[Decimal]) -> bool {
    let zero = Decimal::given(0.0);
    match (name, numbers) {
        ("is_zero", [a]) | ("/", [_, a]) | ("**", [a, _]) => a.is_close_to(zero),
        ("%", [a, b]) => b.is_close_to(zero) || a.is_close_to_a_multiple_of(*b),
        ("fraction", [a]) => a.is_close_to_a_multiple_of(Decimal::given(1.0)),
        (_, [a, b]) => COMPARISONS.contains(&name) && a.is_close_to(*b),
        _ => false,
    }
}

/// How much the step itself may have lost.
fn own_error(name: &str, numbers: &[Decimal], result: f64) -> f64 {
    let is_of_nothing = ["*", "/"].contains(&name)
        && numbers.iter().any(|number| number.is_exact() && number.value == 0.0)
        && result == 0.0;
    let is_whole_power = name == "**"
        && numbers.iter().all(|number| number.value >= 0.0 && number.value.fract() == 0.0);
    let is_exact = ROUNDING.contains(&name)
        || is_of_nothing
        || (is_whole_power || EXACT_IF_SHORT.contains(&name))
            && numbers.iter().all(|number| number.is_plain())
            && is_short(result);
    if is_exact { 0.0 } else { last_digits(result) }
}

impl Program {
    pub(super) fn call_minding_rounding(
        &self,
        name: &str,
        arguments: &mut [Value<i64>],
        changes_first: bool,
    ) -> Flow<Value<i64>> {
        let numbers: Option<Vec<_>> = arguments.iter().map(Decimal::of_number).collect();
        let Some(numbers) = numbers else {
            // No error is followed through a list, so there must be none, and none made by adding.
            if arguments.iter().any(|value| holds_a_decimal(value, |one| !one.is_plain())) {
                return Err(TOO_CLOSE);
            }
            return self.call_native(name, arguments, changes_first);
        };
        let given = arguments.to_vec();
        let result = self.call_native(name, arguments, changes_first)?;
        let decimal = Decimal::inside(&result);
        if decimal.is_none() && given.iter().all(|number| matches!(number, Value::Int(_))) {
            return Ok(result);
        }
        // No function changes a decimal in place, but its error was lost on the way.
        arguments.clone_from_slice(&given);
        let plain_name = name.trim_start_matches("get$");
        if is_on_an_edge(plain_name, &numbers) {
            return Err(TOO_CLOSE);
        }
        let mut spread: f64 = 0.0;
        for mut extreme in extremes(&given, &numbers) {
            let other = self.call_native(name, &mut extreme, false).map_err(|exit| match exit {
                Exit::Stopped => exit,
                _ => TOO_CLOSE,
            })?;
            match (&result, &other, decimal.zip(Decimal::inside(&other))) {
                (.., Some((a, b))) if b.value.is_finite() => {
                    spread = spread.max((a.value - b.value).abs());
                }
                (Value::Int(a), Value::Int(b), _) if a == b => {}
                (Value::Bool(a), Value::Bool(b), _) if a == b => {}
                _ => return Err(TOO_CLOSE),
            }
        }
        match decimal {
            Some(Decimal { value, .. }) if value.is_finite() => {
                Ok(Decimal { value, error: spread + own_error(plain_name, &numbers, value) }.into())
            }
            Some(_) => Err(TOO_CLOSE),
            None => Ok(result),
        }
    }
}

/// Each way to put the least or the most that it may be in place of every rounded argument.
fn extremes(arguments: &[Value<i64>], numbers: &[Decimal]) -> Vec<Vec<Value<i64>>> {
    let mut all = vec![arguments.to_vec()];
    for (index, number) in numbers.iter().enumerate().filter(|(_, number)| !number.is_exact()) {
        let ends =
            [(number.value - number.error).next_down(), (number.value + number.error).next_up()];
        for mut one in std::mem::take(&mut all) {
            for end in ends {
                one[index] = Decimal::given(end).into();
                all.push(one.clone());
            }
        }
    }
    if all.len() == 1 { Vec::new() } else { all }
}
