//! `prove`, `exists` and `prove_strategy`.

use std::cell::Cell;
use std::rc::Rc;

use rhai::Dynamic;

use super::judging::{Answer, answer, blame, parameters, truth};
use super::refusal::Refusal;
use super::subject::{Subject, arguments, real_inputs};
use super::{Attempt, Attempted, attempt, attempt_in_doubt};
use crate::game::order::SmallestFirst;
use crate::game::{Position, strategy};
use crate::proof::{self, Bounds, Decision, Limit, Number, Theorem};
use crate::pure::{Exit, Reason, Value};
use crate::script::explain;
use crate::script::lower::Shortcut;
use crate::script::sandbox::Outcome;
use crate::view::verdict::{Verdict, case_of};

/// How far a plain check goes after a proof has failed: in cases, and in the guard's small steps.
const CHECKED: (u64, u64) = (10_001, 40_000_000);
/// The same where trying every case would settle the claim: a few seconds' worth.
const EXHAUSTED: (u64, u64) = (100_000_000, 600_000_000);
/// A loop that a proof has run as a whole may have any number of turns. These are how many of rhai's
/// operations are then spent on a case that holds, and on a counterexample.
pub(super) const CONFIRMING: u64 = 100_000;
const REFUTING: u64 = 20_000_000;
/// A proof case by case runs so many of its first cases in rhai too, and then the 32nd, the 64th and so on.
const FIRST_WITNESSED: u64 = 16;

type OnSymbols<'c> = dyn Fn(&Subject<'_>, &Attempt, &[Number]) -> Outcome<bool> + 'c;
type InRhai<'c, F> = dyn Fn(&mut Subject<'_>, &[i64]) -> Outcome<Option<F>> + 'c;

/// A statement about a student's function, in two forms that must agree. `F` describes a failure.
pub(super) struct Claim<'c, F> {
    pub(super) inputs: usize,
    pub(super) bounds: Bounds,
    pub(super) symbolic: &'c OnSymbols<'c>,
    pub(super) real: &'c InRhai<'c, F>,
    /// Whether the statement is just that the function gives true.
    pub(super) is_the_function: bool,
}

pub(super) enum Finding<F> {
    Proved(Theorem),
    ProvedByCases(Theorem, u64),
    Refuted(Vec<i64>, F),
    /// With the greatest sum of inputs up to which a plain check found nothing wrong.
    Unknown(Refusal, Option<u64>),
    /// It failed here, but drew random numbers on the way. Another run may fail sooner, or never.
    FailedByChance(Vec<i64>, F),
    /// Rhai and the evaluator disagree, so not even a plain check can be trusted.
    Contradicted(Refusal),
}

/// What rhai makes of one input.
enum Tried<F> {
    Holds,
    Fails(F),
    Unclear(Refusal),
}

impl<F> Tried<F> {
    /// Objects if rhai denies that a case holds, which the evaluator has said.
    fn confirm(self) -> Outcome<()> {
        match self {
            Self::Fails(_) => Err(Refusal::from(Limit::Inconsistent).into()),
            Self::Unclear(refusal) if refusal.is_a_contradiction() => Err(refusal.into()),
            Self::Holds | Self::Unclear(_) => Ok(()),
        }
    }
}

