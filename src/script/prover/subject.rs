//! A student's function, ready to be run on symbolic numbers or on real ones.

use rhai::{Dynamic, FnPtr, GlobalRuntimeState};

use super::refusal::{Refusal, changes_a_variable};
use crate::script::callback::Callback;
use crate::script::captured::Captured;
use crate::script::engine::Engines;
use crate::script::runtime::Runtime;
use crate::script::{Outcome, explain};

pub(crate) struct Subject<'a> {
    pub(super) runtime: &'a Runtime,
    pub(crate) real: Callback<'a>,
    symbolic: Callback<'a>,
    captured: Captured,
    /// Inside `exists`, numbers that give an error do not count. A bad index is more likely a slip
    /// than a way of saying so, and is not passed over.
    pub(super) minds_indexes: bool,
}

impl<'a> Subject<'a> {
    pub(crate) fn new(
        runtime: &'a Runtime,
        engines: &'a Engines,
        global: &GlobalRuntimeState,
        function: FnPtr,
    ) -> Outcome<Self> {
        Ok(Self {
            runtime,
            minds_indexes: false,
            captured: Captured::by(&function, global, runtime)?,
            real: Callback::new(&engines.real, global, function.clone()),
            symbolic: Callback::new(engines.symbolic(), global, function),
        })
    }

    /// Its answer in the current run, or `None` if it fails as it would with real numbers. Any other
    /// failure is a refusal.
    pub(super) fn symbolic(
        &mut self,
        arguments: impl IntoIterator<Item = Dynamic>,
    ) -> Outcome<Option<Dynamic>> {
        let (runtime, result) = (self.runtime, self.symbolic.call(arguments));
        let has_changed = self.captured.restore(runtime);
        runtime.guard.steps(1)?;
        let attempt = runtime.proofs.attempt();
        let mut refusal = attempt.refusal.borrow_mut();
        match &result {
            _ if has_changed => *refusal = Some(Refusal::of(&Box::from(changes_a_variable()))),
            Err(error)
                if explain::blamed_on_values(error, runtime).is_none()
                    || explain::is_overflow(error)
                    || (self.minds_indexes && explain::is_bad_index(error)) =>
            {
                let found = Refusal::of(error);
                *refusal = Some(
                    refusal.take().map_or(found.clone(), |first| first.or_at(found.position())),
                );
            }
            _ => {}
        }
        refusal.clone().map_or_else(|| Ok(result.ok()), |refusal| Err(refusal.into()))
    }

    /// Runs `work` on the real function, silently, and leaves no variable changed.
    pub(super) fn replay<T>(
        &mut self,
        work: impl FnOnce(&mut Callback<'a>) -> Outcome<T>,
    ) -> Outcome<T> {
        let runtime = self.runtime;
        let was_replaying = runtime.proofs.is_replaying.replace(true);
        let outer_undecided = runtime.proofs.undecided.take();
        let result = runtime.silently(|| work(&mut self.real));
        runtime.proofs.is_replaying.set(was_replaying);
        let undecided = runtime.proofs.undecided.replace(outer_undecided);
        let has_changed = self.captured.restore(runtime);
        runtime.guard.steps(1)?;
        match undecided {
            _ if has_changed => Err(changes_a_variable().into()),
            Some(refusal) => Err(refusal.into()),
            None => result.map_err(|error| {
                if explain::is_overflow(&error) { Refusal::of(&error).into() } else { error }
            }),
        }
    }
}
