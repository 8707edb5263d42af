//! Rhai's functions of decimals, for whole numbers too.

use rhai::packages::{BasicIteratorPackage, Package};
use rhai::{Dynamic, Engine, EvalAltResult, Position, Scope};

use super::{Registry, argument, takes};
use crate::script::sandbox::Outcome;

/// These leave a whole number as it is.
pub(crate) const ROUNDING: [&str; 4] = ["floor", "ceiling", "round", "int"];
const OF_ONE: [&str; 19] = [
    "sqrt",
    "exp",
    "ln",
    "log",
    "fraction",
    "sin",
    "cos",
    "tan",
    "asin",
    "acos",
    "atan",
    "sinh",
    "cosh",
    "tanh",
    "asinh",
    "acosh",
    "atanh",
    "to_radians",
    "to_degrees",
];
const OF_TWO: [&str; 3] = ["log", "atan", "hypot"];

pub(super) fn register(registry: &mut Registry<'_>) {
    register_judgements(registry);
    for name in ROUNDING {
        registry.module.set_getter_fn(name, |number: &mut i64| Ok(*number));
        registry.reading(name, takes![i64], |_, _, args| Ok(args[0].clone()));
    }
    let (one, pairs) = (takes![i64], [takes![i64, i64], takes![i64, f64], takes![f64, i64]]);
    let of_one = OF_ONE.map(|name| (name, &one[..]));
    let of_two = pairs.iter().flat_map(|types| OF_TWO.map(|name| (name, &types[..])));
    for (name, types) in of_one.into_iter().chain(of_two) {
        registry.reading(name, types, move |_, context, args| {
            let decimal =
                |value: &Dynamic| value.as_int().map_or(value.clone(), |n| (n as f64).into());
            let mut decimals: Vec<Dynamic> = args.iter().map(|value| decimal(value)).collect();
            context.call_native_fn_raw(name, false, &mut decimals.iter_mut().collect::<Vec<_>>())
        });
    }
}

type Judgement = fn(f64) -> Result<Dynamic, String>;

/// Rhai's own `range(from, to, step)`. Its type is private, so an engine with nothing else makes it.
fn decimal_range(args: &[&mut Dynamic]) -> Outcome {
    let (mut engine, mut scope) = (Engine::new_raw(), Scope::new());
    BasicIteratorPackage::new().register_into_engine(&mut engine);
    for (name, value) in ["from", "to", "step"].into_iter().zip(args) {
        scope.push(name, argument::<f64>(value));
    }
    engine.eval_expression_with_scope(&mut scope, "range(from, to, step)").map_err(|mut error| {
        error.clear_position();
        error
    })
}

/// Besides a comparison, a `switch` and the writing of text, these are what makes something else of a
/// decimal. They do as rhai's do, and tell a proof that it may rest on rounding.
fn register_judgements(registry: &mut Registry<'_>) {
    registry.reading("range", takes![f64, f64, f64], |runtime, _, args| {
        runtime.doubts.judged_a_decimal();
        decimal_range(args)
    });
    let judgements: [(&[&str], Judgement); 7] = [
        (&["is_zero", "get$is_zero"], |x| Ok((x == 0.0).into())),
        (&["is_nan", "get$is_nan"], |x| Ok(x.is_nan().into())),
        (&["is_finite", "get$is_finite"], |x| Ok(x.is_finite().into())),
        (&["is_infinite", "get$is_infinite"], |x| Ok(x.is_infinite().into())),
        (&["to_string", "to_debug"], |x| Ok(Dynamic::from(x).to_string().into())),
        (&["sign"], |x| match x.partial_cmp(&0.0) {
            Some(order) => Ok((order as i64).into()),
            None => Err("Sign of NaN is undefined".to_owned()),
        }),
        (&["to_int"], |x| match x.abs() > i64::MAX as f64 {
            true => Err(format!("Integer overflow: to_int({x})")),
            false => Ok((x as i64).into()),
        }),
    ];
    for (names, judge) in judgements {
        for name in names {
            registry.reading(name, takes![f64], move |runtime, _, args| {
                runtime.doubts.judged_a_decimal();
                judge(argument(args[0])).map_err(|message| {
                    EvalAltResult::ErrorArithmetic(message, Position::NONE).into()
                })
            });
        }
    }
}
