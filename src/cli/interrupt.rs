//! Ctrl-C: it stops the running cell, and otherwise ends the program.

use std::sync::Once;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::Status;

static IS_RUNNING: AtomicBool = AtomicBool::new(false);
static IS_REQUESTED: AtomicBool = AtomicBool::new(false);
static NEVER_EXIT: AtomicBool = AtomicBool::new(false);

/// Runs `work` with Ctrl-C turned into a request that `is_requested` reports.
pub(super) fn catching<T>(work: impl FnOnce() -> T) -> T {
    static INSTALL: Once = Once::new();
    // Without a handler Ctrl-C still ends the program, which is no reason not to start.
    INSTALL.call_once(|| _ = ctrlc::set_handler(on_signal));
    IS_REQUESTED.store(false, Relaxed);
    IS_RUNNING.store(true, Relaxed);
    let result = work();
    IS_RUNNING.store(false, Relaxed);
    result
}

pub(super) fn is_requested() -> bool {
    IS_REQUESTED.load(Relaxed)
}

/// For the REPL on a terminal, where no number of presses may cost the variables.
pub(super) fn never_exit() {
    NEVER_EXIT.store(true, Relaxed);
    catching(|| ());
}

fn on_signal() {
    // A second press means that the first was not heard, as when output is blocked.
    let is_repeat = IS_REQUESTED.swap(true, Relaxed);
    if (is_repeat || !IS_RUNNING.load(Relaxed)) && !NEVER_EXIT.load(Relaxed) {
        std::process::exit(Status::Interrupted as i32);
    }
}
