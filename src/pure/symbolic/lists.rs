//! Lists of unknown length. What is known of one is which items it has and in what order, but not
//! how often each comes: the real list may have only once what is described twice.

use std::mem;
use std::rc::Rc;

use super::loops::Ending;
use crate::game::{Heap, nim};
use crate::proof::{Choices, Number, Piece};
use crate::pure::exit::{BAD_INDEX, NOT_ALLOWED};
use crate::pure::tree::{EachOp, EditOp, ListOp, NumberOp, Op};
use crate::pure::variables::CHANGES_OUTSIDE;
use crate::pure::{Closure, Exit, Flow, Heaps, Machine, NumberFunction, Reason, Value};

/// The most pieces in the description of one list.
const MAX_PIECES: usize = 50_000;
/// The least number that a list lacks is looked for up to this.
const MAX_MEX: i64 = 32;
/// A list is counted up to this, which tells a prime by its divisors.
const MOST_COUNTED: u64 = 3;

pub(super) const ENDLESS: Exit = Exit::Refuses(Reason::EndlessList);

pub(super) type Item = Value<Number>;

#[derive(Clone, Default)]
pub(crate) struct List {
    /// The order of each begins with a fixed number below `parts`.
    pub(super) pieces: Vec<Piece<Item>>,
    pub(super) parts: u64,
    /// The position of Nim whose moves these are, while they are just that. They can be counted.
    pub(super) moves_of: Option<Heaps<Number>>,
    /// The number whose digits these are, while they are just that. They can be added up.
    pub(super) digits_of: Option<Number>,
    /// The trial whose loop gathers here.
    pub(super) gathers_in: Option<usize>,
}

impl List {
    /// Adds pieces that are in order among themselves.
    pub(super) fn add_part(&mut self, pieces: impl IntoIterator<Item = Piece<Item>>) {
        for mut piece in pieces {
            piece.order.insert(0, Number::of(self.parts));
            self.pieces.push(piece);
        }
        self.parts += 1;
        self.moves_of = None;
        self.digits_of = None;
    }

    pub(super) fn of(pieces: impl IntoIterator<Item = Piece<Item>>) -> Self {
        let mut list = Self::default();
        list.add_part(pieces);
        list
    }

    /// Whether any two of its items that are equal are alike in every way. `[1, 2]` and `(1, 2)` are not.
    pub(super) fn is_of_one_kind(&self) -> bool {
        let is_number = |item: &Item| matches!(item, Value::Int(_));
        self.pieces.iter().all(|piece| match (&self.pieces[0].item, &piece.item) {
            (Value::Int(_), Value::Int(_)) => true,
            (Value::Array(_), Value::Array(items)) => items.iter().all(is_number),
            (Value::Position(p), Value::Position(q)) => p.rules == q.rules,
            _ => false,
        })
    }

    pub(super) fn into_value(self) -> Item {
        Value::Described(Rc::new(self))
    }
}

