//! `prove`, `exists` and `prove_strategy`.

use rhai::Dynamic;

use super::refusal::{self, Refusal, cannot_follow};
use super::subject::Subject;
use super::{Attempt, attempt, moves, positions, value};
use crate::game::order::SmallestFirst;
use crate::game::{Position, strategy};
use crate::proof::{Bounds, Limit, Number, Paths};
use crate::script::judging::{answer, blame, parameters, truth};
use crate::script::{Outcome, explain};
use crate::view::Problem;
use crate::view::verdict::Verdict;

/// How far a plain check goes after a proof has failed: in cases, and in the guard's small steps.
const CHECKED_CASES: usize = 10_000;
const CHECKED_STEPS: u64 = 40_000_000;

type OnSymbols<'c> = dyn Fn(&mut Subject<'_>, &Attempt, &[Number]) -> Outcome<bool> + 'c;
type OnNumbers<'c, F> = dyn Fn(&mut Subject<'_>, &[i64]) -> Outcome<Option<F>> + 'c;

/// A statement about a student's function, in two forms that must agree. `F` describes a failure.
pub(super) struct Claim<'c, F> {
    pub(super) inputs: usize,
    pub(super) bounds: Bounds,
    pub(super) symbolic: &'c OnSymbols<'c>,
    pub(super) real: &'c OnNumbers<'c, F>,
}

pub(super) enum Finding<F> {
    Proved,
    Refuted(Vec<i64>, F),
    /// With the greatest sum of inputs up to which a plain check found nothing wrong.
    Unknown(Refusal, Option<u64>),
}

impl<F> Claim<'_, F> {
    pub(super) fn decide(&self, subject: &mut Subject<'_>) -> Outcome<Finding<F>> {
        let mut stuck_at = None;
        let refusal = match attempt(subject.runtime, |attempt| {
            self.explore(subject, attempt, &mut stuck_at)
        })? {
            Ok(finding) => return Ok(finding),
            Err(refusal) => refusal,
        };
        // Every smaller input has been proved, so a failure where the proof stuck is the smallest.
        if let Some(inputs) = stuck_at
            && let Ok(Some(failure)) = self.try_real(subject, &inputs)?
        {
            return Ok(Finding::Refuted(inputs, failure));
        }
        self.check_plainly(subject, refusal)
    }

    fn explore(
        &self,
        subject: &mut Subject<'_>,
        attempt: &Attempt,
        stuck_at: &mut Option<Vec<i64>>,
    ) -> Outcome<Finding<F>> {
        *stuck_at = None;
        let mut paths = Paths::within(&attempt.prover, self.bounds, self.inputs)?;
        while let Some(path) = paths.next(|inputs| (self.symbolic)(subject, attempt, inputs))? {
            let inputs = value::real_inputs(&path.witness);
            let holds = path.result.inspect_err(|_| *stuck_at = inputs.as_ref().ok().cloned())?;
            if holds && inputs.is_err() {
                continue;
            }
            let inputs = inputs?;
            match (holds, self.try_real(subject, &inputs)?) {
                (true, Err(_) | Ok(None)) => {}
                (false, Ok(Some(failure))) => return Ok(Finding::Refuted(inputs, failure)),
                (false, Err(refusal)) => return Err(refusal.into()),
                _ => return Err(refusal::fault(Limit::Inconsistent).into()),
            }
        }
        Ok(Finding::Proved)
    }

    /// The failure for these inputs if there is one, or why they cannot be tried.
    fn try_real(
        &self,
        subject: &mut Subject<'_>,
        inputs: &[i64],
    ) -> Outcome<Result<Option<F>, Refusal>> {
        match (self.real)(subject, inputs) {
            Err(error) if explain::says_nothing(&error) => Ok(Err(Refusal::of(&error))),
            result => result.map(Ok),
        }
    }

    fn check_plainly(&self, subject: &mut Subject<'_>, refusal: Refusal) -> Outcome<Finding<F>> {
        let Bounds { low, high } = self.bounds;
        let width = high.unwrap_or(i64::MAX.cast_unsigned()) - low;
        let guard = &subject.runtime.guard;
        let last_step = guard.work_done() + CHECKED_STEPS;
        let mut passed = None;
        for (count, steps) in SmallestFirst::new(self.inputs, width).enumerate() {
            let inputs: Vec<i64> = steps.iter().map(|step| (low + step).cast_signed()).collect();
            let sum =
                inputs.iter().fold(0, |sum: u64, &input| sum.saturating_add(input.cast_unsigned()));
            let is_affordable = count <= CHECKED_CASES && guard.work_done() < last_step;
            match if is_affordable { self.try_real(subject, &inputs)?.ok() } else { None } {
                Some(None) => passed = Some(sum),
                Some(Some(failure)) => return Ok(Finding::Refuted(inputs, failure)),
                None => {
                    return Ok(Finding::Unknown(
                        refusal,
                        passed
                            .and(sum.checked_sub(1))
                            .filter(|_| steps.iter().any(|&step| step > 0)),
                    ));
                }
            }
        }
        Ok(Finding::Unknown(refusal, passed))
    }
}