impl<F> Claim<'_, F> {
    pub(super) fn decide(&self, subject: &mut Subject<'_>) -> Outcome<Finding<F>> {
        let random = &subject.bench.runtime.random;
        let draws = random.borrow().calls;
        let attempted = self.attempt(subject);
        subject.replay_limit = None;
        let finding = match attempted? {
            Attempted::Done(finding) => finding,
            Attempted::Refused(refusal) if refusal.is_a_contradiction() => {
                Finding::Contradicted(refusal)
            }
            Attempted::Refused(refusal) => self.check_plainly(subject, refusal)?,
        };
        Ok(match finding {
            Finding::Refuted(inputs, failure) if random.borrow().calls != draws => {
                Finding::FailedByChance(inputs, failure)
            }
            finding => finding,
        })
    }

    /// Exactly, and then in doubt if that may get further.
    fn attempt(&self, subject: &mut Subject<'_>) -> Outcome<Attempted<Finding<F>>> {
        let mut wants_doubt = false;
        let mut wants_a_suggestion = false;
        let exact = attempt(subject.bench, |attempt| {
            let finding = self.explore(subject, attempt);
            wants_doubt |= attempt.prover.wanted_modulus().is_some();
            wants_a_suggestion |= attempt.prover.wants_a_suggestion();
            finding
        })?;
        let is_open = matches!(&exact, Attempted::Refused(why) if !why.is_a_contradiction());
        if is_open && wants_a_suggestion && self.solves_its_game(subject)? {
            return self.attempt(subject);
        }
        if !is_open || !wants_doubt {
            return Ok(exact);
        }
        Ok(
            match attempt_in_doubt(subject.bench, |attempt| {
                self.explore_in_doubt(subject, attempt)
            })? {
                Attempted::Refused(why) if !why.is_a_contradiction() => exact,
                decided => decided,
            },
        )
    }

    /// Whether the claim says who wins a game that had no solution, and that has now been proved.
    fn solves_its_game(&self, subject: &Subject<'_>) -> Outcome<bool> {
        let adopted = attempt(subject.bench, |attempt| {
            let claim = |inputs: &[Number]| (self.symbolic)(subject, attempt, inputs);
            match attempt.prover.suggestion(self.inputs, claim)? {
                Some(suggestion) => subject.following(attempt, |machine| machine.adopt(suggestion)),
                None => Ok(None),
            }
        })?;
        Ok(matches!(adopted, Attempted::Done(Some(true))))
    }

    /// This can only prove the claim. A way on which it fails may be no real one, or not the smallest.
    fn explore_in_doubt(
        &self,
        subject: &mut Subject<'_>,
        attempt: &Attempt,
    ) -> Outcome<Finding<F>> {
        let subject = std::cell::RefCell::new(subject);
        // Rhai may go another way from a witness, so it contradicts only a proof that has gone every way.
        let mut objection = Ok(());
        let decision = proof::for_all(
            &attempt.prover,
            self.bounds,
            self.inputs,
            |inputs| (self.symbolic)(&subject.borrow(), attempt, inputs),
            |witness| {
                if let (Ok(inputs), Ok(())) = (real_inputs(witness), &objection) {
                    let mut subject = subject.borrow_mut();
                    subject.replay_limit = Some(CONFIRMING);
                    objection = self.try_in_rhai(&mut subject, &inputs)?.confirm();
                }
                Ok(())
            },
        )?;
        match decision {
            Decision::Proved(theorem) => objection.map(|()| Finding::Proved(theorem)),
            Decision::Fails(_) => Err(Refusal::from(Reason::CannotFollow).into()),
            Decision::Stuck(_, error) => Err(error),
        }
    }

    fn explore(&self, subject: &mut Subject<'_>, attempt: &Attempt) -> Outcome<Finding<F>> {
        let subject = std::cell::RefCell::new(subject);
        let replay = |inputs: &[i64], limit: Option<u64>| {
            let mut subject = subject.borrow_mut();
            subject.replay_limit = limit;
            self.try_in_rhai(&mut subject, inputs)
        };
        let confirming = || attempt.has_described.get().then_some(CONFIRMING);
        let decision = proof::for_all(
            &attempt.prover,
            self.bounds,
            self.inputs,
            |inputs| (self.symbolic)(&subject.borrow(), attempt, inputs),
            |witness| match real_inputs(witness).map(|inputs| replay(&inputs, confirming())) {
                Ok(tried) => tried?.confirm(),
                Err(_) => Ok(()),
            },
        )?;
        // Every smaller input has been proved, so a failure here is the smallest.
        let (witness, stuck) = match decision {
            Decision::Proved(theorem) => return Ok(Finding::Proved(theorem)),
            Decision::Fails(witness) => (witness, None),
            Decision::Stuck(witness, error) if Refusal::inside(&error).is_some() => {
                (witness, Some(error))
            }
            Decision::Stuck(_, error) => return Err(error),
        };
        // What a proof could not follow may be a loop of any length too.
        let limit = (attempt.has_described.get() || stuck.is_some()).then_some(REFUTING);
        let tried = match real_inputs(&witness) {
            Ok(inputs) => match replay(&inputs, limit)? {
                Tried::Fails(failure) => return Ok(Finding::Refuted(inputs, failure)),
                Tried::Holds => Refusal::from(Limit::Inconsistent),
                Tried::Unclear(refusal) => refusal.suspecting(&inputs),
            },
            Err(refusal) => refusal,
        };
        Err(stuck.unwrap_or_else(|| tried.into()))
    }

    fn try_in_rhai(&self, subject: &mut Subject<'_>, inputs: &[i64]) -> Outcome<Tried<F>> {
        match (self.real)(subject, inputs) {
            Ok(None) => Ok(Tried::Holds),
            Ok(Some(failure)) => Ok(Tried::Fails(failure)),
            Err(error) if explain::says_nothing(&error) => Ok(Tried::Unclear(Refusal::of(&error))),
            Err(error) => Err(error),
        }
    }

    /// Tries the smallest cases, and all of them if they are few enough.
    fn check_plainly(&self, subject: &mut Subject<'_>, refusal: Refusal) -> Outcome<Finding<F>> {
        let (Bounds { low, high }, runtime) = (self.bounds, subject.bench.runtime);
        let all =
            high.and_then(|high| SmallestFirst::count_within(self.inputs, high - low, EXHAUSTED.0));
        let (most_cases, most_steps) = if all.is_some() { EXHAUSTED } else { CHECKED };
        let last_step = runtime.guard.work_done() + most_steps;
        let draws = runtime.random.borrow().calls;
        let program = Rc::clone(&subject.program);
        let function = subject.function.clone().ok().filter(|_| self.is_the_function);
        let mut shortcut = Shortcut::new(&program, function, true);

        let (mut cases, mut failure) = (0_u64, None);
        let decision = proof::by_cases(self.bounds, self.inputs, |inputs| -> Outcome<bool> {
            runtime.guard.steps(16)?;
            cases += 1;
            if cases > most_cases || runtime.guard.work_done() > last_step {
                return Err(refusal.clone().into());
            }
            if shortcut.holds_for(inputs)? {
                if all.is_some() && (cases <= FIRST_WITNESSED || cases.is_power_of_two()) {
                    subject.replay_limit = Some(CONFIRMING);
                    let tried = self.try_in_rhai(subject, inputs);
                    subject.replay_limit = None;
                    tried?.confirm()?;
                }
                return Ok(true);
            }
            match self.try_in_rhai(subject, inputs)? {
                Tried::Holds => Ok(true),
                Tried::Fails(found) => Ok(failure.replace(found).is_some()),
                Tried::Unclear(unclear) => Err(unclear.into()),
            }
        })?;
        let sum = |inputs: &[u128]| u64::try_from(inputs.iter().sum::<u128>()).unwrap_or(u64::MAX);
        Ok(match (decision, failure) {
            (Decision::Fails(inputs), Some(failure)) => {
                Finding::Refuted(real_inputs(&inputs)?, failure)
            }
            // What a random choice gave once, it need not give again.
            (Decision::Proved(theorem), _) if runtime.random.borrow().calls == draws => {
                Finding::ProvedByCases(theorem, cases)
            }
            (Decision::Proved(_) | Decision::Fails(_), _) => {
                Finding::Unknown(refusal, high.map(|high| sum(&vec![high.into(); self.inputs])))
            }
            (Decision::Stuck(inputs, error), _) => {
                let Some(stuck) = Refusal::inside(&error) else { return Err(error) };
                if subject.bench.proofs.meets_a_contradiction(&stuck) {
                    return Ok(Finding::Contradicted(stuck));
                }
                // Where every case could have been tried, what stopped that is what matters.
                let refusal = if all.is_some() { stuck } else { refusal };
                Finding::Unknown(refusal, sum(&inputs).checked_sub(1).filter(|_| cases > 1))
            }
        })
    }
}

