//! Solutions for games in which a move is made in one heap, from what is proved of one heap.

use super::{Measure, Search, Solution};
use crate::game::period::{Period, Repetition};
use crate::game::{Pattern, Rules};
use crate::proof::automaton::BitOp;
use crate::proof::solver::{Definition, Solver};
use crate::proof::{HighestFirst, Limit, Linear, Prover, Result};

/// The most heaps that it may take to reach the end of a first period.
const MAX_PERIOD: u64 = 1_000;

impl Prover {
    /// The Grundy numbers of one heap, where a periodicity theorem covers the rules. Such rules always
    /// leave smaller heaps.
    pub(crate) fn grundy_by_period(&self, rules: &Rules) -> Result<Option<Search>> {
        let (rules, budget) = (rules.normal(), &self.solver.budget);
        let period = match rules.repetition(budget.context())? {
            Repetition::Proved(period) => period,
            Repetition::NotFound(reach) => return Ok(Some(Search::NoPattern(reach))),
            Repetition::Never | Repetition::NoTheorem => return Ok(None),
        };
        let count = period.start.saturating_add(period.length);
        if count > MAX_PERIOD {
            return Err(Limit::Size.into());
        }
        let value = |heap| Ok(rules.position(&[heap])?.grundy(budget.context())?);
        let values = (0..count).map(value).collect::<Result<Vec<u64>>>()?;
        let beyond_all =
            Period { start: values.iter().max().map_or(0, |most| most + 1), length: 1 };
        let is_the_value = |pair: &[u64]| values[pair[0] as usize] == pair[1];
        let set =
            HighestFirst::periodic(&[period, beyond_all], self.digits(), budget, is_the_value)?;
        let (set, digits) = (set.reversed(budget)?, self.digits());
        let may_only_split =
            matches!(rules.pattern(), Some(Pattern::Octal(code)) if code.first() != Some(&0));
        let measure = if may_only_split { Measure::Largest } else { Measure::Total };
        Ok(Some(Search::Solved(Solution { set, digits, ending: vec![measure] })))
    }

    /// Whether `winner` is the answer that these Grundy numbers of each heap give.
    pub(crate) fn is_by_grundy(&self, winner: &Solution, numbers: &[Solution]) -> Result<bool> {
        self.winner_by_grundy(numbers)?.set.is_same(&winner.set, &self.solver.budget)
    }

    /// Who wins under normal play, from the Grundy numbers of each heap, by the theorem of Sprague and Grundy.
    /// The ending that it names is that of the first heap.
    pub(crate) fn winner_by_grundy(&self, numbers: &[Solution]) -> Result<Solution> {
        let (solver, heaps) = (&self.solver, numbers.len());
        let value = |heap: usize| {
            let grundy = &numbers[heap];
            self.require(grundy.digits)?;
            Result::Ok(Linear::from(solver.choose(&grundy.set, vec![Solver::input(heap)?.into()])?))
        };
        let mut others = if heaps > 1 { value(1)? } else { Linear::default() };
        for heap in 2..heaps {
            others = solver.define(Definition::Bits(BitOp::Xor, others, value(heap)?))?.into();
        }
        let mut winner = Solution { set: solver.equal(&value(0)?, &others)?, ..numbers[0].clone() };
        // What counts upwards in one heap is no measure of the others.
        let only_shrink = matches!(winner.ending[..], [] | [Measure::Total | Measure::Largest])
            && numbers.iter().all(|part| part.ending == winner.ending);
        if heaps > 1 && !only_shrink {
            winner.ending = vec![Measure::HeapByHeap];
        }
        Ok(winner)
    }
}
