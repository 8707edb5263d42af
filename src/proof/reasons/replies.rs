//! The table of moves that lead from every other position into a winning form.

use super::MAX_ROWS;
use super::board::Board;
use super::moves::Move;
use crate::proof::{Condition, Linear, Quantity, Result, Set, Term, Var};

/// With one heap, so many rows such as "take 3" are plainer than fewer that need working out.
const FEW_ROWS: usize = 5;
/// So few positions are quicker to list than to find a rule for.
const FEW_POSITIONS: usize = 8;
/// The most characters in the code for the condition of a row.
const MAX_CONDITION: usize = 80;

/// Wherever the condition holds, the move is legal and hands over a winning form.
#[derive(Clone)]
pub(crate) struct Reply {
    pub(crate) condition: Condition,
    /// `None` takes one heap down to the next winning form below it.
    pub(crate) play: Option<Move>,
}

struct Covered {
    play: Move,
    /// Where no earlier move wins and this one does.
    needed: Set,
    works: Set,
}

impl Board<'_> {
    /// Replies that lead from every position of `from` into the other set. A row is right for every
    /// position in `among` that meets its condition.
    pub(super) fn replies(
        &self,
        from: &Set,
        into: &Set,
        among: &Set,
    ) -> Result<Option<Vec<Reply>>> {
        let derived = self.after(self.parts).0..self.span();
        let good = self.ending_in(&self.sure, into)?.forgetting(derived, self.budget())?;
        let table = |terms: &[Term], most: usize| match self.covering(from, &good, terms, most)? {
            Some(covering) => self.rows(covering, from, among),
            None => Ok(None),
        };
        let plain = table(&[], MAX_ROWS)?;
        let rows = plain.as_ref().map_or(MAX_ROWS + 1, Vec::len);
        let terms = self.telling_terms();
        if rows <= if self.width == 1 { FEW_ROWS } else { 1 } {
            return Ok(plain);
        }
        let telling = if terms.is_empty() { None } else { table(&terms, rows - 1)? };
        Ok(telling.filter(|telling| telling.len() < rows).or(plain))
    }

    /// At most so many moves, one of which is `good` from each position.
    fn covering(
        &self,
        from: &Set,
        good: &Set,
        terms: &[Term],
        most: usize,
    ) -> Result<Option<Vec<Covered>>> {
        let (mut rest, mut covering) = (from.clone(), Vec::new());
        while !rest.is_empty() {
            let guess =
                if covering.len() < most { self.guess_a_reply(&rest, good, terms)? } else { None };
            let Some(play) = guess else { return Ok(None) };
            let works = self.sources(&good.and(&play.set(self)?, self.budget())?)?;
            let needed = self.up_to_swapping(&rest.and(&works, self.budget())?)?;
            rest = self.still_open(&rest, &needed)?;
            covering.push(Covered { play, needed, works });
        }
        Ok(Some(covering))
    }

    fn guess_a_reply(&self, rest: &Set, good: &Set, telling: &[Term]) -> Result<Option<Move>> {
        let examples = self.examples(rest, self.width)?;
        let telling = if examples.len() > FEW_POSITIONS { telling } else { &[] };
        let mut guesses = Vec::new();
        for seed in &self.seeds(&examples) {
            let terms = [&self.plain_terms(seed), telling].concat();
            let mut from_here = good.clone();
            for (heap, &stones) in seed.iter().enumerate() {
                let is_here = self.solver.equal(&Var(heap).into(), &Linear::of(stones))?;
                from_here = from_here.and(&is_here, self.budget())?;
            }
            let moves = self.examples(&from_here, self.after(self.parts).0)?;
            for example in moves.first().into_iter().chain(moves.iter().skip(1).rev().take(2)) {
                guesses.extend(Move::like(seed, &example[self.after(0).0..], &terms));
            }
        }
        let wins = |play: &Move, position: &[u64]| {
            play.made_from(position)
                .is_some_and(|after| good.contains_heaps(&[position, &[0], &after].concat()))
        };
        self.best(guesses, &examples, !telling.is_empty(), &wins)
    }

    /// A row for each move and each way to meet its condition, if those rows cover all of `from`.
    fn rows(
        &self,
        mut covering: Vec<Covered>,
        from: &Set,
        among: &Set,
    ) -> Result<Option<Vec<Reply>>> {
        covering.sort_by_key(|covered| covered.play.place());
        let (mut rest, mut rows) = (from.clone(), Vec::new());
        for Covered { play, needed, works } in covering {
            let fails = among.without(&works, self.budget())?;
            let Some(conditions) = self.conditions(&play, &needed, &fails)? else {
                return Ok(None);
            };
            for condition in conditions {
                let meeting = condition.set(self.solver)?;
                let is_right = meeting.and(&fails, self.budget())?.is_empty();
                if !is_right || condition.code(self.width).len() > MAX_CONDITION {
                    return Ok(None);
                }
                if !rest.and(&meeting, self.budget())?.is_empty() {
                    rest = self.still_open(&rest, &meeting)?;
                    rows.push(Reply { condition, play: Some(play.clone()) });
                }
            }
        }
        Ok((rest.is_empty() && rows.len() <= MAX_ROWS).then_some(rows))
    }

    fn conditions(&self, play: &Move, needed: &Set, fails: &Set) -> Result<Option<Vec<Condition>>> {
        if let Some(natural) = play.natural_condition() {
            let meeting = natural.set(self.solver)?;
            if self.is_within(needed, &meeting)? && meeting.and(fails, self.budget())?.is_empty() {
                return Ok(Some(vec![natural]));
            }
        }
        Ok(self
            .telling_apart(needed, fails, Quantity::always_has_a_value)?
            .as_ref()
            .map(Condition::cases))
    }

    /// The one row for forms that are far apart, if the next one below is always in reach.
    pub(super) fn by_the_next_form(&self, from: &Set, forms: &Set) -> Result<Option<Vec<Reply>>> {
        let works = self.sources(&self.sure.and(&self.to_the_next_form(forms)?, self.budget())?)?;
        let row = Reply { condition: Condition::All(Vec::new()), play: None };
        Ok(self.is_within(from, &works)?.then(|| vec![row]))
    }

    /// With one heap, each position paired with the largest form below it.
    pub(super) fn to_the_next_form(&self, forms: &Set) -> Result<Set> {
        let is_below = self.solver.less(&self.after(0).into(), &Var(0).into())?;
        self.solver.greatest(&self.ending_in(&is_below, forms)?, self.after(0))
    }
}
