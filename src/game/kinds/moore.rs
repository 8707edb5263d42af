//! Moore's Nim: a move takes from up to `most` heaps. A position loses when every binary column
//! adds up to a multiple of `most + 1`. In misère play, heaps of at most one stone must leave 1 over.

use std::cmp::Reverse;

use super::{Game, MAX_MOVES, Moves, difference, nim, solving};
use crate::game::model::period::Repetition;
use crate::game::model::{Context, Error, Result, Rules, Visit};

pub(super) struct Moore<'a> {
    pub(super) rules: &'a Rules,
    pub(super) most: usize,
}

impl Moves for Moore<'_> {
    fn any_move(
        &self,
        heaps: &[u64],
        _: u64,
        _: &dyn Context,
        visit: &mut Visit<'_>,
    ) -> Result<bool> {
        any_move(&mut heaps.to_vec(), 0, self.most, visit)
    }

    fn move_count(&self, heaps: &[u64], context: &dyn Context) -> Result<u128> {
        move_count(heaps, self.most, context)
    }

    fn nth_move(&self, heaps: &[u64], index: u128, _: &dyn Context) -> Result<Vec<u64>> {
        Ok(nth_move(heaps, self.most, index))
    }

    fn is_move(&self, from: &[u64], to: &[u64], _: &dyn Context) -> Result<bool> {
        nim::is_move(self.rules, from, to)
    }

    fn is_move_in_any_order(&self, from: &[u64], to: &[u64], _: &dyn Context) -> Result<bool> {
        let (gone, new) = difference(self.rules, from, to);
        let emptied = vec![0; gone.len().saturating_sub(new.len())];
        nim::is_move(self.rules, &gone, &[emptied, new].concat())
    }
}

impl Game for Moore<'_> {
    fn is_losing(&self, heaps: &[u64], _: &dyn Context) -> Result<bool> {
        Ok(is_losing(heaps, self.most, self.rules.is_misere()))
    }

    fn grundy(&self, heaps: &[u64], context: &dyn Context) -> Result<u64> {
        solving::grundy_beyond_one_heap(self.rules, heaps, context)
    }

    fn wins(
        &self,
        heaps: &[u64],
        one_will_do: bool,
        context: &dyn Context,
    ) -> Result<Vec<Vec<u64>>> {
        winning_moves(heaps, self.most, self.rules.is_misere(), one_will_do, context)
    }

    fn repetition(&self, _: &dyn Context) -> Result<Repetition> {
        Ok(Repetition::Never)
    }
}

/// Visits each way to cut 1 to `most` of the heaps from `first` on.
fn any_move(heaps: &mut [u64], first: usize, most: usize, visit: &mut Visit<'_>) -> Result<bool> {
    for heap in first..heaps.len() {
        let stones = heaps[heap];
        for left in (0..stones).rev() {
            heaps[heap] = left;
            if visit(heaps)? || (most > 1 && any_move(heaps, heap + 1, most - 1, visit)?) {
                return Ok(true);
            }
        }
        heaps[heap] = stones;
    }
    Ok(false)
}

/// `[i][k]` is the number of ways to cut up to `k` of the heaps from `i` on, or none of them.
fn ways(heaps: &[u64], most: usize) -> Vec<Vec<u128>> {
    let mut ways = vec![vec![1_u128; most.min(heaps.len()) + 1]; heaps.len() + 1];
    for (heap, &stones) in heaps.iter().enumerate().rev() {
        for k in 1..ways[heap].len() {
            let with_this = ways[heap + 1][k - 1].saturating_mul(stones.into());
            ways[heap][k] = ways[heap + 1][k].saturating_add(with_this);
        }
    }
    ways
}

fn move_count(heaps: &[u64], most: usize, context: &dyn Context) -> Result<u128> {
    let most = most.min(heaps.len());
    context.work((heaps.len() * most) as u64)?;
    Ok(match ways(heaps, most)[0][most] {
        u128::MAX => u128::MAX,
        count => count - 1,
    })
}

/// The move that `any_move` visits at `index`, which must be below their count.
fn nth_move(heaps: &[u64], most: usize, mut index: u128) -> Vec<u64> {
    let (ways, mut next, mut most) = (ways(heaps, most), heaps.to_vec(), most.min(heaps.len()));
    for (heap, &stones) in heaps.iter().enumerate() {
        let each = ways[heap + 1][most - 1];
        if index / each >= stones.into() {
            index -= each * u128::from(stones);
            continue;
        }
        next[heap] -= (index / each) as u64 + 1;
        let Some(further) = (index % each).checked_sub(1) else { break };
        (index, most) = (further, most - 1);
    }
    next
}

