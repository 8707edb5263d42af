//! `(0..10).map(…)` and its like. They do what they do on the array of those numbers, without making it.

use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic, FnPtr, NativeCallContext};

use super::stepping::Stepping;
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
        for types in
            [takes![Range<i64>, FnPtr], takes![RangeInclusive<i64>, FnPtr], takes![Stepping, FnPtr]]
        {
            registry.reading(name, types, move |runtime, context, args| {
                let numbers = Numbers::of(args[0]).expect("registered for ranges");
                with_each(op, numbers, &argument(args[1]), runtime, context)
            });
        }
    }
}

/// The numbers of a range of any kind.
#[derive(Clone, Copy)]
pub(crate) struct Numbers {
    first: i128,
    step: i128,
    count: i128,
}

impl Numbers {
    pub(crate) fn of(value: &Dynamic) -> Option<Self> {
        if let Some(range) = types::get::<Range<i64>>(value) {
            Some(Self::before(range.end.into(), range.start, 1))
        } else if let Some(range) = types::get::<RangeInclusive<i64>>(value) {
            Some(Self::before(i128::from(*range.end()) + 1, *range.start(), 1))
        } else {
            let Stepping { next, end, step } = types::get(value)?;
            Some(Self::before(end.into(), next, step))
        }
    }

    fn before(end: i128, first: i64, step: i64) -> Self {
        let (first, step) = (i128::from(first), i128::from(step));
        let distance = ((end - first) * step.signum()).max(0);
        Self { first, step, count: (distance + step.abs() - 1) / step.abs() }
    }

    fn at(self, index: i128) -> i128 {
        self.first + index * self.step
    }

    /// `None` if it is too large.
    pub(crate) fn sum(self) -> Option<i64> {
        let twice = self.count.checked_mul(self.first + self.at(self.count - 1))?;
        i64::try_from(twice / 2).ok()
    }
}

fn with_each(
    op: EachOp,
    numbers: Numbers,
    function: &FnPtr,
    runtime: &Runtime,
    context: &NativeCallContext<'_>,
) -> Outcome {
    let mut results = Array::new();
    for index in 0..numbers.count {
        runtime.guard.steps(8)?;
        let (name, mut item) = (context.fn_name(), Dynamic::from_int(numbers.at(index) as i64));
        let index = [Dynamic::from_int(index as i64)];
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
