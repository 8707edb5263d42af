//! Guesses who wins from a table of small positions. Nothing here is trusted.

mod blocks;
mod doubtful;
mod folds;
mod periods;
mod suggestion;
mod table;

use std::rc::Rc;

pub(crate) use self::periods::period_of;
pub(super) use self::suggestion::Pretence;
pub(crate) use self::suggestion::Suggestion;
use self::table::Table;
use super::budget::Budget;
use super::certify::{Game, Question, Search, Solution};
use super::solver::Solver;
use super::{Digits, Error, HighestFirst, Limit, Linear, Prover, Result, Set, Var};

/// The steps for working out the table, and for checking all the guesses.
const TABLE_STEPS: u64 = 100_000_000;
const CHECKING_STEPS: u64 = 150_000_000;
/// A wrong guess can take far longer to check than the right one. So a new guess gets these steps and as
/// many as the table has taken. One that has fitted a larger table too gets the second.
const FIRST_CHECK: u64 = 500_000;
const SECOND_CHECK: u64 = 120_000_000;
const MAX_SIDE: u64 = 1 << 16;

/// The same game in Fibonacci digits, if it can be read in those.
type InFibonacci<'a> = dyn FnMut() -> Result<Option<Rc<Game>>> + 'a;

impl Prover {
    /// Enlarges the table until a guess made from it is certified.
    pub(crate) fn search(
        &self,
        game: &Game,
        question: Question,
        in_fibonacci: &mut InFibonacci<'_>,
    ) -> Result<Search> {
        self.search_below(MAX_SIDE, game, question, in_fibonacci)
    }

    fn search_below(
        &self,
        max_side: u64,
        game: &Game,
        question: Question,
        in_fibonacci: &mut InFibonacci<'_>,
    ) -> Result<Search> {
        let solver = Solver::new(self.solver.budget.another(TABLE_STEPS), game.digits());
        let mut table = Table::new(game.moves(), question, &solver);
        let mut checker =
            Checker { prover: self, question, tried: Vec::new(), steps_left: CHECKING_STEPS };
        let (mut reach, mut last_in_fibonacci) = (0, None);
        for (side, digits) in sides(max_side) {
            let Some(sample) = within_limits(table.sample(side))? else { break };
            reach = side;
            let budget = &solver.budget;
            let periodic = within_limits(periods::guess(&sample, game.digits(), budget))?.flatten();
            let by_blocks = within_limits(blocks::guess(&sample, digits, budget))?.flatten();
            let by_own_blocks = by_blocks.as_ref().filter(|_| digits == game.digits());
            for guess in periodic.iter().chain(by_own_blocks) {
                if let Some(solution) = checker.check(game, guess, budget.spent())? {
                    return Ok(Search::Solved(solution));
                }
            }
            if digits == Digits::Fibonacci && game.digits() == Digits::Binary {
                // Reading the rules again is slow, so this guess must have fitted a smaller table too.
                let last = std::mem::replace(&mut last_in_fibonacci, by_blocks.clone());
                if let Some(guess) =
                    by_blocks.filter(|new| last.is_some_and(|last| last.is_same(new)))
                    && periodic.is_none()
                    && let Some(game) = in_fibonacci()?
                    && let Some(solution) = checker.check(&game, &guess, budget.spent())?
                {
                    return Ok(Search::Solved(solution));
                }
            }
        }
        Ok(Search::NoPattern(reach))
    }
}

/// The sides of tables that hold all the numbers with so many digits, ascending.
fn sides(max_side: u64) -> Vec<(u64, Digits)> {
    let places = |digits: Digits| {
        let sides = (2..).map(move |index| (digits.place(index) as u64, digits));
        sides.take_while(move |&(side, _)| side <= max_side)
    };
    let mut sides: Vec<_> =
        places(Digits::Binary).chain(places(Digits::Fibonacci).skip(1)).collect();
    sides.sort_by_key(|&(side, _)| side);
    sides
}

/// `None` for work that passed a limit.
pub(super) fn within_limits<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Error::Limit(Limit::Size | Limit::Unknowns | Limit::MixedDigits | Limit::Overflow)) => {
            Ok(None)
        }
        Err(error) => Err(error),
    }
}

struct Checker<'a> {
    prover: &'a Prover,
    question: Question,
    /// Each guess so far, with the steps that it ran out of. `None` if it is wrong.
    tried: Vec<(HighestFirst, Option<u64>)>,
    steps_left: u64,
}

impl Checker<'_> {
    fn check(
        &mut self,
        game: &Game,
        guess: &HighestFirst,
        table_steps: u64,
    ) -> Result<Option<Solution>> {
        let place = self.tried.iter().position(|(tried, _)| tried.is_same(guess));
        let steps = match place.map(|place| self.tried[place].1) {
            None => FIRST_CHECK + table_steps,
            Some(Some(too_few)) if too_few < self.steps_left.min(SECOND_CHECK) => SECOND_CHECK,
            Some(_) => return Ok(None),
        };
        let steps = steps.min(self.steps_left);
        let solver = Solver::new(self.prover.solver.budget.another(steps), game.digits());
        let solution = guess
            .reversed(&solver.budget)
            .and_then(|guess| self.with_the_finished(game, &guess, &solver))
            .and_then(|guess| game.certify(self.question, guess, &solver));
        let spent = solver.budget.spent();
        self.steps_left = self.steps_left.saturating_sub(spent);
        self.tried.insert(0, (guess.clone(), (spent > steps).then_some(steps)));
        Ok(within_limits(solution)?.flatten())
    }

    /// A table leaves out the positions that have no move.
    fn with_the_finished(&self, game: &Game, guess: &Set, solver: &Solver) -> Result<Set> {
        let (moves, budget): (_, &Budget) = (game.moves(), &solver.budget);
        let at_the_end = match self.question {
            Question::Winner { is_misere } => Set::constant(!is_misere),
            Question::Grundy => solver.equal(&Var(moves.heaps).into(), &Linear::default())?,
        };
        let finished = moves.finished(budget)?.and(&at_the_end, budget)?;
        guess.and(&moves.unfinished, budget)?.or(&finished, budget)
    }
}
