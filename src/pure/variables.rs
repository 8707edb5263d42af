//! Reading and changing variables.
//!
//! Rhai shares a variable with each closure that captures it, and in a few corners passes the shared
//! variable where a copy is expected. We do the same for the arguments of `call` and `curry`. Elsewhere we
//! keep copies, and refuse whatever could tell the two apart.

use std::cell::RefCell;
use std::mem;
use std::rc::Rc;

use super::exit::CANNOT_FOLLOW;
use super::tree::{Capture, Name, Slot, THIS};
use super::value::{Sharing, Variable};
use super::{Exit, Flow, Integer, Machine, Reason, Value};

pub(super) const CHANGES_OUTSIDE: Exit = Exit::Refuses(Reason::ChangesOutside);

/// What some work on a value gave, and whether it changed the value.
pub(super) struct Effect<N: Integer> {
    pub(super) result: Value<N>,
    pub(super) has_changed: bool,
}

impl<N: Integer> Effect<N> {
    pub(super) fn unchanged(result: Value<N>) -> Self {
        Self { result, has_changed: false }
    }

    pub(super) fn changed(result: Value<N>) -> Self {
        Self { result, has_changed: true }
    }
}

impl Variable<i64> {
    /// One that a closure of rhai's has captured.
    pub(crate) fn captured() -> Rc<Self> {
        let (value, is_busy) = Default::default();
        Rc::new(Self { value, epoch: 0, sharing: Sharing::Captured, is_busy })
    }

    pub(crate) fn is_constant(&self) -> bool {
        self.sharing == Sharing::Constant
    }

    /// What it holds, if rhai would hold the same and could read it now.
    pub(crate) fn get(&self) -> Option<Value<i64>> {
        let is_as_in_rhai = matches!(self.sharing, Sharing::Captured | Sharing::Constant);
        (is_as_in_rhai && !self.is_busy.get()).then(|| self.value.borrow().clone())
    }

    pub(crate) fn set(&self, value: Value<i64>) {
        self.value.replace(value);
    }
}

