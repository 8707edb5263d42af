//! All the moves of a game as one set, which is what the rows of a table are proved against.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

use crate::proof::budget::Budget;
use crate::proof::certify::Step;
use crate::proof::solver::Solver;
use crate::proof::{Formula, Linear, MoveSets, Result, Set, Var};

/// A move has twice as many variables, and each doubles the work.
const MAX_WIDTH: usize = 4;
/// Examples are drawn below each of these sides, so many times. The first is where the exceptions are, and
/// in the last a small constant is no coincidence.
const DRAWS: [(u64, usize); 3] = [(8, 80), (64, 30), (1 << 14, 30)];
/// Moves are guessed from about so many of the examples.
const SEEDS: usize = 6;
/// What each variable of a move becomes when two heaps are swapped.
const SWAPPED: [usize; 5] = [1, 0, 2, 4, 3];

/// The variables of a move are the position before it, a number that the player chooses, and the
/// position after it.
#[derive(Clone)]
pub(super) struct Board<'a> {
    pub(super) solver: &'a Solver,
    /// The numbers in a position. Those after the heaps are worked out from them.
    pub(super) width: usize,
    pub(super) heaps: usize,
    /// The heaps after a move. Where one heap can split there are two, and the second is 0 if it does not.
    pub(super) parts: usize,
    pub(super) existing: Set,
    pub(super) unfinished: Set,
    /// A reply must be one of these.
    pub(super) sure: Set,
    /// Every real move is one of these.
    pub(super) possible: Set,
    /// The rows speak in its terms where they can.
    pub(super) theorem: Option<&'a Formula>,
    pub(super) is_mirrored: bool,
}

impl<'a> Board<'a> {
    /// There is none for a game with many heaps. Their number may change only as one heap splits in two.
    pub(super) fn new(
        moves: &MoveSets,
        heaps: usize,
        theorem: Option<&'a Formula>,
        solver: &'a Solver,
    ) -> Result<Option<Self>> {
        let width = moves.heaps;
        let splits = moves.changes_the_number_of_heaps();
        if width > MAX_WIDTH || (splits && !splits_in_two(moves, solver)?) {
            return Ok(None);
        }
        let union = |steps: &mut dyn Iterator<Item = &Step>| match splits {
            true => with_the_empty_part_last(&union(steps, width, 2, solver)?, solver),
            false => union(steps, width, width, solver),
        };
        let sure = union(&mut moves.steps.iter())?;
        let possible = match moves.is_exact() {
            true => sure.clone(),
            false => union(&mut moves.possible())?,
        };
        let (existing, unfinished) = (moves.existing.clone(), moves.unfinished.clone());
        let is_mirrored = false;
        Ok(Some(Self {
            solver,
            width,
            heaps,
            parts: if splits { 2 } else { heaps },
            existing,
            unfinished,
            sure,
            possible,
            theorem,
            is_mirrored,
        }))
    }

    /// Half the rows will do where it makes no difference which of two heaps is which.
    pub(super) fn mirrored_if_it_can_be(self, forms: &Set) -> Result<Self> {
        let mut is_mirrored = self.width == 2 && self.heaps == 2;
        for set in [forms, &self.existing, &self.sure, &self.possible] {
            is_mirrored = is_mirrored && set.is_same(&self.swapped(set)?, self.budget())?;
        }
        Ok(Self { is_mirrored, ..self })
    }

    fn swapped(&self, set: &Set) -> Result<Set> {
        set.renamed(|var| Var(SWAPPED[var.0]), self.budget())
    }

    /// The example with the heaps swapped, if that makes no difference.
    pub(super) fn mirror_of(&self, example: &[u64]) -> Option<Vec<u64>> {
        self.is_mirrored.then(|| SWAPPED[..example.len()].iter().map(|&var| example[var]).collect())
    }

    /// The examples that moves are guessed from: some that are large, and some smaller ones.
    pub(super) fn seeds(&self, examples: &[Vec<u64>]) -> Vec<Vec<u64>> {
        let some = examples.iter().rev().step_by(examples.len() / SEEDS + 1);
        some.flat_map(|seed| self.mirror_of(seed).into_iter().chain([seed.clone()])).collect()
    }

    /// Of two positions that mirror each other, it keeps the one whose first heap is the larger.
    pub(super) fn up_to_swapping(&self, positions: &Set) -> Result<Set> {
        if !self.is_mirrored {
            return Ok(positions.clone());
        }
        let is_less = self.solver.less(&Var(0).into(), &Var(1).into())?;
        positions.without(&self.swapped(positions)?.and(&is_less, self.budget())?, self.budget())
    }

