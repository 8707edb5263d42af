//! The key of a map's entry.

use std::cmp::Ordering;
use std::rc::Rc;

use super::exit::CANNOT_FOLLOW;
use super::{Flow, Heaps, Integer, Machine, Value};

/// Rhai stores a number or a position as a text that begins with this. It is the last character of all,
/// which Unicode keeps out of any real text.
pub(crate) const KEY_SIGN: char = char::MAX;

/// Keys are in the same order as in rhai.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Key {
    /// `start` is the first eight bytes of the text. Most comparisons end there.
    Text {
        start: u64,
        text: Rc<String>,
    },
    Number(i64),
    Position(ByHeaps),
}

/// A position that keeps its rules, and is told from others by its heaps alone.
#[derive(Clone)]
pub(crate) struct ByHeaps(Rc<Heaps<i64>>);

impl Ord for ByHeaps {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.stones.cmp(&other.0.stones)
    }
}

impl PartialOrd for ByHeaps {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for ByHeaps {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for ByHeaps {}

impl Key {
    /// `None` for a text that rhai might take for a number or a position.
    #[inline]
    pub(crate) fn text(text: &Rc<String>) -> Option<Self> {
        let byte = |index| text.as_bytes().get(index).copied().unwrap_or(0);
        let start = u64::from_be_bytes(std::array::from_fn(byte));
        (!text.starts_with(KEY_SIGN)).then(|| Self::Text { start, text: Rc::clone(text) })
    }

    pub(crate) fn of(value: &Value<i64>) -> Option<Self> {
        match value {
            Value::Text(text) => Self::text(text),
            Value::Int(number) => Some(Self::Number(*number)),
            Value::Position(heaps) => Some(Self::Position(ByHeaps(Rc::clone(heaps)))),
            _ => None,
        }
    }

    /// The key as it went in.
    pub(crate) fn value(&self) -> Value<i64> {
        match self {
            Self::Text { text, .. } => Value::Text(Rc::clone(text)),
            Self::Number(number) => Value::Int(*number),
            Self::Position(ByHeaps(heaps)) => Value::Position(Rc::clone(heaps)),
        }
    }
}

impl<N: Integer> Machine<'_, N> {
    /// The key that a value stands for in this run.
    pub(super) fn key(&mut self, value: &Value<N>) -> Flow<Key> {
        match value {
            Value::Text(text) => Key::text(text),
            Value::Int(number) => Some(Key::Number(number.value()?)),
            Value::Position(_) => Key::of(&self.real(value)?),
            _ => None,
        }
        .ok_or(CANNOT_FOLLOW)
    }

    /// The key for `map[index]`. Rhai takes a number or a position only where the rewriting has made a
    /// key of it, either at this step or before it.
    pub(super) fn key_at_index(&mut self, index: &Value<N>, takes_any_key: bool) -> Flow<Key> {
        match index {
            Value::Foreign(made) => made.downcast_ref().cloned().ok_or(CANNOT_FOLLOW),
            Value::Text(_) => self.key(index),
            _ if takes_any_key => self.key(index),
            _ => Err(CANNOT_FOLLOW),
        }
    }

    /// `index`, made ready for `holder` at a later step.
    pub(super) fn key_for(&mut self, holder: &Value<N>, index: &Value<N>) -> Flow<Value<N>> {
        Ok(match (holder, index) {
            (Value::Map(_), Value::Int(_) | Value::Position(_)) => {
                Value::Foreign(Rc::new(Box::new(self.key(index)?)))
            }
            _ => index.clone(),
        })
    }
}
