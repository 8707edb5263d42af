//! Calls a student's rules, in the evaluator where that can follow them and otherwise in rhai.

use std::rc::Rc;

use rhai::{Dynamic, Scope};

use super::mistakes::{about_freezing, changes_a_variable, misshapen, uses_chance};
use super::{Function, Written};
use crate::game::{self, Listing, MAX_HEAPS, Position, RulesError};
use crate::pure::Value;
use crate::script::explain::{self, Namespace};
use crate::script::lower::Shortcut;
use crate::script::sandbox::callback::Caller;
use crate::script::sandbox::guard::Stop;
use crate::script::sandbox::{Outcome, types};

impl Written {
    /// Asks the student's code about a position, and explains whatever goes wrong there.
    pub(super) fn asking<T>(
        &self,
        heaps: &[u64],
        ask: impl FnOnce(&Position) -> Outcome<T>,
    ) -> game::Result<T> {
        let runtime = &*self.interpreter.runtime;
        let at = if heaps.is_empty() { Position::without_heaps() } else { Position::new(heaps)? };
        // The rules of a command-line game have a session to themselves, with no cell running.
        let is_alone = !runtime.guard.is_busy();
        if is_alone {
            runtime.guard.start_cell();
        }
        match (runtime.guard.job(|| ask(&at)), runtime.guard.stopped()) {
            (Ok(answer), None) => Ok(answer),
            (_, Some(stop)) if !is_alone || stop == Stop::Interrupted => Err(game::Error::Stopped),
            (result, stop) => {
                let error = result.err().unwrap_or_else(|| Stop::Interrupted.into());
                let (engine, scope) = (&self.interpreter.engine, &Scope::new());
                let namespace = Namespace { runtime, engine, scope, global: &self.global };
                let places = Rc::new(explain::unwind(&error, &namespace).1);
                let is_a_limit = explain::says_nothing(&error);
                let error = explain::move_error(&about_freezing(error), stop, &namespace, None);
                let message = if is_alone { error.one_line() } else { error.message().to_owned() };
                let hint = error.hint().map(String::from);
                Err(game::Error::RulesFailed(RulesError { at, message, hint, is_a_limit, places }))
            }
        }
    }

    /// None is taken within a move's budget, which is counted in rhai's operations, or for a witness.
    pub(super) fn by_shortcut(
        &self,
        function: &Function,
        argument: Value<i64>,
    ) -> game::Result<Option<Value<i64>>> {
        let runtime = &*self.interpreter.runtime;
        let is_for_rhai = runtime.guard.has_budget() || self.interpreter.proofs.is_witnessing();
        let lowered = function.lowered.borrow().clone().filter(|_| !is_for_rhai);
        let is_tried = lowered.is_some();
        let mut shortcut = Shortcut::new(&self.program, lowered, runtime.is_silent.get());
        let answer = runtime.doubts.ignoring(|| shortcut.call([argument]))?;
        shortcut.report_work()?;
        if is_tried && shortcut.is_closed() {
            function.lowered.take();
        }
        Ok(answer)
    }

    pub(super) fn in_rhai(&self, function: &Function, argument: Dynamic) -> Outcome {
        let runtime = &*self.interpreter.runtime;
        let random = &runtime.random;
        let new_caller = || Caller::new(&self.global, function.pointer.clone());
        let mut caller = function.caller.take().unwrap_or_else(new_caller);
        let calls = random.borrow().calls;
        self.in_modules.borrow_mut().exchange();
        let mut before = self.in_modules.borrow().afresh();
        let answer = runtime.doubts.ignoring(|| caller.call(&self.interpreter.engine, [argument]));
        let has_changed = before.restore(runtime);
        self.in_modules.borrow_mut().exchange();
        function.caller.set(Some(caller));
        if random.borrow().calls != calls {
            return Err(uses_chance().into());
        }
        if has_changed {
            return Err(changes_a_variable().into());
        }
        answer
    }

    pub(super) fn moves_by_shortcut(&self, at: &Position) -> game::Result<Option<Listing>> {
        let argument =
            if self.is_for_one_heap { Value::Int(at.heaps()[0].cast_signed()) } else { at.into() };
        let answer = self.by_shortcut(&self.moves, argument)?;
        let Some(Value::Array(options)) = answer else { return Ok(None) };
        let is_a_heap = |part: &Value<i64>| matches!(part, Value::Int(0..));
        let stones_in = |part: &Value<i64>| {
            if let Value::Int(stones) = part { stones.cast_unsigned() } else { 0 }
        };
        let mut moves = Listing::with_capacity(options.len());
        for option in options.iter() {
            match option {
                Value::Int(stones @ 0..) => moves.push([stones.cast_unsigned()]),
                Value::Position(next) => {
                    moves.push(next.stones.iter().map(|heap| heap.cast_unsigned()))
                }
                Value::Array(parts) if parts.len() <= MAX_HEAPS && parts.iter().all(is_a_heap) => {
                    moves.push(parts.iter().map(stones_in));
                }
                _ => return Ok(None),
            }
        }
        Ok(Some(moves))
    }

    pub(super) fn moves_in_rhai(&self, at: &Position) -> Outcome<Listing> {
        let argument = if self.is_for_one_heap {
            types::number(at.heaps()[0])
        } else {
            Dynamic::from(at.clone())
        };
        let answer = self.in_rhai(&self.moves, argument)?;
        let options =
            answer.as_array_ref().map_err(|_| misshapen(&answer, self.is_for_one_heap))?;
        let mut moves = Listing::with_capacity(options.len());
        for option in options.iter() {
            let next = types::as_next_position(option);
            moves.push(
                next.ok_or_else(|| misshapen(option, self.is_for_one_heap))??
                    .heaps()
                    .iter()
                    .copied(),
            );
        }
        Ok(moves)
    }
}
