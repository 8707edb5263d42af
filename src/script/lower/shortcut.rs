//! Runs a student's function in the evaluator, where that is sure to give what rhai would.

use rhai::FnPtr;

use super::Program;
use crate::game::{self, Position};
use crate::pure::{Exit, Heaps, Machine, Value};

pub(crate) struct Shortcut<'a> {
    machine: Machine<'a, i64>,
    /// `None` once a call has been refused. Rhai may then have changed what the function captures.
    function: Option<Value<i64>>,
    /// Room that each call uses again.
    heaps: Vec<u64>,
    arguments: Vec<Value<i64>>,
}

impl<'a> Shortcut<'a> {
    pub(crate) fn new(program: &'a Program, function: Option<Value<i64>>, is_quiet: bool) -> Self {
        Self {
            machine: Machine::new(program, (), is_quiet),
            function,
            heaps: Vec::new(),
            arguments: Vec::new(),
        }
    }

    /// None is taken within a move's budget, which is counted in rhai's operations.
    pub(crate) fn to(program: &'a Program, function: &FnPtr) -> Self {
        let runtime = &program.runtime;
        let function =
            (!runtime.guard.has_budget()).then(|| program.import(&function.clone().into()));
        Self::new(program, function.and_then(Result::ok), runtime.is_silent.get())
    }

    /// The function's answer, or `None` if the call must be made in rhai.
    #[inline(always)]
    pub(crate) fn call(
        &mut self,
        arguments: impl IntoIterator<Item = Value<i64>>,
    ) -> game::Result<Option<Value<i64>>> {
        let Some(function) = &self.function else { return Ok(None) };
        self.arguments.clear();
        self.arguments.extend(arguments);
        match self.machine.run(function, &mut self.arguments) {
            Ok(answer) => Ok(Some(answer)),
            Err(Exit::Stopped) => Err(game::Error::Stopped),
            Err(Exit::Fails(_)) => Ok(None),
            Err(Exit::Refuses(_) | Exit::Break | Exit::Continue | Exit::Return) => {
                self.function = None;
                Ok(None)
            }
        }
    }

    /// Whether every later call will be left to rhai.
    pub(crate) fn is_closed(&self) -> bool {
        self.function.is_none()
    }

    pub(crate) fn close(&mut self) {
        self.function = None;
    }

    /// Tells the guard of the work so far, which is otherwise done now and then.
    pub(crate) fn report_work(&mut self) -> game::Result<()> {
        self.machine.refuel().map_err(|_| game::Error::Stopped)
    }

    /// How deep calls have gone.
    pub(crate) fn deepest(&self) -> usize {
        self.machine.deepest()
    }

    /// Whether a claim surely holds for these numbers.
    pub(crate) fn holds_for(&mut self, values: &[i64]) -> game::Result<bool> {
        Ok(matches!(self.call(values.iter().copied().map(Value::Int))?, Some(Value::Bool(true))))
    }

    /// What a strategy hands over, if it surely hands over a position.
    #[inline]
    pub(crate) fn answer_at(&mut self, position: &Position) -> game::Result<Option<Position>> {
        let answer = self.call([Value::from(position)])?;
        let handed = answer.and_then(|answer| Heaps::within(&answer).ok()?);
        Ok(handed.map(|handed| {
            let heaps = handed.stones.iter().map(|heap| heap.cast_unsigned());
            self.heaps.clear();
            self.heaps.extend(heaps);
            position.with_heaps(&self.heaps)
        }))
    }
}
