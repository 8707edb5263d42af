//! Making positions from symbolic heaps, and taking them apart. The code in `game::nim` is the
//! same as for real heaps.

use rhai::{Array, Dynamic, FnPtr};

use super::engine::{Allowed, Step, Takes};
use super::refusal::cannot_follow;
use super::subject::Subject;
use super::value::{self, Heaps, MoveList, heaps_in};
use super::{compare, decide};
use crate::game::{Rules, nim};
use crate::script::runtime::Runtime;
use crate::script::standard::arrays::sorted_by;
use crate::script::syntax::TUPLE;
use crate::script::{Outcome, builtins, explain, types};

pub(super) const ALLOWED: &[Allowed] = &[
    Allowed {
        names: &[
            "position",
            TUPLE,
            "xor_sum",
            "heaps",
            "get$heaps",
            "total",
            "get$total",
            "sorted",
        ],
        arity: 1..=usize::MAX,
        takes: Takes::Symbolic,
        run: |step, args| {
            if let ("sorted", [list]) = (step.name(), &*args)
                && let Some(items) = list.read_lock::<Array>()
            {
                return Ok(sorted_by(&items, |a, b| compare::is_less(b, a, step.runtime))?.into());
            }
            if let ("position", Some(rules), [_, _, ..]) =
                (step.name(), types::get::<Rules>(args[0]), &*args)
            {
                return value::position(&rules, only_position(&args[1..])?.stones.to_vec());
            }
            let p = only_position(args)?;
            match step.name().trim_start_matches("get$") {
                "xor_sum" => value::number(nim::xor_sum(&p.stones)?),
                "heaps" => Ok(p
                    .stones
                    .iter()
                    .cloned()
                    .map(value::number)
                    .collect::<Outcome<Array>>()?
                    .into()),
                "total" => value::number(nim::total(&p.stones)?),
                "sorted" => p.with(nim::sorted(&p.stones)?),
                _ => p.with(p.stones.to_vec()),
            }
        },
    },
    Allowed {
        names: &["same_heaps"],
        arity: 2..=2,
        takes: Takes::Symbolic,
        run: |step, args| {
            let (p, q) = (heaps_in(args[0])?, heaps_in(args[1])?);
            if p.rules.minds_order() || q.rules.minds_order() {
                return step.with_real_values(args);
            }
            Ok(nim::same_heaps(&p.stones, &q.stones)?.into())
        },
    },
    Allowed {
        names: &["with_heap"],
        arity: 3..=3,
        takes: Takes::Symbolic,
        run: |step, args| {
            let p = heaps_in(args[0])?;
            let heap = heap_index(step, args[1], &p)?;
            p.with(nim::with_heap(&p.stones, heap, value::stones(heap, args[2])?))
        },
    },
    Allowed {
        names: &["len", "get$len", "is_empty", "get$is_empty", "rules", "get$rules"],
        arity: 1..=1,
        takes: Takes::Anything,
        run: |step, args| match (
            step.name().trim_start_matches("get$"),
            types::get::<Heaps>(args[0]),
            types::get::<MoveList>(args[0]),
        ) {
            ("len", Some(p), _) => Ok(types::number(p.stones.len() as u64)),
            ("rules", Some(p), _) => Ok(Dynamic::from(p.rules)),
            ("len", _, Some(moves)) => value::number(moves.len()?),
            ("is_empty", _, Some(moves)) => Ok(moves.is_empty()?.into()),
            ("len" | "is_empty", ..) if args[0].is_array() || args[0].is_map() => {
                step.forward(args)
            }
            _ => step.with_real_values(args),
        },
    },
    Allowed {
        names: &["index$get$"],
        arity: 2..=2,
        takes: Takes::Symbolic,
        run: |step, args| match (value::as_heaps(args[0]), types::get::<MoveList>(args[0])) {
            (Some(p), _) => value::number(p.stones[heap_index(step, args[1], &p)?].clone()),
            (_, Some(moves)) => moves.get(value::number_in(args[1])?),
            _ => Err(cannot_follow().into()),
        },
    },
    // Rhai writes back what a method may have changed, and would pass over a missing setter.
    Allowed {
        names: &["index$set$", "set$heaps"],
        arity: 2..=3,
        takes: Takes::Symbolic,
        run: |step, args| {
            let old = match args {
                [list, index, _] => {
                    let context = step.context;
                    context.call_native_fn_raw(
                        "index$get$",
                        true,
                        &mut [list, &mut index.clone()],
                    )?
                }
                _ => args[0].clone(),
            };
            let is_unchanged = compare::is_equal(&old, args[args.len() - 1], step.runtime)?;
            if is_unchanged { Ok(Dynamic::UNIT) } else { Err(cannot_follow().into()) }
        },
    },
    Allowed {
        names: &["exists"],
        arity: 1..=1,
        takes: Takes::Anything,
        run: |step, args| {
            let engines = step.runtime.engines();
            let function = types::get::<FnPtr>(args[0]).ok_or_else(cannot_follow)?;
            let mut claim = Subject::new(
                step.runtime,
                &engines,
                step.context.global_runtime_state(),
                function,
            )?;
            Ok(decide::exists_in(step.attempt, &mut claim)?.into())
        },
    },
];

pub(super) fn only_position(args: &[&mut Dynamic]) -> Outcome<Heaps> {
    match args {
        [position] => heaps_in(position),
        heaps => value::heaps_of(heaps.iter().map(|heap| &**heap)),
    }
}

pub(super) fn heap_index(step: &Step<'_>, index: &Dynamic, p: &Heaps) -> Outcome<usize> {
    let index = value::made_real(index, step.runtime)?;
    builtins::heap_index(&index, p.stones.len()).ok_or_else(cannot_follow)?
}

/// The heaps that a strategy or a family gave, or `None` if real numbers would fail there too.
pub(super) fn handed(answer: Option<Dynamic>, runtime: &Runtime) -> Outcome<Option<Heaps>> {
    let is_heaps =
        |value: &Dynamic| !value.is_unit() && !value.is_bool() && !value.is::<MoveList>();
    match answer.filter(is_heaps).map(|value| heaps_in(&value)) {
        Some(Err(error)) if explain::blamed_on_values(&error, runtime).is_some() => Ok(None),
        heaps => heaps.transpose(),
    }
}
