//! A formula for a game in which a number in the position sets the period.

use super::{Condition, Formula, MAX_LENGTH, Quantity, SEARCH_STEPS, Term, Test};
use crate::proof::fold::Fold;
use crate::proof::guess::within_limits;
use crate::proof::solver::Solver;
use crate::proof::{Digits, Linear, Prover, Result, Set, Var};

impl Prover {
    /// It is put together from three proved formulas: where the fold applies, which remainders lose
    /// there, and which positions lose elsewhere.
    pub(crate) fn folded_formula(
        &self,
        fold: &Fold,
        set: &Set,
        existing: &Set,
        heaps: usize,
    ) -> Result<Option<Formula>> {
        let solver = &Solver::new(self.solver.budget.another(SEARCH_STEPS), Digits::Binary);
        Ok(within_limits(put_together(fold, set, existing, heaps, solver))?.flatten())
    }
}

fn put_together(
    fold: &Fold,
    set: &Set,
    existing: &Set,
    heaps: usize,
    solver: &Solver,
) -> Result<Option<Formula>> {
    let (budget, heap) = (&solver.budget, Var(fold.heap));
    let exactly = |set: Set| solver.formula_between(&set, &set.complement(), heaps);
    let applies = fold.applies.and(existing, budget)?;
    let remainders =
        applies.exists(heap, budget)?.and(&solver.less(&heap.into(), &fold.divisor)?, budget)?;
    let (losing, winning) = (remainders.and(set, budget)?, remainders.without(set, budget)?);
    let (Some(guard), Some(by_remainder), Some(elsewhere)) = (
        exactly(applies)?,
        solver.formula_between(&losing, &winning, heaps)?,
        exactly(set.without(&fold.applies, budget)?)?,
    ) else {
        return Ok(None);
    };
    let Some(by_remainder) = by_remainder.condition.folded(fold) else { return Ok(None) };

    let mut all = Vec::new();
    for guard in guard.condition.alternatives() {
        for one in by_remainder.alternatives() {
            // The guard comes first, as the divisor may be 0 where it fails.
            all.push(Condition::All([guard.tests(), one.tests()].concat()));
        }
    }
    all.extend_from_slice(elsewhere.condition.alternatives());
    let formula = Formula { heaps, condition: Condition::Any(all) };
    Ok((formula.closure().len() <= MAX_LENGTH).then_some(formula))
}

impl Condition {
    fn alternatives(&self) -> &[Self] {
        if let Self::Any(all) = self { all } else { std::slice::from_ref(self) }
    }

    pub(crate) fn tests(&self) -> &[Self] {
        if let Self::All(all) = self { all } else { std::slice::from_ref(self) }
    }

    /// The same with the remainder in place of the heap, if it names that heap plainly.
    fn folded(&self, fold: &Fold) -> Option<Self> {
        let each = |all: &[Self]| all.iter().map(|one| one.folded(fold)).collect::<Option<_>>();
        Some(match self {
            Self::Is(Quantity(left, right), test) => {
                let right =
                    right.as_ref().map_or(Some(None), |right| right.folded(fold).map(Some))?;
                Self::Is(Quantity(left.folded(fold)?, right), test.clone())
            }
            Self::All(all) => Self::All(each(all)?),
            Self::Any(all) => Self::Any(each(all)?),
            Self::Among(positions) => {
                let is = |(heap, stones): (usize, &u64)| {
                    Self::Is(
                        Quantity(Term::Heap(heap), None),
                        Test::OneOf(vec![stones.cast_signed()]),
                    )
                };
                let heap_by_heap =
                    |heaps: &Vec<u64>| Self::All(heaps.iter().enumerate().map(is).collect());
                Self::Any(positions.iter().map(heap_by_heap).collect()).folded(fold)?
            }
        })
    }
}

impl Term {
    pub(in crate::proof) fn folded(&self, fold: &Fold) -> Option<Self> {
        let inner = |term: &Self| term.folded(fold).map(Box::new);
        Some(match self {
            Self::Heap(heap) if *heap == fold.heap => {
                Self::Modulo(self.clone().into(), Self::of(&fold.divisor)?.into())
            }
            Self::Heap(_) => self.clone(),
            Self::Sum(all) => {
                Self::Sum(all.iter().map(|term| term.folded(fold)).collect::<Option<_>>()?)
            }
            Self::Plus(term, more) => Self::Plus(inner(term)?, *more),
            Self::Times(term, factor) => Self::Times(inner(term)?, *factor),
            Self::Quotient(term, divisor) => Self::Quotient(inner(term)?, *divisor),
            Self::Remainder(term, divisor) => Self::Remainder(inner(term)?, *divisor),
            _ => return None,
        })
    }

    /// A sum of multiples of the heaps, if none of its numbers is negative.
    fn of(sum: &Linear) -> Option<Self> {
        let natural = |number: i128| i64::try_from(number).ok().filter(|&number| number >= 0);
        let mut terms = Vec::new();
        for &(Var(heap), factor) in sum.terms() {
            terms.push(match natural(factor)? {
                1 => Self::Heap(heap),
                factor => Self::Times(Self::Heap(heap).into(), factor),
            });
        }
        let heaps = if terms.len() > 1 { Self::Sum(terms) } else { terms.pop()? };
        Some(match natural(sum.constant())? {
            0 => heaps,
            more => Self::Plus(heaps.into(), more),
        })
    }
}
