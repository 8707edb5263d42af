//! Leaves to rhai a piece of a cell that the evaluator cannot run, or that goes wrong.
//!
//! Rhai begins the piece again, so that is done only if the evaluator has changed nothing since it
//! began. Otherwise the piece around it has its turn, and in the end the session takes back the whole
//! statement. Every error is therefore rhai's own.

use std::mem;

use super::tree::{Expr, Function, Handover, Site, THIS};
use super::value::Sharing;
use super::{Exit, Flow, Integer, Machine, Value};

/// The way out of a cell that has been stopped.
#[derive(Default)]
pub(crate) struct Trace {
    /// The innermost piece of code.
    pub(crate) start: Option<Site>,
    /// The outermost call that was under way.
    pub(crate) call: Option<Site>,
    has_left_a_function: bool,
}

impl Trace {
    pub(super) fn leave_a_function(&mut self) {
        self.has_left_a_function = true;
    }

    pub(super) fn pass(&mut self, site: Site) {
        self.start.get_or_insert(site);
        if mem::take(&mut self.has_left_a_function) {
            self.call = Some(site);
        }
    }
}

impl Machine<'_, i64> {
    /// Runs a statement of a cell. The variables that it names are its parameters, and are left as they
    /// have become, however it ends. A `return` gives its value with its exit.
    pub(crate) fn run_statement(
        mut self,
        statement: &Function,
        variables: &mut [Value<i64>],
    ) -> (Flow<()>, Value<i64>, Trace) {
        self.open_frame(statement);
        variables.swap_with_slice(&mut self.stack[1..=variables.len()]);
        let result = self.work_out(&statement.body);
        variables.swap_with_slice(&mut self.stack[1..=variables.len()]);
        (result, self.result, self.trace)
    }
}

impl<N: Integer> Machine<'_, N> {
    #[inline(never)]
    pub(super) fn attempt(&mut self, handover: &Handover) -> Flow<()> {
        self.or_hand_over(handover, Self::work_out, |_| Ok(()))
    }

    /// The same for a condition, which rhai also requires to be true or false.
    #[inline(never)]
    pub(super) fn attempt_test(&mut self, handover: &Handover) -> Flow<bool> {
        self.or_hand_over(handover, Self::test_other, Value::as_bool)
    }

    #[inline(always)]
    fn or_hand_over<T>(
        &mut self,
        handover: &Handover,
        run: impl FnOnce(&mut Self, &Expr) -> Flow<T>,
        read: impl FnOnce(&Value<N>) -> Flow<T>,
    ) -> Flow<T> {
        let (had_changed, effects) = (mem::take(&mut self.has_changed), self.effects.get());
        let mut result = run(self, &handover.expr);
        if let Err(exit @ (Exit::Fails(_) | Exit::Refuses(_))) = result
            && !(self.has_changed || self.has_leaked || self.effects.get() != effects)
        {
            result =
                self.hand_over(handover).unwrap_or(Err(exit)).and_then(|()| read(&self.result));
        }
        self.has_changed |= had_changed;
        result
    }

    /// `None` has done nothing.
    #[cold]
    fn hand_over(&mut self, handover: &Handover) -> Option<Flow<()>> {
        for &slot in &handover.captured {
            self.share(slot, Sharing::Captured).ok()?;
        }
        let held = handover.variables.iter().map(|&slot| self.held(slot).as_of().cloned());
        let mut variables: Vec<Value<i64>> = held.collect::<Option<_>>()?;
        let (result, value) = self.library.take_over(handover, &mut variables, self.frame.depth)?;
        self.note_an_effect();
        self.has_changed_this |= handover.variables.contains(&THIS);
        for (&slot, variable) in handover.variables.iter().zip(&variables) {
            self.declare(slot, variable.as_of()?.clone());
        }
        self.result = value.as_of()?.clone();
        Some(result)
    }

    /// Something has been done that no piece around it may do again.
    #[inline]
    pub(super) fn note_an_effect(&self) {
        self.effects.update(|count| count + 1);
    }
}
