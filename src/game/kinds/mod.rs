//! How each kind of rules is played, one file for each. `Rules::with_game` leads from a kind to its
//! file, so a new kind does not compile until it has answered every question here.

mod at_most;
pub(super) mod large;
mod moore;
pub(crate) mod nim;
mod octal;
mod one_heap;
mod own;
mod own_heap;
mod side_by_side;
mod solving;
mod subtraction;
mod wythoff;

use super::model::period::Repetition;
use super::model::{
    Context, Error, Heap, Kind, Listing, MAX_HEAPS, Position, Result, Rules, Visit, shape,
};

/// The most moves that are ever listed for one position.
pub(super) const MAX_MOVES: u64 = 1_000_000;

pub(super) trait Moves {
    /// Visits the moves, heap A first and fewest stones taken first, and says whether one was
    /// wanted. Of each way to split a heap, only the first `splits` are visited.
    fn any_move(
        &self,
        heaps: &[u64],
        splits: u64,
        context: &dyn Context,
        visit: &mut Visit<'_>,
    ) -> Result<bool>;

    /// It stops growing at `u128::MAX`.
    fn move_count(&self, heaps: &[u64], context: &dyn Context) -> Result<u128>;

    /// The move that `any_move` visits at `index`, which must be below their count.
    fn nth_move(&self, heaps: &[u64], index: u128, context: &dyn Context) -> Result<Vec<u64>>;

    /// `None` if the game is over.
    fn first_move(&self, heaps: &[u64], context: &dyn Context) -> Result<Option<Vec<u64>>> {
        let has_a_move = self.move_count(heaps, context)? > 0;
        has_a_move.then(|| self.nth_move(heaps, 0, context)).transpose()
    }

    fn is_move(&self, from: &[u64], to: &[u64], context: &dyn Context) -> Result<bool>;

    /// Rules that do not mind the order of the heaps must answer this themselves.
    fn is_move_in_any_order(
        &self,
        from: &[u64],
        to: &[u64],
        context: &dyn Context,
    ) -> Result<bool> {
        self.is_move(from, to, context)
    }
}

pub(super) trait Game: Moves {
    /// By the quickest sound way: a formula, Grundy numbers, or search.
    fn is_losing(&self, heaps: &[u64], context: &dyn Context) -> Result<bool>;

    /// The same from the moves alone, if the game has a shortcut and the position is small enough.
    fn is_losing_by_search(&self, heaps: &[u64], context: &dyn Context) -> Result<bool> {
        self.is_losing(heaps, context)
    }

    /// Under normal play.
    fn grundy(&self, heaps: &[u64], context: &dyn Context) -> Result<u64>;

    /// The winning moves in the order of `any_move`. If `one_will_do`, some may be left out, but
    /// the first stays wherever `Rules::plays_the_first_win`.
    fn wins(
        &self,
        heaps: &[u64],
        one_will_do: bool,
        context: &dyn Context,
    ) -> Result<Vec<Vec<u64>>>;

    /// Whether the Grundy numbers of one heap repeat, under normal play.
    fn repetition(&self, context: &dyn Context) -> Result<Repetition>;

    /// Fails if a game from here can go on for ever. One that always takes stones cannot.
    fn require_an_end(&self, _heaps: &[u64], _context: &dyn Context) -> Result<()> {
        Ok(())
    }
}

impl Rules {
    pub(super) fn with_game<T>(&self, work: impl FnOnce(&dyn Game) -> T) -> T {
        let rules = self;
        match self.kind() {
            Kind::Nim => work(&nim::Nim { rules }),
            Kind::AtMost(most) => work(&at_most::AtMost { rules, most: *most }),
            Kind::Subtraction(takes) => work(&subtraction::Subtraction { rules, takes }),
            Kind::Octal(digits) => work(&octal::Octal { rules, digits }),
            Kind::Wythoff => work(&wythoff::Wythoff { rules }),
            Kind::Moore(most) => work(&moore::Moore { rules, most: *most }),
            Kind::OwnHeap(own) => work(&own_heap::OwnHeap { rules, own }),
            Kind::Own(own) => work(&own::OwnPosition { rules, own }),
            Kind::SideBySide(parts) => work(&side_by_side::SideBySide { rules, parts }),
        }
    }

