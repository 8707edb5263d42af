//! That a game ends: some count falls with every move, and no count can fall for ever.

use super::{Game, MoveSets, Step};
use crate::proof::solver::Solver;
use crate::proof::{Error, Limit, Linear, Prover, Result, Set, Var};

/// How many moves in a row are followed one by one, and the steps that this may take.
const MAX_IN_A_ROW: usize = 2_000;
const FOLLOWING_STEPS: u64 = 10_000_000;

/// A natural number that a position has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Total,
    Heap(usize),
    Largest,
    AllButTheSmallest,
    /// A stone counts 1 in the first heap, 2 in the second, and so on.
    WeightedRightwards,
    WeightedLeftwards,
    /// How far a heap is below a fixed number, or 0 if it is not.
    Room {
        heap: usize,
        bound: u128,
    },
    /// How far a heap is below another, or 0 if it is not.
    Gap {
        heap: usize,
        goal: usize,
    },
    /// How many more moves can be made that leave the measures before it level. No more than this many can.
    MovesLeft(usize),
    /// The moves that are left in all the heaps, each of which is a game that ends.
    HeapByHeap,
}

pub(crate) enum Ending {
    Proved(Game),
    /// The heaps before and after a move that none of the measures accounts for.
    Unproved([Vec<u128>; 2]),
}

impl Measure {
    fn all(heaps: usize) -> Vec<Self> {
        if heaps == 1 {
            return vec![Self::Largest];
        }
        let others = [
            Self::Largest,
            Self::WeightedRightwards,
            Self::WeightedLeftwards,
            Self::AllButTheSmallest,
        ];
        [Self::Total].into_iter().chain((0..heaps).map(Self::Heap)).chain(others).collect()
    }

    /// The measures for a game that counts upwards. Each is a guess, which is checked like the others.
    fn upwards(heaps: usize, open: &Open<'_>, solver: &Solver) -> Result<Vec<Self>> {
        let mut measures = Vec::new();
        for heap in 0..heaps {
            let bound = highest_rise(heap, heaps, open, solver)?;
            measures.extend(bound.map(|bound| Self::Room { heap, bound }));
        }
        for heap in 0..heaps {
            let goals = (0..heaps).filter(|&goal| goal != heap);
            measures.extend(goals.map(|goal| Self::Gap { heap, goal }));
        }
        Ok(measures)
    }

    /// The measure is the greatest of these.
    fn forms(self, heaps: &[Var]) -> Result<Vec<Linear>> {
        let count = heaps.len();
        let sum = |weight: &dyn Fn(usize) -> usize| {
            let add =
                |sum: Linear, index| sum.plus_times(weight(index) as i128, &heaps[index].into());
            (0..count).try_fold(Linear::default(), add)
        };
        Ok(match self {
            Self::Total => vec![sum(&|_| 1)?],
            Self::Heap(index) => vec![heaps[index].into()],
            Self::Largest => heaps.iter().copied().map(Linear::from).collect(),
            Self::AllButTheSmallest => {
                let without = |left_out| sum(&|index| usize::from(index != left_out));
                (0..count).map(without).collect::<Result<_>>()?
            }
            Self::WeightedRightwards => vec![sum(&|index| index + 1)?],
            Self::WeightedLeftwards => vec![sum(&|index| count - index)?],
            Self::Room { heap, bound } => {
                vec![Linear::of(bound.cast_signed()).minus(&heaps[heap].into())?, Linear::default()]
            }
            Self::Gap { heap, goal } => {
                vec![Linear::from(heaps[goal]).minus(&heaps[heap].into())?, Linear::default()]
            }
            Self::MovesLeft(_) | Self::HeapByHeap => return Err(Limit::Inconsistent.into()),
        })
    }

    /// Those of `moves` for which the measure of `low` is not below that of `high`.
    fn not_below(self, low: &[Var], high: &[Var], moves: &Set, solver: &Solver) -> Result<Set> {
        let (budget, lows, mut rest) = (&solver.budget, self.forms(low)?, moves.clone());
        for high in self.forms(high)? {
            let mut above_all = rest.clone();
            for low in &lows {
                if !above_all.is_empty() {
                    above_all = above_all.and(&solver.less(low, &high)?, budget)?;
                }
            }
            rest = rest.without(&above_all, budget)?;
        }
        Ok(rest)
    }
}

