//! Closures and the variables that they capture, on their way between rhai and a cell's evaluator.
//!
//! Each such variable has a twin on either side. Only one side runs at a time, and whatever it can
//! reach is brought up to date as the run crosses over to it.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::mem;
use std::rc::Rc;

use rhai::{Dynamic, FnPtr};

use super::program::{Program, Purpose};
use super::values::CANNOT_FOLLOW;
use crate::pure::tree::Name;
use crate::pure::{Exit, Flow, Reason, Value, Variable};

/// How many items may be copied in any case. After that, it is one for each small step of other work.
const FREE_COPIES: u64 = 1 << 21;
/// How many of the variables may hold a closure that has captured another. Rhai frees such a chain by
/// recursion, so a long one is left to its own watch on nesting.
const MOST_LINKS: usize = 100;

#[derive(Default)]
pub(super) struct Crossing {
    twins: RefCell<Twins>,
    /// Whether the run is crossing over, as against calling a native function.
    is_open: Cell<bool>,
    /// Rhai lets nobody else make a closure's function value, so we keep one of each.
    closures: RefCell<HashMap<Rc<str>, FnPtr>>,
    /// How many items have been copied, and what the guard had counted at the first.
    copied: Cell<u64>,
    work_before: Cell<Option<u64>>,
}

#[derive(Default)]
struct Twins {
    all: Vec<Twin>,
    /// The place in `all`, by the address of either of the two.
    places: HashMap<usize, usize>,
    /// The places of those that the latest crossing has reached.
    reached: Vec<usize>,
    /// How often any has been reached.
    visits: usize,
    /// The places of those that have held a closure over a twin.
    links: HashSet<usize>,
}

struct Twin {
    in_rhai: Dynamic,
    ours: Rc<Variable<i64>>,
    /// What rhai's held before it was first written to.
    before: Option<Dynamic>,
    is_reached: bool,
}

fn address_of(shared: &Dynamic) -> Flow<usize> {
    let inner = shared.read_lock::<Dynamic>().ok_or(CANNOT_FOLLOW)?;
    Ok(std::ptr::from_ref(&*inner).addr())
}

impl Twins {
    /// The twins with this address. `new` makes them if there are none yet.
    fn reach(
        &mut self,
        address: usize,
        new: impl FnOnce() -> (Dynamic, Rc<Variable<i64>>),
    ) -> Flow<&Twin> {
        let place = self.places.get(&address).copied().unwrap_or(self.all.len());
        if place == self.all.len() {
            let (in_rhai, ours) = new();
            self.places.extend([(address_of(&in_rhai)?, place), (Rc::as_ptr(&ours).addr(), place)]);
            self.all.push(Twin { in_rhai, ours, before: None, is_reached: false });
        }
        self.visits += 1;
        self.reach_place(place);
        Ok(&self.all[place])
    }

    fn reach_place(&mut self, place: usize) {
        if !mem::replace(&mut self.all[place].is_reached, true) {
            self.reached.push(place);
        }
    }
}

impl Program {
    /// Crosses to rhai with the values that `work` exports. With `is_for_good`, every twin comes too.
    pub(super) fn cross_to_rhai<T>(
        &self,
        is_for_good: bool,
        work: impl FnOnce() -> Flow<T>,
    ) -> Flow<T> {
        {
            let twins = &mut *self.crossing.twins.borrow_mut();
            for place in mem::take(&mut twins.reached) {
                twins.all[place].is_reached = false;
            }
            if is_for_good {
                (0..twins.all.len()).for_each(|place| twins.reach_place(place));
            }
        }
        self.cross(work, |place| {
            let value = self.crossing.twins.borrow().all[place].ours.get().ok_or(CANNOT_FOLLOW)?;
            let visits = self.crossing.twins.borrow().visits;
            let mut value = self.export(&value)?;
            let twins = &mut *self.crossing.twins.borrow_mut();
            if twins.visits > visits && twins.links.insert(place) && twins.links.len() > MOST_LINKS
            {
                return Err(CANNOT_FOLLOW);
            }
            let twin = &mut twins.all[place];
            mem::swap(&mut *twin.in_rhai.write_lock::<Dynamic>().ok_or(CANNOT_FOLLOW)?, &mut value);
            twin.before.get_or_insert(value);
            Ok(())
        })
    }

    /// Crosses back with the values that `work` imports, and with all that went over.
    pub(super) fn cross_from_rhai<T>(&self, work: impl FnOnce() -> Flow<T>) -> Flow<T> {
        self.cross(work, |place| {
            let in_rhai = self.crossing.twins.borrow().all[place].in_rhai.clone();
            let value = self.import(&*in_rhai.read_lock::<Dynamic>().ok_or(CANNOT_FOLLOW)?)?;
            self.crossing.twins.borrow().all[place].ours.set(value);
            Ok(())
        })
    }

