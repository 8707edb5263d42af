//! Who wins the small positions, by a search that takes its moves from their automata. That is many
//! times quicker than asking the student's function.

use rustc_hash::FxHashMap;

use crate::proof::automaton::Lister;
use crate::proof::certify::{MoveSets, Question, Step};
use crate::proof::solver::Solver;
use crate::proof::{Limit, Result, Var};

const MAX_POSITIONS: usize = 1 << 19;

type Heaps = smallvec::SmallVec<[u64; 16]>;

/// What a table says of the positions that have a move and whose heaps are below `side`: the losing
/// ones, or each with its Grundy number if that is below `side` too.
pub(super) struct Sample {
    pub(super) side: u64,
    pub(super) width: usize,
    /// The tuples, end to end.
    pub(super) numbers: Vec<u64>,
}

impl Sample {
    pub(super) fn tuples(&self) -> impl Iterator<Item = &[u64]> {
        self.numbers.chunks_exact(self.width)
    }
}

/// A position is one number here, with `bits` bits for each heap.
pub(super) struct Table<'a> {
    moves: &'a MoveSets,
    question: Question,
    solver: &'a Solver,
    bits: u32,
    steps: Vec<(&'a Step, Lister)>,
    entries: FxHashMap<u64, Entry>,
}

#[derive(Clone, Copy)]
struct Entry {
    /// The Grundy number, or else 0 for a losing position and 1 for any other.
    value: u32,
    /// A winning move, where that is what settled it.
    reply: Option<u64>,
}

