//! `solve`, and `period` for a student's own rules.

use std::rc::Rc;

use super::refusal::Refusal;
use super::subject::Bench;
use super::{Attempt, Attempted, attempt};
use crate::game::order::SmallestFirst;
use crate::game::period::Repetition;
use crate::game::survey::{Effort, Topic};
use crate::game::{Position, Rules, search};
use crate::proof::{self, Digits, Limit, Number, Prover, Question, Set, Solution};
use crate::pure::{Exit, Flow, Library, Machine, Reason};
use crate::script::explain;
use crate::script::sandbox::Outcome;
use crate::view::findings::Findings;
use crate::view::solution::Solved;
use crate::view::verdict::{Verdict, WhyUnknown};

/// How many of the smallest positions are searched with real numbers too, and for how many steps.
const CONFIRMED: usize = 40;
const CONFIRMING_STEPS: u64 = 16_000_000;
/// A table of replies is looked for only beside a formula this short.
const SHORT_FORMULA: usize = 120;
/// The heaps whose Grundy numbers are looked at for a period.
const PERIOD_REACH: u64 = 4_096;

/// Who wins every position with the rules of `empty`, and as many heaps.
pub(crate) fn solve(bench: Bench<'_>, library: &dyn Library, empty: &Position) -> Outcome<Verdict> {
    let verdict = match attempt(bench, |attempt| solved(bench, library, attempt, empty))? {
        Attempted::Done(solved) => Verdict::solved(solved),
        Attempted::Refused(refusal) => Verdict::unsolved(findings(bench, empty, &refusal)?),
    };
    Ok(verdict.under(empty.rules()))
}

fn findings(bench: Bench<'_>, empty: &Position, refusal: &Refusal) -> Outcome<Findings> {
    let (runtime, guard) = (bench.runtime, &bench.runtime.guard);
    let survey =
        runtime.silently(|| search::survey(empty, Topic::Winner, Effort::Thorough, &**guard))?;
    let prover = Prover::new(Rc::clone(guard) as _, Rc::default(), Digits::Binary);
    let guess = prover.guess(&survey)?;
    // A mistake that has really happened is plainer than whatever the proof made of it.
    let why = match &survey.mistake {
        Some(mistake) => WhyUnknown { reason: mistake.into(), place: None },
        None => refusal.explained(runtime),
    };
    Ok(Findings { empty: empty.clone(), survey, guess, why })
}

fn solved(
    bench: Bench<'_>,
    library: &dyn Library,
    attempt: &Attempt,
    empty: &Position,
) -> Outcome<Solved> {
    let (rules, heaps, prover) = (empty.rules(), empty.heaps().len(), &attempt.prover);
    let solved = solving(bench, library, attempt, |machine| {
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
    confirm(bench, empty, &solved.solution)?;
    Ok(solved)
}

/// What `work` gives. A limit that is no step of solving a game comes with advice about claims, which
/// is left off.
fn solving<T>(
    bench: Bench<'_>,
    library: &dyn Library,
    attempt: &Attempt,
    work: impl FnOnce(&mut Machine<'_, Number>) -> Flow<T>,
) -> Outcome<T> {
    let mut has_an_obstacle = false;
    let result = attempt.following(bench, library, |machine| {
        let result = work(machine);
        has_an_obstacle = machine.culprit().obstacle.is_some();
        result
    });
    match result {
        Ok(value) => Ok(value.ok_or_else(|| Refusal::from(Reason::CannotFollow).without_advice())?),
        Err(error) => Err(match Refusal::inside(&error) {
            Some(refusal) if !has_an_obstacle => refusal.without_advice().into(),
            _ => error,
        }),
    }
}

/// Compares a solution of who wins with a search of the smallest positions.
pub(super) fn confirm(bench: Bench<'_>, empty: &Position, solution: &Solution) -> Outcome<()> {
    let (runtime, guard) = (bench.runtime, &*bench.runtime.guard);
    witness(bench, empty.rules(), |rules| {
        for heaps in SmallestFirst::new(empty.heaps().len(), CONFIRMED as u64).take(CONFIRMED) {
            let is_losing = rules.allows(&heaps, guard)?
                && runtime.searcher.is_losing(&rules.position(&heaps)?, guard)?;
            if is_losing != solution.set().contains_heaps(&heaps) {
                return Ok(false);
            }
        }
        Ok(true)
    })
}

/// Refuses unless a search `agrees` with what was proved, or takes too long. It asks the student's own
/// function, in rhai, as an independent witness.
pub(super) fn witness(bench: Bench<'_>, rules: &Rules, agrees: impl FnOnce(&Rules) -> Outcome<bool>) -> Outcome<()> {
    // What the rules remember may have come from the evaluator.
    let ask = || bench.runtime.silently(|| agrees(&rules.afresh()));
    match bench.proofs.witnessing(|| bench.runtime.guard.within(CONFIRMING_STEPS, ask)) {
        Some(Ok(false)) => Err(Refusal::from(Limit::Inconsistent).into()),
        Some(Err(error)) if !explain::says_nothing(&error) => Err(error),
        Some(_) | None => Ok(()),
    }
}

/// Whether the Grundy numbers of one heap repeat, or why that could not be told.
pub(crate) fn period(
    bench: Bench<'_>,
    library: &dyn Library,
    rules: &Rules,
) -> Outcome<Result<Repetition, WhyUnknown>> {
    let attempted = attempt(bench, |attempt| {
        let grundy = solving(bench, library, attempt, |machine| {
            machine.solution(rules, 1, Question::Grundy)
        })?;
        repetition(attempt, &grundy)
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
