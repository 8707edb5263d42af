//! Positions, rules, search and strategies. Nothing here knows of rhai or of human languages.

mod context;
mod error;
mod heap;
pub(crate) mod nim;
pub(crate) mod order;
pub(crate) mod parse;
mod position;
pub(crate) mod replies;
pub(crate) mod review;
mod rules;
pub(crate) mod search;
pub(crate) mod strategy;

pub(crate) use context::Context;
#[cfg(test)]
pub(crate) use context::Unlimited;
pub(crate) use error::{Error, Result};
pub(crate) use heap::{Heap, MAX_STONES};
pub(crate) use position::MAX_HEAPS;
pub use position::Position;
pub(crate) use rules::Rules;
