//! When Grundy numbers that have repeated for a while must repeat for ever.

/// From the heap `start` on, the Grundy numbers repeat every `length` heaps. Both are the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Period {
    pub(crate) start: u64,
    pub(crate) length: u64,
}

impl Period {
    /// The smallest heap at the same place in the period.
    pub(crate) fn reduce(self, stones: u64) -> u64 {
        stones.checked_sub(self.start).map_or(stones, |past| self.start + past % self.length)
    }
}

pub(crate) enum Repetition {
    Proved(Period),
    /// None could be proved from the heaps up to this.
    NotFound(u64),
    /// As in Nim, the numbers grow without end.
    Never,
    /// No periodicity theorem covers these rules.
    NoTheorem,
}

/// The least period that `values` prove, in a game where a move takes at most `largest_take`.
///
/// Without splits, a heap's number depends on the `largest_take` before it, so that many equal pairs
/// settle it. With splits it is the theorem of Guy and Smith: the pairs must be equal from `start`
/// to just below `2 * start + length + largest_take`. Both count from heap 1 at least, since leaving
/// no stones has a rule of its own.
pub(super) fn find(values: &[u16], largest_take: u64, has_splits: bool) -> Option<Period> {
    let count = values.len();
    let from_end = |index: usize| values[count - 1 - index];
    // The Z-algorithm, backwards: how many of the last values equal the one `length` before.
    let mut matches = vec![0_u32; count];
    let mut window = 0..0;
    for length in 1..count {
        let inside = window.end.max(length) - length;
        let mut same = inside.min(matches[length - window.start] as usize);
        while length + same < count && from_end(same) == from_end(length + same) {
            same += 1;
        }
        matches[length] = same as u32;
        if length + same > window.end {
            window = length..length + same;
        }

        let (start, length) = ((count - length - same) as u64, length as u64);
        let needed = (start.max(1) + length) * if has_splits { 2 } else { 1 };
        if needed.saturating_add(largest_take) <= count as u64 && same > 0 {
            return Some(Period { start, length });
        }
    }
    None
}
