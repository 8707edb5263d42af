//! The array functions that look at items or call back, for arrays that hold symbolic values.

use rhai::{Array, Dynamic, FnPtr};

use super::compare::{is_equal, is_less};
use super::engine::{Allowed, Step, Takes};
use super::numbers;
use super::refusal::{cannot_follow, endless_moves, not_allowed};
use super::value::{self, MoveList, number_in};
use crate::game::Heap;
use crate::proof::Number;
use crate::script::callback::Callback;
use crate::script::standard::arrays::sorted_by;
use crate::script::{Outcome, types};

pub(super) const ALLOWED: &[Allowed] = &[
    Allowed {
        names: &["sort", "sort_by", "sort_desc", "order", "order_by", "order_desc", "dedup"],
        arity: 1..=2,
        takes: Takes::Anything,
        run: |step, args| {
            let changed =
                if step.name() == "dedup" { dedup(step, args)? } else { ordered(step, args)? };
            if step.name().starts_with("order") {
                return Ok(changed.into());
            }
            if args[0].is_read_only() {
                return Err(cannot_follow().into());
            }
            *args[0].write_lock::<Array>().ok_or_else(cannot_follow)? = changed;
            Ok(Dynamic::UNIT)
        },
    },
    Allowed {
        names: &["sum", "min", "max"],
        arity: 1..=usize::MAX,
        takes: Takes::Symbolic,
        run: |step, args| {
            let items = match args {
                [list] => value::items(list).ok_or_else(|| refused(step, list))??,
                _ => args.iter().map(|arg| arg.flatten_clone()).collect(),
            };
            if step.name() == "sum" {
                let add = |sum: Number, item| Outcome::Ok(sum.plus(&number_in(item)?)?);
                return value::number(items.iter().try_fold(Number::of(0), add)?);
            }
            let better = |best, item| {
                let (a, b) = if step.name() == "min" { (item, best) } else { (best, item) };
                Outcome::Ok(if is_less(a, b, step.runtime)? { item } else { best })
            };
            let (first, rest) = items.split_first().ok_or_else(cannot_follow)?;
            Ok(rest.iter().try_fold(first, better)?.clone())
        },
    },
    Allowed {
        names: &["contains"],
        arity: 2..=2,
        takes: Takes::Symbolic,
        run: |step, args| {
            if let Some(ends) = numbers::ends(args[0]) {
                let ((start, end), n) = (ends?, number_in(args[1])?);
                return Ok((!n.is_less(&start)? && n.is_less(&end)?).into());
            }
            if args[0].is_map() {
                *args[1] = value::made_real(args[1], step.runtime)?;
                return step.forward(args);
            }
            let items = value::items(args[0])
                .filter(|_| args[0].is_array() || value::as_number(args[1]).is_some());
            Ok(index_of(step, &items.ok_or_else(|| refused(step, args[0]))??, args[1])?
                .is_some()
                .into())
        },
    },
    Allowed {
        names: &["index_of", "map", "filter", "some", "all", "find", "for_each"],
        arity: 2..=2,
        takes: Takes::Anything,
        run: |step, args| match (types::get::<FnPtr>(args[1]), types::get::<MoveList>(args[0])) {
            (Some(function), Some(moves)) => moves.quantify(step, function),
            (Some(function), None) => with_each(step, args[0], &function),
            (None, _) if step.name() == "index_of" && !args[1].is_string() => {
                let index = index_of(step, &array(step, args[0])?, args[1])?;
                Ok(index.map_or(-1, |index| index as i64).into())
            }
            (None, _) => Err(not_allowed(step.name()).into()),
        },
    },
    Allowed {
        names: &["reduce"],
        arity: 2..=3,
        takes: Takes::Anything,
        run: |step, args| {
            let function = types::get::<FnPtr>(args[1]).ok_or_else(cannot_follow)?;
            let start = args.get(2).map_or(Dynamic::UNIT, |start| start.flatten_clone());
            let mut items = args[0].write_lock::<Array>().ok_or_else(|| not_allowed("reduce"))?;
            items.iter_mut().zip(0_i64..).try_fold(start, |sum, (item, index)| {
                function.call_raw_with_extra_args(
                    "reduce",
                    step.context,
                    Some(item),
                    [sum],
                    [index.into()],
                    Some(1),
                )
            })
        },
    },
];

