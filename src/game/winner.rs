//! Who wins a position, and how.

use super::kinds::large::Needs::TheWholeGame;
use super::{Context, Error, Pattern, Position, Result, nim};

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
    fn first_move(&self, context: &dyn Context) -> Result<Self> {
        if let Some(Pattern::Parts(parts)) = self.rules().pattern() {
            let mut heaps = self.heaps().to_vec();
            for (heap, part) in parts.iter().enumerate() {
                match part.position(&heaps[heap..=heap])?.first_move(context) {
                    Err(Error::GameOver) => continue,
                    Ok(next) if next.heaps().len() == 1 => heaps[heap] = next.heaps()[0],
                    _ => break,
                }
                return Ok(self.with_heaps(&heaps));
            }
        }
        let search = || self.nth_move(0, context);
        self.by_search_or_theorem(TheWholeGame, context, search, |own| {
            if own.is_over(self)? == Some(true) {
                return Err(Error::GameOver);
            }
            Ok(own.first_move(self)?.map(|heaps| self.with_heaps(&heaps)))
        })
    }

    fn wins(&self, one_will_do: bool, context: &dyn Context) -> Result<Vec<Vec<u64>>> {
        let search =
            || self.rules().with_game(|game| game.wins(self.heaps(), one_will_do, context));
        self.by_search_or_theorem(TheWholeGame, context, search, |own| own.wins(self, one_will_do))
    }
}
