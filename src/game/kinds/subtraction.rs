//! A move takes one of a set of numbers from one heap.

use super::one_heap::{OneHeap, Run};
use super::{Game, nim, solving};
use crate::game::model::period::Repetition;
use crate::game::model::{Context, Result, Rules};

pub(super) struct Subtraction<'a> {
    pub(super) rules: &'a Rules,
    pub(super) takes: &'a [u64],
}

impl Subtraction<'_> {
    /// The game as an octal one, where 3 lets a move leave nothing or one heap.
    fn takes_and_digits(&self) -> Vec<(u64, u8)> {
        self.takes.iter().map(|&take| (take, 3)).collect()
    }
}

impl OneHeap for Subtraction<'_> {
    fn rules(&self) -> &Rules {
        self.rules
    }

    fn runs(&self, stones: u64, context: &dyn Context) -> Result<Vec<Run>> {
        context.work(self.takes.len() as u64)?;
        let lefts = self.takes.iter().map_while(|&take| stones.checked_sub(take));
        Ok(lefts.map(|largest| Run::Cuts { largest, count: 1 }).collect())
    }

    fn value(&self, stones: u64, context: &dyn Context) -> Result<u64> {
        solving::with_values(
            self.rules,
            || self.takes_and_digits(),
            |values| values.get(stones, context),
        )
    }
}

impl Game for Subtraction<'_> {
    fn is_losing(&self, heaps: &[u64], context: &dyn Context) -> Result<bool> {
        // Ferguson showed that a subtraction game plays as Nim in misère play too.
        nim::is_losing(&self.nim_heaps(heaps, context)?, self.rules.is_misere())
    }

    fn grundy(&self, heaps: &[u64], context: &dyn Context) -> Result<u64> {
        nim::xor_sum(&self.nim_heaps(heaps, context)?)
    }

    fn wins(
        &self,
        heaps: &[u64],
        one_will_do: bool,
        context: &dyn Context,
    ) -> Result<Vec<Vec<u64>>> {
        solving::wins_among_the_moves(self, self.rules, heaps, one_will_do, context)
    }

    fn repetition(&self, context: &dyn Context) -> Result<Repetition> {
        solving::repetition(self.rules, || self.takes_and_digits(), context)
    }
}
