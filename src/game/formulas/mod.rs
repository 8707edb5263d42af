//! Games that have a formula of their own, which answers at once for heaps of any size.

pub(super) mod moore;
pub(super) mod wythoff;
