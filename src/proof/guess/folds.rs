//! A guess that one heap repeats with a period that the other heaps set.

use rustc_hash::FxHashSet;

use super::table::Table;
use super::{period_of, within_limits};
use crate::game::order::SmallestFirst;
use crate::proof::certify::{Folded, Game, Question, Search, Unfolded};
use crate::proof::fold::Fold;
use crate::proof::solver::Solver;
use crate::proof::{Digits, Linear, Prover, Result, Set, Var};

const STEPS: u64 = 40_000_000;
/// The side of the table that the period is guessed from, with one other heap and with two.
const SIDES: [u64; 2] = [64, 24];
/// The side of the tables for the first period, and for the positions that do not repeat so.
const MAX_SIDE: u64 = 64;
/// A period up to this is no sign that the other heaps set it.
const SHORT_PERIOD: u64 = 4;
/// With no larger divisor, the game has an automaton of its own.
const LARGE_DIVISOR: i128 = 100;

impl Prover {
    /// Who wins, if that goes by a remainder that no automaton can work out.
    pub(crate) fn folded(&self, game: &Game, is_misere: bool) -> Result<Option<Folded>> {
        let solver = &Solver::new(self.solver.budget.another(STEPS), game.digits());
        Ok(within_limits(self.try_folding(game, is_misere, solver))?.flatten())
    }

    fn try_folding(&self, game: &Game, is_misere: bool, solver: &Solver) -> Result<Option<Folded>> {
        let (moves, budget) = (game.moves(), &solver.budget);
        let Some(heap) = moves.only_moving_heap().filter(|_| game.digits() == Digits::Binary)
        else {
            return Ok(None);
        };
        let Some(divisor) = likely_divisor(game, heap, is_misere, solver)? else { return Ok(None) };
        let is_large = solver.less(&Linear::of(LARGE_DIVISOR), &divisor)?;
        if moves.existing.and(&is_large, budget)?.is_empty() {
            return Ok(None);
        }
        let losing_within = |positions: &Set| -> Result<Option<Set>> {
            let (part, question) =
                (game.within(positions, solver)?, Question::Winner { is_misere });
            Ok(match self.search_below(MAX_SIDE, &part, question, &mut || Ok(None))? {
                Search::Solved(solution) => Some(solution.set().clone()),
                Search::NoPattern(_) => None,
            })
        };
        let Some(first_period) = losing_within(&solver.less(&Var(heap).into(), &divisor)?)? else {
            return Ok(None);
        };

        // The fold is kept for those values of the other heaps with which the first period repeats.
        let applies = solver.less(&Linear::default(), &divisor)?;
        let mut fold = Fold { heap, divisor, applies };
        let flaws = flaws(&game.unfolded(&fold, &first_period, is_misere, solver)?, solver)?;
        let flawed = flaws.forgetting(moves.heaps..moves.heaps + 2, budget)?;
        fold.applies = fold.applies.without(&flawed.exists(Var(heap), budget)?, budget)?;
        if fold.applies.and(&moves.unfinished, budget)?.is_empty() {
            return Ok(None);
        }
        let Some(others) = losing_within(&fold.applies.complement())? else { return Ok(None) };
        let set = first_period.and(&fold.applies, budget)?.or(&others, budget)?;
        game.certify_folded(fold, set, is_misere, solver)
    }
}

/// Where the guess is not borne out.
fn flaws(Unfolded { guess, candidates, winning, lost }: &Unfolded, solver: &Solver) -> Result<Set> {
    let budget = &solver.budget;
    let losing = candidates.without(winning, budget)?;
    losing.without(guess, budget)?.or(&guess.without(&losing, budget)?, budget)?.or(lost, budget)
}

/// The sum of small multiples of the other heaps that is most often the period in a table.
fn likely_divisor(
    game: &Game,
    heap: usize,
    is_misere: bool,
    solver: &Solver,
) -> Result<Option<Linear>> {
    let moves = game.moves();
    let Some(&side) = moves.heaps.checked_sub(2).and_then(|index| SIDES.get(index)) else {
        return Ok(None);
    };
    let sample = Table::new(moves, Question::Winner { is_misere }, solver).sample(side)?;
    let losing: FxHashSet<&[u64]> = sample.tuples().collect();
    let finished = moves.finished(&solver.budget)?;

    // Each position at which this heap is empty, and the period with which its line repeats from there.
    let mut periods = Vec::new();
    for mut position in SmallestFirst::new(moves.heaps - 1, side - 1) {
        position.insert(heap, 0);
        let mut at = position.clone();
        let loses = |stones| {
            at[heap] = stones;
            losing.contains(&at[..]) || (!is_misere && finished.contains_heaps(&at))
        };
        let period = period_of(&(0..side).map(loses).collect::<Vec<_>>());
        let period = period.filter(|period| period.start == 0 && period.length > SHORT_PERIOD);
        periods.extend(period.map(|period| (position, i128::from(period.length))));
    }

    let (mut best, mut most) = (None, (periods.len() / 2).max(2));
    // The factor in the place of the moving heap is the constant.
    for factors in SmallestFirst::new(moves.heaps, 3) {
        let mut divisor = Linear::of(factors[heap]);
        for other in (0..moves.heaps).filter(|&other| other != heap) {
            divisor = divisor.plus_times(factors[other].into(), &Var(other).into())?;
        }
        let is_the_period = |(position, period): &&(Vec<u64>, i128)| {
            divisor.evaluate(|var| Ok(position[var.0].into())) == Ok(*period)
        };
        let count = periods.iter().filter(is_the_period).count();
        if count > most {
            (best, most) = (Some(divisor), count);
        }
    }
    Ok(best)
}
