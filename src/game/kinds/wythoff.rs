//! Wythoff's game, in exact integers. The losing pairs are (⌊nφ⌋, ⌊nφ⌋ + n).

use super::nim::{self, Nim};
use super::{Game, Moves, solving};
use crate::game::model::golden::over_phi;
use crate::game::model::period::Repetition;
use crate::game::model::{Context, Error, Kind, Result, Rules, Visit};

pub(super) struct Wythoff<'a> {
    pub(super) rules: &'a Rules,
}

impl Wythoff<'_> {
    /// The moves in one heap, which come before those in both.
    fn nim(&self) -> Nim<'_> {
        Nim { rules: self.rules }
    }
}

impl Moves for Wythoff<'_> {
    fn any_move(
        &self,
        heaps: &[u64],
        splits: u64,
        context: &dyn Context,
        visit: &mut Visit<'_>,
    ) -> Result<bool> {
        let is_found = self.nim().any_move(heaps, splits, context, visit)?;
        (1..=takes_from_both(heaps)).try_fold(is_found, |found, take| {
            Ok(found || visit(&[heaps[0] - take, heaps[1] - take])?)
        })
    }

    fn move_count(&self, heaps: &[u64], context: &dyn Context) -> Result<u128> {
        Ok(self.nim().move_count(heaps, context)? + u128::from(takes_from_both(heaps)))
    }

    fn nth_move(&self, heaps: &[u64], index: u128, context: &dyn Context) -> Result<Vec<u64>> {
        match index.checked_sub(self.nim().move_count(heaps, context)?) {
            Some(index) => Ok(heaps.iter().map(|heap| heap - index as u64 - 1).collect()),
            None => self.nim().nth_move(heaps, index, context),
        }
    }

    fn is_move(&self, from: &[u64], to: &[u64], _: &dyn Context) -> Result<bool> {
        nim::is_move(self.rules, from, to)
    }

    fn is_move_in_any_order(
        &self,
        from: &[u64],
        to: &[u64],
        context: &dyn Context,
    ) -> Result<bool> {
        let swapped: Vec<u64> = to.iter().rev().copied().collect();
        Ok(self.is_move(from, to, context)? || self.is_move(from, &swapped, context)?)
    }
}

impl Game for Wythoff<'_> {
    fn is_losing(&self, heaps: &[u64], _: &dyn Context) -> Result<bool> {
        is_losing(heaps, self.rules.is_misere())
    }

    fn grundy(&self, heaps: &[u64], context: &dyn Context) -> Result<u64> {
        solving::grundy_beyond_one_heap(self.rules, heaps, context)
    }

    fn wins(&self, heaps: &[u64], _: bool, _: &dyn Context) -> Result<Vec<Vec<u64>>> {
        winning_moves(heaps, self.rules.is_misere())
    }

    fn repetition(&self, _: &dyn Context) -> Result<Repetition> {
        Ok(Repetition::NoTheorem)
    }
}

/// How many moves take the same from both heaps. A search leaves out a heap that is empty.
fn takes_from_both(heaps: &[u64]) -> u64 {
    pair(heaps).map_or(0, |[a, b]| a.min(b))
}

/// The smaller heap of the losing pair with this difference.
fn lower(difference: u64) -> u64 {
    difference + over_phi(difference)
}

fn pair(heaps: &[u64]) -> Result<[u64; 2]> {
    heaps.try_into().map_err(|_| Error::WrongNumberOfHeaps(Rules::new(Kind::Wythoff)))
}

fn is_losing(heaps: &[u64], is_misere: bool) -> Result<bool> {
    let [a, b] = pair(heaps)?;
    Ok(match (a.min(b), a.max(b)) {
        // Misère play differs only in the corner.
        corner @ (_, ..=2) if is_misere => matches!(corner, (0, 1) | (2, 2)),
        (small, large) => small == lower(large - small),
    })
}

/// Each row, column and diagonal has one losing pair at most, so there are three such moves at most.
fn winning_moves(heaps: &[u64], is_misere: bool) -> Result<Vec<Vec<u64>>> {
    let [a, b] = pair(heaps)?;
    let (small, difference) = (a.min(b), a.abs_diff(b));
    let partners = |n: u64| [over_phi(n), n + over_phi(n) + 1];
    // For each way to move: the heap that shrinks, what it may shrink to, and the position then.
    type Line<'a> = (u64, &'a [u64], &'a dyn Fn(u64) -> [u64; 2]);
    let lines: [Line<'_>; 3] = [
        (a, &partners(b), &|left| [left, b]),
        (b, &partners(a), &|left| [a, left]),
        (small, &[lower(difference)], &|left| [a - small + left, b - small + left]),
    ];
    let mut wins = Vec::new();
    for (stones, sizes, after) in lines {
        let moves = sizes.iter().chain(&[0, 1, 2]).filter(|&&left| left < stones);
        let mut moves = moves.map(|&left| after(left).to_vec());
        wins.extend(moves.find(|next| is_losing(next, is_misere) == Ok(true)));
    }
    Ok(wins)
}
