//! Short formulas for sets of positions. What `Prover::formula` gives has been proved, and what
//! `Prover::guess` gives has not.

mod clause;
mod fit;
mod folded;
mod grundy;
mod search;
mod space;
mod term;
#[cfg(test)]
mod tests;
mod tidy;
mod vocabulary;

pub(crate) use self::grundy::{GrundyFormula, HeapNumbers, Numbering};
use self::space::AllPositions;
pub(crate) use self::term::{Term, heap_variable};
use super::guess::within_limits;
use super::solver::Solver;
use super::{Digits, Linear, Prover, Result, Set, Var};

/// The most characters in the closure for a formula.
const MAX_LENGTH: usize = 400;
const SEARCH_STEPS: u64 = 100_000_000;

/// Stands for the value of a quantity that has none, as after a division by 0. It passes no test.
const NO_VALUE: i64 = i64::MIN / 2;

/// A condition on the heaps.
#[derive(Clone)]
pub(crate) struct Formula {
    heaps: usize,
    condition: Condition,
}

/// A number to test: one term, or the difference of two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Quantity(pub(crate) Term, pub(crate) Option<Term>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    OneOf(Vec<i64>),
    AtLeast(i64),
    AtMost(i64),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Condition {
    Is(Quantity, Test),
    /// The position is one of these.
    Among(Vec<Vec<u64>>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

impl Formula {
    pub(crate) fn condition(&self) -> &Condition {
        &self.condition
    }

    /// As rhai code.
    pub(crate) fn code(&self) -> String {
        self.condition.code(self.heaps)
    }

    /// How many positions it names one by one.
    pub(crate) fn listed(&self) -> usize {
        self.condition.listed()
    }

    pub(crate) fn closure(&self) -> String {
        let names: Vec<String> =
            (0..self.heaps).map(|index| heap_variable(index, self.heaps)).collect();
        format!("|{}| {}", names.join(", "), self.code())
    }
}

impl Prover {
    /// A formula that is true just for the positions in `set`, which all exist.
    pub(crate) fn formula(
        &self,
        set: &Set,
        existing: &Set,
        heaps: usize,
        digits: Digits,
    ) -> Result<Option<Formula>> {
        let solver = &Solver::new(self.solver.budget.another(SEARCH_STEPS), digits);
        let find = || {
            let (others, absent) = (existing.without(set, &solver.budget)?, existing.complement());
            let space = &AllPositions { solver, heaps };
            let Some(condition) = search::separating(set, &others, space)? else { return Ok(None) };
            let Some(condition) =
                search::false_where_absent(&condition, set, &others, &absent, space)?
            else {
                return Ok(None);
            };
            condition.proved(set, &set.complement(), heaps, solver)
        };
        Ok(within_limits(find())?.flatten())
    }

    /// The guess, if it can be proved to be true just for the positions in `set`.
    pub(crate) fn proved_guess(
        &self,
        guess: &Formula,
        set: &Set,
        digits: Digits,
    ) -> Result<Option<Formula>> {
        let solver = &Solver::new(self.solver.budget.another(SEARCH_STEPS / 10), digits);
        Ok(within_limits(guess.condition.proved(set, &set.complement(), guess.heaps, solver))?
            .flatten())
    }
}

impl Solver {
    /// A formula that tells `set` from the rest of `all`.
    pub(super) fn formula_among(
        &self,
        set: &Set,
        all: &Set,
        heaps: usize,
    ) -> Result<Option<Formula>> {
        let budget = &self.budget;
        self.formula_between(&all.and(set, budget)?, &all.without(set, budget)?, heaps)
    }

    /// A formula that is true in all of one set, and nowhere in another.
    pub(super) fn formula_between(
        &self,
        wanted: &Set,
        unwanted: &Set,
        heaps: usize,
    ) -> Result<Option<Formula>> {
        match search::separating(wanted, unwanted, &AllPositions { solver: self, heaps })? {
            Some(condition) => condition.proved(wanted, unwanted, heaps, self),
            None => Ok(None),
        }
    }
}

impl Quantity {
    pub(in crate::proof) fn value(&self, heaps: &[u64]) -> Option<i64> {
        Some(self.0.value(heaps)? - self.1.as_ref().map_or(Some(0), |right| right.value(heaps))?)
    }

    /// The terms that must not be 0 for it to have a value.
    fn must_be_positive(&self) -> impl Iterator<Item = Term> {
        [&self.0].into_iter().chain(&self.1).filter_map(Term::must_be_positive)
    }

    pub(in crate::proof) fn always_has_a_value(&self) -> bool {
        self.must_be_positive().next().is_none()
    }

    /// How many values it has, if it is a remainder.
    pub(crate) fn modulus(&self) -> Option<i64> {
        match self {
            Self(Term::Remainder(_, modulus), None) => Some(*modulus),
            _ => None,
        }
    }

    /// Whether its second term needs brackets after a minus sign.
    fn subtracts_a_sum(&self) -> bool {
        matches!(self.1, Some(Term::Sum(_) | Term::Plus(..)))
    }

    fn code(&self, test: &Test, heaps: usize) -> String {
        let (left, right) = (self.0.code(heaps), self.1.as_ref().map(|right| right.code(heaps)));
        let compared = |sign: &str, by: i64| match (&right, by) {
            (None, _) => format!("{left} {sign} {by}"),
            (Some(right), 0) => format!("{left} {sign} {right}"),
            (Some(right), 1..) => format!("{left} {sign} {right} + {by}"),
            (Some(right), _) => format!("{left} {sign} {right} - {}", -by),
        };
        if let Self(Term::PrimeFactors(heap), None) = self {
            let name = heap_variable(*heap, heaps);
            match test {
                Test::OneOf(counts) if counts == &[1] => return format!("is_prime({name})"),
                Test::AtMost(1) => return format!("({name} <= 1 || is_prime({name}))"),
                _ => {}
            }
        }
        let values = match test {
            Test::AtLeast(1) if right.is_some() => return compared(">", 0),
            Test::AtMost(-1) if right.is_some() => return compared("<", 0),
            Test::AtMost(0) if right.is_none() => return compared("==", 0),
            Test::AtLeast(least) => return compared(">=", *least),
            Test::AtMost(most) => return compared("<=", *most),
            Test::OneOf(values) => values,
        };
        let others: Vec<i64> =
            (0..self.modulus().unwrap_or(0)).filter(|n| !values.contains(n)).collect();
        match (&values[..], &others[..], &right) {
            ([value], ..) => compared("==", *value),
            (_, [other], _) => compared("!=", *other),
            (.., None) => format!("{left} in {values:?}"),
            (.., Some(right)) if self.subtracts_a_sum() => {
                format!("{left} - ({right}) in {values:?}")
            }
            (.., Some(right)) => format!("{left} - {right} in {values:?}"),
        }
    }
}

impl Test {
    pub(crate) fn passes(&self, value: i64) -> bool {
        match self {
            Self::OneOf(values) => values.contains(&value),
            Self::AtLeast(least) => value >= *least,
            Self::AtMost(most) => value <= *most && value != NO_VALUE,
        }
    }
}

impl Condition {
    /// The ways for it to hold, each of which is a list of plain tests.
    pub(crate) fn cases(&self) -> Vec<Self> {
        self.clauses().into_iter().map(Self::All).collect()
    }

    fn clauses(&self) -> Vec<Vec<Self>> {
        match self {
            Self::Is(..) | Self::Among(_) => vec![vec![self.clone()]],
            Self::Any(all) => all.iter().flat_map(Self::clauses).collect(),
            Self::All(all) => all.iter().fold(vec![Vec::new()], |so_far, next| {
                let cases = next.clauses();
                let longer = |one: &Vec<Self>| {
                    cases.iter().map(|case| [&one[..], case].concat()).collect::<Vec<_>>()
                };
                so_far.iter().flat_map(longer).collect()
            }),
        }
    }

    /// The different quantities that it tests.
    pub(in crate::proof) fn quantities(&self) -> Vec<&Quantity> {
        match self {
            Self::Is(quantity, _) => vec![quantity],
            Self::Among(_) => Vec::new(),
            Self::All(all) | Self::Any(all) => {
                let mut different = Vec::new();
                for quantity in all.iter().flat_map(Self::quantities) {
                    if !different.contains(&quantity) {
                        different.push(quantity);
                    }
                }
                different
            }
        }
    }

    fn listed(&self) -> usize {
        match self {
            Self::Is(..) => 0,
            Self::Among(positions) => positions.len(),
            Self::All(all) | Self::Any(all) => all.iter().map(Self::listed).sum(),
        }
    }

    /// For small heaps. A test of a quantity that has no value fails.
    pub(crate) fn holds(&self, heaps: &[u64]) -> bool {
        match self {
            Self::Is(quantity, test) => {
                quantity.value(heaps).is_some_and(|value| test.passes(value))
            }
            Self::Among(positions) => positions.iter().any(|position| position == heaps),
            Self::All(all) => all.iter().all(|one| one.holds(heaps)),
            Self::Any(all) => all.iter().any(|one| one.holds(heaps)),
        }
    }

    fn proved(
        &self,
        wanted: &Set,
        unwanted: &Set,
        heaps: usize,
        solver: &Solver,
    ) -> Result<Option<Formula>> {
        // Where a term has no value, its set and its code may differ. So what is proved rules that out first.
        let condition = self.clone().guarded(vec![&vec![0; heaps]]);
        let (set, budget) = (condition.set(solver)?, &solver.budget);
        let is_right =
            wanted.without(&set, budget)?.is_empty() && unwanted.and(&set, budget)?.is_empty();
        Ok(Some(Formula { heaps, condition })
            .filter(|formula| is_right && formula.closure().len() <= MAX_LENGTH))
    }

    pub(in crate::proof) fn set(&self, solver: &Solver) -> Result<Set> {
        let budget = &solver.budget;
        let all = |sets: &mut dyn Iterator<Item = Result<Set>>| {
            let mut all = Set::constant(true);
            for set in sets {
                all = all.and(&set?, budget)?;
            }
            Ok(all)
        };
        let any = |sets: &mut dyn Iterator<Item = Result<Set>>| {
            all(&mut sets.map(|set| Ok(set?.complement()))).map(|none: Set| none.complement())
        };
        match self {
            Self::Is(Quantity(left, right), test) => {
                let right =
                    right.as_ref().map_or(Ok(Linear::default()), |right| right.linear(solver))?;
                let value = left.linear(solver)?.minus(&right)?;
                match test {
                    Test::OneOf(values) => {
                        any(&mut values.iter().map(|&one| solver.equal(&value, &Linear::of(one))))
                    }
                    Test::AtLeast(least) => solver.less(&Linear::of(least - 1), &value),
                    Test::AtMost(most) => solver.less(&value, &Linear::of(most + 1)),
                }
            }
            Self::Among(positions) => any(&mut positions.iter().map(|position| {
                let is_heap = |(index, &heap): (usize, &u64)| {
                    solver.equal(&Var(index).into(), &Linear::of(heap))
                };
                all(&mut position.iter().enumerate().map(is_heap))
            })),
            Self::All(conditions) => all(&mut conditions.iter().map(|one| one.set(solver))),
            Self::Any(conditions) => any(&mut conditions.iter().map(|one| one.set(solver))),
        }
    }

    pub(in crate::proof) fn code(&self, heaps: usize) -> String {
        let joined = |all: &[Self], by: &str| {
            all.iter().map(|one| one.operand(heaps)).collect::<Vec<_>>().join(by)
        };
        let tuple = |items: Vec<String>, by: &str| match heaps {
            1 => items.concat(),
            _ => format!("({})", items.join(by)),
        };
        match self {
            Self::Is(quantity, test) => quantity.code(test, heaps),
            Self::Among(positions) => {
                let names =
                    tuple((0..heaps).map(|index| heap_variable(index, heaps)).collect(), ", ");
                let written =
                    |position: &Vec<u64>| tuple(position.iter().map(u64::to_string).collect(), ",");
                match &positions.iter().map(written).collect::<Vec<_>>()[..] {
                    [only] => format!("{names} == {only}"),
                    all => format!("{names} in [{}]", all.join(", ")),
                }
            }
            Self::All(all) | Self::Any(all) if all.len() == 1 => all[0].code(heaps),
            Self::All(all) if all.is_empty() => "true".to_owned(),
            Self::Any(all) if all.is_empty() => "false".to_owned(),
            Self::All(all) => joined(all, " && "),
            Self::Any(all) => joined(all, " || "),
        }
    }

    /// Its code where it stands beside `&&` or `||`.
    fn operand(&self, heaps: usize) -> String {
        match self {
            Self::All(all) | Self::Any(all) if all.len() == 1 => all[0].operand(heaps),
            Self::All(_) | Self::Any(_) => format!("({})", self.code(heaps)),
            Self::Is(..) | Self::Among(_) => self.code(heaps),
        }
    }
}
