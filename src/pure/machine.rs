//! The evaluator's state, and its count of the work.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use super::exit::CANNOT_FOLLOW;
use super::handover::Trace;
use super::tree::{Function, Site, Surroundings};
use super::{Exit, Flow, Integer, Library, Obstacle, Value};

/// How many turns of loops, calls and copied items pass between two reports of the work.
const FUEL: isize = 1 << 10;
/// What each of those counts as, in the context's small steps.
const STEPS_PER_FUEL: u64 = 4;

/// The code that was refused, and the name of the function if it was a call.
#[derive(Clone, Debug, Default)]
pub(crate) struct Culprit {
    pub(crate) site: Site,
    pub(crate) name: Option<Rc<str>>,
    /// If it was refused because a game could not be solved.
    pub(crate) obstacle: Option<Rc<Obstacle>>,
}

pub(crate) struct Machine<'a, N: Integer> {
    pub(super) library: &'a dyn Library,
    /// Those that the library has given, by their ids.
    pub(super) functions: Vec<Option<&'a Function>>,
    pub(super) state: N::State,
    /// The frames of the calls under way, end to end. Nothing from `top` on needs freeing.
    pub(super) stack: Vec<Value<N>>,
    pub(super) top: usize,
    pub(super) frame: Frame,
    /// The value of the expression that has just been run, or of the `break` or `return` that is on its
    /// way out, until it is taken.
    pub(super) result: Value<N>,
    pub(super) culprit: Option<Culprit>,
    /// How many trials are under way. A trial runs code for every value of new unknowns at once, so
    /// it may change nothing that is older than itself.
    pub(super) epoch: usize,
    /// The part of the stack below this is older than the innermost trial.
    pub(super) floor: usize,
    /// The places below the floor that the innermost trial may change, as it puts them back afterwards.
    pub(super) thawed: Vec<usize>,
    /// Whether rhai may now hold a captured variable where we hold a copy.
    pub(super) has_leaked: bool,
    /// The variables from outside that a method is at work on.
    pub(super) busy: Vec<Rc<OnceCell<Value<i64>>>>,
    /// Whether `print` may be passed over.
    pub(super) is_quiet: bool,
    pub(super) deepest: usize,
    /// Where the stack stood when the context was last asked about it.
    pub(super) watched_address: usize,
    /// Whether a variable of this frame has changed since the innermost handover began.
    pub(super) has_changed: bool,
    /// Whether this frame's `this` has changed.
    pub(super) has_changed_this: bool,
    pub(super) effects: &'a Cell<u64>,
    pub(super) trace: Trace,
    fuel: isize,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    pub(super) base: usize,
    pub(super) depth: usize,
    pub(super) surroundings: Surroundings,
}

impl<'a, N: Integer> Machine<'a, N> {
    pub(crate) fn new(library: &'a dyn Library, state: N::State, is_quiet: bool) -> Self {
        Self {
            library,
            functions: Vec::new(),
            state,
            stack: Vec::new(),
            top: 0,
            frame: Frame::default(),
            result: Value::Unit,
            culprit: None,
            epoch: 0,
            floor: 0,
            thawed: Vec::new(),
            has_leaked: false,
            busy: Vec::new(),
            is_quiet,
            deepest: 0,
            watched_address: 0,
            has_changed: false,
            has_changed_this: false,
            effects: library.effects(),
            trace: Trace::default(),
            fuel: FUEL,
        }
    }

    /// Calls a function value from outside.
    pub(crate) fn run(
        &mut self,
        function: &Value<i64>,
        arguments: &mut [Value<N>],
    ) -> Flow<Value<N>> {
        (self.culprit, self.has_leaked) = (None, false);
        if let Some(Value::Function(closure)) = function.as_of() {
            return self.call_value(closure, arguments);
        }
        match N::lift(self, function)? {
            Value::Function(closure) => self.call_value(&closure, arguments),
            _ => Err(CANNOT_FOLLOW),
        }
    }

    /// How deep calls have gone in any run.
    pub(crate) fn deepest(&self) -> usize {
        self.deepest
    }

    /// Where the last run was refused, if that is known.
    pub(crate) fn culprit(&self) -> Culprit {
        self.culprit.clone().unwrap_or_default()
    }

    #[inline(always)]
    pub(super) fn spend(&mut self, fuel: usize) -> Flow<()> {
        self.fuel -= fuel.cast_signed();
        if self.fuel < 0 { self.refuel() } else { Ok(()) }
    }

    #[cold]
    pub(crate) fn refuel(&mut self) -> Flow<()> {
        let spent = (FUEL - std::mem::replace(&mut self.fuel, FUEL)).unsigned_abs();
        Ok(self.library.context().work(STEPS_PER_FUEL * spent as u64)?)
    }

    /// Pays for `count` items that are about to be made.
    #[inline]
    pub(super) fn make_room(&mut self, count: usize) -> Flow<()> {
        if count > FUEL.unsigned_abs() {
            self.library.context().reserve((count as u64).saturating_mul(16))?;
        }
        self.spend(count / 4)
    }

    /// Notes a place on the way out of a refusal or a stop.
    #[cold]
    pub(super) fn blame(&mut self, exit: Exit, site: Site, name: Option<&str>) -> Exit {
        if exit == Exit::Stopped {
            self.trace.pass(site);
        }
        if matches!(exit, Exit::Refuses(_)) {
            let culprit = self.culprit.get_or_insert_with(|| Culprit {
                site,
                name: name.map(Rc::from),
                obstacle: None,
            });
            if culprit.site == Site::default() {
                culprit.site = site;
            }
        }
        exit
    }
}
