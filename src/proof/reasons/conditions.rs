//! The condition of a row, said in the theorem's own terms where that can be done.

use super::board::Board;
use crate::proof::{Condition, Quantity, Result, Set, Term, Test};

/// The most remainders that are tried one by one.
const MAX_MODULUS: i64 = 60;
/// How often a bound is widened to take in an example that breaks it.
const MAX_WIDENINGS: usize = 4;
/// A larger bound is not plain.
const MAX_BOUND: i64 = 1_000;
/// So few positions are plainer as a list than by more than one test.
const FEW_POSITIONS: usize = 2;

impl Board<'_> {
    /// A condition that all of one set meets, and none of the other. It is first looked for among those
    /// quantities of the theorem that are `usable`.
    pub(super) fn telling_apart(
        &self,
        wanted: &Set,
        unwanted: &Set,
        usable: fn(&Quantity) -> bool,
    ) -> Result<Option<Condition>> {
        let rules_out = |tests: &[Condition]| -> Result<bool> {
            let meeting = Condition::All(tests.to_vec()).set(self.solver)?;
            Ok(meeting.and(unwanted, self.budget())?.is_empty())
        };
        let examples = self.examples(wanted, self.width)?;
        let own = self.theorem.map(|theorem| theorem.condition().quantities()).unwrap_or_default();
        let own = own.into_iter().filter(|one| usable(one)).cloned().collect();
        let mut facts = self.facts(own, wanted, &examples)?;
        if rules_out(&facts)? {
            for index in (0..facts.len()).rev() {
                let fact = facts.remove(index);
                if !rules_out(&facts)? {
                    facts.insert(index, fact);
                }
            }
            if facts.len() <= 1 || examples.len() > FEW_POSITIONS {
                return Ok(Some(Condition::All(facts)));
            }
        }
        let learnt = self.solver.formula_between(wanted, unwanted, self.width)?;
        Ok(learnt.map(|formula| formula.condition().clone()))
    }

    /// What is true at all these positions of each quantity, and then of the heaps.
    fn facts(
        &self,
        mut quantities: Vec<Quantity>,
        positions: &Set,
        examples: &[Vec<u64>],
    ) -> Result<Vec<Condition>> {
        quantities.sort_by_key(|quantity| quantity.modulus().is_none());
        let difference = (self.heaps == 2).then_some(Quantity(Term::Heap(0), Some(Term::Heap(1))));
        for quantity in
            (0..self.heaps).map(|heap| Quantity(Term::Heap(heap), None)).chain(difference)
        {
            if !quantities.contains(&quantity) {
                quantities.push(quantity);
            }
        }
        let mut facts = Vec::new();
        for quantity in &quantities {
            let tests = match quantity.modulus() {
                Some(modulus @ ..=MAX_MODULUS) => {
                    vec![self.remainders(quantity, modulus, positions)?]
                }
                _ => self.bounds(quantity, positions, examples)?,
            };
            facts.extend(tests.into_iter().map(|test| Condition::Is(quantity.clone(), test)));
        }
        Ok(facts)
    }

    fn remainders(&self, quantity: &Quantity, modulus: i64, positions: &Set) -> Result<Test> {
        let mut left = Vec::new();
        for remainder in 0..modulus {
            let leaving = Condition::Is(quantity.clone(), Test::OneOf(vec![remainder]));
            if !positions.and(&leaving.set(self.solver)?, self.budget())?.is_empty() {
                left.push(remainder);
            }
        }
        Ok(Test::OneOf(left))
    }

    /// The least and the greatest value of the quantity at these positions, where those are small.
    fn bounds(
        &self,
        quantity: &Quantity,
        positions: &Set,
        examples: &[Vec<u64>],
    ) -> Result<Vec<Test>> {
        let mut bounds = Vec::new();
        for sign in [-1, 1] {
            let mut examples = examples.to_vec();
            for _ in 0..MAX_WIDENINGS {
                let values = examples.iter().filter_map(|example| quantity.value(example));
                let furthest = values.max_by_key(|value| sign * value);
                let Some(bound) = furthest.filter(|bound| bound.abs() <= MAX_BOUND) else { break };
                let test = if sign < 0 { Test::AtLeast(bound) } else { Test::AtMost(bound) };
                let meeting = Condition::Is(quantity.clone(), test.clone()).set(self.solver)?;
                let beyond = positions.without(&meeting, self.budget())?;
                if beyond.is_empty() {
                    bounds.push(test);
                    break;
                }
                examples = self.examples(&beyond, self.width)?;
            }
        }
        Ok(match bounds[..] {
            [Test::AtLeast(least), Test::AtMost(most)] if least == most => {
                vec![Test::OneOf(vec![least])]
            }
            _ => bounds,
        })
    }
}

/// Whether it needs nothing but the four operations and comparing.
pub(super) fn is_arithmetic(Quantity(left, right): &Quantity) -> bool {
    fn is_plain(term: &Term) -> bool {
        match term {
            Term::Heap(_) | Term::Smallest(_) | Term::Largest(_) | Term::Distance => true,
            Term::Sum(all) => all.iter().all(is_plain),
            Term::Plus(term, _)
            | Term::Times(term, _)
            | Term::Quotient(term, _)
            | Term::Remainder(term, _) => is_plain(term),
            _ => false,
        }
    }
    is_plain(left) && right.as_ref().is_none_or(is_plain)
}
