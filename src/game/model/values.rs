//! The Grundy numbers of an octal or a subtraction game, heap after heap, until they provably repeat.
//!
//! Splitting a heap of n has n/2 options, and the sparse-space method of *Winning Ways* avoids most.
//! A mask sorts the heaps into common ones, with an odd number of its bits in their Grundy number, and
//! rare ones. A split that comes out common has a rare part, so the few rare heaps give every common
//! option. The other splits are tried only until the rare numbers below the first gap have turned up.

use super::period::{self, Period};
use super::{Context, Error, Result};

/// The largest heap whose number is worked out.
pub(crate) const MAX_HEAP: u64 = 10_000_000;
/// How many options are looked at in the search for a period: a few seconds' worth.
const PERIOD_WORK: u64 = 1_500_000_000;
/// Every XOR of two Grundy numbers, and the gap after them, must fit in 16 bits.
const MAX_VALUE: usize = (1 << 15) - 1;
/// How many splits are tried between two looks at the first gap.
const BATCH: usize = 256;

pub(in crate::game) struct Values {
    /// Each number of stones that may be taken, ascending, with its octal digit.
    takes: Vec<(usize, u8)>,
    /// Those after which the heap may split.
    splits: Vec<usize>,
    largest_take: u64,
    known: Vec<u16>,
    /// A power of two above every known number.
    width: usize,
    is_option: Box<[bool; 1 << 16]>,
    /// Bit 0 stands for the parity of the heap, and the others for its Grundy number.
    mask: usize,
    rare: Vec<(u32, u16)>,
    /// The count of known numbers at which the mask and the period are next looked for.
    next_review: usize,
    work: u64,
    pub(in crate::game) period: Option<Period>,
}

impl Values {
    pub(in crate::game) fn new(digits: &[(u64, u8)]) -> Self {
        let within = digits.iter().filter(|(take, _)| *take <= MAX_HEAP);
        let takes: Vec<(usize, u8)> = within.map(|&(take, digit)| (take as usize, digit)).collect();
        Self {
            splits: takes.iter().filter(|(_, digit)| digit & 4 != 0).map(|take| take.0).collect(),
            takes,
            largest_take: digits.last().map_or(0, |(take, _)| *take),
            known: vec![0],
            width: 1,
            is_option: Box::new([false; 1 << 16]),
            mask: 0,
            rare: Vec::new(),
            next_review: 16,
            work: 0,
            period: None,
        }
    }

    /// The largest heap that has been worked out.
    pub(in crate::game) fn reach(&self) -> u64 {
        self.known.len() as u64 - 1
    }

    pub(in crate::game) fn get(&mut self, stones: u64, context: &dyn Context) -> Result<u64> {
        if stones > MAX_HEAP {
            self.look_for_period(context)?;
        }
        while self.period.is_none() && self.reach() < stones {
            if stones > MAX_HEAP {
                return Err(Error::NoPeriod { limit: MAX_HEAP });
            }
            context.progress(self.reach(), stones);
            self.extend(context)?;
        }
        let index = self.period.map_or(stones, |period| period.reduce(stones));
        Ok(self.known[index as usize].into())
    }

    pub(in crate::game) fn look_for_period(&mut self, context: &dyn Context) -> Result<()> {
        let (start, mut is_stuck) = (self.reach(), false);
        while self.period.is_none() && self.work < PERIOD_WORK && !is_stuck {
            context.progress(self.work, PERIOD_WORK);
            is_stuck = match self.extend(context) {
                Err(Error::SearchTooLarge { .. }) => true,
                result => result.map(|()| false)?,
            };
        }
        if self.period.is_none() && self.reach() > start {
            self.period = self.proved_period();
        }
        Ok(())
    }

    fn proved_period(&self) -> Option<Period> {
        period::find(&self.known, self.largest_take, !self.splits.is_empty())
    }

    fn is_common(&self, heap: usize, value: usize) -> bool {
        ((value << 1 | heap & 1) & self.mask).count_ones() % 2 == 1
    }