fn ones(heaps: &[u64], bit: u32) -> usize {
    heaps.iter().filter(|&heap| heap >> bit & 1 == 1).count()
}

fn is_endgame(heaps: &[u64]) -> bool {
    heaps.iter().all(|&heap| heap <= 1)
}

fn is_losing(heaps: &[u64], most: usize, is_misere: bool) -> bool {
    let wanted = |bit| usize::from(bit == 0 && is_misere && is_endgame(heaps));
    (0..63).all(|bit| ones(heaps, bit) % (most + 1) == wanted(bit))
}

/// In the order of `any_move`.
fn winning_moves(
    heaps: &[u64],
    most: usize,
    is_misere: bool,
    one_will_do: bool,
    context: &dyn Context,
) -> Result<Vec<Vec<u64>>> {
    let search = Columns { heaps, most, one_will_do, context };
    let mut wins = Vec::new();
    if is_misere && heaps.iter().filter(|&&heap| heap > 1).count() <= most {
        let small = heaps.iter().map(|&heap| if heap > 1 { 0 } else { heap }).collect();
        wins = search.complete(small, 0, 1)?;
    }
    if wins.is_empty() || !one_will_do {
        let mut others = search.complete(heaps.to_vec(), 62, 0)?;
        others.retain(|next| !is_misere || !is_endgame(next));
        wins.extend(others);
    }
    wins.retain(|next| next != heaps);
    wins.sort_by_cached_key(|next| {
        let cuts = next.iter().zip(heaps).enumerate().filter(|(_, (left, stones))| left < stones);
        cuts.map(|(heap, (&left, _))| (heap, Reverse(left))).collect::<Vec<_>>()
    });
    Ok(wins)
}

/// Writes the next position digit by digit, from the top. A heap is cut by turning a 1 into a 0, and
/// after that its digits are free. A column that is put right never spoils the ones below it.
struct Columns<'a> {
    heaps: &'a [u64],
    most: usize,
    one_will_do: bool,
    context: &'a dyn Context,
}

impl Columns<'_> {
    /// The ways to choose the columns from `top` down so that each leaves `remainder`.
    fn complete(&self, start: Vec<u64>, top: u32, remainder: usize) -> Result<Vec<Vec<u64>>> {
        let count = self.heaps.len();
        let mut found = Vec::new();
        // A position, and how many of its digits are still to be chosen.
        let mut waiting = vec![(start, (top as usize + 1) * count)];
        while let Some((next, digits)) = waiting.pop() {
            self.context.work(count as u64)?;
            let Some(digit) = digits.checked_sub(1) else {
                found.push(next);
                if found.len() as u64 > MAX_MOVES {
                    return Err(Error::TooManyMoves { limit: MAX_MOVES });
                }
                continue;
            };
            let (bit, heap) = ((digit / count) as u32, digit % count);
            let mut flipped = next.clone();
            flipped[heap] ^= 1 << bit;
            let choices = [next, flipped].into_iter().filter(|choice| {
                choice[heap] <= self.heaps[heap] && self.can_finish(choice, bit, heap, remainder)
            });
            waiting.extend(choices.take(2 - usize::from(self.one_will_do)).map(|c| (c, digit)));
        }
        Ok(found)
    }

    /// Whether the digits of the first `open` heaps can still put this column right.
    fn can_finish(&self, next: &[u64], bit: u32, open: usize, remainder: usize) -> bool {
        let is_cut = |heap: &usize| next[*heap] < self.heaps[*heap];
        let Some(cuts_left) = self.most.checked_sub((0..next.len()).filter(is_cut).count()) else {
            return false;
        };
        let free = (0..open).filter(is_cut).count();
        let uncut_ones = (0..open).filter(|heap| !is_cut(heap) && next[*heap] >> bit & 1 == 1);
        let (uncut_ones, chosen) = (uncut_ones.count(), ones(&next[open..], bit));
        (chosen + uncut_ones.saturating_sub(cuts_left)..=chosen + uncut_ones + free)
            .any(|sum| sum % (self.most + 1) == remainder)
    }
}
