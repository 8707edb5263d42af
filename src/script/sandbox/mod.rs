//! What a script's code runs with: its values, its limits, its host and rhai's standard library.

pub(crate) mod answers;
pub(crate) mod callback;
pub(crate) mod captured;
pub(crate) mod doubts;
pub(crate) mod exception;
pub(crate) mod format;
pub(crate) mod guard;
pub(crate) mod host;
pub(crate) mod journal;
pub(crate) mod keys;
pub(crate) mod meter;
pub(crate) mod modules;
pub(crate) mod nesting;
pub(crate) mod outside;
pub(crate) mod random;
pub(crate) mod remembered;
pub(crate) mod runtime;
pub(crate) mod source;
pub(crate) mod standard;
pub(crate) mod types;
pub(crate) mod vocabulary;
pub(crate) mod watcher;

/// What a script's code gives: a value, or an error on its way out through rhai.
pub(crate) type Outcome<T = rhai::Dynamic> = Result<T, Box<rhai::EvalAltResult>>;
