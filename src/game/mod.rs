//! Positions, rules, search and strategies. Nothing here knows of rhai or of human languages.
//!
//! `model` has the types, `kinds` how each kind of rules is played, and `search` the tables of who
//! wins. Each imports only from those before it, and the files here stand on all three.

mod kinds;
mod model;
mod moves;
pub(crate) mod parse;
pub(crate) mod replies;
pub(crate) mod review;
pub(crate) mod search;
pub(crate) mod strategy;
#[cfg(test)]
mod tests;
mod winner;

pub(crate) use kinds::nim;
pub use model::Position;
#[cfg(test)]
pub(crate) use model::Unlimited;
pub(crate) use model::values::MAX_HEAP;
pub(crate) use model::{
    Catalogue, Cause, Context, Details, Error, Heap, Kind, Listing, Look, MAX_HEAPS, MAX_STONES,
    MAX_TAKES, Own, OwnRules, Pattern, Result, Rules, RulesError, Theorems,
};
pub(crate) use model::{golden, is_prime, order, period, survey};
