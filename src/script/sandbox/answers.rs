//! What the functions that remember have worked out.

use std::cell::{Cell, RefCell};
use std::hash::{Hash, Hasher};
use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic, FnPtr, GlobalRuntimeState, ImmutableString, Map};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::captured::Captured;
use super::doubts::Doubts;
use super::runtime::Runtime;
use super::{Outcome, types};
use crate::game::{Position, Rules};

/// A call whose arguments nest deeper than this is not remembered. A closure may hold itself.
const MAX_NESTING: usize = 50;

/// A function and its arguments, written out so that two calls are the same just when these are.
#[derive(Eq)]
pub(crate) struct Question(SmallVec<[u64; 5]>);

// Word by word is quicker than as bytes, since there are so few.
impl PartialEq for Question {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0.len() == other.0.len() && self.0.iter().zip(other.0.iter()).all(|(a, b)| a == b)
    }
}

impl Hash for Question {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.iter().for_each(|&word| state.write_u64(word));
    }
}

impl Question {
    /// The arguments are to be added next, the last one first.
    #[inline]
    pub(crate) fn to(function: usize) -> Self {
        Self(SmallVec::from_buf_and_len([function as u64, 0, 0, 0, 0], 1))
    }

    #[inline]
    pub(crate) fn add_number(&mut self, number: i64) {
        // The lowest bit tells a number that needs no other mark.
        match number.checked_mul(2) {
            Some(twice) => self.0.push(twice.cast_unsigned() | 1),
            None => self.add_words(b'#', [number.cast_unsigned()].into_iter()),
        }
    }

    /// `rules` is their number in the session.
    pub(crate) fn add_position(&mut self, heaps: impl ExactSizeIterator<Item = u64>, rules: usize) {
        if rules > 0 {
            self.mark(b'r', rules);
        }
        self.add_words(b'p', heaps);
    }

    /// `None` if the value cannot be told from others of its kind, as a table cannot.
    pub(crate) fn add(&mut self, value: &Dynamic, depth: usize, runtime: &Runtime) -> Option<()> {
        runtime.guard.steps(1).ok().filter(|()| depth < MAX_NESTING && !value.is_locked())?;
        if let Ok(number) = value.as_int() {
            self.add_number(number);
        } else if let Some(position) = value.read_lock::<Position>() {
            let rules = runtime.keys.number_of(position.rules());
            self.add_position(position.heaps().iter().copied(), rules);
        } else if let Some(text) = value.read_lock::<ImmutableString>() {
            runtime.guard.steps(text.len() as u64 / 8).ok()?;
            self.add_text(b'"', &text);
        } else if let Some(items) = value.read_lock::<Array>() {
            self.add_all(b'[', items.iter(), depth, runtime)?;
        } else if let Some(map) = value.read_lock::<Map>() {
            map.keys().for_each(|key| self.add_text(b':', key));
            self.add_all(b'{', map.values(), depth, runtime)?;
        } else if let Some(function) = value.read_lock::<FnPtr>() {
            self.add_text(b'f', function.fn_name());
            self.add_all(b'|', function.curry().iter(), depth, runtime)?;
        } else if let Some(rules) = types::get::<Rules>(value) {
            self.mark(b'g', runtime.keys.number_of(&rules));
        } else {
            let is_plain =
                value.is_bool() || value.is_char() || value.is_float() || value.is_unit();
            let is_range = value.is::<Range<i64>>() || value.is::<RangeInclusive<i64>>();
            let written = (is_plain || is_range).then(|| format!("{:?}", value.flatten_clone()))?;
            self.add_text(b'?', &written);
        }
        Some(())
    }

    fn add_all<'v>(
        &mut self,
        kind: u8,
        mut values: impl ExactSizeIterator<Item = &'v Dynamic>,
        depth: usize,
        runtime: &Runtime,
    ) -> Option<()> {
        self.mark(kind, values.len());
        values.try_for_each(|value| self.add(value, depth + 1, runtime))
    }

    fn add_text(&mut self, kind: u8, text: &str) {
        self.mark(kind, text.len());
        let word = |bytes: &[u8]| bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
        self.0.extend(text.as_bytes().chunks(8).map(word));
    }

    fn add_words(&mut self, kind: u8, words: impl ExactSizeIterator<Item = u64>) {
        self.mark(kind, words.len());
        self.0.extend(words);
    }

    fn mark(&mut self, kind: u8, count: usize) {
        self.0.push((count as u64) << 9 | u64::from(kind) << 1);
    }
}

