//! Keeps values shallow enough to copy and free, and weighs them.
//!
//! Rhai copies and frees a value by recursion, so an array inside an array a million times over
//! would overflow the stack. One operation deepens a value by at most one level, so it is enough
//! to look at the variables now and then. Most looks take in only the two ends of a very long array
//! or map, so that they cost no more as the data grows.

use std::cell::RefCell;
use std::collections::HashSet;

use rhai::{Array, Dynamic, EvalContext, FnPtr, ImmutableString, Map, Scope};

use super::guard::{Guard, Stop};
use crate::game::Position;

/// What one item weighs. It is fixed, so that a budget means the same on every machine.
pub(crate) const ITEM_BYTES: u64 = 16;

/// How many items a glance takes in at each end of an array or a map.
const GLANCED_ITEMS: usize = 64;

/// The operation counts at which the variables of one level of calls are next looked at.
#[derive(Clone, Copy)]
struct Due {
    glance: u64,
    whole: u64,
}

pub(crate) struct NestingWatch {
    max_depth: usize,
    /// For each level of calls.
    due: RefCell<Vec<Due>>,
}

impl NestingWatch {
    pub(crate) fn new(stack_size: usize) -> Self {
        Self { max_depth: (stack_size / 5_000).min(100_000), due: RefCell::default() }
    }

    pub(crate) fn max_depth(&self) -> usize {
        self.max_depth
    }

    /// When a look is due, empties any variable in sight that is too deep, and stops the cell.
    pub(crate) fn check(&self, context: &mut EvalContext, guard: &Guard) -> Result<(), Stop> {
        let (level, now) = (context.call_level(), guard.operations());
        let shortest_wait = self.max_depth as u64;
        let mut due = self.due.borrow_mut();
        if due.len() <= level {
            due.resize(level + 1, Due { glance: now + shortest_wait, whole: 0 });
        }
        let due = &mut due[level];
        if now < due.glance {
            return Ok(());
        }

        let mut scan = Scan { is_glance: now < due.whole, ..Scan::new(self.max_depth) };
        let too_deep = context.scope().iter_raw().find(|(.., value)| !scan.add(value, 0));
        if let Some(name) = too_deep.map(|(name, ..)| name.to_owned()) {
            self.empty_the_deep(context.scope_mut());
            return Err(guard.stop(Stop::Nesting(name)));
        }
        if let Some(this) = context.this_ptr_mut().filter(|this| !scan.add(this, 0)) {
            empty(this);
            return Err(guard.stop(Stop::Nesting("this".to_owned())));
        }
        // Looking costs time in proportion to the data, so much data is looked at less often.
        due.glance = now + (scan.bytes / 64).clamp(shortest_wait, 4 * shortest_wait);
        if !scan.is_glance {
            due.whole = now + scan.bytes / 16;
        }
        Ok(())
    }

    /// All of them, or the next cell would be stopped for one that was left.
    fn empty_the_deep(&self, scope: &mut Scope<'_>) {
        let is_deep = |value| !Scan::new(self.max_depth).add(value, 0);
        let deep = scope.iter_raw().filter(|(.., value)| is_deep(value));
        for name in deep.map(|(name, ..)| name.to_owned()).collect::<Vec<_>>() {
            if let Some(variable) = scope.get_mut(&name) {
                empty(variable);
            }
        }
    }
}

fn empty(variable: &mut Dynamic) {
    if let Some(mut value) = variable.write_lock::<Dynamic>() {
        *value = Dynamic::UNIT;
    }
}

/// About how many bytes `value` holds.
pub(crate) fn weight(value: &Dynamic, max_depth: usize) -> u64 {
    let mut scan = Scan::new(max_depth);
    scan.add(value, 0);
    scan.bytes
}

struct Scan {
    max_depth: usize,
    is_glance: bool,
    bytes: u64,
    /// The addresses of shared values, which closures can join into circles.
    seen: HashSet<usize>,
}

impl Scan {
    fn new(max_depth: usize) -> Self {
        Self { max_depth, is_glance: false, bytes: 0, seen: HashSet::new() }
    }

    /// Returns whether the value stays within the depth limit.
    fn add(&mut self, value: &Dynamic, depth: usize) -> bool {
        self.bytes += ITEM_BYTES;
        if value.is_shared() {
            // A value that is locked is being changed by a caller, and is looked at there.
            return value.read_lock::<Dynamic>().is_none_or(|inner| {
                !self.seen.insert(std::ptr::from_ref(&*inner).addr()) || self.add(&inner, depth)
            });
        }
        if value.is_int() {
            true
        } else if let Some(array) = value.read_lock::<Array>() {
            self.add_all(array.iter(), depth)
        } else if let Some(map) = value.read_lock::<Map>() {
            self.bytes += if self.is_glance { 0 } else { 32 * map.len() as u64 };
            self.add_all(map.values(), depth)
        } else if let Some(function) = value.read_lock::<FnPtr>() {
            self.add_all(function.curry().iter(), depth)
        } else {
            let text = value.read_lock::<ImmutableString>().map(|text| text.len() as u64);
            let position =
                || value.read_lock::<Position>().map(|p| 8 * p.heaps().len() as u64 + 32);
            self.bytes += text.or_else(position).unwrap_or(0);
            true
        }
    }

    fn add_all<'a>(
        &mut self,
        mut values: impl DoubleEndedIterator<Item = &'a Dynamic>,
        depth: usize,
    ) -> bool {
        let most = if self.is_glance { GLANCED_ITEMS } else { usize::MAX };
        depth < self.max_depth
            && values.by_ref().take(most).all(|value| self.add(value, depth + 1))
            && values.rev().take(most).all(|value| self.add(value, depth + 1))
    }
}
