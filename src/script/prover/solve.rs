//! `solve`: a theorem if one can be proved, and otherwise what a search finds.

use std::rc::Rc;

use super::refusal::Refusal;
use super::subject::Bench;
use super::{Attempt, Attempted, attempt, sums};
use crate::game::order::SmallestFirst;
use crate::game::survey::{Effort, Topic};
use crate::game::{Position, Rules, search};
use crate::proof::{
    Argument, Digits, Formula, Limit, MoveSets, Number, Numbering, Prover, Set, Solution,
    SumTheorem, Winner,
};
use crate::pure::{Exit, Flow, Library, Machine, Reason};
use crate::script::explain;
use crate::script::sandbox::Outcome;
use crate::view::findings::Findings;
use crate::view::solution::Solved;
use crate::view::sums::SolvedSum;
use crate::view::verdict::{Verdict, WhyUnknown};

/// How many of the smallest positions are searched with real numbers too, and for how many steps.
const CONFIRMED: usize = 40;
const CONFIRMING_STEPS: u64 = 16_000_000;
/// Grundy numbers say a theorem more plainly than a formula that is longer than this.
const SHORT_FORMULA: usize = 70;
/// A formula that lists more positions than this may have missed a pattern.
const FEW_LISTED: usize = 4;
/// A formula names its heaps a to z. With more, it takes a position.
const MAX_NAMED: usize = 26;
/// For any number of heaps, the first forms and the picture have this many.
const HEAPS_SHOWN: usize = 2;

type Solving = Outcome<Result<Verdict, Refusal>>;

/// Who wins every position with so many heaps, or with any number.
pub(crate) fn solve(
    bench: Bench<'_>,
    library: &dyn Library,
    rules: &Rules,
    heaps: Option<usize>,
) -> Outcome<Verdict> {
    let task = Task { bench, library, empty: rules.empty(heaps.unwrap_or(HEAPS_SHOWN))?, heaps };
    let verdict = match task.proved()? {
        Ok(verdict) => verdict,
        Err(refusal) => Verdict::unsolved(bench.runtime.silently(|| task.findings(&refusal))?),
    };
    Ok(verdict.under(rules))
}

struct Task<'a> {
    bench: Bench<'a>,
    library: &'a dyn Library,
    /// It has the rules, and the number of heaps that are shown.
    empty: Position,
    heaps: Option<usize>,
}

