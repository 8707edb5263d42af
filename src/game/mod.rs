//! Positions, rules, search and strategies. Nothing here knows of rhai or of human languages.

mod context;
mod error;
mod formulas;
mod heap;
mod moves;
pub(crate) mod nim;
mod octal;
mod options;
pub(crate) mod order;
pub(crate) mod parse;
pub(crate) mod period;
mod position;
pub(crate) mod replies;
pub(crate) mod review;
mod rules;
pub(crate) mod search;
pub(crate) mod strategy;
#[cfg(test)]
mod tests;
mod winner;

pub(crate) use context::Context;
#[cfg(test)]
pub(crate) use context::Unlimited;
pub(crate) use error::{Error, Mishap, Result};
pub(crate) use heap::{Heap, MAX_STONES};
pub(crate) use octal::MAX_HEAP;
pub(crate) use position::MAX_HEAPS;
pub use position::Position;
pub(crate) use rules::{Catalogue, Kind, MAX_TAKES, Own, Rules};
