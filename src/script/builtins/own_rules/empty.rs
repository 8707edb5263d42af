//! A student's rules where nothing is left: at a heap of 0, or at the position with no heaps.
//!
//! A race to 100 has moves from there. But most functions were not written with it in mind: `[n - 1]`
//! gives a negative heap, `[n / 2]` stays where it is, and halving until the number is odd never ends.
//! Such an answer means that there is no move.

use rhai::Dynamic;

use super::Written;
use crate::game::{self, Listing, Position};
use crate::script::explain;
use crate::script::sandbox::Outcome;
use crate::script::sandbox::exception::Blame;
use crate::script::sandbox::guard::{STEPS_PER_OPERATION, Stop};

/// How long a function gets to show that it has an answer.
const PATIENCE: u64 = 1_000_000 * STEPS_PER_OPERATION;

enum Tried<T> {
    Gave(T),
    /// It ran into a negative heap, a division by zero or the like.
    BadValues,
    /// It has a mistake in its code, or did not end in time.
    Broken,
}

impl Written {
    /// Whether a heap of 0 may become a larger one. It is asked once, as the rules are made.
    pub(super) fn find_whether_zero_moves(&self) -> Outcome<bool> {
        let ask = |stones| self.trying(|| self.moves_in_rhai(&Position::new(&[stones])?));
        Ok(match ask(0)? {
            Tried::Gave(moves) => moves.iter().flatten().any(|&stones| stones > 0),
            Tried::BadValues => false,
            // If it fails at 1 too, 0 is not the cause. The mistake must then be shown, or the
            // slow answer waited for.
            Tried::Broken => matches!(ask(1)?, Tried::Broken),
        })
    }

    /// The moves of a `game` from the position with no heaps.
    pub(super) fn moves_from_no_heaps(&self) -> game::Result<Listing> {
        self.asking(&[], |at| match self.trying(|| self.moves_in_rhai(at))? {
            Tried::Gave(moves) => Ok(moves.keeping(|next| !next.is_empty())),
            Tried::BadValues | Tried::Broken => Ok(Listing::default()),
        })
    }

    /// The position with no heaps exists unless `valid` plainly says that it does not.
    pub(super) fn allows_no_heaps(
        &self,
        valid: impl FnOnce(&Position) -> Outcome<Dynamic>,
    ) -> game::Result<bool> {
        self.asking(&[], |at| match self.trying(|| valid(at))? {
            Tried::Gave(answer) => Ok(answer.as_bool() != Ok(false)),
            Tried::BadValues | Tried::Broken => Ok(true),
        })
    }

    /// The error is an interrupt, or a limit of the cell or of a contest.
    fn trying<T>(&self, ask: impl FnOnce() -> Outcome<T>) -> Outcome<Tried<T>> {
        let runtime = &*self.interpreter.runtime;
        let guard = &runtime.guard;
        guard.steps(1)?;
        let answer = guard.within(PATIENCE, || runtime.silently(ask));
        if matches!(guard.stopped(), Some(Stop::Depth | Stop::Memory(_))) {
            guard.resume();
            return Ok(Tried::Broken);
        }
        guard.steps(1)?;
        Ok(match answer {
            Some(Ok(answer)) => Tried::Gave(answer),
            Some(Err(error)) if matches!(explain::blame(&error), Blame::Values | Blame::Index) => {
                Tried::BadValues
            }
            Some(Err(_)) | None => Tried::Broken,
        })
    }
}