impl Task<'_> {
    fn proved(&self) -> Solving {
        let rules = self.empty.rules();
        let (parts, heaps) = match (rules.parts(), self.heaps) {
            (None, None) => return Ok(Err(Refusal::no_grundy_numbers())),
            (None, Some(_)) => return self.with_no_known_parts(),
            (Some(parts), Some(heaps)) if parts.len() == 1 => (parts, heaps),
            (Some(parts), _) => return self.as_a_sum(&parts),
        };
        // A few heaps have a plainer theorem of their own, and for Nim the XOR is what has to be proved.
        if heaps > 2 && !rules.has_nim_moves() {
            return match self.as_a_sum(&parts)? {
                Err(refusal) if !refusal.is_a_contradiction() => self.as_a_whole(),
                sum => Ok(sum),
            };
        }
        let is_plain = |whole: &Verdict| match heaps == 1 || rules.is_misere() {
            true => has_a_formula(whole),
            false => self.is_short_and_explained(whole),
        };
        let whole = self.as_a_whole()?;
        if let Ok(whole) = &whole
            && heaps == 1
            && let Some(explained) = self.explained_as_a_sum(whole, &parts)?
        {
            return Ok(Ok(explained));
        }
        // The Grundy numbers of a student's rules are harder to find than who wins one heap.
        if whole.as_ref().map_or_else(Refusal::is_a_contradiction, is_plain)
            || (heaps == 1 && !rules.kind().is_built_in())
        {
            return Ok(whole);
        }
        Ok(match self.as_a_sum(&parts)? {
            Ok(sum) if whole.is_err() || has_a_formula(&sum) => Ok(sum),
            _ => whole,
        })
    }

    /// Rules for a whole position may turn out to be several games side by side.
    fn with_no_known_parts(&self) -> Solving {
        let whole = self.as_a_whole()?;
        let is_plain = whole.as_ref().is_ok_and(|whole| self.is_short_and_explained(whole));
        if is_plain || whole.is_err() || self.empty.rules().is_misere() || self.heaps == Some(1) {
            return Ok(whole);
        }
        Ok(match sums::hidden(self.bench, self.library, &self.empty)? {
            Some(parts) if parts.have_formulas() => {
                Ok(Verdict::solved_sum(self.solved_sum(parts)?))
            }
            _ => whole,
        })
    }

    /// Otherwise Grundy numbers may say the theorem better.
    fn is_short_and_explained(&self, verdict: &Verdict) -> bool {
        verdict.answer.as_ref().is_some_and(|answer| {
            answer.formula().is_some_and(|formula| formula.len() <= SHORT_FORMULA)
                && answer.reasons(self.bench.runtime.lang.get()).is_some()
        })
    }

    /// A heap that splits becomes a sum, so the theorem for one heap may have its reasons in Grundy numbers.
    fn explained_as_a_sum(&self, whole: &Verdict, parts: &[Rules]) -> Outcome<Option<Verdict>> {
        let lang = self.bench.runtime.lang.get();
        let one_heap = whole.answer.clone();
        if !one_heap.as_ref().is_some_and(|one| one.may_split() && one.reasons(lang).is_none()) {
            return Ok(None);
        }
        let parts = sums::proved(self.bench, self.library, self.empty.rules(), parts)?;
        let Some(parts) = parts.ok().filter(|parts| parts.arguments.is_some()) else {
            return Ok(None);
        };
        let mut explained = whole.clone();
        explained.answer = Some(Rc::new(SolvedSum { one_heap, ..self.solved_sum(parts)? }));
        Ok(Some(explained))
    }

    fn as_a_whole(&self) -> Solving {
        Ok(
            match attempt(self.bench, |attempt| {
                solved(self.bench, self.library, attempt, &self.empty)
            })? {
                Attempted::Done(solved) => Ok(Verdict::solved(solved)),
                Attempted::Refused(refusal) => Err(refusal),
            },
        )
    }

    fn as_a_sum(&self, parts: &[Rules]) -> Solving {
        Ok(match sums::proved(self.bench, self.library, self.empty.rules(), parts)? {
            Ok(parts) => Ok(Verdict::solved_sum(self.solved_sum(parts)?)),
            Err(refusal) => Err(refusal),
        })
    }

    fn solved_sum(&self, parts: sums::Parts) -> Outcome<SolvedSum> {
        let theorem = SumTheorem::new(self.empty.rules(), parts.numbers);
        let example = sums::example(self.bench, &self.empty, theorem.numbering())?;
        let (empty, heaps, arguments) = (self.empty.clone(), self.named_heaps(), parts.arguments);
        Ok(SolvedSum { empty, heaps, theorem, arguments, example, one_heap: None })
    }

    fn named_heaps(&self) -> Option<usize> {
        self.heaps.filter(|&heaps| heaps <= MAX_NAMED)
    }

    fn findings(&self, refusal: &Refusal) -> Outcome<Findings> {
        let (runtime, rules, heaps) = (self.bench.runtime, self.empty.rules(), self.named_heaps());
        let parts = rules.parts().filter(|_| self.heaps != Some(1));
        let numbering = parts.map(|parts| sums::guessed(self.bench, rules, &parts)).transpose()?;
        let has_a_sum =
            numbering.as_ref().is_some_and(|numbering| numbering.closure(heaps).is_some());

        // Where the Grundy numbers are known, they say more than a search of whole positions.
        let effort = if numbering.is_some() { Effort::Glance } else { Effort::Thorough };
        let survey = search::survey(&self.empty, Topic::Winner, effort, &*runtime.guard)?;
        let prover = Prover::new(Rc::clone(&runtime.guard) as _, Rc::default(), Digits::Binary);
        let guess = if has_a_sum || heaps.is_none() { None } else { prover.guess(&survey)? };
        // A mistake that has really happened is plainer than whatever the proof made of it.
        let why = match &survey.mistake {
            Some(mistake) => WhyUnknown { reason: mistake.into(), place: None },
            None => refusal.explained(runtime),
        };
        Ok(Findings { empty: self.empty.clone(), heaps, survey, numbering, guess, why })
    }
}

fn has_a_formula(verdict: &Verdict) -> bool {
    verdict.answer.as_ref().is_some_and(|answer| answer.formula().is_some())
}

