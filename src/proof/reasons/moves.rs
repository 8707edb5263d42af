//! A move as a person would say it, such as "take 3" or "bring a down to b", and guessing one from an example.

use super::board::Board;
use crate::proof::{Condition, Linear, Quantity, Result, Set, Term, Test, Var};

/// The largest number that stands alone in a move, and the largest that is added to a term.
const MAX_NUMBER: i64 = 1_000;
const MAX_ADDED: i64 = 30;
/// The most moves that are guessed from one example.
const MAX_GUESSES: usize = 400;

/// `plus − minus + constant`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Amount {
    pub(crate) plus: Option<Term>,
    pub(crate) minus: Option<Term>,
    pub(crate) constant: i64,
}

/// What a move does to one heap. What is taken or added is at least 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Keep,
    Take(Amount),
    Add(Amount),
    Become(Amount),
}

/// What it does to each heap, in terms of the position before it. A part that is split off counts as one
/// more heap, which was empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Move(pub(crate) Vec<Change>);

impl Amount {
    pub(crate) fn of(term: Term) -> Self {
        Self { plus: Some(term), ..Self::default() }
    }

    pub(crate) fn as_constant(&self) -> Option<i64> {
        (self.plus.is_none() && self.minus.is_none()).then_some(self.constant)
    }

    pub(crate) fn value(&self, numbers: &[u64]) -> Option<i64> {
        let value = |term: &Option<Term>| term.as_ref().map_or(Some(0), |term| term.value(numbers));
        Some(value(&self.plus)? - value(&self.minus)? + self.constant)
    }

    pub(super) fn linear(&self, board: &Board<'_>) -> Result<Linear> {
        let linear = |term: &Option<Term>| {
            term.as_ref().map_or(Ok(Linear::default()), |term| term.linear(board.solver))
        };
        linear(&self.plus)?.minus(&linear(&self.minus)?)?.shifted(self.constant.into())
    }

    /// How much there is to say.
    fn cost(&self) -> usize {
        let cost = |term: &Term| if matches!(term, Term::Heap(_)) { 2 } else { 3 };
        let terms: usize = self.plus.iter().chain(&self.minus).map(cost).sum();
        terms + usize::from(self.constant != 0 || terms == 0)
    }

    /// Those that come to `value` for these numbers.
    pub(super) fn giving(value: i64, numbers: &[u64], terms: &[Term]) -> Vec<Self> {
        let each = || [None].into_iter().chain(terms.iter().map(Some));
        let mut all = Vec::new();
        for (plus, minus) in each().flat_map(|plus| each().map(move |minus| (plus, minus))) {
            let bare = Self { plus: plus.cloned(), minus: minus.cloned(), constant: 0 };
            let Some(constant) = bare.value(numbers).map(|bare| value - bare) else { continue };
            let is_plain = match (plus, minus) {
                (None, None) => constant <= MAX_NUMBER,
                (None, Some(_)) => (1..=MAX_NUMBER).contains(&constant),
                (Some(_), None) => constant.abs() <= MAX_ADDED,
                (Some(_), Some(_)) => constant == 0 && plus != minus,
            };
            all.extend(is_plain.then_some(Self { constant, ..bare }));
        }
        all
    }
}

impl Change {
    pub(crate) fn amount(&self) -> Option<&Amount> {
        match self {
            Self::Keep => None,
            Self::Take(amount) | Self::Add(amount) | Self::Become(amount) => Some(amount),
        }
    }

    fn cost(&self) -> usize {
        self.amount().map_or(0, Amount::cost)
    }

