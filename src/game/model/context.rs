//! What long-running game code needs from whoever runs it.

use super::Result;

/// Lets long work be stopped, limited and watched.
///
/// Every method takes `&self`, because a student's closure may be the rules or the strategy, and
/// may start another search while this one waits for it.
pub(crate) trait Context {
    /// Counts `steps` small steps of work, and fails if the work must stop.
    fn work(&self, steps: u64) -> Result<()>;

    /// Fails unless `bytes` more bytes fit in memory.
    fn reserve(&self, bytes: u64) -> Result<()>;

    /// Tells how much of the current job is done.
    fn progress(&self, done: u64, total: u64);

    /// Runs `work`, and says whether it ended within about so many small steps. If not, it was stopped,
    /// but the rest of the job goes on. A context that counts no steps lets it end.
    fn within(&self, _steps: u64, work: &mut dyn FnMut()) -> bool {
        work();
        true
    }
}

/// A context that never stops anything.
#[cfg(test)]
pub(crate) struct Unlimited;

#[cfg(test)]
impl Context for Unlimited {
    fn work(&self, _: u64) -> Result<()> {
        Ok(())
    }

    fn reserve(&self, _: u64) -> Result<()> {
        Ok(())
    }

    fn progress(&self, _: u64, _: u64) {}
}
