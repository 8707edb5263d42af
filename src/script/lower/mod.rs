//! From rhai's syntax tree and values to those of [`crate::pure`].
//!
//! The matches over rhai's nodes name every kind. What has no meaning in the small language becomes
//! a node that refuses when it is reached. A function is lowered when it is first called.

mod calls;
mod cell;
mod crossing;
mod expressions;
mod handover;
mod idioms;
mod natives;
mod program;
mod remembering;
mod rounding;
mod scope;
mod shortcut;
mod standard;
mod statements;
mod values;

pub(crate) use self::cell::{is_worth_lowering, run_statement};
pub(crate) use self::program::{Program, Purpose};
pub(crate) use self::shortcut::Shortcut;
#[cfg(test)]
pub(crate) use self::standard::OPS as STANDARD_OPS;
pub(crate) use self::values::position_at;
