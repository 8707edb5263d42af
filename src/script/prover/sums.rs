//! What is proved or guessed about each heap of a sum, and `period` for a student's own rules.

use super::refusal::Refusal;
use super::solve::{solving, witness};
use super::subject::Bench;
use super::{Attempt, Attempted, attempt};
use crate::game::period::Repetition;
use crate::game::survey::{Effort, Topic};
use crate::game::{Rules, search};
use crate::proof::{GrundyFormula, HeapNumbers, Numbering, ProvedNumbers, Question, SumTheorem};
use crate::pure::Library;
use crate::script::sandbox::Outcome;
use crate::view::verdict::WhyUnknown;

/// The heaps whose Grundy numbers are searched with real numbers too. A larger one might ask the theorem.
const CONFIRMED: u64 = 30;

/// `parts` are those of `rules`.
pub(super) fn theorem(
    bench: Bench<'_>,
    library: &dyn Library,
    rules: &Rules,
    parts: &[Rules],
) -> Outcome<Result<SumTheorem, Refusal>> {
    let mut proved = Vec::new();
    for part in parts {
        match attempt(bench, |attempt| numbers(bench, library, attempt, part, rules.minds_order()))?
        {
            Attempted::Done(numbers) => proved.push(numbers),
            Attempted::Refused(refusal) => return Ok(Err(refusal)),
        }
    }
    Ok(Ok(SumTheorem::new(rules, proved)))
}

/// Whether the Grundy numbers of one heap repeat, or why that could not be told.
pub(crate) fn period(
    bench: Bench<'_>,
    library: &dyn Library,
    rules: &Rules,
) -> Outcome<Result<Repetition, WhyUnknown>> {
    Ok(match attempt(bench, |attempt| numbers(bench, library, attempt, rules, false))? {
        Attempted::Done(numbers) => Ok(numbers.repetition()),
        Attempted::Refused(refusal) => Err(refusal.explained(bench.runtime)),
    })
}

fn numbers(
    bench: Bench<'_>,
    library: &dyn Library,
    attempt: &Attempt,
    rules: &Rules,
    is_beside_others: bool,
) -> Outcome<ProvedNumbers> {
    let numbers = solving(bench, library, attempt, |machine| {
        if let Some(numbers) = attempt.prover.numbers_by_period(rules)? {
            return Ok(numbers);
        }
        if is_beside_others {
            machine.require_one_heap(rules)?;
        }
        Ok(attempt.prover.numbers_of(&machine.solution(rules, 1, Question::Grundy)?)?)
    })?;
    witness(bench, rules, |rules| {
        for stones in 0..=CONFIRMED {
            let found = rules.position(&[stones])?.grundy(&*bench.runtime.guard)?;
            if numbers.get().value(stones) != Some(found) {
                return Ok(false);
            }
        }
        Ok(true)
    })?;
    Ok(numbers)
}

/// The first Grundy numbers of each part by a plain search, and formulas that seem to give them.
pub(super) fn guessed(bench: Bench<'_>, rules: &Rules, parts: &[Rules]) -> Outcome<Numbering> {
    let effort = if parts.len() == 1 { Effort::Thorough } else { Effort::Glance };
    let numbers = |part: &Rules| -> Outcome<HeapNumbers> {
        let survey = search::survey(&part.empty(1)?, Topic::Grundy, effort, &*bench.runtime.guard)?;
        let first = survey.first_values();
        let formula = GrundyFormula::guessed(&first).filter(|_| survey.mistake.is_none());
        Ok(HeapNumbers { first, formula })
    };
    Ok(Numbering {
        parts: parts.iter().map(numbers).collect::<Outcome<_>>()?,
        is_misere: rules.is_misere(),
    })
}
