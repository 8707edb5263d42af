//! Guesses a short table from small cases, as a child would. Nothing here is trusted.

use std::collections::BTreeMap;

use super::{Condition, Moves};
use crate::game::order::SmallestFirst;
use crate::proof::{Linear, Result};

/// Moves that take or leave fewer stones than this may each need a row of their own.
const EDGE: u128 = 16;
const MODULI: [u128; 8] = [1, 2, 3, 4, 6, 8, 12, 16];
/// How many members of a family are tried.
const MEMBERS: usize = 64;
const MAX_SINGLE_ROWS: usize = 32;

/// For the moves that meet `condition`, cut `heap` to `stones`.
#[derive(Clone)]
pub(super) struct Guess {
    pub(super) condition: Condition,
    pub(super) heap: usize,
    pub(super) stones: Linear,
}

/// One move with real numbers.
struct Sample {
    /// The parameters, then the stones left.
    inputs: Vec<u128>,
    left: u128,
    taken: u128,
}

/// Rows for single moves come first, as they are the exceptions to the general ones.
pub(super) fn guesses(moves: &Moves<'_>) -> Result<Vec<Guess>> {
    let samples = samples(moves)?;
    let Some(general) = general_rules(moves, &samples)? else { return Ok(Vec::new()) };
    let mut tried = Vec::new();
    let heap = &moves.case.heaps[moves.heap];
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
        let stones = solver.evaluate(&case.heaps[moves.heap], &parameters)?.cast_unsigned();
        let lefts =
            (0..stones.min(3 * EDGE)).chain(stones.saturating_sub(EDGE).max(3 * EDGE)..stones);
        let sample = |left| Sample {
            inputs: [&parameters[..], &[left]].concat(),
            left,
            taken: stones - left,
        };
        samples.extend(lefts.map(sample));
    }
    solver.budget.spend(100 * samples.len())?;
    samples.sort_by_key(|sample| sample.taken);
    Ok(samples)
}

/// One reply for each remainder, with the least modulus that serves the moves far from both ends.
fn general_rules(moves: &Moves<'_>, samples: &[Sample]) -> Result<Option<Vec<Guess>>> {
    let far: Vec<&Sample> =
        samples.iter().filter(|sample| sample.left >= EDGE && sample.taken > EDGE).collect();
    'moduli: for modulus in MODULI {
        let mut classes: BTreeMap<u128, Vec<&Sample>> = BTreeMap::new();
        far.iter()
            .for_each(|sample| classes.entry(sample.left % modulus).or_default().push(sample));
        let mut rules: Vec<(Guess, Vec<u128>)> = Vec::new();
        for (remainder, class) in classes {
            let Some(rule) = rule_for(moves, Condition::Any, &class)? else { continue 'moduli };
            match rules
                .iter_mut()
                .find(|(other, _)| (other.heap, &other.stones) == (rule.heap, &rule.stones))
            {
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

/// A reply that works for all of `samples`: a constant, or some heap plus or minus a little.
fn rule_for(moves: &Moves<'_>, condition: Condition, samples: &[&Sample]) -> Result<Option<Guess>> {
    let solver = &moves.prover.solver;
    let Some(sample) = samples.iter().max_by_key(|sample| &sample.inputs) else { return Ok(None) };
    let constant = Linear::default();
    let bases = || [&moves.received[moves.heap], &constant].into_iter().chain(&moves.received);
    let mut guess = Guess { condition, heap: 0, stones: Linear::default() };
    for offset in (0..=EDGE.cast_signed()).flat_map(|distance| [distance, -distance]).skip(1) {
        for (heap, base) in
            (0..moves.received.len()).flat_map(|heap| bases().map(move |base| (heap, base)))
        {
            (guess.heap, guess.stones) = (heap, base.shifted(offset)?);
            solver.budget.spend(100)?;
            if works(moves, &guess, sample)
                && samples.iter().all(|sample| works(moves, &guess, sample))
            {
                return Ok(Some(guess));
            }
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
        Condition::Equals(term) => value(moves, term, sample) == Some(sample.left),
        Condition::Remainder { modulus, remainders } => {
            remainders.contains(&(sample.left % modulus))
        }
    }
}

fn works(moves: &Moves<'_>, guess: &Guess, sample: &Sample) -> bool {
    let is_good =
        |stones| moves.replies[guess.heap].contains(&[&sample.inputs[..], &[stones]].concat());
    value(moves, &guess.stones, sample).is_some_and(is_good)
}
