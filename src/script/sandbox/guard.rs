//! Stops a cell that runs too long, grows too large or goes too deep.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use super::host::{Host, Options};
use super::nesting::ITEM_BYTES;
use crate::game;

/// The deepest that calls may nest, given enough stack.
pub(crate) const MAX_CALL_DEPTH: usize = 10_000;
/// What one move of a strategy may cost. Making or copying an item counts as an operation too.
pub(crate) const MAX_MOVE_OPERATIONS: u64 = 5_000_000;
/// How deep one move's calls may go. It is the same everywhere, so it has to fit a browser's stack.
pub(crate) const MAX_MOVE_DEPTH: usize = 100;
pub(crate) const MAX_OUTPUT_LINES: u64 = 1_000_000;
pub(crate) const MAX_OUTPUT_BYTES: u64 = 50 << 20;
/// What a cell may still allocate in a session that is already at its memory limit.
const SLACK: usize = 16 << 20;
/// The small steps between two looks at the clock.
const STEPS_PER_POLL: u64 = 1 << 14;
pub(crate) const STEPS_PER_OPERATION: u64 = 8;
/// A backstop for copies that were not charged to a move's budget. Charged ones never reach it.
const MOVE_MEMORY: usize = 384 << 20;
/// In wasm, only the part of the stack that is in linear memory can be measured. A browser keeps
/// the rest, and Chromium's runs out when this part is near 700 KB.
const MAX_STACK: usize = if cfg!(target_family = "wasm") { 600 << 10 } else { 1 << 30 };
/// How far the stack may grow before the host is asked again whether there is room.
const STACK_STEP: usize = 4 << 10;
/// Every browser has room for this much, so shallow code never pays for the question.
const SAFE_STACK: usize = 32 << 10;
const QUIET_START: Duration = Duration::from_millis(500);
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// Why a cell was stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Interrupted,
    Time(Duration),
    Memory(usize),
    Depth,
    /// The variable's value was nested too deeply to keep.
    Nesting(String),
    Output,
    /// A strategy spent what one move may cost.
    Budget,
    /// A contest entry called this.
    Forbidden(&'static str),
}

impl Stop {
    /// Whether a strategy that runs inside a cell has only itself to blame, so that the cell goes on.
    pub(crate) fn is_own_doing(&self) -> bool {
        matches!(self, Self::Budget | Self::Forbidden(_) | Self::Depth | Self::Nesting(_))
    }
}

/// The count of work and the use of memory at which a move's budget is spent.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    work: u64,
    memory: usize,
}

pub(crate) struct Guard {
    host: Rc<dyn Host>,
    time_limit: Option<Duration>,
    memory_limit: usize,
    stack_limit: usize,
    /// Once set, it stays until the next cell: `try` and some of rhai's functions swallow errors.
    stop: RefCell<Option<Stop>>,
    started: Cell<Duration>,
    memory_ceiling: Cell<usize>,
    stack_base: Cell<usize>,
    /// How much of the stack this cell may use before the host is asked for more.
    stack_granted: Cell<usize>,
    steps_to_poll: Cell<u64>,
    operations: Cell<u64>,
    work_done: Cell<u64>,
    budget: Cell<Option<Budget>>,
    /// The count of work at which [`Self::within`] gives up.
    patience: Cell<u64>,
    output: Cell<(u64, u64)>,
    jobs: Cell<usize>,
    /// How much is done, and of how much.
    done: Cell<Option<(u64, u64)>>,
    next_progress: Cell<Duration>,
}

impl Guard {
    pub(crate) fn new(host: Rc<dyn Host>, options: &Options) -> Self {
        Self {
            time_limit: options.time_limit,
            memory_limit: options.memory_limit.unwrap_or(usize::MAX),
            // The other half is for rhai to copy and free nested values, which it does unwatched.
            stack_limit: (host.stack_size() / 2).min(MAX_STACK),
            host,
            stop: RefCell::default(),
            started: Cell::default(),
            memory_ceiling: Cell::default(),
            stack_base: Cell::default(),
            stack_granted: Cell::default(),
            steps_to_poll: Cell::default(),
            operations: Cell::default(),
            work_done: Cell::default(),
            budget: Cell::default(),
            patience: Cell::new(u64::MAX),
            output: Cell::default(),
            jobs: Cell::default(),
            done: Cell::default(),
            next_progress: Cell::default(),
        }
    }

