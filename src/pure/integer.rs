//! The number that the evaluator is generic over.

use super::tree::{Arithmetic, EachOp, For, GameOp, Op, While};
use super::{Closure, Exit, Flow, Heaps, Machine, NumberFunction, Range, Value};
use crate::game::Heap;

/// A whole number. An answer must be the one that mathematics gives, or an [`Exit`].
pub(crate) trait Integer: Heap<Error: Into<Exit>> + 'static {
    /// A list whose length depends on unknown numbers. Real numbers have none.
    type List: Clone;
    /// What a machine keeps for these numbers.
    type State;

    const IS_SYMBOLIC: bool;

    fn constant(value: i64) -> Self;
    /// Its value, if that is known with no question asked.
    fn as_constant(&self) -> Option<i64>;
    /// Its value in this run.
    fn value(&self) -> Flow<i64>;
    fn less(&self, other: &Self) -> Flow<bool>;
    fn equal(&self, other: &Self) -> Flow<bool>;
    fn calculate(&self, operation: Arithmetic, other: &Self) -> Flow<Self>;

    /// What is known of a function where its numbers have too many values to try one by one.
    /// `None` leaves the call to the function's own code.
    fn for_many_values(
        _: &mut Machine<'_, Self>,
        _: NumberFunction,
        _: &[Self],
    ) -> Flow<Option<Value<Self>>> {
        Ok(None)
    }

    fn lift(machine: &mut Machine<'_, Self>, value: &Value<i64>) -> Flow<Value<Self>>;

    /// `others` are the arguments after the position. `None` leaves the call to the library.
    fn play(
        machine: &mut Machine<'_, Self>,
        op: GameOp,
        position: &Heaps<Self>,
        others: &[Value<Self>],
    ) -> Flow<Option<Value<Self>>>;

    /// Whether the claim has this truth for some natural numbers. Where it fails, it counts as false.
    fn exists(machine: &mut Machine<'_, Self>, claim: &Value<Self>, truth: bool) -> Flow<bool>;

    /// Runs a `while`, `loop` or `do`.
    fn repeat(machine: &mut Machine<'_, Self>, repeat: &While) -> Flow<Value<Self>> {
        machine.repeat(repeat)
    }

    /// Runs a loop as a whole. `None` leaves it to be run turn by turn.
    fn describe_loop(
        machine: &mut Machine<'_, Self>,
        each: &For,
        source: &Value<Self>,
    ) -> Flow<Option<Value<Self>>>;

    /// The same for a function that is called with each number of a range.
    fn describe_each(
        _: &mut Machine<'_, Self>,
        _: EachOp,
        _: &Range<Self>,
        _: &Closure<Self>,
    ) -> Flow<Option<Value<Self>>> {
        Ok(None)
    }

    /// Does `op` where the list, or what is appended to it, is described.
    fn on_described(
        machine: &mut Machine<'_, Self>,
        op: Op,
        list: &mut Value<Self>,
        others: &mut [Value<Self>],
    ) -> Flow<Value<Self>>;

    fn item(machine: &mut Machine<'_, Self>, list: &Self::List, index: &Self) -> Flow<Value<Self>>;

    /// Whether a loop that is being run as a whole gathers in this list, which can then only be
    /// added to.
    fn is_gathering(list: &Self::List) -> bool;

    fn is_negative(&self) -> Flow<bool> {
        self.less(&Self::constant(0))
    }
}
