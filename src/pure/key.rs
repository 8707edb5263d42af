//! The key of a map's entry.

use std::rc::Rc;

/// Keys are in the order of their texts, as in rhai. Most comparisons end at `start`.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key {
    /// The first eight bytes of the text.
    start: u64,
    text: Rc<String>,
}

impl Key {
    #[inline]
    pub(crate) fn new(text: &Rc<String>) -> Self {
        let byte = |index| text.as_bytes().get(index).copied().unwrap_or(0);
        Self { start: u64::from_be_bytes(std::array::from_fn(byte)), text: Rc::clone(text) }
    }

    pub(crate) fn text(&self) -> &Rc<String> {
        &self.text
    }
}
