//! What an expression gives. Copies share their items until one is changed.

use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell};
use std::mem::{self, ManuallyDrop};
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use smallvec::SmallVec;

use super::exit::CANNOT_FOLLOW;
use super::key::Table;
use super::tree::Name;
use super::{Flow, Integer, Key};
use crate::game::{Position, Rules};

/// Values that are nested deeper than this are left to rhai.
pub(super) const MAX_NESTING: usize = 100;

/// With a whole word for its tag, a value is moved in two plain steps.
#[derive(Clone, Default)]
#[repr(usize)]
pub(crate) enum Value<N: Integer> {
    #[default]
    Unit,
    Bool(bool),
    Int(N),
    Char(char),
    /// In a proof a decimal is foreign instead, as it carries how far it may be from the true number.
    Decimal(f64),
    Text(Rc<String>),
    Array(Rc<Items<N>>),
    Map(Rc<Entries<N>>),
    Position(Rc<Heaps<N>>),
    Range(Rc<Range<N>>),
    Function(Rc<Closure<N>>),
    Rules(Rc<Rules>),
    /// Any other value of rhai's, such as a table. Only the library looks inside.
    Foreign(Rc<Box<dyn Any>>),
    /// A list of unknown length.
    Described(N::List),
    /// A variable that a closure has captured. It stands only in a slot, or among what is curried.
    Shared(Rc<Variable<N>>),
    /// The same for a variable of the session, which can only be read.
    Outer(Rc<OnceCell<Value<i64>>>),
    /// What a variable holds where a proof has not kept track of it. It stands only in a slot, and can
    /// only be replaced.
    Hidden(Hidden),
}

#[derive(Clone, Copy)]
pub(crate) enum Hidden {
    /// Whatever the earlier turns of a loop have left there.
    Earlier,
    /// Whatever a loop has left there, that was not followed to its end.
    Forgotten,
}

pub(crate) struct Items<N: Integer>(pub(crate) Vec<Value<N>>);

#[derive(Clone)]
pub(crate) struct Entries<N: Integer>(pub(crate) Table<Value<N>>);

/// Most positions have so few heaps that they need no block of memory for them.
pub(super) const FEW_HEAPS: usize = 4;
pub(crate) type Stones<N> = SmallVec<[N; FEW_HEAPS]>;

/// No heap is negative, and there are as many as the rules allow.
#[derive(Clone)]
pub(crate) struct Heaps<N> {
    pub(crate) stones: Stones<N>,
    pub(crate) rules: Rules,
}

pub(crate) struct Range<N> {
    pub(crate) start: N,
    /// There is none in `5..`.
    pub(crate) end: Option<N>,
    pub(crate) is_inclusive: bool,
    /// A range with a step can only be looped over, or used as a list.
    pub(crate) step: Option<i64>,
}

pub(crate) struct Closure<N: Integer> {
    pub(crate) name: Rc<Name>,
    pub(crate) curried: Items<N>,
}

pub(crate) struct Variable<N: Integer> {
    pub(super) value: RefCell<Value<N>>,
    /// The number of trials that were under way when it was made.
    pub(super) epoch: usize,
    pub(super) sharing: Sharing,
    /// Whether a method is at work on it. A variable shares this with the copies that it has lent.
    pub(super) is_busy: Rc<Cell<bool>>,
}

/// Why a value is held as a [`Variable`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sharing {
    /// A closure has captured it, so rhai shares it too.
    Captured,
    /// A closure in a loop may capture it, so rhai may or may not share it.
    Early,
    /// It is a `const`.
    Constant,
    /// It stands for something that rhai may share or hold as read-only, so it may not be changed.
    Fixed,
}

impl<N: Integer> Value<N> {
    #[inline(always)]
    pub(crate) fn int(value: i64) -> Self {
        Self::Int(N::constant(value))
    }

    #[inline(always)]
    pub(super) fn count(count: usize) -> Self {
        Self::int(count as i64)
    }

    pub(crate) fn text(text: impl Into<String>) -> Self {
        Self::Text(Rc::new(text.into()))
    }

