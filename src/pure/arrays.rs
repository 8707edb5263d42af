//! The functions of arrays and maps. Each gives `None` for what it leaves to the library.

use std::mem;

use super::chains::place_in;
use super::compare::items;
use super::exit::{BAD_INDEX, BAD_VALUES, CANNOT_FOLLOW, NOT_ALLOWED};
use super::tree::{Arithmetic, EditOp, ListOp, Op};
use super::{Flow, Integer, Machine, Value};
use crate::game::nim;

impl<N: Integer> Machine<'_, N> {
    pub(super) fn on_list(
        &mut self,
        op: ListOp,
        list: &Value<N>,
        others: &[Value<N>],
    ) -> Flow<Option<Value<N>>> {
        Ok(Some(match (op, list, others) {
            (ListOp::LenAgainstZero, ..) => return self.on_list(ListOp::Len, list, others),
            (ListOp::Len, Value::Array(items), []) => Value::count(items.len()),
            (ListOp::Len, Value::Position(heaps), []) => Value::count(heaps.stones.len()),
            (ListOp::Len, Value::Map(entries), []) => Value::count(entries.0.len()),
            (ListOp::Len, Value::Text(text), []) => {
                self.spend(text.len() / 64)?;
                Value::count(text.chars().count())
            }
            (ListOp::IsEmpty, Value::Array(items), []) => Value::Bool(items.is_empty()),
            (ListOp::IsEmpty, Value::Map(entries), []) => Value::Bool(entries.0.is_empty()),
            (ListOp::Get, Value::Array(items), [Value::Int(index)]) => {
                place_in(items.len(), index)?.map(|place| items[place].clone()).unwrap_or_default()
            }
            (ListOp::Get, Value::Map(entries), [key]) => {
                entries.0.get(&self.key(key)?).cloned().unwrap_or_default()
            }
            (ListOp::Extract, Value::Array(items), _) => return self.extract(items, others),
            (ListOp::Keys, Value::Map(entries), []) => {
                self.make_room(entries.0.len())?;
                let keys = entries.in_order().into_iter().map(|(key, _)| key.value());
                N::lift(self, &Value::array(keys.collect()))?
            }
            (ListOp::Values, Value::Map(entries), []) => {
                self.make_room(entries.0.len())?;
                Value::array(entries.in_order().into_iter().map(|(_, item)| item.clone()).collect())
            }
            (ListOp::Contains, _, [wanted]) => {
                return Ok(self.contains(list, wanted)?.map(Value::Bool));
            }
            (ListOp::Min | ListOp::Max, Value::Int(a), [Value::Int(b)]) => {
                let is_second = if op == ListOp::Min { b.less(a)? } else { a.less(b)? };
                Value::Int(if is_second { b } else { a }.clone())
            }
            (ListOp::Sum | ListOp::Min | ListOp::Max, _, []) => {
                return items(list).map_or(Ok(None), |items| self.combine(op, &items));
            }
            (ListOp::Sum | ListOp::Min | ListOp::Max, ..) => {
                return self.combine(op, &[std::slice::from_ref(list), others].concat());
            }
            (ListOp::Sorted, Value::Array(items), []) => return self.ordered(items, &[], false),
            (ListOp::Sorted, ..) => {
                let Some(heaps) = Self::only_position(list, others)? else { return Ok(None) };
                heaps.with(nim::sorted(&heaps.stones).map_err(Into::into)?)
            }
            (ListOp::Order, Value::Array(items), _) => return self.ordered(items, others, false),
            (ListOp::OrderDescending, Value::Array(items), []) => {
                return self.ordered(items, &[], true);
            }
            _ => return Ok(None),
        }))
    }

    fn extract(&mut self, items: &[Value<N>], bounds: &[Value<N>]) -> Flow<Option<Value<N>>> {
        let (start, len) = match bounds {
            [Value::Int(start)] => (offset(items.len(), start)?, items.len()),
            [Value::Int(start), Value::Int(len)] => {
                (offset(items.len(), start)?, clamped(len, items.len())?)
            }
            [Value::Range(range)] if range.step.is_none() => {
                let start = clamped(&range.start, items.len())?;
                let end =
                    range.end.as_ref().map_or(Ok(items.len()), |end| clamped(end, items.len()));
                (start, end?.saturating_sub(start) + usize::from(range.is_inclusive))
            }
            _ => return Ok(None),
        };
        let part = &items[start..items.len().min(start + len)];
        self.make_room(part.len())?;
        Ok(Some(Value::array(part.to_vec())))
    }

    fn contains(&mut self, list: &Value<N>, wanted: &Value<N>) -> Flow<Option<bool>> {
        match (list, wanted) {
            (Value::Map(entries), key) => Ok(Some(entries.0.contains_key(&self.key(key)?))),
            (Value::Text(text), Value::Text(part)) => {
                self.spend((text.len() + part.len()) / 16)?;
                Ok(Some(text.contains(part.as_str())))
            }
            (Value::Text(text), Value::Char(letter)) => {
                self.spend(text.len() / 16)?;
                Ok(Some(text.contains(*letter)))
            }
            (Value::Range(range), Value::Int(number)) if range.step.is_none() => {
                Ok(Some(!number.less(&range.start)? && range.reaches(number)?))
            }
            (Value::Array(_), _) | (Value::Position(_), Value::Int(_)) => {
                let found = self.index_of(&items(list).unwrap_or_default(), wanted)?;
                Ok(found.map(|index| index >= 0))
            }
            _ => Ok(None),
        }
    }

    /// The first place of `wanted`, or -1.
    pub(super) fn index_of(&mut self, items: &[Value<N>], wanted: &Value<N>) -> Flow<Option<i64>> {
        let mut passed = 0;
        if let Some(Value::Int(wanted)) = wanted.as_of::<i64>() {
            // The numbers at the start that are not it are passed over with no more ado.
            let is_other = |item: &&Value<N>| matches!(item.as_of(), Some(Value::Int::<i64>(other)) if other != wanted);
            passed = items.iter().take_while(is_other).count();
            self.spend(passed / 8)?;
        }
        for (index, item) in (0..).zip(items).skip(passed) {
            match self.is_equal(item, wanted, 1)? {
                Some(false) => {}
                decided => return Ok(decided.map(|_| index)),
            }
        }
        Ok(Some(-1))
    }

    /// The sum, the least or the greatest.
    fn combine(&mut self, op: ListOp, items: &[Value<N>]) -> Flow<Option<Value<N>>> {
        self.spend(items.len())?;
        if op == ListOp::Sum {
            let mut sum = N::constant(0);
            for item in items {
                let Value::Int(number) = item else { return Ok(None) };
                sum = sum.calculate(Arithmetic::Add, number)?;
            }
            return Ok(Some(Value::Int(sum)));
        }
        let (mut best, others) = items.split_first().ok_or(BAD_VALUES)?;
        for item in others {
            let (a, b) = if op == ListOp::Min { (item, best) } else { (best, item) };
            match self.is_less(a, b)? {
                Some(true) => best = item,
                Some(false) => {}
                None => return Ok(None),
            }
        }
        Ok(Some(best.clone()))
    }

    pub(super) fn edit(
        &mut self,
        op: EditOp,
        list: &mut Value<N>,
        others: &mut [Value<N>],
    ) -> Flow<Option<Value<N>>> {
        match (op, &mut *list, &mut *others) {
            (EditOp::Append, Value::Array(_), [Value::Described(_)]) => {
                N::on_described(self, Op::Edit(op), list, others).map(Some)
            }
            // Rhai would take the text for the name of a function, and call that.
            (EditOp::Sort | EditOp::Dedup, _, [Value::Text(_)]) => Err(NOT_ALLOWED),
            (EditOp::Sort | EditOp::SortDescending, Value::Array(items), _) => {
                let is_descending = op == EditOp::SortDescending;
                let Some(sorted) = self.ordered(items, others, is_descending)? else {
                    return Ok(None);
                };
                *list = sorted;
                Ok(Some(Value::Unit))
            }
            (_, Value::Array(items), _) => {
                let len = items.len();
                let items = self.own(items, len)?;
                self.edit_array(op, items, others)
            }
            (EditOp::Set | EditOp::Remove, Value::Map(entries), [key, value @ ..]) => {
                let (key, len) = (self.key(key)?, entries.0.len());
                let entries = &mut self.own(entries, 4 * len)?.0;
                Ok(match (op, value) {
                    (EditOp::Remove, []) => Some(entries.remove(&key).ok_or(CANNOT_FOLLOW)?),
                    (EditOp::Set, [value]) => {
                        entries.insert(key, mem::take(value));
                        Some(Value::Unit)
                    }
                    _ => None,
                })
            }
            _ => Ok(None),
        }
    }

    #[inline]
    fn edit_array(
        &mut self,
        op: EditOp,
        items: &mut Vec<Value<N>>,
        others: &mut [Value<N>],
    ) -> Flow<Option<Value<N>>> {
        let len = items.len();
        if !matches!(op, EditOp::Push | EditOp::Append | EditOp::Pop | EditOp::Set) {
            self.spend(len / 16)?;
        }
        match (op, others) {
            (EditOp::Push, [item]) => items.push(mem::take(item)),
            (EditOp::Append, [Value::Array(more)]) => {
                self.make_room(more.len())?;
                items.extend_from_slice(more);
            }
            (EditOp::Pop, []) => return Ok(Some(items.pop().ok_or(BAD_INDEX)?)),
            (EditOp::Shift, []) if len == 0 => return Err(BAD_INDEX),
            (EditOp::Shift, []) => return Ok(Some(items.remove(0))),
            (EditOp::Insert, [Value::Int(index), item]) => {
                items.insert(offset(len, index)?, mem::take(item));
            }
            (EditOp::Remove, [Value::Int(index)]) => {
                return Ok(Some(items.remove(place_in(len, index)?.ok_or(BAD_INDEX)?)));
            }
            (EditOp::Set, [Value::Int(index), item]) => {
                items[place_in(len, index)?.ok_or(BAD_INDEX)?] = mem::take(item);
            }
            (EditOp::Pad, [Value::Int(wanted), item]) => {
                let wanted = usize::try_from(wanted.value()?.max(0)).unwrap_or(usize::MAX);
                let missing = wanted.saturating_sub(len);
                self.make_room(missing)?;
                items.try_reserve(missing).map_err(|_| NOT_ALLOWED)?;
                items.resize(len + missing, mem::take(item));
            }
            (EditOp::Truncate, [Value::Int(kept)]) => items.truncate(clamped(kept, len)?),
            (EditOp::Chop, [Value::Int(kept)]) => _ = items.drain(..len - clamped(kept, len)?),
            (EditOp::Reverse, []) => items.reverse(),
            (EditOp::Clear, []) => items.clear(),
            (EditOp::Dedup, comparer @ ([] | [Value::Function(_)])) => {
                return self.dedup(items, comparer);
            }
            (EditOp::ForEach, [Value::Function(visitor)]) => self.visit_each(items, visitor)?,
            (EditOp::Dedup | EditOp::ForEach, _) => return Err(NOT_ALLOWED),
            _ => return Ok(None),
        }
        Ok(Some(Value::Unit))
    }
}

/// The number, brought within 0 and `most`.
fn clamped<N: Integer>(number: &N, most: usize) -> Flow<usize> {
    if number.is_negative()? {
        Ok(0)
    } else if number.less(&N::constant(most as i64))? {
        Ok(number.value()? as usize)
    } else {
        Ok(most)
    }
}

/// A place from 0 to `len`. A negative index counts from the end.
fn offset<N: Integer>(len: usize, index: &N) -> Flow<usize> {
    if index.is_negative()? {
        clamped(&index.calculate(Arithmetic::Add, &N::constant(len as i64))?, len)
    } else {
        clamped(index, len)
    }
}
