//! Who wins where a number in the position sets the period, as k does in "take 1 to k".
//!
//! No automaton can work out `n % (k + 1)`. So the remainder gets a variable of its own, which may have
//! any value that passes a few plain tests, and each move changes it as it would the real remainder.
//! What holds for all those values holds for the real one.

use std::rc::Rc;

use super::losing::is_the_losing_set;
use super::{Game, Measure, MoveSets, Solution, Step};
use crate::proof::budget::Budget;
use crate::proof::choices::terms;
use crate::proof::fold::Fold;
use crate::proof::solver::Solver;
use crate::proof::{Digits, Limit, Linear, Number, Prover, Result, Set, Theorem, Var};

/// A move may take up to this many times the divisor.
const MOST_PERIODS: i128 = 2;
/// A remainder by a fixed number up to this has an automaton of a fair size.
const MAX_FIXED_DIVISOR: i128 = 1_000;
/// The most choices of the other heaps that a count goes through, and the steps for each.
const MAX_LINES: u64 = 2_000_000;
const STEPS_PER_LINE: usize = 100;

/// It has been proved that a position loses for the player to move just if its fold is in the set.
pub(crate) struct Folded {
    fold: Fold,
    set: Set,
    ending: Vec<Measure>,
}

/// Who wins a game, in whichever form that has been proved.
#[derive(Clone)]
pub(crate) enum Winner {
    Set(Solution),
    Folded(Rc<Folded>),
}

/// A guess about the positions, each with a value that the folded heap might have.
pub(in crate::proof) struct Unfolded {
    pub(in crate::proof) guess: Set,
    pub(in crate::proof) candidates: Set,
    /// Those that have a move into the guess.
    pub(in crate::proof) winning: Set,
    /// Those that have a move whose effect on the remainder is not known.
    pub(in crate::proof) lost: Set,
}

impl Folded {
    pub(crate) fn fold(&self) -> &Fold {
        &self.fold
    }

    pub(crate) fn set(&self) -> &Set {
        &self.set
    }

    /// The game with the remainder as one more heap, which may have any value that the real one might,
    /// and the positions of that game which lose for the player to move.
    pub(in crate::proof) fn with_the_remainder(
        &self,
        moves: &MoveSets,
        solver: &Solver,
    ) -> Result<(MoveSets, Set)> {
        let (fold, heaps, budget) = (&self.fold, moves.heaps, &solver.budget);
        let [remainder, left, next_remainder] = [0, 1, 2].map(|index| Var(heaps + index));
        let possible = fold.possible(remainder, solver)?;
        let mut steps = Vec::new();
        for step in &moves.steps {
            let moved_up = |var: Var| if var.0 == heaps { left } else { var };
            let after = step.after.iter().copied().map(moved_up).chain([next_remainder]).collect();
            let relation = step.relation.renamed(moved_up, budget)?.and(&possible, budget)?;
            let mut step = Step { after, relation };
            let following = fold.following(&step, [remainder, next_remainder], solver)?;
            step.relation = step.relation.and(&following, budget)?;
            steps.push(step);
        }
        let existing = moves.existing.and(&possible, budget)?;
        let unfinished = moves.unfinished.and(&possible, budget)?;
        let forms =
            self.set.renamed(|var| if var.0 == fold.heap { remainder } else { var }, budget)?;
        Ok((MoveSets { heaps: heaps + 1, steps, existing, unfinished, ..moves.clone() }, forms))
    }

    /// The period of the folded heap, if it has one beside these other heaps.
    fn period(&self, heaps: &[u64]) -> Option<u64> {
        let Fold { divisor, applies, .. } = &self.fold;
        // A divisor that is too large to work out is larger than any heap.
        let divisor = divisor.evaluate(|var| Ok(heaps[var.0].into())).ok()?;
        divisor.try_into().ok().filter(|_| applies.contains_heaps(heaps))
    }

    fn contains(&self, heaps: &[u64]) -> bool {
        let mut folded = heaps.to_vec();
        if let Some(period) = self.period(heaps) {
            folded[self.fold.heap] %= period;
        }
        self.set.contains_heaps(&folded)
    }

