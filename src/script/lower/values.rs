//! Values on their way between rhai and the evaluator. Only real numbers make the trip.

use std::borrow::Borrow;
use std::cell::OnceCell;
use std::hash::{BuildHasher, BuildHasherDefault};
use std::mem;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use rhai::{Array, Dynamic, FnPtr, ImmutableString, Map};

use rustc_hash::FxBuildHasher;

use super::program::{Program, Purpose};
use super::rounding::Decimal;
use crate::game::{Position, Rules};
use crate::pure::tree::Site;
use crate::pure::{Exit, Flow, Key, Reason, Table, Value};
use crate::script::sandbox::standard::stepping::Stepping;
use crate::script::sandbox::types;
use crate::script::syntax;

/// What a map's entry counts as among the items that are copied, and how many bytes of text count as one.
const ITEMS_PER_ENTRY: usize = 8;
const BYTES_PER_ITEM: usize = 16;
pub(super) const CANNOT_FOLLOW: Exit = Exit::Refuses(Reason::CannotFollow);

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

#[inline(always)]
fn is_bare(value: &Dynamic) -> bool {
    !value.is_shared() && value.tag() == 0
}

impl Program {
    /// Deeper values are left to rhai, which needs less of the stack for each level.
    fn max_nesting(&self) -> usize {
        (self.runtime.nesting.max_depth() / 8).max(100)
    }

    #[inline]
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

    #[inline]
    fn import_at(&self, value: &Dynamic, depth: usize) -> Flow<Value<i64>> {
        match value.as_int() {
            // Only rhai has a place for what `set_tag` sets.
            _ if value.tag() != 0 => Err(CANNOT_FOLLOW),
            Ok(number) => Ok(Value::Int(number)),
            Err(_) => self.import_other(value, depth),
        }
    }

