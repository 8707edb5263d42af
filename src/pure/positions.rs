//! Making positions and taking them apart. The code in `game::nim` is the same for any number.

use std::rc::Rc;

use super::exit::{BAD_INDEX, BAD_VALUES, CANNOT_FOLLOW, NOT_ALLOWED};
use super::tree::{GameOp, PositionOp};
use super::value::Stones;
use super::{Flow, Heaps, Integer, Machine, Value};
use crate::game::{MAX_HEAPS, Rules, nim};

impl<N: Integer> Heaps<N> {
    /// With the same limits on the number of heaps as for a real position.
    pub(super) fn under(rules: &Rules, stones: Stones<N>) -> Flow<Self> {
        if !(1..=MAX_HEAPS).contains(&stones.len()) || !rules.is_plain() {
            rules.position(&vec![0; stones.len().min(MAX_HEAPS + 1)])?;
        }
        Ok(Self { stones, rules: rules.clone() })
    }

    /// A position of plain Nim, if the values are all numbers.
    fn of_numbers<'v>(values: impl Iterator<Item = &'v Value<N>>) -> Flow<Option<Rc<Self>>> {
        let mut stones = Stones::with_capacity(values.size_hint().0.min(MAX_HEAPS));
        for value in values.take(MAX_HEAPS + 1) {
            let Value::Int(heap) = value else { return Ok(None) };
            if heap.is_negative()? {
                return Err(BAD_VALUES);
            }
            stones.push(heap.clone());
        }
        Ok(Some(Rc::new(Self::under(&Rules::default(), stones)?)))
    }

    /// The position that a value stands for, if it is a position, an array of numbers or a number.
    #[inline]
    pub(crate) fn within(value: &Value<N>) -> Flow<Option<Rc<Self>>> {
        match value {
            Value::Position(heaps) => Ok(Some(Rc::clone(heaps))),
            // Whether `[]` is a position depends on where it is used, which the caller knows.
            Value::Array(items) if items.is_empty() => Ok(None),
            Value::Array(items) => Self::of_numbers(items.iter()),
            value => Self::of_numbers(std::iter::once(value)),
        }
    }

    /// The heap that a number or a letter from A to Z names.
    pub(super) fn index(&self, index: &Value<N>) -> Flow<Option<usize>> {
        let letter = match index {
            Value::Int(index) => {
                if index.is_negative()? || !index.less(&N::constant(self.stones.len() as i64))? {
                    return Err(BAD_INDEX);
                }
                return Ok(Some(index.value()? as usize));
            }
            Value::Char(letter) => *letter,
            Value::Text(name) if name.len() == 1 => char::from(name.as_bytes()[0]),
            _ => return Ok(None),
        };
        let heap = ('A'..='Z').position(|name| name.eq_ignore_ascii_case(&letter));
        if heap.is_some_and(|heap| heap >= self.stones.len()) { Err(BAD_INDEX) } else { Ok(heap) }
    }
}

