//! Rhai's arithmetic on symbolic numbers.

use std::any::TypeId;

use rhai::{Dynamic, EvalAltResult, Module, Position};

use super::engine::{Allowed, Step, Takes};
use super::refusal::{self, cannot_follow};
use super::value::{self, MoveList, Span, number_in};
use crate::game::Heap;
use crate::proof::Number;
use crate::script::{Outcome, types};

pub(super) const ALLOWED: &[Allowed] = &[
    Allowed {
        names: &["+", "-", "*", "/", "%", "**", "&", "|", "^", "<<", ">>"],
        arity: 2..=2,
        takes: Takes::Symbolic,
        run: |step, args| match (value::as_number(args[0]), value::as_number(args[1])) {
            (Some(a), Some(b)) => binary(step, args, &a, &b),
            _ if args.iter().all(|arg| arg.is_array()) || args.iter().all(|arg| arg.is_map()) => {
                step.forward(args)
            }
            _ => step.with_real_values(args),
        },
    },
    Allowed {
        names: &[
            "-",
            "+",
            "abs",
            "sign",
            "to_int",
            "is_odd",
            "is_even",
            "is_zero",
            "get$is_odd",
            "get$is_even",
            "get$is_zero",
        ],
        arity: 1..=1,
        takes: Takes::Symbolic,
        run: |step, args| {
            let n = number_in(args[0])?;
            match step.name().trim_start_matches("get$") {
                "-" => value::number(n.times(-1)?),
                "abs" if n.is_negative()? => value::number(n.times(-1)?),
                "sign" if n.is_negative()? => Ok(Dynamic::NEGATIVE_ONE),
                "sign" => Ok(i64::from(!n.is(0)?).into()),
                "is_odd" => Ok(n.is_odd()?.into()),
                "is_even" => Ok((!n.is_odd()?).into()),
                "is_zero" => Ok(n.is(0)?.into()),
                _ => value::number(n),
            }
        },
    },
    Allowed {
        names: &["..", "..=", "range"],
        arity: 2..=2,
        takes: Takes::Symbolic,
        run: |step, args| {
            let (start, end) = (number_in(args[0])?, number_in(args[1])?);
            Ok(match step.name() {
                "..=" => Dynamic::from(Span::<true>(start, end)),
                _ => Dynamic::from(Span::<false>(start, end)),
            })
        },
    },
];

fn binary(step: &Step<'_>, args: &[&mut Dynamic], a: &Number, b: &Number) -> Outcome {
    let divisor =
        || match b.value()? {
            0 => Err(EvalAltResult::ErrorArithmetic("Division by zero".to_owned(), Position::NONE)
                .into()),
            divisor => Outcome::Ok(i128::from(divisor)),
        };
    let result = match step.name() {
        "+" => a.plus(b)?,
        "-" => a.minus(b)?,
        "*" if a.as_constant().is_none() && b.has_few_values()? => a.times(b.value()?.into())?,
        "*" if a.has_few_values()? => b.times(a.value()?.into())?,
        "*" => return Err(refusal::two_unknowns_multiplied().into()),
        "/" => a.quotient(divisor()?)?,
        "%" => a.remainder(divisor()?)?,
        "&" => a.bit_and(b)?,
        "|" => a.bit_or(b)?,
        "^" => a.bit_xor(b)?,
        shift @ ("<<" | ">>") => match (shift == "<<", b.value()?) {
            (is_left, digits @ -62..=62) if is_left == (digits >= 0) => {
                a.times(1 << digits.abs())?
            }
            (_, digits @ -62..=62) => a.floor_quotient(1 << digits.abs())?,
            _ => return Err(cannot_follow().into()),
        },
        _ => return step.with_real_values(args),
    };
    if step.attempt.is_eager && result.has_few_values()? {
        Ok(result.value()?.into())
    } else {
        value::number(result)
    }
}

/// The first number of a range, and the first one past it.
pub(super) fn ends(range: &Dynamic) -> Option<Outcome<(Number, Number)>> {
    let real = |start: i64, end: i64| (Number::constant(start), Number::constant(end));
    let exclusive = types::get(range).map(|Span::<false>(start, end)| (start, end));
    let exclusive =
        exclusive.or_else(|| types::get(range).map(|r: std::ops::Range<i64>| real(r.start, r.end)));
    let inclusive = types::get(range).map(|Span::<true>(start, end)| (start, end));
    let inclusive = inclusive.or_else(|| {
        types::get(range).map(|r: std::ops::RangeInclusive<i64>| real(*r.start(), *r.end()))
    });
    exclusive
        .map(Ok)
        .or_else(|| inclusive.map(|(start, end)| Ok((start, end.plus(&Number::of(1))?))))
}

pub(super) fn register_loops(module: &mut Module) {
    for span in [TypeId::of::<Span<false>>(), TypeId::of::<Span<true>>()] {
        module.set_iter_result(span, |span| {
            let item = move |index: u64| {
                let (start, end) = ends(&span).ok_or_else(cannot_follow)??;
                let item = start.plus(&Number::of(index))?;
                item.is_less(&end)?.then(|| value::number(item)).transpose()
            };
            Box::new((0..).map(item).map_while(Outcome::transpose))
        });
    }
    module.set_iter_result(TypeId::of::<MoveList>(), |_| {
        Box::new(std::iter::once(Err(refusal::endless_moves().into())))
    });
}
