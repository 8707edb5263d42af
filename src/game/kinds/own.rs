//! A student's rules for a whole position.

use super::{Game, Moves, solving};
use crate::game::model::graph::{Graph, List, Solution, Source};
use crate::game::model::period::Repetition;
use crate::game::model::{Context, Error, Listing, Own, OwnRules, Result, Rules, Visit};

pub(super) struct OwnPosition<'a> {
    pub(super) rules: &'a Rules,
    pub(super) own: &'a Own,
}

impl OwnPosition<'_> {
    fn answers(&self) -> Answers<'_> {
        Answers { rules: self.rules, own: &*self.own.0, is_by_heap: false }
    }
}

impl Moves for OwnPosition<'_> {
    fn any_move(
        &self,
        heaps: &[u64],
        _: u64,
        context: &dyn Context,
        visit: &mut Visit<'_>,
    ) -> Result<bool> {
        let moves = self.answers().moves(heaps, context)?;
        moves.iter().try_fold(false, |found, next| Ok(found || visit(next)?))
    }

    fn move_count(&self, heaps: &[u64], context: &dyn Context) -> Result<u128> {
        Ok(self.answers().moves(heaps, context)?.len() as u128)
    }

    fn nth_move(&self, heaps: &[u64], index: u128, context: &dyn Context) -> Result<Vec<u64>> {
        Ok(self.answers().moves(heaps, context)?.swap_remove(index as usize))
    }

    fn is_move(&self, from: &[u64], to: &[u64], context: &dyn Context) -> Result<bool> {
        Ok(self.answers().moves(from, context)?.iter().any(|next| next == to))
    }
}

impl Game for OwnPosition<'_> {
    fn is_losing(&self, heaps: &[u64], context: &dyn Context) -> Result<bool> {
        Ok(self.answers().solve(heaps, context)?.is_losing(self.rules.is_misere()))
    }

    fn grundy(&self, heaps: &[u64], context: &dyn Context) -> Result<u64> {
        Ok(self.answers().solve(heaps, context)?.grundy)
    }

    fn wins(
        &self,
        heaps: &[u64],
        one_will_do: bool,
        context: &dyn Context,
    ) -> Result<Vec<Vec<u64>>> {
        solving::wins_among_the_moves(self, self.rules, heaps, one_will_do, context)
    }

    fn repetition(&self, _: &dyn Context) -> Result<Repetition> {
        Ok(Repetition::NoTheorem)
    }

    fn require_an_end(&self, heaps: &[u64], context: &dyn Context) -> Result<()> {
        self.is_losing(heaps, context).map(drop)
    }
}

/// What a student's rules say of a position, or of one heap. The graph remembers it.
pub(super) struct Answers<'a> {
    pub(super) rules: &'a Rules,
    pub(super) own: &'a dyn OwnRules,
    pub(super) is_by_heap: bool,
}

impl Answers<'_> {
    /// The work that is counted is the same whether the rules were asked now or before.
    pub(super) fn moves(&self, heaps: &[u64], context: &dyn Context) -> Result<Vec<Vec<u64>>> {
        let moves = self.in_graph(|graph, source| graph.moves(heaps, source))?;
        context.work(16 + moves.iter().map(|next| next.len() as u64).sum::<u64>())?;
        Ok(moves)
    }

    pub(super) fn solve(&self, heaps: &[u64], context: &dyn Context) -> Result<Solution> {
        self.in_graph(|graph, source| graph.solve(heaps, source, context))
    }

    fn in_graph<T>(&self, work: impl FnOnce(&mut Graph, &Source<'_>) -> T) -> T {
        let list: &List<'_> = &|heaps| {
            let own = self.own;
            if !own.allows(heaps)? {
                return Err(Error::NoSuchPosition(self.rules.position(heaps)?));
            }
            let mut moves = own.moves(heaps)?;
            if self.is_by_heap {
                moves.tidy();
            }
            if !own.has_valid() {
                return Ok(moves);
            }
            let mut existing = Listing::default();
            for next in moves.iter() {
                if own.allows(next)? {
                    existing.push(next.iter().copied());
                }
            }
            Ok(existing)
        };
        let source = Source { list, is_by_heap: self.is_by_heap };
        self.rules
            .remembering(|memory| solving::borrowing(&memory.own, |graph| work(graph, &source)))
    }
}
