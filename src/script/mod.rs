//! Everything that knows rhai. Each folder imports only from those before it in this list:
//!
//! - `syntax`: from what a student types to what rhai parses
//! - `sandbox`: the values, limits and standard library that code runs with
//! - `explain`: an error in a beginner's words
//! - `lower`: from rhai's syntax tree and values to those of `pure`
//! - `prover`: claims decided for all numbers
//! - `builtins`: Miyama's functions
//! - `session`: cells, compiled and run one after another

pub(crate) mod builtins;
pub(crate) mod explain;
pub(crate) mod lower;
pub(crate) mod prover;
pub(crate) mod sandbox;
pub(crate) mod session;
pub(crate) mod syntax;

pub(crate) use explain::CommandError;
pub use explain::{Error, ErrorKind};
pub use sandbox::host::{Host, Options, Output};
pub use sandbox::source::Cell;
pub use session::{Completeness, Completion, Session};