    #[inline]
    pub(crate) fn array(items: Vec<Self>) -> Self {
        Self::Array(Rc::new(Items(items)))
    }

    pub(crate) fn map(entries: Table<Self>) -> Self {
        Self::Map(Rc::new(Entries(entries)))
    }

    #[inline]
    pub(crate) fn position(rules: &Rules, stones: impl Into<Stones<N>>) -> Self {
        Self::Position(Rc::new(Heaps::new(rules, stones)))
    }

    pub(crate) fn function(name: Rc<Name>, curried: Vec<Self>) -> Self {
        Self::Function(Rc::new(Closure { name, curried: Items(curried) }))
    }

    #[inline(always)]
    pub(super) fn as_bool(&self) -> Flow<bool> {
        match self {
            Self::Bool(truth) => Ok(*truth),
            _ => Err(CANNOT_FOLLOW),
        }
    }

    /// The same value with `number` applied to each of its numbers. A captured variable is refused,
    /// as its copy would not be the same variable, and so is a list of unknown length.
    pub(super) fn convert<M: Integer>(
        &self,
        depth: usize,
        number: &mut dyn FnMut(Option<&N>) -> Flow<M>,
    ) -> Flow<Value<M>> {
        if depth > MAX_NESTING {
            return Err(CANNOT_FOLLOW);
        }
        if !matches!(self, Self::Int(_)) {
            // It is told of every value, so that it can count the work.
            number(None)?;
        }
        let mut all = |items: &Items<N>| -> Flow<Vec<Value<M>>> {
            items.iter().map(|item| item.convert(depth + 1, number)).collect()
        };
        Ok(match self {
            Self::Unit => Value::Unit,
            Self::Bool(truth) => Value::Bool(*truth),
            Self::Char(c) => Value::Char(*c),
            Self::Decimal(decimal) => Value::Decimal(*decimal),
            Self::Text(text) => Value::Text(Rc::clone(text)),
            Self::Rules(rules) => Value::Rules(Rc::clone(rules)),
            Self::Foreign(value) => Value::Foreign(Rc::clone(value)),
            Self::Outer(variable) => Value::Outer(Rc::clone(variable)),
            Self::Array(items) => Value::array(all(items)?),
            Self::Function(closure) => {
                Value::function(Rc::clone(&closure.name), all(&closure.curried)?)
            }
            Self::Int(value) => Value::Int(number(Some(value))?),
            Self::Map(entries) => {
                let mut converted = Table::default();
                for (key, item) in entries.in_order() {
                    converted.insert(key.clone(), item.convert(depth + 1, number)?);
                }
                Value::map(converted)
            }
            Self::Position(p) => {
                let stones = p.stones.iter().map(|heap| number(Some(heap)));
                Value::position(&p.rules, stones.collect::<Flow<Vec<_>>>()?)
            }
            Self::Range(range) => Value::Range(Rc::new(Range {
                start: number(Some(&range.start))?,
                end: range.end.as_ref().map(|end| number(Some(end))).transpose()?,
                is_inclusive: range.is_inclusive,
                step: range.step,
            })),
            Self::Described(_) => return Err(super::Exit::Refuses(super::Reason::EndlessList)),
            Self::Shared(_) | Self::Hidden(_) => return Err(CANNOT_FOLLOW),
        })
    }

    /// The same value, if `M` is the kind of number that it has. The compiler knows the answer.
    #[inline(always)]
    pub(super) fn as_of<M: Integer>(&self) -> Option<&Value<M>> {
        (self as &dyn Any).downcast_ref()
    }

