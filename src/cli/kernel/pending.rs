//! The latest interrupt that has not stopped a cell yet. It comes on a socket of its own, or as a signal,
//! so it may come before the cell that it is meant for has begun.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use signal_hook::consts::SIGINT;

use super::wire::Request;
use crate::cli::interrupt;

/// How far an interrupt may overtake a cell that was sent before it.
const OVERTAKING: Duration = Duration::from_millis(200);
const NO_SIGNAL: u64 = 0;

#[derive(Clone, Copy)]
struct Timing {
    arrived: Instant,
    sent: Option<SystemTime>,
}

impl Timing {
    fn of(request: &Request) -> Option<Self> {
        Some(Self { arrived: request.arrived?, sent: request.date() })
    }

    /// Two clients' clocks may differ, so their dates decide only between things that came together.
    fn is_before(self, other: Self) -> bool {
        let gap = self.arrived.max(other.arrived) - self.arrived.min(other.arrived);
        match self.sent.zip(other.sent) {
            Some((own, other)) if gap <= OVERTAKING => own <= other,
            _ => self.arrived <= other.arrived,
        }
    }
}

#[derive(Clone)]
pub(super) struct PendingInterrupt {
    message: Arc<Mutex<Option<Timing>>>,
    start: Instant,
    /// In nanoseconds from `start`, as a signal's handler may take no lock.
    signal: Arc<AtomicU64>,
}

impl PendingInterrupt {
    pub(super) fn listening() -> Self {
        let (start, signal) = (Instant::now(), Arc::new(AtomicU64::new(NO_SIGNAL)));
        let latest = Arc::clone(&signal);
        let note = move || {
            latest.store(start.elapsed().as_nanos() as u64, SeqCst);
            // A cell may have begun since the first handler ran.
            interrupt::request();
        };
        // SAFETY: `note` only reads the clock and sets atomics, as the kernel has installed the first handler.
        _ = unsafe { signal_hook::low_level::register(SIGINT, note) };
        Self { message: Arc::default(), start, signal }
    }

    pub(super) fn set(&self, interrupt: &Request) {
        *self.message.lock().unwrap_or_else(PoisonError::into_inner) = Timing::of(interrupt);
    }

    pub(super) fn clear(&self) {
        *self.message.lock().unwrap_or_else(PoisonError::into_inner) = None;
        self.signal.store(NO_SIGNAL, SeqCst);
    }

    pub(super) fn is_for(&self, cell: &Request) -> bool {
        let Some(cell) = Timing::of(cell) else { return false };
        let message = *self.message.lock().unwrap_or_else(PoisonError::into_inner);
        [message, self.latest_signal()].into_iter().flatten().any(|one| cell.is_before(one))
    }

    fn latest_signal(&self) -> Option<Timing> {
        let nanoseconds = Some(self.signal.load(SeqCst)).filter(|&time| time != NO_SIGNAL)?;
        let arrived = self.start + Duration::from_nanos(nanoseconds);
        Some(Timing { arrived, sent: SystemTime::now().checked_sub(arrived.elapsed()) })
    }
}