    fn import_other(&self, value: &Dynamic, depth: usize) -> Flow<Value<i64>> {
        if depth > self.max_nesting() || value.is_locked() {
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
            match self.purpose {
                Purpose::Proof => Decimal::given(decimal).into(),
                Purpose::Cell | Purpose::Answer | Purpose::Contest => Value::Decimal(decimal),
            }
        } else if let Ok(c) = value.as_char() {
            Value::Char(c)
        } else if let Some(text) = value.read_lock::<ImmutableString>() {
            self.count_copies(text.len() / BYTES_PER_ITEM)?;
            Value::text(text.as_str())
        } else if let Some(items) = value.read_lock::<Array>() {
            self.count_copies(items.len())?;
            self.import_list(&items, depth)?
        } else if let Some(map) = value.read_lock::<Map>() {
            self.count_copies(ITEMS_PER_ENTRY * map.len())?;
            let mut entries = Table::with_capacity_and_hasher(map.len(), FxBuildHasher);
            for (key, item) in map.iter() {
                entries.insert(self.import_key(key)?, self.import_item(item, depth)?);
            }
            Value::map(entries)
        } else if let Some(function) = value.read_lock::<FnPtr>() {
            let curried = function.iter_curry().map(|item| self.import_curried(item, depth + 1));
            Value::function(self.name_of(&function), curried.collect::<Flow<_>>()?)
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

    /// Numbers and truths, which most long lists hold, are written straight to their places.
    fn import_list(&self, items: &[Dynamic], depth: usize) -> Flow<Value<i64>> {
        let mut result = Ok(());
        let values = items.iter().map(|item| match (item.as_int(), item.as_bool()) {
            (Ok(number), _) if is_bare(item) => Value::Int(number),
            (_, Ok(truth)) if is_bare(item) => Value::Bool(truth),
            _ => result.and_then(|()| self.import_item(item, depth)).unwrap_or_else(|exit| {
                result = Err(exit);
                Value::Unit
            }),
        });
        let values = values.collect();
        result.map(|()| Value::array(values))
    }

    fn export_list(
        &self,
        items: impl IntoIterator<Item: Borrow<Value<i64>>>,
        depth: usize,
    ) -> Flow<Dynamic> {
        let mut result = Ok(());
        let values = items.into_iter().map(|item| match item.borrow() {
            Value::Int(number) => Dynamic::from_int(*number),
            Value::Bool(truth) => Dynamic::from_bool(*truth),
            item => result.and_then(|()| self.export_at(item, depth)).unwrap_or_else(|exit| {
                result = Err(exit);
                Dynamic::UNIT
            }),
        });
        let values = values.collect();
        result.map(|()| Dynamic::from_array(values))
    }

    fn export_key(&self, key: &Key) -> rhai::Identifier {
        match key.value() {
            Value::Int(number) => syntax::Key::Number(number).stored().into(),
            Value::Position(position) => {
                let rules = self.runtime.keys.number_of(&position.rules);
                syntax::Key::Position { heaps: position.heaps().to_vec(), rules }.stored().into()
            }
            Value::Text(text) => text.as_str().into(),
            _ => rhai::Identifier::new_const(),
        }
    }

    pub(super) fn import_key(&self, stored: &str) -> Flow<Key> {
        Key::of(&self.import(&self.runtime.keys.typed(stored))?).ok_or(CANNOT_FOLLOW)
    }

    /// An item that is a captured variable would change with it, which a copy cannot do.
    #[inline]
    pub(super) fn import_item(&self, item: &Dynamic, depth: usize) -> Flow<Value<i64>> {
        if item.is_shared() { Err(CANNOT_FOLLOW) } else { self.import_at(item, depth + 1) }
    }

    /// A variable whose value cannot be brought in is left empty, and refuses when it is read.
    pub(super) fn import_curried(&self, value: &Dynamic, depth: usize) -> Flow<Value<i64>> {
        if !value.is_shared() && !value.is_read_only() {
            return self.import_at(value, depth);
        }
        if self.purpose == Purpose::Cell && !value.is_read_only() {
            return self.import_twin(value);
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
        if let Ok(value) = self.import_at(&inner, depth) {
            _ = variable.set(value);
        }
        Ok(Value::Outer(variable))
    }

    /// A variable that the evaluator has done with. A list that is its alone hands rhai its memory.
    pub(super) fn export_for_good(&self, mut variable: Value<i64>) -> Flow<Dynamic> {
        if let Value::Array(items) = &mut variable
            && let Some(items) = Rc::get_mut(items)
        {
            return self.export_list(mem::take(&mut items.0), 1);
        }
        self.export_variable(&variable, 0)
    }

    pub(crate) fn export(&self, value: &Value<i64>) -> Flow<Dynamic> {
        self.export_at(value, 0)
    }

    #[inline]
    pub(super) fn export_at(&self, value: &Value<i64>, depth: usize) -> Flow<Dynamic> {
        match value {
            Value::Bool(truth) => Ok((*truth).into()),
            Value::Int(number) => Ok((*number).into()),
            _ if depth > self.max_nesting() => Err(CANNOT_FOLLOW),
            _ => self.export_other(value, depth + 1),
        }
    }

    /// `depth` is that of its items.
    fn export_other(&self, value: &Value<i64>, depth: usize) -> Flow<Dynamic> {
        Ok(match value {
            Value::Bool(_) | Value::Int(_) => self.export(value)?,
            Value::Unit => Dynamic::UNIT,
            Value::Decimal(decimal) => (*decimal).into(),
            Value::Char(c) => (*c).into(),
            Value::Text(text) => {
                self.count_copies(text.len() / BYTES_PER_ITEM)?;
                text.as_str().into()
            }
            Value::Array(items) => {
                self.count_copies(items.len())?;
                self.export_list(items.iter(), depth)?
            }
            Value::Map(entries) => {
                self.count_copies(ITEMS_PER_ENTRY * entries.0.len())?;
                let entry = |(key, item)| Ok((self.export_key(key), self.export_at(item, depth)?));
                entries.0.iter().map(entry).collect::<Flow<Map>>()?.into()
            }
            Value::Function(closure) => {
                self.export_function(&closure.name.text, &closure.curried, depth)?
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
            Value::Shared(_) | Value::Outer(_) | Value::Hidden(_) => {
                return Err(CANNOT_FOLLOW);
            }
            Value::Described(list) => match *list {},
        })
    }
}
