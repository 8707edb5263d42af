//! Counts the memory that each thread holds, so that a session can be kept within its limit.
//!
//! Rhai's own size limits would make `push` quadratic.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;
use std::ptr;

#[cfg(not(all(target_family = "wasm", feature = "web")))]
static SYSTEM: std::alloc::System = std::alloc::System;
/// Rhai allocates at almost every step, and the standard allocator for wasm is slow.
#[cfg(all(target_family = "wasm", feature = "web"))]
static SYSTEM: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// A small block has a multiple of this many bytes, and is aligned to half as many.
const GRAIN: usize = 16;
const SMALL_SIZES: usize = 8;
/// How many spare blocks of each size a thread keeps. When it ends they are lost, 600 KB at the most.
const MOST_SPARES: usize = 1_024;

/// Blocks that have been freed. The first `count` are there to be used again.
struct Spares {
    count: Cell<usize>,
    blocks: [Cell<*mut u8>; MOST_SPARES],
}

impl Spares {
    const fn new() -> Self {
        Self { count: Cell::new(0), blocks: [const { Cell::new(ptr::null_mut()) }; MOST_SPARES] }
    }

    #[inline]
    fn take(&self) -> Option<*mut u8> {
        let last = self.count.get().checked_sub(1)?;
        self.count.set(last);
        self.blocks.get(last).map(Cell::get)
    }

    /// Says whether there was room for it.
    #[inline]
    fn keep(&self, block: *mut u8) -> bool {
        let Some(place) = self.blocks.get(self.count.get()) else { return false };
        place.set(block);
        self.count.update(|count| count + 1);
        true
    }
}

thread_local! {
    /// A list of moves is made and freed for each position, and the system keeps only a few blocks at hand.
    static SPARES: [Spares; SMALL_SIZES] = const { [const { Spares::new() }; SMALL_SIZES] };
    /// It may go below zero, since a thread can free what another allocated.
    static IN_USE: Cell<isize> = const { Cell::new(0) };
}

/// The system's allocator, with a count and some spare blocks for each thread.
pub struct CountingAllocator;

pub(crate) fn in_use() -> usize {
    IN_USE.get().max(0).cast_unsigned()
}

#[inline]
fn counted(block: *mut u8, old_size: usize, new_size: usize) -> *mut u8 {
    if !block.is_null() {
        let change = cost(new_size).wrapping_sub(cost(old_size));
        // Unlike `set`, this is always inlined. It cannot fail, as the count has no destructor.
        _ = IN_USE.try_with(|in_use| in_use.set(in_use.get().wrapping_add(change)));
    }
    block
}

/// Asks that a large block be given huge pages, which fault less often as a list or a search grows.
#[inline]
fn with_huge_pages(block: *mut u8, size: usize) -> *mut u8 {
    const HUGE_PAGE: usize = 2 << 20;
    if size >= 2 * HUGE_PAGE && !block.is_null() {
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        {
            let before = block.addr() % (4 << 10);
            // SAFETY: this advice changes no contents, and the system may ignore or refuse it.
            unsafe {
                libc::madvise(block.wrapping_sub(before).cast(), before + size, libc::MADV_HUGEPAGE)
            };
        }
    }
    block
}

/// What a block takes from the system, with the allocator's own header and rounding.
#[inline]
fn cost(size: usize) -> isize {
    if size == 0 { 0 } else { ((size + 23) & !15).cast_signed() }
}

/// Which list of spares serves this layout, if any does.
#[inline]
fn list_for(layout: Layout) -> Option<usize> {
    let is_small = layout.size() <= GRAIN * SMALL_SIZES && layout.align() <= GRAIN / 2;
    is_small.then(|| layout.size().saturating_sub(1) / GRAIN)
}

/// What the system is asked for. All the blocks of one list are alike.
#[inline]
fn rounded(layout: Layout) -> Layout {
    let alike = |list: usize| Layout::from_size_align(GRAIN * (list + 1), GRAIN / 2).ok();
    list_for(layout).and_then(alike).unwrap_or(layout)
}

// SAFETY: every block comes from `SYSTEM` with the `rounded` layout, which is large and aligned enough,
// and goes back with the same. Neither the count nor the spares allocate or panic.
unsafe impl GlobalAlloc for CountingAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let spare =
            list_for(layout).and_then(|list| SPARES.try_with(|all| all[list].take()).ok()?);
        // SAFETY: our caller keeps the contract, which is the same for `SYSTEM`.
        let fresh = || with_huge_pages(unsafe { SYSTEM.alloc(rounded(layout)) }, layout.size());
        counted(spare.unwrap_or_else(fresh), 0, layout.size())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as in `alloc`.
        let block = unsafe { SYSTEM.alloc_zeroed(rounded(layout)) };
        counted(with_huge_pages(block, layout.size()), 0, layout.size())
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: our caller promises that the new size makes a layout with the same alignment.
        let new_layout = unsafe { Layout::from_size_align_unchecked(new_size, layout.align()) };
        if list_for(layout).is_none() && list_for(new_layout).is_none() {
            // SAFETY: as in `alloc`.
            let moved = unsafe { SYSTEM.realloc(block, layout, new_size) };
            return counted(with_huge_pages(moved, new_size), layout.size(), new_size);
        }
        // SAFETY: the two blocks are distinct, and each is at least as long as what is copied.
        unsafe {
            let moved = self.alloc(new_layout);
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(block, layout.size().min(new_size));
                self.dealloc(block, layout);
            }
            moved
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        counted(block, layout.size(), 0);
        let is_kept = |list: usize| SPARES.try_with(|all| all[list].keep(block)) == Ok(true);
        if !list_for(layout).is_some_and(is_kept) {
            // SAFETY: the block came from `alloc` with this layout, and nobody uses it any more.
            unsafe { SYSTEM.dealloc(block, rounded(layout)) };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Sizes on both sides of each list's edge, and alignments that no list serves.
    #[test]
    fn a_block_keeps_its_bytes_and_alignment_through_every_change_of_size() {
        let sizes = [1, 8, 16, 17, 128, 129, 4_000];
        let before = in_use();
        for align in [1, 8, 16, 64] {
            for (old, new) in sizes.into_iter().flat_map(|old| sizes.map(|new| (old, new))) {
                let layout = |size| Layout::from_size_align(size, align).unwrap();
                // SAFETY: each block is used within its layout, and freed once.
                unsafe {
                    let block = CountingAllocator.alloc_zeroed(layout(old));
                    assert!(std::slice::from_raw_parts(block, old).iter().all(|&byte| byte == 0));
                    block.write_bytes(7, old);
                    let moved = CountingAllocator.realloc(block, layout(old), new);
                    assert!(moved.addr().is_multiple_of(align));
                    let kept = std::slice::from_raw_parts(moved, old.min(new));
                    assert!(kept.iter().all(|&byte| byte == 7));
                    moved.write_bytes(9, new);
                    CountingAllocator.dealloc(moved, layout(new));
                }
            }
        }
        assert_eq!(in_use(), before);
    }
}
