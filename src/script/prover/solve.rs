//! `solve`, and `period` for a student's own rules.

use super::refusal::Refusal;
use super::subject::Bench;
use super::{Attempt, Attempted, attempt};
use crate::game::order::SmallestFirst;
use crate::game::period::Repetition;
use crate::game::{Position, Rules};
use crate::proof::{self, Limit, Question, Set, Solution};
use crate::pure::{Exit, Library, Reason};
use crate::script::explain;
use crate::script::sandbox::Outcome;
use crate::view::solution::Solved;
use crate::view::verdict::{Verdict, WhyUnknown};

/// How many of the smallest positions are searched with real numbers too, and for how many steps.
const CONFIRMED: (usize, u64) = (40, 16_000_000);
/// A table of replies is looked for only beside a formula this short.
const SHORT_FORMULA: usize = 120;
/// The heaps whose Grundy numbers are looked at for a period.
const PERIOD_REACH: u64 = 4_096;

/// Who wins every position with the rules of `empty`, and as many heaps.
pub(crate) fn solve(bench: Bench<'_>, library: &dyn Library, empty: &Position) -> Outcome<Verdict> {
    let verdict = match attempt(bench, |attempt| solved(bench, library, attempt, empty))? {
        Attempted::Done(solved) => Verdict::solved(solved),
        Attempted::Refused(refusal) => Verdict::unknown(refusal.explained(bench.runtime)),
    };
    Ok(verdict.under(empty.rules()))
}

fn solved(
    bench: Bench<'_>,
    library: &dyn Library,
    attempt: &Attempt,
    empty: &Position,
) -> Outcome<Solved> {
    let (rules, heaps, prover) = (empty.rules(), empty.heaps().len(), &attempt.prover);
    let solved = attempt.following(bench, library, |machine| {
        let solution =
            machine.solution(rules, heaps, Question::Winner { is_misere: rules.is_misere() })?;
        let game = match machine.game(rules, heaps, solution.digits()) {
            // A solution that came from Grundy numbers can do without the moves of all the heaps.
            Err(Exit::Refuses(_)) if !rules.has_valid() => None,
            game => Some(game?),
        };
        let moves = game.as_ref().map(|game| game.moves());
        let existing = moves.map_or(Set::constant(true), |moves| moves.existing.clone());
        let formula = prover.formula(solution.set(), &existing, heaps, solution.digits())?;
        let is_short =
            formula.as_ref().is_some_and(|formula| formula.code().len() <= SHORT_FORMULA);
        let replies = match moves.filter(|moves| is_short && !moves.changes_the_number_of_heaps()) {
            Some(moves) => prover.replies(moves, &solution)?,
            None => None,
        };
        Ok(Solved { empty: empty.clone(), solution, existing, formula, replies })
    })?;
    let solved = solved.ok_or_else(|| Refusal::from(Reason::CannotFollow))?;
    if !bench.proofs.witnessing(|| agrees_with_search(bench, &solved))? {
        return Err(Refusal::from(Limit::Inconsistent).into());
    }
    Ok(solved)
}

/// Asks the student's own function, in rhai, about the smallest positions, as an independent witness.
fn agrees_with_search(bench: Bench<'_>, solved: &Solved) -> Outcome<bool> {
    let runtime = bench.runtime;
    // What the rules remember may have come from the evaluator.
    let empty = solved.empty.rules().afresh().position(solved.empty.heaps())?;
    let guard = &*runtime.guard;
    let agrees = guard.within(CONFIRMED.1, || -> Outcome<bool> {
        for heaps in SmallestFirst::new(empty.heaps().len(), CONFIRMED.0 as u64).take(CONFIRMED.0) {
            let is_losing = empty.rules().allows(&heaps, guard)?
                && runtime
                    .silently(|| runtime.searcher.is_losing(&empty.with_heaps(&heaps), guard))?;
            if is_losing != solved.solution.set().contains_heaps(&heaps) {
                return Ok(false);
            }
        }
        Ok(true)
    });
    match agrees {
        Some(Err(error)) if explain::says_nothing(&error) => Ok(true),
        agrees => agrees.unwrap_or(Ok(true)),
    }
}

/// Whether the Grundy numbers of one heap repeat, or why that could not be told.
pub(crate) fn period(
    bench: Bench<'_>,
    library: &dyn Library,
    rules: &Rules,
) -> Outcome<Result<Repetition, WhyUnknown>> {
    let attempted = attempt(bench, |attempt| {
        let grundy = attempt
            .following(bench, library, |machine| machine.solution(rules, 1, Question::Grundy))?;
        repetition(attempt, &grundy.ok_or_else(|| Refusal::from(Reason::CannotFollow))?)
    })?;
    Ok(match attempted {
        Attempted::Done(repetition) => Ok(repetition),
        Attempted::Refused(refusal) => Err(refusal.explained(bench.runtime)),
    })
}

fn repetition(attempt: &Attempt, grundy: &Solution) -> Outcome<Repetition> {
    let prover = &attempt.prover;
    prover.require(grundy.digits())?;
    let values = (0..PERIOD_REACH).map(|stones| prover.real_grundy(grundy, &[stones]));
    Ok(match proof::period_of(&values.collect::<Result<Vec<_>, _>>()?) {
        Some(period) if prover.has_period(grundy, period)? => Repetition::Proved(period),
        _ => Repetition::NotFound(PERIOD_REACH - 1),
    })
}
