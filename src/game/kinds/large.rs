//! Large positions under a student's rules: a short search, then a theorem, then a long search unless
//! that is hopeless.

use super::solving;
use crate::game::model::{Context, Error, OwnRules, Position, Result};

/// With no heap above this, a search is all that is tried.
const SMALL_HEAP: u64 = 30;
/// With a heap above this, a theorem at hand is quicker even than one list of moves.
const LONG_LIST: u64 = 2_000;
/// With a heap above this, the theorem is tried first.
const HUGE_HEAP: u64 = 10_000_000;
/// The small steps for a short search or one list of moves, and for a search that looks hopeless.
const SHORT: u64 = 20_000_000;
const A_FEW_SECONDS: u64 = 200_000_000;
/// A search looks hopeless if it may have to follow more moves than this, and has a heap above that.
const HOPELESS: (f64, u64) = (1e10, 100);

/// How much of a game a question needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::game) enum Needs {
    TheMoves,
    TheWholeGame,
}

impl Position {
    pub(in crate::game) fn by_search_or_theorem<T>(
        &self,
        needs: Needs,
        context: &dyn Context,
        search: impl Fn() -> Result<T>,
        theorem: impl FnOnce(&dyn OwnRules) -> Result<Option<T>>,
    ) -> Result<T> {
        let Some(own) = self.rules().kind().own() else { return search() };
        let largest = self.heaps().iter().copied().max().unwrap_or(0);
        if largest <= SMALL_HEAP {
            return search();
        }
        let is_left_to_the_budget =
            own.is_counted() && needs == Needs::TheMoves && largest <= HUGE_HEAP;
        if is_left_to_the_budget || !self.rules().allows(self.heaps(), context)? {
            return search();
        }
        let is_slow = needs == Needs::TheWholeGame || largest > LONG_LIST;
        let is_solved = is_slow && own.is_solved(self.rules());
        if !is_solved
            && largest <= HUGE_HEAP
            && let Some(answer) = self.within(own, SHORT, &search)?
        {
            return Ok(answer);
        }
        if let Some(answer) = theorem(own)? {
            return Ok(answer);
        }
        if largest <= HOPELESS.1 {
            return search();
        }
        let too_large = || Error::Hopeless { largest };
        let moves =
            match self.within(own, SHORT, || self.rules().move_count(self.heaps(), context))? {
                Some(moves) => moves as f64,
                None if largest > 10 * HOPELESS.1 => return Err(too_large()),
                None => 0.0,
            };
        let is_by_heap = self.rules().most_heaps() == 1 && !self.rules().is_misere();
        let positions = if is_by_heap { largest as f64 } else { solving::cuts(self.heaps()) };
        if needs == Needs::TheMoves || (positions * moves <= HOPELESS.0 && largest <= HUGE_HEAP) {
            return search();
        }
        match self.within(own, A_FEW_SECONDS, search) {
            Ok(None) | Err(Error::SearchTooLarge { .. }) => Err(too_large()),
            Ok(Some(answer)) => Ok(answer),
            Err(error) => Err(error),
        }
    }

    fn within<T>(
        &self,
        own: &dyn OwnRules,
        steps: u64,
        search: impl Fn() -> Result<T>,
    ) -> Result<Option<T>> {
        let mut result = None;
        let has_ended = own.within(steps, self, &mut || result = Some(search()))?;
        result.filter(|_| has_ended).transpose()
    }
}
