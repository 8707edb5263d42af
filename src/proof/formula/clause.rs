//! From examples to a clause: some tests that many wanted positions pass together, and no unwanted one.

use super::{Condition, NO_VALUE, Quantity, Term, Test};

const MAX_TESTS: usize = 6;
/// The most values that one test lists. Unless they are remainders, they are below the second.
const MAX_LISTED: usize = 40;
const CLOSE: i64 = 8;

pub(super) struct Examples<'a> {
    quantities: &'a [Quantity],
    /// The value of each quantity at each example. The wanted examples come first.
    values: Vec<Vec<i64>>,
    wanted: usize,
    max_constant: i64,
}

/// Each test with the number of its quantity.
type Clause = Vec<(usize, Test)>;

/// The examples that pass some tests.
struct Passing {
    wanted: Vec<usize>,
    unwanted: Vec<usize>,
}

impl<'a> Examples<'a> {
    pub(super) fn new(quantities: &'a [Quantity], wanted: &[Vec<u64>], max_constant: i64) -> Self {
        let values = vec![Vec::new(); quantities.len()];
        let mut examples = Self { quantities, values, wanted: wanted.len(), max_constant };
        examples.add_unwanted(wanted);
        examples
    }

    pub(super) fn add_unwanted(&mut self, positions: &[Vec<u64>]) {
        for (values, quantity) in self.values.iter_mut().zip(self.quantities) {
            values.extend(
                positions.iter().map(|position| quantity.value(position).unwrap_or(NO_VALUE)),
            );
        }
    }

    /// About how many steps it takes to find one clause.
    pub(super) fn size(&self) -> usize {
        self.values.len() * self.values[0].len()
    }

    /// The best clause that holds at one of these wanted examples.
    pub(super) fn best_clause(&self, seeds: &[usize], heaps: usize) -> Option<Condition> {
        let mut best: Option<(f64, Condition)> = None;
        for clause in seeds.iter().filter_map(|&seed| self.clause_at(seed)) {
            let covered = self.passing(&clause).wanted.len();
            let tests = clause
                .into_iter()
                .map(|(index, test)| Condition::Is(self.quantities[index].clone(), test));
            let condition = Condition::All(tests.collect());
            let score = covered as f64 / (20 + condition.code(heaps).len()) as f64;
            if best.as_ref().is_none_or(|(highest, _)| score > *highest) {
                best = Some((score, condition));
            }
            if covered == self.wanted {
                break;
            }
        }
        best.map(|(_, condition)| condition)
    }

    fn passing(&self, clause: &[(usize, Test)]) -> Passing {
        let passes = |&example: &usize| {
            clause.iter().all(|(index, test)| test.passes(self.values[*index][example]))
        };
        Passing {
            wanted: (0..self.wanted).filter(passes).collect(),
            unwanted: (self.wanted..self.values[0].len()).filter(passes).collect(),
        }
    }

    /// Adds the most telling test until no unwanted example is left. Then it drops each test that is not
    /// needed, and makes the others as plain and as loose as it can.
    fn clause_at(&self, seed: usize) -> Option<Clause> {
        let mut clause = Clause::new();
        loop {
            let passing = self.passing(&clause);
            if passing.unwanted.is_empty() {
                break;
            }
            let best = (0..self.quantities.len()).filter_map(|index| {
                let (gain, test) = self.best_test(index, seed, &passing)?;
                // A plainer quantity wins a near tie.
                Some((
                    gain * (1.0 - 0.1 * index as f64 / self.quantities.len() as f64),
                    index,
                    test,
                ))
            });
            let (_, index, test) =
                best.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|_| clause.len() < MAX_TESTS)?;
            clause.push((index, test));
        }
        let mut place = 0;
        while place < clause.len() {
            let (index, test) = clause.remove(place);
            let others = self.passing(&clause);
            if others.unwanted.is_empty() {
                continue;
            }
            let least =
                others.wanted.iter().filter(|&&one| test.passes(self.values[index][one])).count();
            let is_as_good = |(index, test): &(usize, Test)| {
                let passes = |&&example: &&usize| test.passes(self.values[*index][example]);
                !others.unwanted.iter().any(|one| passes(&one))
                    && others.wanted.iter().filter(passes).count() >= least
            };
            let mut plainer = (0..=index)
                .filter_map(|index| Some((index, self.best_test(index, seed, &others)?.1)));
            clause.insert(place, plainer.find(is_as_good).unwrap_or((index, test)));
            place += 1;
        }
        clause.sort_by_key(|(index, _)| *index);
        Some(clause)
    }

    /// Of the tests of one quantity that the seed passes, the one that tells most about which examples
    /// are wanted, and how much.
    fn best_test(&self, index: usize, seed: usize, passing: &Passing) -> Option<(f64, Test)> {
        let (values, own) = (&self.values[index], self.values[index][seed]);
        // These tell the powers of two by being 0. Any other value of theirs is a coincidence.
        let is_a_trick =
            matches!(self.quantities[index].0, Term::WithNext(_) | Term::WithPrevious(_));
        if own == NO_VALUE {
            return None;
        }
        let (wanted, unwanted) = (
            passing.wanted.iter().map(|&one| values[one]),
            passing.unwanted.iter().map(|&one| values[one]),
        );
        let (mut below, mut above, mut alike) = (None, None, 0);
        for value in unwanted.clone() {
            if value < own {
                below = below.max(Some(value));
            } else if value > own {
                above = Some(above.map_or(value, |above: i64| above.min(value)));
            } else {
                alike += 1;
            }
        }
        let max_constant = self.max_constant.max(self.quantities[index].modulus().unwrap_or(0));
        let is_small = |value: &i64| value.abs() <= max_constant;
        let mut tests = Vec::new();
        tests.extend(is_small(&own).then(|| Test::OneOf(vec![own])));
        tests.extend(above.map(|above| above - 1).filter(is_small).map(Test::AtMost));
        tests.extend(below.map(|below| below + 1).filter(is_small).map(Test::AtLeast));
        if alike == 0 && is_small(&own) {
            let mut pure: Vec<i64> = wanted.clone().filter(is_small).collect();
            pure.sort_unstable();
            pure.dedup();
            for value in unwanted.clone() {
                if let Ok(place) = pure.binary_search(&value) {
                    pure.remove(place);
                }
            }
            // Scattered values of a number that has no bound are a coincidence.
            let is_close = pure.len() <= 4 && pure.iter().all(|value| value.abs() < CLOSE);
            let is_plain = self.quantities[index].modulus().is_some() || is_close;
            tests.extend(
                (is_plain && (2..=MAX_LISTED).contains(&pure.len())).then_some(Test::OneOf(pure)),
            );
        }

        let share =
            |wanted: usize, unwanted: usize| (wanted as f64 / (wanted + unwanted) as f64).ln();
        let before = share(passing.wanted.len(), passing.unwanted.len());
        let mut best: Option<(f64, Test)> = None;
        tests.retain(|test| {
            !is_a_trick
                || matches!(test, Test::AtMost(0) | Test::AtLeast(1))
                || *test == Test::OneOf(vec![0])
        });
        for test in tests {
            let kept = wanted.clone().filter(|&value| test.passes(value)).count();
            let left = unwanted.clone().filter(|&value| test.passes(value)).count();
            let gain = kept as f64 * (share(kept, left) - before);
            if gain > best.as_ref().map_or(0.0, |(highest, _)| *highest) {
                best = Some((gain, test));
            }
        }
        best
    }
}
