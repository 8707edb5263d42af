//! Calls of a script's functions. Each has a frame on the stack, and leaves its value in
//! [`Machine::result`].

use std::any::Any;
use std::mem;

use super::exit::CANNOT_FOLLOW;
use super::machine::Frame;
use super::tree::{Call, Expr, Function, FunctionId};
use super::variables::Effect;
use super::{Exit, Flow, Integer, Machine, Recall, Value};

/// Rhai's own limit. In wasm our frames lie mostly on the browser's stack, which the context cannot see.
const MAX_DEPTH: usize = if cfg!(target_family = "wasm") { 100 } else { 10_000 };
/// The context watches the stack, so it is asked whenever that has moved by so many bytes.
const WATCHED_BYTES: usize = 2 << 10;

impl<'a, N: Integer> Machine<'a, N> {
    #[inline(always)]
    fn function(&mut self, id: FunctionId) -> &'a Function {
        match self.functions.get(id.0) {
            Some(Some(function)) => function,
            _ => self.ask_for_function(id),
        }
    }

    #[cold]
    fn ask_for_function(&mut self, id: FunctionId) -> &'a Function {
        self.functions.resize(self.functions.len().max(id.0 + 1), None);
        self.functions[id.0].insert(self.library.function(id))
    }

    /// Gives the place of its first slot.
    #[inline(always)]
    pub(super) fn open_frame(&mut self, function: &Function) -> usize {
        let base = self.top;
        self.top += function.slots;
        if self.stack.len() < self.top {
            self.grow_the_stack();
        }
        base
    }

    #[cold]
    fn grow_the_stack(&mut self) {
        self.stack.resize_with(self.top.max(16), Value::default);
    }

    #[inline(always)]
    fn close_frame(&mut self, base: usize) {
        self.stack[base..self.top].iter_mut().for_each(Value::clear);
        self.top = base;
    }

    /// A call by name, whose arguments go straight to their slots.
    #[inline(never)]
    pub(super) fn call_script(&mut self, id: FunctionId, call: &Call) -> Flow<()> {
        let function = self.function(id);
        let base = self.open_frame(function);
        let result = match self.pass_arguments(call, base + 1) {
            Ok(()) => self.run_frame(id, function, base, None),
            failure => failure,
        };
        self.close_frame(base);
        result.map_err(|exit| self.blame(exit, call.site, Some(&call.name)))
    }

    #[inline(always)]
    fn pass_arguments(&mut self, call: &Call, first: usize) -> Flow<()> {
        let last_read = call.arguments.first().filter(|_| call.reads_first_last);
        for index in last_read.iter().len()..call.arguments.len() {
            self.put(&call.arguments[index], first + index)?;
        }
        last_read.map_or(Ok(()), |argument| self.put(argument, first))
    }

    /// A call with these values, and no `this`.
    #[inline(always)]
    pub(super) fn enter(
        &mut self,
        id: FunctionId,
        curried: &[Value<N>],
        arguments: &mut [Value<N>],
    ) -> Flow<Value<N>> {
        self.enter_with(id, curried, arguments, None)?;
        Ok(self.result.take())
    }

    /// The same for one item of a list, which is copied straight to its slot. The value is left in
    /// [`Self::result`].
    #[inline(never)]
    pub(super) fn enter_with_item(
        &mut self,
        id: FunctionId,
        curried: &[Value<N>],
        item: &Value<N>,
    ) -> Flow<()> {
        if !curried.is_empty() || !item.is_light() {
            return self.enter_with(id, curried, &mut [item.copy()], None);
        }
        let function = self.function(id);
        let base = self.open_frame(function);
        self.stack[base + 1].overwrite(item.copy());
        let result = self.run_frame(id, function, base, None);
        self.close_frame(base);
        result
    }

    /// The effect is on `this`.
    pub(super) fn enter_method(
        &mut self,
        id: FunctionId,
        this: &mut Value<N>,
        curried: &[Value<N>],
        arguments: &mut [Value<N>],
    ) -> Flow<Effect<N>> {
        let mut has_changed = false;
        match self.enter_with(id, curried, arguments, Some((this, &mut has_changed))) {
            Ok(()) => Ok(Effect { result: self.result.take(), has_changed }),
            // Its `this` may be a copy, which is put back only after a call that ends well. So only
            // rhai can say what an error leaves, unless the cell has been stopped anyway.
            Err(exit) if has_changed && !N::IS_SYMBOLIC => {
                self.note_an_effect();
                self.library.context().work(0)?;
                Err(if exit == Exit::Stopped { CANNOT_FOLLOW } else { exit })
            }
            Err(exit) => Err(exit),
        }
    }

    /// With `this` comes the place to note whether that has changed. The value is left in [`Self::result`].
    fn enter_with(
        &mut self,
        id: FunctionId,
        curried: &[Value<N>],
        arguments: &mut [Value<N>],
        this: Option<(&mut Value<N>, &mut bool)>,
    ) -> Flow<()> {
        let is_busy = |value: &Value<N>| !value.is_light() && self.is_busy(value);
        if curried.iter().any(is_busy) || arguments.iter().any(is_busy) {
            return Err(CANNOT_FOLLOW);
        }
        let function = self.function(id);
        debug_assert_eq!(function.parameters, curried.len() + arguments.len());
        let base = self.open_frame(function);
        for (index, value) in curried.iter().enumerate() {
            self.stack[base + 1 + index].set(value.copy());
        }
        for (index, value) in arguments.iter_mut().enumerate() {
            self.stack[base + 1 + curried.len() + index].set(value.take());
        }
        let result = match this {
            None => self.run_frame(id, function, base, None),
            Some((this, has_changed)) => {
                mem::swap(this, &mut self.stack[base]);
                let result = self.run_frame(id, function, base, Some(has_changed));
                mem::swap(this, &mut self.stack[base]);
                result
            }
        };
        self.close_frame(base);
        result
    }

    #[inline(always)]
    fn run_frame(
        &mut self,
        id: FunctionId,
        function: &Function,
        base: usize,
        has_changed_this: Option<&mut bool>,
    ) -> Flow<()> {
        let (caller, had_changed) = (self.frame, self.has_changed);
        let (depth, surroundings) = (caller.depth + 1, function.surroundings);
        let has_this = has_changed_this.is_some();
        if function.uses_this && !has_this {
            return Err(CANNOT_FOLLOW);
        }
        if depth > self.deepest {
            self.go_deeper(depth)?;
        }
        self.frame = Frame { base, depth, surroundings };
        let had_changed_this = mem::take(&mut self.has_changed_this);
        // A proof needs the code, and not its answers.
        let result = if function.is_remembered && !has_this && !N::IS_SYMBOLIC {
            self.recall_or_run(id, function)
        } else {
            self.run_body(function)
        };
        if let Some(has_changed) = has_changed_this {
            *has_changed = self.has_changed_this;
        }
        (self.frame, self.has_changed, self.has_changed_this) =
            (caller, had_changed, had_changed_this);
        result
    }

    #[cold]
    fn go_deeper(&mut self, depth: usize) -> Flow<()> {
        if depth > MAX_DEPTH {
            // Rhai must not take over down here, with so little of the stack left.
            self.note_an_effect();
            return Err(CANNOT_FOLLOW);
        }
        self.deepest = depth;
        Ok(())
    }

    #[inline(always)]
    fn run_body(&mut self, function: &Function) -> Flow<()> {
        let address = std::ptr::from_ref(&function).addr();
        if address.abs_diff(self.watched_address) > WATCHED_BYTES {
            self.watched_address = address;
            self.refuel()?;
        }
        self.spend(2)?;
        let result = match &function.body {
            Expr::Block(statements) => self.block(statements),
            body => self.work_out(body),
        };
        match result {
            Ok(()) | Err(Exit::Return) => Ok(()),
            Err(exit) => Err(self.leave_badly(exit)),
        }
    }

    #[cold]
    fn leave_badly(&mut self, exit: Exit) -> Exit {
        if exit == Exit::Stopped {
            self.trace.leave_a_function();
        }
        if matches!(exit, Exit::Break | Exit::Continue) { CANNOT_FOLLOW } else { exit }
    }

    #[inline(never)]
    fn recall_or_run(&mut self, id: FunctionId, function: &Function) -> Flow<()> {
        self.spend(2)?;
        let stack: &Vec<Value<i64>> =
            (&self.stack as &dyn Any).downcast_ref().ok_or(CANNOT_FOLLOW)?;
        let arguments = &stack[self.frame.base + 1..][..function.parameters];
        match &self.library.recall(id, arguments)? {
            Recall::Known(answer) => {
                let answer = N::lift(self, answer)?;
                self.give(answer)
            }
            Recall::NotKept => self.run_body(function),
            Recall::Wanted => {
                let result = self.run_body(function);
                self.library.remember(self.result.as_of().filter(|_| result.is_ok()))?;
                result
            }
        }
    }
}
