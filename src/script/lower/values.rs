//! Values on their way between rhai and the evaluator. Only real numbers make the trip.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault};
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use rhai::{Array, Dynamic, FnPtr, ImmutableString, Map};

use super::program::Program;
use super::rounding::Decimal;
use crate::game::{Context, Position, Rules};
use crate::pure::tree::{Name, Site};
use crate::pure::{Exit, Flow, Key, Reason, Value};
use crate::script::sandbox::standard::stepping::Stepping;
use crate::script::sandbox::types;

/// Values that are nested deeper than this are left to rhai.
const MAX_NESTING: usize = 100;
const CANNOT_FOLLOW: Exit = Exit::Refuses(Reason::CannotFollow);

pub(super) fn site(position: rhai::Position) -> Site {
    let short = |number: Option<usize>| number.unwrap_or(0) as u16;
    Site(short(position.line()), short(position.position()))
}

pub(crate) fn position_at(Site(line, column): Site) -> rhai::Position {
    if line == 0 { rhai::Position::NONE } else { rhai::Position::new(line, column) }
}

/// The hash that rhai files a `switch` case under.
pub(super) fn case_hash(value: &Dynamic) -> u64 {
    BuildHasherDefault::<ahash::AHasher>::default().hash_one(value)
}

/// A value as `switch` sees it, where a position is its heaps.
pub(super) fn as_case(value: &Value<i64>) -> Flow<Dynamic> {
    Ok(match value {
        Value::Unit => Dynamic::UNIT,
        Value::Bool(truth) => (*truth).into(),
        Value::Int(number) => (*number).into(),
        Value::Char(c) => (*c).into(),
        Value::Text(text) => text.as_str().into(),
        Value::Array(items) => items.iter().map(as_case).collect::<Flow<Array>>()?.into(),
        Value::Position(heaps) => types::heaps(&heaps.real()?).into(),
        _ => return Err(CANNOT_FOLLOW),
    })
}

impl Program {
    pub(crate) fn import(&self, value: &Dynamic) -> Flow<Value<i64>> {
        self.import_at(value, 0)
    }

    /// A captured variable keeps, for this program, the value that it had when it was first met.
    pub(crate) fn import_variable(&self, variable: &Dynamic) -> Flow<Value<i64>> {
        match self.import_curried(variable, 0)? {
            Value::Outer(held) => held.get().cloned().ok_or(CANNOT_FOLLOW),
            value => Ok(value),
        }
    }

    fn import_at(&self, value: &Dynamic, depth: usize) -> Flow<Value<i64>> {
        if let Ok(number) = value.as_int() {
            return Ok(Value::Int(number));
        }
        self.runtime.guard.work(1)?;
        if depth > MAX_NESTING || value.is_locked() {
            return Err(CANNOT_FOLLOW);
        }
        // Rhai ends `5..` at its largest number, and we at none.
        let range = |start, end: i64, is_inclusive| {
            Value::range(start, (end < i64::MAX).then_some(end), is_inclusive)
        };
        Ok(if value.is_unit() {
            Value::Unit
        } else if let Ok(truth) = value.as_bool() {
            Value::Bool(truth)
        } else if let Ok(decimal) = value.as_float() {
            Decimal::given(decimal).into()
        } else if let Ok(c) = value.as_char() {
            Value::Char(c)
        } else if let Some(text) = value.read_lock::<ImmutableString>() {
            self.runtime.guard.reserve(text.len() as u64)?;
            Value::text(text.as_str())
        } else if let Some(items) = value.read_lock::<Array>() {
            self.runtime.guard.reserve(16 * items.len() as u64)?;
            Value::array(
                items.iter().map(|item| self.import_item(item, depth)).collect::<Flow<_>>()?,
            )
        } else if let Some(map) = value.read_lock::<Map>() {
            let mut entries = BTreeMap::new();
            for (key, item) in map.iter() {
                entries.insert(self.import_key(key)?, self.import_item(item, depth)?);
            }
            Value::map(entries)
        } else if let Some(function) = value.read_lock::<FnPtr>() {
            let curried = function.iter_curry().map(|item| self.import_curried(item, depth + 1));
            Value::function(Name::new(function.fn_name()), curried.collect::<Flow<_>>()?)
        } else if let Some(position) = value.read_lock::<Position>() {
            Value::from(&*position)
        } else if let Some(rules) = types::get::<Rules>(value) {
            Value::Rules(Rc::new(rules))
        } else if let Some(numbers) = types::get::<Range<i64>>(value) {
            range(numbers.start, numbers.end, false)
        } else if let Some(numbers) = types::get::<RangeInclusive<i64>>(value) {
            range(*numbers.start(), *numbers.end(), true)
        } else {
            Value::Foreign(Rc::new(Box::new(value.flatten_clone())))
        })
    }

