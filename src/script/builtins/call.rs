//! One call of a built-in, and the reading of its arguments.

use std::ops::RangeInclusive;
use std::rc::Rc;

use rhai::{Array, Dynamic, DynamicReadLock, Engine, FnPtr, GlobalRuntimeState, ImmutableString};

use super::{Builtin, Interpreter, Usage};
use crate::game::{self, Position, Rules, parse};
use crate::script::lower::{Program, Purpose};
use crate::script::sandbox::callback::Callback;
use crate::script::sandbox::exception::{Blame, Exception};
use crate::script::sandbox::guard::Guard;
use crate::script::sandbox::runtime::Runtime;
use crate::script::sandbox::standard::ranges::Numbers;
use crate::script::sandbox::{Outcome, types};
use crate::view::phrases::{grouped, heap_name};
use crate::view::{Text, text};

pub(super) struct Call<'a, 'v> {
    pub(super) builtin: &'static Builtin,
    pub(super) interpreter: &'a Rc<Interpreter>,
    pub(super) runtime: &'a Runtime,
    pub(super) engine: &'a Engine,
    pub(super) global: &'a GlobalRuntimeState,
    /// Where the call is in the code.
    pub(super) place: rhai::Position,
    pub(super) arguments: &'a [&'v mut Dynamic],
}