    /// Whether the two are one and the same, which takes no look inside them.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Text(a), Self::Text(b)) => Rc::ptr_eq(a, b),
            (Self::Array(a), Self::Array(b)) => Rc::ptr_eq(a, b),
            (Self::Map(a), Self::Map(b)) => Rc::ptr_eq(a, b),
            (Self::Outer(a), Self::Outer(b)) => Rc::ptr_eq(a, b),
            _ => false,
        }
    }

    /// Whether there is nothing to free. To ask is quicker than to drop.
    #[inline(always)]
    pub(super) fn is_light(&self) -> bool {
        match self {
            Self::Unit | Self::Bool(_) | Self::Char(_) | Self::Decimal(_) => true,
            Self::Int(_) => !N::IS_SYMBOLIC,
            _ => false,
        }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        if !self.is_light() {
            self.release();
        }
    }

    #[inline(never)]
    fn release(&mut self) {
        *self = Self::Unit;
    }

    /// An assignment that writes a number or a truth straight to its place. To move a whole value
    /// just after its two halves were written stalls the processor.
    #[inline(always)]
    pub(super) fn set(&mut self, value: Self) {
        let value = ManuallyDrop::new(value);
        self.clear();
        match &*value {
            Self::Int(number) if !N::IS_SYMBOLIC => self.overwrite(Self::Int(number.clone())),
            Self::Bool(truth) => self.overwrite(Self::Bool(*truth)),
            Self::Char(letter) => self.overwrite(Self::Char(*letter)),
            _ => self.overwrite(ManuallyDrop::into_inner(value)),
        }
    }

    /// What is here now must need no freeing.
    #[inline(always)]
    pub(super) fn overwrite(&mut self, value: Self) {
        mem::forget(mem::replace(self, value));
    }

    /// `mem::take` in the same way. It leaves nothing that needs freeing.
    #[inline(always)]
    pub(super) fn take(&mut self) -> Self {
        match self {
            Self::Int(number) if !N::IS_SYMBOLIC => Self::Int(number.clone()),
            Self::Bool(truth) => Self::Bool(*truth),
            _ => mem::take(self),
        }
    }

    /// `clone`, with the commonest kinds done in place.
    #[inline(always)]
    pub(super) fn copy(&self) -> Self {
        match self {
            Self::Int(number) => Self::Int(number.clone()),
            Self::Bool(truth) => Self::Bool(*truth),
            Self::Char(letter) => Self::Char(*letter),
            Self::Array(items) => Self::Array(Rc::clone(items)),
            _ => self.clone(),
        }
    }

    /// A short list of numbers, such as a move, is freed by plain recursion.
    #[inline]
    fn may_be_deep(&self) -> bool {
        match self {
            Self::Array(items) => items.len() > FEW_HEAPS || !items.iter().all(Self::is_light),
            _ => self.holds_others(),
        }
    }

    #[inline]
    fn holds_others(&self) -> bool {
        matches!(
            self,
            Self::Array(_) | Self::Map(_) | Self::Function(_) | Self::Shared(_) | Self::Outer(_)
        )
    }
}

impl<N: Integer> Entries<N> {
    /// In rhai's order. Nothing may depend on the order in which they are stored.
    pub(crate) fn in_order(&self) -> Vec<(&Key, &Value<N>)> {
        let mut entries: Vec<_> = self.0.iter().collect();
        entries.sort_unstable_by_key(|&(key, _)| key);
        entries
    }
}

impl<N: Integer> Heaps<N> {
    #[inline]
    pub(super) fn new(rules: &Rules, stones: impl Into<Stones<N>>) -> Self {
        Self { stones: stones.into(), rules: rules.clone() }
    }

    /// Other heaps under the same rules.
    #[inline]
    pub(super) fn with(&self, stones: impl Into<Stones<N>>) -> Value<N> {
        Value::position(&self.rules, stones)
    }

    #[inline(always)]
    pub(super) fn with_real(&self, heaps: &[u64]) -> Value<N> {
        Value::Position(Self::shared(&self.rules, heaps.iter().copied().map(N::of)))
    }

    pub(super) fn items(&self) -> Vec<Value<N>> {
        self.stones.iter().cloned().map(Value::Int).collect()
    }

    pub(crate) fn of(position: &Position) -> Self {
        Self::new(
            position.rules(),
            position.heaps().iter().copied().map(N::of).collect::<Stones<N>>(),
        )
    }

