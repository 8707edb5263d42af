//! Counts the losing positions of a sum of heaps from how many heaps have each Grundy number.

use rustc_hash::FxHashMap;

use crate::game::model::period::Period;
use crate::game::model::{Context, Position, Result, Rules};

/// The most heaps whose Grundy numbers are asked for one by one.
const MAX_ASKED: u64 = 2_000_000;
/// The most times that a sum so far is put together with the Grundy number of one more heap.
const MAX_PAIRS: usize = 30_000_000;

/// How many heaps have each Grundy number.
type Tally = FxHashMap<u64, u128>;

/// What matters of the heaps so far.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Sum {
    xor: u64,
    /// Whether some Grundy number is 2 or more, which misère play turns on.
    has_a_large_one: bool,
}

impl Sum {
    fn with(self, value: u64) -> Self {
        Self { xor: self.xor ^ value, has_a_large_one: self.has_a_large_one || value > 1 }
    }

    fn is_losing(self, is_misere: bool) -> bool {
        self.xor == u64::from(is_misere && !self.has_a_large_one)
    }
}

/// How many positions with as many heaps as `empty`, of up to `max` stones, lose for the player to move,
/// unless that is too much work. It stops growing at `u128::MAX`. `parts` are those of the rules, each
/// with its period if one has been proved.
pub(crate) fn count_by_grundy(
    empty: &Position,
    max: u64,
    parts: &[(Rules, Option<Period>)],
    context: &dyn Context,
) -> Result<Option<u128>> {
    let tallies = parts.iter().enumerate().map(|(heap, (part, period))| {
        let grundy = |stones| match part.position(&[stones])? {
            alone if empty.rules().minds_order() => alone.grundy_beside(heap, context),
            alone => alone.grundy(context),
        };
        tally(&grundy, *period, max, context)
    });
    let Some(tallies) = tallies.collect::<Result<Option<Vec<Tally>>>>()? else { return Ok(None) };
    let of_heap = |heap: usize| &tallies[heap % tallies.len()];
    let last = empty.heaps().len() - 1;

    let mut sums = FxHashMap::from_iter([(Sum::default(), 1_u128)]);
    let mut pairs = 0_usize;
    for tally in (0..last).map(of_heap) {
        pairs = pairs.saturating_add(sums.len().saturating_mul(tally.len()));
        if pairs > MAX_PAIRS {
            return Ok(None);
        }
        for (sum, ways) in std::mem::take(&mut sums) {
            context.work(2 * tally.len() as u64)?;
            for (&value, &heaps) in tally {
                let all = sums.entry(sum.with(value)).or_default();
                *all = all.saturating_add(ways.saturating_mul(heaps));
            }
        }
    }

    let mut count = 0_u128;
    for (sum, ways) in sums {
        // The last heap has to bring the XOR to 0 or to 1.
        for value in [sum.xor, sum.xor ^ 1] {
            if sum.with(value).is_losing(empty.rules().is_misere()) {
                let heaps = of_heap(last).get(&value).copied().unwrap_or(0);
                count = count.saturating_add(ways.saturating_mul(heaps));
            }
        }
    }
    Ok(Some(count))
}

fn tally(
    grundy: &dyn Fn(u64) -> Result<u64>,
    period: Option<Period>,
    max: u64,
    context: &dyn Context,
) -> Result<Option<Tally>> {
    let last = period.map_or(max, |period| max.min(period.start + period.length - 1));
    if last > MAX_ASKED {
        return Ok(None);
    }
    let mut tally = Tally::default();
    // The largest heap is the one to refuse, if any is.
    grundy(max)?;
    for stones in 0..=last {
        context.work(16)?;
        let times = match period {
            Some(period) if stones >= period.start => (max - stones) / period.length + 1,
            _ => 1,
        };
        *tally.entry(grundy(stones)?).or_default() += u128::from(times);
    }
    Ok(Some(tally))
}
