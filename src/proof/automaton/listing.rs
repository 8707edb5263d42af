//! Members of a set, one by one. Only guesses are made from them.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::Rng;

use super::Set;
use crate::proof::budget::Budget;
use crate::proof::{Result, Var};

/// Lists the values of some of a set's variables that go with given values of the others. Each listed
/// tuple is one number, to which a variable adds its value times its unit.
pub(in crate::proof) struct Lister {
    set: Set,
    /// Each letter in which only listed variables have a 1, and the sum of their units.
    letters: Vec<(usize, u64)>,
    /// The track and the number of each given variable.
    given: Vec<(usize, usize)>,
    /// The worth of each digit that a listed value may have.
    places: Vec<u64>,
    dead: Option<u32>,
    /// Whether a state can still accept after another 1, once the given values have ended.
    can_grow: Vec<bool>,
}

/// One listing under way.
struct Walk<'a, F> {
    lister: &'a Lister,
    /// The letters of the given values.
    columns: &'a [usize],
    is_enough: F,
    steps: usize,
}

impl Lister {
    /// Values that need more than `bits` bits are passed over.
    pub(in crate::proof) fn new(set: &Set, bits: u32, unit: impl Fn(Var) -> Option<u64>) -> Self {
        let automaton = &*set.0;
        let (mut letters, mut given) = (vec![(0, 0)], Vec::new());
        for (track, &var) in automaton.vars.iter().enumerate() {
            match unit(var) {
                Some(unit) => letters.extend(
                    letters
                        .clone()
                        .iter()
                        .map(|(letter, units)| (letter | 1 << track, units + unit)),
                ),
                None => given.push((track, var.0)),
            }
        }
        let fits = |index: &usize| automaton.digits.place(index + 1) <= 1 << bits;
        let places =
            (0..).take_while(fits).map(|index| automaton.digits.place(index) as u64).collect();

        let mut can_grow = vec![false; automaton.accepts.len()];
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for state in (0..can_grow.len()).rev() {
                let grows = |&(letter, _): &(usize, u64)| {
                    let next = automaton.row(state as u32)[letter] as usize;
                    can_grow[next] || (letter != 0 && automaton.accepts[next])
                };
                if !can_grow[state] && letters.iter().any(grows) {
                    (can_grow[state], has_changed) = (true, true);
                }
            }
        }
        Self { set: set.clone(), letters, given, places, dead: automaton.sink(false), can_grow }
    }

    /// Goes on until `is_enough` says so, and says whether it did. `spelt[i]` has the digits of `Var(i)`.
    pub(in crate::proof) fn each(
        &self,
        spelt: &[u64],
        budget: &Budget,
        is_enough: impl FnMut(u64) -> bool,
    ) -> Result<bool> {
        let all_bits = self.given.iter().fold(0, |all, &(_, var)| all | spelt[var]);
        let mut columns = [0; 64];
        let columns = &mut columns[..64 - all_bits.leading_zeros() as usize];
        for (digit, column) in columns.iter_mut().enumerate() {
            *column = self
                .given
                .iter()
                .map(|&(track, var)| ((spelt[var] >> digit & 1) as usize) << track)
                .sum();
        }
        let mut walk = Walk { lister: self, columns, is_enough, steps: 16 };
        let has_stopped = walk.from(0, 0, 0, 0);
        budget.spend(walk.steps)?;
        Ok(has_stopped)
    }
}

impl<F: FnMut(u64) -> bool> Walk<'_, F> {
    /// A listed tuple is looked up in a large table, which is slow.
    const STEPS_PER_TUPLE: usize = 6;
    /// One listing ends here at the latest, and the budget is then spent.
    const MAX_STEPS: usize = 1 << 28;

    fn from(&mut self, state: u32, digit: usize, last_letter: usize, sum: u64) -> bool {
        let (lister, automaton) = (self.lister, &*self.lister.set.0);
        if digit >= self.columns.len() {
            let is_new = digit == self.columns.len() || last_letter != 0;
            if is_new && automaton.accepts[state as usize] {
                self.steps += Self::STEPS_PER_TUPLE;
                if (self.is_enough)(sum) {
                    return true;
                }
            }
            if !lister.can_grow[state as usize] {
                return false;
            }
        }
        self.steps += lister.letters.len();
        let Some(&place) = lister.places.get(digit) else { return false };
        let (row, column) = (automaton.row(state), self.columns.get(digit).copied().unwrap_or(0));
        let blocked = automaton.digits.blocked_after(last_letter);
        for &(letter, units) in &lister.letters {
            let next = row[letter | column];
            if letter & blocked == 0
                && Some(next) != lister.dead
                && self.from(next, digit + 1, letter, sum + units * place)
            {
                return true;
            }
        }
        self.steps > Self::MAX_STEPS
    }
}

impl Set {
    /// `count` tuples of `len` numbers below `side`, drawn at random, unless there are none.
    pub(in crate::proof) fn draw(
        &self,
        len: usize,
        side: u64,
        count: usize,
        random: &mut ChaCha8Rng,
        budget: &Budget,
    ) -> Result<Vec<Vec<u64>>> {
        let automaton = &*self.0;
        let length =
            (0..).take_while(|&index| automaton.digits.place(index + 1) <= side.into()).count();
        budget.spend(length * (automaton.next.len() + count * automaton.letters()))?;
        // `ways[k]` counts, for each state, the strings of k letters that it accepts.
        let mut ways = vec![
            automaton
                .accepts
                .iter()
                .map(|&accepts| f64::from(u8::from(accepts)))
                .collect::<Vec<_>>(),
        ];
        for shorter in 0..length {
            let rows = automaton.next.chunks_exact(automaton.letters());
            ways.push(
                rows.map(|row| row.iter().map(|&next| ways[shorter][next as usize]).sum())
                    .collect(),
            );
        }
        let mut tuples = Vec::new();
        while ways[length][0] > 0.0 && tuples.len() < count {
            let mut tuple: Vec<u64> = (0..len).map(|_| random.next_u64() % side).collect();
            automaton.vars.iter().for_each(|var| tuple[var.0] = 0);
            let (mut state, mut blocked) = (0, 0);
            for digit in 0..length {
                let (row, ahead) = (automaton.row(state), &ways[length - 1 - digit]);
                let mut rest = f64::from(random.next_u32()) / 2_f64.powi(32)
                    * ways[length - digit][state as usize];
                let is_drawn = |&next: &u32| {
                    rest -= ahead[next as usize];
                    rest < 0.0
                };
                let letter = row.iter().position(is_drawn).unwrap_or(0) & !blocked;
                for (track, var) in automaton.vars.iter().enumerate() {
                    tuple[var.0] +=
                        (letter >> track & 1) as u64 * automaton.digits.place(digit) as u64;
                }
                (state, blocked) = (row[letter], automaton.digits.blocked_after(letter));
            }
            tuples.push(tuple);
        }
        Ok(tuples)
    }
}