impl<N: Integer> Machine<'_, N> {
    /// The one position that all the arguments make: `f((1,2,3))` or `f(1, 2, 3)`.
    pub(super) fn only_position(
        first: &Value<N>,
        others: &[Value<N>],
    ) -> Flow<Option<Rc<Heaps<N>>>> {
        match others {
            [] => Heaps::within(first),
            _ => Heaps::of_numbers(std::iter::once(first).chain(others)),
        }
    }

    pub(super) fn on_position(
        &mut self,
        op: PositionOp,
        first: &Value<N>,
        others: &[Value<N>],
    ) -> Flow<Option<Value<N>>> {
        let heaps = match (op, first, others) {
            (PositionOp::Make, Value::Rules(rules), [first, others @ ..]) => {
                let Some(heaps) = Self::only_position(first, others)? else { return Ok(None) };
                let heaps = Heaps::under(rules, Rc::unwrap_or_clone(heaps).stones)?;
                return Ok(Some(Value::Position(Rc::new(heaps))));
            }
            (PositionOp::WithHeap | PositionOp::SameHeaps, ..) => Heaps::within(first)?,
            _ => Self::only_position(first, others)?,
        };
        let Some(heaps) = heaps else { return Ok(None) };
        let stones = &heaps.stones;
        self.spend(stones.len() / 4)?;
        Ok(Some(match (op, others) {
            (PositionOp::Make | PositionOp::Tuple, _) => Value::Position(heaps),
            (PositionOp::Heaps, _) => Value::array(heaps.items()),
            (PositionOp::Total, _) => Value::Int(nim::total(stones).map_err(Into::into)?),
            (PositionOp::XorSum, _) => Value::Int(nim::xor_sum(stones).map_err(Into::into)?),
            (PositionOp::Rules, _) => Value::Rules(Rc::new(heaps.rules.clone())),
            (PositionOp::WithHeap, [heap, Value::Int(size)]) => {
                let Some(heap) = heaps.index(heap)? else { return Ok(None) };
                if size.is_negative()? {
                    return Err(BAD_VALUES);
                }
                let new =
                    |(place, old): (usize, &N)| if place == heap { size } else { old }.clone();
                Value::Position(Heaps::shared(&heaps.rules, stones.iter().enumerate().map(new)))
            }
            (PositionOp::SameHeaps, [other]) => {
                let Some(other) = Heaps::within(other)? else { return Ok(None) };
                if heaps.rules.minds_order() || other.rules.minds_order() {
                    let (p, q) = (Value::Position(heaps), Value::Position(other));
                    return Ok(self.is_equal(&p, &q, 0)?.map(Value::Bool));
                }
                let rules =
                    if heaps.rules.minds_empty_heaps() { &heaps.rules } else { &other.rules };
                Value::Bool(rules.same_parts(stones, &other.stones).map_err(Into::into)?)
            }
            (PositionOp::ChildrenMove | PositionOp::XorMove, _) if !heaps.rules.is_plain() => {
                return Err(CANNOT_FOLLOW);
            }
            (PositionOp::ChildrenMove, _) => {
                heaps.with(nim::children_move(stones).map_err(Into::into)?)
            }
            (PositionOp::XorMove, _) => heaps.with(nim::xor_move(stones).map_err(Into::into)?),
            (PositionOp::WithHeap | PositionOp::SameHeaps, _) => return Ok(None),
        }))
    }

    pub(super) fn play(
        &mut self,
        op: GameOp,
        first: &Value<N>,
        others: &[Value<N>],
    ) -> Flow<Option<Value<N>>> {
        let heaps = match op {
            // The library would draw a random number, which only a cell asks it to.
            GameOp::RandomMove if !N::IS_SYMBOLIC => return Err(NOT_ALLOWED),
            GameOp::RandomMove => Some(Self::only_position(first, others)?.ok_or(NOT_ALLOWED)?),
            GameOp::Allows => match (first, others) {
                (Value::Rules(rules), [first, others @ ..]) if rules.has_valid() => {
                    Self::only_position(first, others)?
                        .map(|p| Rc::new(Heaps::new(rules, p.stones.clone())))
                }
                (Value::Rules(rules), [first, others @ ..]) => {
                    let has_as_many = |p: Rc<Heaps<N>>| {
                        rules.fixed_heaps().is_none_or(|count| count == p.stones.len())
                    };
                    return Ok(Self::only_position(first, others)?
                        .map(has_as_many)
                        .map(Value::Bool));
                }
                _ => None,
            },
            GameOp::Take | GameOp::IsMove => Heaps::within(first)?,
            _ => Self::only_position(first, others)?,
        };
        let Some(heaps) = heaps else { return Ok(None) };
        match (op, others) {
            (GameOp::Take, _) => N::play(self, op, &heaps, others),
            (GameOp::IsMove, [to]) => match Heaps::within(to)? {
                Some(to) => N::play(self, op, &heaps, &[Value::Position(to)]),
                None => Ok(None),
            },
            _ => N::play(self, op, &heaps, &[]),
        }
    }
}
