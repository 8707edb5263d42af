//! What a position under a student's rules can learn from the prover.

use super::{Position, Result, Rules};

/// Each answer is the one that a search would give, or `None` if no theorem gives it. The position exists.
pub(crate) trait Theorems {
    /// Whether a theorem is at hand, so that no search need be tried first.
    fn is_solved(&self, rules: &Rules) -> bool;

    /// Whether a strategy is paying for the work, which must then cost the same on every machine.
    fn is_counted(&self) -> bool;

    /// Runs `search`, and says whether it ended within so many small steps, those of the rules included.
    fn within(&self, steps: u64, position: &Position, search: &mut dyn FnMut()) -> Result<bool>;

    fn is_losing(&self, position: &Position) -> Result<Option<bool>>;
    fn grundy(&self, position: &Position) -> Result<Option<u64>>;
    fn wins(&self, position: &Position, one_will_do: bool) -> Result<Option<Vec<Vec<u64>>>>;
    /// The moves from one heap that have this Grundy number.
    fn options_worth(
        &self,
        heap: &Position,
        value: u64,
        one_will_do: bool,
    ) -> Result<Option<Vec<Vec<u64>>>>;
    /// Whether the rules of this one heap ever leave anything but one heap, from a heap of any size.
    fn splits(&self, heap: &Position) -> Result<Option<bool>>;
    /// The answer is itself `None` if the game is over.
    fn first_move(&self, position: &Position) -> Result<Option<Option<Vec<u64>>>>;
    fn is_over(&self, position: &Position) -> Result<Option<bool>>;
    fn is_move(&self, position: &Position, to: &[u64]) -> Result<Option<bool>>;
}
