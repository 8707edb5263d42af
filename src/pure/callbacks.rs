//! The functions of arrays that call a function of the student's.

use std::mem;

use smallvec::SmallVec;

use super::exit::{CANNOT_FOLLOW, NOT_ALLOWED};
use super::tree::{EachOp, FunctionId, Target};
use super::value::push;
use super::{Closure, Flow, Integer, Machine, Offer, Style, Value};

/// A stable merge sort that lets a comparison fail, and does not mind one that contradicts itself.
pub(crate) fn sorted_by<T: Clone, E>(
    items: &[T],
    mut is_after: impl FnMut(&T, &T) -> Result<bool, E>,
) -> Result<Vec<T>, E> {
    let mut runs: Vec<&T> = items.iter().collect();
    let mut merged = Vec::with_capacity(runs.len());
    for width in (0..).map(|level| 1 << level).take_while(|&width| width < items.len()) {
        for pair in runs.chunks(2 * width) {
            let (mut left, mut right) = pair.split_at(width.min(pair.len()));
            while let ([a, after_a @ ..], [b, after_b @ ..]) = (left, right) {
                if is_after(a, b)? {
                    merged.push(*b);
                    right = after_b;
                } else {
                    merged.push(*a);
                    left = after_a;
                }
            }
            merged.extend(left.iter().chain(right));
        }
        runs = mem::replace(&mut merged, runs);
        merged.clear();
    }
    Ok(runs.into_iter().cloned().collect())
}

