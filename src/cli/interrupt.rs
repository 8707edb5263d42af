//! Ctrl-C: it stops the running cell, and otherwise ends the program.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

use super::Status;

/// Set by Ctrl-C, and whenever no cell is running. A press that finds it set ends the program, so a
/// second press gets through even when output is blocked.
static IS_STOPPED: OnceLock<Arc<AtomicBool>> = OnceLock::new();

fn install(may_exit: bool) -> &'static AtomicBool {
    IS_STOPPED.get_or_init(|| {
        let is_stopped = Arc::new(AtomicBool::new(true));
        // Without a handler Ctrl-C still ends the program, which is no reason not to start.
        if may_exit {
            _ = flag::register_conditional_shutdown(
                SIGINT,
                Status::Interrupted as i32,
                Arc::clone(&is_stopped),
            );
        }
        _ = flag::register(SIGINT, Arc::clone(&is_stopped));
        is_stopped
    })
}

/// For the REPL on a terminal, where no number of presses may cost the variables.
pub(super) fn never_exit() {
    install(false);
}

/// Runs `work` with Ctrl-C turned into a request that `is_requested` reports.
pub(super) fn catching<T>(work: impl FnOnce() -> T) -> T {
    let is_stopped = install(true);
    is_stopped.store(false, Relaxed);
    let result = work();
    is_stopped.store(true, Relaxed);
    result
}

/// Stops the running cell, as Ctrl-C would.
pub(super) fn request() {
    install(false).store(true, Relaxed);
}

pub(super) fn is_requested() -> bool {
    IS_STOPPED.get().is_some_and(|is_stopped| is_stopped.load(Relaxed))
}