    /// What is left of `rest` once a row has dealt with `covered`.
    pub(super) fn still_open(&self, rest: &Set, covered: &Set) -> Result<Set> {
        let rest = rest.without(covered, self.budget())?;
        if self.is_mirrored {
            rest.without(&self.swapped(covered)?, self.budget())
        } else {
            Ok(rest)
        }
    }

    pub(super) fn budget(&self) -> &'a Budget {
        &self.solver.budget
    }

    pub(super) fn chosen(&self) -> Var {
        Var(self.width)
    }

    pub(super) fn after(&self, heap: usize) -> Var {
        Var(self.width + 1 + heap)
    }

    /// How many variables a move has.
    pub(super) fn span(&self) -> usize {
        self.width + 1 + self.width.max(self.parts)
    }

    pub(super) fn splits(&self) -> bool {
        self.parts > self.heaps
    }

    /// The same number, worked out from the position after the move.
    pub(super) fn afterwards(&self, number: &Linear) -> Result<Linear> {
        let after: Vec<Linear> = (0..self.width).map(|heap| self.after(heap).into()).collect();
        self.solver.substitute(number, 0, &after)
    }

    /// Those of `moves` that lead into `positions`.
    pub(super) fn ending_in(&self, moves: &Set, positions: &Set) -> Result<Set> {
        moves.and(&positions.renamed(|var| self.after(var.0), self.budget())?, self.budget())
    }

    /// The positions that these moves are made from.
    pub(super) fn sources(&self, moves: &Set) -> Result<Set> {
        moves.forgetting(self.width..self.span(), self.budget())
    }

    /// The positions that these moves lead to.
    pub(super) fn landings(&self, moves: &Set) -> Result<Set> {
        let after = moves.forgetting(0..self.width + 1, self.budget())?;
        after.renamed(|var| Var(var.0 - self.width - 1), self.budget())
    }

    pub(super) fn is_within(&self, some: &Set, all: &Set) -> Result<bool> {
        Ok(some.without(all, self.budget())?.is_empty())
    }

    /// Different members of a set over the first `len` variables, the largest last.
    pub(super) fn examples(&self, set: &Set, len: usize) -> Result<Vec<Vec<u64>>> {
        let (mut all, mut random) = (Vec::new(), ChaCha8Rng::seed_from_u64(0));
        for (side, count) in DRAWS {
            all.extend(set.draw(len, side, count, &mut random, self.budget())?);
        }
        // No set of examples speaks of the chosen number.
        for example in all.iter_mut().filter(|example| example.len() > self.width) {
            example[self.width] = 0;
        }
        all.sort_by_key(|example| (example.iter().sum::<u64>(), example.clone()));
        all.dedup();
        Ok(all)
    }
}

/// Whether there is one heap, which leaves two at most, and an empty heap is as good as none.
fn splits_in_two(moves: &MoveSets, solver: &Solver) -> Result<bool> {
    let is_empty = solver.equal(&Var(0).into(), &Linear::default())?;
    for step in moves.possible() {
        if step.after.len() > 2 || !step.relation.and(&is_empty, &solver.budget)?.is_empty() {
            return Ok(false);
        }
    }
    Ok(moves.heaps == 1)
}

/// The moves of one heap with their two parts in either order, but with no empty part before the other.
fn with_the_empty_part_last(moves: &Set, solver: &Solver) -> Result<Set> {
    let budget = &solver.budget;
    let has_stones = |part: usize| solver.less(&Linear::default(), &Var(part).into());
    let swapped = moves.renamed(|var| Var([0, 1, 3, 2][var.0]), budget)?;
    moves.or(&swapped, budget)?.without(&has_stones(3)?.without(&has_stones(2)?, budget)?, budget)
}

/// The moves from `width` numbers to `parts` numbers. A part that a move does not leave is 0.
fn union(
    steps: &mut dyn Iterator<Item = &Step>,
    width: usize,
    parts: usize,
    solver: &Solver,
) -> Result<Set> {
    let (budget, mut all) = (&solver.budget, Set::constant(false));
    for step in steps {
        let after = |heap: usize| Var(width + 1 + heap);
        let renamed = |var: Var| match step.after.iter().position(|&other| other == var) {
            Some(heap) if var.0 >= width => after(heap),
            _ => var,
        };
        let mut moves = step.relation.renamed(renamed, budget)?;
        for (heap, &var) in step.after.iter().enumerate().filter(|(_, var)| var.0 < width) {
            moves = moves.and(&solver.equal(&after(heap).into(), &var.into())?, budget)?;
        }
        for absent in step.after.len()..parts {
            moves = moves.and(&solver.equal(&after(absent).into(), &Linear::default())?, budget)?;
        }
        all = all.or(&moves, budget)?;
    }
    Ok(all)
}