    /// The ways to say that this heap comes to have `left` stones, the plainest first.
    fn leaving(left: u64, heap: usize, numbers: &[u64], terms: &[Term]) -> Vec<Self> {
        let giving = |value| Amount::giving(value, numbers, terms).into_iter();
        let stones = numbers.get(heap).copied().unwrap_or(0);
        let mut all: Vec<Self> = match left.cast_signed() - stones.cast_signed() {
            0 => return vec![Self::Keep],
            added @ 1.. => giving(added).map(Self::Add).collect(),
            added => giving(-added).map(Self::Take).collect(),
        };
        // "Take all" is said by leaving 0.
        all.retain(|change| *change != Self::Take(Amount::of(Term::Heap(heap))));
        all.extend(giving(left.cast_signed()).map(Self::Become));
        all.sort_by_key(Self::cost);
        all
    }
}

impl Move {
    /// The heaps after it. `numbers` are the position, and then any chosen number.
    pub(crate) fn made_from(&self, numbers: &[u64]) -> Option<Vec<u64>> {
        let positive = |amount: &Amount| amount.value(numbers).filter(|&value| value > 0);
        let left = |(change, &stones): (&Change, &u64)| match change {
            Change::Keep => Some(stones),
            Change::Take(amount) => stones.checked_add_signed(-positive(amount)?),
            Change::Add(amount) => stones.checked_add_signed(positive(amount)?),
            Change::Become(amount) => amount.value(numbers)?.try_into().ok(),
        };
        self.0.iter().zip(numbers.iter().chain([&0])).map(left).collect()
    }

    /// Whether its amounts speak of the number with this index.
    pub(crate) fn speaks_of(&self, index: usize) -> bool {
        let amounts = self.0.iter().filter_map(Change::amount);
        amounts
            .flat_map(|one| one.plus.iter().chain(&one.minus))
            .any(|term| *term == Term::Heap(index))
    }

    /// An amount that comes again, as in "move k from a to b", is said once.
    pub(super) fn cost(&self) -> usize {
        let mut amounts: Vec<&Amount> = self.0.iter().filter_map(Change::amount).collect();
        amounts.dedup();
        amounts.into_iter().map(Amount::cost).sum()
    }

    /// The first heap that it changes, and how.
    pub(super) fn first_change(&self) -> Option<(usize, &Change)> {
        self.0.iter().enumerate().find(|(_, change)| **change != Change::Keep)
    }

    /// Where it belongs in a table: by the heap, and then by the number of stones.
    pub(super) fn place(&self) -> Option<(usize, bool, Option<i64>)> {
        let (heap, change) = self.first_change()?;
        Some((heap, matches!(change, Change::Become(_)), change.amount()?.as_constant()))
    }

    /// That it has something to take or add, or leaves less than there was.
    pub(super) fn natural_condition(&self) -> Option<Condition> {
        let (heap, change) = self.first_change()?;
        let Amount { plus, minus, constant } = change.amount()?.clone();
        Some(match change {
            Change::Become(_) if minus.is_none() => {
                Condition::Is(Quantity(Term::Heap(heap), plus), Test::AtLeast(constant + 1))
            }
            _ => Condition::Is(Quantity(plus?, minus), Test::AtLeast(1 - constant)),
        })
    }

    /// Every pair of positions that it joins, whether or not the rules allow that.
    pub(super) fn set(&self, board: &Board<'_>) -> Result<Set> {
        let (solver, mut set) = (board.solver, Set::constant(true));
        for (heap, change) in self.0.iter().enumerate() {
            let stones = if heap < board.heaps { Var(heap).into() } else { Linear::default() };
            let after = Linear::from(board.after(heap));
            let (left, is_that_way) = match change {
                Change::Keep => (stones, Set::constant(true)),
                Change::Take(amount) => {
                    (stones.minus(&amount.linear(board)?)?, solver.less(&after, &stones)?)
                }
                Change::Add(amount) => {
                    (stones.plus(&amount.linear(board)?)?, solver.less(&stones, &after)?)
                }
                Change::Become(amount) => (amount.linear(board)?, Set::constant(true)),
            };
            let changes = solver.equal(&after, &left)?.and(&is_that_way, board.budget())?;
            set = set.and(&changes, board.budget())?;
        }
        Ok(set)
    }

