//! Who wins at Nim, worked out from the moves alone.
//!
//! Fix every heap but the last. Exactly one size of the last heap then loses: the least one from
//! which no move in another heap reaches a losing position. (Any larger size can move down to it.)
//! The sieve walks the fixed heaps in dictionary order and keeps, for each line along which one
//! heap can move, the set of last heaps that have lost so far.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;

use super::rules::shape;
use super::{Context, Error, Position, Result};

/// The most ways to choose every heap but the last that one search walks through.
const MAX_ROWS: u64 = 100_000_000;
/// A table this small is rounded up, so that the next, slightly larger question finds it ready.
const CHEAP_ROWS: u64 = 1 << 16;

/// Remembers the latest table for each number of heaps.
#[derive(Default)]
pub(crate) struct Searcher {
    tables: RefCell<HashMap<usize, Table>>,
}

struct Table {
    sizes: Vec<u64>,
    losing_last: Vec<u32>,
}

impl Table {
    fn get(&self, fixed: &[u64]) -> Option<u64> {
        let mut row = 0;
        for (&heap, &size) in fixed.iter().zip(&self.sizes) {
            row = (heap < size).then(|| row * size + heap)?;
        }
        Some(self.losing_last[row as usize].into())
    }
}

impl Searcher {
    pub(crate) fn is_losing(&self, position: &Position, context: &dyn Context) -> Result<bool> {
        let mut fixed = shape(position.heaps());
        let last = fixed.pop().unwrap_or(0);
        // With the largest heap outermost, the fewest lines are open at a time.
        fixed.reverse();
        let known = self.tables.borrow().get(&fixed.len()).and_then(|table| table.get(&fixed));
        if let Some(losing_last) = known {
            return Ok(losing_last == last);
        }
        let table = self.table_for(&fixed, context)?;
        let is_losing = table.get(&fixed) == Some(last);
        self.tables.borrow_mut().insert(fixed.len(), table);
        Ok(is_losing)
    }

    /// Whether `is_losing` would answer in a moment.
    pub(crate) fn is_quick(position: &Position) -> bool {
        let sizes: Vec<u64> =
            shape(position.heaps()).iter().rev().skip(1).map(|heap| heap + 1).collect();
        rows(&sizes).is_ok_and(|rows| rows <= CHEAP_ROWS)
    }

    /// Frees the remembered tables.
    pub(crate) fn forget(&self) {
        self.tables.take();
    }

    fn table_for(&self, fixed: &[u64], context: &dyn Context) -> Result<Table> {
        let mut sizes: Vec<u64> = fixed.iter().map(|heap| heap + 1).collect();
        let mut roomy: Vec<u64> = sizes.iter().map(|size| size.next_power_of_two()).collect();
        if let Some(old) = self.tables.borrow_mut().remove(&fixed.len()) {
            roomy.iter_mut().zip(old.sizes).for_each(|(size, old)| *size = old.max(*size));
        }
        if rows(&roomy).is_ok_and(|rows| rows <= CHEAP_ROWS) {
            sizes = roomy;
        }
        let rows = rows(&sizes)?;
        context.reserve(4 * rows)?;
        let mut losing_last = Vec::with_capacity(rows as usize);
        // A last heap is at most the sum of the others, so `MAX_ROWS` keeps it within 32 bits.
        sieve(&sizes, context, |_, last| losing_last.push(last as u32))?;
        Ok(Table { sizes, losing_last })
    }
}

/// Each losing position with heaps up to `max` once, heaps ascending, in dictionary order.
pub(crate) fn losing_positions(
    heaps: usize,
    max: u64,
    context: &dyn Context,
) -> Result<Vec<Position>> {
    let empty = Position::empty(heaps)?;
    let mut found = Vec::new();
    sieve(&vec![max + 1; heaps - 1], context, |fixed, last| {
        if last <= max && fixed.is_sorted() && fixed.last().is_none_or(|&heap| heap <= last) {
            found.push(empty.with_heaps(&[fixed, &[last]].concat()));
        }
    })?;
    Ok(found)
}

/// How many positions with heaps up to `max` lose, every order counted.
pub(crate) fn count_losing(heaps: usize, max: u64, context: &dyn Context) -> Result<u64> {
    Position::empty(heaps)?;
    let mut count = 0;
    sieve(&vec![max + 1; heaps - 1], context, |_, last| count += u64::from(last <= max))?;
    Ok(count)
}

