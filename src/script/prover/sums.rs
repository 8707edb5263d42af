//! What is proved or guessed about each heap of a sum, and `period` for a student's own rules.

use super::refusal::Refusal;
use super::solve::{solving, witness};
use super::subject::Bench;
use super::{Attempt, Attempted, attempt};
use crate::game::period::Repetition;
use crate::game::survey::{Effort, Topic};
use crate::game::{Position, Rules, search};
use crate::proof::{
    GrundyFormula, HeapArgument, HeapNumbers, Number, Numbering, ProvedNumbers, Prover, Question,
    Search,
};
use crate::pure::{Flow, Library, Machine};
use crate::script::sandbox::Outcome;
use crate::view::sums::Example;
use crate::view::verdict::WhyUnknown;

/// The heaps whose Grundy numbers are searched with real numbers too. A larger one might ask the theorem.
const CONFIRMED: u64 = 30;
/// The longest period that tables are looked for.
const MAX_PERIOD: u64 = 60;
const MAX_EXAMPLE_HEAPS: u64 = 14;
/// The steps for finding the move of an example.
const EXAMPLE_STEPS: u64 = 2_000_000;

/// What has been proved of each heap of a sum.
pub(super) struct Parts {
    pub(super) numbers: Vec<ProvedNumbers>,
    /// The tables of each part, if every part has them.
    pub(super) arguments: Option<Vec<HeapArgument>>,
}

impl Parts {
    fn new(all: Vec<(ProvedNumbers, Option<HeapArgument>)>) -> Self {
        let (numbers, arguments): (_, Vec<_>) = all.into_iter().unzip();
        Self { numbers, arguments: arguments.into_iter().collect() }
    }

    pub(super) fn have_formulas(&self) -> bool {
        let has_one = |part: &ProvedNumbers| {
            part.get().formula.as_ref().and_then(GrundyFormula::closure).is_some()
        };
        self.numbers.iter().all(has_one)
    }
}

/// `parts` are those of `rules`.
pub(super) fn proved(
    bench: Bench<'_>,
    library: &dyn Library,
    rules: &Rules,
    parts: &[Rules],
) -> Outcome<Result<Parts, Refusal>> {
    let mut proved = Vec::new();
    for (heap, part) in parts.iter().enumerate() {
        match attempt(bench, |attempt| numbers(bench, library, attempt, part, rules.minds_order()))?
        {
            Attempted::Done(numbers) => {
                let argument = argument(bench, library, &part.normal(), &numbers)?;
                proved.push((numbers, argument));
            }
            Attempted::Refused(refusal) if parts.len() == 1 => return Ok(Err(refusal)),
            Attempted::Refused(refusal) => return Ok(Err(refusal.in_the_game_of(heap))),
        }
    }
    Ok(Ok(Parts::new(proved)))
}

/// The tables for one heap. Numbers that have a long period have no short ones, and nor have those that
/// rise for ever, unless they rise as in Nim.
fn argument(
    bench: Bench<'_>,
    library: &dyn Library,
    rules: &Rules,
    numbers: &ProvedNumbers,
) -> Outcome<Option<HeapArgument>> {
    let is_short =
        matches!(numbers.repetition(), Repetition::Proved(period) if period.length <= MAX_PERIOD);
    if !is_short && numbers.get().formula != Some(GrundyFormula::of_nim()) {
        return Ok(None);
    }
    if_it_can_be_had(bench, library, |machine, prover| {
        let grundy = machine.solution(rules, 1, Question::Grundy)?;
        let game = machine.game(rules, 1, grundy.digits())?;
        Ok(prover.heap_argument(game.moves(), &grundy)?)
    })
}

/// The parts of a solved game whose rules are for the whole position, if each heap is a game of its own.
pub(super) fn hidden(
    bench: Bench<'_>,
    library: &dyn Library,
    empty: &Position,
) -> Outcome<Option<Parts>> {
    let (rules, heaps) = (empty.rules(), empty.heaps().len());
    if_it_can_be_had(bench, library, |machine, prover| {
        let winner = machine.solution(rules, heaps, Question::Winner { is_misere: false })?;
        let whole = machine.game(rules, heaps, prover.digits())?;
        let Some(games) = whole.heap_by_heap(prover)? else { return Ok(None) };
        let (mut solutions, mut parts) = (Vec::new(), Vec::new());
        for game in games {
            let Search::Solved(grundy) =
                prover.search(&game, Question::Grundy, &mut || Ok(None))?
            else {
                return Ok(None);
            };
            parts.push((prover.numbers_of(&grundy)?, prover.heap_argument(game.moves(), &grundy)?));
            solutions.push(grundy);
        }
        // So the theorem is only said in another way, and nothing rests on how the game was taken apart.
        Ok(prover.is_by_grundy(&winner, &solutions)?.then(|| Parts::new(parts)))
    })
}

/// For work that only adds to a theorem, so that a refusal is no loss.
fn if_it_can_be_had<T>(
    bench: Bench<'_>,
    library: &dyn Library,
    work: impl Fn(&mut Machine<'_, Number>, &Prover) -> Flow<Option<T>>,
) -> Outcome<Option<T>> {
    let found = attempt(bench, |attempt| {
        solving(bench, library, attempt, |machine| work(machine, &attempt.prover))
    })?;
    Ok(if let Attempted::Done(found) = found { found } else { None })
}

/// A small position that can be won, with a winning move, if that is quick to find.
pub(super) fn example(
    bench: Bench<'_>,
    empty: &Position,
    numbering: &Numbering,
) -> Outcome<Option<Example>> {
    let (runtime, heaps) = (bench.runtime, empty.heaps().len() as u64);
    if numbering.is_misere || !(2..=MAX_EXAMPLE_HEAPS).contains(&heaps) {
        return Ok(None);
    }
    let positions =
        (3..CONFIRMED).map(|first| (0..heaps).map(|heap| first + 2 * heap).collect::<Vec<_>>());
    let is_won = |heaps: &Vec<u64>| numbering.is_losing(heaps) == Some(false);
    let Some(given) = positions.into_iter().find(is_won) else { return Ok(None) };
    let given = empty.with_heaps(&given);
    let search = || runtime.silently(|| given.best_move(&*runtime.guard));
    let Some(handed) = runtime.guard.within(EXAMPLE_STEPS, search).transpose()? else {
        return Ok(None);
    };
    let with_numbers =
        |position: Position| numbering.values(position.heaps()).map(|numbers| (position, numbers));
    Ok(with_numbers(given).zip(with_numbers(handed)).map(|both| Example(both.into())))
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