pub(super) fn arguments(inputs: &[Number]) -> Vec<Dynamic> {
    inputs.iter().cloned().map(Dynamic::from).collect()
}

fn holds(claim: &mut Subject<'_>, _: &Attempt, inputs: &[Number]) -> Outcome<bool> {
    let answer = claim.symbolic(arguments(inputs))?;
    Ok(answer.map_or(Ok(false), |answer| answer.as_bool().map_err(|_| cannot_follow()))?)
}

/// How the claim fails for these numbers, if it does: with an error, or by being false.
fn failure(claim: &mut Subject<'_>, inputs: &[i64]) -> Outcome<Option<Option<Problem>>> {
    let runtime = claim.runtime;
    let answer =
        claim.replay(|claim| truth(&claim.call(inputs.iter().copied().map(Dynamic::from))?));
    if claim.minds_indexes && answer.as_ref().is_err_and(|error| explain::is_bad_index(error)) {
        return answer.map(|_| None);
    }
    Ok(match blame(answer, runtime)? {
        Ok(true) => None,
        failure => Some(failure.err()),
    })
}

pub(crate) fn prove(claim: &mut Subject<'_>, bounds: Bounds) -> Outcome<Verdict> {
    let names = parameters(&claim.real, claim.runtime)?;
    Ok(
        match (Claim { inputs: names.len(), bounds, symbolic: &holds, real: &failure })
            .decide(claim)?
        {
            Finding::Proved => Verdict::proved(&names, bounds),
            Finding::Refuted(values, error) => Verdict::refuted(&names, values, error.as_ref()),
            Finding::Unknown(refusal, sum) => {
                Verdict::unknown(refusal.doubt(claim.runtime)).checked_to(&names, bounds, sum)
            }
        },
    )
}

/// `exists` inside a proof. Numbers for which the claim fails with an error do not make it true.
pub(super) fn exists_in(attempt: &Attempt, claim: &mut Subject<'_>) -> Outcome<bool> {
    let count = parameters(&claim.real, claim.runtime)?.len();
    claim.minds_indexes = true;
    attempt.prover.exists(count, |inputs| holds(claim, attempt, inputs))
}

/// `exists` on real numbers: a search for a counterexample to the opposite claim.
pub(crate) fn exists(claim: &mut Subject<'_>) -> Outcome<bool> {
    let inputs = parameters(&claim.real, claim.runtime)?.len();
    claim.minds_indexes = true;
    let opposite = Claim {
        inputs,
        bounds: Bounds::default(),
        symbolic: &|claim, attempt, inputs| Ok(!holds(claim, attempt, inputs)?),
        real: &|claim, inputs| Ok(failure(claim, inputs)?.is_none().then_some(())),
    };
    match opposite.decide(claim)? {
        Finding::Proved => Ok(false),
        Finding::Refuted(..) => Ok(true),
        Finding::Unknown(refusal, _) => {
            claim.runtime.proofs.undecided.replace(Some(refusal.clone()));
            Err(refusal.into())
        }
    }
}

/// For every position with the rules of `empty`, and as many heaps.
pub(crate) fn prove_strategy(strategy: &mut Subject<'_>, empty: &Position) -> Outcome<Verdict> {
    let (rules, heaps, guard) = (empty.rules(), empty.heaps().len(), &*strategy.runtime.guard);
    let position_of = |inputs: &[i64]| {
        empty.with_heaps(&inputs.iter().map(|heap| heap.cast_unsigned()).collect::<Vec<_>>())
    };
    let claim = Claim {
        inputs: heaps,
        bounds: Bounds::default(),
        symbolic: &|strategy, attempt, heaps| {
            if attempt.prover.is_over(rules, heaps)? {
                return Ok(true);
            }
            let handed = positions::handed(
                strategy.symbolic([value::position(rules, heaps.to_vec())?])?,
                strategy.runtime,
            )?;
            handed.map_or(Ok(false), |handed| {
                moves::is_good_move(&attempt.prover, rules, heaps, &handed.stones)
            })
        },
        real: &|strategy, inputs| {
            let position = position_of(inputs);
            if position.is_over(guard)? {
                return Ok(None);
            }
            let handed = strategy.replay(|strategy| answer(strategy, &position));
            Ok(strategy::judge(&position, blame(handed, strategy.runtime)?, guard)?)
        },
    };
    Ok(match claim.decide(strategy)? {
        Finding::Proved => Verdict::proved_strategy(heaps),
        Finding::Refuted(inputs, flaw) => Verdict::flawed(position_of(&inputs), &flaw),
        Finding::Unknown(refusal, sum) => {
            Verdict::unknown(refusal.doubt(strategy.runtime)).checked_to_stones(sum)
        }
    }
    .under(rules))
}
