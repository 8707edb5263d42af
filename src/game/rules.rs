//! The rules of a game: its moves, and who wins.
//!
//! Code that works for any game asks a position these questions and never assumes plain Nim.

use std::ops::ControlFlow;

use super::{Context, Error, Position, Result, nim};

/// The most moves that are ever listed for one position.
const MAX_MOVES: u64 = 1_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Rules {
    /// Take any number of stones from one heap. Whoever takes the last stone wins.
    Nim,
}

impl Position {
    /// Shows `visit` the heaps after each move, heap A first and fewest stones taken first, until
    /// it breaks off. It may list moves itself.
    pub(crate) fn find_move<T>(
        &self,
        context: &dyn Context,
        mut visit: impl FnMut(&[u64]) -> Result<ControlFlow<T>>,
    ) -> Result<Option<T>> {
        if self.move_count() > u128::from(MAX_MOVES) {
            return Err(Error::TooManyMoves { limit: MAX_MOVES });
        }
        let mut heaps = self.heaps().to_vec();
        for (index, &stones) in self.heaps().iter().enumerate() {
            for left in (0..stones).rev() {
                context.work(heaps.len() as u64)?;
                heaps[index] = left;
                if let ControlFlow::Break(found) = visit(&heaps)? {
                    return Ok(Some(found));
                }
            }
            heaps[index] = stones;
        }
        Ok(None)
    }

    pub(crate) fn moves(&self, context: &dyn Context) -> Result<Vec<Self>> {
        let mut moves = Vec::new();
        self.find_move(context, |heaps| {
            moves.push(self.with_heaps(heaps));
            Ok(ControlFlow::<()>::Continue(()))
        })?;
        Ok(moves)
    }

    pub(crate) fn move_count(&self) -> u128 {
        match self.rules() {
            Rules::Nim => self.heaps().iter().map(|&heap| u128::from(heap)).sum(),
        }
    }

    /// The move that `moves` would list at `index`, without listing the others.
    pub(crate) fn nth_move(&self, mut index: u128) -> Result<Self> {
        for (heap, &stones) in self.heaps().iter().enumerate() {
            match u64::try_from(index) {
                Ok(index) if index < stones => {
                    return Ok(self.with_heaps(&nim::take(self.heaps(), heap, &(index + 1))?));
                }
                _ => index -= u128::from(stones),
            }
        }
        Err(Error::GameOver)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.move_count() == 0
    }

    pub(crate) fn is_move(&self, to: &Self) -> Result<bool> {
        match self.rules() {
            Rules::Nim => nim::is_move(self.heaps(), to.heaps()),
        }
    }

    /// Whether `to` is one move away once its heaps are put in a suitable order.
    pub(crate) fn is_move_in_any_order(&self, to: &Self) -> bool {
        let mut changed = shape(self.heaps());
        let mut new = Vec::new();
        for heap in shape(to.heaps()) {
            match changed.binary_search(&heap) {
                Ok(index) => _ = changed.remove(index),
                Err(_) => new.push(heap),
            }
        }
        match (&changed[..], &new[..]) {
            ([_], []) => true,
            ([before], [after]) => after < before,
            _ => false,
        }
    }

    /// Whether the player to move loses against perfect play.
    pub(crate) fn is_losing(&self) -> Result<bool> {
        match self.rules() {
            Rules::Nim => nim::is_losing(self.heaps()),
        }
    }

    pub(crate) fn winning_moves(&self) -> Result<Vec<Self>> {
        let moves = match self.rules() {
            Rules::Nim => nim::winning_moves(self.heaps())?,
        };
        Ok(moves.iter().map(|heaps| self.with_heaps(heaps)).collect())
    }

    pub(crate) fn best_move(&self) -> Result<Self> {
        match self.rules() {
            Rules::Nim => Ok(self.with_heaps(&nim::xor_move(self.heaps())?)),
        }
    }
}

/// The heaps that are not empty, smallest first: all that matters about a position of Nim.
pub(crate) fn shape(heaps: &[u64]) -> Vec<u64> {
    let mut shape: Vec<u64> = heaps.iter().copied().filter(|&heap| heap > 0).collect();
    shape.sort_unstable();
    shape
}
