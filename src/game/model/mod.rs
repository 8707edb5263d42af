//! What a game is made of, and what is remembered about it. Nothing here knows how any kind is played.

mod context;
mod details;
mod error;
pub(crate) mod golden;
pub(super) mod graph;
mod heap;
mod index;
mod kind;
mod listing;
pub(crate) mod order;
pub(crate) mod period;
mod position;
mod primes;
mod rules;
pub(crate) mod survey;
mod theorems;
pub(super) mod values;

pub(crate) use context::Context;
#[cfg(test)]
pub(crate) use context::Unlimited;
pub(crate) use details::{Details, Look};
pub(crate) use error::{Cause, Error, Result, RulesError};
pub(crate) use heap::{Heap, MAX_STONES};
pub(crate) use kind::{Kind, Pattern};
pub(crate) use listing::Listing;
pub(crate) use position::MAX_HEAPS;
pub use position::Position;
pub(crate) use primes::is_prime;
pub(super) use rules::shape;
pub(crate) use rules::{Catalogue, MAX_TAKES, Own, OwnRules, Rules};
pub(crate) use theorems::Theorems;

/// Is shown the heaps after a move, and says whether that is the one it wanted.
pub(super) type Visit<'a> = dyn FnMut(&[u64]) -> Result<bool> + 'a;