/// A value, and what a proof would have noticed on the way to it.
struct Answer {
    value: Dynamic,
    doubts: Doubts,
    is_by_chance: bool,
    /// How many answers came before it.
    number: u64,
}

/// An answer that is being worked out.
pub(crate) struct Pending {
    question: Question,
    draws: u64,
    outer_doubts: Doubts,
}

#[derive(Default)]
pub(crate) struct Answers {
    known: RefCell<FxHashMap<Question, Answer>>,
    /// The variables that a function can reach through a closure in a constant or in a module, and how
    /// many constants there were when these were found.
    variables: RefCell<Option<(Captured, usize)>>,
    /// How many answers are being worked out.
    under_way: Cell<usize>,
    count: Cell<u64>,
}

impl Answers {
    pub(crate) fn is_empty(&self) -> bool {
        self.known.borrow().is_empty()
    }

    pub(crate) fn forget(&self) {
        self.known.take();
        self.variables.take();
    }

    /// How many there have been.
    pub(super) fn count(&self) -> u64 {
        self.count.get()
    }

    pub(super) fn forget_after(&self, count: u64) {
        if self.count() > count {
            self.known.borrow_mut().retain(|_, answer| answer.number < count);
        }
    }

    /// It comes before [`Self::recall`], wherever a function could reach a variable.
    pub(crate) fn bring_up_to_date(
        &self,
        global: &GlobalRuntimeState,
        runtime: &Runtime,
    ) -> Outcome<()> {
        if self.under_way.get() == 0 { self.forget_if_changed(global, runtime) } else { Ok(()) }
    }

    #[inline]
    pub(crate) fn recall<T>(
        &self,
        question: &Question,
        runtime: &Runtime,
        read: impl FnOnce(&Dynamic) -> T,
    ) -> Option<T> {
        let known = self.known.borrow();
        let answer = known.get(question)?;
        runtime.doubts.raise(answer.doubts);
        if answer.is_by_chance {
            runtime.random.borrow_mut().calls += 1;
        }
        Some(read(&answer.value))
    }

    fn forget_if_changed(&self, global: &GlobalRuntimeState, runtime: &Runtime) -> Outcome<()> {
        if self.variables.borrow().as_ref().is_some_and(|(then, _)| then.has_changed(runtime)) {
            self.forget();
        }
        let constants = runtime.outside.seen_from(global).constants.borrow().len();
        if self.variables.borrow().as_ref().is_none_or(|(_, then)| *then != constants) {
            let variables = Captured::by_constants(global, runtime)?.without_constants();
            self.variables.replace(Some((variables, constants)));
        }
        Ok(())
    }

    pub(crate) fn begin(&self, question: Question, runtime: &Runtime) -> Pending {
        self.under_way.update(|count| count + 1);
        let draws = runtime.random.borrow().calls;
        Pending { question, draws, outer_doubts: runtime.doubts.begin() }
    }

    /// There is no value if the call has failed.
    pub(crate) fn end(&self, pending: Pending, value: Option<Dynamic>, runtime: &Runtime) {
        let doubts = runtime.doubts.end(pending.outer_doubts);
        self.under_way.update(|count| count - 1);
        // What the function itself changes, such as a count of its calls, is no reason to forget.
        if let Some((variables, _)) =
            self.variables.borrow_mut().as_mut().filter(|_| self.under_way.get() == 0)
        {
            *variables = variables.afresh();
        }
        let random = runtime.random.borrow();
        let is_by_chance = random.calls != pending.draws;
        // While every way that chance can fall is being tried, no one of them is the answer.
        let is_final =
            runtime.guard.stopped().is_none() && !(is_by_chance && random.trail.is_some());
        if let Some(value) = value.filter(|_| is_final) {
            let number = self.count.replace(self.count() + 1);
            let answer = Answer { value, doubts, is_by_chance, number };
            self.known.borrow_mut().insert(pending.question, answer);
        }
    }
}