    /// Works out the next heap.
    fn extend(&mut self, context: &dyn Context) -> Result<()> {
        let heap = self.known.len();
        let (value, work) = self.least_missing(heap);
        if value > MAX_VALUE || heap as u64 > MAX_HEAP {
            return Err(Error::SearchTooLarge { limit: self.reach() });
        }
        self.known.push(value as u16);
        self.width = self.width.max((value + 1).next_power_of_two());
        if self.mask != 0 && !self.is_common(heap, value) {
            self.rare.push((heap as u32, value as u16));
        }
        if heap >= self.next_review {
            self.next_review = heap + heap / 4;
            self.period = self.proved_period();
            self.choose_mask();
        }
        self.work += work;
        // An option takes a fraction of the time of the guard's small step.
        context.work(work / 8)
    }

    /// The least number that no option of `heap` has, and the work that it took.
    fn least_missing(&mut self, heap: usize) -> (usize, u64) {
        let mut work = 100 + 4 * self.takes.len() + self.width / 2;
        self.is_option[..=self.width].fill(false);
        for &(take, digit) in &self.takes {
            let Some(left) = heap.checked_sub(take) else { break };
            if digit & if left == 0 { 1 } else { 2 } != 0 {
                self.is_option[usize::from(self.known[left])] = true;
            }
            if digit & 4 != 0 {
                let rare = &self.rare[..self.rare.partition_point(|rare| (rare.0 as usize) < left)];
                mark_rare_splits(rare, &self.known[..left], &mut self.is_option);
                work += rare.len();
            }
        }

        let left = heap.saturating_sub(self.splits.first().map_or(heap, |take| *take));
        let (mut missing, mut tried) = (0, 0);
        loop {
            while self.is_option[missing] {
                missing += 1;
            }
            if tried >= left / 2 || missing == self.width || self.is_common(left, missing) {
                return (missing, (work + tried * self.splits.len()) as u64);
            }
            for take in &self.splits {
                let left = heap.saturating_sub(*take);
                let (first, end) = (tried + 1, (tried + BATCH).min(left / 2) + 1);
                if first < end {
                    let larger = &self.known[left + 1 - end..=left - first];
                    mark_splits(&self.known[first..end], larger, &mut self.is_option);
                }
            }
            tried += BATCH;
        }
    }

    /// Takes the mask with the fewest rare heaps, which a Walsh–Hadamard transform counts for all
    /// masks at once.
    fn choose_mask(&mut self) {
        let Some(first) = self.splits.first() else { return };
        let mut surplus = vec![0_i64; 2 * self.width];
        for (heap, &value) in self.known.iter().enumerate().skip(1) {
            surplus[usize::from(value) << 1 | heap & 1] += 1;
        }
        for bit in (0..=self.width.ilog2()).map(|bit| 1 << bit) {
            for low in (0..surplus.len()).filter(|index| index & bit == 0) {
                let (a, b) = (surplus[low], surplus[low | bit]);
                (surplus[low], surplus[low | bit]) = (a + b, a - b);
            }
        }
        // A heap's parity says something about its parts only if every split takes alike.
        let step = if self.splits.iter().all(|take| take % 2 == first % 2) { 1 } else { 2 };
        let best = (0..surplus.len()).step_by(step).min_by_key(|&mask| surplus[mask]).unwrap_or(0);
        // With more than a third of the heaps rare, trying every split is as quick.
        self.mask = if 3 * surplus[best] < -surplus[0] { best } else { 0 };
        let heaps = (0..).zip(self.known.iter().copied()).skip(1);
        let is_rare = |&(heap, value): &(u32, u16)| {
            self.mask != 0 && !self.is_common(heap as usize, value.into())
        };
        self.rare = heaps.filter(is_rare).collect();
    }
}

fn mark_rare_splits(rare: &[(u32, u16)], smaller: &[u16], is_option: &mut [bool; 1 << 16]) {
    for &(heap, value) in rare {
        is_option[usize::from(value ^ smaller[smaller.len() - heap as usize])] = true;
    }
}

/// Pairs the first of `smaller` with the last of `larger`, and so on, sixteen at a time.
fn mark_splits(smaller: &[u16], larger: &[u16], is_option: &mut [bool; 1 << 16]) {
    let ((smaller, small_rest), (large_rest, larger)) =
        (smaller.as_chunks::<16>(), larger.as_rchunks::<16>());
    for (a, b) in smaller.iter().zip(larger.iter().rev()) {
        let mut options = [0; 16];
        for index in 0..16 {
            options[index] = a[index] ^ b[15 - index];
        }
        for option in options {
            is_option[usize::from(option)] = true;
        }
    }
    for (a, b) in small_rest.iter().zip(large_rest.iter().rev()) {
        is_option[usize::from(a ^ b)] = true;
    }
}
