//! Calls of a script's functions, of function values, and of native functions.

use std::mem;
use std::rc::Rc;

use smallvec::SmallVec;

use super::compare::items;
use super::exit::{BAD_VALUES, CANNOT_FOLLOW, NOT_ALLOWED};
use super::machine::Frame;
use super::printing::is_text;
use super::tree::{Call, Expr, FunctionId, LanguageOp, Name, Native, Op, Site, Target};
use super::variables::Effect;
use super::{Closure, Exit, Flow, Integer, Machine, Style, Value};

/// Rhai's own limit.
const MAX_DEPTH: usize = 10_000;
/// From this depth on, the context is asked at every call, as it watches the stack.
const WATCHED_DEPTH: usize = 8;
const PRINT: Op = Op::Language(LanguageOp::Print);

pub(super) type Arguments<N> = SmallVec<[Value<N>; 4]>;

impl<N: Integer> Machine<'_, N> {
    #[inline(never)]
    pub(super) fn call(&mut self, call: &Call) -> Flow<Value<N>> {
        let mut arguments = Arguments::new();
        match &*call.arguments {
            [function, others @ ..] if call.target.does(Op::Language(LanguageOp::Call)) => {
                return self.call_given(function, others);
            }
            [text]
                if N::IS_SYMBOLIC && self.is_quiet && call.target.does(PRINT) && is_text(text) =>
            {
                return self.pass_over(text).map(|()| Value::Unit);
            }
            [first, others @ ..] if call.reads_first_last => {
                arguments.push(Value::Unit);
                self.evaluate_into(others, &mut arguments)?;
                arguments[0] = self.eval(first)?;
            }
            all => self.evaluate_into(all, &mut arguments)?,
        }
        match call.target {
            Target::Script(id) => Ok(self.enter(id, None, &[], &mut arguments)?.result),
            Target::Native(native) => self.call_native(&call.name, native, &mut arguments),
            Target::Refused => Err(NOT_ALLOWED),
        }
    }

    /// `call(f, x, y)`, whose arguments rhai reads in a way that depends on the function.
    fn call_given(&mut self, function: &Expr, given: &[Expr]) -> Flow<Value<N>> {
        let Value::Function(closure) = self.eval(function)? else { return Err(CANNOT_FOLLOW) };
        let Name { text, takes_variables, .. } = &*closure.name;
        let copies = !takes_variables.get_or_init(|| self.library.takes_variables(text));
        let mut arguments = Arguments::new();
        for argument in given {
            arguments.push(match argument {
                Expr::Lend(slot) if copies => self.read(*slot)?,
                _ => self.eval(argument)?,
            });
        }
        // As in any call by name, a first argument that is a variable is read after the others.
        if let [Expr::Lend(first), _, ..] = given
            && copies
            && closure.curried.is_empty()
        {
            arguments[0] = self.read(*first)?;
        }
        self.call_value(&closure, &mut arguments)
    }

    #[inline]
    pub(super) fn evaluate_into(&mut self, all: &[Expr], values: &mut Arguments<N>) -> Flow<()> {
        for argument in all {
            match self.sum(argument) {
                Some(number) => values.push(Value::int(number)),
                None => values.push(self.eval(argument)?),
            }
        }
        Ok(())
    }

    /// Runs a script's function. The effect is on `this`.
    pub(super) fn enter(
        &mut self,
        id: FunctionId,
        mut this: Option<&mut Value<N>>,
        curried: &[Value<N>],
        arguments: &mut [Value<N>],
    ) -> Flow<Effect<N>> {
        let function = self.library.function(id);
        let depth = self.frame.depth + 1;
        if depth > MAX_DEPTH || (function.uses_this && this.is_none()) {
            return Err(CANNOT_FOLLOW);
        }
        // Without its answers it might take for ever, so rhai runs it. A proof needs the code.
        if function.is_remembered && !N::IS_SYMBOLIC {
            return Err(CANNOT_FOLLOW);
        }
        if curried.iter().chain(&*arguments).any(|argument| self.is_busy(argument)) {
            return Err(CANNOT_FOLLOW);
        }
        debug_assert_eq!(function.parameters, curried.len() + arguments.len());
        self.deepest = self.deepest.max(depth);
        if depth < WATCHED_DEPTH {
            self.spend(2)?
        } else {
            self.refuel()?
        }

        let base = self.stack.len();
        self.stack.push(this.as_deref_mut().map(mem::take).unwrap_or_default());
        self.stack.extend_from_slice(curried);
        self.stack.extend(arguments.iter_mut().map(mem::take));
        self.stack.resize_with(base + function.slots, Value::default);
        let surroundings = function.surroundings;
        let frame = Frame { base, depth, surroundings, has_changed_this: false };
        let caller = mem::replace(&mut self.frame, frame);
        let result = self.eval(&function.body);
        let has_changed = mem::replace(&mut self.frame, caller).has_changed_this;
        if let Some(this) = this {
            *this = mem::take(&mut self.stack[base]);
        }
        self.stack.truncate(base);

        let result = match result {
            Err(Exit::Return) => mem::take(&mut self.carried),
            Err(Exit::Break | Exit::Continue) => return Err(CANNOT_FOLLOW),
            result => result?,
        };
        Ok(Effect { result, has_changed })
    }

    pub(super) fn resolve(&self, name: &Name, style: Style) -> Option<Target> {
        let from = self.frame.surroundings;
        let mut meanings = name.meanings.borrow_mut();
        if let Some((.., target)) =
            meanings.iter().find(|known| (known.0, known.1) == (style, from))
        {
            return *target;
        }
        let target = self.library.resolve(&name.text, style, from);
        meanings.push((style, from, target));
        target
    }

    pub(super) fn call_value(
        &mut self,
        closure: &Closure<N>,
        arguments: &mut [Value<N>],
    ) -> Flow<Value<N>> {
        let Closure { name, curried } = closure;
        self.guard_leaks(arguments);
        match self.resolve(name, Style::Plain(curried.len() + arguments.len())) {
            Some(Target::Script(id)) => Ok(self.enter(id, None, curried, arguments)?.result),
            Some(Target::Native(native)) if !native.changes_first => {
                let mut all = Arguments::new();
                for argument in curried.iter().chain(&*arguments) {
                    all.push(self.contents(argument.clone())?);
                }
                self.call_native(&name.text, native, &mut all)
            }
            Some(Target::Native(_) | Target::Refused) | None => {
                Err(self.blame(NOT_ALLOWED, Site::default(), Some(&name.text)))
            }
        }
    }

    /// Calls a script's function that a value names, with `this`.
    pub(super) fn call_as_method(
        &mut self,
        closure: &Closure<N>,
        this: &mut Value<N>,
        arguments: &mut [Value<N>],
    ) -> Flow<Effect<N>> {
        self.guard_leaks(arguments);
        match self.resolve(&closure.name, Style::Method(closure.curried.len() + arguments.len())) {
            Some(Target::Script(id)) => self.enter(id, Some(this), &closure.curried, arguments),
            _ => Err(CANNOT_FOLLOW),
        }
    }

    #[inline]
    pub(super) fn call_native(
        &mut self,
        name: &str,
        native: Native,
        arguments: &mut [Value<N>],
    ) -> Flow<Value<N>> {
        match arguments.split_first_mut() {
            Some((first, others)) => self.apply(name, native, first, others),
            None => self.ask_library(name, None, &[]),
        }
    }

    /// Calls a native function, which may change `first` if it says so.
    pub(super) fn apply(
        &mut self,
        name: &str,
        native: Native,
        first: &mut Value<N>,
        others: &mut [Value<N>],
    ) -> Flow<Value<N>> {
        let result = match native.op {
            Some(op @ (Op::List(_) | Op::Edit(_) | Op::Each(_)))
                if matches!(first, Value::Described(_)) =>
            {
                Some(N::on_described(self, op, first, others)?)
            }
            Some(Op::Number(op)) => self.on_number(op, first, others)?,
            Some(Op::List(op)) => self.on_list(op, first, others)?,
            Some(Op::Edit(op)) => self.edit(op, first, others)?,
            Some(Op::Each(op)) => self.for_each_item(op, first, others)?,
            Some(Op::Position(op)) => self.on_position(op, first, others)?,
            Some(Op::Game(op)) => self.play(op, first, others)?,
            Some(Op::Language(op)) => self.on_language(op, first, others)?,
            None => None,
        };
        match result {
            Some(value) => Ok(value),
            None if native.changes_first => self.ask_library(name, Some(first), others),
            None => self.ask_library(name, Some(&mut first.clone()), others),
        }
    }

    /// Leaves a call to the library, with each number split into its real values.
    #[inline(never)]
    pub(super) fn ask_library(
        &mut self,
        name: &str,
        first: Option<&mut Value<N>>,
        others: &[Value<N>],
    ) -> Flow<Value<N>> {
        let mut arguments = Vec::new();
        for argument in first.as_deref().into_iter().chain(others) {
            arguments.push(self.real(argument)?);
        }
        let result = self.library.call(name, &mut arguments)?;
        if let Some(first) = first {
            *first = N::lift(self, &arguments[0])?;
        }
        N::lift(self, &result)
    }

    /// The real value that this one has in this run.
    pub(super) fn real(&mut self, value: &Value<N>) -> Flow<Value<i64>> {
        value.convert(0, &mut |number| {
            self.spend(1)?;
            number.map_or(Ok(0), N::value)
        })
    }

    fn on_language(
        &mut self,
        op: LanguageOp,
        first: &Value<N>,
        others: &mut [Value<N>],
    ) -> Flow<Option<Value<N>>> {
        let named = |name: &str| Value::function(Name::new(name), Vec::new());
        Ok(Some(match (op, first, others) {
            (LanguageOp::Not, Value::Bool(truth), []) => Value::Bool(!truth),
            (LanguageOp::Call, Value::Function(closure), arguments) => {
                self.call_value(closure, arguments)?
            }
            (LanguageOp::Curry, Value::Function(closure), more @ [_, ..]) => {
                self.guard_leaks(more);
                let curried = closure.curried.iter().cloned().chain(more.iter_mut().map(mem::take));
                Value::function(Rc::clone(&closure.name), curried.collect())
            }
            (LanguageOp::Callee, Value::Function(_), _) => first.clone(),
            (LanguageOp::Callee, _, [Value::Text(name)]) => named(name),
            (LanguageOp::Parts, Value::Int(names), [whole]) => {
                let parts = items(whole).map(|items| items.len() as i64);
                if parts.is_none() || parts != names.as_constant() {
                    return Err(CANNOT_FOLLOW);
                }
                mem::take(whole)
            }
            (LanguageOp::Key, holder, [index]) => self.key_for(holder, index)?,
            (LanguageOp::Fn, Value::Text(name), []) if self.library.can_name_a_function(name) => {
                named(name)
            }
            (LanguageOp::TypeOf, Value::Int(_), []) => Value::text("i64"),
            (LanguageOp::TypeOf, Value::Array(_) | Value::Described(_), []) => Value::text("array"),
            (LanguageOp::TypeOf, Value::Position(_), []) => Value::text("position"),
            (LanguageOp::TypeOf, Value::Map(_), []) => Value::text("map"),
            (LanguageOp::TypeOf, Value::Function(_), []) => Value::text("Fn"),
            (LanguageOp::ToString, _, []) => Value::Text(self.text_of(first)?),
            (LanguageOp::Print, _, []) if self.is_quiet => Value::Unit,
            (LanguageOp::Assert, Value::Bool(holds), [] | [_]) => assertion(*holds)?,
            (LanguageOp::AssertEqual, a, [b] | [b, _]) => match self.is_equal(a, b, 1)? {
                Some(holds) => assertion(holds)?,
                None => return Ok(None),
            },
            (LanguageOp::Exists, _, []) => Value::Bool(N::exists(self, first, true)?),
            (LanguageOp::Forall, _, []) => Value::Bool(!N::exists(self, first, false)?),
            (LanguageOp::Print | LanguageOp::Exists | LanguageOp::Forall, ..) => {
                return Err(NOT_ALLOWED);
            }
            (LanguageOp::Call | LanguageOp::Curry | LanguageOp::Callee | LanguageOp::Fn, ..) => {
                return Err(CANNOT_FOLLOW);
            }
            _ => return Ok(None),
        }))
    }

    /// After a leak, whatever a function value is given may be a captured variable in rhai.
    #[inline]
    pub(super) fn guard_leaks(&self, arguments: &mut [Value<N>]) {
        if self.has_leaked {
            for argument in arguments {
                if !matches!(argument, Value::Shared(_) | Value::Outer(_)) {
                    *argument = self.fixed(mem::take(argument));
                }
            }
        }
    }

    pub(super) fn text_of(&mut self, value: &Value<N>) -> Flow<Rc<String>> {
        match value {
            Value::Text(text) => Ok(Rc::clone(text)),
            Value::Int(number) => Ok(Rc::new(number.value()?.to_string())),
            Value::Position(heaps) => Ok(Rc::new(heaps.text()?)),
            _ => match self.ask_library("to_string", None, std::slice::from_ref(value))? {
                Value::Text(text) => Ok(text),
                _ => Err(CANNOT_FOLLOW),
            },
        }
    }
}

fn assertion<N: Integer>(holds: bool) -> Flow<Value<N>> {
    if holds { Ok(Value::Unit) } else { Err(BAD_VALUES) }
}
