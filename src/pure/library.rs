//! What the evaluator needs from whoever lowered the code.

use std::cell::Cell;

use super::tree::{Function, FunctionId, Handover, Surroundings, Target};
use super::{Flow, Value};
use crate::game::Context;

/// How a function value is called. The counts include what it has curried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    Plain(usize),
    /// A script's function with `this` and this many arguments.
    Method(usize),
    /// A function of Miyama or of rhai, whose name no script can take.
    Native(usize),
}

/// How `map` and its like hand an item to a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Offer {
    AsArgument,
    AsThis,
    /// As an argument, with its index after it.
    WithIndex,
    /// As an argument, where no script has such a function.
    ToBuiltin,
}

impl Offer {
    /// `is_own` says whether a script has the function with so many parameters.
    pub(crate) fn to(before: usize, is_own: impl Fn(usize) -> bool) -> Self {
        let ways =
            [(before + 1, Self::AsArgument), (before, Self::AsThis), (before + 2, Self::WithIndex)];
        ways.into_iter().find(|(count, _)| is_own(*count)).map_or(Self::ToBuiltin, |(_, way)| way)
    }
}

/// What the library knows of a call of a function whose answers may be kept.
pub(crate) enum Recall {
    Known(Value<i64>),
    /// The library now waits for [`Library::remember`].
    Wanted,
    NotKept,
}

pub(crate) trait Library {
    fn context(&self) -> &dyn Context;

    fn function(&self, id: FunctionId) -> &Function;

    /// What the name means there, if anything.
    fn resolve(&self, name: &str, style: Style, from: Surroundings) -> Option<Target>;

    /// How the function takes an item, after this many other arguments.
    fn offer(&self, name: &str, before: usize, from: Surroundings) -> Offer;

    /// Whether `call(f, x)` gives this function a captured variable `x` itself, and not a copy. Rhai does
    /// that for a closure of the cells.
    fn takes_variables(&self, name: &str) -> bool;

    /// How many parameters each of the scripts' functions of this name has.
    fn arities(&self, name: &str, from: Surroundings) -> Vec<usize>;

    /// Whether any code so far names a constant. Rhai marks its value as read-only, and the mark stays on
    /// an item of it that becomes a loop's variable, or `this`.
    fn has_named_a_constant(&self) -> bool;

    /// Whether `Fn(name)` makes a function value.
    fn can_name_a_function(&self, name: &str) -> bool;

    /// What tells a value from the others, as the subject of a `switch`.
    fn hash(&self, value: &Value<i64>) -> Flow<u64>;

    /// Calls a native function or an operator on real values. With `changes_first`, it leaves the
    /// first as it has become.
    fn call(
        &self,
        name: &str,
        arguments: &mut [Value<i64>],
        changes_first: bool,
    ) -> Flow<Value<i64>>;

    /// A random number from `low` to `high`, which is not less.
    fn draw(&self, low: i64, high: i64) -> i64;

    /// Is told that a decimal has been compared, which a witness of a proof has to own up to.
    fn judged_a_decimal(&self);

    fn recall(&self, id: FunctionId, arguments: &[Value<i64>]) -> Flow<Recall>;

    /// Ends the latest call that was [`Recall::Wanted`], with its answer if it has one.
    fn remember(&self, answer: Option<&Value<i64>>) -> Flow<()>;

    /// A count of what has been done that must not be done twice, such as a `print`.
    fn effects(&self) -> &Cell<u64>;

    /// Has rhai run the piece on the values of its variables, at this depth of calls. They are
    /// replaced by what they have become, and the value that a `break` or `return` carries comes with
    /// its exit. `None` has done nothing.
    fn take_over(
        &self,
        handover: &Handover,
        variables: &mut [Value<i64>],
        depth: usize,
    ) -> Option<(Flow<()>, Value<i64>)>;
}
