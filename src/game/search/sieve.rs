//! Who wins at Nim, plain or misère, without looking at every position.
//!
//! Fix every heap but the last. Exactly one size of the last heap then loses: the least one from
//! which no move in another heap reaches a losing position. (Any larger size can move down to it.)
//! The sieve walks the fixed heaps in dictionary order and keeps, for each line along which one
//! heap can move, the set of last heaps that have lost so far.

use std::ops::Range;

use super::volume;
use crate::game::{Context, Result};

/// Calls `found` with each choice of heaps below `sizes`, and the last heap that makes it lose.
pub(super) fn run(
    sizes: &[u64],
    is_misere: bool,
    context: &dyn Context,
    found: impl FnMut(&[u64], u64),
) -> Result<()> {
    let total = volume(sizes)?;
    // Each move rules out at most one last heap, so there is always a free bit.
    let words = (sizes.iter().sum::<u64>() / 64 + 1) as usize;
    let line_counts = (1..=sizes.len()).map(|after| sizes[after..].iter().product::<u64>());
    let bytes_per_line = (8 * (words + words.div_ceil(64)) + size_of::<Extent>()) as u64;
    context.reserve(line_counts.clone().sum::<u64>().saturating_mul(bytes_per_line))?;
    let axes: Vec<Axis> = line_counts.map(|lines| Axis::new(lines as usize, words)).collect();
    // Three heaps are the usual case, and run faster with their number known to the compiler.
    match <[Axis; 2]>::try_from(axes) {
        Ok(axes) => walk(axes, &[sizes[0], sizes[1]], total, is_misere, context, found),
        Err(axes) => walk(axes, sizes, total, is_misere, context, found),
    }
}

fn walk(
    mut axes: impl AsMut<[Axis]>,
    sizes: &[u64],
    total: u64,
    is_misere: bool,
    context: &dyn Context,
    mut found: impl FnMut(&[u64], u64),
) -> Result<()> {
    let axes = axes.as_mut();
    let sizes = &sizes[..axes.len()];
    let mut fixed = vec![0; sizes.len()];
    for row in 0..total {
        if row % 1024 == 0 {
            context.work(total.min(1024) * (1 + axes.len() as u64))?;
            context.progress(row, total);
        }
        let mut group = 0;
        for (axis, &heap) in axes.iter_mut().zip(&fixed) {
            if heap == 0 {
                axis.clear();
            }
            group = group.max(axis.extents[axis.line].full_groups);
        }
        // In misère play, the player who finds no stones has won.
        let last = if row == 0 && is_misere { 1 } else { least_free(axes, group) };
        axes.iter_mut().for_each(|axis| axis.mark_and_advance(last));
        found(&fixed, last as u64);

        for (heap, &size) in fixed.iter_mut().zip(sizes).rev() {
            *heap += 1;
            if *heap < size {
                break;
            }
            *heap = 0;
        }
    }
    Ok(())
}

/// The least last heap that is in none of the current lines, from this group of 64 words on.
#[inline(always)]
fn least_free(axes: &[Axis], mut group: usize) -> usize {
    loop {
        let mut open = !axes.iter().fold(0, |full, a| full | a.full[a.line * a.groups + group]);
        while open != 0 {
            let word = 64 * group + open.trailing_zeros() as usize;
            let taken = axes.iter().fold(0, |taken, a| taken | a.bits[word * a.lines + a.line]);
            if taken != u64::MAX {
                return 64 * word + taken.trailing_ones() as usize;
            }
            open &= open - 1;
        }
        group += 1;
    }
}

/// The open lines along one heap: a set of last heaps for each choice of the heaps after it.
struct Axis {
    /// Word by word rather than line by line, as neighbouring lines want nearly the same word.
    bits: Vec<u64>,
    /// For each line, a bit for each of its words that has every bit set.
    full: Vec<u64>,
    extents: Vec<Extent>,
    lines: usize,
    groups: usize,
    line: usize,
}

/// Which parts of a line need a look, so that a long line costs no more than its contents.
#[derive(Clone, Default)]
struct Extent {
    /// This many groups at the start have every bit set.
    full_groups: usize,
    used: Range<usize>,
}

impl Axis {
    fn new(lines: usize, words: usize) -> Self {
        let (groups, extents) = (words.div_ceil(64), vec![Extent::default(); lines]);
        let (bits, full) = (vec![0; lines * words], vec![0; lines * groups]);
        Self { bits, full, extents, lines, groups, line: 0 }
    }

    fn clear(&mut self) {
        for word in std::mem::take(&mut self.extents[self.line]).used {
            self.bits[word * self.lines + self.line] = 0;
            self.full[self.line * self.groups + word / 64] = 0;
        }
    }

    #[inline(always)]
    fn mark_and_advance(&mut self, last: usize) {
        let (word, extent) = (last / 64, &mut self.extents[self.line]);
        let bits = &mut self.bits[word * self.lines + self.line];
        if *bits == 0 {
            let start = if extent.used.is_empty() { word } else { extent.used.start.min(word) };
            extent.used = start..extent.used.end.max(word + 1);
        }
        *bits |= 1 << (last % 64);
        if *bits == u64::MAX {
            let full = &mut self.full[self.line * self.groups..][..self.groups];
            full[word / 64] |= 1 << (word % 64);
            while full.get(extent.full_groups) == Some(&u64::MAX) {
                extent.full_groups += 1;
            }
        }
        self.line = if self.line + 1 < self.lines { self.line + 1 } else { 0 };
    }
}
