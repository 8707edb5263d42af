//! `(0..10).map(…)` and its like. They do what they do on the array of those numbers, without making it.

use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic, FnPtr, NativeCallContext};

use super::{Registry, argument, takes};
use crate::pure::tree::EachOp;
use crate::script::sandbox::runtime::Runtime;
use crate::script::sandbox::{Outcome, types};

pub(super) fn register(registry: &mut Registry<'_>) {
    for (name, op) in [
        ("map", EachOp::Map),
        ("filter", EachOp::Filter),
        ("some", EachOp::Some),
        ("all", EachOp::All),
    ] {
        for types in [takes![Range<i64>, FnPtr], takes![RangeInclusive<i64>, FnPtr]] {
            registry.reading(name, types, move |runtime, context, args| {
                let numbers = numbers(args[0]).expect("registered for ranges");
                with_each(op, numbers, &argument(args[1]), runtime, context)
            });
        }
    }
}

/// The numbers of a range of either kind.
pub(crate) fn numbers(value: &Dynamic) -> Option<Range<i128>> {
    let open = |range: Range<i64>| range.start.into()..range.end.into();
    let closed = |range: RangeInclusive<i64>| (*range.start()).into()..i128::from(*range.end()) + 1;
    types::get(value).map(open).or_else(|| types::get(value).map(closed))
}

fn with_each(
    op: EachOp,
    numbers: Range<i128>,
    function: &FnPtr,
    runtime: &Runtime,
    context: &NativeCallContext<'_>,
) -> Outcome {
    let mut results = Array::new();
    for (index, number) in (0_i64..).zip(numbers) {
        runtime.guard.steps(8)?;
        let (name, mut item) = (context.fn_name(), Dynamic::from_int(number as i64));
        let index = [index.into()];
        let answer = function.call_raw_with_extra_args(
            name,
            context,
            Some(&mut item),
            [],
            index,
            Some(0),
        )?;
        match (op, answer.as_bool() == Ok(true)) {
            (EachOp::Map, _) => results.push(answer),
            (EachOp::Filter, true) => results.push(item),
            (EachOp::Some, true) => return Ok(true.into()),
            (EachOp::All, false) => return Ok(false.into()),
            _ => {}
        }
    }
    Ok(match op {
        EachOp::Some | EachOp::All => (op == EachOp::All).into(),
        _ => results.into(),
    })
}
