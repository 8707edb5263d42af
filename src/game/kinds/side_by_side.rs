//! Each heap is played by rules of its own. A heap is asked as a whole position is, so that a large one
//! gets its game's theorem.

use super::large::Needs::TheWholeGame;
use super::own::Answers;
use super::{Game, Moves, nim, solving};
use crate::game::model::graph::{List, Source};
use crate::game::model::period::Repetition;
use crate::game::model::{Context, Error, Kind, Pattern, Position, Result, Rules, Visit};

/// The heaps of rules with no pattern that are looked at for a move that splits.
const LOOKED_AT: u64 = 30;

pub(super) struct SideBySide<'a> {
    pub(super) rules: &'a Rules,
    pub(super) parts: &'a [Rules],
}

impl Kind {
    /// Heap A is played by the first of `parts`, and so on.
    pub(crate) fn side_by_side(parts: Vec<Rules>, context: &dyn Context) -> Result<Self> {
        for (heap, part) in parts.iter().enumerate() {
            if part.most_heaps() > 1 || part.is_misere() {
                return Err(Error::NotForOneHeap(part.clone()));
            }
            if matches!(part.pattern(), Some(Pattern::Octal(digits)) if digits.iter().any(|digit| digit & 4 != 0))
            {
                return Err(Error::SplitsBesideOthers { heap });
            }
            for stones in (0..=LOOKED_AT).filter(|_| part.pattern().is_none()) {
                part.any_move(&[stones], 1, context, &mut |option| {
                    one_heap(heap, option).map(|_| false)
                })?;
            }
        }
        Ok(Self::SideBySide(parts))
    }
}

impl Position {
    /// The Grundy number of this one heap, which stands beside others at the place `heap`. If it can be
    /// split there is no such game, so there is no number either.
    pub(in crate::game) fn grundy_beside(&self, heap: usize, context: &dyn Context) -> Result<u64> {
        let rules = self.rules();
        let Some(own) = rules.kind().own() else { return self.grundy(context) };
        let answers = Answers { rules, own, is_by_heap: true };
        let search = || Ok(answers.solve(self.heaps(), context)?.may_split);
        if self.by_search_or_theorem(TheWholeGame, context, search, |own| own.splits(self))? {
            return Err(Error::SplitsBesideOthers { heap });
        }
        self.grundy(context)
    }
}

fn one_heap(heap: usize, option: &[u64]) -> Result<u64> {
    match option {
        [left] => Ok(*left),
        _ => Err(Error::SplitsBesideOthers { heap }),
    }
}

fn replaced(heaps: &[u64], heap: usize, option: &[u64]) -> Result<Vec<u64>> {
    let mut next = heaps.to_vec();
    next[heap] = one_heap(heap, option)?;
    Ok(next)
}

impl SideBySide<'_> {
    /// Each heap as a position under its own rules.
    fn apart(&self, heaps: &[u64]) -> Result<Vec<Position>> {
        self.rules.position(heaps)?;
        self.parts.iter().zip(heaps).map(|(part, &stones)| part.position(&[stones])).collect()
    }

    fn values(&self, heaps: &[u64], context: &dyn Context) -> Result<Vec<u64>> {
        let value = |(heap, part): (usize, &Position)| part.grundy_beside(heap, context);
        self.apart(heaps)?.iter().enumerate().map(value).collect()
    }
}

