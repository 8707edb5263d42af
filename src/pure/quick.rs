//! Plain code on real numbers, which needs no copy of a [`Value`] on the way and is most of a
//! student's loops.
//!
//! Each function here does all of its job or nothing at all. `None` leaves the code to the
//! general way, which also deals with every error.

use std::cell::Ref;
use std::mem::ManuallyDrop;
use std::rc::Rc;

use super::decimals::decimal_sum;
use super::key::Probe;
use super::tree::{
    Assign, Binary, Call, Chain, EditOp, Expr, LanguageOp, ListOp, Method, NumberOp, Op, Operator,
    PositionOp, Root, Slot, Step, StepKind, THIS,
};
use super::value::{Entries, FEW_HEAPS, Items, new_last, push};
use super::{Heaps, Integer, Key, Machine, Value};

const TUPLE: Op = Op::Position(PositionOp::Tuple);
/// A list or a text of up to this length takes too little work to count.
const SHORT: usize = 64;

impl<N: Integer> Machine<'_, N> {
    /// A number that takes no work at all, or only plain sums.
    #[inline(always)]
    pub(super) fn number_at_hand(&self, expr: &Expr) -> Option<i64> {
        match expr {
            _ if N::IS_SYMBOLIC => None,
            Expr::Int(number) => Some(*number),
            Expr::Read(slot) => number_in(self.held(*slot)),
            Expr::Binary(binary) => self.arithmetic(binary),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn sum(&self, expr: &Expr) -> Option<i64> {
        match expr {
            _ if N::IS_SYMBOLIC => None,
            Expr::Int(number) => Some(*number),
            Expr::Read(slot) if let Value::Int(number) = self.held(*slot) => number.as_constant(),
            _ => self.other_sum(expr),
        }
    }

    /// It has no work of its own, so it costs no more than a jump.
    #[inline(never)]
    fn other_sum(&self, expr: &Expr) -> Option<i64> {
        match expr {
            Expr::Binary(binary) => self.arithmetic(binary),
            Expr::Chain(chain) => self.sum_in_chain(chain),
            _ => self.rare_sum(expr),
        }
    }

    #[inline(always)]
    fn arithmetic(&self, binary: &Binary) -> Option<i64> {
        if binary.is_plain && !N::IS_SYMBOLIC { self.plain_arithmetic(binary) } else { None }
    }

    #[inline(never)]
    fn plain_arithmetic(&self, binary: &Binary) -> Option<i64> {
        self.arithmetic_in_place(binary)
    }

    #[inline(always)]
    fn arithmetic_in_place(&self, binary: &Binary) -> Option<i64> {
        let Operator::Arithmetic(operation) = binary.operator else { return None };
        self.sum(&binary.left)?.calculate(operation, &self.sum(&binary.right)?).ok()
    }

    #[inline(never)]
    fn sum_in_chain(&self, chain: &Chain) -> Option<i64> {
        match self.one_index(chain) {
            Some((Value::Array(items), index)) => number_in(items.get(self.index_in(index)?)?),
            Some((Value::Position(heaps), index)) => {
                heaps.stones.get(self.index_in(index)?)?.as_constant()
            }
            _ => self.sum_in_other_chain(chain),
        }
    }

    #[inline(never)]
    fn sum_in_other_chain(&self, chain: &Chain) -> Option<i64> {
        self.look(chain, number_in)
    }

    /// The `list` and the `i` of `list[i]`, which is most chains.
    #[inline(always)]
    fn one_index<'c>(&self, chain: &'c Chain) -> Option<(&Value<N>, &'c Expr)> {
        let (Root::Variable(slot), [step]) = (&chain.root, &*chain.steps) else { return None };
        let (StepKind::Index, [index]) = (&step.kind, &*step.arguments) else { return None };
        Some((self.held(*slot), index))
    }

    #[inline(never)]
    fn rare_sum(&self, expr: &Expr) -> Option<i64> {
        match expr {
            Expr::Read(slot) => self.look_in(*slot, number_in),
            Expr::Call(call) => self.quick_call(call),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn quick_call(&self, call: &Call) -> Option<i64> {
        match (call.target.op()?, &*call.arguments) {
            _ if N::IS_SYMBOLIC || !call.is_plain => None,
            (Op::List(ListOp::Min), [a, b]) => Some(self.sum(a)?.min(self.sum(b)?)),
            (Op::List(ListOp::Max), [a, b]) => Some(self.sum(a)?.max(self.sum(b)?)),
            (Op::Number(NumberOp::Abs), [a]) => self.sum(a)?.checked_abs(),
            (Op::List(ListOp::Len), [Expr::Read(list)]) => self.look_in(*list, length),
            _ => None,
        }
    }

    /// Leaves `a + b`, `a < b` or their like in [`Self::result`].
    #[inline(always)]
    pub(super) fn give_quickly(&mut self, operator: Operator, a: i64, b: i64) -> Option<()> {
        match operator {
            Operator::Arithmetic(operation) => {
                self.result.set(Value::int(a.calculate(operation, &b).ok()?));
            }
            _ => self.result.set(Value::Bool(compared(operator, a, b)?)),
        }
        Some(())
    }

    #[inline(always)]
    pub(super) fn truth(&self, condition: &Expr) -> Option<bool> {
        match condition {
            _ if N::IS_SYMBOLIC => None,
            Expr::Binary(binary) => self.comparison(binary),
            _ => self.other_truth(condition),
        }
    }

    #[inline(always)]
    fn comparison(&self, binary: &Binary) -> Option<bool> {
        if !binary.is_plain {
            return None;
        }
        match self.sum(&binary.left) {
            Some(left) => compared(binary.operator, left, self.sum(&binary.right)?),
            None => self.comparison_of_others(binary),
        }
    }

    /// `==` or `!=` on two letters, truths or short texts.
    #[inline(never)]
    fn comparison_of_others(&self, binary: &Binary) -> Option<bool> {
        let wants_equal = match binary.operator {
            Operator::Equal => true,
            Operator::NotEqual => false,
            _ => return None,
        };
        let (left, right) = (&binary.left, &binary.right);
        let at_hand = || are_alike(self.value_at_hand(left)?, self.value_at_hand(right)?);
        let worked_out = || are_alike(&self.quick_value(left)?, &self.quick_value(right)?);
        let is_equal = at_hand().or_else(worked_out)?;
        Some(is_equal == wants_equal)
    }

    #[inline(always)]
    fn value_at_hand<'v>(&'v self, expr: &'v Expr) -> Option<&'v Value<N>> {
        match expr {
            Expr::Constant(value) => value.as_of(),
            Expr::Read(slot) => Some(self.held(*slot)),
            _ => None,
        }
    }

    #[inline(never)]
    fn other_truth(&self, condition: &Expr) -> Option<bool> {
        match condition {
            Expr::Constant(Value::Bool(truth)) => Some(*truth),
            Expr::Binary(binary) => self.other_comparison(binary),
            Expr::Read(slot) => self.truth_in_variable(*slot),
            Expr::Chain(chain) => self.truth_in_chain(chain),
            Expr::And(terms) => self.all_are(true, terms),
            Expr::Or(terms) => self.all_are(false, terms),
            Expr::Call(call) => self.truth_of_call(call),
            _ => None,
        }
    }

    #[inline(never)]
    fn other_comparison(&self, binary: &Binary) -> Option<bool> {
        self.comparison(binary)
    }

    #[inline(never)]
    fn truth_in_variable(&self, slot: Slot) -> Option<bool> {
        self.look_in(slot, truth_in)
    }

    #[inline(never)]
    fn truth_in_chain(&self, chain: &Chain) -> Option<bool> {
        match self.one_index(chain) {
            Some((Value::Array(items), index)) => truth_in(items.get(self.index_in(index)?)?),
            _ => self.truth_in_other_chain(chain),
        }
    }

    #[inline(never)]
    fn truth_in_other_chain(&self, chain: &Chain) -> Option<bool> {
        if let (Root::Variable(holder), [Step { kind: StepKind::Method(method), arguments, .. }]) =
            (&chain.root, &*chain.steps)
            && let (true, [wanted]) = (method.target.does(Op::List(ListOp::Contains)), &**arguments)
        {
            // A map may have a function of its own under that name.
            return self
                .is_among(*holder, wanted)
                .filter(|_| matches!(self.held(*holder), Value::Array(_)));
        }
        self.look(chain, truth_in)
    }

    #[inline(never)]
    fn truth_of_call(&self, call: &Call) -> Option<bool> {
        match (call.target.op()?, &*call.arguments) {
            (Op::Language(LanguageOp::Not), [Expr::Chain(chain)]) => {
                Some(!self.truth_in_chain(chain)?)
            }
            (Op::Language(LanguageOp::Not), [inner]) => Some(!self.other_truth(inner)?),
            (Op::List(ListOp::Contains), [Expr::Read(holder), wanted]) => {
                self.is_among(*holder, wanted)
            }
            _ => None,
        }
    }

    #[inline(never)]
    fn is_among(&self, holder: Slot, wanted: &Expr) -> Option<bool> {
        self.look_in(holder, |holder| match holder {
            Value::Map(entries) => Some(self.entry(entries, wanted, true)?.is_some()),
            Value::Array(items) if items.len() <= SHORT => {
                let wanted = self.sum(wanted)?;
                for item in items.iter() {
                    if number_in(item)? == wanted {
                        return Some(true);
                    }
                }
                Some(false)
            }
            _ => None,
        })
    }

    /// `usual` if all the terms are that, and otherwise its opposite.
    #[inline(never)]
    fn all_are(&self, usual: bool, terms: &[Expr]) -> Option<bool> {
        for term in terms {
            if self.truth(term)? != usual {
                return Some(!usual);
            }
        }
        Some(usual)
    }

    /// Most are like `a - k`, which is worth doing in place.
    #[inline(always)]
    fn sum_in_a_move(&self, expr: &Expr) -> Option<i64> {
        match expr {
            Expr::Binary(binary) if binary.is_plain => self.arithmetic_in_place(binary),
            _ => self.sum(expr),
        }
    }

    #[inline(always)]
    fn is_a_real_tuple(call: &Call) -> bool {
        !N::IS_SYMBOLIC && call.is_plain && call.target.does(TUPLE)
    }

    /// `(a, b)` in plain Nim.
    #[inline(never)]
    pub(super) fn tuple(&self, call: &Call) -> Option<Rc<Heaps<N>>> {
        if !Self::is_a_real_tuple(call) || call.arguments.len() > FEW_HEAPS {
            return None;
        }
        // It is filled in where it will stay, for the reason given at `Value::set`.
        let mut position = Rc::<Heaps<N>>::default();
        let stones = &mut Rc::get_mut(&mut position)?.stones;
        for heap in &call.arguments {
            stones.push(N::constant(self.sum_in_a_move(heap).filter(|&heap| heap >= 0)?));
        }
        Some(position)
    }

    /// `[a, b]`.
    #[inline(never)]
    fn list_of_sums(&self, items: &[Expr]) -> Option<Rc<Items<N>>> {
        if items.len() > FEW_HEAPS {
            return None;
        }
        let mut list = Rc::<Items<N>>::default();
        let values = Rc::get_mut(&mut list)?;
        values.0 = Vec::with_capacity(items.len());
        for item in items {
            push(values, Value::int(self.sum_in_a_move(item)?));
        }
        Some(list)
    }

    #[inline(always)]
    fn heaps_of<'h>(&self, call: &Call, heaps: &'h mut [i64; FEW_HEAPS]) -> Option<&'h [i64]> {
        if !Self::is_a_real_tuple(call) {
            return None;
        }
        let heaps = heaps.get_mut(..call.arguments.len())?;
        for (heap, expr) in heaps.iter_mut().zip(&call.arguments) {
            *heap = self.sum(expr).filter(|&heap| heap >= 0)?;
        }
        Some(heaps)
    }

    /// What the map has under the key, if anything.
    #[inline(never)]
    fn entry<'m>(
        &self,
        entries: &'m Entries<N>,
        key: &Expr,
        takes_any_key: bool,
    ) -> Option<Option<&'m Value<N>>> {
        let under = |probe: Probe<'_>| {
            (takes_any_key || matches!(probe, Probe::Text(_))).then(|| entries.0.get(&probe))
        };
        let under_value = |key: &Value<N>| under(Probe::of(key.as_of()?)?);
        match key {
            Expr::Read(slot) => self.look_in(*slot, under_value),
            Expr::Constant(value) => under_value(value.as_of()?),
            Expr::Chain(chain) => under_value(&self.quick_item(chain)?),
            Expr::Call(call) => under(Probe::Heaps(self.heaps_of(call, &mut [0; FEW_HEAPS])?)),
            _ => under(Probe::Number(self.sum(key)?)),
        }
    }

    /// The item that a step picks from a map.
    #[inline(always)]
    fn entry_at<'m>(&self, entries: &'m Entries<N>, step: &Step) -> Option<&'m Value<N>> {
        match (&step.kind, &*step.arguments) {
            (StepKind::Index, [index]) => self.entry(entries, index, step.takes_any_key)?,
            (StepKind::Property(name, _), _) => entries.0.get(&Probe::Text(name)),
            _ => None,
        }
    }

    /// The key that a step picks from a map.
    #[inline(never)]
    fn key_at(&self, step: &Step) -> Option<Key> {
        let key = match (&step.kind, &*step.arguments) {
            (StepKind::Index, [index]) => Key::of(self.quick_value(index)?.as_of()?)?,
            (StepKind::Property(name, _), _) => Key::text(name)?,
            _ => return None,
        };
        (step.takes_any_key || matches!(key, Key::Text(_))).then_some(key)
    }

    /// Shows `see` what a variable holds.
    #[inline(always)]
    fn look_in<T>(&self, slot: Slot, see: impl FnOnce(&Value<N>) -> Option<T>) -> Option<T> {
        see(self.contents_at(slot, &mut None)?)
    }

    /// What a variable holds. One that has been captured is `borrowed` meanwhile.
    #[inline(always)]
    fn contents_at<'s, 'b>(
        &'s self,
        slot: Slot,
        borrowed: &'b mut Option<Ref<'s, Value<N>>>,
    ) -> Option<&'b Value<N>> {
        match self.held(slot) {
            Value::Shared(variable) if !variable.is_busy.get() => {
                Some(borrowed.insert(variable.value.try_borrow().ok()?))
            }
            Value::Outer(variable) if self.busy.is_empty() => variable.get()?.as_of(),
            Value::Shared(_) | Value::Outer(_) => None,
            value => Some(value),
        }
    }

    /// Shows `see` what a chain such as `table[i][j]` or `list.len()` comes to.
    #[inline(always)]
    fn look<T>(&self, chain: &Chain, see: impl Fn(&Value<N>) -> Option<T>) -> Option<T> {
        let mut borrowed = None;
        let root = match &chain.root {
            _ if N::IS_SYMBOLIC || !chain.is_plain => return None,
            Root::Variable(slot) => self.contents_at(*slot, &mut borrowed)?,
            Root::Constant(root) => root.as_of()?,
            Root::Argument(_) | Root::Temporary(_) => return None,
        };
        self.pick(root, &chain.steps, see)
    }

    #[inline(always)]
    fn pick<T>(
        &self,
        mut value: &Value<N>,
        mut steps: &[Step],
        see: impl Fn(&Value<N>) -> Option<T>,
    ) -> Option<T> {
        while let [step, later @ ..] = steps {
            value = match (value, &step.kind, &*step.arguments) {
                (Value::Array(items), StepKind::Index, [index]) => {
                    items.get(self.index_in(index)?)?
                }
                (Value::Map(entries), ..) => self.entry_at(entries, step)?,
                _ if later.is_empty() => return see(&Value::int(self.last_number(value, step)?)),
                _ => return None,
            };
            steps = later;
        }
        see(value)
    }

    /// A position's heap, or a length.
    #[inline(always)]
    fn last_number(&self, value: &Value<N>, step: &Step) -> Option<i64> {
        match (value, &step.kind, &*step.arguments) {
            (Value::Position(heaps), StepKind::Index, [index]) => {
                heaps.stones.get(self.index_in(index)?)?.as_constant()
            }
            (_, StepKind::Method(Method { target, .. }) | StepKind::Property(_, target), []) => {
                let is_len = matches!(target.op()?, Op::List(ListOp::Len | ListOp::LenAgainstZero));
                length(value).filter(|_| is_len)
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn index_in(&self, index: &Expr) -> Option<usize> {
        self.sum(index)?.try_into().ok()
    }

    #[inline]
    pub(super) fn quick_item(&self, chain: &Chain) -> Option<Value<N>> {
        self.look(chain, |item| Some(item.copy()))
    }

    /// A number, a truth, a few heaps, or an item of a variable.
    #[inline(always)]
    fn quick_value(&self, expr: &Expr) -> Option<Value<N>> {
        match expr {
            _ if N::IS_SYMBOLIC => None,
            Expr::Constant(value) => value.as_of().map(Value::copy),
            Expr::Read(slot) => Some(self.contents_at(*slot, &mut None)?.copy()),
            Expr::Chain(chain) => self.quick_item(chain),
            Expr::Call(call) if call.target.does(TUPLE) => self.tuple(call).map(Value::Position),
            Expr::Array(items) => self.list_of_sums(items).map(Value::Array),
            Expr::Binary(binary) if !matches!(binary.operator, Operator::Arithmetic(_)) => {
                self.comparison(binary).map(Value::Bool)
            }
            Expr::Binary(binary) => match self.arithmetic(binary) {
                Some(number) => Some(Value::int(number)),
                None => self.decimal(binary).map(Value::Decimal),
            },
            _ => self.sum(expr).map(Value::int),
        }
    }

    #[inline(never)]
    fn decimal(&self, binary: &Binary) -> Option<f64> {
        let side = |side: &Expr| self.quick_value(side).filter(Value::is_light);
        let left = binary.is_plain.then(|| side(&binary.left))??;
        decimal_sum(binary.operator, &left, &side(&binary.right)?)
    }

    #[inline(always)]
    pub(super) fn assign_quickly(&mut self, assign: &Assign) -> Option<()> {
        let is_a_number = |slot| matches!(self.held(slot), Value::Int(_)) && slot != THIS;
        if !assign.path.is_empty() || !is_a_number(assign.slot) {
            return self.assign_other(assign);
        }
        let new = self.sum(&assign.value)?;
        let Value::Int(old) = self.slot(assign.slot) else { return None };
        *old = N::constant(updated(old.as_constant()?, assign.operator, new)?);
        self.has_changed = true;
        Some(())
    }

    #[inline(never)]
    fn assign_other(&mut self, assign: &Assign) -> Option<()> {
        let new = &mut ManuallyDrop::new(self.quick_value(&assign.value)?);
        let result = self.store_quickly(assign, new);
        new.clear();
        result
    }

    /// The rest of an assignment, once its value is known. It takes the value if it can.
    #[inline(always)]
    pub(super) fn store_quickly(&mut self, assign: &Assign, new: &mut Value<N>) -> Option<()> {
        let Assign { slot, path, operator, .. } = assign;
        match operator {
            None => self.own_place(*slot, path)?.set(new.take()),
            Some(_) if !new.is_light() => return None,
            Some(sign) => {
                let place = self.own_place(*slot, path)?;
                place.set(match (number_in(place), number_in(new)) {
                    (Some(old), Some(new)) => Value::int(updated(old, *operator, new)?),
                    _ => Value::Decimal(decimal_sum(*sign, place, new)?),
                });
            }
        }
        self.has_changed = true;
        Some(())
    }

    /// `list.push(x)` or `table[i].push(x)`.
    #[inline(never)]
    pub(super) fn push_quickly(&mut self, chain: &Chain) -> Option<()> {
        match as_a_push(chain)? {
            (slot, [], item) => self.push_to(slot, &[], item),
            (slot, path, item) => self.push_to_a_part(slot, path, item),
        }
    }

    #[inline(never)]
    fn push_to_a_part(&mut self, slot: Slot, path: &[Step], item: &Expr) -> Option<()> {
        self.push_to(slot, path, item)
    }

    #[inline(always)]
    pub(super) fn push_to(&mut self, slot: Slot, path: &[Step], item: &Expr) -> Option<()> {
        // A move is written straight to its place, for the reason given at `Value::set`.
        if let Some(number) = self.number_at_hand(item) {
            self.new_place(slot, path)?.overwrite(Value::int(number));
        } else if let Expr::Call(call) = item
            && let Some(position) = self.tuple(call)
        {
            self.new_place(slot, path)?.overwrite(Value::Position(position));
        } else if let Expr::Array(items) = item {
            let items = self.list_of_sums(items)?;
            self.new_place(slot, path)?.overwrite(Value::Array(items));
        } else {
            let item = self.quick_value(item)?;
            self.new_place(slot, path)?.set(item);
        }
        self.has_changed = true;
        Some(())
    }

    /// Adds `()` to a list, for the caller to replace and to note as a change.
    #[inline(always)]
    pub(super) fn new_place(&mut self, slot: Slot, path: &[Step]) -> Option<&mut Value<N>> {
        let Value::Array(items) = self.own_place(slot, path)? else { return None };
        Some(new_last(Rc::get_mut(items)?))
    }

    /// A part of a variable that no closure has captured. A short list that others share is copied.
    #[inline(always)]
    fn own_place(&mut self, slot: Slot, path: &[Step]) -> Option<&mut Value<N>> {
        if N::IS_SYMBOLIC || slot == THIS || self.has_leaked {
            return None;
        }
        match (self.held(slot), path) {
            (Value::Shared(_) | Value::Outer(_), _) => None,
            (_, []) => Some(self.slot(slot)),
            (Value::Map(_), [step]) => {
                let key = self.key_at(step)?;
                let Value::Map(entries) = self.slot(slot) else { return None };
                Rc::get_mut(entries)?.0.get_mut(&key)
            }
            (_, [step]) => {
                let index = self.index_at(step)?;
                own_item(self.slot(slot), index)
            }
            (_, [row, column]) => {
                let (row, column) = (self.index_at(row)?, self.index_at(column)?);
                own_item(own_item(self.slot(slot), row)?, column)
            }
            _ => None,
        }
    }

    #[inline(always)]
    fn index_at(&self, step: &Step) -> Option<usize> {
        let (StepKind::Index, [index]) = (&step.kind, &*step.arguments) else { return None };
        self.index_in(index)
    }
}

/// The variable, the way to a list in it, and the item that is pushed there.
#[inline(always)]
pub(super) fn as_a_push(chain: &Chain) -> Option<(Slot, &[Step], &Expr)> {
    let (Root::Variable(slot), [path @ .., last]) = (&chain.root, &*chain.steps) else {
        return None;
    };
    let (StepKind::Method(method), [item]) = (&last.kind, &*last.arguments) else { return None };
    method.target.does(Op::Edit(EditOp::Push)).then_some((*slot, path, item))
}

#[inline(always)]
fn own_item<N: Integer>(list: &mut Value<N>, index: usize) -> Option<&mut Value<N>> {
    let Value::Array(items) = list else { return None };
    let items = if items.len() <= SHORT { Rc::make_mut(items) } else { Rc::get_mut(items)? };
    items.0.get_mut(index)
}

#[inline(always)]
fn compared(operator: Operator, a: i64, b: i64) -> Option<bool> {
    // The answers for less, equal and greater, as bits. To pick one takes no jump.
    let answers: u8 = match operator {
        Operator::Less => 0b001,
        Operator::Equal => 0b010,
        Operator::LessOrEqual => 0b011,
        Operator::Greater => 0b100,
        Operator::NotEqual => 0b101,
        Operator::GreaterOrEqual => 0b110,
        Operator::Arithmetic(_) | Operator::Range | Operator::InclusiveRange => 0,
    };
    (answers != 0).then_some(answers >> (a.cmp(&b) as i8 + 1) & 1 == 1)
}

#[inline(always)]
fn are_alike<N: Integer>(a: &Value<N>, b: &Value<N>) -> Option<bool> {
    match (a, b) {
        (Value::Char(a), Value::Char(b)) => Some(a == b),
        (Value::Bool(a), Value::Bool(b)) => Some(a == b),
        (Value::Text(a), Value::Text(b)) if a.len() <= SHORT => Some(a == b),
        _ => None,
    }
}

/// What `old` becomes by `= new`, `+= new` or their like.
#[inline(always)]
fn updated(old: i64, operator: Option<Operator>, new: i64) -> Option<i64> {
    match operator {
        None => Some(new),
        Some(Operator::Arithmetic(operation)) => old.calculate(operation, &new).ok(),
        Some(_) => None,
    }
}

#[inline(always)]
fn number_in<N: Integer>(value: &Value<N>) -> Option<i64> {
    let Value::Int(number) = value else { return None };
    number.as_constant()
}

#[inline(always)]
fn truth_in<N: Integer>(value: &Value<N>) -> Option<bool> {
    value.as_bool().ok()
}

#[inline(always)]
fn length<N: Integer>(list: &Value<N>) -> Option<i64> {
    match list {
        Value::Array(items) => items.len().try_into().ok(),
        Value::Position(heaps) => heaps.stones.len().try_into().ok(),
        _ => None,
    }
}
