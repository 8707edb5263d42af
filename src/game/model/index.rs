//! From a position's heaps to its number in a search, which asks once for every move.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// One heap below this, or two below its square root, have a place of their own and need no hash.
const PLACES: u64 = 1 << 18;
const NONE: u32 = u32::MAX;
/// Marks a code that is a hash of the heaps, and not the heaps themselves.
const IS_HASHED: u64 = 1 << 63;

#[derive(Default)]
pub(super) struct Index {
    /// For one heap, and for two.
    places: [Vec<u32>; 2],
    others: HashTable<Entry>,
}

#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
struct Entry {
    code: u64,
    number: u32,
}

#[inline(always)]
fn place_of(heaps: &[u64]) -> Option<(usize, usize)> {
    const SIDE: u64 = PLACES.isqrt();
    match *heaps {
        [heap] if heap < PLACES => Some((0, heap as usize)),
        [a, b] if a < SIDE && b < SIDE => Some((1, (a * SIDE + b) as usize)),
        _ => None,
    }
}

/// The heaps side by side with their count, if they fit in one number.
#[inline(always)]
fn code_of(heaps: &[u64]) -> u64 {
    let bits = 57 / heaps.len().max(1) as u32;
    let (code, all) =
        heaps.iter().fold((0, 0), |(code, all), &heap| (code << bits | heap, all | heap));
    if bits > 0 && all >> bits == 0 {
        return (heaps.len() as u64) << 57 | code;
    }
    FxBuildHasher.hash_one(heaps) | IS_HASHED
}

/// Positions that differ by a few stones in the last heap are met together, so they lie together in the
/// table, which spares a large search many trips to main memory. The table takes a place from a
/// hash's lowest bits, and tells neighbours apart by its highest.
#[inline(always)]
fn hash_of(code: u64) -> u64 {
    // Heaps side by side have most of their digits alike, so all of the product is folded in.
    let product = u128::from(code / 8) * 0x9E37_79B9_7F4A_7C15;
    let (block, within) = ((product >> 64) as u64 ^ product as u64, code % 8);
    block ^ within ^ (within << 61)
}

impl Index {
    /// `has_them` says whether the position with some number has these heaps.
    #[inline(always)]
    pub(super) fn find(&self, heaps: &[u64], has_them: impl Fn(u32) -> bool) -> Option<u32> {
        if let Some((list, place)) = place_of(heaps) {
            return self.places[list].get(place).copied().filter(|&number| number != NONE);
        }
        self.find_other(heaps, has_them)
    }

    #[inline(never)]
    fn find_other(&self, heaps: &[u64], has_them: impl Fn(u32) -> bool) -> Option<u32> {
        let code = code_of(heaps);
        let is_it =
            |entry: &Entry| entry.code == code && (code < IS_HASHED || has_them(entry.number));
        Some(self.others.find(hash_of(code), is_it)?.number)
    }

    /// The heaps must be new.
    pub(super) fn add(&mut self, heaps: &[u64], number: u32) {
        if let Some((list, place)) = place_of(heaps) {
            let list = &mut self.places[list];
            list.resize(list.len().max(place + 1), NONE);
            list[place] = number;
        } else {
            let code = code_of(heaps);
            self.others
                .insert_unique(hash_of(code), Entry { code, number }, |entry| hash_of(entry.code));
        }
    }
}