    fn cross<T>(
        &self,
        work: impl FnOnce() -> Flow<T>,
        update: impl Fn(usize) -> Flow<()>,
    ) -> Flow<T> {
        self.crossing.is_open.set(true);
        let result = work().and_then(|result| {
            // To update one may reach more.
            let next = |done: usize| self.crossing.twins.borrow().reached.get(done).copied();
            (0..).map_while(next).try_for_each(update)?;
            Ok(result)
        });
        self.crossing.is_open.set(false);
        result
    }

    /// Gives rhai's variables what they held before the evaluator began.
    pub(super) fn undo_crossings(&self) {
        for twin in &mut self.crossing.twins.borrow_mut().all {
            if let (Some(before), Some(mut held)) = (twin.before.take(), twin.in_rhai.write_lock())
            {
                *held = before;
            }
        }
    }

    /// Our twin of a variable that a closure of rhai's has captured.
    pub(super) fn import_twin(&self, shared: &Dynamic) -> Flow<Value<i64>> {
        if !self.crossing.is_open.get() {
            return Err(CANNOT_FOLLOW);
        }
        let mut twins = self.crossing.twins.borrow_mut();
        let twin = twins.reach(address_of(shared)?, || (shared.clone(), Variable::captured()))?;
        Ok(Value::Shared(Rc::clone(&twin.ours)))
    }

    /// A variable as rhai would hold it: shared if it has been captured, and read-only if it is a constant.
    pub(super) fn export_variable(&self, variable: &Value<i64>, depth: usize) -> Flow<Dynamic> {
        let constant = match variable {
            Value::Shared(ours) if ours.is_constant() => ours.get(),
            Value::Outer(constant) => constant.get().cloned(),
            Value::Shared(ours) => {
                ours.get().ok_or(CANNOT_FOLLOW)?;
                let new = || (Dynamic::UNIT.into_shared(), Rc::clone(ours));
                let mut twins = self.crossing.twins.borrow_mut();
                return Ok(twins.reach(Rc::as_ptr(ours).addr(), new)?.in_rhai.clone());
            }
            value => return self.export_at(value, depth),
        };
        Ok(self.export_at(&constant.ok_or(CANNOT_FOLLOW)?, depth)?.into_read_only().into_shared())
    }

    pub(super) fn name_of(&self, function: &FnPtr) -> Rc<Name> {
        let name = Name::new(function.fn_name());
        if self.purpose == Purpose::Cell && function.is_anonymous() {
            self.crossing.closures.borrow_mut().entry(Rc::clone(&name.text)).or_insert_with(|| {
                let mut bare = function.clone();
                bare.set_curry([]);
                bare
            });
        }
        name
    }

    /// Outside a crossing it is refused, so that a native function never runs a script's code on
    /// variables that are out of date.
    pub(super) fn export_function(
        &self,
        name: &str,
        curried: &[Value<i64>],
        depth: usize,
    ) -> Flow<Dynamic> {
        if !self.crossing.is_open.get() {
            return Err(CANNOT_FOLLOW);
        }
        let closure = self.crossing.closures.borrow().get(name).cloned();
        let mut function = closure.or_else(|| FnPtr::new(name).ok()).ok_or(CANNOT_FOLLOW)?;
        for value in curried {
            function.add_curry(self.export_variable(value, depth)?);
        }
        Ok(function.into())
    }

    /// Counts so many items, or their like, that are about to be copied from one side to the other.
    pub(super) fn count_copies(&self, items: usize) -> Flow<()> {
        self.crossing.copied.update(|copied| copied + items as u64);
        // A list that is in another a million times is one list here, and a million in rhai.
        let has_room = self.runtime.guard.has_room_for(items.saturating_mul(16));
        if has_room { Ok(()) } else { Err(Exit::Refuses(Reason::TooMuchWork)) }
    }

    /// A loop that sends a long list to rhai at each turn would be quicker there.
    pub(super) fn require_little_copying(&self) -> Flow<()> {
        let (Crossing { copied, work_before, .. }, now) =
            (&self.crossing, self.runtime.guard.work_done());
        let before = work_before.get().unwrap_or_else(|| {
            copied.set(0);
            now
        });
        work_before.set(Some(before));
        let is_little =
            self.purpose != Purpose::Cell || copied.get() <= FREE_COPIES + (now - before);
        if is_little { Ok(()) } else { Err(Exit::Refuses(Reason::TooMuchWork)) }
    }
}
