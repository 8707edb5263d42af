//! Guesses a short table from small cases, as a child would. Nothing here is trusted.

use std::collections::BTreeMap;

use super::{Condition, Moves};
use crate::game::order::SmallestFirst;
use crate::proof::{Linear, Result, takes};

/// Moves that take or leave fewer stones than this may each need a row of their own.
const EDGE: u128 = 16;
const MODULI: [u128; 8] = [1, 2, 3, 4, 6, 8, 12, 16];
/// How many members of a family are tried.
const MEMBERS: usize = 64;
const MAX_SINGLE_ROWS: usize = 32;

/// For the moves that meet `condition`, hand over these heaps.
#[derive(Clone)]
pub(super) struct Guess {
    pub(super) condition: Condition,
    pub(super) handed: Vec<Linear>,
}

/// One move with real numbers. `left` and `taken` are about the first heap that it cuts.
struct Sample {
    /// The parameters, then the stones left.
    inputs: Vec<u128>,
    received: Vec<u128>,
    left: u128,
    taken: u128,
}

/// Rows for single moves come first, as they are the exceptions to the general ones.
pub(super) fn guesses(moves: &Moves<'_>) -> Result<Vec<Guess>> {
    let samples = samples(moves)?;
    if moves.cut.len() > 1 {
        return rules_by_least_heap(moves, &samples);
    }
    let Some(general) = general_rules(moves, &samples)? else { return Ok(Vec::new()) };
    let mut tried = Vec::new();
    let heap = &moves.case.heaps[moves.cut[0]];
    let mut singles: Vec<Guess> = Vec::new();
    for sample in &samples {
        let mut rules = singles.iter().chain(&general);
        let rule = rules.find(|rule| meets(moves, &rule.condition, sample));
        if singles.len() >= MAX_SINGLE_ROWS || rule.is_some_and(|rule| works(moves, rule, sample)) {
            continue;
        }
        for left in
            [heap.shifted(-sample.taken.cast_signed())?, Linear::of(sample.left.cast_signed())]
        {
            if tried.contains(&left) {
                continue;
            }
            tried.push(left.clone());
            let condition = Condition::Equals(left);
            let is_open = |sample: &&Sample| {
                !singles.iter().any(|rule| meets(moves, &rule.condition, sample))
            };
            let alike: Vec<&Sample> = samples
                .iter()
                .filter(|other| meets(moves, &condition, other))
                .filter(is_open)
                .collect();
            if let Some(rule) = rule_for(moves, condition, &alike)? {
                singles.push(rule);
                break;
            }
        }
    }
    singles.extend(general);
    Ok(singles)
}

/// For a move in several heaps: one reply, or one for each heap that may be left smallest.
fn rules_by_least_heap(moves: &Moves<'_>, samples: &[Sample]) -> Result<Vec<Guess>> {
    let count = moves.cut.len();
    let conditions = (0..count).map(|index| Condition::Least { index, count });
    let mut rules = Vec::new();
    for condition in std::iter::once(Condition::Any).chain(conditions) {
        let alike: Vec<&Sample> = samples.iter().filter(|s| meets(moves, &condition, s)).collect();
        rules.extend(rule_for(moves, condition, &alike)?);
    }
    Ok(rules)
}

/// Moves from the smallest members and from some larger ones, those that take least first.
fn samples(moves: &Moves<'_>) -> Result<Vec<Sample>> {
    let (case, solver) = (moves.case, &moves.prover.solver);
    let Some(first) = case.region.smallest(case.parameters, &solver.budget)? else {
        return Ok(Vec::new());
    };
    let step_from = |gap: u128| {
        let first = &first;
        move |steps: Vec<u64>| {
            first
                .iter()
                .zip(steps)
                .map(|(start, step)| start + gap + u128::from(step))
                .collect::<Vec<_>>()
        }
    };
    let members = |gap| {
        let nearby = SmallestFirst::new(case.parameters, 1_000).take(1_000).map(step_from(gap));
        nearby.filter(|parameters| case.region.contains(parameters))
    };
    let mut samples = Vec::new();
    for parameters in members(0).take(MEMBERS / 2).chain(members(6 * EDGE).take(MEMBERS / 2)) {
        let stones = solver.evaluate(&case.heaps[moves.cut[0]], &parameters)?.cast_unsigned();
        let lefts: Vec<Vec<u128>> = if moves.cut.len() == 1 {
            let near_the_top = stones.saturating_sub(4 * EDGE).max(3 * EDGE)..stones;
            let is_tried = |left: &u128| {
                *left < 3 * EDGE || stones - left <= EDGE || takes(moves.rules).is_some()
            };
            (0..stones.min(3 * EDGE))
                .chain(near_the_top)
                .filter(is_tried)
                .map(|n| vec![n])
                .collect()
        } else {
            let tuples = SmallestFirst::new(moves.cut.len(), 7).take(MEMBERS);
            tuples.map(|tuple| tuple.into_iter().map(u128::from).collect()).collect()
        };
        for lefts in lefts {
            let (left, inputs) = (lefts[0], [&parameters[..], &lefts].concat());
            if moves.region.contains(&inputs) {
                let received = solver.stones(&moves.received, &inputs)?;
                samples.push(Sample { inputs, received, left, taken: stones - left });
            }
        }
    }
    solver.budget.spend(100 * samples.len())?;
    samples.sort_by_key(|sample| sample.taken);
    Ok(samples)
}

