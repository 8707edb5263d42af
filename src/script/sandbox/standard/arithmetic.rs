//! Division that rounds down, as in school, and shifts that cannot lose digits unnoticed.

use std::ops::Div;

use rhai::{Dynamic, EvalAltResult, Position};

use super::{Registry, argument, takes};
use crate::pure::tree::Arithmetic;
use crate::pure::{Exit, Integer};
use crate::script::sandbox::Outcome;
use crate::script::syntax::OPERAND;

/// The right side of `/=` or its like. Rhai would do the sum its own way if it saw a number there.
#[derive(Clone)]
struct Operand(Dynamic);

const OPERATORS: [(&str, Arithmetic); 4] = [
    ("/", Arithmetic::Divide),
    ("%", Arithmetic::Remainder),
    ("<<", Arithmetic::ShiftLeft),
    (">>", Arithmetic::ShiftRight),
];

pub(super) fn register(registry: &mut Registry<'_>) {
    let module = &mut *registry.module;
    module.set_native_fn(OPERAND, |value: Dynamic| Ok(Dynamic::from(Operand(value))));
    for (symbol, sum) in [("/", f64::div as fn(f64, f64) -> f64), ("%", decimal_remainder)] {
        module.set_native_fn(symbol, move |a: f64, b: f64| Ok(sum(a, b)));
        module.set_native_fn(symbol, move |a: i64, b: f64| Ok(sum(a as f64, b)));
        module.set_native_fn(symbol, move |a: f64, b: i64| Ok(sum(a, b as f64)));
    }
    for (symbol, operation) in OPERATORS {
        registry.module.set_native_fn(symbol, move |a: i64, b: i64| whole(a, symbol, operation, b));
        let assignment = format!("{symbol}=");
        registry.changing(&assignment, takes![Dynamic, Operand], move |_, context, args| {
            let Operand(mut right) = argument(args[1]);
            *args[0] = match (args[0].as_int(), right.as_int()) {
                (Ok(a), Ok(b)) => whole(a, symbol, operation, b)?.into(),
                _ => context.call_native_fn_raw(symbol, true, &mut [args[0], &mut right])?,
            };
            Ok(Dynamic::UNIT)
        });
    }
}

/// The errors are worded as rhai's own, so that one explanation serves both.
fn whole(a: i64, symbol: &str, operation: Arithmetic, b: i64) -> Outcome<i64> {
    a.calculate(operation, &b).map_err(|exit| {
        let cause = if matches!(exit, Exit::Fails(_)) { "Division by zero" } else { "An overflow" };
        EvalAltResult::ErrorArithmetic(format!("{cause}: {a} {symbol} {b}"), Position::NONE).into()
    })
}

/// It has the sign of the divisor, as that of whole numbers has.
fn decimal_remainder(a: f64, b: f64) -> f64 {
    let rest = a % b;
    if rest != 0.0 && (rest < 0.0) != (b < 0.0) { rest + b } else { rest }
}