fn holds(claim: &Subject<'_>, attempt: &Attempt, inputs: &[Number]) -> Outcome<bool> {
    let answer = claim.symbolic(attempt, &mut arguments(inputs), |answer| match answer {
        Value::Bool(holds) => Ok(holds),
        _ => Err(Exit::Refuses(Reason::CannotFollow)),
    })?;
    Ok(answer == Some(true))
}

/// How the claim fails for these numbers, if it does: by being false, or with an error.
fn failure(claim: &mut Subject<'_>, inputs: &[i64]) -> Outcome<Option<Answer<()>>> {
    let answer =
        claim.replay(|claim| truth(&claim.call(inputs.iter().copied().map(Dynamic::from))?));
    if claim.minds_indexes && answer.as_ref().is_err_and(|error| explain::is_bad_index(error)) {
        return answer.map(|_| None);
    }
    let answer = blame(answer, claim.bench.runtime)?;
    if claim.may_rest_on_rounding(inputs) {
        return Err(Refusal::from(Reason::Rounding).into());
    }
    Ok(match answer {
        Ok(true) => None,
        failure => Some(failure.map(drop)),
    })
}

pub(crate) fn prove(claim: &mut Subject<'_>, bounds: Bounds) -> Outcome<Verdict> {
    let runtime = claim.bench.runtime;
    let names = parameters(&claim.real, runtime)?;
    let statement = Claim {
        inputs: names.len(),
        bounds,
        symbolic: &holds,
        real: &failure,
        is_the_function: true,
    };
    Ok(match statement.decide(claim)? {
        Finding::Proved(theorem) => Verdict::proved(theorem, &names, bounds),
        Finding::ProvedByCases(theorem, cases) => {
            Verdict::proved(theorem, &names, bounds).case_by_case(cases)
        }
        Finding::Refuted(values, answer) => Verdict::refuted(&names, values, answer.err().as_ref()),
        Finding::Unknown(refusal, sum) => {
            Verdict::unknown(refusal.explained(runtime)).checked_to(&names, bounds, sum)
        }
        Finding::FailedByChance(values, _) => {
            let refusal = Refusal::failed_by_chance(&case_of(&names, &values));
            Verdict::unknown(refusal.explained(runtime))
        }
        Finding::Contradicted(refusal) => Verdict::unknown(refusal.explained(runtime)),
    })
}

