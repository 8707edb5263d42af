//! The Nim built-ins on symbolic heaps. They run the same code in `game::nim` as on real ones.

use rhai::{Array, Dynamic, FnPtr, Position};

use super::engine::{Allowed, Step, Takes};
use super::refusal::{cannot_follow, endless_moves, not_allowed};
use super::subject::Subject;
use super::value::{self, Heaps, MoveList, heaps_in, number_in};
use super::{compare, decide};
use crate::game::{Heap, Rules, nim};
use crate::proof::{Number, Prover};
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
            "children_move",
            "xor_move",
            "moves",
            "children",
        ],
        arity: 1..=usize::MAX,
        takes: Takes::Symbolic,
        run: |step, args| {
            if let ("sorted", [list]) = (step.name(), &*args)
                && let Some(items) = list.read_lock::<Array>()
            {
                return Ok(sorted_by(&items, |a, b| compare::is_less(b, a, step.runtime))?.into());
            }
            let heaps = only_position(args)?;
            match step.name().trim_start_matches("get$") {
                "xor_sum" => value::number(nim::xor_sum(&heaps)?),
                "heaps" => {
                    Ok(heaps.into_iter().map(value::number).collect::<Outcome<Array>>()?.into())
                }
                "total" => value::number(nim::total(&heaps)?),
                "sorted" => value::position(nim::sorted(&heaps)?),
                "children_move" => value::position(nim::children_move(&heaps)?),
                "xor_move" => value::position(nim::xor_move(&heaps)?),
                "moves" | "children" => Ok(Dynamic::from(MoveList(Heaps(heaps.into())))),
                _ => value::position(heaps),
            }
        },
    },
    // Who wins is certified from the moves even for real heaps.
    Allowed {
        names: &["is_losing_for_mover", "is_losing_by_search", "best_move", "winning_moves"],
        arity: 1..=usize::MAX,
        takes: Takes::Anything,
        run: |step, args| {
            let heaps = only_position(args)?;
            let is_losing = step.attempt.prover.is_losing(&heaps)?;
            match step.name() {
                "best_move" => value::position(nim::xor_move(&heaps)?),
                "winning_moves" => Ok(nim::winning_moves(&heaps)?
                    .into_iter()
                    .map(value::position)
                    .collect::<Outcome<Array>>()?
                    .into()),
                _ => Ok(is_losing.into()),
            }
        },
    },
    Allowed {
        names: &["is_move", "same_heaps"],
        arity: 2..=2,
        takes: Takes::Symbolic,
        run: |step, args| {
            let test = if step.name() == "is_move" { nim::is_move } else { nim::same_heaps };
            Ok(test(&heaps_in(args[0])?, &heaps_in(args[1])?)?.into())
        },
    },
    Allowed {
        names: &["take", "with_heap"],
        arity: 3..=3,
        takes: Takes::Symbolic,
        run: |step, args| {
            let heaps = heaps_in(args[0])?;
            let heap = heap_index(step, args[1], heaps.len())?;
            if step.name() == "with_heap" {
                return value::position(nim::with_heap(
                    &heaps,
                    heap,
                    value::stones(heap, args[2])?,
                ));
            }
            let stones = number_in(args[2])?;
            value::position(nim::take(
                &heaps,
                heap,
                &if stones.is_negative()? { Number::of(0) } else { stones },
            )?)
        },
    },
    Allowed {
        names: &["len", "get$len", "is_empty", "get$is_empty", "rules", "get$rules"],
        arity: 1..=1,
        takes: Takes::Anything,
        run: |step, args| match (
            step.name().trim_start_matches("get$"),
            types::get(args[0]),
            types::get(args[0]),
        ) {
            ("len", Some(Heaps(heaps)), _) => Ok(types::number(heaps.len() as u64)),
            ("rules", Some(_), _) => Ok(Dynamic::from(Rules::Nim)),
            ("len", _, Some(MoveList(Heaps(heaps)))) => value::number(nim::total(&heaps)?),
            ("is_empty", _, Some(MoveList(Heaps(heaps)))) => Ok(nim::total(&heaps)?.is(0)?.into()),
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
        run: |step, args| match (value::as_heaps(args[0]), types::get(args[0])) {
            (Some(heaps), _) => {
                value::number(heaps[heap_index(step, args[1], heaps.len())?].clone())
            }
            (_, Some(MoveList(Heaps(heaps)))) => {
                let index = number_in(args[1])?;
                let index =
                    if index.is_negative()? { index.plus(&nim::total(&heaps)?)? } else { index };
                let out_of_bounds = || rhai::EvalAltResult::ErrorArrayBounds(0, 0, Position::NONE);
                value::position(nth_move(&heaps, index)?.ok_or_else(out_of_bounds)?)
            }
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

fn only_position(args: &[&mut Dynamic]) -> Outcome<Vec<Number>> {
    match args {
        [position] => heaps_in(position),
        heaps => value::heaps_of(heaps.iter().map(|heap| &**heap)),
    }
}

fn heap_index(step: &Step<'_>, index: &Dynamic, heaps: usize) -> Outcome<usize> {
    let index = value::made_real(index, step.runtime)?;
    builtins::heap_index(&index, heaps).ok_or_else(cannot_follow)?
}

/// The move that `moves` would list at `index`, if it lists that many.
fn nth_move(heaps: &[Number], mut index: Number) -> Outcome<Option<Vec<Number>>> {
    if index.is_negative()? {
        return Ok(None);
    }
    for (heap, stones) in heaps.iter().enumerate() {
        if index.is_less(stones)? {
            return Ok(Some(nim::take(heaps, heap, &index.plus(&Number::of(1))?)?));
        }
        index = index.minus(stones)?;
    }
    Ok(None)
}

/// `moves(p).some(f)` and `moves(p).all(f)`, as a question about some number of stones left.
pub(super) fn quantify(
    step: &Step<'_>,
    MoveList(Heaps(heaps)): &MoveList,
    function: FnPtr,
) -> Outcome {
    let decisive = match step.name() {
        "some" => true,
        "all" => false,
        _ => return Err(endless_moves().into()),
    };
    let engines = step.runtime.engines();
    let mut test =
        Subject::new(step.runtime, &engines, step.context.global_runtime_state(), function)?;
    let mut is_found = false;
    for (heap, stones) in heaps.iter().enumerate() {
        is_found |= step.attempt.prover.exists(1, |left| -> Outcome<bool> {
            if !left[0].is_less(stones)? {
                return Ok(false);
            }
            // Whether a real loop would reach a move that fails depends on the order, so none may.
            let answer =
                test.symbolic([value::position(nim::with_heap(heaps, heap, left[0].clone()))?])?;
            Ok(answer
                .and_then(|answer| answer.as_bool().ok())
                .ok_or_else(|| not_allowed(step.name()))?
                == decisive)
        })?;
    }
    Ok((is_found == decisive).into())
}

/// Whether a strategy that hands over `handed` at `heaps` moves legally and keeps any win.
pub(super) fn is_good_move(prover: &Prover, heaps: &[Number], handed: &[Number]) -> Outcome<bool> {
    Ok(nim::is_move(heaps, handed)? && (prover.is_losing(handed)? || prover.is_losing(heaps)?))
}

/// The heaps that a strategy or a family gave, or `None` if real numbers would fail there too.
pub(super) fn handed(answer: Option<Dynamic>, runtime: &Runtime) -> Outcome<Option<Vec<Number>>> {
    let is_heaps =
        |value: &Dynamic| !value.is_unit() && !value.is_bool() && !value.is::<MoveList>();
    match answer.filter(is_heaps).map(|value| heaps_in(&value)) {
        Some(Err(error)) if explain::blamed_on_values(&error, runtime).is_some() => Ok(None),
        heaps => heaps.transpose(),
    }
}
