//! Counts the memory that each thread holds, so that a session can be kept within its limit.
//!
//! Rhai's own size limits would make `push` quadratic.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;

#[cfg(not(all(target_family = "wasm", feature = "web")))]
static SYSTEM: std::alloc::System = std::alloc::System;
/// Rhai allocates at almost every step, and the standard allocator for wasm is slow.
#[cfg(all(target_family = "wasm", feature = "web"))]
static SYSTEM: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

thread_local! {
    /// It may go below zero, since a thread can free what another allocated.
    static IN_USE: Cell<isize> = const { Cell::new(0) };
}

/// The system's allocator, with a count for each thread.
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

/// What a block takes from the system, with the allocator's own header and rounding.
#[inline]
fn cost(size: usize) -> isize {
    if size == 0 { 0 } else { ((size + 23) & !15).cast_signed() }
}

// SAFETY: every call goes to `SYSTEM` unchanged, and the count neither allocates nor panics.
unsafe impl GlobalAlloc for CountingAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: our caller keeps the contract, which is the same for `SYSTEM`.
        counted(unsafe { SYSTEM.alloc(layout) }, 0, layout.size())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as in `alloc`.
        counted(unsafe { SYSTEM.alloc_zeroed(layout) }, 0, layout.size())
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: as in `alloc`.
        counted(unsafe { SYSTEM.realloc(block, layout, new_size) }, layout.size(), new_size)
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as in `alloc`.
        unsafe { SYSTEM.dealloc(counted(block, layout.size(), 0), layout) }
    }
}
