//! The moves from a position, under any rules.

use super::kinds::MAX_MOVES;
use super::kinds::large::Needs::TheMoves;
use super::{Context, Error, Listing, Position, Result, nim};

impl Position {
    /// The first move that `is_wanted`, which may list moves itself.
    pub(crate) fn find_move(
        &self,
        context: &dyn Context,
        mut is_wanted: impl FnMut(&[u64]) -> Result<bool>,
    ) -> Result<Option<Self>> {
        self.require_few_moves(context)?;
        let mut found = None;
        self.rules().any_move(self.heaps(), u64::MAX, context, &mut |heaps| {
            found = is_wanted(heaps)?.then(|| self.with_heaps(heaps));
            Ok(found.is_some())
        })?;
        Ok(found)
    }

    pub(crate) fn listed_moves(&self, context: &dyn Context) -> Result<Listing> {
        self.require_few_moves(context)?;
        self.rules().listed_moves(self.heaps(), context)
    }

    pub(crate) fn moves(&self, context: &dyn Context) -> Result<Vec<Self>> {
        Ok(self.listed_moves(context)?.iter().map(|heaps| self.with_heaps(heaps)).collect())
    }

    fn require_few_moves(&self, context: &dyn Context) -> Result<()> {
        if self.move_count(context)? > u128::from(MAX_MOVES) {
            return Err(Error::TooManyMoves { limit: MAX_MOVES });
        }
        Ok(())
    }

    /// It stops growing at `u128::MAX`.
    pub(crate) fn move_count(&self, context: &dyn Context) -> Result<u128> {
        let count = || self.rules().move_count(self.heaps(), context);
        self.by_search_or_theorem(TheMoves, context, count, |_| Ok(None))
    }

    /// The move that `moves` would list at `index`, without listing the others.
    pub(crate) fn nth_move(&self, index: u128, context: &dyn Context) -> Result<Self> {
        if index >= self.move_count(context)? {
            return Err(Error::GameOver);
        }
        let rules = self.rules();
        rules.position(&rules.with_game(|game| game.nth_move(self.heaps(), index, context))?)
    }

    pub(crate) fn is_over(&self, context: &dyn Context) -> Result<bool> {
        let search = || self.rules().is_over(self.heaps(), context);
        self.by_search_or_theorem(TheMoves, context, search, |own| own.is_over(self))
    }

    /// The position after taking `stones` from one heap, if the rules allow that.
    pub(crate) fn take(&self, heap: usize, stones: u64, context: &dyn Context) -> Result<Self> {
        self.moved_to(&nim::take(self.heaps(), heap, &stones)?, context)
    }

    /// These heaps under the same rules, if they are one move away.
    pub(crate) fn moved_to(&self, heaps: &[u64], context: &dyn Context) -> Result<Self> {
        let to = self.with_heaps(heaps);
        if self.is_move(&to, context)? {
            Ok(to)
        } else {
            Err(Error::IllegalMove { from: self.clone(), to })
        }
    }

    /// The other heaps must keep their places. The parts of a split heap may come in any order.
    pub(crate) fn is_move(&self, to: &Self, context: &dyn Context) -> Result<bool> {
        let search =
            || self.rules().with_game(|game| game.is_move(self.heaps(), to.heaps(), context));
        self.by_search_or_theorem(TheMoves, context, search, |own| own.is_move(self, to.heaps()))
    }

    /// Whether `to` is one move away once its heaps are put in a suitable order, and empty ones are
    /// added or dropped. Where order matters, this is `is_move`.
    pub(crate) fn is_move_in_any_order(&self, to: &Self, context: &dyn Context) -> Result<bool> {
        let rules = self.rules();
        let search =
            || rules.with_game(|game| game.is_move_in_any_order(self.heaps(), to.heaps(), context));
        self.by_search_or_theorem(TheMoves, context, search, |own| {
            Ok(own.is_move(self, to.heaps())?.filter(|&is_move| is_move || rules.minds_order()))
        })
    }
}
