//! Calls of function values and of native functions.

use std::mem::{self, ManuallyDrop};
use std::rc::Rc;

use smallvec::SmallVec;

use super::compare::items;
use super::exit::{BAD_VALUES, CANNOT_FOLLOW, NOT_ALLOWED};
use super::printing::is_text;
use super::tree::{Call, Expr, LanguageOp, Name, Native, Op, Site, Target};
use super::variables::Effect;
use super::{Closure, Flow, Integer, Machine, Style, Value};

const PRINT: Op = Op::Language(LanguageOp::Print);

/// The places for the arguments of one call or one chain, which are seldom many.
pub(super) struct Arguments<N: Integer> {
    few: ManuallyDrop<[Value<N>; 3]>,
    many: Vec<Value<N>>,
}

impl<N: Integer> Arguments<N> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { few: ManuallyDrop::default(), many: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn places(&mut self, count: usize) -> &mut [Value<N>] {
        if count <= self.few.len() {
            return &mut self.few[..count];
        }
        self.many.resize_with(count, Value::default);
        &mut self.many
    }
}

impl<N: Integer> Drop for Arguments<N> {
    #[inline(always)]
    fn drop(&mut self) {
        self.few.iter_mut().for_each(Value::clear);
    }
}

impl<N: Integer> Machine<'_, N> {
    #[inline(always)]
    pub(super) fn call(&mut self, call: &Call) -> Flow<()> {
        match call.target {
            Target::Script(id) => self.call_script(id, call),
            Target::Native(_) | Target::Refused => self.call_other(call),
        }
    }

    #[inline(never)]
    fn call_other(&mut self, call: &Call) -> Flow<()> {
        if let Some(number) = self.quick_call(call) {
            return self.give(Value::int(number));
        }
        match self.call_by_name(call) {
            Ok(value) => self.give(value),
            Err(exit) => Err(self.blame(exit, call.site, Some(&call.name))),
        }
    }

    #[inline(always)]
    fn call_by_name(&mut self, call: &Call) -> Flow<Value<N>> {
        if call.is_plain
            && let Some(position) = self.tuple(call)
        {
            return Ok(Value::Position(position));
        }
        let mut arguments = Arguments::new();
        let arguments = arguments.places(call.arguments.len());
        match &*call.arguments {
            [function, others @ ..] if call.target.does(Op::Language(LanguageOp::Call)) => {
                return self.call_given(function, others, &mut arguments[1..]);
            }
            [text]
                if N::IS_SYMBOLIC && self.is_quiet && call.target.does(PRINT) && is_text(text) =>
            {
                return self.pass_over(text).map(|()| Value::Unit);
            }
            [first, others @ ..] if call.reads_first_last => {
                self.evaluate_into(others, &mut arguments[1..])?;
                arguments[0].set(self.eval(first)?);
            }
            all => self.evaluate_into(all, arguments)?,
        }
        let Target::Native(native) = call.target else { return Err(NOT_ALLOWED) };
        self.call_native(&call.name, native, arguments)
    }

    /// `call(f, x, y)`, whose arguments rhai reads in a way that depends on the function.
    fn call_given(
        &mut self,
        function: &Expr,
        given: &[Expr],
        arguments: &mut [Value<N>],
    ) -> Flow<Value<N>> {
        let Value::Function(closure) = self.eval(function)? else { return Err(CANNOT_FOLLOW) };
        let Name { text, takes_variables, .. } = &*closure.name;
        let copies = !takes_variables.get_or_init(|| self.library.takes_variables(text));
        for (argument, place) in given.iter().zip(&mut *arguments) {
            place.set(match argument {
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
        self.call_value(&closure, arguments)
    }

    #[inline]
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
            Some(Target::Script(id)) => self.enter(id, curried, arguments),
            Some(Target::Native(native)) if !native.changes_first => {
                let mut all = SmallVec::<[_; 4]>::new();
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
            Some(Target::Script(id)) => self.enter_method(id, this, &closure.curried, arguments),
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
            None => self.ask_library(name, &[]),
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
            None => self.ask_about(name, native.changes_first, first, others),
        }
    }

    /// Leaves a call to the library, with each number split into its real values.
    pub(super) fn ask_library(&mut self, name: &str, arguments: &[Value<N>]) -> Flow<Value<N>> {
        match arguments {
            [first, others @ ..] => self.ask_about(name, false, &mut first.clone(), others),
            [] => N::lift(self, &self.library.call(name, &mut [], false)?),
        }
    }

    #[inline(never)]
    fn ask_about(
        &mut self,
        name: &str,
        changes_first: bool,
        first: &mut Value<N>,
        others: &[Value<N>],
    ) -> Flow<Value<N>> {
        let mut arguments = Arguments::new();
        let arguments = arguments.places(1 + others.len());
        for (argument, place) in std::iter::once(&*first).chain(others).zip(&mut *arguments) {
            place.set(self.real(argument)?);
        }
        let result = self.library.call(name, arguments, changes_first)?;
        if changes_first {
            *first = N::lift(self, &arguments[0])?;
        }
        N::lift(self, &result)
    }

    /// The real value that this one has in this run.
    pub(super) fn real(&mut self, value: &Value<N>) -> Flow<Value<i64>> {
        if let Some(real) = value.as_of() {
            return Ok(real.copy());
        }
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
            (LanguageOp::Random, Value::Int(low), [Value::Int(high)]) if !high.less(low)? => {
                Value::int(self.library.draw(low.value()?, high.value()?))
            }
            (LanguageOp::Pick, Value::Array(items), []) if !items.is_empty() => {
                items[self.library.draw(0, items.len() as i64 - 1) as usize].clone()
            }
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
}

fn assertion<N: Integer>(holds: bool) -> Flow<Value<N>> {
    if holds { Ok(Value::Unit) } else { Err(BAD_VALUES) }
}
