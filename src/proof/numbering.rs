//! Who wins any number of heaps, from the proved Grundy numbers of one.
//!
//! Under normal play that is the theorem of Sprague and Grundy. For a subtraction game in which the last
//! move loses, it is Ferguson's.

use super::formula::{GrundyFormula, HeapNumbers, Numbering};
use super::{Limit, Linear, Prover, Result, Set, Solution, Theorem, Var, Winner};
use crate::game::period::{Period, Repetition};
use crate::game::{Pattern, Rules};

/// The heaps whose Grundy numbers are looked at for a period.
const LOOKED_AT: u64 = 8_192;
const STEPS: u64 = 100_000_000;

/// Its numbers and its formula have been proved.
pub(crate) struct ProvedNumbers(HeapNumbers);

pub(crate) struct SumTheorem(Numbering);

impl ProvedNumbers {
    pub(crate) fn get(&self) -> &HeapNumbers {
        &self.0
    }

    pub(crate) fn repetition(&self) -> Repetition {
        match self.0.formula.as_ref().map(GrundyFormula::repeat) {
            Some((period, 0)) => Repetition::Proved(period),
            _ => Repetition::NotFound(LOOKED_AT / 2 - 1),
        }
    }
}

impl SumTheorem {
    /// `parts` are the numbers of those that `rules.parts()` gives.
    pub(crate) fn new(rules: &Rules, parts: Vec<ProvedNumbers>) -> Self {
        Self(Numbering {
            parts: parts.into_iter().map(|part| part.0).collect(),
            is_misere: rules.is_misere(),
        })
    }

    pub(crate) fn numbering(&self) -> &Numbering {
        &self.0
    }

    pub(crate) fn theorem(&self) -> Theorem {
        Theorem::new(&[])
    }
}

impl Prover {
    /// The numbers of built-in rules for one heap, where a periodicity theorem gives them. No automaton is
    /// made, so the period may be of any length.
    pub(crate) fn numbers_by_period(&self, rules: &Rules) -> Result<Option<ProvedNumbers>> {
        let context = self.solver.budget.context();
        let formula = match (rules.pattern(), rules.repetition(context)?) {
            (Some(Pattern::AnyFrom(1)), _) => {
                GrundyFormula::Repeating { early: Vec::new(), cycle: vec![0], rise: 1 }
            }
            (Some(Pattern::UpTo(_)), Repetition::Proved(period)) => {
                GrundyFormula::Remainder(period.length)
            }
            (_, Repetition::Proved(period)) => {
                let value = |stones| rules.position(&[stones])?.grundy(context);
                let values = (0..=period.start + period.length)
                    .map(value)
                    .collect::<crate::game::Result<Vec<_>>>()?;
                GrundyFormula::continuing(&values, period).ok_or(Limit::Inconsistent)?
            }
            _ => return Ok(None),
        };
        Ok(Some(ProvedNumbers(HeapNumbers { first: Vec::new(), formula: Some(formula) })))
    }

    /// The numbers that a solution for one heap gives. A formula for them agrees with the solution up to
    /// the end of its first period, and the solution is proved to go on as the formula does.
    pub(crate) fn numbers_of(&self, grundy: &Solution) -> Result<ProvedNumbers> {
        self.another(grundy.digits(), STEPS).numbers_in(grundy.set())
    }

    /// `grundy` holds each heap with its number.
    fn numbers_in(&self, grundy: &Set) -> Result<ProvedNumbers> {
        let value = |stones: u64| {
            Ok(i64::try_from(grundy.complete(&[u128::from(stones)], &self.solver.budget)?)
                .map_err(|_| Limit::Overflow)?
                .cast_unsigned())
        };
        let mut first = Vec::new();
        // Most periods show at once.
        for count in [LOOKED_AT / 32, LOOKED_AT] {
            first.extend((first.len() as u64..count).map(value).collect::<Result<Vec<_>>>()?);
            if let Some(formula) = GrundyFormula::guessed(&first)
                && self.repeats(grundy, formula.repeat())?
            {
                return Ok(ProvedNumbers(HeapNumbers { first, formula: Some(formula) }));
            }
        }
        Ok(ProvedNumbers(HeapNumbers { first, formula: None }))
    }

    /// Whether the Grundy numbers of one heap rise by so much with each period, for ever.
    fn repeats(&self, grundy: &Set, (period, rise): (Period, u64)) -> Result<bool> {
        let (solver, budget) = (&self.solver, &self.solver.budget);
        let [heap, value] = [0, 1].map(|index| Linear::from(Var(index)));
        let later = [heap.shifted(period.length.into())?, value.shifted(rise.into())?];
        let goes_on = solver.apply(grundy, &later)?;
        let is_early = solver.less(&heap, &Linear::of(period.start))?;
        Ok(grundy.without(&is_early, budget)?.without(&goes_on, budget)?.is_empty())
    }

    /// How many positions with so many heaps, of up to `max` stones, a solution of who wins holds.
    pub(crate) fn count(&self, winner: &Winner, heaps: usize, max: u64) -> Result<u128> {
        match winner {
            Winner::Set(solution) => solution.set().count(heaps, max, &self.solver.budget),
            Winner::Folded(folded) => folded.count(heaps, max, &self.solver.budget),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;
    use crate::game::Unlimited;
    use crate::proof::Digits;

    /// The formula for numbers that equal the heap below `bound`, and are 0 from there on.
    fn formula(bound: Option<u64>) -> Option<String> {
        let prover = Prover::new(Rc::new(Unlimited), Rc::default(), Digits::Binary);
        let (solver, budget) = (&prover.solver, &prover.solver.budget);
        let [heap, value] = [0, 1].map(|index| Linear::from(Var(index)));
        let mut set = solver.equal(&heap, &value).unwrap();
        if let Some(bound) = bound {
            let is_early = solver.less(&heap, &Linear::of(bound)).unwrap();
            let later = solver
                .equal(&value, &Linear::default())
                .unwrap()
                .without(&is_early, budget)
                .unwrap();
            set = set.and(&is_early, budget).unwrap().or(&later, budget).unwrap();
        }
        let formula = prover.numbers_in(&set).unwrap().0.formula;
        formula.map(|formula| formula.closure().unwrap())
    }

    #[test]
    fn a_formula_that_fails_only_far_out_is_not_kept() {
        assert_eq!(formula(None).unwrap(), "|n| n");
        assert_eq!(formula(Some(3)).unwrap(), "|n| if n < 3 { [0, 1, 2][n] } else { 0 }");
        assert_eq!(formula(Some(1_000_000_007)), None);
    }
}
