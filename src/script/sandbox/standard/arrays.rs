//! Array functions in place of rhai's, which swallow errors or cannot be stopped.

use std::cmp::Ordering;

use rhai::{Array, Dynamic, EvalAltResult, FnPtr, ImmutableString, NativeCallContext};

use super::compare::{is_equal, order};
use super::parts::{offset, place_in};
use super::{Registry, argument, function_in, takes, target};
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
        ("sort", "order", takes![Array, ImmutableString]),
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
    registry.changing("dedup", takes![Array, ImmutableString], dedup);
    registry.changing("pad", takes![Array, i64, Dynamic], pad);
    register_items(registry);
    // Rhai would first take a text for the name of a function to search with.
    for types in [
        &takes![Array, Dynamic][..],
        takes![Array, Dynamic, i64],
        takes![Array, ImmutableString],
        takes![Array, ImmutableString, i64],
    ] {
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

/// Rhai's own pass over an item that is not there.
fn register_items(registry: &mut Registry<'_>) {
    registry.changing("remove", takes![Array, i64], |_, _, args| {
        let index = argument(args[1]);
        let mut items = target::<Array>(args[0]);
        let place = place_in(items.len(), index).ok_or_else(|| nothing_to_remove(index))?;
        Ok(items.remove(place))
    });
    registry.changing("set", takes![Array, i64, Dynamic], |_, _, args| {
        let (index, item) = (argument(args[1]), args[2].take());
        let mut items = target::<Array>(args[0]);
        let missing = EvalAltResult::ErrorArrayBounds(items.len(), index, rhai::Position::NONE);
        let place = place_in(items.len(), index).ok_or(missing)?;
        items[place] = item;
        Ok(Dynamic::UNIT)
    });
    for (name, index) in [("shift", 0), ("pop", -1)] {
        registry.changing(name, takes![Array], move |_, _, args| {
            let mut items = target::<Array>(args[0]);
            let place = place_in(items.len(), index).ok_or_else(|| nothing_left(name))?;
            Ok(items.remove(place))
        });
    }
}

fn nothing_to_remove(index: i64) -> Exception {
    let message = text!(
        "there is no item number {index} to remove",
        "{index}番の中身はないので、取りのぞけません"
    );
    Exception::new(Blame::Index, message).hint(text!(
        "`remove` takes the number of an item, from 0. To leave out the value {index}, write xs = xs.filter(|x| x != {index});",
        "`remove` には、0 から数えた番号を渡します。{index} という値をのぞくなら xs = xs.filter(|x| x != {index}); と書きます。"
    ))
}

fn nothing_left(name: &str) -> Exception {
    let message = text!(
        "`{name}` has nothing to take out of an empty list",
        "中身のないリストからは、`{name}` で取り出せません"
    );
    Exception::new(Blame::Index, message).hint(text!(
        "Test for that first with .is_empty().",
        "先に .is_empty() で、空かどうかを調べてください。"
    ))
}

pub(crate) fn sorted(items: &[Dynamic], runtime: &Runtime) -> Outcome<Array> {
    sorted_by(items, |a, b| Ok(order(a, b, runtime)? == Some(Ordering::Greater)))
}

fn callback<'a>(
    context: &'a NativeCallContext<'_>,
    args: &[&mut Dynamic],
) -> Outcome<Option<Callback<'a>>> {
    let function = args.get(1).map(|function| function_in(function)).transpose()?;
    Ok(function
        .map(|function| Callback::new(context.engine(), context.global_runtime_state(), function)))
}

fn ordered(
    descending: bool,
    runtime: &Runtime,
    context: &NativeCallContext<'_>,
    args: &mut [&mut Dynamic],
) -> Outcome<Array> {
    let comparer = callback(context, args)?;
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
    let mut comparer = callback(context, args)?;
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
    for (index, item) in items.iter().enumerate().skip(offset(items.len(), start)) {
        if is_equal(item, &wanted, runtime)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}
