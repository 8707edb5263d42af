//! The moves that a student's rules give, end to end in one list.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

#[derive(Default)]
pub(crate) struct Listing {
    heaps: Vec<u64>,
    /// Where each move begins and ends.
    moves: Vec<(usize, usize)>,
}

impl Listing {
    pub(crate) fn with_capacity(moves: usize) -> Self {
        Self { heaps: Vec::with_capacity(2 * moves), moves: Vec::with_capacity(moves) }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, heaps: impl IntoIterator<Item = u64>) {
        let start = self.heaps.len();
        heaps.into_iter().for_each(|heap| self.heaps.push(heap));
        self.moves.push((start, self.heaps.len()));
    }

    #[inline]
    pub(crate) fn iter(&self) -> impl Iterator<Item = &[u64]> {
        self.moves.iter().map(|&(start, end)| &self.heaps[start..end])
    }

    pub(crate) fn keeping(mut self, is_kept: impl Fn(&[u64]) -> bool) -> Self {
        self.moves.retain(|&(start, end)| is_kept(&self.heaps[start..end]));
        self
    }

    /// Keeps the first of each of one heap's options, and puts those that leave the most stones first.
    pub(in crate::game) fn tidy(&mut self) {
        let Self { heaps, moves } = self;
        let of = |&(start, end): &(usize, usize)| &heaps[start..end];
        if moves.iter().all(|(start, end)| end - start == 1) {
            moves.sort_unstable_by_key(|&(start, _)| Reverse(heaps[start]));
            moves.dedup_by_key(|&mut (start, _)| heaps[start]);
            return;
        }
        if moves.len() > 1 {
            let hash = |span: &(usize, usize)| FxBuildHasher.hash_one(of(span));
            let mut seen = HashTable::with_capacity(moves.len());
            moves.retain(|span| {
                match seen.entry(hash(span), |other| of(other) == of(span), hash) {
                    Entry::Vacant(entry) => {
                        entry.insert(*span);
                        true
                    }
                    Entry::Occupied(_) => false,
                }
            });
        }
        moves.sort_by_key(|span| Reverse(of(span).iter().copied().map(u128::from).sum::<u128>()));
    }
}
