//! The key of a map's entry.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use hashbrown::{Equivalent, HashMap};
use rustc_hash::FxBuildHasher;

use super::exit::CANNOT_FOLLOW;
use super::{Flow, Heaps, Integer, Machine, Value};
use crate::game::Rules;

/// Rhai stores a number or a position as a text that begins with this. It is the last character of all,
/// which Unicode keeps out of any real text.
pub(crate) const KEY_SIGN: char = char::MAX;

/// The most heaps that a key holds in itself.
const FEW: usize = 3;

/// Keys are in the same order as in rhai. A position keeps its rules, and is told from others by its
/// heaps alone.
#[derive(Clone)]
pub(crate) enum Key {
    Text(Rc<String>),
    Number(i64),
    /// So many small heaps of plain Nim, which spare a large map a trip to memory for each.
    Few(u8, [u32; FEW]),
    Position(Rc<Heaps<i64>>),
}

impl Ord for Key {
    fn cmp(&self, other: &Self) -> Ordering {
        self.probe(&mut [0; FEW]).cmp(&other.probe(&mut [0; FEW]))
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Key {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.probe(&mut [0; FEW]).equivalent(other)
    }
}

impl Eq for Key {}

pub(crate) type Table<T> = HashMap<Key, T, FxBuildHasher>;

/// A key to look for, which need not be a value anywhere.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Probe<'a> {
    Text(&'a str),
    Number(i64),
    Heaps(&'a [i64]),
}

impl<'a> Probe<'a> {
    #[inline(always)]
    pub(super) fn of(value: &'a Value<i64>) -> Option<Self> {
        match value {
            Value::Text(text) if !text.starts_with(KEY_SIGN) => Some(Self::Text(text)),
            Value::Int(number) => Some(Self::Number(*number)),
            Value::Position(heaps) => Some(Self::Heaps(&heaps.stones)),
            _ => None,
        }
    }
}

impl Hash for Probe<'_> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Text(text) => state.write(text.as_bytes()),
            Self::Number(number) => state.write_i64(*number),
            Self::Heaps(heaps) => heaps.iter().for_each(|&heap| state.write_i64(heap)),
        }
    }
}

impl Equivalent<Key> for Probe<'_> {
    #[inline(always)]
    fn equivalent(&self, key: &Key) -> bool {
        match (*self, key) {
            (Self::Text(a), Key::Text(b)) => a == **b,
            (Self::Number(a), Key::Number(b)) => a == *b,
            (Self::Heaps(a), Key::Few(count, b)) => {
                a.len() == usize::from(*count) && a.iter().zip(b).all(|(&a, &b)| a == i64::from(b))
            }
            // A call of `memcmp` would take longer than so few heaps do.
            (Self::Heaps(a), Key::Position(b)) => {
                a.len() == b.stones.len() && a.iter().zip(&b.stones).all(|(a, b)| a == b)
            }
            _ => false,
        }
    }
}

impl Hash for Key {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.probe(&mut [0; FEW]).hash(state);
    }
}

impl Key {
    #[inline(always)]
    fn probe<'a>(&'a self, room: &'a mut [i64; FEW]) -> Probe<'a> {
        match self {
            Self::Text(text) => Probe::Text(text),
            Self::Number(number) => Probe::Number(*number),
            Self::Few(count, heaps) => {
                *room = heaps.map(i64::from);
                Probe::Heaps(&room[..usize::from(*count)])
            }
            Self::Position(heaps) => Probe::Heaps(&heaps.stones),
        }
    }

    /// `None` for a text that rhai might take for a number or a position.
    #[inline]
    pub(crate) fn text(text: &Rc<String>) -> Option<Self> {
        (!text.starts_with(KEY_SIGN)).then(|| Self::Text(Rc::clone(text)))
    }

    #[inline]
    pub(crate) fn of(value: &Value<i64>) -> Option<Self> {
        match value {
            Value::Text(text) => Self::text(text),
            Value::Int(number) => Some(Self::Number(*number)),
            Value::Position(heaps) => {
                Self::few(heaps).or_else(|| Some(Self::Position(Rc::clone(heaps))))
            }
            _ => None,
        }
    }

    #[inline]
    fn few(Heaps { stones, rules }: &Heaps<i64>) -> Option<Self> {
        if stones.len() > FEW || !rules.is_plain() {
            return None;
        }
        let mut heaps = [0; FEW];
        for (place, &heap) in heaps.iter_mut().zip(stones) {
            *place = heap.try_into().ok()?;
        }
        Some(Self::Few(stones.len() as u8, heaps))
    }

    /// The key as it went in.
    pub(crate) fn value(&self) -> Value<i64> {
        match self {
            Self::Text(text) => Value::Text(Rc::clone(text)),
            Self::Number(number) => Value::Int(*number),
            Self::Few(count, heaps) => {
                let stones = heaps[..usize::from(*count)].iter().copied().map(i64::from);
                Value::Position(Heaps::shared(&Rules::default(), stones))
            }
            Self::Position(heaps) => Value::Position(Rc::clone(heaps)),
        }
    }
}

impl<N: Integer> Machine<'_, N> {
    /// The key that a value stands for in this run.
    #[inline]
    pub(super) fn key(&mut self, value: &Value<N>) -> Flow<Key> {
        match value {
            Value::Text(text) => Key::text(text),
            Value::Int(number) => Some(Key::Number(number.value()?)),
            Value::Position(_) => match value.as_of() {
                Some(real) => Key::of(real),
                None => Key::of(&self.real(value)?),
            },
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