    /// Whether these are the same heaps in some order. Empty ones count only if the rules mind them.
    pub(crate) fn same_parts<H: Heap>(
        &self,
        one: &[H],
        other: &[H],
    ) -> std::result::Result<bool, H::Error> {
        if one.len() != other.len() && self.minds_empty_heaps() {
            return Ok(false);
        }
        nim::same_heaps(one, other)
    }

    pub(crate) fn position(&self, heaps: &[u64]) -> Result<Position> {
        let position = Position::under(self, heaps)?;
        if self.fixed_heaps().is_some_and(|count| count != heaps.len()) {
            return Err(Error::WrongNumberOfHeaps(self.clone()));
        }
        Ok(position)
    }

    /// Whether the position with these heaps exists.
    pub(crate) fn allows(&self, heaps: &[u64], context: &dyn Context) -> Result<bool> {
        match self.kind().own().filter(|own| own.has_valid()) {
            Some(own) => {
                context.work(16 + heaps.len() as u64)?;
                own.allows(heaps)
            }
            None => Ok(self.fixed_heaps().is_none_or(|count| count == heaps.len())),
        }
    }

    /// The position with this many heaps and no stones. It need not exist.
    pub(crate) fn empty(&self, heaps: usize) -> Result<Position> {
        if heaps == 0 {
            return Err(Error::NoHeaps);
        }
        self.position(&vec![0; heaps.min(MAX_HEAPS + 1)])
    }

    /// What tells one position from another: its shape, unless order or empty heaps matter.
    pub(crate) fn form(&self, heaps: &[u64]) -> Vec<u64> {
        if !self.minds_empty_heaps() {
            return shape(heaps);
        }
        let mut form = heaps.to_vec();
        if !self.minds_order() {
            form.sort_unstable();
        }
        form
    }

    /// [`Moves::any_move`], with its work counted.
    pub(super) fn any_move(
        &self,
        heaps: &[u64],
        splits: u64,
        context: &dyn Context,
        visit: &mut Visit<'_>,
    ) -> Result<bool> {
        let mut unpaid = 0;
        let mut paying = |next: &[u64]| {
            unpaid += next.len() as u64;
            if unpaid >= 1024 {
                context.work(std::mem::take(&mut unpaid))?;
            }
            if next.len() > MAX_HEAPS { Err(Error::TooManyHeaps) } else { visit(next) }
        };
        let is_found = self.with_game(|game| game.any_move(heaps, splits, context, &mut paying))?;
        context.work(unpaid)?;
        Ok(is_found)
    }

    /// All the moves, in order. The caller has seen that they are not too many.
    pub(super) fn listed_moves(&self, heaps: &[u64], context: &dyn Context) -> Result<Listing> {
        let mut moves = Listing::with_capacity(32);
        self.any_move(heaps, u64::MAX, context, &mut |next| {
            moves.push(next.iter().copied());
            Ok(false)
        })?;
        Ok(moves)
    }

    pub(super) fn move_count(&self, heaps: &[u64], context: &dyn Context) -> Result<u128> {
        self.with_game(|game| game.move_count(heaps, context))
    }

    pub(super) fn is_over(&self, heaps: &[u64], context: &dyn Context) -> Result<bool> {
        if self.only_subtracts() {
            let least = self.least_take();
            return Ok(heaps.iter().all(|&heap| heap < least));
        }
        Ok(self.move_count(heaps, context)? == 0)
    }

    pub(crate) fn repetition(&self, context: &dyn Context) -> Result<Repetition> {
        if self.is_misere() {
            return Err(Error::MisereGrundy);
        }
        self.with_game(|game| game.repetition(context))
    }
}

/// The heaps that only `from` has and those that only `to` has, ascending. Empty ones are left out,
/// unless the rules mind them. The rules must not mind order.
fn difference(rules: &Rules, from: &[u64], to: &[u64]) -> (Vec<u64>, Vec<u64>) {
    let (mut gone, mut new) = (rules.form(from), Vec::new());
    for heap in rules.form(to) {
        match gone.binary_search(&heap) {
            Ok(index) => _ = gone.remove(index),
            Err(_) => new.push(heap),
        }
    }
    (gone, new)
}
