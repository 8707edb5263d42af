//! Who wins a position, and how.

use super::kinds::large::Needs::TheWholeGame;
use super::{Context, Error, Position, Result, nim};

impl Position {
    /// Whether the player to move loses against perfect play.
    pub(crate) fn is_losing(&self, context: &dyn Context) -> Result<bool> {
        let search = || self.rules().with_game(|game| game.is_losing(self.heaps(), context));
        self.by_search_or_theorem(TheWholeGame, context, search, |own| own.is_losing(self))
    }

    /// Fails if a student's own rules let a game from here go on for ever.
    pub(crate) fn require_an_end(&self, context: &dyn Context) -> Result<()> {
        let search = || self.rules().with_game(|game| game.require_an_end(self.heaps(), context));
        self.by_search_or_theorem(TheWholeGame, context, search, |own| {
            Ok(own.is_losing(self)?.map(drop))
        })
    }

    pub(crate) fn grundy(&self, context: &dyn Context) -> Result<u64> {
        if self.rules().is_misere() {
            return Err(Error::MisereGrundy);
        }
        let search = || self.rules().with_game(|game| game.grundy(self.heaps(), context));
        self.by_search_or_theorem(TheWholeGame, context, search, |own| own.grundy(self))
    }

    /// In the order of `moves`.
    pub(crate) fn winning_moves(&self, context: &dyn Context) -> Result<Vec<Self>> {
        Ok(self.wins(false, context)?.iter().map(|heaps| self.with_heaps(heaps)).collect())
    }

    /// A winning move, or else one that makes the game last.
    pub(crate) fn best_move(&self, context: &dyn Context) -> Result<Self> {
        match self.wins(true, context)?.first() {
            Some(heaps) => Ok(self.with_heaps(heaps)),
            None if self.rules().only_subtracts() => {
                Ok(self.with_heaps(&nim::play_for_time(self.heaps(), self.rules().least_take())?))
            }
            None => self.first_move(context),
        }
    }

    /// It does not list the moves of a large heap, if a theorem can spare it that.
    pub(super) fn first_move(&self, context: &dyn Context) -> Result<Self> {
        let search = || self.rules().with_game(|game| game.first_move(self.heaps(), context));
        let next =
            self.by_search_or_theorem(TheWholeGame, context, search, |own| own.first_move(self))?;
        self.rules().position(&next.ok_or(Error::GameOver)?)
    }

    fn wins(&self, one_will_do: bool, context: &dyn Context) -> Result<Vec<Vec<u64>>> {
        let search =
            || self.rules().with_game(|game| game.wins(self.heaps(), one_will_do, context));
        self.by_search_or_theorem(TheWholeGame, context, search, |own| own.wins(self, one_will_do))
    }
}
