//! The rhai session: built-ins, input clean-up, limits and diagnostics.

mod assist;
pub(crate) mod builtins;
mod callback;
mod captured;
mod compile;
mod engine;
mod error;
pub(crate) mod explain;
mod failure;
pub(crate) mod fault;
mod format;
mod guard;
mod host;
mod imports;
mod judging;
pub(crate) mod lab;
mod nesting;
mod own_rules;
mod prover;
mod random;
mod runtime;
mod session;
mod source;
mod standard;
pub(crate) mod syntax;
mod types;

pub use assist::{Completeness, Completion};
pub use error::{Error, ErrorKind};
pub(crate) use failure::Failure;
pub use host::{Host, Options, Output};
pub use session::Session;
pub use source::Cell;

/// What a script's code gives: a value, or an error on its way out through rhai.
type Outcome<T = rhai::Dynamic> = Result<T, Box<rhai::EvalAltResult>>;