impl<N: Integer> Machine<'_, N> {
    pub(super) fn for_each_item(
        &mut self,
        op: EachOp,
        list: &Value<N>,
        others: &[Value<N>],
    ) -> Flow<Option<Value<N>>> {
        let (items, function, start) = match (op, list, others) {
            (_, Value::Array(items), [Value::Function(function)]) => (items, function, None),
            (_, Value::Range(range), [Value::Function(function)]) => {
                return self.for_each_number(op, range, function).map(Some);
            }
            (EachOp::Reduce, Value::Array(items), [Value::Function(function), start]) => {
                (items, function, Some(start))
            }
            (EachOp::IndexOf, Value::Array(items), [wanted]) => {
                return Ok(self.index_of(items, wanted)?.map(Value::int));
            }
            (EachOp::IndexOf, ..) => return Ok(None),
            _ => return Err(NOT_ALLOWED),
        };
        let (mut results, mut sum) = (Vec::new(), start.cloned().unwrap_or_default());
        let taker = self.taker(function).filter(|_| op != EachOp::Reduce);
        for (index, item) in items.iter().enumerate() {
            match taker {
                Some(id) if !self.has_leaked => {
                    self.enter_with_item(id, &function.curried, item)?;
                }
                _ => {
                    let before = (op == EachOp::Reduce).then(|| mem::take(&mut sum));
                    let answer = self.call_back(function, before, item, Some(index))?;
                    self.result.set(answer);
                }
            }
            let is_a_test = !matches!(op, EachOp::Map | EachOp::Reduce);
            match (op, is_a_test && self.result.as_bool()?) {
                (EachOp::Map, _) => push(&mut results, self.result.take()),
                (EachOp::Reduce, _) => sum = self.result.take(),
                (EachOp::Filter, true) => push(&mut results, item.copy()),
                (EachOp::Find, true) => return Ok(Some(item.clone())),
                (EachOp::IndexOf, true) => return Ok(Some(Value::count(index))),
                (EachOp::Some, true) => return Ok(Some(Value::Bool(true))),
                (EachOp::All, false) => return Ok(Some(Value::Bool(false))),
                _ => {}
            }
        }
        Ok(Some(match op {
            EachOp::Map | EachOp::Filter => Value::array(results),
            EachOp::Reduce => sum,
            EachOp::Find => Value::Unit,
            EachOp::IndexOf => Value::int(-1),
            EachOp::Some | EachOp::All => Value::Bool(op == EachOp::All),
        }))
    }

    /// The script's function that takes an item as its one further argument, as most do.
    fn taker(&self, function: &Closure<N>) -> Option<FunctionId> {
        match self.resolve(&function.name, Style::Plain(function.curried.len() + 1))? {
            Target::Script(id) if self.offer(function, 0) == Offer::AsArgument => Some(id),
            _ => None,
        }
    }

    /// How the function takes an item, after so many other arguments.
    #[inline]
    fn offer(&self, Closure { name, curried }: &Closure<N>, before: usize) -> Offer {
        let (before, from) = (curried.len() + before, self.frame.surroundings);
        let mut offers = name.offers.borrow_mut();
        if let Some((.., offer)) = offers.iter().find(|known| (known.0, known.1) == (before, from))
        {
            return *offer;
        }
        let offer = self.library.offer(&name.text, before, from);
        offers.push((before, from, offer));
        offer
    }

    /// `before` is what `reduce` has so far.
    #[inline]
    pub(super) fn call_back(
        &mut self,
        function: &Closure<N>,
        before: Option<Value<N>>,
        item: &Value<N>,
        index: Option<usize>,
    ) -> Flow<Value<N>> {
        let offer = self.offer(function, before.iter().len());
        if offer == Offer::AsArgument && before.is_none() {
            return self.call_value(function, &mut [item.copy()]);
        }
        let mut arguments: SmallVec<[_; 3]> = before.into_iter().collect();
        match offer {
            Offer::AsThis => {
                let effect = self.call_as_method(function, &mut item.clone(), &mut arguments)?;
                return if effect.has_changed { Err(CANNOT_FOLLOW) } else { Ok(effect.result) };
            }
            Offer::AsArgument | Offer::ToBuiltin => arguments.push(item.clone()),
            Offer::WithIndex => {
                arguments.extend([item.clone(), Value::count(index.ok_or(NOT_ALLOWED)?)])
            }
        }
        self.call_value(function, &mut arguments)
    }

    /// `for_each`, whose function has the item as `this`, and may take its index.
    pub(super) fn visit_each(&mut self, items: &mut [Value<N>], visitor: &Closure<N>) -> Flow<()> {
        let takes_index = self.offer(visitor, 0) == Offer::AsArgument;
        if self.has_leaked {
            return Err(NOT_ALLOWED);
        }
        // It may fail after it has changed some of the items.
        self.note_an_effect();
        for (index, item) in items.iter_mut().enumerate() {
            let index = &mut [Value::count(index)][..usize::from(takes_index)];
            self.call_as_method(visitor, item, index)?;
        }
        Ok(())
    }

    pub(super) fn ordered(
        &mut self,
        items: &[Value<N>],
        comparer: &[Value<N>],
        is_descending: bool,
    ) -> Flow<Option<Value<N>>> {
        self.make_room(items.len())?;
        // `None` is a pair that only the library can compare.
        let sorted = match comparer {
            [] => sorted_by(items, |a, b| self.is_less(b, a).map_err(Some)?.ok_or(None)),
            [Value::Function(comparer)] if !is_descending => sorted_by(items, |a, b| {
                match self.call_value(comparer, &mut [a.clone(), b.clone()]).map_err(Some)? {
                    Value::Bool(is_in_order) => Ok(!is_in_order),
                    Value::Int(difference) => N::constant(0).less(&difference).map_err(Some),
                    _ => Err(Some(CANNOT_FOLLOW)),
                }
            }),
            _ => return Err(NOT_ALLOWED),
        };
        let mut sorted = match sorted {
            Ok(sorted) => sorted,
            Err(exit) => return exit.map_or(Ok(None), Err),
        };
        if is_descending {
            sorted.reverse();
        }
        Ok(Some(Value::array(sorted)))
    }

    pub(super) fn dedup(
        &mut self,
        items: &mut Vec<Value<N>>,
        comparer: &[Value<N>],
    ) -> Flow<Option<Value<N>>> {
        let mut kept: Vec<Value<N>> = Vec::new();
        for item in items.iter() {
            let is_repeat = match (kept.last(), comparer) {
                (None, _) => false,
                (Some(last), []) => match self.is_equal(last, item, 1)? {
                    Some(is_equal) => is_equal,
                    None => return Ok(None),
                },
                (Some(last), [Value::Function(comparer)]) => {
                    self.call_value(comparer, &mut [last.clone(), item.clone()])?.as_bool()?
                }
                _ => return Err(NOT_ALLOWED),
            };
            if !is_repeat {
                kept.push(item.clone());
            }
        }
        *items = kept;
        Ok(Some(Value::Unit))
    }
}
