//! A student's rules for one heap.

use super::one_heap::{OneHeap, Run};
use super::own::Answers;
use super::{Game, nim, solving};
use crate::game::model::period::Repetition;
use crate::game::model::{Context, Own, Result, Rules};

pub(super) struct OwnHeap<'a> {
    pub(super) rules: &'a Rules,
    pub(super) own: &'a Own,
}

impl OwnHeap<'_> {
    fn answers(&self) -> Answers<'_> {
        Answers { rules: self.rules, own: &*self.own.0, is_by_heap: true }
    }
}

impl OneHeap for OwnHeap<'_> {
    fn rules(&self) -> &Rules {
        self.rules
    }

    fn runs(&self, stones: u64, context: &dyn Context) -> Result<Vec<Run>> {
        Ok(self.answers().moves(&[stones], context)?.into_iter().map(Run::Parts).collect())
    }

    fn value(&self, stones: u64, context: &dyn Context) -> Result<u64> {
        Ok(self.answers().solve(&[stones], context)?.grundy)
    }
}

impl Game for OwnHeap<'_> {
    fn is_losing(&self, heaps: &[u64], context: &dyn Context) -> Result<bool> {
        if !self.rules.is_misere() {
            return Ok(self.grundy(heaps, context)? == 0);
        }
        // A circle is easiest to read in a single heap.
        self.require_an_end(heaps, context)?;
        Ok(solving::solve(self.rules, heaps, context)?.is_losing(true))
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

    fn repetition(&self, _: &dyn Context) -> Result<Repetition> {
        Ok(Repetition::NoTheorem)
    }

    fn require_an_end(&self, heaps: &[u64], context: &dyn Context) -> Result<()> {
        self.nim_heaps(heaps, context).map(drop)
    }
}
