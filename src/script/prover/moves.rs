//! Moves and who wins, on symbolic heaps.

use rhai::{Array, Dynamic, EvalAltResult, FnPtr};

use super::engine::{Allowed, Step, Takes};
use super::positions::{heap_index, only_position};
use super::refusal::{endless_moves, not_allowed};
use super::subject::Subject;
use super::value::{self, Heaps, MoveList, heaps_in, number_in};
use crate::game::{self, Heap, Kind, Rules, nim};
use crate::proof::{self, Number, Prover};
use crate::script::Outcome;

pub(super) const ALLOWED: &[Allowed] = &[
    Allowed {
        names: &["children_move", "xor_move"],
        arity: 1..=usize::MAX,
        takes: Takes::Symbolic,
        run: |step, args| {
            let p = only_position(args)?;
            p.rules.require_plain()?;
            let method = if step.name() == "xor_move" { nim::xor_move } else { nim::children_move };
            p.with(method(&p.stones)?)
        },
    },
    Allowed {
        names: &["moves", "children"],
        arity: 1..=usize::MAX,
        takes: Takes::Symbolic,
        run: |step, args| {
            let p = only_position(args)?;
            match listed_moves(&p)? {
                Some(moves) => array(&p, moves),
                None if p.rules.only_subtracts() => Ok(Dynamic::from(MoveList(p))),
                None => one_by_one(step, args, &p),
            }
        },
    },
    // Who wins at plain Nim is certified from the moves even for real heaps.
    Allowed {
        names: &[
            "is_losing_for_mover",
            "is_losing_by_search",
            "best_move",
            "winning_moves",
            "grundy",
        ],
        arity: 1..=usize::MAX,
        takes: Takes::Anything,
        run: |step, args| {
            let (p, prover) = (only_position(args)?, &step.attempt.prover);
            let is_real = p.stones.iter().all(|heap| heap.as_constant().is_some());
            let is_beyond = proof::require_provable(&p.rules).is_err()
                || (p.rules.most_heaps() > 1 && !step.name().starts_with("is_losing"));
            if is_beyond || (is_real && !p.rules.is_plain()) {
                return one_by_one(step, args, &p);
            }
            let is_losing = prover.is_losing(&p.rules, &p.stones)?;
            match step.name() {
                "grundy" if p.rules.is_misere() => Err(game::Error::MisereGrundy.into()),
                "grundy" => {
                    let values = p.stones.iter().map(|heap| prover.grundy(&p.rules, heap));
                    value::number(nim::xor_sum(&values.collect::<Result<Vec<_>, _>>()?)?)
                }
                "best_move" if p.rules.is_plain() => p.with(nim::xor_move(&p.stones)?),
                "best_move" => p.with(match winning_moves(prover, &p)?.into_iter().next() {
                    Some(stones) => stones,
                    None => nim::play_for_time(&p.stones, p.rules.least_take())?,
                }),
                "winning_moves" => array(&p, winning_moves(prover, &p)?),
                _ => Ok(is_losing.into()),
            }
        },
    },
    Allowed {
        names: &["is_move"],
        arity: 2..=2,
        takes: Takes::Symbolic,
        run: |step, args| {
            let (p, q) = (heaps_in(args[0])?, heaps_in(args[1])?);
            let from = if p.rules.is_plain() { &q } else { &p };
            if !from.rules.only_subtracts() {
                return one_by_one(step, args, from);
            }
            Ok(nim::is_move(&from.rules, &p.stones, &q.stones)?.into())
        },
    },
    Allowed {
        names: &["take"],
        arity: 3..=3,
        takes: Takes::Symbolic,
        run: |step, args| {
            let p = heaps_in(args[0])?;
            if !p.rules.only_subtracts() {
                return one_by_one(step, args, &p);
            }
            let (heap, stones) = (heap_index(step, args[1], &p)?, number_in(args[2])?);
            let stones = if stones.is_negative()? { Number::of(0) } else { stones };
            let next = nim::take(&p.stones, heap, &stones)?;
            if !nim::is_move(&p.rules, &p.stones, &next)? {
                // The error that is shown comes from real numbers.
                return Err(game::Error::TakeNothing.into());
            }
            p.with(next)
        },
    },
];