    /// How many positions with heaps of up to `max` lose. Each choice of the other heaps has a period of
    /// its own, so those are gone through one by one.
    pub(in crate::proof) fn count(&self, heaps: usize, max: u64, budget: &Budget) -> Result<u128> {
        let (folded, side) = (self.fold.heap, max.saturating_add(1));
        let lines = side.checked_pow(heaps as u32 - 1).filter(|&lines| lines <= MAX_LINES);
        let mut position = vec![0; heaps];
        let mut count = 0;
        for mut line in 0..lines.ok_or(Limit::Size)? {
            budget.spend(STEPS_PER_LINE)?;
            for other in (0..heaps).filter(|&heap| heap != folded) {
                position[other] = line % side;
                line /= side;
            }
            let below = |end| self.set.count_along(&position, folded, end);
            count += u128::from(match self.period(&position) {
                Some(period) => side / period * below(period) + below(side % period),
                None => below(side),
            });
        }
        Ok(count)
    }
}

impl Winner {
    /// Whether the player to move loses with these heaps.
    pub(crate) fn loses(&self, heaps: &[u64]) -> bool {
        match self {
            Self::Set(solution) => solution.set.contains_heaps(heaps),
            Self::Folded(folded) => folded.contains(heaps),
        }
    }

    pub(crate) fn digits(&self) -> Digits {
        match self {
            Self::Set(solution) => solution.digits,
            Self::Folded(_) => Digits::Binary,
        }
    }

    /// The measures that show that the game ends, as in a dictionary.
    pub(crate) fn ending(&self) -> &[Measure] {
        match self {
            Self::Set(solution) => solution.ending(),
            Self::Folded(folded) => &folded.ending,
        }
    }

    pub(crate) fn theorem(&self) -> Theorem {
        Theorem::new(&[])
    }
}

impl MoveSets {
    /// The heap that the moves change, if they leave all the others as they are.
    pub(in crate::proof) fn only_moving_heap(&self) -> Option<usize> {
        let moves = |heap: &usize| self.steps.iter().any(|step| step.after[*heap] != Var(*heap));
        if self.changes_the_number_of_heaps() || !self.is_exact() {
            return None;
        }
        match (0..self.heaps).filter(moves).collect::<Vec<_>>()[..] {
            [heap] => Some(heap),
            _ => None,
        }
    }
}

impl Game {
    /// The guess as a theorem, if it is right.
    pub(in crate::proof) fn certify_folded(
        &self,
        fold: Fold,
        set: Set,
        is_misere: bool,
        solver: &Solver,
    ) -> Result<Option<Folded>> {
        let Unfolded { guess, candidates, winning, lost } =
            self.unfolded(&fold, &set, is_misere, solver)?;
        let is_right = lost.is_empty()
            && is_the_losing_set(&guess, &candidates, [Ok(winning)], &solver.budget)?;
        Ok(is_right.then(|| Folded { fold, set, ending: self.ending.clone() }))
    }

    /// The sets speak of the heaps, and of the folded heap's value as the second variable after those.
    pub(in crate::proof) fn unfolded(
        &self,
        fold: &Fold,
        set: &Set,
        is_misere: bool,
        solver: &Solver,
    ) -> Result<Unfolded> {
        let (moves, budget) = (&self.moves, &solver.budget);
        if moves.only_moving_heap() != Some(fold.heap) || !fold.is_well_made(solver)? {
            return Err(Limit::Inconsistent.into());
        }
        let [before, after] = [1, 2].map(|index| Var(moves.heaps + index));
        let with = |value| set.renamed(|var| if var.0 == fold.heap { value } else { var }, budget);
        let possible = fold.possible(before, solver)?;
        let (mut winning, mut lost) = (Set::constant(false), Set::constant(false));
        for step in &moves.steps {
            let all = step.relation.and(&possible, budget)?;
            let followed = all.and(&fold.following(step, [before, after], solver)?, budget)?;
            let wins = followed.and(&with(after)?, budget)?.exists(after, budget)?;
            let unfollowed = all.without(&followed.exists(after, budget)?, budget)?;
            winning = winning.or(&wins.forgetting(step.changed(moves.heaps), budget)?, budget)?;
            lost = lost.or(&unfollowed.forgetting(step.changed(moves.heaps), budget)?, budget)?;
        }
        let candidates = if is_misere { &moves.unfinished } else { &moves.existing };
        let candidates = candidates.and(&possible, budget)?;
        Ok(Unfolded { guess: with(before)?.and(&possible, budget)?, candidates, winning, lost })
    }
}