/// `exists` on real numbers: a search for a counterexample to the opposite claim.
pub(crate) fn exists(claim: &mut Subject<'_>) -> Outcome<bool> {
    let inputs = parameters(&claim.real, claim.bench.runtime)?.len();
    claim.minds_indexes = true;
    let opposite = Claim {
        inputs,
        bounds: Bounds::default(),
        symbolic: &|claim, attempt, inputs| Ok(!holds(claim, attempt, inputs)?),
        real: &|claim, inputs| Ok(failure(claim, inputs)?.is_none().then_some(())),
        is_the_function: false,
    };
    Ok(!is_true(&opposite, claim)?)
}

/// `forall` on real numbers.
pub(crate) fn forall(claim: &mut Subject<'_>) -> Outcome<bool> {
    let inputs = parameters(&claim.real, claim.bench.runtime)?.len();
    claim.minds_indexes = true;
    let bounds = Bounds::default();
    is_true(
        &Claim { inputs, bounds, symbolic: &holds, real: &failure, is_the_function: true },
        claim,
    )
}

fn is_true<F>(statement: &Claim<'_, F>, subject: &mut Subject<'_>) -> Outcome<bool> {
    let refusal = match statement.decide(subject)? {
        Finding::Proved(_) | Finding::ProvedByCases(..) => return Ok(true),
        // One run that settles it is enough here, as nothing is said to be the smallest.
        Finding::Refuted(..) | Finding::FailedByChance(..) => return Ok(false),
        Finding::Unknown(refusal, _) | Finding::Contradicted(refusal) => refusal,
    };
    subject.bench.proofs.undecided.replace(Some(refusal.clone()));
    Err(refusal.into())
}

