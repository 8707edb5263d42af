//! What rhai has done that the numbers of mathematics would not have, so that no verdict rests on it.

use std::cell::Cell;

use rhai::{Dynamic, Map};

use super::exception::Exception;

#[derive(Clone, Copy, Default)]
pub(crate) struct Doubts {
    /// A decimal, which may have been rounded, was compared, written out or made a whole number.
    pub(crate) has_judged_a_decimal: bool,
    /// A `catch` took an overflow or a limit.
    pub(crate) has_caught_a_limit: bool,
}

#[derive(Default)]
pub(crate) struct DoubtWatch(Cell<Doubts>);

impl DoubtWatch {
    /// The doubts that `work` raises. They count for the work around it too.
    pub(crate) fn during<T>(&self, work: impl FnOnce() -> T) -> (T, Doubts) {
        let outer = self.begin();
        (work(), self.end(outer))
    }

    /// Gives the doubts so far, for [`Self::end`].
    pub(super) fn begin(&self) -> Doubts {
        self.0.take()
    }

    /// The doubts since the beginning.
    pub(super) fn end(&self, outer: Doubts) -> Doubts {
        let raised = self.0.get();
        self.raise(outer);
        raised
    }

    #[inline]
    pub(super) fn raise(&self, more: Doubts) {
        self.0.update(|doubts| Doubts {
            has_judged_a_decimal: doubts.has_judged_a_decimal || more.has_judged_a_decimal,
            has_caught_a_limit: doubts.has_caught_a_limit || more.has_caught_a_limit,
        });
    }

    /// For a game's rules: whatever they work out is the game.
    pub(crate) fn ignoring<T>(&self, work: impl FnOnce() -> T) -> T {
        let (outer, result) = (self.0.get(), work());
        self.0.set(outer);
        result
    }

    pub(crate) fn judged_a_decimal(&self) {
        self.0.update(|doubts| Doubts { has_judged_a_decimal: true, ..doubts });
    }

    /// `error` is what a `catch` was given.
    pub(super) fn caught(&self, error: &Dynamic) {
        if is_a_limit(error) {
            self.0.update(|doubts| Doubts { has_caught_a_limit: true, ..doubts });
        }
    }
}

fn is_a_limit(error: &Dynamic) -> bool {
    if let Some(exception) = Exception::inside(error) {
        return exception.is_a_limit;
    }
    // Rhai hands over its own errors as a map with an English sentence.
    let message = error.read_lock::<Map>().and_then(|map| Some(map.get("message")?.to_string()));
    message.is_some_and(|message| {
        ["overflow", "too large", "Bit-field"].iter().any(|word| message.contains(word))
    })
}
