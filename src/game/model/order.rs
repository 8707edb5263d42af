//! The order in which cases are tried, so that the first failure is the smallest.

/// Every tuple of `len` numbers from 0 to `max`: least sum first, then in dictionary order.
pub(crate) struct SmallestFirst {
    tuple: Vec<u64>,
    max: u64,
    stage: Stage,
}

enum Stage {
    Before,
    Within,
    After,
}

impl SmallestFirst {
    pub(crate) fn new(len: usize, max: u64) -> Self {
        Self { tuple: vec![0; len], max, stage: Stage::Before }
    }

    /// How many tuples there are, if that is no more than `limit`.
    pub(crate) fn count_within(len: usize, max: u64, limit: u64) -> Option<u64> {
        let count = max.checked_add(1)?.checked_pow(u32::try_from(len).ok()?)?;
        (count <= limit).then_some(count)
    }

    /// The next tuple, without a copy of it.
    pub(crate) fn advance(&mut self) -> Option<&[u64]> {
        let has_next = match self.stage {
            Stage::Before => true,
            Stage::Within => self.step(),
            Stage::After => false,
        };
        self.stage = if has_next { Stage::Within } else { Stage::After };
        has_next.then_some(&self.tuple)
    }

    fn step(&mut self) -> bool {
        let mut rest = 0;
        for index in (0..self.tuple.len()).rev() {
            if rest > 0 && self.tuple[index] < self.max {
                self.tuple[index] += 1;
                return self.pack_right(index + 1, rest - 1);
            }
            rest += self.tuple[index];
        }
        self.pack_right(0, rest + 1)
    }

    /// Writes, from `start` on, the first numbers in dictionary order that have this sum, if any do.
    fn pack_right(&mut self, start: usize, mut sum: u64) -> bool {
        for slot in self.tuple[start..].iter_mut().rev() {
            *slot = sum.min(self.max);
            sum -= *slot;
        }
        sum == 0
    }
}

impl Iterator for SmallestFirst {
    type Item = Vec<u64>;

    fn next(&mut self) -> Option<Vec<u64>> {
        self.advance().map(<[u64]>::to_vec)
    }
}

#[cfg(test)]
mod tests {
    use super::SmallestFirst;

    #[test]
    fn lists_every_tuple_by_sum_then_dictionary_order() {
        for (len, max) in [(0, 3), (1, 4), (2, 0), (3, 3), (4, 2)] {
            let mut expected = vec![vec![]];
            for _ in 0..len {
                let longer = |start: &Vec<u64>| {
                    (0..=max).map(|last| [&start[..], &[last]].concat()).collect::<Vec<_>>()
                };
                expected = expected.iter().flat_map(longer).collect();
            }
            expected.sort_by_key(|tuple| tuple.iter().sum::<u64>());
            assert_eq!(SmallestFirst::new(len, max).collect::<Vec<_>>(), expected);
        }
    }
}
