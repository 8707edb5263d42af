//! `<<` and `>>` as multiplying and dividing by a power of two. Losing digits at the top is an error.

use rhai::{Dynamic, EvalAltResult, Position};

use super::{Registry, argument, takes};
use crate::script::sandbox::Outcome;
use crate::script::syntax::{POWER, SHIFT};

/// The count of a `>>=` that goes to the left. Rhai would let the digits at the top get lost.
#[derive(Clone)]
struct Leftward(i64);

pub(super) fn register(registry: &mut Registry<'_>) {
    registry.module.set_native_fn("<<", |number: i64, digits: i64| shifted(number, digits));
    registry
        .module
        .set_native_fn(">>", |number: i64, digits: i64| shifted(number, digits.saturating_neg()));
    registry.module.set_native_fn(POWER, |_: i64, digits: i64| match digits {
        0.. => shifted(1, digits),
        _ => Err(failure(format!("Integer raised to a negative power: 2 ** {digits}"))),
    });
    registry.module.set_native_fn(SHIFT, |(): (), count: Dynamic| {
        Ok(match count.as_int() {
            Ok(digits @ ..0) => Dynamic::from(Leftward(digits.saturating_neg())),
            _ => count,
        })
    });
    registry.changing(">>=", takes![i64, Leftward], |_, _, args| {
        let Leftward(digits) = argument(args[1]);
        *super::target::<i64>(args[0]) = shifted(argument(args[0]), digits)?;
        Ok(Dynamic::UNIT)
    });
}

/// To the left, or to the right for a negative count.
fn shifted(number: i64, digits: i64) -> Outcome<i64> {
    match digits {
        ..0 => Ok(number >> digits.unsigned_abs().min(63)),
        _ => i64::try_from(i128::from(number) << digits.min(64))
            .map_err(|_| failure("Shift overflow".to_owned())),
    }
}

fn failure(message: String) -> Box<EvalAltResult> {
    EvalAltResult::ErrorArithmetic(message, Position::NONE).into()
}
