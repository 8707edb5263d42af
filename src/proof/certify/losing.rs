//! The one check that a set holds exactly the positions that lose for the player to move.

use crate::proof::budget::Budget;
use crate::proof::{Result, Set};

/// In a game that ends, just one set has these two properties: no move stays inside it, and every other
/// candidate has a move into it.
///
/// The `candidates` are the positions that exist, less the finished ones in misère play. Each of
/// `ways_in` holds the positions from which one kind of move leads into `guess`. Between them they must
/// cover every move.
pub(super) fn is_the_losing_set(
    guess: &Set,
    candidates: &Set,
    ways_in: impl IntoIterator<Item = Result<Set>>,
    budget: &Budget,
) -> Result<bool> {
    if !guess.without(candidates, budget)?.is_empty() {
        return Ok(false);
    }
    let mut unexplained = candidates.without(guess, budget)?;
    for winning in ways_in {
        let winning = winning?;
        if !winning.and(guess, budget)?.is_empty() {
            return Ok(false);
        }
        unexplained = unexplained.without(&winning, budget)?;
    }
    Ok(unexplained.is_empty())
}
