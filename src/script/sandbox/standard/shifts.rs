//! `<<` and `>>` as multiplying and dividing by a power of two. Losing digits at the top is an error.

use rhai::{EvalAltResult, Position};

use super::Registry;
use crate::script::Outcome;
use crate::script::syntax::POWER;

pub(super) fn register(registry: &mut Registry<'_>) {
    registry.module.set_native_fn("<<", |number: i64, digits: i64| shifted(number, digits));
    registry
        .module
        .set_native_fn(">>", |number: i64, digits: i64| shifted(number, digits.saturating_neg()));
    registry.module.set_native_fn(POWER, |_: i64, digits: i64| match digits {
        0.. => shifted(1, digits),
        _ => Err(failure(format!("Integer raised to a negative power: 2 ** {digits}"))),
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
