//! A student's function, ready to be run on symbolic numbers, on real ones, or in rhai.

use std::rc::Rc;

use rhai::{Engine, FnPtr, GlobalRuntimeState};

use super::refusal::Refusal;
use super::{Attempt, Proofs};
use crate::proof::{Limit, Number};
use crate::pure::{Exit, Failure, Flow, Heaps, Machine, Reason, Value};
use crate::script::explain;
use crate::script::lower::{Program, Purpose};
use crate::script::sandbox::Outcome;
use crate::script::sandbox::callback::Callback;
use crate::script::sandbox::captured::Captured;
use crate::script::sandbox::guard::Stop;
use crate::script::sandbox::runtime::Runtime;

/// The parts of a session that a proof needs.
#[derive(Clone, Copy)]
pub(crate) struct Bench<'a> {
    pub(crate) engine: &'a Rc<Engine>,
    pub(crate) runtime: &'a Rc<Runtime>,
    pub(crate) proofs: &'a Proofs,
}

pub(crate) struct Subject<'a> {
    pub(super) bench: Bench<'a>,
    pub(super) real: Callback<'a>,
    pub(super) program: Rc<Program>,
    pub(super) function: Flow<Value<i64>>,
    captured: Captured,
    /// Inside `exists`, numbers that give an error do not count. A bad index is more likely a slip
    /// than a way of saying so, and is not passed over.
    pub(super) minds_indexes: bool,
    /// How many of rhai's operations a replay may take.
    pub(super) replay_limit: Option<u64>,
    /// In the latest replay.
    has_judged_a_decimal: bool,
}

impl<'a> Subject<'a> {
    pub(crate) fn new(
        bench: Bench<'a>,
        global: &GlobalRuntimeState,
        function: FnPtr,
    ) -> Outcome<Self> {
        let program = Rc::new(Program::new(bench.engine, bench.runtime, global, Purpose::Proof));
        Ok(Self {
            bench,
            captured: Captured::by(&function, global, bench.runtime)?,
            function: program.import(&function.clone().into()),
            program,
            real: Callback::new(bench.engine, global, function),
            minds_indexes: false,
            replay_limit: None,
            has_judged_a_decimal: false,
        })
    }

    /// What `read` makes of its answer in the current run, or `None` if it fails as it would with real
    /// numbers. Anything else is a refusal.
    pub(super) fn symbolic<T>(
        &self,
        attempt: &Attempt,
        arguments: &mut [Value<Number>],
        read: impl FnOnce(Value<Number>) -> Flow<T>,
    ) -> Outcome<Option<T>> {
        let function = self.function.as_ref().map_err(|exit| *exit);
        self.following(attempt, |machine| machine.run(function?, arguments).and_then(read))
    }

    /// The same for any work with the evaluator.
    pub(super) fn following<T>(
        &self,
        attempt: &Attempt,
        work: impl FnOnce(&mut Machine<'_, Number>) -> Flow<T>,
    ) -> Outcome<Option<T>> {
        attempt.following(self.bench, &*self.program, |machine| match work(machine) {
            Err(Exit::Fails(Failure::Index)) if self.minds_indexes => {
                Err(Exit::Refuses(Reason::CannotFollow))
            }
            result => result,
        })
    }

    /// The position that it gives in the current run, as [`Self::symbolic`] does.
    pub(super) fn symbolic_position(
        &self,
        attempt: &Attempt,
        arguments: &mut [Value<Number>],
    ) -> Outcome<Option<Rc<Heaps<Number>>>> {
        self.symbolic(attempt, arguments, |answer| match answer {
            Value::Unit | Value::Bool(_) => Err(Exit::Fails(Failure::Values)),
            answer => Heaps::within(&answer)?.ok_or(Exit::Refuses(Reason::CannotFollow)),
        })
    }

    /// Whether the latest replay, of these numbers, may have gone by the rounding of a decimal. Only
    /// the evaluator can rule that out.
    pub(super) fn may_rest_on_rounding(&self, inputs: &[i64]) -> bool {
        let is_followed = |function| {
            let mut inputs: Vec<_> = inputs.iter().copied().map(Value::Int).collect();
            let answer = Machine::new(&*self.program, (), true).run(function, &mut inputs);
            matches!(answer, Ok(_) | Err(Exit::Fails(_)))
        };
        self.has_judged_a_decimal && !self.function.as_ref().is_ok_and(is_followed)
    }

    /// Runs `work` on the function in rhai, silently, and leaves no variable changed.
    pub(super) fn replay<T>(
        &mut self,
        work: impl FnOnce(&mut Callback<'a>) -> Outcome<T>,
    ) -> Outcome<T> {
        let Bench { runtime, proofs, .. } = self.bench;
        let limit = self.replay_limit.filter(|_| !runtime.guard.has_budget());
        let outer_budget = limit.map(|operations| runtime.guard.set_budget(Some(operations)));
        let was_replaying = proofs.is_replaying.replace(true);
        let outer_undecided = proofs.undecided.take();
        let (result, doubts) = runtime.doubts.during(|| runtime.silently(|| work(&mut self.real)));
        self.has_judged_a_decimal = doubts.has_judged_a_decimal;
        proofs.is_replaying.set(was_replaying);
        let mut undecided = proofs.undecided.replace(outer_undecided);
        if let Some(budget) = outer_budget {
            runtime.guard.restore_budget(budget);
            if runtime.guard.stopped() == Some(Stop::Budget) {
                runtime.guard.resume();
                undecided = Some(Refusal::too_long_to_replay());
            }
        }
        let has_changed = self.captured.restore(runtime);
        runtime.guard.steps(1)?;
        match (undecided, result) {
            _ if has_changed => Err(Refusal::from(Reason::ChangesOutside).into()),
            (Some(refusal), _) => Err(refusal.into()),
            _ if doubts.has_caught_a_limit => Err(Refusal::caught_a_limit().into()),
            (None, Err(error)) if explain::is_overflow(&error) => Err(Refusal::of(&error).into()),
            (None, result) => result,
        }
    }
}

pub(super) fn arguments(inputs: &[Number]) -> Vec<Value<Number>> {
    inputs.iter().cloned().map(Value::Int).collect()
}

/// A path's witness as a script's numbers.
pub(super) fn real_inputs(witness: &[u128]) -> Result<Vec<i64>, Refusal> {
    let inputs = witness.iter().map(|&input| i64::try_from(input)).collect::<Result<_, _>>();
    inputs.map_err(|_| Limit::Overflow.into())
}
