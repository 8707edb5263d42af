//! The moves from a position, under any rules.

use super::formulas::moore;
use super::options::Run;
use super::rules::shape;
use super::{Context, Error, Kind, MAX_HEAPS, Position, Result, Rules, nim};

/// The most moves that are ever listed for one position.
pub(super) const MAX_MOVES: u64 = 1_000_000;

/// Is shown the heaps after a move, and says whether that is the one it wanted.
pub(super) type Visit<'a> = dyn FnMut(&[u64]) -> Result<bool> + 'a;

impl Rules {
    /// Visits the moves from `heaps`, heap A first and fewest stones taken first, and says whether
    /// one was wanted. Of each way to split a heap, only the first `splits` are visited.
    pub(super) fn any_move(
        &self,
        heaps: &[u64],
        splits: u64,
        context: &dyn Context,
        visit: &mut Visit<'_>,
    ) -> Result<bool> {
        let mut unpaid = 0;
        let is_found = self.walk_moves(heaps, splits, context, &mut |next| {
            unpaid += next.len() as u64;
            if unpaid >= 1024 {
                context.work(std::mem::take(&mut unpaid))?;
            }
            if next.len() > MAX_HEAPS { Err(Error::TooManyHeaps) } else { visit(next) }
        })?;
        context.work(unpaid)?;
        Ok(is_found)
    }

    fn walk_moves(
        &self,
        heaps: &[u64],
        splits: u64,
        context: &dyn Context,
        visit: &mut impl FnMut(&[u64]) -> Result<bool>,
    ) -> Result<bool> {
        match self.kind() {
            Kind::Moore(most) => return moore::any_move(&mut heaps.to_vec(), 0, *most, visit),
            Kind::Own(_) => {
                let moves = self.own_moves(heaps, context)?;
                return moves.iter().try_fold(false, |found, next| Ok(found || visit(next)?));
            }
            _ => {}
        }
        let mut next = Vec::new();
        for (heap, &stones) in heaps.iter().enumerate() {
            for run in self.options(stones, context)? {
                let most = if matches!(run, Run::Splits(_)) { splits } else { u64::MAX };
                for index in 0..run.len().min(most) {
                    match run {
                        Run::Cuts { .. } if index > 0 => next[heap] -= 1,
                        _ => write_move(heaps, heap, &run, index, &mut next),
                    }
                    if visit(&next)? {
                        return Ok(true);
                    }
                }
            }
        }
        (1..=self.takes_from_both(heaps))
            .try_fold(false, |found, take| Ok(found || visit(&[heaps[0] - take, heaps[1] - take])?))
    }

    /// How many moves take the same from both heaps.
    fn takes_from_both(&self, heaps: &[u64]) -> u64 {
        match (self.kind(), heaps) {
            (Kind::Wythoff, &[a, b]) => a.min(b),
            _ => 0,
        }
    }

    /// It stops growing at `u128::MAX`.
    pub(super) fn move_count(&self, heaps: &[u64], context: &dyn Context) -> Result<u128> {
        Ok(match self.kind() {
            Kind::Nim => heaps.iter().copied().map(u128::from).sum(),
            Kind::Moore(most) => moore::move_count(heaps, *most, context)?,
            Kind::Own(_) => self.own_moves(heaps, context)?.len() as u128,
            _ => heaps.iter().try_fold(self.takes_from_both(heaps).into(), |count, &stones| {
                let runs = self.options(stones, context)?;
                Ok::<u128, Error>(
                    count + runs.iter().map(|run| u128::from(run.len())).sum::<u128>(),
                )
            })?,
        })
    }

    pub(super) fn is_over(&self, heaps: &[u64], context: &dyn Context) -> Result<bool> {
        if self.only_subtracts() {
            return Ok(heaps.iter().all(|&heap| heap < self.least_take()));
        }
        Ok(self.move_count(heaps, context)? == 0)
    }
}

fn write_move(heaps: &[u64], heap: usize, run: &Run, index: u64, next: &mut Vec<u64>) {
    next.clear();
    next.extend(&heaps[..heap]);
    run.write(index, next);
    next.extend(&heaps[heap + 1..]);
}

impl Position {
    /// The first move that `is_wanted`, which may list moves itself.
    pub(crate) fn find_move(
        &self,
        context: &dyn Context,
        mut is_wanted: impl FnMut(&[u64]) -> Result<bool>,
    ) -> Result<Option<Self>> {
        if self.move_count(context)? > u128::from(MAX_MOVES) {
            return Err(Error::TooManyMoves { limit: MAX_MOVES });
        }
        let mut found = None;
        self.rules().any_move(self.heaps(), u64::MAX, context, &mut |heaps| {
            found = is_wanted(heaps)?.then(|| self.with_heaps(heaps));
            Ok(found.is_some())
        })?;
        Ok(found)
    }