    pub(crate) fn start_cell(&self) {
        self.stop.take();
        self.started.set(self.host.now());
        self.memory_ceiling.set(self.memory_limit.max(self.host.memory_in_use() + SLACK));
        self.stack_base.set(stack_address());
        self.stack_granted.set(SAFE_STACK);
        self.steps_to_poll.set(STEPS_PER_POLL);
        self.output.take();
        self.jobs.take();
        self.done.take();
        self.next_progress.set(QUIET_START);
    }

    pub(crate) fn stopped(&self) -> Option<Stop> {
        self.stop.borrow().clone()
    }

    /// Lets the cell go on after a stop that was a strategy's or the evaluator's alone.
    pub(crate) fn resume(&self) {
        self.stop.take();
    }

    /// Allows only this many more operations, or any number. Returns the budget that it replaces.
    pub(crate) fn set_budget(&self, operations: Option<u64>) -> Option<Budget> {
        self.budget.replace(operations.map(|operations| Budget {
            work: self.work_done() + STEPS_PER_OPERATION * operations,
            memory: self.host.memory_in_use().saturating_add(MOVE_MEMORY),
        }))
    }

    /// Gives a budget back the operations that Miyama itself has put into the code.
    pub(crate) fn forgive(&self, operations: u64) {
        let more = |budget: Budget| Budget {
            work: budget.work + STEPS_PER_OPERATION * operations,
            ..budget
        };
        self.budget.update(|budget| budget.map(more));
    }

    pub(crate) fn has_budget(&self) -> bool {
        self.budget.get().is_some()
    }

    pub(crate) fn restore_budget(&self, budget: Option<Budget>) {
        self.budget.set(budget);
    }

    /// Runs `work` outside the budget, which pays so many small steps for it in any case.
    pub(crate) fn for_a_price<T>(&self, steps: u64, work: impl FnOnce() -> T) -> T {
        let (budget, before) = (self.budget.take(), self.work_done());
        let result = work();
        let spent = self.work_done() - before;
        self.budget.set(
            budget.map(|budget| Budget {
                work: (budget.work + spent).saturating_sub(steps),
                ..budget
            }),
        );
        result
    }

    /// What `work` gives, unless it takes more than about so many small steps. The cell then goes on.
    pub(crate) fn within<T>(&self, steps: u64, work: impl FnOnce() -> T) -> Option<T> {
        let (outer, limit) = (self.patience.get(), self.work_done().saturating_add(steps));
        self.patience.set(limit.min(outer));
        let result = work();
        self.patience.set(outer);
        if self.stopped() == Some(Stop::Budget) && self.work_done() > limit {
            // An outer limit that has been passed too will stop the cell again.
            self.resume();
            return None;
        }
        Some(result)
    }

    /// Charges for data that is about to be made or copied: one operation for each item's worth.
    pub(crate) fn charge_for(&self, bytes: u64) -> Result<(), Stop> {
        self.steps(bytes / (ITEM_BYTES / STEPS_PER_OPERATION))
    }

    #[cold]
    pub(crate) fn stop(&self, stop: Stop) -> Stop {
        self.stop.borrow_mut().get_or_insert(stop).clone()
    }

    /// Stops the cell because the system has no more memory to give.
    pub(crate) fn out_of_memory(&self) -> Stop {
        self.stop(Stop::Memory(self.memory_limit))
    }

    /// How many operations rhai has done in this session.
    pub(crate) fn operations(&self) -> u64 {
        self.operations.get()
    }

    /// All the work of this session in small steps. It is the same on every machine.
    pub(crate) fn work_done(&self) -> u64 {
        self.work_done.get() + STEPS_PER_OPERATION * self.operations.get()
    }

    /// Counts one of rhai's operations.
    pub(crate) fn operation(&self) -> Result<(), Stop> {
        self.operations.set(self.operations.get() + 1);
        // One operation may copy all the data there is, so the more data, the sooner we look.
        let memory = self.host.memory_in_use();
        self.check(STEPS_PER_OPERATION + (memory >> 16) as u64, memory)
    }

    /// Counts `steps` small steps of our own.
    pub(crate) fn steps(&self, steps: u64) -> Result<(), Stop> {
        self.work_done.set(self.work_done.get() + steps);
        self.check(steps, self.host.memory_in_use())
    }

