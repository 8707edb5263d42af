//! The small language of claims, strategies and rules, and its one evaluator.
//!
//! The evaluator is generic over the [`Integer`]. On `i64` it is the fast way to run a student's
//! function. On the prover's numbers it follows every input at once. It does exactly what rhai would,
//! or it refuses, and a script cannot catch a refusal. Nothing here knows of rhai: a [`Library`] says
//! what names mean, and does the rest on real values alone.

mod arrays;
mod assignments;
mod callbacks;
mod calls;
mod chains;
mod compare;
mod control;
mod decimals;
mod exit;
mod expressions;
mod frames;
mod handover;
mod integer;
mod key;
mod library;
mod machine;
mod numbers;
mod operators;
mod positions;
mod printing;
mod quick;
mod ranges;
mod real;
mod symbolic;
mod texts;
pub(crate) mod tree;
mod unlisted;
mod value;
mod variables;

pub(crate) use self::callbacks::sorted_by;
pub(crate) use self::decimals::order_of_decimals;
pub(crate) use self::exit::{Exit, Failure, Flow, Reason};
pub(crate) use self::handover::Trace;
pub(crate) use self::integer::Integer;
pub(crate) use self::key::{KEY_SIGN, Key, Table};
pub(crate) use self::library::{Library, Offer, Recall, Style};
pub(crate) use self::machine::{Culprit, Machine};
pub(crate) use self::numbers::{Calculated, NumberFunction};
pub(crate) use self::symbolic::{Loops, Obstacle, Proving, RulesCode, Theory};
use self::value::{Closure, Range};
pub(crate) use self::value::{Heaps, Value, Variable};