    pub(crate) fn moves(&self, context: &dyn Context) -> Result<Vec<Self>> {
        let mut moves = Vec::new();
        self.find_move(context, |heaps| {
            moves.push(self.with_heaps(heaps));
            Ok(false)
        })?;
        Ok(moves)
    }

    /// It stops growing at `u128::MAX`.
    pub(crate) fn move_count(&self, context: &dyn Context) -> Result<u128> {
        self.rules().move_count(self.heaps(), context)
    }

    /// The move that `moves` would list at `index`, without listing the others.
    pub(crate) fn nth_move(&self, mut index: u128, context: &dyn Context) -> Result<Self> {
        let (rules, heaps) = (self.rules(), self.heaps());
        let mut next = Vec::new();
        if index >= self.move_count(context)? {
            return Err(Error::GameOver);
        }
        match rules.kind() {
            Kind::Moore(most) => next = moore::nth_move(heaps, *most, index),
            Kind::Own(_) => next = rules.own_moves(heaps, context)?.swap_remove(index as usize),
            _ => {
                for (heap, &stones) in heaps.iter().enumerate() {
                    for run in rules.options(stones, context)? {
                        let Some(later) = index.checked_sub(run.len().into()) else {
                            write_move(heaps, heap, &run, index as u64, &mut next);
                            return rules.position(&next);
                        };
                        index = later;
                    }
                }
                // What is left takes the same from both heaps.
                next.extend(heaps.iter().map(|heap| heap - index as u64 - 1));
            }
        }
        rules.position(&next)
    }

    pub(crate) fn is_over(&self, context: &dyn Context) -> Result<bool> {
        self.rules().is_over(self.heaps(), context)
    }

    /// The position after taking `stones` from one heap, if the rules allow that.
    pub(crate) fn take(&self, heap: usize, stones: u64, context: &dyn Context) -> Result<Self> {
        self.moved_to(&nim::take(self.heaps(), heap, &stones)?, context)
    }

    /// These heaps under the same rules, if they are one move away.
    pub(crate) fn moved_to(&self, heaps: &[u64], context: &dyn Context) -> Result<Self> {
        let to = self.with_heaps(heaps);
        if self.is_move(&to, context)? {
            Ok(to)
        } else {
            Err(Error::IllegalMove { from: self.clone(), to })
        }
    }

    /// The other heaps must keep their places. The parts of a split heap may come in any order.
    pub(crate) fn is_move(&self, to: &Self, context: &dyn Context) -> Result<bool> {
        let (rules, from, to) = (self.rules(), self.heaps(), to.heaps());
        if rules.only_subtracts() {
            return nim::is_move(rules, from, to);
        }
        if rules.minds_order() {
            return Ok(rules.own_moves(from, context)?.iter().any(|next| next == to));
        }
        let Some(added) = to.len().checked_sub(from.len()) else { return Ok(false) };
        for (heap, &stones) in from.iter().enumerate() {
            let (parts, after) = to[heap..].split_at(added + 1);
            if *after == from[heap + 1..] && rules.is_option(stones, parts, context)? {
                return Ok(true);
            }
            if to[heap] != stones {
                break;
            }
        }
        Ok(false)
    }

    /// Whether `to` is one move away once its heaps are put in a suitable order, and empty ones are
    /// added or dropped. Where order matters, this is `is_move`.
    pub(crate) fn is_move_in_any_order(&self, to: &Self, context: &dyn Context) -> Result<bool> {
        let rules = self.rules();
        if rules.minds_order() || *rules.kind() == Kind::Wythoff {
            let mut swapped = to.heaps().to_vec();
            swapped.reverse();
            return Ok(self.is_move(to, context)?
                || (!rules.minds_order() && self.is_move(&to.with_heaps(&swapped), context)?));
        }
        let mut changed = shape(self.heaps());
        let mut new = Vec::new();
        for heap in shape(to.heaps()) {
            match changed.binary_search(&heap) {
                Ok(index) => _ = changed.remove(index),
                Err(_) => new.push(heap),
            }
        }
        match (rules.kind(), &changed[..]) {
            (Kind::Moore(_), _) => {
                let emptied = vec![0; changed.len().saturating_sub(new.len())];
                nim::is_move(rules, &changed, &[emptied, new].concat())
            }
            (_, &[stones]) => rules.is_option(stones, &new, context),
            _ => Ok(false),
        }
    }
}
