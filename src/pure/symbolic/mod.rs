//! The evaluator on numbers that stand for every value at once.

mod games;
mod lists;
mod loops;
mod numbers;
mod repeats;
mod rules;
mod side_by_side;
mod theory;
mod winner;

use std::rc::Rc;

use self::lists::List;
pub(crate) use self::rules::RulesCode;
pub(crate) use self::theory::{Obstacle, Theory};
use super::exit::{BAD_VALUES, CANNOT_FOLLOW, NOT_ALLOWED, OVERFLOW};
use super::tree::{Arithmetic, EachOp, For, GameOp, Op, While};
use super::{
    Closure, Exit, Failure, Flow, Heaps, Integer, Machine, NumberFunction, Range, Reason, Value,
};
use crate::game::Heap;
use crate::proof::{Number, Prover};

/// Which loops are run as a whole. The others are run turn by turn, which can follow more kinds of
/// body but only a limited number of turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Loops {
    /// All that gather too, so that the cases of each turn add up and do not multiply.
    Most,
    /// Those that may have many turns.
    Long,
    None,
}

pub(crate) struct Proving {
    prover: Rc<Prover>,
    loops: Loops,
    /// Whether the code is a student's rules.
    is_in_rules: bool,
    /// Whether a loop over numbers has been run as a whole.
    has_described_a_range: bool,
    /// Whether any list has, so that a run with real numbers may take far longer than the proof.
    has_described: bool,
}

impl Proving {
    pub(crate) fn new(prover: &Rc<Prover>, loops: Loops) -> Self {
        let prover = Rc::clone(prover);
        Self {
            prover,
            loops,
            is_in_rules: false,
            has_described_a_range: false,
            has_described: false,
        }
    }
}

impl Machine<'_, Number> {
    pub(crate) fn has_described_a_range(&self) -> bool {
        self.state.has_described_a_range
    }

    pub(crate) fn has_described(&self) -> bool {
        self.state.has_described
    }

    pub(crate) fn prover(&self) -> Rc<Prover> {
        Rc::clone(&self.state.prover)
    }

    /// Runs `work` so that it can change nothing but the stack from `floor` on.
    fn trial<T>(&mut self, floor: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.floor, floor);
        let thawed = std::mem::take(&mut self.thawed);
        self.epoch += 1;
        let result = work(self);
        self.epoch -= 1;
        self.floor = outer;
        self.thawed = thawed;
        result
    }
}

/// A constant must fit a script's number, as it would have to in rhai.
fn checked(number: Number) -> Flow<Number> {
    if number.as_constant().is_some_and(|value| i64::try_from(value).is_err()) {
        return Err(OVERFLOW);
    }
    Ok(number)
}

impl Integer for Number {
    type List = Rc<List>;
    type State = Proving;

    const IS_SYMBOLIC: bool = true;

    fn constant(value: i64) -> Self {
        Self::constant(value)
    }

    fn as_constant(&self) -> Option<i64> {
        self.as_constant()?.try_into().ok()
    }

    fn value(&self) -> Flow<i64> {
        Ok(self.value()?)
    }

    fn less(&self, other: &Self) -> Flow<bool> {
        Ok(self.is_less(other)?)
    }

    fn equal(&self, other: &Self) -> Flow<bool> {
        Ok(self.is_equal(other)?)
    }

    fn calculate(&self, operation: Arithmetic, other: &Self) -> Flow<Self> {
        let (a, b) = (self, other);
        if let (Some(a), Some(b)) = (Integer::as_constant(a), Integer::as_constant(b)) {
            return a.calculate(operation, &b).map(Self::constant);
        }
        if operation == Arithmetic::Remainder {
            a.note_divisor(b);
        }
        if let Some(result) = numbers::known_power(a, operation, b)? {
            return checked(result);
        }
        if let Some(result) = numbers::in_doubt(a, operation, b)? {
            return checked(result);
        }
        checked(match operation {
            Arithmetic::Add => a.plus(b)?,
            Arithmetic::Subtract => a.minus(b)?,
            Arithmetic::Multiply if a.as_constant().is_none() && b.has_few_values()? => {
                a.times(b.value()?.into())?
            }
            Arithmetic::Multiply if a.has_few_values()? => b.times(a.value()?.into())?,
            Arithmetic::Multiply => return Err(Exit::Refuses(Reason::UnknownsMultiplied)),
            Arithmetic::Divide | Arithmetic::Remainder if b.is(0)? => return Err(BAD_VALUES),
            Arithmetic::Divide => a.quotient(b.value()?.into())?,
            Arithmetic::Remainder => a.remainder(b.value()?.into())?,
            Arithmetic::Power => Self::constant(a.value()?.calculate(operation, &b.value()?)?),
            Arithmetic::And => a.bit_and(b)?,
            Arithmetic::Or => a.bit_or(b)?,
            Arithmetic::Xor => a.bit_xor(b)?,
            Arithmetic::ShiftLeft | Arithmetic::ShiftRight => {
                let digits = b.value()?;
                if let Some(a) = Integer::as_constant(a) {
                    return a.calculate(operation, &digits).map(Self::constant);
                }
                if !(-62..=62).contains(&digits) {
                    return Err(CANNOT_FOLLOW);
                }
                if (operation == Arithmetic::ShiftLeft) == (digits >= 0) {
                    a.times(1 << digits.abs())?
                } else {
                    a.floor_quotient(1 << digits.abs())?
                }
            }
        })
    }