impl<'a> Call<'a, '_> {
    pub(super) fn guard(&self) -> &'a Guard {
        &self.runtime.guard
    }

    /// The functions in sight, for the evaluator.
    pub(super) fn program(&self) -> Program {
        Program::new(
            &self.interpreter.engine,
            &self.interpreter.runtime,
            self.global,
            Purpose::Answer,
        )
    }

    /// The rules that come first, or else plain Nim, and the call without them. There must be `arity`
    /// other arguments.
    pub(super) fn after_rules(&self, arity: RangeInclusive<usize>) -> Outcome<(Rules, Self)> {
        let has_rules = self.value(0).is::<Rules>() || self.len() > *arity.end();
        let rules = if has_rules { self.get(0, "rules")? } else { Rules::default() };
        let rest = Self { arguments: &self.arguments[has_rules.into()..], ..*self };
        if !arity.contains(&rest.len()) {
            let name = self.builtin.name;
            let message = text!(
                "`{name}` needs more after the rules",
                "`{name}` には、ルールのあとに書くものが足りません"
            );
            return Err(Exception { blame: Blame::Code, ..self.bad_value(message) }.into());
        }
        Ok((rules, rest))
    }

    pub(super) fn len(&self) -> usize {
        self.arguments.len()
    }

    pub(super) fn value(&self, index: usize) -> &'a Dynamic {
        self.arguments[index]
    }

    pub(super) fn values(&self) -> impl Iterator<Item = &'a Dynamic> + use<'a> {
        self.arguments.iter().map(|value| &**value).collect::<Vec<_>>().into_iter()
    }

    /// The error for being given `value` where `expected` belongs.
    pub(super) fn unexpected(&self, value: &Dynamic, expected: &Text) -> Exception {
        let (name, given) = (self.builtin.name, types::describe(value));
        let message = match self.builtin.usage {
            Usage::Property => text!(
                "`.{name}` belongs to {expected}, but this is {given}",
                "`.{name}` は{expected}に使うものですが、これは{given}です"; expected, given
            ),
            Usage::Function => text!(
                "`{name}` needs {expected} here, but was given {given}",
                "`{name}` のここには{expected}が必要ですが、{given}が渡されました"; expected, given
            ),
        };
        let mut hint = self.builtin.how_to_call();
        if Numbers::of(value).is_some() && expected.en.contains("array") {
            hint = text!(
                "Make a list of its numbers first: (0..5).map(|n| n)",
                "(0..5).map(|n| n) のように、先に数のリストにします。"
            );
        }
        Exception::new(Blame::Code, message).hint(hint)
    }

    /// The error for values of the right kind that make no sense.
    pub(super) fn bad_value(&self, message: Text) -> Exception {
        Exception::new(Blame::Values, message).hint(self.builtin.how_to_call())
    }

    /// Fails if `size` is over `limit`.
    pub(super) fn within(&self, size: usize, limit: usize, unit: &Text) -> Result<(), Exception> {
        if size <= limit {
            return Ok(());
        }
        let (name, limit) = (self.builtin.name, grouped(limit as u64));
        let message = text!("this is too large for `{name}`", "`{name}` には大きすぎます");
        let hint = text!("The limit is {limit}{unit}.", "上限は{limit}{unit}です。"; unit);
        Err(Exception::new(Blame::Size, message).hint(hint))
    }

    /// The argument, which must be of the type that `type_of` calls `type_name`.
    pub(super) fn get<T: Clone + 'static>(&self, index: usize, type_name: &str) -> Outcome<T> {
        let value = self.value(index);
        Ok(types::get(value)
            .ok_or_else(|| self.unexpected(value, &types::describe_name(type_name)))?)
    }

    pub(super) fn number(&self, index: usize) -> Outcome<i64> {
        let value = self.value(index);
        Ok(value.as_int().map_err(|_| self.unexpected(value, &text!("a whole number", "整数")))?)
    }

    /// A number that is 0 or more.
    pub(super) fn natural(&self, index: usize) -> Outcome<u64> {
        let (name, number) = (self.builtin.name, self.number(index)?);
        Ok(u64::try_from(number).map_err(|_| {
            self.bad_value(text!(
                "`{name}` needs 0 or more here, but was given {number}",
                "`{name}` のここには0以上の数が必要ですが、{number} が渡されました"
            ))
        })?)
    }

    /// A number of heaps.
    pub(super) fn heap_count(&self, index: usize) -> Outcome<usize> {
        Ok(usize::try_from(self.natural(index)?).unwrap_or(usize::MAX))
    }

    pub(super) fn text(&self, index: usize) -> Outcome<ImmutableString> {
        self.get(index, "string")
    }

    /// Text that will be read as positions.
    pub(super) fn written(&self, index: usize) -> Outcome<ImmutableString> {
        let text = self.text(index)?;
        self.within(text.len(), 1_000_000, &text!(" bytes", "バイト"))?;
        Ok(text)
    }

    pub(super) fn array(&self, index: usize) -> Outcome<DynamicReadLock<'a, Array>> {
        let value = self.value(index);
        Ok(value
            .read_lock()
            .ok_or_else(|| self.unexpected(value, &types::describe_name("array")))?)
    }

    pub(super) fn callback(&self, index: usize) -> Outcome<Callback<'a>> {
        Ok(Callback::new(self.engine, self.global, self.get::<FnPtr>(index, "Fn")?))
    }

    pub(super) fn position(&self, index: usize) -> Outcome<Position> {
        self.position_in(self.value(index))
    }

    pub(super) fn position_in(&self, value: &Dynamic) -> Outcome<Position> {
        let expected = || self.unexpected(value, &types::describe_name("position"));
        types::as_position(value).ok_or_else(expected)?
    }

    /// The one position that all the arguments make: `f((1,2,3))` or `f(1, 2, 3)`.
    pub(super) fn only_position(&self) -> Outcome<Position> {
        match self.arguments {
            [_] => self.position(0),
            heaps => types::position_of_heaps(heaps.iter().map(|heap| &**heap)),
        }
    }

    /// An index into a position of `heaps` heaps.
    pub(super) fn heap_index(&self, index: usize, heaps: usize) -> Outcome<usize> {
        let value = self.value(index);
        let expected =
            || self.unexpected(value, &text!("a heap's number or letter", "山の番号か名前"));
        heap_index(value, heaps).ok_or_else(expected)?
    }
}

/// The heap that a number or a letter names, if `value` is one of those.
pub(crate) fn heap_index(value: &Dynamic, heaps: usize) -> Option<Outcome<usize>> {
    let index = if let Ok(number) = value.as_int() {
        usize::try_from(number).ok().filter(|&index| index < heaps)
    } else {
        let name = types::get::<ImmutableString>(value).map(String::from);
        let name = name.or_else(|| value.as_char().ok().map(String::from))?;
        let name: String = name.chars().take(4).map(parse::ascii_twin).collect();
        (0..heaps).find(|&index| heap_name(index).eq_ignore_ascii_case(&name))
    };
    Some(index.ok_or_else(|| game::Error::NoSuchHeap { heaps }.into()))
}