fn refused(step: &Step<'_>, list: &Dynamic) -> Box<rhai::EvalAltResult> {
    if list.is::<MoveList>() { endless_moves() } else { not_allowed(step.name()) }.into()
}

fn array(step: &Step<'_>, value: &Dynamic) -> Outcome<Array> {
    types::get(value).ok_or_else(|| refused(step, value))
}

fn comparer<'a>(step: &'a Step<'_>, args: &[&mut Dynamic]) -> Outcome<Option<Callback<'a>>> {
    let wants_one = step.name().ends_with("_by");
    match args.get(1).map(|function| types::get::<FnPtr>(function)) {
        None if !wants_one => Ok(None),
        Some(Some(function)) if !step.name().ends_with("_desc") => Ok(Some(Callback::new(
            step.context.engine(),
            step.context.global_runtime_state(),
            function,
        ))),
        _ => Err(not_allowed(step.name()).into()),
    }
}

fn ordered(step: &Step<'_>, args: &[&mut Dynamic]) -> Outcome<Array> {
    let mut comparer = comparer(step, args)?;
    let mut sorted = sorted_by(&array(step, args[0])?, |a, b| match &mut comparer {
        None => is_less(b, a, step.runtime),
        Some(comparer) => {
            let answer = comparer.call([a.clone(), b.clone()])?;
            answer.as_bool().map_or_else(
                |_| is_less(&Dynamic::ZERO, &answer, step.runtime),
                |in_order| Ok(!in_order),
            )
        }
    })?;
    if step.name().ends_with("_desc") {
        sorted.reverse();
    }
    Ok(sorted)
}

fn dedup(step: &Step<'_>, args: &[&mut Dynamic]) -> Outcome<Array> {
    let mut comparer = comparer(step, args)?;
    let mut kept = Array::new();
    for item in array(step, args[0])? {
        let is_repeat = match (kept.last(), &mut comparer) {
            (None, _) => false,
            (Some(last), None) => is_equal(last, &item, step.runtime)?,
            (Some(last), Some(comparer)) => comparer
                .call([last.clone(), item.clone()])?
                .as_bool()
                .map_err(|_| cannot_follow())?,
        };
        if !is_repeat {
            kept.push(item);
        }
    }
    Ok(kept)
}

fn index_of(step: &Step<'_>, items: &[Dynamic], wanted: &Dynamic) -> Outcome<Option<usize>> {
    for (index, item) in items.iter().enumerate() {
        if is_equal(item, wanted, step.runtime)? {
            return Ok(Some(index));
        }
    }
    Ok(None)
}

/// Calls `function` as rhai's own `map`, `filter` and the rest do.
fn with_each(step: &Step<'_>, list: &mut Dynamic, function: &FnPtr) -> Outcome {
    let name = step.name();
    if name == "for_each" && list.is_read_only() {
        return Err(cannot_follow().into());
    }
    let mut items = list.write_lock::<Array>().ok_or_else(|| not_allowed(name))?;
    let mut results = Array::new();
    for (item, index) in items.iter_mut().zip(0_i64..) {
        let as_argument = (name != "for_each").then_some(0);
        let answer = function.call_raw_with_extra_args(
            name,
            step.context,
            Some(item),
            [],
            [index.into()],
            as_argument,
        )?;
        match (name, answer.as_bool().unwrap_or(false)) {
            ("map", _) => results.push(answer),
            ("filter", true) => results.push(item.clone()),
            ("find", true) => return Ok(item.clone()),
            ("index_of", true) => return Ok(index.into()),
            ("some", answer @ true) | ("all", answer @ false) => return Ok(answer.into()),
            _ => {}
        }
    }
    Ok(match name {
        "map" | "filter" => results.into(),
        "index_of" => Dynamic::NEGATIVE_ONE,
        "some" | "all" => (name == "all").into(),
        _ => Dynamic::UNIT,
    })
}
