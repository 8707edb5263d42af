//! How good a strategy is: whether it keeps every win, and how often it beats a random player.

use std::collections::HashMap;

use super::order::SmallestFirst;
use super::{Context, Error, Position};

/// The most positions that a strategy is tried on.
const MAX_POSITIONS: u64 = 100_000_000;

/// What went wrong at one position. `F` describes a strategy that gave no position at all.
pub(crate) enum Flaw<F> {
    Failed(F),
    Illegal { handed: Position },
    ThrewAway { handed: Position, better: Position },
}

pub(crate) struct Check<F> {
    pub(crate) winnable: u64,
    pub(crate) kept: u64,
    /// The smallest position where something went wrong.
    pub(crate) first_flaw: Option<(Position, Flaw<F>)>,
}

/// What is wrong with the answer that a strategy gave at `position`, if anything.
pub(crate) fn judge<F>(
    position: &Position,
    answer: Result<Position, F>,
    context: &dyn Context,
) -> Result<Option<Flaw<F>>, Error> {
    Ok(match answer {
        Err(failure) => Some(Flaw::Failed(failure)),
        Ok(handed) if !position.is_move(&handed, context)? => Some(Flaw::Illegal { handed }),
        Ok(handed) if handed.is_losing(context)? || position.is_losing(context)? => None,
        Ok(handed) => Some(Flaw::ThrewAway { handed, better: position.best_move(context)? }),
    })
}

/// Tries `strategy` on every unfinished position like `empty` with heaps up to `max`, smallest first.
///
/// Its outer error ends the check; its inner one counts against the strategy.
pub(crate) fn check<F, E: From<Error>>(
    empty: &Position,
    max: u64,
    context: &dyn Context,
    mut strategy: impl FnMut(&Position) -> Result<Result<Position, F>, E>,
) -> Result<Check<F>, E> {
    let heaps = empty.heaps().len();
    let total = SmallestFirst::count_within(heaps, max, MAX_POSITIONS)
        .ok_or(Error::TooManyPositions { limit: MAX_POSITIONS })?;
    let mut check = Check { winnable: 0, kept: 0, first_flaw: None };
    let (mut tuples, mut done) = (SmallestFirst::new(heaps, max), 0);
    while let Some(tuple) = tuples.advance() {
        context.work(heaps as u64)?;
        context.progress(done, total);
        done += 1;
        let position = empty.with_heaps(tuple);
        if !empty.rules().allows(tuple, context)? || position.is_over(context)? {
            continue;
        }
        // Searching first keeps that work out of the strategy's own budget.
        let is_winnable = !position.is_losing(context)?;
        let flaw = judge(&position, strategy(&position)?, context)?;
        if is_winnable {
            check.winnable += 1;
            check.kept += u64::from(flaw.is_none());
        }
        if let Some(flaw) = flaw {
            check.first_flaw.get_or_insert((position, flaw));
        }
    }
    Ok(check)
}

/// The exact chance that `strategy`, moving first, beats a player who picks any move at random.
///
/// The strategy answers with each position that it might hand over, and the chance that it does.
pub(crate) fn win_chance<E: From<Error>>(
    start: &Position,
    context: &dyn Context,
    mut strategy: impl FnMut(&Position) -> Result<Vec<(Position, f64)>, E>,
) -> Result<f64, E> {
    // A node is a position and whether the strategy is to move there.
    type Node = (Position, bool);
    struct Frame {
        node: Node,
        waiting: Vec<(Position, f64)>,
        chance: f64,
        weight: f64,
        can_lose: bool,
    }

    let mut open = |node: Node| -> Result<Frame, E> {
        let (position, strategy_moves) = &node;
        if position.is_over(context)? {
            let chance = f64::from(*strategy_moves == position.rules().is_misere());
            return Ok(Frame { node, waiting: Vec::new(), chance, weight: 1.0, can_lose: false });
        }
        let waiting = if *strategy_moves {
            let choices = strategy(position)?;
            for (to, _) in &choices {
                position.moved_to(to.heaps(), context)?;
            }
            choices
        } else {
            position.moves(context)?.into_iter().map(|next| (next, 1.0)).collect()
        };
        Ok(Frame { node, waiting, chance: 0.0, weight: 0.0, can_lose: false })
    };

    start.require_an_end(context)?;
    #[expect(clippy::mutable_key_type, reason = "a position hashes by its heaps alone")]
    let mut chances: HashMap<Node, f64> = HashMap::new();
    let root = (start.clone(), true);
    let mut stack = vec![open(root.clone())?];
    while let Some(frame) = stack.last_mut() {
        context.work(8)?;
        let Some((next, weight)) = frame.waiting.last().cloned() else {
            // Dividing once at the end keeps a certain win at exactly 1.
            // Rounding must not make any other look certain.
            let most = if frame.can_lose { 1.0_f64.next_down() } else { 1.0 };
            chances.insert(frame.node.clone(), most.min(frame.chance / frame.weight));
            stack.pop();
            continue;
        };
        let next = (next, !frame.node.1);
        if let Some(chance) = chances.get(&next) {
            frame.chance += weight * chance;
            frame.weight += weight;
            frame.can_lose |= *chance < 1.0;
            frame.waiting.pop();
        } else {
            stack.push(open(next)?);
        }
    }
    Ok(chances[&root])
}