impl MoveSets {
    /// Looks for measures such that each move lowers one, and leaves those before it as they are. Where
    /// a heap splits, each part must be smaller than the heap.
    pub(crate) fn ending(self, prover: &Prover) -> Result<Ending> {
        let solver = &prover.solver;
        let before: Vec<Var> = (0..self.heaps).map(Var).collect();
        let splits = self.changes_the_number_of_heaps();
        let measures = if splits { vec![Measure::Largest] } else { Measure::all(self.heaps) };
        let mut open: Vec<(&Step, Set)> =
            self.possible().map(|step| (step, step.relation.clone())).collect();
        let mut used = Vec::new();
        while !open.is_empty() {
            let mut best = best_measure(&measures, &used, &before, &open, solver)?;
            if best.is_none() && !splits {
                let upwards = Measure::upwards(self.heaps, &open, solver)?;
                best = best_measure(&upwards, &used, &before, &open, solver)?;
            }
            if best.is_none() && !splits {
                let most = self.most_in_a_row(&open, solver)?;
                best = most.map(|most| (Measure::MovesLeft(most), Vec::new()));
            }
            let Some((measure, level)) = best else {
                return Ok(Ending::Unproved(suspect(&before, &open, solver)?));
            };
            used.push(measure);
            open = level;
        }
        Ok(Ending::Proved(Game { moves: self, ending: used }))
    }

    /// How many of the open moves can follow each other, if that is found to be limited.
    fn most_in_a_row(&self, open: &Open<'_>, solver: &Solver) -> Result<Option<usize>> {
        let budget = &solver.budget.another(FOLLOWING_STEPS);
        let follow = || {
            // The positions from which `count` of those moves can be made in a row.
            let mut starts = Set::constant(true);
            for count in 0..=MAX_IN_A_ROW {
                let mut longer = Set::constant(false);
                for (step, moves) in open {
                    let going_on = self.moves_into(step, &starts, budget)?.and(moves, budget)?;
                    longer = longer
                        .or(&going_on.forgetting(step.changed(self.heaps), budget)?, budget)?;
                }
                if longer.is_empty() {
                    return Ok(Some(count));
                }
                if longer.is_same(&starts, budget)? {
                    break;
                }
                starts = longer;
            }
            Ok(None)
        };
        match follow() {
            Err(Error::Limit(Limit::Size)) => Ok(None),
            most => most,
        }
    }
}

/// The moves of each kind that no measure has accounted for yet.
type Open<'a> = Vec<(&'a Step, Set)>;

/// The most stones that an open move which raises this heap leaves in it, if there is a most.
fn highest_rise(
    heap: usize,
    heaps: usize,
    open: &Open<'_>,
    solver: &Solver,
) -> Result<Option<u128>> {
    let (budget, mut reached) = (&solver.budget, Set::constant(false));
    for (step, moves) in open {
        let after = Linear::from(step.after[heap]);
        let rising = moves.and(&solver.less(&Var(heap).into(), &after)?, budget)?;
        reached = reached.or(&solver.image(&rising, step.changed(heaps).end, &[after])?, budget)?;
    }
    let highest = solver.greatest(&reached, Var(0))?;
    Ok(highest.smallest(1, budget)?.map(|stones| stones[0]))
}

/// A measure that no open move raises, with the moves that leave it level. The best leaves none.
fn best_measure<'a>(
    measures: &[Measure],
    used: &[Measure],
    before: &[Var],
    open: &Open<'a>,
    solver: &Solver,
) -> Result<Option<(Measure, Open<'a>)>> {
    let mut best = None;
    'measures: for &measure in measures.iter().filter(|measure| !used.contains(measure)) {
        let (mut level, mut ever_falls) = (Vec::new(), false);
        for (step, moves) in open {
            let not_falling = measure.not_below(&step.after, before, moves, solver)?;
            let not_rising = measure.not_below(before, &step.after, &not_falling, solver)?;
            if !not_falling.is_same(&not_rising, &solver.budget)? {
                continue 'measures;
            }
            ever_falls |= !not_falling.is_same(moves, &solver.budget)?;
            if !not_falling.is_empty() {
                level.push((*step, not_falling));
            }
        }
        if level.is_empty() {
            return Ok(Some((measure, level)));
        }
        if ever_falls && best.is_none() {
            best = Some((measure, level));
        }
    }
    Ok(best)
}

/// The smallest open move that lowers neither the largest heap nor the total, or else the smallest of all.
fn suspect(before: &[Var], open: &Open<'_>, solver: &Solver) -> Result<[Vec<u128>; 2]> {
    let mut examples = Vec::new();
    for (step, moves) in open {
        let not_falling = Measure::Largest.not_below(&step.after, before, moves, solver)?;
        let not_falling = Measure::Total.not_below(&step.after, before, &not_falling, solver)?;
        for (rank, moves) in [&not_falling, moves].into_iter().enumerate() {
            let example = step.example(moves, before.len(), &solver.budget)?;
            examples.extend(example.map(|heaps| (rank, heaps[0].iter().sum::<u128>(), heaps)));
        }
    }
    Ok(examples.into_iter().min().map(|(.., heaps)| heaps).unwrap_or_default())
}