    /// The ways to say the move from `numbers` to the heaps `after`, with these terms.
    pub(super) fn like(numbers: &[u64], after: &[u64], terms: &[Term]) -> Vec<Self> {
        let mut all = vec![Self(Vec::new())];
        for (heap, &left) in after.iter().enumerate() {
            let changes = Change::leaving(left, heap, numbers, terms);
            let longer = |one: &Self, change: &Change| {
                Self([&one.0[..], std::slice::from_ref(change)].concat())
            };
            all = all
                .iter()
                .flat_map(|one| changes.iter().map(|change| longer(one, change)))
                .collect();
            all.sort_by_key(Self::cost);
            all.truncate(MAX_GUESSES);
        }
        all
    }
}

impl Board<'_> {
    /// The terms that are worth trying in a move from this position. A small heap is half of something,
    /// or near it, by mere chance.
    pub(super) fn plain_terms(&self, position: &[u64]) -> Vec<Term> {
        let mut terms: Vec<Term> = (0..self.width).map(Term::Heap).collect();
        for heap in (0..self.heaps).filter(|&heap| position[heap] > 10 * MAX_ADDED as u64) {
            terms.extend([2, 3].map(|divisor| Term::Quotient(Term::Heap(heap).into(), divisor)));
        }
        terms
    }

    /// The terms that the theorem is made of, and some that are like them.
    pub(super) fn telling_terms(&self) -> Vec<Term> {
        let quantities = self.theorem.map(|theorem| theorem.condition().quantities());
        let mut terms = Vec::new();
        for Quantity(left, right) in quantities.unwrap_or_default() {
            for term in [left].into_iter().chain(right) {
                terms.push(term.clone());
                match term {
                    Term::Remainder(_, by) => terms.extend(
                        (0..self.heaps).map(|heap| Term::Remainder(Term::Heap(heap).into(), *by)),
                    ),
                    Term::Xor(all) => {
                        let others = |one| [&all[..one], &all[one + 1..]].concat();
                        terms.extend((0..all.len()).map(|one| Term::Xor(others(one))));
                    }
                    _ => {}
                }
            }
        }
        let mut different = Vec::new();
        for term in terms {
            if !different.contains(&term)
                && !matches!(term, Term::Heap(_) | Term::WithNext(_) | Term::WithPrevious(_))
            {
                different.push(term);
            }
        }
        different
    }

    /// The guess that fits the most examples, for what it costs to say. That counts for little where the
    /// aim is to have few rows.
    pub(super) fn best(
        &self,
        mut guesses: Vec<Move>,
        examples: &[Vec<u64>],
        wants_few_rows: bool,
        fits: &dyn Fn(&Move, &[u64]) -> bool,
    ) -> Result<Option<Move>> {
        self.budget().spend(8 * guesses.len() * examples.len())?;
        let changes_by = |guess: &Move| {
            guess
                .0
                .iter()
                .filter(|change| matches!(change, Change::Take(_) | Change::Add(_)))
                .count()
        };
        // "Take 1" is plainer than "make it 0", but a second heap that becomes 1 has not had 1 taken too.
        guesses.sort_by_key(|guess| (guess.cost(), guess.place(), changes_by(guess)));
        guesses.dedup();
        let score = |guess: &Move| {
            let is_fitted = |example: &&Vec<u64>| {
                fits(guess, example)
                    || self.mirror_of(example).is_some_and(|mirror| fits(guess, &mirror))
            };
            let fitted = examples.iter().filter(is_fitted).count();
            match wants_few_rows {
                true => (fitted == examples.len(), 1_000 * fitted / (10 + guess.cost())),
                false => (false, 1_000 * fitted / guess.cost().max(1)),
            }
        };
        Ok(guesses.into_iter().rev().max_by_key(score))
    }
}