fn rows(sizes: &[u64]) -> Result<u64> {
    let within = |rows: u64, &size: &u64| rows.checked_mul(size).filter(|&rows| rows <= MAX_ROWS);
    sizes.iter().try_fold(1, within).ok_or(Error::SearchTooLarge { limit: MAX_ROWS })
}

/// Calls `found` with each choice of heaps below `sizes`, and the last heap that makes it lose.
fn sieve(sizes: &[u64], context: &dyn Context, mut found: impl FnMut(&[u64], u64)) -> Result<()> {
    let total = rows(sizes)?;
    // Each move rules out at most one last heap, so there is always a free bit.
    let words = (sizes.iter().sum::<u64>() / 64 + 1) as usize;
    let line_counts = (1..=sizes.len()).map(|after| sizes[after..].iter().product::<u64>());
    let bytes_per_line = (8 * words + size_of::<Extent>()) as u64;
    context.reserve(line_counts.clone().sum::<u64>().saturating_mul(bytes_per_line))?;
    let mut axes: Vec<Axis> = line_counts.map(|lines| Axis::new(lines as usize, words)).collect();

    let mut fixed = vec![0; sizes.len()];
    for row in 0..total {
        let mut start = 0;
        for (axis, &heap) in axes.iter_mut().zip(&fixed) {
            if heap == 0 {
                axis.clear();
            }
            start = start.max(axis.extents[axis.line].full);
        }
        let mut word = start;
        let last = loop {
            let taken = axes.iter().fold(0, |taken, axis| taken | axis.word(word));
            if taken != u64::MAX {
                break 64 * word + taken.trailing_ones() as usize;
            }
            word += 1;
        };
        axes.iter_mut().for_each(|axis| axis.mark_and_advance(last));
        found(&fixed, last as u64);

        context.work((1 + axes.len() * (1 + word - start)) as u64)?;
        if row % 4096 == 0 {
            context.progress(row, total);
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

/// The open lines along one heap: a set of last heaps for each choice of the heaps after it.
struct Axis {
    bits: Vec<u64>,
    extents: Vec<Extent>,
    words: usize,
    line: usize,
}

/// Which words of a line need a look, so that a long line costs no more than its contents.
#[derive(Clone, Default)]
struct Extent {
    /// This many words at the start have every bit set.
    full: usize,
    used: Range<usize>,
}

impl Axis {
    fn new(lines: usize, words: usize) -> Self {
        let extents = vec![Extent::default(); lines];
        Self { bits: vec![0; lines * words], extents, words, line: 0 }
    }

    fn word(&self, index: usize) -> u64 {
        self.bits[self.line * self.words + index]
    }

    fn clear(&mut self) {
        let used = std::mem::take(&mut self.extents[self.line]).used;
        self.bits[self.line * self.words..][used].fill(0);
    }

    fn mark_and_advance(&mut self, last: usize) {
        let bits = &mut self.bits[self.line * self.words..][..self.words];
        let extent = &mut self.extents[self.line];
        let word = last / 64;
        bits[word] |= 1 << (last % 64);
        let start = if extent.used.is_empty() { word } else { extent.used.start.min(word) };
        extent.used = start..extent.used.end.max(word + 1);
        while bits.get(extent.full) == Some(&u64::MAX) {
            extent.full += 1;
        }
        self.line = if self.line + 1 < self.extents.len() { self.line + 1 } else { 0 };
    }
}

#[cfg(test)]
mod tests {
    use super::super::Unlimited;
    use super::super::order::SmallestFirst;
    use super::*;

    #[test]
    fn a_position_loses_exactly_when_no_move_reaches_one_that_loses() {
        let searcher = Searcher::default();
        let is_losing = |position: &Position| searcher.is_losing(position, &Unlimited).unwrap();
        for (heaps, max) in [(1, 5), (2, 70), (3, 9), (5, 3)] {
            for tuple in SmallestFirst::new(heaps, max) {
                let position = Position::new(&tuple).unwrap();
                let can_win = position.moves(&Unlimited).unwrap().iter().any(is_losing);
                assert_eq!(is_losing(&position), !can_win, "{position}");
            }
        }
    }
}
