//! A period that the position itself sets.

use super::{Linear, Set};

/// Replaces one heap by its remainder. The other heaps say by what, and whether at all.
#[derive(Clone)]
pub(crate) struct Fold {
    pub(super) heap: usize,
    pub(super) divisor: Linear,
    pub(super) applies: Set,
}
