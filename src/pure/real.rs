//! The evaluator on the numbers that a script has.

use std::convert::Infallible;

use super::exit::{BAD_VALUES, CANNOT_FOLLOW, NOT_ALLOWED, OVERFLOW};
use super::tree::{Arithmetic, For, GameOp, Op};
use super::{Exit, Flow, Heaps, Integer, Machine, Value};
use crate::game::Heap;

impl Heap for i64 {
    type Error = Exit;

    #[inline(always)]
    fn of(stones: u64) -> Self {
        stones.cast_signed()
    }

    fn plus(&self, other: &Self) -> Flow<Self> {
        self.checked_add(*other).ok_or(OVERFLOW)
    }

    fn minus(&self, other: &Self) -> Flow<Self> {
        self.checked_sub(*other).ok_or(OVERFLOW)
    }

    fn xor(&self, other: &Self) -> Flow<Self> {
        Ok(self ^ other)
    }

    fn is_less(&self, other: &Self) -> Flow<bool> {
        Ok(self < other)
    }

    fn is_equal(&self, other: &Self) -> Flow<bool> {
        Ok(self == other)
    }

    fn is_odd(&self) -> Flow<bool> {
        Ok(self % 2 != 0)
    }
}

/// To divide by one of these takes no division, and it is what students divide by most.
#[inline(always)]
fn is_a_power_of_two(number: i64) -> bool {
    number > 0 && number & (number - 1) == 0
}

/// Rounds down. The divisor is not zero.
#[inline(always)]
fn floor_quotient(a: i64, b: i64) -> Option<i64> {
    if is_a_power_of_two(b) {
        return Some(a >> b.trailing_zeros());
    }
    let towards_zero = a.checked_div(b)?;
    let was_rounded_up = (a < 0) != (b < 0) && a % b != 0;
    Some(towards_zero - i64::from(was_rounded_up))
}

/// It has the sign of the divisor, which is not zero.
#[inline(always)]
fn floor_remainder(a: i64, b: i64) -> i64 {
    if is_a_power_of_two(b) {
        return a & (b - 1);
    }
    let rest = a.wrapping_rem(b);
    if rest != 0 && (rest < 0) != (b < 0) { rest + b } else { rest }
}

#[inline(never)]
fn power(base: i64, exponent: i64) -> Option<i64> {
    base.checked_pow(exponent.try_into().ok()?)
}

/// To the left, or to the right for a negative count.
#[inline(never)]
fn shifted(number: i64, digits: i64) -> Option<i64> {
    match digits {
        ..0 => Some(number >> digits.unsigned_abs().min(63)),
        _ => i64::try_from(i128::from(number) << digits.min(64)).ok(),
    }
}

impl Integer for i64 {
    type List = Infallible;
    type State = ();

    const IS_SYMBOLIC: bool = false;

    #[inline(always)]
    fn constant(value: i64) -> Self {
        value
    }

    #[inline(always)]
    fn as_constant(&self) -> Option<i64> {
        Some(*self)
    }

    #[inline(always)]
    fn value(&self) -> Flow<i64> {
        Ok(*self)
    }

    #[inline(always)]
    fn less(&self, other: &Self) -> Flow<bool> {
        Ok(self < other)
    }

    #[inline(always)]
    fn equal(&self, other: &Self) -> Flow<bool> {
        Ok(self == other)
    }

    #[inline(always)]
    fn calculate(&self, operation: Arithmetic, other: &Self) -> Flow<Self> {
        let (a, b) = (*self, *other);
        match operation {
            Arithmetic::Add => a.checked_add(b),
            Arithmetic::Subtract => a.checked_sub(b),
            Arithmetic::Multiply => a.checked_mul(b),
            Arithmetic::Divide | Arithmetic::Remainder if b == 0 => return Err(BAD_VALUES),
            Arithmetic::Divide => floor_quotient(a, b),
            Arithmetic::Remainder => Some(floor_remainder(a, b)),
            Arithmetic::Power if b < 0 => return Err(BAD_VALUES),
            Arithmetic::Power => power(a, b),
            Arithmetic::And => Some(a & b),
            Arithmetic::Or => Some(a | b),
            Arithmetic::Xor => Some(a ^ b),
            Arithmetic::ShiftLeft => shifted(a, b),
            Arithmetic::ShiftRight => shifted(a, b.saturating_neg()),
        }
        .ok_or(OVERFLOW)
    }

    #[inline(always)]
    fn lift(_: &mut Machine<'_, Self>, value: &Value<i64>) -> Flow<Value<Self>> {
        Ok(value.copy())
    }

    fn play(
        machine: &mut Machine<'_, Self>,
        op: GameOp,
        heaps: &Heaps<Self>,
        others: &[Value<Self>],
    ) -> Flow<Option<Value<Self>>> {
        let (position, context) = (heaps.real()?, machine.library.context());
        Ok(Some(match (op, others) {
            (GameOp::Moves, []) => {
                let mut moves = Vec::new();
                position.find_move(context, |next| {
                    moves.push(heaps.with_real(next));
                    Ok(false)
                })?;
                Value::array(moves)
            }
            (GameOp::Take, [heap, Value::Int(stones)]) => {
                let Some(heap) = heaps.index(heap)? else { return Ok(None) };
                (&position.take(heap, (*stones).max(0).cast_unsigned(), context)?).into()
            }
            (GameOp::IsMove, [Value::Position(to)]) => {
                let to = to.real()?;
                let is_plain = heaps.rules.is_plain();
                let from = if is_plain { to.with_heaps(position.heaps()) } else { position };
                Value::Bool(from.is_move(&to, context)?)
            }
            (GameOp::IsLosing, []) => Value::Bool(position.is_losing(context)?),
            (GameOp::BestMove, []) => (&position.best_move(context)?).into(),
            (GameOp::WinningMoves, []) => {
                Value::array(position.winning_moves(context)?.iter().map(Value::from).collect())
            }
            (GameOp::Grundy, []) => Value::Int(Self::of(position.grundy(context)?)),
            _ => return Ok(None),
        }))
    }

    fn exists(_: &mut Machine<'_, Self>, _: &Value<Self>, _: bool) -> Flow<bool> {
        Err(NOT_ALLOWED)
    }

    #[inline]
    fn describe_loop(
        _: &mut Machine<'_, Self>,
        _: &For,
        _: &Value<Self>,
    ) -> Flow<Option<Value<Self>>> {
        Ok(None)
    }

    fn on_described(
        _: &mut Machine<'_, Self>,
        _: Op,
        _: &mut Value<Self>,
        _: &mut [Value<Self>],
    ) -> Flow<Value<Self>> {
        Err(CANNOT_FOLLOW)
    }

    fn item(_: &mut Machine<'_, Self>, list: &Infallible, _: &Self) -> Flow<Value<Self>> {
        match *list {}
    }

    fn is_gathering(list: &Infallible) -> bool {
        match *list {}
    }
}
