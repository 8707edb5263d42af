//! Equality and order. Whatever is not spelt out here is left to the library, never taken as false.

use std::borrow::Cow;
use std::cmp::Ordering;

use super::tree::{ListOp, Op};
use super::value::MAX_NESTING;
use super::{Flow, Integer, Machine, Value};

/// The items of an array, or the heaps of a position.
pub(super) fn items<N: Integer>(value: &Value<N>) -> Option<Cow<'_, [Value<N>]>> {
    match value {
        Value::Array(items) => Some(Cow::Borrowed(&items[..])),
        Value::Position(heaps) => Some(Cow::Owned(heaps.items())),
        _ => None,
    }
}

/// Whether the value is never equal to one of another kind, but for an array and a position.
fn is_plain<N: Integer>(value: &Value<N>) -> bool {
    matches!(
        value,
        Value::Bool(_)
            | Value::Int(_)
            | Value::Text(_)
            | Value::Array(_)
            | Value::Map(_)
            | Value::Position(_)
    )
}

impl<N: Integer> Machine<'_, N> {
    /// Values of two kinds are unequal inside a list. At depth 0 they are a mistake.
    pub(super) fn is_equal(
        &mut self,
        a: &Value<N>,
        b: &Value<N>,
        depth: usize,
    ) -> Flow<Option<bool>> {
        self.spend(1)?;
        Ok(match (a, b) {
            _ if depth > MAX_NESTING => None,
            (Value::Unit, other) | (other, Value::Unit) => Some(matches!(other, Value::Unit)),
            (Value::Bool(a), Value::Bool(b)) => Some(a == b),
            (Value::Int(a), Value::Int(b)) => Some(a.equal(b)?),
            (Value::Text(a), Value::Text(b)) => {
                self.spend(a.len().min(b.len()) / 64)?;
                Some(a == b)
            }
            (Value::Position(p), Value::Position(q)) => {
                let mut is_same = p.stones.len() == q.stones.len();
                for (a, b) in p.stones.iter().zip(&q.stones) {
                    is_same = is_same && a.equal(b)?;
                }
                Some(is_same)
            }
            (Value::Char(a), Value::Char(b)) => Some(a == b),
            (Value::Map(a), Value::Map(b)) if a.0.len() != b.0.len() => Some(false),
            (Value::Map(a), Value::Map(b)) if !a.0.keys().all(|key| b.0.contains_key(key)) => {
                Some(false)
            }
            (Value::Map(a), Value::Map(b)) => {
                let mut pairs = a.in_order().into_iter().map(|(key, item)| (item, &b.0[key]));
                self.are_all_equal(&mut pairs, depth)?
            }
            (list @ Value::Described(_), Value::Array(none))
            | (Value::Array(none), list @ Value::Described(_))
                if none.is_empty() =>
            {
                let is_empty = Op::List(ListOp::IsEmpty);
                Some(N::on_described(self, is_empty, &mut list.clone(), &mut [])?.as_bool()?)
            }
            _ => match (items(a), items(b)) {
                (Some(a), Some(b)) if a.len() != b.len() => Some(false),
                (Some(a), Some(b)) => self.are_all_equal(&mut a.iter().zip(b.iter()), depth)?,
                _ => (depth > 0 && is_plain(a) && is_plain(b)).then_some(false),
            },
        })
    }

    fn are_all_equal(
        &mut self,
        pairs: &mut dyn Iterator<Item = (&Value<N>, &Value<N>)>,
        depth: usize,
    ) -> Flow<Option<bool>> {
        for (a, b) in pairs {
            match self.is_equal(a, b, depth + 1)? {
                Some(true) => {}
                decided => return Ok(decided),
            }
        }
        Ok(Some(true))
    }

    pub(super) fn is_less(&mut self, a: &Value<N>, b: &Value<N>) -> Flow<Option<bool>> {
        match (a, b) {
            (Value::Int(a), Value::Int(b)) => Ok(Some(a.less(b)?)),
            (Value::Char(a), Value::Char(b)) => Ok(Some(a < b)),
            _ => Ok(self.order(a, b, 0)?.map(Ordering::is_lt)),
        }
    }

    /// Lists go in dictionary order.
    fn order(&mut self, a: &Value<N>, b: &Value<N>, depth: usize) -> Flow<Option<Ordering>> {
        self.spend(1)?;
        Ok(match (a, b) {
            _ if depth > MAX_NESTING => None,
            (Value::Int(a), Value::Int(b)) if a.less(b)? => Some(Ordering::Less),
            (Value::Int(a), Value::Int(b)) if b.less(a)? => Some(Ordering::Greater),
            (Value::Int(_), Value::Int(_)) => Some(Ordering::Equal),
            (Value::Text(a), Value::Text(b)) => {
                self.spend(a.len().min(b.len()) / 64)?;
                Some(a.cmp(b))
            }
            _ => {
                let (Some(a), Some(b)) = (items(a), items(b)) else { return Ok(None) };
                for (a, b) in a.iter().zip(b.iter()) {
                    match self.order(a, b, depth + 1)? {
                        Some(Ordering::Equal) => {}
                        decided => return Ok(decided),
                    }
                }
                Some(a.len().cmp(&b.len()))
            }
        })
    }
}