impl Fold {
    /// Whether no move changes the divisor or whether it applies, and the divisor is positive where it does.
    fn is_well_made(&self, solver: &Solver) -> Result<bool> {
        let (heap, budget) = (Var(self.heap), &solver.budget);
        let is_positive = solver.less(&Linear::default(), &self.divisor)?;
        Ok(solver.digits == Digits::Binary
            && self.divisor.terms().iter().all(|&(var, _)| var != heap)
            && self.applies.exists(heap, budget)?.is_same(&self.applies, budget)?
            && self.applies.without(&is_positive, budget)?.is_empty())
    }

    fn either(&self, folded: &Set, plain: &Set, solver: &Solver) -> Result<Set> {
        let budget = &solver.budget;
        folded.and(&self.applies, budget)?.or(&plain.without(&self.applies, budget)?, budget)
    }

    /// A remainder is below the divisor. It is the heap itself, or less than that by the divisor at least.
    fn possible(&self, value: Var, solver: &Solver) -> Result<Set> {
        let (stones, value) = (Linear::from(Var(self.heap)), Linear::from(value));
        let is_the_heap = solver.equal(&value, &stones)?;
        let is_far_below = solver.less(&stones, &value.plus(&self.divisor)?)?.complement();
        let is_a_remainder = is_the_heap
            .or(&is_far_below, &solver.budget)?
            .and(&solver.less(&value, &self.divisor)?, &solver.budget)?;
        self.either(&is_a_remainder, &is_the_heap, solver)
    }

    /// A remainder falls as the heap does, and gains the divisor until it is no longer negative.
    fn following(&self, step: &Step, [before, after]: [Var; 2], solver: &Solver) -> Result<Set> {
        let (budget, left) = (&solver.budget, Linear::from(step.after[self.heap]));
        let fallen = Linear::from(before).plus(&left)?.minus(&Var(self.heap).into())?;
        let mut is_congruent = Set::constant(false);
        for periods in 0..=MOST_PERIODS {
            let value = fallen.plus_times(periods, &self.divisor)?;
            is_congruent = is_congruent.or(&solver.equal(&after.into(), &value)?, budget)?;
        }
        let is_the_remainder =
            is_congruent.and(&solver.less(&after.into(), &self.divisor)?, budget)?;
        self.either(&is_the_remainder, &solver.equal(&after.into(), &left)?, solver)
    }
}

impl Prover {
    /// Whether these heaps lose for the player to move, in this run.
    pub(crate) fn loses_folded(self: &Rc<Self>, winner: &Folded, heaps: &[Number]) -> Result<bool> {
        self.require(Digits::Binary)?;
        let Fold { heap, divisor, applies } = &winner.fold;
        let mut folded = terms(heaps);
        if self.decide(|| self.solver.apply(applies, &folded))? {
            let divisor = Number::new(self.solver.substitute(divisor, 0, &folded)?, self);
            let stones = &heaps[*heap];
            folded[*heap] = match (stones.as_constant(), divisor.as_constant()) {
                (Some(stones), Some(divisor)) => Linear::of(stones % divisor),
                (None, Some(divisor @ ..=MAX_FIXED_DIVISOR)) => stones.remainder(divisor)?.term,
                _ => stones.remainder_by(&divisor)?.term,
            };
        }
        self.decide(|| self.solver.apply(&winner.set, &folded))
    }
}
