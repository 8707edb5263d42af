//! A bit for every position in a box, for rules that only subtract.
//!
//! In dictionary order, a position that nothing has marked has no move to a losing one, so it loses,
//! and marks each position that can move to it. Those are its moves as seen from the far corner.

use super::volume;
use crate::game::model::{Context, Result, Rules};

/// The bits of the losing positions with heaps below `sizes`, in dictionary order.
pub(super) fn losing(rules: &Rules, sizes: &[u64], context: &dyn Context) -> Result<Vec<u64>> {
    let total = volume(sizes)?;
    context.reserve(total / 8)?;
    let mut open = vec![u64::MAX; total.div_ceil(64) as usize];
    let close = |open: &mut [u64], cell: u64| open[(cell / 64) as usize] &= !(1 << (cell % 64));
    for cell in total..total.next_multiple_of(64) {
        close(&mut open, cell);
    }

    let mut heaps = vec![0; sizes.len()];
    for cell in 0..total {
        if cell % 4096 == 0 {
            context.work(4096)?;
            context.progress(cell, total);
        }
        if !is_set(&open, cell) {
            continue;
        }
        write_heaps(cell, sizes, &mut heaps);
        if rules.is_misere() && rules.is_over(&heaps, context)? {
            close(&mut open, cell);
            continue;
        }
        for (heap, size) in heaps.iter_mut().zip(sizes) {
            *heap = size - 1 - *heap;
        }
        rules.any_move(&heaps, 0, context, &mut |mirrored| {
            let mirrored = mirrored.iter().zip(sizes).fold(0, |cell, (n, size)| cell * size + n);
            close(&mut open, total - 1 - mirrored);
            Ok(false)
        })?;
    }
    Ok(open)
}

pub(super) fn is_set(bits: &[u64], cell: u64) -> bool {
    bits[(cell / 64) as usize] >> (cell % 64) & 1 == 1
}

pub(super) fn write_heaps(mut cell: u64, sizes: &[u64], heaps: &mut [u64]) {
    for (heap, size) in heaps.iter_mut().zip(sizes).rev() {
        (*heap, cell) = (cell % size, cell / size);
    }
}