    pub(super) fn import_key(&self, stored: &str) -> Flow<Key> {
        Key::of(&self.import(&self.runtime.keys.typed(stored))?).ok_or(CANNOT_FOLLOW)
    }

    /// An item that is a captured variable would change with it, which a copy cannot do.
    fn import_item(&self, item: &Dynamic, depth: usize) -> Flow<Value<i64>> {
        if item.is_shared() { Err(CANNOT_FOLLOW) } else { self.import_at(item, depth + 1) }
    }

    /// A variable whose value cannot be brought in is left empty, and refuses when it is read.
    fn import_curried(&self, value: &Dynamic, depth: usize) -> Flow<Value<i64>> {
        if !value.is_shared() && !value.is_read_only() {
            return self.import_at(value, depth);
        }
        let variable = Rc::new(OnceCell::new());
        let Some(inner) = value.read_lock::<Dynamic>() else { return Ok(Value::Outer(variable)) };
        if value.is_shared() {
            // Closures can hold each other in a circle.
            let mut variables = self.variables.borrow_mut();
            let address = std::ptr::from_ref(&*inner).addr();
            if let Some((_, known)) = variables.get(&address) {
                return Ok(Value::Outer(Rc::clone(known)));
            }
            variables.insert(address, (value.clone(), Rc::clone(&variable)));
        }
        match self.import_at(&inner, depth) {
            Ok(value) => _ = variable.set(value),
            Err(Exit::Stopped) => return Err(Exit::Stopped),
            Err(_) => {}
        }
        Ok(Value::Outer(variable))
    }

    /// A function value is refused, so that rhai never runs a script's code on the evaluator's behalf.
    pub(crate) fn export(&self, value: &Value<i64>) -> Flow<Dynamic> {
        Ok(match value {
            Value::Unit => Dynamic::UNIT,
            Value::Bool(truth) => (*truth).into(),
            Value::Int(number) => (*number).into(),
            Value::Char(c) => (*c).into(),
            Value::Text(text) => {
                self.runtime.guard.work(text.len() as u64 / 16)?;
                text.as_str().into()
            }
            Value::Array(items) => {
                items.iter().map(|item| self.export(item)).collect::<Flow<Array>>()?.into()
            }
            Value::Map(entries) => {
                let mut map = Map::new();
                for (key, item) in &entries.0 {
                    let key = self.export(&key.value())?;
                    let stored = self.runtime.keys.stored(&key).unwrap_or_else(|| key.to_string());
                    map.insert(stored.into(), self.export(item)?);
                }
                map.into()
            }
            Value::Position(heaps) => Dynamic::from(heaps.real()?),
            Value::Rules(rules) => Dynamic::from(Rules::clone(rules)),
            Value::Range(range) => {
                let (start, end) = (range.start, range.end.unwrap_or(i64::MAX));
                match range.step {
                    Some(step) => Dynamic::from(Stepping { next: start, end, step }),
                    None if range.is_inclusive => (start..=end).into(),
                    None => (start..end).into(),
                }
            }
            Value::Foreign(value) => match value.downcast_ref::<Decimal>() {
                Some(decimal) => decimal.value.into(),
                None => value.downcast_ref::<Dynamic>().ok_or(CANNOT_FOLLOW)?.clone(),
            },
            Value::Function(_) | Value::Shared(_) | Value::Outer(_) | Value::Hidden(_) => {
                return Err(CANNOT_FOLLOW);
            }
            Value::Described(list) => match *list {},
        })
    }
}
