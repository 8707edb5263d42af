//! What the front ends share, with no input or output of its own.

pub(crate) mod commands;
#[cfg(any(test, feature = "web"))]
pub(crate) mod page;
