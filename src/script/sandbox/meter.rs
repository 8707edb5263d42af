//! Charges a contest entry for work that rhai counts as one operation, however much data it goes through.
//!
//! The rates keep a spent budget near the time that ordinary operations would take. They are fixed, so
//! that it is spent at the same place on every machine.
//!
//! As a pupil would count, making or copying an item is one operation. So is moving 64 items, as
//! `insert` does, using 64 bytes of a text, or naming 8 items of a constant.

use std::cell::Cell;

use rhai::{Array, Dynamic, ImmutableString};

use super::guard::Stop;
use super::nesting::{self, ITEM_BYTES};
use super::runtime::Runtime;
use crate::script::syntax::COPIED;

/// How much one of the guard's small steps pays for.
const ITEMS_PER_STEP: u64 = 8;
const TEXT_BYTES_PER_STEP: u64 = 8;

/// These move an array's items about.
pub(super) const MOVING: [&str; 9] =
    ["chop", "drain", "insert", "remove", "retain", "reverse", "shift", "splice", "split"];
/// These copy what they give, which may be thrown away before anything else pays for it.
const COPYING: [&str; 4] = ["extract", "get", "keys", "values"];

#[derive(Default)]
pub(crate) struct Meter {
    /// The most bytes that any text in this move is known to have.
    longest_text: Cell<u64>,
}

impl Meter {
    pub(crate) fn start_move(&self) {
        self.longest_text.take();
    }

    /// Before a function works on `first`, its first argument.
    pub(super) fn pay_for_call(&self, name: &str, first: &Dynamic, runtime: &Runtime) -> Paid {
        if first.is_array() && MOVING.contains(&name) {
            let items = first.read_lock::<Array>().map_or(0, |items| items.len());
            return self.pay_for_moving(items, runtime);
        }
        // Rhai indexes text by itself, from its start. Of one inside an array, only the result is seen.
        if first.is_char() && name == COPIED {
            return runtime.guard.steps(self.longest_text.get() / TEXT_BYTES_PER_STEP);
        }
        self.pay_for_variable(first, runtime)
    }

    pub(super) fn pay_for_result(&self, name: &str, result: &Dynamic, runtime: &Runtime) -> Paid {
        if COPYING.contains(&name) { self.pay_for_copy(result, runtime) } else { Ok(()) }
    }

    fn pay_for_moving(&self, items: usize, runtime: &Runtime) -> Paid {
        runtime.guard.steps(items as u64 / ITEMS_PER_STEP)
    }

    /// Almost anything that is done with text goes through all of it.
    pub(crate) fn pay_for_variable(&self, value: &Dynamic, runtime: &Runtime) -> Paid {
        let Some(bytes) = value.read_lock::<ImmutableString>().map(|text| text.len() as u64) else {
            return Ok(());
        };
        self.longest_text.set(self.longest_text.get().max(bytes));
        runtime.guard.steps(bytes / TEXT_BYTES_PER_STEP)
    }

    /// A function gets a copy of the whole of a constant, each time that it names it.
    pub(crate) fn pay_for_copy(&self, value: &Dynamic, runtime: &Runtime) -> Paid {
        let bytes = nesting::weight(value, runtime.nesting.max_depth());
        self.longest_text.set(self.longest_text.get().max(bytes));
        runtime.guard.steps(bytes / ITEM_BYTES)
    }
}

type Paid = Result<(), Stop>;
