//! Array functions in place of rhai's, which swallow errors or cannot be stopped.

use std::cmp::Ordering;

use rhai::{Array, Dynamic, FnPtr, NativeCallContext};

use super::compare::{is_equal, order};
use super::{Registry, argument, takes, target};
use crate::game::Position;
use crate::pure::sorted_by;
use crate::script::sandbox::callback::Callback;
use crate::script::sandbox::exception::{Blame, Exception};
use crate::script::sandbox::nesting::ITEM_BYTES;
use crate::script::sandbox::runtime::Runtime;
use crate::script::sandbox::{Outcome, types};
use crate::view::text;

pub(super) fn register(registry: &mut Registry<'_>) {
    for (in_place, copying, types) in [
        ("sort", "order", &takes![Array][..]),
        ("sort_desc", "order_desc", takes![Array]),
        ("sort", "order", takes![Array, FnPtr]),
        ("sort_by", "order_by", takes![Array, FnPtr]),
    ] {
        registry.reading(copying, types, move |runtime, context, args| {
            Ok(ordered(in_place == "sort_desc", runtime, context, args)?.into())
        });
        registry.changing(in_place, types, move |runtime, context, args| {
            *target::<Array>(args[0]) = ordered(in_place == "sort_desc", runtime, context, args)?;
            Ok(Dynamic::UNIT)
        });
    }
    registry.changing("dedup", takes![Array], dedup);
    registry.changing("dedup", takes![Array, FnPtr], dedup);
    registry.changing("pad", takes![Array, i64, Dynamic], pad);
    for types in [&takes![Array, Dynamic][..], takes![Array, Dynamic, i64]] {
        registry.reading("index_of", types, |runtime, _, args| {
            Ok(index_of(runtime, args)?.map_or(-1, |index| index as i64).into())
        });
    }
    registry.reading("contains", takes![Array, Dynamic], |runtime, _, args| {
        Ok(index_of(runtime, args)?.is_some().into())
    });
    registry.reading("contains", takes![Position, i64], |_, _, args| {
        let stones = u64::try_from(argument::<i64>(args[1]));
        Ok(stones.is_ok_and(|n| argument::<Position>(args[0]).heaps().contains(&n)).into())
    });
}

pub(crate) fn sorted(items: &[Dynamic], runtime: &Runtime) -> Outcome<Array> {
    sorted_by(items, |a, b| Ok(order(a, b, runtime)? == Some(Ordering::Greater)))
}

fn callback<'a>(context: &'a NativeCallContext<'_>, args: &[&mut Dynamic]) -> Option<Callback<'a>> {
    let function = types::get::<FnPtr>(args.get(1)?)?;
    Some(Callback::new(context.engine(), context.global_runtime_state(), function))
}

fn ordered(
    descending: bool,
    runtime: &Runtime,
    context: &NativeCallContext<'_>,
    args: &mut [&mut Dynamic],
) -> Outcome<Array> {
    let comparer = callback(context, args);
    let items = target::<Array>(args[0]);
    let Some(mut comparer) = comparer else {
        let mut sorted = sorted(&items, runtime)?;
        if descending {
            sorted.reverse();
        }
        return Ok(sorted);
    };
    sorted_by(&items, |a, b| {
        let answer = comparer.call([a.clone(), b.clone()])?;
        match answer.as_bool() {
            Ok(in_order) => Ok(!in_order),
            Err(_) if answer.is_int() || answer.is_float() => {
                Ok(order(&answer, &Dynamic::ZERO, runtime)? == Some(Ordering::Greater))
            }
            Err(_) => Err(bad_answer(&answer, "a.sort(|x, y| x - y)").into()),
        }
    })
}

fn dedup(runtime: &Runtime, context: &NativeCallContext<'_>, args: &mut [&mut Dynamic]) -> Outcome {
    let mut comparer = callback(context, args);
    let mut items = target::<Array>(args[0]);
    let mut kept = Array::new();
    for item in items.iter() {
        let is_repeat = match (kept.last(), &mut comparer) {
            (None, _) => false,
            (Some(last), None) => is_equal(last, item, runtime)?,
            (Some(last), Some(comparer)) => {
                let answer = comparer.call([last.clone(), item.clone()])?;
                answer.as_bool().map_err(|_| bad_answer(&answer, "a.dedup(|x, y| x == y)"))?
            }
        };
        if !is_repeat {
            kept.push(item.clone());
        }
    }
    *items = kept;
    Ok(Dynamic::UNIT)
}

fn bad_answer(answer: &Dynamic, example: &str) -> Exception {
    let answer = types::describe(answer);
    let message =
        text!("the comparing function gave {answer}", "比べる関数が{answer}を返しました"; answer);
    Exception::new(Blame::Code, message).hint(text!("For example: {example}", "例：{example}"))
}

fn pad(runtime: &Runtime, _: &NativeCallContext<'_>, args: &mut [&mut Dynamic]) -> Outcome {
    let (len, item) = (argument::<i64>(args[1]).max(0).cast_unsigned(), args[2].take());
    let mut items = target::<Array>(args[0]);
    let missing = len.saturating_sub(items.len() as u64);
    runtime.guard.room_for(missing.saturating_mul(ITEM_BYTES))?;
    let mut padding = Array::new();
    padding
        .try_reserve_exact(usize::try_from(missing).unwrap_or(usize::MAX))
        .map_err(|_| runtime.guard.out_of_memory())?;
    for _ in 0..missing {
        runtime.guard.steps(1)?;
        padding.push(item.clone());
    }
    if items.is_empty() {
        *items = padding;
    } else {
        items.append(&mut padding);
    }
    Ok(Dynamic::UNIT)
}

fn index_of(runtime: &Runtime, args: &mut [&mut Dynamic]) -> Outcome<Option<usize>> {
    let (wanted, start) = (args[1].take(), args.get(2).map_or(0, |start| argument::<i64>(start)));
    let items = target::<Array>(args[0]);
    let start = if start < 0 { start.saturating_add(items.len() as i64).max(0) } else { start };
    for (index, item) in items.iter().enumerate().skip(usize::try_from(start).unwrap_or(usize::MAX))
    {
        if is_equal(item, &wanted, runtime)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}