/// Leaves the call to the ordinary engine, if the heaps have few enough values for that.
fn one_by_one(step: &Step<'_>, args: &[&mut Dynamic], p: &Heaps) -> Outcome {
    for heap in p.stones.iter() {
        if !heap.has_few_values()? {
            proof::require_provable(&p.rules)?;
            return Err(not_allowed(step.name()).into());
        }
    }
    step.with_real_values(args)
}

fn array(p: &Heaps, moves: Vec<Vec<Number>>) -> Outcome {
    Ok(moves.into_iter().map(|stones| p.with(stones)).collect::<Outcome<Array>>()?.into())
}

/// The moves, if the rules keep their number small.
fn listed_moves(p: &Heaps) -> Outcome<Option<Vec<Vec<Number>>>> {
    let Some(takes) = proof::takes(&p.rules) else { return Ok(None) };
    let mut moves = Vec::new();
    for (heap, stones) in p.stones.iter().enumerate() {
        for take in takes.iter().copied().map(Number::of) {
            if stones.is_less(&take)? {
                break;
            }
            moves.push(nim::take(&p.stones, heap, &take)?);
        }
    }
    Ok(Some(moves))
}

/// For Nim, plain or misère, and for a subtraction game.
fn winning_moves(prover: &Prover, p: &Heaps) -> Outcome<Vec<Vec<Number>>> {
    let Some(moves) = listed_moves(p)? else {
        return Ok(nim::winning_moves(&p.stones, p.rules.is_misere())?);
    };
    let mut wins = Vec::new();
    for stones in moves {
        wins.extend(prover.is_losing(&p.rules, &stones)?.then_some(stones));
    }
    Ok(wins)
}

impl MoveList {
    pub(super) fn len(&self) -> Outcome<Number> {
        if *self.0.rules.kind() != Kind::Nim {
            return Err(endless_moves().into());
        }
        Ok(nim::total(&self.0.stones)?)
    }

    pub(super) fn is_empty(&self) -> Outcome<bool> {
        Ok(self.len()?.is(0)?)
    }

    pub(super) fn get(&self, index: Number) -> Outcome {
        let (p, len) = (&self.0, self.len()?);
        let mut index = if index.is_negative()? { index.plus(&len)? } else { index };
        if !index.is_negative()? {
            for (heap, stones) in p.stones.iter().enumerate() {
                if index.is_less(stones)? {
                    return p.with(nim::take(&p.stones, heap, &index.plus(&Number::of(1))?)?);
                }
                index = index.minus(stones)?;
            }
        }
        Err(EvalAltResult::ErrorArrayBounds(0, 0, rhai::Position::NONE).into())
    }

    /// `moves(p).some(f)` and `moves(p).all(f)`, as a question about some numbers of stones left.
    pub(super) fn quantify(&self, step: &Step<'_>, function: FnPtr) -> Outcome {
        let decisive = match step.name() {
            "some" => true,
            "all" => false,
            _ => return Err(endless_moves().into()),
        };
        let (p, engines) = (&self.0, step.runtime.engines());
        let mut test =
            Subject::new(step.runtime, &engines, step.context.global_runtime_state(), function)?;
        // A move in one heap needs only one new unknown at a time.
        let changed = if p.rules.most_heaps() == 1 { 1 } else { p.stones.len() };
        let mut is_found = false;
        for first in (0..p.stones.len()).step_by(changed) {
            is_found |= step.attempt.prover.exists(changed, |left| -> Outcome<bool> {
                let mut next = p.stones.to_vec();
                next[first..first + changed].clone_from_slice(left);
                if !nim::is_move(&p.rules, &p.stones, &next)? {
                    return Ok(false);
                }
                // Whether a real loop would reach a move that fails depends on the order, so none may.
                let answer =
                    test.symbolic([p.with(next)?])?.and_then(|answer| answer.as_bool().ok());
                Ok(answer.ok_or_else(|| not_allowed(step.name()))? == decisive)
            })?;
        }
        Ok((is_found == decisive).into())
    }
}

/// Whether a strategy that hands over `handed` at `heaps` moves legally and keeps any win.
pub(super) fn is_good_move(
    prover: &Prover,
    rules: &Rules,
    heaps: &[Number],
    handed: &[Number],
) -> Outcome<bool> {
    Ok(nim::is_move(rules, heaps, handed)?
        && (prover.is_losing(rules, handed)? || prover.is_losing(rules, heaps)?))
}
