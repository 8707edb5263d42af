//! Ways to find the winner that several kinds of rules share.

use std::cell::RefCell;

use super::{Game, MAX_MOVES};
use crate::game::model::graph::{Graph, List, MAX_POSITIONS, Solution, Source};
use crate::game::model::period::Repetition;
use crate::game::model::values::Values;
use crate::game::model::{Context, Error, Listing, Result, Rules, shape};

/// The most moves that a search of built-in rules may have to follow.
const MAX_STEPS: f64 = 1e8;

/// A student's rules may search while they are being asked, so no borrow is held meanwhile.
pub(super) fn borrowing<T>(graph: &RefCell<Graph>, work: impl FnOnce(&mut Graph) -> T) -> T {
    let mut taken = graph.take();
    let result = work(&mut taken);
    graph.replace(taken);
    result
}

/// Searches whole positions, of rules that do not mind order.
pub(super) fn solve(rules: &Rules, heaps: &[u64], context: &dyn Context) -> Result<Solution> {
    let keeps_empty_heaps = rules.minds_empty_heaps();
    let list: &List<'_> = &|heaps| {
        let (mut shape, mut shapes) = (Vec::new(), Listing::default());
        rules.any_move(heaps, u64::MAX, context, &mut |next| {
            shape.clear();
            shape.extend(next.iter().filter(|&&heap| heap > 0 || keeps_empty_heaps));
            shape.sort_unstable();
            shapes.push(shape.iter().copied());
            Ok(false)
        })?;
        Ok(shapes)
    };
    let source = Source { list, is_by_heap: false };
    rules.remembering(|memory| {
        borrowing(&memory.shapes, |graph| graph.solve(&rules.form(heaps), &source, context))
    })
}

/// The same, unless the `positions` that it may reach are too many.
pub(super) fn solve_if_small(
    rules: &Rules,
    heaps: &[u64],
    positions: f64,
    context: &dyn Context,
) -> Result<Solution> {
    require_small(positions, rules.move_count(&shape(heaps), context)?)?;
    solve(rules, heaps, context)
}

/// Fails if so many positions, with up to so many moves each, are too many to search.
pub(super) fn require_small(positions: f64, moves: u128) -> Result<()> {
    let moves = moves as f64;
    if positions > MAX_POSITIONS as f64 || positions * moves > MAX_STEPS {
        return Err(Error::SearchTooLarge { limit: MAX_POSITIONS.min((MAX_STEPS / moves) as u64) });
    }
    Ok(())
}

/// How many positions can be made by taking stones from `heaps`.
pub(super) fn cuts(heaps: &[u64]) -> f64 {
    heaps.iter().map(|&heap| heap as f64 + 1.0).product()
}

/// The Grundy number in a game that is Nim as long as one heap is left.
pub(super) fn grundy_beyond_one_heap(
    rules: &Rules,
    heaps: &[u64],
    context: &dyn Context,
) -> Result<u64> {
    match shape(heaps)[..] {
        [] => Ok(0),
        [stones] => Ok(stones),
        _ => Ok(solve_if_small(rules, heaps, cuts(heaps), context)?.grundy),
    }
}

/// Works on the remembered Grundy numbers of the octal game with these `digits`.
pub(super) fn with_values<T>(
    rules: &Rules,
    digits: impl FnOnce() -> Vec<(u64, u8)>,
    work: impl FnOnce(&mut Values) -> Result<T>,
) -> Result<T> {
    rules.remembering(|memory| {
        work(memory.values.borrow_mut().get_or_insert_with(|| Values::new(&digits())))
    })
}

pub(super) fn repetition(
    rules: &Rules,
    digits: impl FnOnce() -> Vec<(u64, u8)>,
    context: &dyn Context,
) -> Result<Repetition> {
    with_values(rules, digits, |values| {
        values.look_for_period(context)?;
        Ok(values.period.map_or(Repetition::NotFound(values.reach()), Repetition::Proved))
    })
}

/// Tries each move in turn.
pub(super) fn wins_among_the_moves(
    game: &impl Game,
    rules: &Rules,
    heaps: &[u64],
    one_will_do: bool,
    context: &dyn Context,
) -> Result<Vec<Vec<u64>>> {
    if game.is_losing(heaps, context)? {
        return Ok(Vec::new());
    }
    if !one_will_do && game.move_count(heaps, context)? > u128::from(MAX_MOVES) {
        return Err(Error::TooManyMoves { limit: MAX_MOVES });
    }
    // Past a proved period, a wider split has the same Grundy numbers as a narrower one.
    let period = rules.remembering(|memory| memory.values.borrow().as_ref()?.period);
    let period = period.filter(|_| one_will_do && !rules.is_misere());
    let splits = period.map_or(u64::MAX, |period| period.start + period.length + 1);
    let mut wins = Vec::new();
    rules.any_move(heaps, splits, context, &mut |next| {
        wins.extend(game.is_losing(next, context)?.then(|| next.to_vec()));
        Ok(one_will_do && !wins.is_empty())
    })?;
    Ok(wins)
}
