//! Heaps that are played side by side, each by rules of its own.

use super::Obstacle;
use super::rules::{Options, Position};
use crate::game::{Heap, Rules};
use crate::proof::{Number, Piece, Question, Solution};
use crate::pure::{Flow, Heaps, Machine};

/// The steps for putting the Grundy numbers of the parts together.
const STEPS: u64 = 200_000_000;

impl Machine<'_, Number> {
    /// Fails unless every move under these rules for one heap leaves one heap. Built-in rules that split
    /// a heap cannot be put beside others at all.
    pub(crate) fn require_one_heap(&mut self, part: &Rules) -> Flow<()> {
        let digits = self.state.prover.digits();
        if part.kind().own().is_some()
            && self.game(part, 1, digits)?.moves().changes_the_number_of_heaps()
        {
            return Err(self.stopped_by(Obstacle::NumberOfHeapsChanges));
        }
        Ok(())
    }

    pub(super) fn options_side_by_side(&mut self, parts: &[Rules], p: &Position) -> Flow<Options> {
        let mut moves = Vec::new();
        for (heap, (part, stones)) in parts.iter().zip(p.stones.iter()).enumerate() {
            for Piece { choices, order, item } in
                self.options(&Heaps::new(part, vec![stones.clone()]))?
            {
                if item.len() != 1 {
                    return Err(self.stopped_by(Obstacle::NumberOfHeapsChanges));
                }
                let order = [vec![Number::of(heap as u64)], order].concat();
                let item = [&p.stones[..heap], &item, &p.stones[heap + 1..]].concat();
                moves.push(Piece { choices, order, item });
            }
        }
        Ok(moves)
    }

    /// Who wins under normal play.
    pub(super) fn winner_side_by_side(&mut self, parts: &[Rules]) -> Flow<Solution> {
        let mut numbers = Vec::new();
        for part in parts {
            self.require_one_heap(part)?;
            numbers.push(self.usable_solution(part, 1, Question::Grundy)?);
        }
        Ok(self.prover().another(numbers[0].digits(), STEPS).winner_by_grundy(&numbers)?)
    }
}