/// For every position with the rules of `empty`, and as many heaps.
pub(crate) fn prove_strategy(strategy: &mut Subject<'_>, empty: &Position) -> Outcome<Verdict> {
    let (rules, heaps, runtime) = (empty.rules(), empty.heaps().len(), strategy.bench.runtime);
    let position_of = |inputs: &[i64]| {
        empty.with_heaps(&inputs.iter().map(|heap| heap.cast_unsigned()).collect::<Vec<_>>())
    };
    let may_change_heaps = Cell::new(false);
    let claim = Claim {
        inputs: heaps,
        bounds: Bounds::default(),
        symbolic: &|strategy, attempt, heaps| {
            let needs_no_move = strategy.following(attempt, |machine| {
                Ok(!machine.allows(rules, heaps)? || machine.is_over(rules, heaps)?)
            })?;
            if needs_no_move == Some(true) {
                return Ok(true);
            }
            let position = Value::position(rules, heaps.to_vec());
            let Some(handed) = strategy.symbolic_position(attempt, &mut [position])? else {
                return Ok(false);
            };
            let is_good = strategy.following(attempt, |machine| {
                if machine.may_change_the_number_of_heaps(rules, heaps)? {
                    may_change_heaps.set(true);
                }
                Ok(machine.is_move(rules, heaps, &handed.stones)?
                    && (machine.is_losing(rules, &handed.stones)?
                        || machine.is_losing(rules, heaps)?))
            })?;
            Ok(is_good == Some(true))
        },
        real: &|strategy, inputs| {
            let position = position_of(inputs);
            if !rules.allows(position.heaps(), &*runtime.guard)?
                || position.is_over(&*runtime.guard)?
            {
                return Ok(None);
            }
            let handed = strategy.replay(|strategy| answer(strategy, &position));
            Ok(strategy::judge(&position, blame(handed, runtime)?, &*runtime.guard)?)
        },
        is_the_function: false,
    };
    let verdict = match claim.decide(strategy)? {
        Finding::Proved(theorem) | Finding::ProvedByCases(theorem, _) => {
            match may_change_heaps.get() {
                true => Verdict::proved_first_move(theorem, heaps),
                false => Verdict::proved_strategy(theorem, heaps),
            }
        }
        Finding::Refuted(inputs, flaw) => Verdict::flawed(position_of(&inputs), &flaw),
        Finding::Unknown(refusal, sum) => {
            Verdict::unknown(refusal.explained(runtime)).checked_to_stones(sum)
        }
        Finding::FailedByChance(inputs, flaw) => {
            let position = position_of(&inputs);
            Verdict::flawed(position.clone(), &flaw).by_chance(&position)
        }
        Finding::Contradicted(refusal) => Verdict::unknown(refusal.explained(runtime)),
    };
    Ok(verdict.under(rules))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::{Cell, Host, Options, Output, Session};

    /// True, and beyond what is known of a product.
    const BY_CASES: &str = "|n| n * n >= 20 * n - 100";

    struct Silent;

    impl Host for Silent {
        fn output(&self, _: Output) {}
    }

    /// Decides a claim about 0 to 999 that is `followed` in the evaluator but is `witnessed` in rhai, as a
    /// fault in the evaluator would have it. Gives the finding, and the contradictions that were counted.
    fn decide(followed: &str, witnessed: fn(i64) -> bool) -> (Finding<()>, u64) {
        let mut session = Session::new(Rc::new(Silent), &Options::default());
        session.run(&Cell::new(&format!("let claim = {followed};"))).unwrap();
        let function = session.scope.get_value("claim").unwrap();
        let mut subject =
            Subject::new(session.interpreter.bench(), &session.global, function).unwrap();
        let claim = Claim {
            inputs: 1,
            bounds: Bounds { low: 0, high: Some(999) },
            symbolic: &holds,
            real: &|_, inputs| Ok((!witnessed(inputs[0])).then_some(())),
            is_the_function: true,
        };
        (claim.decide(&mut subject).unwrap(), session.interpreter.proofs.contradictions.get())
    }

    #[test]
    fn a_claim_is_proved_where_the_witness_agrees() {
        assert!(matches!(decide("|n| n >= 0", |_| true), (Finding::Proved(_), 0)));
        assert!(matches!(decide(BY_CASES, |_| true), (Finding::ProvedByCases(_, 1000), 0)));
    }

    #[test]
    fn nothing_is_decided_where_the_witness_disagrees() {
        assert!(matches!(decide("|n| n >= 0", |_| false), (Finding::Contradicted(_), 1)));
        assert!(matches!(decide("|n| n < 5", |_| true), (Finding::Contradicted(_), 1)));
    }

    #[test]
    fn a_proof_case_by_case_is_witnessed_too() {
        assert!(matches!(decide(BY_CASES, |n| n < 300), (Finding::Contradicted(_), 1)));
    }
}
