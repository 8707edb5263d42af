//! The engine behind the site: a typed request in, news and a typed reply out.
//!
//! The page runs one instance itself, for whatever runs no code, and one in each worker.

mod archives;
mod assist;
mod class;
mod contest;
mod documents;
mod duel;
mod engine;
mod games;
mod handins;
mod host;
mod names;
mod outputs;
mod protocol;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod typescript;

#[cfg(target_family = "wasm")]
pub(crate) use self::{engine::Engine, host::Page};
