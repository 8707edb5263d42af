//! A move takes 1 to `most` stones from one heap. The Grundy numbers count up to `most`, over and over.

use super::one_heap::{OneHeap, Run};
use super::{Game, nim};
use crate::game::model::period::{Period, Repetition};
use crate::game::model::{Context, MAX_STONES, Result, Rules};

pub(super) struct AtMost<'a> {
    pub(super) rules: &'a Rules,
    pub(super) most: u64,
}

impl OneHeap for AtMost<'_> {
    fn rules(&self) -> &Rules {
        self.rules
    }

    fn runs(&self, stones: u64, _: &dyn Context) -> Result<Vec<Run>> {
        Ok(vec![Run::Cuts { largest: stones - 1, count: stones.min(self.most) }])
    }

    fn value(&self, stones: u64, _: &dyn Context) -> Result<u64> {
        Ok(stones % (self.most + 1))
    }
}

impl Game for AtMost<'_> {
    fn is_losing(&self, heaps: &[u64], context: &dyn Context) -> Result<bool> {
        // Ferguson showed that a subtraction game plays as Nim in misère play too.
        nim::is_losing(&self.nim_heaps(heaps, context)?, self.rules.is_misere())
    }

    fn grundy(&self, heaps: &[u64], context: &dyn Context) -> Result<u64> {
        nim::xor_sum(&self.nim_heaps(heaps, context)?)
    }

    fn wins(&self, heaps: &[u64], _: bool, context: &dyn Context) -> Result<Vec<Vec<u64>>> {
        let (values, most, mut wins) = (self.nim_heaps(heaps, context)?, self.most, Vec::new());
        for (heap, &value) in values.iter().enumerate() {
            let wanted = nim::losing_size(&values, heap, self.rules.is_misere())?;
            let take = (wanted <= most).then(|| (value + (most + 1 - wanted)) % (most + 1));
            wins.extend(take.and_then(|take| nim::take(heaps, heap, &take).ok()));
        }
        Ok(wins)
    }

    fn repetition(&self, _: &dyn Context) -> Result<Repetition> {
        if self.most >= MAX_STONES {
            return Ok(Repetition::Never);
        }
        Ok(Repetition::Proved(Period { start: 0, length: self.most + 1 }))
    }
}
