//! What the functions that remember have worked out.

use std::cell::{Cell, RefCell};
use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic, FnPtr, GlobalRuntimeState, ImmutableString, Map};
use rustc_hash::FxHashMap;

use super::captured::Captured;
use super::doubts::Doubts;
use super::runtime::Runtime;
use super::{Outcome, types};
use crate::game::Rules;

/// A call whose arguments nest deeper than this is not remembered. A closure may hold itself.
const MAX_NESTING: usize = 50;

/// A function and its arguments, written out so that two calls are the same just when these are.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Question(Vec<u8>);

impl Question {
    /// `None` if an argument cannot be told from others of its kind, as a table cannot.
    pub(super) fn new<'v>(
        function: usize,
        arguments: impl Iterator<Item = &'v Dynamic>,
        runtime: &Runtime,
    ) -> Outcome<Option<Self>> {
        let mut question = Self(function.to_le_bytes().to_vec());
        let is_whole = question.add_all(b'(', arguments, 0, runtime).is_some();
        runtime.guard.steps(question.0.len() as u64 / 8)?;
        Ok(is_whole.then_some(question))
    }

    fn add(&mut self, value: &Dynamic, depth: usize, runtime: &Runtime) -> Option<()> {
        runtime.guard.steps(1).ok().filter(|()| depth < MAX_NESTING && !value.is_locked())?;
        if let Ok(number) = value.as_int() {
            self.add_bytes(b'#', &number.to_le_bytes());
        } else if let Some(position) = runtime.keys.stored(value) {
            self.add_bytes(b'p', position.as_bytes());
        } else if let Some(text) = value.read_lock::<ImmutableString>() {
            self.add_bytes(b'"', text.as_bytes());
        } else if let Some(items) = value.read_lock::<Array>() {
            self.add_all(b'[', items.iter(), depth, runtime)?;
        } else if let Some(map) = value.read_lock::<Map>() {
            map.keys().for_each(|key| self.add_bytes(b':', key.as_bytes()));
            self.add_all(b'{', map.values(), depth, runtime)?;
        } else if let Some(function) = value.read_lock::<FnPtr>() {
            self.add_bytes(b'f', function.fn_name().as_bytes());
            self.add_all(b'|', function.iter_curry(), depth, runtime)?;
        } else if let Some(rules) = types::get::<Rules>(value) {
            self.add_bytes(b'g', &runtime.keys.number_of(&rules).to_le_bytes());
        } else {
            let is_plain =
                value.is_bool() || value.is_char() || value.is_float() || value.is_unit();
            let is_range = value.is::<Range<i64>>() || value.is::<RangeInclusive<i64>>();
            let written = (is_plain || is_range).then(|| format!("{:?}", value.flatten_clone()))?;
            self.add_bytes(b'?', written.as_bytes());
        }
        Some(())
    }

    fn add_all<'v>(
        &mut self,
        kind: u8,
        mut values: impl Iterator<Item = &'v Dynamic>,
        depth: usize,
        runtime: &Runtime,
    ) -> Option<()> {
        self.0.push(kind);
        values.try_for_each(|value| self.add(value, depth + 1, runtime))?;
        self.0.push(b';');
        Some(())
    }

    fn add_bytes(&mut self, kind: u8, bytes: &[u8]) {
        self.0.push(kind);
        self.0.extend((bytes.len() as u32).to_le_bytes());
        self.0.extend(bytes);
    }
}

/// A value, and what a proof would have noticed on the way to it.
struct Answer {
    value: Dynamic,
    doubts: Doubts,
    is_by_chance: bool,
}

#[derive(Default)]
pub(crate) struct Answers {
    known: RefCell<FxHashMap<Question, Answer>>,
    /// The variables that a function can reach through a closure in a constant or in a module, and how
    /// many constants there were when these were found.
    variables: RefCell<Option<(Captured, usize)>>,
    /// How many answers are being worked out.
    under_way: Cell<usize>,
}

impl Answers {
    pub(crate) fn is_empty(&self) -> bool {
        self.known.borrow().is_empty()
    }

    pub(crate) fn forget(&self) {
        self.known.take();
        self.variables.take();
    }

    pub(super) fn recall(
        &self,
        question: &Question,
        global: &GlobalRuntimeState,
        runtime: &Runtime,
    ) -> Outcome<Option<Dynamic>> {
        if self.under_way.get() == 0 {
            self.forget_if_changed(global, runtime)?;
        }
        let known = self.known.borrow();
        let Some(answer) = known.get(question) else { return Ok(None) };
        runtime.doubts.raise(answer.doubts);
        runtime.random.borrow_mut().calls += u64::from(answer.is_by_chance);
        if runtime.is_metered {
            runtime.meter.pay_for_copy(&answer.value, runtime)?;
        }
        Ok(Some(answer.value.clone()))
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

    pub(super) fn work_out(
        &self,
        question: Question,
        runtime: &Runtime,
        work: impl FnOnce() -> Outcome,
    ) -> Outcome {
        let draws = runtime.random.borrow().calls;
        self.under_way.update(|count| count + 1);
        let (result, doubts) = runtime.doubts.during(work);
        self.under_way.update(|count| count - 1);
        // What the function itself changes, such as a count of its calls, is no reason to forget.
        if let Some((variables, _)) =
            self.variables.borrow_mut().as_mut().filter(|_| self.under_way.get() == 0)
        {
            *variables = variables.afresh();
        }
        let value = result?.flatten();
        let random = runtime.random.borrow();
        let is_by_chance = random.calls != draws;
        // While every way that chance can fall is being tried, no one of them is the answer.
        if runtime.guard.stopped().is_none() && !(is_by_chance && random.trail.is_some()) {
            self.known
                .borrow_mut()
                .insert(question, Answer { value: value.clone(), doubts, is_by_chance });
        }
        Ok(value)
    }
}
