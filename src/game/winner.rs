//! Who wins and how, by the quickest sound way: a formula, Grundy numbers, or search.

use super::formulas::{moore, wythoff};
use super::moves::MAX_MOVES;
use super::{Context, Error, Kind, Position, Result, Rules, nim};

impl Rules {
    /// The Grundy number of one heap, in a game where a move is made in one heap.
    pub(super) fn value(&self, stones: u64, context: &dyn Context) -> Result<u64> {
        match self.kind() {
            Kind::AtMost(most) => Ok(stones % (most + 1)),
            Kind::Subtraction(_) | Kind::Octal(_) => {
                self.with_values(|values| values.get(stones, context))
            }
            Kind::OwnHeap(_) => Ok(self.solve_own(&[stones], context)?.grundy),
            _ => Ok(stones),
        }
    }

    fn values(&self, heaps: &[u64], context: &dyn Context) -> Result<Vec<u64>> {
        heaps.iter().map(|&stones| self.value(stones, context)).collect()
    }

    pub(super) fn is_losing(&self, heaps: &[u64], context: &dyn Context) -> Result<bool> {
        let is_misere = self.is_misere();
        match self.kind() {
            Kind::Nim => nim::is_losing(heaps, is_misere),
            Kind::Wythoff => wythoff::is_losing(heaps, is_misere),
            Kind::Moore(most) => Ok(moore::is_losing(heaps, *most, is_misere)),
            Kind::Own(_) => Ok(self.solve_own(heaps, context)?.is_losing(is_misere)),
            Kind::Octal(_) | Kind::OwnHeap(_) if is_misere => {
                Ok(self.solve_shape(heaps, context)?.is_losing(true))
            }
            // Each heap plays as a Nim heap of its Grundy number. For a subtraction game that holds
            // in misère play too, as Ferguson showed.
            _ => nim::is_losing(&self.values(heaps, context)?, is_misere),
        }
    }
}

impl Position {
    /// Whether the player to move loses against perfect play.
    pub(crate) fn is_losing(&self, context: &dyn Context) -> Result<bool> {
        self.rules().is_losing(self.heaps(), context)
    }

    /// Fails if a student's own rules let a game from here go on for ever.
    pub(crate) fn require_an_end(&self, context: &dyn Context) -> Result<()> {
        match self.rules().kind() {
            Kind::Own(_) => self.is_losing(context).map(drop),
            Kind::OwnHeap(_) => self.rules().values(self.heaps(), context).map(drop),
            _ => Ok(()),
        }
    }

    pub(crate) fn grundy(&self, context: &dyn Context) -> Result<u64> {
        let (rules, heaps) = (self.rules(), self.heaps());
        match rules.kind() {
            _ if rules.is_misere() => Err(Error::MisereGrundy),
            Kind::Own(_) => Ok(rules.solve_own(heaps, context)?.grundy),
            Kind::Moore(_) | Kind::Wythoff if heaps.iter().filter(|&&n| n > 0).count() > 1 => {
                Ok(rules.solve_shape(heaps, context)?.grundy)
            }
            _ => nim::xor_sum(&rules.values(heaps, context)?),
        }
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
            None => self.nth_move(0, context),
        }
    }

    fn wins(&self, one_will_do: bool, context: &dyn Context) -> Result<Vec<Vec<u64>>> {
        let (rules, heaps) = (self.rules(), self.heaps());
        let is_misere = rules.is_misere();
        match rules.kind() {
            Kind::Nim => nim::winning_moves(heaps, is_misere),
            Kind::Wythoff => wythoff::winning_moves(heaps, is_misere),
            Kind::Moore(most) => {
                moore::winning_moves(heaps, *most, is_misere, one_will_do, context)
            }
            Kind::AtMost(most) => {
                let (values, mut wins) = (rules.values(heaps, context)?, Vec::new());
                for (heap, &value) in values.iter().enumerate() {
                    let wanted = nim::losing_size(&values, heap, is_misere)?;
                    let take =
                        (wanted <= *most).then(|| (value + (most + 1 - wanted)) % (most + 1));
                    wins.extend(take.and_then(|take| nim::take(heaps, heap, &take).ok()));
                }
                Ok(wins)
            }
            _ if self.is_losing(context)? => Ok(Vec::new()),
            _ => self.wins_among_the_moves(one_will_do, context),
        }
    }

    fn wins_among_the_moves(
        &self,
        one_will_do: bool,
        context: &dyn Context,
    ) -> Result<Vec<Vec<u64>>> {
        let rules = self.rules();
        if !one_will_do && self.move_count(context)? > u128::from(MAX_MOVES) {
            return Err(Error::TooManyMoves { limit: MAX_MOVES });
        }
        // Past a proved period, a wider split has the same Grundy numbers as a narrower one.
        let period = rules.known_period().filter(|_| one_will_do && !rules.is_misere());
        let splits = period.map_or(u64::MAX, |period| period.start + period.length + 1);
        let mut wins = Vec::new();
        rules.any_move(self.heaps(), splits, context, &mut |next| {
            wins.extend(rules.is_losing(next, context)?.then(|| next.to_vec()));
            Ok(one_will_do && !wins.is_empty())
        })?;
        Ok(wins)
    }
}
