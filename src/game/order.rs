//! The order in which cases are tried, so that the first failure is the smallest.

/// Every tuple of `len` numbers from 0 to `max`: least sum first, then in dictionary order.
pub(crate) struct SmallestFirst {
    next: Option<Vec<u64>>,
    max: u64,
}

impl SmallestFirst {
    pub(crate) fn new(len: usize, max: u64) -> Self {
        Self { next: Some(vec![0; len]), max }
    }

    /// How many tuples there are, if that is no more than `limit`.
    pub(crate) fn count_within(len: usize, max: u64, limit: u64) -> Option<u64> {
        let count = max.checked_add(1)?.checked_pow(u32::try_from(len).ok()?)?;
        (count <= limit).then_some(count)
    }

    fn after(&self, tuple: &[u64]) -> Option<Vec<u64>> {
        let mut next = tuple.to_vec();
        let mut rest = 0;
        for index in (0..tuple.len()).rev() {
            if rest > 0 && tuple[index] < self.max {
                next[index] += 1;
                return self.pack_right(&mut next[index + 1..], rest - 1).then_some(next);
            }
            rest += tuple[index];
        }
        self.pack_right(&mut next, rest + 1).then_some(next)
    }

    /// Writes the first tuple in dictionary order that has this sum, if there is one.
    fn pack_right(&self, tuple: &mut [u64], mut sum: u64) -> bool {
        for slot in tuple.iter_mut().rev() {
            *slot = sum.min(self.max);
            sum -= *slot;
        }
        sum == 0
    }
}

impl Iterator for SmallestFirst {
    type Item = Vec<u64>;

    fn next(&mut self) -> Option<Vec<u64>> {
        let tuple = self.next.take()?;
        self.next = self.after(&tuple);
        Some(tuple)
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
