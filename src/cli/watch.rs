//! Long work outside any cell. It hears Ctrl-C and shows progress, and has no time limit.

use std::cell::Cell;
use std::time::{Duration, Instant};

use super::console::Console;
use super::interrupt;
use crate::game::{self, Context};
use crate::script::Host;

pub(super) struct Watch<'a> {
    /// A worker thread has none.
    console: Option<&'a Console>,
    next_progress: Cell<Instant>,
}

impl<'a> Watch<'a> {
    pub(super) fn new(console: &'a Console) -> Self {
        Self { console: Some(console), ..Self::unseen() }
    }

    pub(super) fn unseen() -> Self {
        Self {
            console: None,
            next_progress: Cell::new(Instant::now() + Duration::from_millis(300)),
        }
    }
}

impl Context for Watch<'_> {
    fn work(&self, _: u64) -> game::Result<()> {
        if interrupt::is_requested() { Err(game::Error::Stopped) } else { Ok(()) }
    }

    fn reserve(&self, _: u64) -> game::Result<()> {
        Ok(())
    }

    fn progress(&self, done: u64, total: u64) {
        if let Some(console) = self.console.filter(|_| Instant::now() >= self.next_progress.get()) {
            self.next_progress.set(Instant::now() + Duration::from_millis(100));
            console.progress(Some(done as f64 / total.max(1) as f64));
        }
    }
}