impl Machine<'_, Number> {
    /// The item and the order of a piece, for these values of its unknowns.
    pub(super) fn instance(
        &mut self,
        piece: &Piece<Item>,
        values: &[Number],
    ) -> Flow<(Item, Vec<Number>)> {
        let order = self.chosen_order(&piece.order, &piece.choices, values)?;
        Ok((self.chosen(&piece.item, &piece.choices, values)?, order))
    }

    pub(super) fn chosen_order(
        &self,
        order: &[Number],
        choices: &Choices,
        values: &[Number],
    ) -> Flow<Vec<Number>> {
        order.iter().map(|key| Ok(self.state.prover.chosen(key, choices, values)?)).collect()
    }

    pub(super) fn chosen(
        &mut self,
        item: &Item,
        choices: &Choices,
        values: &[Number],
    ) -> Flow<Item> {
        let prover = self.prover();
        item.convert(0, &mut |number| {
            self.spend(1)?;
            number.map_or(Ok(Number::of(0)), |number| Ok(prover.chosen(number, choices, values)?))
        })
    }

    /// The same piece, with unknowns that are new to this run.
    pub(super) fn afresh(&mut self, piece: &Piece<Item>) -> Flow<Piece<Item>> {
        let (choices, unknowns) = self.state.prover.afresh(&piece.choices)?;
        let (item, order) = self.instance(piece, &unknowns)?;
        Ok(Piece { choices, order, item })
    }

    pub(super) fn single(&mut self, item: Item, order: Vec<Number>) -> Flow<Piece<Item>> {
        self.spend(8)?;
        Ok(Piece { choices: self.state.prover.choices(0)?.0, order, item })
    }

    /// An array or a described list, as the latter.
    pub(super) fn described(&mut self, list: &Item) -> Flow<Rc<List>> {
        match list {
            Value::Described(list) => Ok(Rc::clone(list)),
            Value::Array(items) => {
                let mut pieces = Vec::new();
                for (index, item) in (0..).zip(items.iter()) {
                    pieces.push(self.single(item.clone(), vec![Number::of(index)])?);
                }
                Ok(Rc::new(List::of(pieces)))
            }
            _ => Err(ENDLESS),
        }
    }

    pub(super) fn append(&mut self, list: &mut Item, pieces: Vec<Piece<Item>>) -> Flow<()> {
        if pieces.is_empty() {
            return Ok(());
        }
        let mut longer = self.described(&mem::take(list))?;
        if longer.gathers_in.is_some_and(|epoch| epoch != self.epoch) {
            return Err(CHANGES_OUTSIDE);
        }
        self.spend(pieces.len())?;
        let len = longer.pieces.len();
        if len + pieces.len() > MAX_PIECES {
            return Err(Exit::Refuses(Reason::TooMuchWork));
        }
        self.own(&mut longer, 16 * len)?.add_part(pieces);
        *list = Value::Described(longer);
        Ok(())
    }

    pub(super) fn on_described(
        &mut self,
        op: Op,
        list: &mut Item,
        others: &mut [Item],
    ) -> Flow<Item> {
        let pieces = match (op, &mut *others) {
            (Op::Edit(EditOp::Push), [item]) => vec![self.single(mem::take(item), Vec::new())?],
            (Op::Edit(EditOp::Append), [more]) => self.described(more)?.pieces.clone(),
            _ => {
                let list = self.described(list)?;
                if list.gathers_in.is_some() {
                    return Err(CHANGES_OUTSIDE);
                }
                return self.look_at(op, &list, others);
            }
        };
        self.append(list, pieces)?;
        Ok(Value::Unit)
    }

    fn look_at(&mut self, op: Op, list: &List, others: &[Item]) -> Flow<Item> {
        match (op, others) {
            (Op::List(ListOp::Len), []) => Ok(Value::Int(match &list.moves_of {
                Some(position) => nim::total(&position.stones)?,
                None => self.length_in_doubt(list)?,
            })),
            (Op::List(ListOp::Sum), []) => {
                Ok(Value::Int(list.digits_of.as_ref().ok_or(ENDLESS)?.digit_sum()?))
            }
            (Op::List(ListOp::LenAgainstZero), []) => Ok(Value::int(self.has_items(list)?.into())),
            (Op::List(ListOp::IsEmpty), []) => Ok(Value::Bool(!self.has_items(list)?)),
            (Op::List(ListOp::Contains), [wanted]) => Ok(Value::Bool(self.has_item(list, wanted)?)),
            (Op::Number(NumberOp::Function(NumberFunction::Mex)), [])
                if list.pieces.iter().all(|piece| matches!(piece.item, Value::Int(_))) =>
            {
                for number in (0..=MAX_MEX).map(Value::int) {
                    if !self.has_item(list, &number)? {
                        return Ok(number);
                    }
                }
                Err(ENDLESS)
            }
            (Op::Each(op), [Value::Function(function)]) => self.with_each(op, list, function),
            _ => Err(ENDLESS),
        }
    }

    /// A list is at least as long as it has different numbers, and just so long if none can come twice.
    fn length_in_doubt(&mut self, list: &List) -> Flow<Number> {
        let prover = self.prover();
        let has_only_numbers = list.pieces.iter().all(|piece| matches!(piece.item, Value::Int(_)));
        if !has_only_numbers || !prover.may_doubt() {
            return Err(ENDLESS);
        }
        let mut rest = list.clone();
        let mut may_repeat = false;
        let mut count = 0;
        while self.has_items(&rest)? {
            count += 1;
            if count == MOST_COUNTED {
                return Ok(prover.any_number_from(count)?);
            }
            // Ways on which the list is empty after all are not real, and any answer will do for them.
            let Some(first) = self.find(&rest, |_, item| Ok(Some(item.clone())))? else { break };
            let mut those = |are_equal: bool| {
                self.gather(&rest, |machine, item| {
                    let is_equal = machine.is_equal(item, &first, 1)?.ok_or(ENDLESS)?;
                    Ok((is_equal == are_equal).then(|| item.clone()))
                })
            };
            may_repeat = may_repeat || prover.may_have_several(&those(true)?.pieces)?;
            rest = those(false)?;
        }
        Ok(if may_repeat { prover.any_number_from(count)? } else { Number::of(count) })
    }

    fn has_items(&self, list: &List) -> Flow<bool> {
        Ok(self.state.prover.has_any(list.pieces.iter().map(|piece| &piece.choices))?)
    }

    fn has_item(&mut self, list: &List, wanted: &Item) -> Flow<bool> {
        let found = self.find(list, |machine, item| {
            let is_wanted = machine.is_equal(item, wanted, 1)?.ok_or(ENDLESS)?;
            Ok(is_wanted.then_some(Value::Bool(true)))
        })?;
        Ok(found.is_some())
    }

    /// Any one of the items, in a proof in doubt. Unless one `must_exist`, there may be none.
    pub(super) fn any_item(
        &mut self,
        pieces: &[Piece<Item>],
        must_exist: bool,
    ) -> Flow<Option<Item>> {
        let Some((index, values)) = self.prover().any_item(pieces, must_exist)? else {
            return Ok(None);
        };
        self.chosen(&pieces[index].item, &pieces[index].choices, &values).map(Some)
    }

    pub(super) fn with_each(
        &mut self,
        op: EachOp,
        list: &List,
        function: &Closure<Number>,
    ) -> Flow<Item> {
        let fits = |machine: &mut Self, item: &Item| -> Flow<bool> {
            machine.call_back(function, None, item, None)?.as_bool()
        };
        match op {
            EachOp::Map => self
                .gather(list, |machine, item| {
                    machine.call_back(function, None, item, None).map(Some)
                })
                .map(List::into_value),
            EachOp::Filter => self
                .gather(list, |machine, item| Ok(fits(machine, item)?.then(|| item.clone())))
                .map(List::into_value),
            EachOp::Find => {
                let found =
                    self.find(list, |machine, item| Ok(fits(machine, item)?.then(|| item.clone())));
                Ok(found?.unwrap_or_default())
            }
            EachOp::Some | EachOp::All => {
                let decisive = op == EachOp::Some;
                let found = self.find(list, |machine, item| {
                    Ok((fits(machine, item)? == decisive).then_some(Value::Bool(decisive)))
                })?;
                Ok(found.unwrap_or(Value::Bool(!decisive)))
            }
            EachOp::IndexOf | EachOp::Reduce => Err(ENDLESS),
        }
    }

    /// What `test` gives for the first item for which it gives anything.
    pub(super) fn find(
        &mut self,
        list: &List,
        mut test: impl FnMut(&mut Self, &Item) -> Flow<Option<Item>>,
    ) -> Flow<Option<Item>> {
        let ending = self.walk(list, &mut |machine, item| {
            Ok((test(machine, &item)?.map_or(Ending::Next, Ending::Break), Vec::new()))
        })?;
        match ending.0 {
            Ending::Next => Ok(None),
            Ending::Break(found) => Ok(Some(found)),
            Ending::Fails(failure) => Err(Exit::Fails(failure)),
            Ending::Return(_) => Err(NOT_ALLOWED),
        }
    }

    /// The list of what `pick` gives.
    pub(super) fn gather(
        &mut self,
        list: &List,
        mut pick: impl FnMut(&mut Self, &Item) -> Flow<Option<Item>>,
    ) -> Flow<List> {
        let (ending, gathered) = self.walk(list, &mut |machine, item| {
            let picked = pick(machine, &item)?.map(|item| machine.single(item, Vec::new()));
            Ok((Ending::Next, vec![picked.transpose()?.into_iter().collect()]))
        })?;
        match ending {
            Ending::Next => Ok(List::of(gathered.into_iter().flatten())),
            Ending::Fails(failure) => Err(Exit::Fails(failure)),
            Ending::Break(_) | Ending::Return(_) => Err(NOT_ALLOWED),
        }
    }

    /// Any item of the moves of Nim, and the first of any other list.
    pub(super) fn item(&mut self, list: &List, index: &Number) -> Flow<Item> {
        if list.gathers_in.is_some() {
            return Err(CHANGES_OUTSIDE);
        }
        let Some(position) = &list.moves_of else {
            if !index.is(0)? {
                return Err(ENDLESS);
            }
            return self.find(list, |_, item| Ok(Some(item.clone())))?.ok_or(BAD_INDEX);
        };
        let mut index = index.clone();
        if index.is_negative()? {
            index = index.plus(&nim::total(&position.stones)?)?;
        }
        if index.is_negative()? {
            return Err(BAD_INDEX);
        }
        for (heap, stones) in position.stones.iter().enumerate() {
            if index.is_less(stones)? {
                let taken = index.plus(&Number::of(1))?;
                return Ok(position.with(nim::take(&position.stones, heap, &taken)?));
            }
            index = index.minus(stones)?;
        }
        Err(BAD_INDEX)
    }
}