/// One reply for each remainder, with the least modulus that serves the moves far from both ends.
fn general_rules(moves: &Moves<'_>, samples: &[Sample]) -> Result<Option<Vec<Guess>>> {
    let far: Vec<&Sample> = samples
        .iter()
        .filter(|sample| sample.left >= EDGE && sample.taken > EDGE && takes(moves.rules).is_none())
        .collect();
    'moduli: for modulus in MODULI {
        let mut classes: BTreeMap<u128, Vec<&Sample>> = BTreeMap::new();
        far.iter()
            .for_each(|sample| classes.entry(sample.left % modulus).or_default().push(sample));
        let mut rules: Vec<(Guess, Vec<u128>)> = Vec::new();
        for (remainder, class) in classes {
            let Some(rule) = rule_for(moves, Condition::Any, &class)? else { continue 'moduli };
            match rules.iter_mut().find(|(other, _)| other.handed == rule.handed) {
                Some((_, remainders)) => remainders.push(remainder),
                None => rules.push((rule, vec![remainder])),
            }
        }
        let with_condition = |(rule, remainders)| match modulus {
            1 => rule,
            _ => Guess { condition: Condition::Remainder { modulus, remainders }, ..rule },
        };
        return Ok(Some(rules.into_iter().map(with_condition).collect()));
    }
    Ok(None)
}

/// A reply that works for all of `samples`. It cuts a heap to a constant, or to some heap plus or
/// minus a little. Where the rules allow, it may instead cut several heaps to the sizes of others.
fn rule_for(moves: &Moves<'_>, condition: Condition, samples: &[&Sample]) -> Result<Option<Guess>> {
    let (solver, received) = (&moves.prover.solver, &moves.received);
    let Some(sample) = samples.iter().max_by_key(|sample| &sample.inputs) else { return Ok(None) };
    let is_good = |guess: &Guess| -> Result<bool> {
        solver.budget.spend(100)?;
        Ok(works(moves, guess, sample) && samples.iter().all(|sample| works(moves, guess, sample)))
    };
    let constant = Linear::default();
    let bases: Vec<&Linear> =
        [&received[moves.cut[0]], &constant].into_iter().chain(received).collect();
    let mut guess = Guess { condition, handed: received.clone() };
    if moves.rules.most_heaps() > 1 {
        for choice in SmallestFirst::new(received.len(), received.len() as u64).take(4_000) {
            guess.handed = choice.iter().map(|&base| bases[base as usize + 1].clone()).collect();
            if is_good(&guess)? {
                return Ok(Some(guess));
            }
        }
        guess.handed.clone_from(received);
    }
    let farthest = takes(moves.rules).and_then(|mut takes| takes.pop()).map_or(EDGE, u128::from);
    for offset in (0..=farthest.max(EDGE).cast_signed()).flat_map(|far| [far, -far]).skip(1) {
        for (heap, stones) in received.iter().enumerate() {
            for base in &bases {
                guess.handed[heap] = base.shifted(offset)?;
                if is_good(&guess)? {
                    return Ok(Some(guess));
                }
            }
            guess.handed[heap] = stones.clone();
        }
    }
    Ok(None)
}

fn value(moves: &Moves<'_>, term: &Linear, sample: &Sample) -> Option<u128> {
    u128::try_from(moves.prover.solver.evaluate(term, &sample.inputs).ok()?).ok()
}

fn meets(moves: &Moves<'_>, condition: &Condition, sample: &Sample) -> bool {
    match condition {
        Condition::Any => true,
        Condition::Last => false,
        Condition::Least { index, .. } => {
            let lefts = &sample.inputs[moves.case.parameters..];
            lefts.iter().all(|left| lefts[*index] <= *left)
        }
        Condition::Equals(term) => value(moves, term, sample) == Some(sample.left),
        Condition::Remainder { modulus, remainders } => {
            remainders.contains(&(sample.left % modulus))
        }
    }
}

fn works(moves: &Moves<'_>, guess: &Guess, sample: &Sample) -> bool {
    let (mut inputs, mut cut) = (sample.inputs.clone(), Vec::new());
    for (heap, term) in guess.handed.iter().enumerate().filter(|(i, t)| **t != moves.received[*i]) {
        let Some(stones) = value(moves, term, sample) else { return false };
        if stones != sample.received[heap] {
            cut.push(heap);
            inputs.push(stones);
        }
    }
    moves.replies.iter().any(|(heaps, replies)| *heaps == cut && replies.contains(&inputs))
}