impl<N: Integer> Machine<'_, N> {
    #[inline(always)]
    pub(super) fn held(&self, slot: Slot) -> &Value<N> {
        &self.stack[self.frame.base + slot]
    }

    #[inline(always)]
    pub(super) fn slot(&mut self, slot: Slot) -> &mut Value<N> {
        &mut self.stack[self.frame.base + slot]
    }

    #[inline(always)]
    pub(super) fn declare(&mut self, slot: Slot, value: Value<N>) {
        self.slot(slot).set(value);
    }

    #[inline(always)]
    pub(super) fn read(&mut self, slot: Slot) -> Flow<Value<N>> {
        match self.slot(slot) {
            Value::Int(number) => Ok(Value::Int(number.clone())),
            Value::Array(items) => Ok(Value::Array(Rc::clone(items))),
            _ => self.read_other(slot),
        }
    }

    fn read_other(&mut self, slot: Slot) -> Flow<Value<N>> {
        match self.slot(slot) {
            held
            @ (Value::Shared(_) | Value::Outer(_) | Value::Described(_) | Value::Hidden(_)) => {
                let held = held.clone();
                self.contents(held)
            }
            value => Ok(value.clone()),
        }
    }

    /// The value in a variable, or the value itself if it is not one.
    #[inline]
    pub(super) fn contents(&mut self, value: Value<N>) -> Flow<Value<N>> {
        match value {
            _ if self.is_busy(&value) => Err(CANNOT_FOLLOW),
            Value::Shared(variable) => {
                Ok(variable.value.try_borrow().map_err(|_| CANNOT_FOLLOW)?.clone())
            }
            Value::Outer(variable) => N::lift(self, variable.get().ok_or(CANNOT_FOLLOW)?),
            Value::Described(list) if N::is_gathering(&list) => Err(CHANGES_OUTSIDE),
            Value::Hidden(_) => Err(CHANGES_OUTSIDE),
            value => Ok(value),
        }
    }

    /// Whether it is a variable that a method is at work on. To use that, or to call a closure that has
    /// captured it, is a data race in rhai.
    #[inline]
    pub(super) fn is_busy(&self, value: &Value<N>) -> bool {
        match value {
            Value::Shared(variable) => variable.is_busy.get(),
            Value::Outer(variable) => self.busy.iter().any(|busy| Rc::ptr_eq(busy, variable)),
            _ => false,
        }
    }

    pub(super) fn constant(&self, value: Value<N>) -> Value<N> {
        self.variable(value, Sharing::Constant)
    }

    /// A variable that holds `value` for good.
    pub(super) fn fixed(&self, value: Value<N>) -> Value<N> {
        self.variable(value, Sharing::Fixed)
    }

    fn variable(&self, value: Value<N>, sharing: Sharing) -> Value<N> {
        let (value, is_busy) = (RefCell::new(value), Rc::default());
        Value::Shared(Rc::new(Variable { value, epoch: self.epoch, sharing, is_busy }))
    }

    /// Whether the slot is older than the innermost trial, and not one that the trial may change.
    #[inline(always)]
    pub(super) fn is_frozen(&self, slot: Slot) -> bool {
        let place = self.frame.base + slot;
        N::IS_SYMBOLIC && place < self.floor && !self.thawed.contains(&place)
    }

    /// Whether a loop that is being run as a whole gathers in this variable.
    pub(super) fn is_gathering(&mut self, slot: Slot) -> bool {
        matches!(self.slot(slot), Value::Described(list) if N::is_gathering(list))
    }

    pub(super) fn share_early(&mut self, slots: &[Slot]) -> Flow<()> {
        slots.iter().try_for_each(|&slot| self.share(slot, Sharing::Early))
    }

    pub(super) fn share(&mut self, slot: Slot, sharing: Sharing) -> Flow<()> {
        if matches!(self.slot(slot), Value::Shared(_) | Value::Outer(_)) {
            return Ok(());
        }
        if self.is_frozen(slot) || matches!(self.slot(slot), Value::Hidden(_)) {
            return Err(CHANGES_OUTSIDE);
        }
        let value = mem::take(self.slot(slot));
        *self.slot(slot) = self.variable(value, sharing);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn capture(&mut self, name: &Rc<Name>, captures: &[Capture]) -> Flow<Value<N>> {
        let mut curried = Vec::with_capacity(captures.len());
        for capture in captures {
            curried.push(match capture {
                Capture::Variable(slot) => {
                    self.share(*slot, Sharing::Captured)?;
                    self.slot(*slot).clone()
                }
                Capture::Constant(value) => Value::Outer(Rc::clone(value)),
            });
        }
        Ok(Value::function(Rc::clone(name), curried))
    }

    /// A captured variable gets a second name. One that only may have been captured lends a copy, and
    /// while that lasts neither may be changed.
    pub(super) fn lend(&mut self, slot: Slot) -> Flow<Value<N>> {
        let held = self.slot(slot).clone();
        match &held {
            _ if self.is_busy(&held) => Err(CANNOT_FOLLOW),
            Value::Shared(variable) if variable.sharing != Sharing::Captured => {
                let (is_busy, sharing) = (Rc::clone(&variable.is_busy), Sharing::Fixed);
                let (value, epoch) = (RefCell::new(self.contents(held)?), self.epoch);
                Ok(Value::Shared(Rc::new(Variable { value, epoch, sharing, is_busy })))
            }
            Value::Shared(_) | Value::Outer(_) => Ok(held),
            _ => self.contents(held),
        }
    }

    pub(super) fn leak(&mut self, slot: Slot) -> Flow<Value<N>> {
        self.has_leaked |= matches!(self.slot(slot), Value::Shared(_) | Value::Outer(_));
        self.read(slot)
    }

    /// Lets `work` at the value in a variable. Where that may not be changed, it gets a copy, and a
    /// change to the copy is refused.
    #[inline]
    pub(super) fn in_variable(
        &mut self,
        slot: Slot,
        work: impl FnOnce(&mut Self, &mut Value<N>) -> Flow<Effect<N>>,
    ) -> Flow<Value<N>> {
        let is_frozen = self.is_frozen(slot);
        let is_own = match self.slot(slot) {
            Value::Shared(variable) => {
                let variable = Rc::clone(variable);
                return self.in_shared(&variable, work);
            }
            Value::Outer(variable) => {
                let (variable, value) = (Rc::clone(variable), self.read(slot)?);
                self.busy.push(variable);
                let result = self.in_copy(value, work);
                self.busy.pop();
                return result;
            }
            Value::Described(list) if N::is_gathering(list) => true,
            Value::Hidden(_) => return Err(CHANGES_OUTSIDE),
            _ => !is_frozen,
        };
        if !is_own {
            let value = self.read(slot)?;
            return self.in_copy(value, work);
        }
        let mut value = mem::take(self.slot(slot));
        let effect = work(self, &mut value);
        self.slot(slot).set(value);
        let Effect { result, has_changed } = effect?;
        self.has_changed |= has_changed;
        self.has_changed_this |= has_changed && slot == THIS;
        Ok(result)
    }

    #[inline(never)]
    fn in_shared(
        &mut self,
        variable: &Variable<N>,
        work: impl FnOnce(&mut Self, &mut Value<N>) -> Flow<Effect<N>>,
    ) -> Flow<Value<N>> {
        if variable.is_busy.replace(true) {
            return Err(CANNOT_FOLLOW);
        }
        let is_lent = Rc::strong_count(&variable.is_busy) > 1;
        let is_own = variable.epoch == self.epoch
            && matches!(variable.sharing, Sharing::Captured | Sharing::Early)
            && !is_lent;
        let result = if is_own && !self.has_leaked {
            let effect = work(self, &mut variable.value.borrow_mut());
            if effect.as_ref().is_ok_and(|effect| effect.has_changed) {
                self.note_an_effect();
            }
            effect.map(|effect| effect.result)
        } else {
            let value = variable.value.borrow().clone();
            self.in_copy(value, work)
        };
        variable.is_busy.set(false);
        result
    }

    #[inline(never)]
    fn in_copy(
        &mut self,
        mut value: Value<N>,
        work: impl FnOnce(&mut Self, &mut Value<N>) -> Flow<Effect<N>>,
    ) -> Flow<Value<N>> {
        let Effect { result, has_changed } = work(self, &mut value)?;
        if has_changed { Err(CHANGES_OUTSIDE) } else { Ok(result) }
    }

    /// The items, to be changed. If they are shared with another value, they are copied first.
    #[inline]
    pub(super) fn own<'v, T: Clone>(
        &mut self,
        items: &'v mut Rc<T>,
        len: usize,
    ) -> Flow<&'v mut T> {
        if Rc::strong_count(items) > 1 {
            self.make_room(len)?;
        }
        Ok(Rc::make_mut(items))
    }
}
