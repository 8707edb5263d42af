//! Finds out that rules for a whole position are really several games, one for each heap.

use super::{Ending, Game, MoveSets, Step};
use crate::proof::{Prover, Result, Set, Var};

impl Game {
    /// A game for each heap, if every position exists, and every move changes one heap without looking at
    /// the others.
    pub(crate) fn heap_by_heap(&self, prover: &Prover) -> Result<Option<Vec<Self>>> {
        let (whole, budget) = (&self.moves, &prover.solver.budget);
        let heaps = whole.heaps;
        if !whole.is_exact()
            || whole.changes_the_number_of_heaps()
            || !whole.existing.complement().is_empty()
        {
            return Ok(None);
        }
        let mut relations = vec![Set::constant(false); heaps];
        for step in &whole.steps {
            let changed: Vec<usize> =
                (0..heaps).filter(|&heap| step.after[heap] != Var(heap)).collect();
            let [heap] = changed[..] else { return Ok(None) };
            let own =
                step.relation.forgetting(heap + 1..heaps, budget)?.forgetting(0..heap, budget)?;
            if step.after[heap] != Var(heaps) || !own.is_same(&step.relation, budget)? {
                return Ok(None);
            }
            let alone = own.renamed(|var| Var(usize::from(var.0 == heaps)), budget)?;
            relations[heap] = relations[heap].or(&alone, budget)?;
        }
        let mut games = Vec::new();
        for relation in relations {
            let unfinished = relation.exists(Var(1), budget)?;
            let steps = vec![Step { after: vec![Var(1)], relation }];
            let moves = MoveSets { heaps: 1, steps, unfinished, ..whole.clone() };
            let Ending::Proved(game) = moves.ending(prover)? else { return Ok(None) };
            games.push(game);
        }
        Ok(Some(games))
    }
}