    /// Fails unless `bytes` more bytes fit in memory.
    pub(crate) fn room_for(&self, bytes: u64) -> Result<(), Stop> {
        if self.budget.get().is_some() {
            self.charge_for(bytes.min(1 << 48))?;
        }
        let bytes = usize::try_from(bytes).unwrap_or(usize::MAX);
        self.check(1, self.host.memory_in_use().saturating_add(bytes))
    }

    /// The same question, with no stop either way.
    pub(crate) fn has_room_for(&self, bytes: usize) -> bool {
        self.host.memory_in_use().saturating_add(bytes) < self.memory_ceiling.get()
    }

    fn check(&self, steps: u64, memory: usize) -> Result<(), Stop> {
        if let Some(stop) = &*self.stop.borrow() {
            return Err(stop.clone());
        }
        if self
            .budget
            .get()
            .is_some_and(|budget| self.work_done() > budget.work || memory > budget.memory)
        {
            return Err(self.stop(Stop::Budget));
        }
        if memory >= self.memory_ceiling.get() {
            return Err(self.out_of_memory());
        }
        if self.is_too_deep() {
            return Err(self.stop(Stop::Depth));
        }
        match self.steps_to_poll.get().checked_sub(steps) {
            Some(left) => self.steps_to_poll.set(left),
            None => self.poll()?,
        }
        Ok(())
    }

    fn is_too_deep(&self) -> bool {
        let used = self.stack_base.get().abs_diff(stack_address());
        if used <= self.stack_granted.get() {
            // Other code may go down from here, and need more of the host's stack for the same depth.
            self.stack_granted.update(|granted| granted.min(2 * used + SAFE_STACK));
            return false;
        }
        let has_room = used <= self.stack_limit && self.host.has_stack_to_spare();
        if has_room {
            self.stack_granted.set(used + STACK_STEP);
        }
        !has_room
    }

    fn poll(&self) -> Result<(), Stop> {
        self.steps_to_poll.set(STEPS_PER_POLL);
        if self.host.interrupted() {
            return Err(self.stop(Stop::Interrupted));
        }
        if self.work_done() > self.patience.get() {
            return Err(self.stop(Stop::Budget));
        }
        let elapsed = self.host.now().saturating_sub(self.started.get());
        if let Some(limit) = self.time_limit.filter(|&limit| elapsed > limit) {
            return Err(self.stop(Stop::Time(limit)));
        }
        if elapsed >= self.next_progress.get() {
            self.next_progress.set(elapsed + PROGRESS_INTERVAL);
            let fraction = |(done, total): (u64, u64)| done as f64 / total.max(1) as f64;
            self.host.progress(self.done.get().map(fraction));
        }
        Ok(())
    }

    /// Counts text that is about to be sent to the reader.
    pub(crate) fn output(&self, lines: usize, bytes: usize) -> Result<(), Stop> {
        let (all_lines, all_bytes) = self.output.get();
        let (all_lines, all_bytes) = (all_lines + lines as u64, all_bytes + bytes as u64);
        self.output.set((all_lines, all_bytes));
        if all_lines > MAX_OUTPUT_LINES || all_bytes > MAX_OUTPUT_BYTES {
            return Err(self.stop(Stop::Output));
        }
        // Sending may have to wait for a slow reader, so it is never a small step.
        self.steps(STEPS_PER_POLL)
    }

    /// Whether a built-in is running.
    pub(crate) fn is_busy(&self) -> bool {
        self.jobs.get() > 0
    }

    /// Runs a built-in. Only the outermost one's progress is shown.
    pub(crate) fn job<T>(&self, job: impl FnOnce() -> T) -> T {
        self.jobs.set(self.jobs.get() + 1);
        let result = job();
        self.jobs.set(self.jobs.get() - 1);
        if self.jobs.get() == 0 {
            self.done.take();
        }
        result
    }
}

impl game::Context for Guard {
    fn work(&self, steps: u64) -> game::Result<()> {
        self.steps(steps).map_err(|_| game::Error::Stopped)
    }

    fn reserve(&self, bytes: u64) -> game::Result<()> {
        self.room_for(bytes).map_err(|_| game::Error::Stopped)
    }

    fn within(&self, steps: u64, work: &mut dyn FnMut()) -> bool {
        Self::within(self, steps, work).is_some()
    }

    fn progress(&self, done: u64, total: u64) {
        if self.jobs.get() == 1 {
            self.done.set(Some((done, total)));
        }
    }
}

fn stack_address() -> usize {
    let marker = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}
