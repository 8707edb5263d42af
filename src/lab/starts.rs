//! The positions that games begin from.

use std::collections::HashSet;

use super::Setup;
use crate::game::{self, Context, Look, Position, Rules};
use crate::script::sandbox::random::Random;

/// How many draws in a row may find no new position that exists, before the drawing ends.
const PATIENCE: usize = 2_000;

pub(super) fn usual_heaps(rules: &Rules) -> usize {
    let of_a_start = rules.starts().first().map(Vec::len);
    let of_the_look = (rules.look() == Look::Board).then_some(2);
    let of_the_names = Some(rules.heap_names().len()).filter(|&named| named > 0);
    rules.fixed_heaps().or(of_a_start).or(of_the_names).or(of_the_look).unwrap_or(3)
}

/// The game's own first start with this many heaps. Else it is (3,5,7), or as like it as a position
/// that exists, with this many heaps of up to `max` stones, can be.
pub(super) fn usual_start(
    rules: &Rules,
    heaps: usize,
    max: u64,
    context: &dyn Context,
) -> game::Result<Position> {
    if let Some(start) = rules.starts().iter().find(|start| start.len() == heaps) {
        return rules.position(start);
    }
    // Two heaps of Wythoff's game would be lost from (3,5), so the larger ones are kept.
    let first = if rules.fixed_heaps().is_some() { 5 } else { 3 };
    let usual = (first..).step_by(2).take(heaps).map(|heap| max.min(heap)).collect();
    let start = match existing(rules, usual, context)? {
        Some(start) => start,
        None => drawn(rules, heaps, max.min(super::MAX), 1, 0, context)?.remove(0),
    };
    rules.position(&start)
}

/// Where a person's game begins unless they, or a strategy file, say. A student's rules need not tell
/// how many heaps they are for, so the first number that they answer with the same number is taken.
pub(super) fn opening(rules: &Rules, context: &dyn Context) -> game::Result<Position> {
    let usual = usual_start(rules, usual_heaps(rules), u64::MAX, context);
    if !rules.minds_order() || !rules.starts().is_empty() || !rules.heap_names().is_empty() {
        return usual;
    }
    let suits = |start: &Position| {
        let has_as_many = |next: &Position| next.heaps().len() == start.heaps().len();
        start.moves(context).is_ok_and(|moves| moves.iter().any(has_as_many))
    };
    let others = [2, 1, 4, 5].into_iter().map(|heaps| usual_start(rules, heaps, u64::MAX, context));
    std::iter::once(usual.clone()).chain(others).flatten().find(suits).map_or(usual, Ok)
}

/// The starts of a contest. They are the game's own, each once, unless the setup asks for a size.
pub(super) fn for_contest(
    rules: &Rules,
    setup: &Setup,
    count: usize,
    seed: u64,
    context: &dyn Context,
) -> game::Result<Vec<Vec<u64>>> {
    let mut own = rules.starts().to_vec();
    if own.is_empty() || setup.heaps.is_some() || setup.max.is_some() {
        let heaps = setup.empty(rules)?.heaps().len();
        return drawn(rules, heaps, setup.max().max(1), count, seed, context);
    }
    let mut random = Random::new(seed);
    while own.len() > count {
        own.remove(random.below(own.len() as u128) as usize);
    }
    Ok(own)
}

/// Heaps of 1 to `max` stones, all different while there are enough.
fn drawn(
    rules: &Rules,
    heaps: usize,
    max: u64,
    count: usize,
    seed: u64,
    context: &dyn Context,
) -> game::Result<Vec<Vec<u64>>> {
    let (mut random, possible) = (Random::new(seed), max.saturating_pow(heaps as u32));
    let (mut starts, mut seen, mut misses) = (Vec::new(), HashSet::new(), 0);
    while starts.len() < count && misses < PATIENCE {
        let draw = (0..heaps).map(|_| 1 + random.below(max.into()) as u64).collect();
        match existing(rules, draw, context)? {
            Some(start) if seen.len() as u64 >= possible || seen.insert(start.clone()) => {
                starts.push(start);
                misses = 0;
            }
            _ => misses += usize::from(rules.has_valid()),
        }
    }
    if starts.is_empty() { Err(game::Error::NoStart { heaps, max }) } else { Ok(starts) }
}

/// These heaps, if they exist as they are or in order of size, which many games ask for.
fn existing(
    rules: &Rules,
    heaps: Vec<u64>,
    context: &dyn Context,
) -> game::Result<Option<Vec<u64>>> {
    let mut ascending = heaps.clone();
    ascending.sort_unstable();
    let descending = ascending.iter().rev().copied().collect();
    for order in [heaps, ascending, descending] {
        if rules.allows(&order, context)? {
            return Ok(Some(order));
        }
    }
    Ok(None)
}
