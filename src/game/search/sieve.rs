//! Who wins at Nim, plain or misère, without looking at every position.
//!
//! Fix every heap but the last. Exactly one size of the last heap then loses: the least one from
//! which no move in another heap reaches a losing position. (Any larger size can move down to it.)
//! The sieve walks the fixed heaps in dictionary order and keeps, for each line along which one
//! heap can move, the set of last heaps that have lost so far.

use std::ops::{BitOr, Range};

use super::volume;
use crate::game::model::{Context, Result};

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
    let line_counts = (1..sizes.len()).map(|after| sizes[after..].iter().product::<u64>());
    context
        .reserve((1 + line_counts.clone().sum::<u64>()).saturating_mul(bytes_per_line(words)))?;
    let axes: Vec<Axis> = line_counts.map(|lines| Axis::new(lines as usize, words)).collect();
    let row = Axis::new(1, words);
    // Three heaps are the usual case, and run faster with their number known to the compiler.
    match <[Axis; 1]>::try_from(axes) {
        Ok(axes) => walk(axes, row, sizes, total, is_misere, context, found),
        Err(axes) => walk(axes, row, sizes, total, is_misere, context, found),
    }
}

/// `row` is the one line of the last fixed heap, which changes fastest, and `axes` are the others.
fn walk(
    mut axes: impl AsMut<[Axis]>,
    mut row: Axis,
    sizes: &[u64],
    total: u64,
    is_misere: bool,
    context: &dyn Context,
    mut found: impl FnMut(&[u64], u64),
) -> Result<()> {
    let axes = axes.as_mut();
    let length = sizes.last().copied().unwrap_or(1);
    let mut fixed = vec![0; sizes.len()];
    let mut done = 0;
    while done < total {
        row.clear(0..1);
        for (axis, _) in axes.iter_mut().zip(&fixed).filter(|(_, heap)| **heap == 0) {
            axis.clear(axis.line..axis.line + length as usize);
        }
        for step in 0..length as usize {
            if done % 1024 == 0 {
                context.work(total.min(1024) * (1 + sizes.len() as u64))?;
                context.progress(done, total);
            }
            // In misère play, the player who finds no stones has won.
            let last = if done == 0 && is_misere { 1 } else { least_free(axes, step, &row) };
            row.mark(0, last);
            for axis in &mut *axes {
                axis.mark(axis.line + step, last);
            }
            if let Some(heap) = fixed.last_mut() {
                *heap = step as u64;
            }
            found(&fixed, last as u64);
            done += 1;
        }
        for axis in &mut *axes {
            axis.line = (axis.line + length as usize) % axis.lines;
        }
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

/// How many positions of three heaps below `size` lose. Swapping the two fixed heaps changes
/// nothing, so half of the pairs are enough, and one line for each size serves both heaps.
pub(super) fn count_three(size: u64, is_misere: bool, context: &dyn Context) -> Result<u64> {
    let total = volume(&[size, size])?;
    let (size, words) = (size as usize, size as usize / 32 + 1);
    context.reserve(size as u64 * bytes_per_line(words))?;
    let (mut lines, mut row) = ([Axis::new(size, words)], Axis::new(1, words));
    let mut count = 0;
    for a in 0..size {
        context.work(3 * a as u64)?;
        context.progress((a * a) as u64, total);
        row.clear(0..1);
        for b in 0..=a {
            let last = if a == 0 && is_misere { 1 } else { least_free(&lines, b, &row) };
            row.mark(0, last);
            lines[0].mark(a, last);
            lines[0].mark(b, last);
            count += u64::from(last < size) * if a == b { 1 } else { 2 };
        }
    }
    Ok(count)
}

fn bytes_per_line(words: usize) -> u64 {
    (8 * (words + words.div_ceil(64)) + size_of::<Extent>()) as u64
}

/// The least last heap that is in none of the lines through this step of the row.
#[inline(always)]
fn least_free(axes: &[Axis], step: usize, row: &Axis) -> usize {
    let skip = |axis: &Axis| axis.extents[axis.line + step].full_groups;
    let mut group = axes.iter().map(skip).fold(row.extents[0].full_groups, usize::max);
    loop {
        let full = |axis: &Axis| axis.full[(axis.line + step) * axis.groups + group];
        let mut open = !axes.iter().map(full).fold(row.full[group], BitOr::bitor);
        while open != 0 {
            let word = 64 * group + open.trailing_zeros() as usize;
            let bits = |axis: &Axis| axis.bits[word * axis.lines + axis.line + step];
            let taken = axes.iter().map(bits).fold(row.bits[word], BitOr::bitor);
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
    /// The line through the first step of the current row.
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

    fn clear(&mut self, lines: Range<usize>) {
        for line in lines {
            for word in std::mem::take(&mut self.extents[line]).used {
                self.bits[word * self.lines + line] = 0;
                self.full[line * self.groups + word / 64] = 0;
            }
        }
    }

    #[inline(always)]
    fn mark(&mut self, line: usize, last: usize) {
        let bits = &mut self.bits[last / 64 * self.lines + line];
        let before = *bits;
        *bits |= 1 << (last % 64);
        if before == 0 || *bits == u64::MAX {
            self.note(line, last / 64, before != 0);
        }
    }

    /// Records that a word has come into use, or has filled up.
    #[cold]
    fn note(&mut self, line: usize, word: usize, is_full: bool) {
        let extent = &mut self.extents[line];
        let start = if extent.used.is_empty() { word } else { extent.used.start.min(word) };
        extent.used = start..extent.used.end.max(word + 1);
        let full = &mut self.full[line * self.groups..][..self.groups];
        full[word / 64] |= u64::from(is_full) << (word % 64);
        while full.get(extent.full_groups) == Some(&u64::MAX) {
            extent.full_groups += 1;
        }
    }
}