fn solved(
    bench: Bench<'_>,
    library: &dyn Library,
    attempt: &Attempt,
    empty: &Position,
) -> Outcome<Solved> {
    let (rules, heaps, prover) = (empty.rules(), empty.heaps().len(), &attempt.prover);
    let is_nim = heaps > 2 && rules.has_nim_moves() && !rules.is_misere();
    let solved = solving(bench, library, attempt, |machine| {
        let winner = machine.winner(rules, heaps)?;
        let game = match machine.game(rules, heaps, winner.digits()) {
            // A solution that came from Grundy numbers can do without the moves of all the heaps.
            Err(Exit::Refuses(_)) if !rules.has_valid() => None,
            game => Some(game?),
        };
        let moves = game.as_ref().map(|game| game.moves());
        let existing = moves.map_or(Set::constant(true), |moves| moves.existing.clone());
        let formula = match &winner {
            Winner::Set(solution) => {
                let formula =
                    prover.formula(solution.set(), &existing, heaps, solution.digits())?;
                bench.runtime.silently(|| plainer(formula, bench, prover, empty, solution))?
            }
            Winner::Folded(folded) => {
                prover.folded_formula(folded.fold(), folded.set(), &existing, heaps)?
            }
        };
        let argument = match (moves.filter(|_| !is_nim), &winner) {
            (Some(moves), Winner::Set(solution)) => {
                prover.argument(moves, formula.as_ref(), solution.set())?
            }
            (Some(moves), Winner::Folded(folded)) => prover.folded_argument(moves, folded)?,
            (None, _) => Argument::default(),
        };
        let may_split = moves.is_none_or(MoveSets::changes_the_number_of_heaps);
        let empty = empty.clone();
        Ok(Solved { empty, winner, existing, formula, argument, may_split, nim_example: None })
    })?;
    confirm(bench, empty, &solved.winner)?;
    let nim_example =
        if is_nim { sums::example(bench, empty, &Numbering::of_nim())? } else { None };
    Ok(Solved { nim_example, ..solved })
}

/// The examples for a proved formula come mostly from far out. In a game that ends at some goal, the
/// pattern is before that, where a search sees it.
fn plainer(
    formula: Option<Formula>,
    bench: Bench<'_>,
    prover: &Prover,
    empty: &Position,
    solution: &Solution,
) -> Flow<Option<Formula>> {
    if formula.as_ref().is_some_and(|formula| formula.listed() <= FEW_LISTED)
        || empty.rules().kind().is_built_in()
    {
        return Ok(formula);
    }
    let survey = search::survey(empty, Topic::Winner, Effort::Glance, &*bench.runtime.guard)?;
    let Some(guess) = prover.guess(&survey)? else { return Ok(formula) };
    let proved = prover.proved_guess(&guess, solution.set(), solution.digits())?;
    Ok(formula.into_iter().chain(proved).min_by_key(|formula| formula.code().len()))
}

/// What `work` gives. A limit that is no step of solving a game comes with advice about claims, which
/// is left off.
pub(super) fn solving<T>(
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
pub(super) fn confirm(bench: Bench<'_>, empty: &Position, winner: &Winner) -> Outcome<()> {
    let (runtime, guard) = (bench.runtime, &*bench.runtime.guard);
    witness(bench, empty.rules(), |rules| {
        for heaps in SmallestFirst::new(empty.heaps().len(), CONFIRMED as u64).take(CONFIRMED) {
            let is_losing = rules.allows(&heaps, guard)?
                && runtime.searcher.is_losing(&rules.position(&heaps)?, guard)?;
            if is_losing != winner.loses(&heaps) {
                return Ok(false);
            }
        }
        Ok(true)
    })
}

/// Refuses unless a search `agrees` with what was proved, or takes too long. It asks the student's own
/// function, in rhai, as an independent witness.
pub(super) fn witness(
    bench: Bench<'_>,
    rules: &Rules,
    agrees: impl FnOnce(&Rules) -> Outcome<bool>,
) -> Outcome<()> {
    // What the rules remember may have come from the evaluator.
    let ask = || bench.runtime.silently(|| agrees(&rules.afresh()));
    match bench.proofs.witnessing(|| bench.runtime.guard.within(CONFIRMING_STEPS, ask)) {
        Some(Ok(false)) => Err(Refusal::from(Limit::Inconsistent).into()),
        Some(Err(error)) if !explain::says_nothing(&error) => Err(error),
        Some(_) | None => Ok(()),
    }
}
