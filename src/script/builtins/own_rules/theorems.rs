//! Lets a large position under a student's rules ask the prover.

use super::Written;
use crate::game::{Position, Result, Rules, Theorems};
use crate::pure::Theory;
use crate::script::prover::Instant;
use crate::script::sandbox::Outcome;

/// The small steps that a strategy pays for an answer, whether or not the game had to be solved first.
const PRICE: u64 = 100_000;

impl Written {
    fn by_theorem<T>(
        &self,
        position: &Position,
        ask: impl FnOnce(&Instant<'_>) -> Outcome<T>,
    ) -> Result<T> {
        let instant =
            Instant { bench: self.interpreter.bench(), library: &*self.program, position };
        self.asking(position.heaps(), |_| match self.is_counted() {
            true => self.interpreter.runtime.guard.for_a_price(PRICE, || ask(&instant)),
            false => ask(&instant),
        })
    }
}

impl Theorems for Written {
    /// For a replay, a search is the better witness.
    fn is_solved(&self, rules: &Rules) -> bool {
        !self.interpreter.proofs.is_replaying() && rules.theory::<Theory>().has_a_solution()
    }

    fn is_counted(&self) -> bool {
        !self.interpreter.proofs.is_replaying() && self.interpreter.runtime.guard.has_budget()
    }

    fn within(&self, steps: u64, position: &Position, search: &mut dyn FnMut()) -> Result<bool> {
        let guard = &self.interpreter.runtime.guard;
        self.asking(position.heaps(), |_| Ok(guard.within(steps, search).is_some()))
    }

    fn is_losing(&self, position: &Position) -> Result<Option<bool>> {
        self.by_theorem(position, |instant| instant.is_losing())
    }

    fn grundy(&self, position: &Position) -> Result<Option<u64>> {
        self.by_theorem(position, |instant| instant.grundy())
    }

    fn wins(&self, position: &Position, one_will_do: bool) -> Result<Option<Vec<Vec<u64>>>> {
        self.by_theorem(position, |instant| instant.wins(one_will_do))
    }

    fn options_worth(
        &self,
        heap: &Position,
        value: u64,
        one_will_do: bool,
    ) -> Result<Option<Vec<Vec<u64>>>> {
        self.by_theorem(heap, |instant| instant.options_worth(value, one_will_do))
    }

    fn splits(&self, heap: &Position) -> Result<Option<bool>> {
        self.by_theorem(heap, |instant| instant.splits())
    }

    fn first_move(&self, position: &Position) -> Result<Option<Option<Vec<u64>>>> {
        self.by_theorem(position, |instant| instant.first_move())
    }

    fn is_over(&self, position: &Position) -> Result<Option<bool>> {
        self.by_theorem(position, |instant| instant.is_over())
    }

    fn is_move(&self, position: &Position, to: &[u64]) -> Result<Option<bool>> {
        self.by_theorem(position, |instant| instant.is_move(to))
    }
}
