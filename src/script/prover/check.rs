//! `check_up_to` and `check_strategy`. The evaluator settles the cases that go well, and rhai the rest.

use rhai::{Dynamic, FnPtr, GlobalRuntimeState};

use super::judging::{answer, blame, parameters, truth_or_verdict};
use super::refusal::Refusal;
use super::subject::Bench;
use crate::game::order::SmallestFirst;
use crate::game::{self, Context, Position, strategy};
use crate::script::explain;
use crate::script::lower::{Program, Purpose, Shortcut};
use crate::script::sandbox::Outcome;
use crate::script::sandbox::callback::Callback;
use crate::view::verdict::{Verdict, case_of};

/// The most cases in one check.
const MAX_CASES: u64 = 100_000_000;

/// What leaves a case open: an `exists` with no answer, or a number beyond a script's.
fn left_open(error: &rhai::EvalAltResult) -> Option<Refusal> {
    if explain::is_overflow(error) { Some(Refusal::of(error)) } else { Refusal::inside(error) }
}

pub(crate) fn check_up_to(
    Bench { engine, runtime, proofs }: Bench<'_>,
    global: &GlobalRuntimeState,
    function: FnPtr,
    (low, high): (i64, i64),
) -> Outcome<Verdict> {
    let program = Program::new(engine, runtime, global, Purpose::Answer);
    let mut shortcut = Shortcut::to(&program, &function);
    let mut claim = Callback::new(engine, global, function);
    let (names, width) = (parameters(&claim, runtime)?, high.abs_diff(low));
    let cases = SmallestFirst::count_within(names.len(), width, MAX_CASES)
        .ok_or(game::Error::TooManyPositions { limit: MAX_CASES })?;
    let draws = runtime.random.borrow().calls;
    let (mut tuples, mut values, mut done) =
        (SmallestFirst::new(names.len(), width), Vec::new(), 0);
    while let Some(steps) = tuples.advance() {
        runtime.guard.progress(done, cases);
        done += 1;
        values.clear();
        values.extend(steps.iter().map(|&step| low + step.cast_signed()));
        if shortcut.holds_for(&values)? {
            continue;
        }
        let earlier = proofs.undecided.take();
        let (answer, doubts) =
            runtime.doubts.during(|| claim.call(values.iter().copied().map(Dynamic::from)));
        let answer = answer.and_then(|answer| truth_or_verdict(&answer));
        let refusal =
            proofs.undecided.replace(earlier).or_else(|| left_open(answer.as_ref().err()?));
        let refusal = refusal.or_else(|| doubts.has_caught_a_limit.then(Refusal::caught_a_limit));
        if let Some(refusal) = refusal {
            return Ok(Verdict::unknown(refusal.explained(runtime)).stuck_at(&names, &values));
        }
        match blame(answer, runtime)? {
            Ok(true) => {}
            failure => {
                let case = case_of(&names, &values);
                let verdict = Verdict::refuted(&names, values, failure.err().as_ref());
                let has_drawn = runtime.random.borrow().calls != draws;
                return Ok(if has_drawn { verdict.by_chance(&case) } else { verdict });
            }
        }
    }
    Ok(Verdict::checked(&names, low, high, cases))
}

pub(crate) fn check_strategy(
    Bench { engine, runtime, .. }: Bench<'_>,
    global: &GlobalRuntimeState,
    function: FnPtr,
    empty: &Position,
    max: u64,
) -> Outcome<Verdict> {
    let program = Program::new(engine, runtime, global, Purpose::Answer);
    let mut shortcut = Shortcut::to(&program, &function);
    let (mut in_rhai, mut latest) = (Callback::new(engine, global, function), empty.clone());
    let draws = runtime.random.borrow().calls;
    let check = strategy::check(empty, max, &*runtime.guard, |position| {
        if let Some(handed) = shortcut.answer_at(position)? {
            return Ok(Ok(handed));
        }
        latest = position.clone();
        blame(answer(&mut in_rhai, position), runtime)
    });
    let verdict = match check {
        Ok(check) => {
            let verdict = Verdict::of_strategy(check, empty.heaps().len(), max);
            match verdict.position.clone().filter(|_| runtime.random.borrow().calls != draws) {
                Some(position) => verdict.by_chance(&position),
                None => verdict,
            }
        }
        Err(error) => {
            let refusal = left_open(&error).ok_or(error)?;
            Verdict::unknown(refusal.explained(runtime)).stuck_at_position(&latest)
        }
    };
    Ok(verdict.under(empty.rules()))
}