impl Moves for SideBySide<'_> {
    fn any_move(
        &self,
        heaps: &[u64],
        _: u64,
        context: &dyn Context,
        visit: &mut Visit<'_>,
    ) -> Result<bool> {
        for (heap, part) in self.apart(heaps)?.iter().enumerate() {
            let visit_option = &mut |option: &[u64]| visit(&replaced(heaps, heap, option)?);
            if part.rules().any_move(part.heaps(), 1, context, visit_option)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn move_count(&self, heaps: &[u64], context: &dyn Context) -> Result<u128> {
        self.apart(heaps)?.iter().map(|part| part.move_count(context)).sum()
    }

    fn nth_move(&self, heaps: &[u64], mut index: u128, context: &dyn Context) -> Result<Vec<u64>> {
        for (heap, part) in self.apart(heaps)?.iter().enumerate() {
            match index.checked_sub(part.move_count(context)?) {
                Some(later) => index = later,
                None => return replaced(heaps, heap, part.nth_move(index, context)?.heaps()),
            }
        }
        Err(Error::GameOver)
    }

    fn first_move(&self, heaps: &[u64], context: &dyn Context) -> Result<Option<Vec<u64>>> {
        for (heap, part) in self.apart(heaps)?.iter().enumerate() {
            match part.first_move(context) {
                Err(Error::GameOver) => {}
                next => return replaced(heaps, heap, next?.heaps()).map(Some),
            }
        }
        Ok(None)
    }

    fn is_move(&self, from: &[u64], to: &[u64], context: &dyn Context) -> Result<bool> {
        for (heap, part) in self.apart(from)?.iter().enumerate().filter(|_| from.len() == to.len())
        {
            let are_the_others_kept =
                from[..heap] == to[..heap] && from[heap + 1..] == to[heap + 1..];
            if are_the_others_kept && part.is_move(&part.with_heaps(&to[heap..=heap]), context)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Game for SideBySide<'_> {
    /// `most_heaps` is 1 only where one heap can be taken out and played by the same rules.
    fn is_losing(&self, heaps: &[u64], context: &dyn Context) -> Result<bool> {
        if !self.rules.is_misere() {
            return Ok(self.grundy(heaps, context)? == 0);
        }
        solving::require_small(solving::cuts(heaps), self.move_count(heaps, context)?)?;
        let list: &List<'_> = &|heaps| self.rules.listed_moves(heaps, context);
        let source = Source { list, is_by_heap: false };
        let solution = self.rules.remembering(|memory| {
            solving::borrowing(&memory.shapes, |graph| graph.solve(heaps, &source, context))
        });
        Ok(solution?.is_losing(true))
    }

    fn grundy(&self, heaps: &[u64], context: &dyn Context) -> Result<u64> {
        nim::xor_sum(&self.values(heaps, context)?)
    }

    fn wins(
        &self,
        heaps: &[u64],
        one_will_do: bool,
        context: &dyn Context,
    ) -> Result<Vec<Vec<u64>>> {
        if self.rules.is_misere() {
            return solving::wins_among_the_moves(self, self.rules, heaps, one_will_do, context);
        }
        let values = self.values(heaps, context)?;
        let (total, mut wins) = (nim::xor_sum(&values)?, Vec::new());
        for (heap, part) in self.apart(heaps)?.iter().enumerate() {
            if total == 0 || (one_will_do && !wins.is_empty()) {
                break;
            }
            for option in options_worth(part, values[heap] ^ total, one_will_do, context)? {
                wins.push(replaced(heaps, heap, &option)?);
            }
        }
        Ok(wins)
    }

    fn repetition(&self, _: &dyn Context) -> Result<Repetition> {
        Ok(Repetition::NoTheorem)
    }

    fn require_an_end(&self, heaps: &[u64], context: &dyn Context) -> Result<()> {
        self.apart(heaps)?.iter().try_for_each(|part| part.require_an_end(context))
    }
}

/// The moves from one heap that have this Grundy number. If `one_will_do`, some may be left out.
fn options_worth(
    heap: &Position,
    value: u64,
    one_will_do: bool,
    context: &dyn Context,
) -> Result<Vec<Vec<u64>>> {
    let (rules, stones) = (heap.rules(), heap.heaps()[0]);
    // These two may have more moves than could be listed.
    let left = match rules.pattern() {
        Some(Pattern::AnyFrom(1)) => Some(value),
        Some(Pattern::UpTo(most)) if value > most => None,
        Some(Pattern::UpTo(most)) => {
            stones.checked_sub((stones % (most + 1) + (most + 1 - value)) % (most + 1))
        }
        _ => {
            let search = || {
                let mut options = Vec::new();
                rules.any_move(&[stones], 1, context, &mut |option| {
                    if rules.with_game(|game| game.grundy(option, context))? == value {
                        options.push(option.to_vec());
                    }
                    Ok(one_will_do && !options.is_empty())
                })?;
                Ok(options)
            };
            return heap.by_search_or_theorem(TheWholeGame, context, search, |own| {
                own.options_worth(heap, value, one_will_do)
            });
        }
    };
    Ok(left.filter(|&left| left < stones).map(|left| vec![left]).into_iter().collect())
}