impl<'a> Table<'a> {
    pub(super) fn new(moves: &'a MoveSets, question: Question, solver: &'a Solver) -> Self {
        let most_heaps =
            moves.steps.iter().map(|step| step.after.len()).fold(moves.heaps, usize::max);
        let bits = (64 / most_heaps as u32).min(24);
        let lister = |step: &'a Step| {
            let unit = |var: Var| {
                let index =
                    step.after.iter().position(|&after| after == var && var.0 >= moves.heaps)?;
                Some(1 << (bits * index as u32))
            };
            (step, Lister::new(&step.relation, bits, unit))
        };
        let steps = moves.steps.iter().map(lister).collect();
        Self { moves, question, solver, bits, steps, entries: FxHashMap::default() }
    }

    fn heap(&self, position: u64, index: usize) -> u64 {
        position >> (self.bits * index as u32) & ((1 << self.bits) - 1)
    }

    pub(super) fn sample(&mut self, side: u64) -> Result<Sample> {
        let (heaps, is_grundy) = (self.moves.heaps, self.question == Question::Grundy);
        let mut sample =
            Sample { side, width: heaps + usize::from(is_grundy), numbers: Vec::new() };
        for position in self.unfinished_below(side)? {
            let value = u64::from(self.value(position)?);
            if value == 0 || (is_grundy && value < side) {
                sample.numbers.extend((0..heaps).map(|index| self.heap(position, index)));
                sample.numbers.extend(is_grundy.then_some(value));
            }
        }
        Ok(sample)
    }

    fn unfinished_below(&self, side: u64) -> Result<Vec<u64>> {
        let (budget, mut positions) = (&self.solver.budget, Vec::new());
        let small =
            self.solver.below(side, self.moves.heaps)?.and(&self.moves.unfinished, budget)?;
        let lister = Lister::new(&small, self.bits, |var| Some(1 << (self.bits * var.0 as u32)));
        let are_too_many = lister.each(&[], budget, |position| {
            positions.push(position);
            positions.len() > MAX_POSITIONS
        })?;
        if are_too_many || side > 1 << self.bits {
            return Err(Limit::Size.into());
        }
        positions.sort_unstable();
        Ok(positions)
    }

    fn value(&mut self, root: u64) -> Result<u32> {
        if let Some(entry) = self.entries.get(&root) {
            return Ok(entry.value);
        }
        if let Some(reply) = self.neighbours_reply(root)? {
            self.entries.insert(root, Entry { value: 1, reply: Some(reply) });
            return Ok(1);
        }
        let (mut waiting, mut options) = (vec![root], Vec::new());
        while let Some(&position) = waiting.last() {
            if self.entries.contains_key(&position) {
                waiting.pop();
            } else if waiting.len() + self.entries.len() > 4 * MAX_POSITIONS {
                return Err(Limit::Size.into());
            } else if let Some(entry) = self.try_entry(position, &mut waiting, &mut options)? {
                self.entries.insert(position, entry);
            }
        }
        Ok(self.entries[&root].value)
    }

    /// A move that wins from a slightly smaller position often wins here too, which saves listing them all.
    fn neighbours_reply(&self, position: u64) -> Result<Option<u64>> {
        let heaps = self.moves.heaps;
        for (index, fewer) in
            [1, 2].into_iter().flat_map(|fewer| (0..heaps).map(move |index| (index, fewer)))
        {
            if self.question == Question::Grundy || self.heap(position, index) < fewer {
                continue;
            }
            self.solver.budget.spend(12)?;
            let neighbour = position - (fewer << (self.bits * index as u32));
            let reply = self.entries.get(&neighbour).and_then(|entry| entry.reply);
            if reply.is_some_and(|reply| self.is_move(position, reply)) {
                return Ok(reply);
            }
        }
        Ok(None)
    }

    fn is_move(&self, from: u64, to: u64) -> bool {
        let heaps = self.moves.heaps;
        self.steps.iter().any(|(step, _)| {
            let mut values: Heaps = (0..heaps).map(|index| self.heap(from, index)).collect();
            for (index, var) in step.after.iter().enumerate() {
                if var.0 >= heaps {
                    values.push(self.heap(to, index));
                } else if values[var.0] != self.heap(to, index) {
                    return false;
                }
            }
            step.relation.contains_heaps(&values)
        })
    }

    /// Its entry, unless that depends on unknown ones. Those are then added to `waiting`.
    fn try_entry(
        &self,
        position: u64,
        waiting: &mut Vec<u64>,
        options: &mut Vec<u32>,
    ) -> Result<Option<Entry>> {
        let (heaps, already_waiting) = (self.moves.heaps, waiting.len());
        let spell =
            |index| self.moves.digits.spell(self.heap(position, index).into()).unwrap_or(0) as u64;
        let spelt: Heaps = (0..heaps).map(spell).collect();
        options.clear();
        for (step, lister) in &self.steps {
            let unchanged = step.after.iter().zip(0..).filter(|(var, _)| var.0 < heaps);
            let kept: u64 = unchanged
                .map(|(var, index)| self.heap(position, var.0) << (self.bits * index))
                .sum();
            let parts = step.after.len() / heaps;
            let mut reply = None;
            lister.each(&spelt, &self.solver.budget, |changed| {
                let mut sum = 0;
                for index in 0..parts {
                    let part =
                        if parts == 1 { kept + changed } else { self.heap(kept + changed, index) };
                    let Some(Entry { value, .. }) = self.entries.get(&part) else {
                        waiting.push(part);
                        return waiting.len() > 4 * MAX_POSITIONS;
                    };
                    sum ^= value;
                }
                options.push(sum);
                reply = (sum == 0 && self.question != Question::Grundy).then_some(kept + changed);
                reply.is_some()
            })?;
            if reply.is_some() {
                waiting.truncate(already_waiting);
                return Ok(Some(Entry { value: 1, reply }));
            }
        }
        if waiting.len() > already_waiting {
            return Ok(None);
        }
        let value = match self.question {
            Question::Winner { is_misere } => (is_misere && options.is_empty()).into(),
            Question::Grundy => least_missing(options),
        };
        Ok(Some(Entry { value, reply: None }))
    }
}

fn least_missing(values: &[u32]) -> u32 {
    let mut is_there = vec![false; values.len() + 1];
    for &value in values.iter().filter(|&&value| (value as usize) < values.len()) {
        is_there[value as usize] = true;
    }
    is_there.iter().take_while(|&&is_there| is_there).count() as u32
}