    /// It is filled in where it will stay, for the reason given at [`Value::set`].
    #[inline(always)]
    pub(super) fn shared(rules: &Rules, stones: impl IntoIterator<Item = N>) -> Rc<Self> {
        let mut shared = Rc::<Self>::default();
        if let Some(heaps) = Rc::get_mut(&mut shared) {
            heaps.rules = rules.clone();
            stones.into_iter().for_each(|heap| heaps.stones.push(heap));
        }
        shared
    }

    /// The position in this run.
    pub(crate) fn real(&self) -> Flow<Position> {
        let stones = self.stones.iter().map(|heap| Ok(heap.value()?.cast_unsigned()));
        Ok(self.rules.position(&stones.collect::<Flow<SmallVec<[u64; 8]>>>()?)?)
    }
}

impl<N> Default for Heaps<N> {
    #[inline(always)]
    fn default() -> Self {
        Self { stones: Stones::new(), rules: Rules::default() }
    }
}

impl Heaps<i64> {
    pub(crate) fn heaps(&self) -> SmallVec<[u64; 8]> {
        self.stones.iter().map(|heap| heap.cast_unsigned()).collect()
    }
}

impl<N: Integer> From<&Position> for Value<N> {
    fn from(position: &Position) -> Self {
        Self::Position(Heaps::shared(position.rules(), position.heaps().iter().copied().map(N::of)))
    }
}

impl<N: Integer> Default for Items<N> {
    #[inline(always)]
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<N: Integer> Clone for Items<N> {
    #[inline]
    fn clone(&self) -> Self {
        let mut items = Vec::with_capacity(self.len());
        self.iter().for_each(|item| push(&mut items, item.copy()));
        Self(items)
    }
}

impl<N: Integer> Deref for Items<N> {
    type Target = Vec<Value<N>>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<N: Integer> DerefMut for Items<N> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<N: Integer> Drop for Items<N> {
    fn drop(&mut self) {
        let mut deep = Vec::new();
        self.drain(..).for_each(|item| match item {
            item if item.is_light() => mem::forget(item),
            Value::Position(position) => drop(position),
            item if item.may_be_deep() => deep.push(item),
            item => drop(item),
        });
        if !deep.is_empty() {
            free(deep);
        }
    }
}

impl<N: Integer> Drop for Entries<N> {
    fn drop(&mut self) {
        if self.0.values().any(Value::holds_others) {
            free(mem::take(&mut self.0).into_values().collect());
        }
    }
}

/// `Vec::push`, which writes a number or a truth straight to its place as [`Value::set`] does.
#[inline(always)]
pub(super) fn push<N: Integer>(items: &mut Vec<Value<N>>, item: Value<N>) {
    new_last(items).set(item);
}

/// Adds `()` to the list. `Vec::push` would write it to the stack first, and stall as it moves it.
#[inline(always)]
pub(super) fn new_last<N: Integer>(items: &mut Vec<Value<N>>) -> &mut Value<N> {
    let len = items.len();
    items.reserve(1);
    items.spare_capacity_mut()[0].write(Value::Unit);
    // SAFETY: the one item that this adds has just been written.
    unsafe { items.set_len(len + 1) };
    &mut items[len]
}

/// Frees values without recursion, as a loop can nest them deeper than any stack.
fn free<N: Integer>(mut values: Vec<Value<N>>) {
    while let Some(value) = values.pop() {
        match value {
            Value::Array(items) => {
                if let Some(mut items) = Rc::into_inner(items) {
                    values.extend(items.drain(..).filter(Value::holds_others));
                }
            }
            Value::Map(entries) => {
                if let Some(mut entries) = Rc::into_inner(entries) {
                    values.extend(mem::take(&mut entries.0).into_values());
                }
            }
            Value::Function(closure) => {
                if let Some(mut closure) = Rc::into_inner(closure) {
                    values.append(&mut closure.curried);
                }
            }
            Value::Shared(variable) => {
                values.extend(Rc::into_inner(variable).map(|variable| variable.value.into_inner()));
            }
            _ => {}
        }
    }
}
