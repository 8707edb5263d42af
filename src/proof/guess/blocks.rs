//! A guess from the blocks of a table.
//!
//! The tuples that begin with the same digits, and have so many more, are a block. Two beginnings are
//! taken for one state when their blocks agree as far as the table goes.

use rustc_hash::{FxHashMap, FxHashSet};

use super::table::Sample;
use crate::proof::budget::Budget;
use crate::proof::{Digits, HighestFirst, Result, Var};

const MAX_STATES: usize = 2_000;
/// A guess with no more states than this is quickly checked, so it needs less evidence.
const FEW_STATES: usize = 4;
/// The block with no tuple, of any size, and the block that is one tuple.
const EMPTY: u32 = 0;
const FULL: u32 = 1;

/// Each different block once, as the blocks that follow each column of digits.
struct Blocks {
    width: usize,
    parts: Vec<Vec<u32>>,
    numbers: FxHashMap<Vec<u32>, u32>,
}

impl Blocks {
    /// The block of these strings, which are sorted and agree before their last `length` columns.
    fn of(&mut self, strings: &[u128], length: usize) -> u32 {
        if strings.is_empty() || length == 0 {
            return if strings.is_empty() { EMPTY } else { FULL };
        }
        let width = self.width;
        let column = |string: &u128| (string >> (width * (length - 1))) as usize % (1 << width);
        let mut parts = vec![EMPTY; 1 << width];
        for alike in strings.chunk_by(|a, b| column(a) == column(b)) {
            parts[column(&alike[0])] = self.of(alike, length - 1);
        }
        *self.numbers.entry(parts).or_insert_with_key(|parts| {
            self.parts.push(parts.clone());
            self.parts.len() as u32 - 1
        })
    }

    fn after(&self, block: u32, column: usize) -> u32 {
        self.parts[block as usize][column]
    }
}

/// The sample's side must be a place of these digits.
pub(super) fn guess(
    sample: &Sample,
    digits: Digits,
    budget: &Budget,
) -> Result<Option<HighestFirst>> {
    let (width, columns) = (sample.width, 1_usize << sample.width);
    let length = (0..).take_while(|&index| digits.place(index) < sample.side.into()).count();
    if width * length > 128 {
        return Ok(None);
    }
    budget.spend(sample.numbers.len() * length)?;
    let mut strings: Vec<u128> =
        sample.tuples().map(|tuple| string(tuple, digits, length)).collect();
    strings.sort_unstable();
    let mut blocks =
        Blocks { width, parts: vec![vec![EMPTY; columns]; 2], numbers: FxHashMap::default() };
    let whole = blocks.of(&strings, length);

    // A state is its blocks with 0, 1, 2, … more digits.
    let mut start = vec![whole; length + 1];
    for shorter in (0..length).rev() {
        start[shorter] = blocks.after(start[shorter + 1], 0);
    }
    let mut numbers = FxHashMap::default();
    let (mut states, mut next) = (Vec::new(), Vec::new());
    number(start, &mut states, &mut numbers);
    // Blocks that are empty as far as the table goes are taken to stay so.
    let dead = number(vec![EMPTY; length + 1], &mut states, &mut numbers);
    numbers.extend((1..=length).map(|count| (vec![EMPTY; count], dead)));
    while let Some(state) = states.get(next.len() / columns).cloned() {
        let least_evidence = if states.len() <= FEW_STATES { 2 } else { 3 };
        if state.len() < least_evidence || states.len() > MAX_STATES {
            return Ok(None);
        }
        for column in 0..columns {
            let after = state[1..].iter().map(|&block| blocks.after(block, column)).collect();
            next.push(number(after, &mut states, &mut numbers));
        }
    }

    let step = |&state: &usize, column: usize| next[state * columns + column];
    let accepts = |&state: &usize| states[state][0] == FULL;
    // Does it agree with the whole table?
    let mut pairs = FxHashSet::from_iter([(0, whole)]);
    for _ in 0..length {
        budget.spend(4 * pairs.len() * columns)?;
        let after = |(state, block), column| (step(&state, column), blocks.after(block, column));
        pairs = pairs
            .iter()
            .flat_map(|&pair| (0..columns).map(move |column| after(pair, column)))
            .collect();
    }
    if pairs.iter().any(|(state, block)| accepts(state) != (*block == FULL)) {
        return Ok(None);
    }
    HighestFirst::explore((0..width).map(Var).collect(), digits, &0, budget, step, accepts)
        .map(Some)
}

/// The first state that begins with these blocks, which may be a new one.
fn number(
    blocks: Vec<u32>,
    states: &mut Vec<Vec<u32>>,
    numbers: &mut FxHashMap<Vec<u32>, usize>,
) -> usize {
    if let Some(&number) = numbers.get(&blocks) {
        return number;
    }
    for length in 1..=blocks.len() {
        numbers.entry(blocks[..length].to_vec()).or_insert(states.len());
    }
    states.push(blocks);
    states.len() - 1
}

/// The columns of a tuple's digits, as one number.
fn string(tuple: &[u64], digits: Digits, length: usize) -> u128 {
    let mut string = 0;
    for (track, &value) in tuple.iter().enumerate() {
        let bits = digits.spell(value.into()).unwrap_or(0);
        for digit in 0..length {
            string |= (bits >> digit & 1) << (digit * tuple.len() + track);
        }
    }
    string
}