    fn for_many_values(
        machine: &mut Machine<'_, Self>,
        function: NumberFunction,
        numbers: &[Self],
    ) -> Flow<Option<Value<Self>>> {
        machine.for_many_values(function, numbers)
    }

    fn repeat(machine: &mut Machine<'_, Self>, repeat: &While) -> Flow<Value<Self>> {
        machine.repeat_symbolically(repeat)
    }

    fn lift(machine: &mut Machine<'_, Self>, value: &Value<i64>) -> Flow<Value<Self>> {
        value.convert(0, &mut |number| {
            machine.spend(1)?;
            Ok(Self::constant(number.copied().unwrap_or(0)))
        })
    }

    fn play(
        machine: &mut Machine<'_, Self>,
        op: GameOp,
        position: &Heaps<Self>,
        others: &[Value<Self>],
    ) -> Flow<Option<Value<Self>>> {
        machine.play_symbolically(op, position, others)
    }

    /// Numbers for which the claim fails do not make it true. A bad index is more likely a slip than
    /// a way of saying so, and is not passed over.
    fn exists(machine: &mut Machine<'_, Self>, claim: &Value<Self>, truth: bool) -> Flow<bool> {
        let Value::Function(claim) = claim else { return Err(CANNOT_FOLLOW) };
        let arities = machine.library.arities(&claim.name.text, machine.frame.surroundings);
        let mut counts = arities.iter().filter_map(|all| all.checked_sub(claim.curried.len()));
        let count = match (counts.next(), counts.next()) {
            (None, _) => 1,
            (Some(count @ 1..), None) => count,
            (Some(_), _) => return Err(NOT_ALLOWED),
        };
        let (prover, has_leaked) = (machine.prover(), machine.has_leaked);
        machine.trial(machine.top, |machine| {
            prover.exists(count, |unknowns| {
                let mut arguments: Vec<_> = unknowns.iter().cloned().map(Value::Int).collect();
                let answer = machine.call_value(claim, &mut arguments);
                // Only true or false comes out, so no leak does.
                machine.has_leaked = has_leaked;
                match answer {
                    Err(Exit::Fails(Failure::Values)) => Ok(!truth),
                    Err(Exit::Fails(Failure::Index)) => Err(CANNOT_FOLLOW),
                    answer => Ok(answer?.as_bool()? == truth),
                }
            })
        })
    }

    fn describe_loop(
        machine: &mut Machine<'_, Self>,
        each: &For,
        source: &Value<Self>,
    ) -> Flow<Option<Value<Self>>> {
        machine.describe_loop(each, source)
    }

    fn describe_each(
        machine: &mut Machine<'_, Self>,
        op: EachOp,
        range: &Range<Self>,
        function: &Closure<Self>,
    ) -> Flow<Option<Value<Self>>> {
        let Some(list) = machine.numbers(range, false)? else { return Ok(None) };
        machine.state.has_described_a_range = true;
        machine.with_each(op, &list, function).map(Some)
    }

    fn on_described(
        machine: &mut Machine<'_, Self>,
        op: Op,
        list: &mut Value<Self>,
        others: &mut [Value<Self>],
    ) -> Flow<Value<Self>> {
        machine.on_described(op, list, others)
    }

    fn item(machine: &mut Machine<'_, Self>, list: &Rc<List>, index: &Self) -> Flow<Value<Self>> {
        machine.item(list, index)
    }

    fn is_gathering(list: &Rc<List>) -> bool {
        list.gathers_in.is_some()
    }
}
