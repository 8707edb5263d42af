//! Says a clause more plainly, without changing where it holds.

use super::space::Space;
use super::{Condition, Quantity, Term, Test};
use crate::proof::Result;

/// The largest divisor whose remainders are listed in place of a bound on them.
const SMALL_MODULUS: i64 = 4;
/// The most that a bound is lowered by.
const MAX_LOWERED: i64 = 40;

pub(super) fn tidied<S: Space>(
    clause: Condition,
    region: &S::Region,
    space: &S,
) -> Result<Condition> {
    let Condition::All(tests) = clause else { return Ok(clause) };
    let mut tests = with_remainders_listed(tests, space.heaps());
    // A game that stops at 21 has its last multiple of 4 at 20, though 23 would do as a bound.
    for test in &mut tests {
        let Condition::Is(heap @ Quantity(Term::Heap(_), None), Test::AtMost(most)) = test.clone()
        else {
            continue;
        };
        for lower in (most.saturating_sub(MAX_LOWERED).max(0)..most).rev() {
            let tighter = Condition::Is(heap.clone(), Test::AtMost(lower));
            if !space.is_empty(&space.without(region, &space.region_of(&tighter)?)?) {
                break;
            }
            *test = tighter;
        }
    }
    Ok(Condition::All(with_bounds_in_order(&tests)))
}

/// Drops each bound that another makes needless, and puts a lower bound before an upper one.
fn with_bounds_in_order(tests: &[Condition]) -> Vec<Condition> {
    let implies = |one: &Condition, other: &Condition| match (one, other) {
        (Condition::Is(a, Test::AtLeast(higher)), Condition::Is(b, Test::AtLeast(lower)))
        | (Condition::Is(a, Test::AtMost(lower)), Condition::Is(b, Test::AtMost(higher))) => {
            a == b && lower < higher
        }
        _ => false,
    };
    let is_needed = |test: &&Condition| !tests.iter().any(|other| implies(other, test));
    let mut tests: Vec<Condition> = tests.iter().filter(is_needed).cloned().collect();
    tests.dedup();
    for index in 1..tests.len() {
        if let [Condition::Is(a, Test::AtMost(_)), Condition::Is(b, Test::AtLeast(_))] =
            &tests[index - 1..=index]
            && a == b
        {
            tests.swap(index - 1, index);
        }
    }
    tests
}

/// Puts one list in place of the tests of a term's remainders, where that is no longer.
fn with_remainders_listed(mut tests: Vec<Condition>, heaps: usize) -> Vec<Condition> {
    for index in (0..tests.len()).rev() {
        let Some(Condition::Is(quantity @ Quantity(Term::Remainder(term, modulus), None), _)) =
            tests.get(index)
        else {
            continue;
        };
        let by_a_factor = |other: &Condition| match other {
            Condition::Is(Quantity(Term::Remainder(same, factor), None), test)
                if same == term && modulus % factor == 0 =>
            {
                Some((*factor, test.clone()))
            }
            _ => None,
        };
        let (related, mut others): (Vec<_>, Vec<_>) =
            tests.iter().cloned().partition(|test| by_a_factor(test).is_some());
        let passes = |value: &i64| {
            related.iter().filter_map(by_a_factor).all(|(factor, test)| test.passes(value % factor))
        };
        let listed =
            Condition::Is(quantity.clone(), Test::OneOf((0..*modulus).filter(passes).collect()));
        let is_worthwhile = related.len() > 1 || *modulus <= SMALL_MODULUS;
        if is_worthwhile && listed.code(heaps).len() <= Condition::All(related).code(heaps).len() {
            others.insert(index.min(others.len()), listed);
            tests = others;
        }
    }
    tests
}
