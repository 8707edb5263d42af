//! Products, divisors, powers and digits of unknown numbers.

use super::lists::{Item, List};
use crate::game::Heap;
use crate::proof::{Limit, Number, Piece};
use crate::pure::exit::BAD_VALUES;
use crate::pure::tree::Arithmetic;
use crate::pure::{Flow, Machine, NumberFunction, Value, numbers};

/// The highest power of an unknown number that is multiplied out.
const MAX_EXPONENT: i128 = 5;
/// The digits of a number with no more than these are all worked out.
const EXACT_DIGITS: u32 = 2;

/// Whether the number cannot be tried value by value, and the proof can go on without that.
fn is_left_open(number: &Number) -> Flow<bool> {
    Ok(!number.has_few_values()? && number.may_doubt())
}

fn magnitude(number: &Number) -> Flow<Number> {
    Ok(if number.is_negative()? { number.times(-1)? } else { number.clone() })
}

/// `2 ** k` or `a << k`, where the power itself is the unknown.
pub(super) fn known_power(a: &Number, operation: Arithmetic, b: &Number) -> Flow<Option<Number>> {
    let factor = match (operation, a.as_constant()) {
        (Arithmetic::Power, Some(2)) => 1,
        (Arithmetic::ShiftLeft, Some(factor)) => factor,
        _ => return Ok(None),
    };
    Ok(b.known_power_of_two()?.map(|power| power.times(factor)).transpose()?)
}

/// The result in a proof in doubt. `None` if it can be had exactly, or not at all.
pub(super) fn in_doubt(a: &Number, operation: Arithmetic, b: &Number) -> Flow<Option<Number>> {
    let is_fixed = |number: &Number| number.as_constant().is_some();
    Ok(Some(match operation {
        Arithmetic::Multiply if !is_fixed(b) && is_left_open(a)? && is_left_open(b)? => {
            a.product(b)?
        }
        Arithmetic::Divide | Arithmetic::Remainder if is_left_open(b)? => match operation {
            _ if b.is(0)? => return Err(BAD_VALUES),
            Arithmetic::Divide => a.quotient_by(b)?,
            _ => a.remainder_by(b)?,
        },
        Arithmetic::Power if is_left_open(b)? => b.power_of(a.value()?)?,
        Arithmetic::Power if is_left_open(a)? => {
            let exponent = i128::from(b.value()?);
            if !(1..=MAX_EXPONENT).contains(&exponent) {
                return Ok(None);
            }
            (1..exponent).try_fold(a.clone(), |power, _| power.product(a))?
        }
        Arithmetic::ShiftLeft if is_left_open(b)? => b.power_of(2)?.times(a.value()?.into())?,
        _ => return Ok(None),
    }))
}

fn gcd(a: &Number, b: &Number) -> Flow<Number> {
    if a.as_constant().is_some() || b.as_constant().is_some() {
        return numbers::gcd(a, b);
    }
    for (divisor, other) in [(a, b), (b, a)] {
        if divisor.has_few_values()? {
            return numbers::gcd(other, &Number::constant(divisor.value()?));
        }
    }
    if !a.may_doubt() {
        return Err(Limit::Values.into());
    }
    let (a, b) = (magnitude(a)?, magnitude(b)?);
    // A small number has few values from here on.
    if a.is_small()? || b.is_small()? { gcd(&a, &b) } else { Ok(Number::gcd(&a, &b)?) }
}

impl Machine<'_, Number> {
    /// A function that is not named here is followed as it is written, which is never wrong.
    pub(super) fn for_many_values(
        &mut self,
        function: NumberFunction,
        numbers: &[Number],
    ) -> Flow<Option<Item>> {
        use NumberFunction::{Digits, Gcd, Golden, IsFibonacci, IsPrime};
        Ok(Some(match (function, numbers) {
            (Gcd, [a, b]) => Value::Int(gcd(a, b)?),
            (Golden, [n]) if !n.has_few_values()? => Value::Int(n.golden()?),
            (IsFibonacci, [n]) if !n.has_few_values()? => Value::Bool(n.is_fibonacci()?),
            (IsPrime, [n]) if !n.has_few_values()? => Value::Bool(n.is_prime()?),
            (Digits, [n]) if !n.has_few_values()? => self.digits(n)?,
            _ => return Ok(None),
        }))
    }

    fn digits(&mut self, number: &Number) -> Flow<Item> {
        let number = magnitude(number)?;
        let digit = |place: u32| -> Flow<Item> {
            Ok(Value::Int(number.floor_quotient(10_i128.pow(place))?.remainder(10)?))
        };
        for length in 1..=EXACT_DIGITS {
            if number.is_less(&Number::constant(10_i128.pow(length)))? {
                return Ok(Value::array((0..length).rev().map(digit).collect::<Flow<_>>()?));
            }
        }
        if !number.may_doubt() {
            return Err(Limit::Values.into());
        }
        // The last digit is known. The others may be any.
        self.state.has_described = true;
        let any = self.prover().counting(&Number::of(0), Some(&Number::of(10)), 1)?;
        let item = Value::Int(any.item);
        let mut digits =
            List::of([Piece { choices: any.choices.unsure(), order: Vec::new(), item }]);
        digits.add_part([self.single(digit(0)?, Vec::new())?]);
        digits.digits_of = Some(number);
        Ok(digits.into_value())
    }
}
