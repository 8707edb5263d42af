//! How much work a proof may take. A spent budget means "unknown", never "proved".

use std::cell::Cell;
use std::rc::Rc;

use crate::game::{self, Context};

/// The most steps of automaton building in one proof: a few seconds' worth.
const MAX_STEPS: u64 = 300_000_000;

pub(crate) type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Error {
    /// Real numbers would fail in the same way, or the cell was stopped.
    Game(game::Error),
    Limit(Limit),
}

/// Why a proof cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    /// An automaton grew too large.
    Size,
    /// Too many unknown numbers are tied together.
    Unknowns,
    /// There are too many ways through the code.
    Paths,
    /// One way through the code keeps on branching, as a loop up to `n` does.
    Loop,
    /// A number had to be tried value by value, and has too many.
    Values,
    /// The game has not been solved.
    Rules,
    /// One part needs binary digits, and another Fibonacci digits.
    MixedDigits,
    /// A constant outgrew 128 bits.
    Overflow,
    /// The prover contradicted itself, or the moves contradict the rule for who wins.
    Inconsistent,
}

impl From<game::Error> for Error {
    fn from(error: game::Error) -> Self {
        Self::Game(error)
    }
}

impl From<Limit> for Error {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

pub(crate) struct Budget {
    context: Rc<dyn Context>,
    spent: Cell<u64>,
    most: u64,
}

impl Budget {
    pub(crate) fn new(context: Rc<dyn Context>) -> Self {
        Self { context, spent: Cell::new(0), most: MAX_STEPS }
    }

    /// A budget of its own for some other work.
    pub(super) fn another(&self, most: u64) -> Self {
        Self { context: Rc::clone(&self.context), spent: Cell::new(0), most }
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent.get()
    }

    pub(super) fn context(&self) -> &dyn Context {
        &*self.context
    }

    pub(crate) fn spend(&self, steps: usize) -> Result<()> {
        self.spent.set(self.spent.get() + steps as u64);
        if self.spent.get() > self.most {
            return Err(Limit::Size.into());
        }
        Ok(self.context.work(steps as u64)?)
    }
}
