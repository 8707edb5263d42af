//! Games that are made from another by leaving moves out. What is proved of one says nothing of the other.

use super::{Game, MoveSets, Solution};
use crate::proof::solver::Solver;
use crate::proof::{Limit, Prover, Result, Set};

impl Game {
    /// Another game, with only the sure moves. It ends because this one does.
    pub(in crate::proof) fn sure_part(&self) -> Self {
        let moves = MoveSets { doubtful: Vec::new(), ..self.moves.clone() };
        Self { moves, ending: self.ending.clone() }
    }

    /// Another game, with only these positions and the moves between them. It ends because this one does.
    pub(in crate::proof) fn within(&self, positions: &Set, solver: &Solver) -> Result<Self> {
        let (budget, mut moves) = (&solver.budget, self.moves.clone());
        if !moves.is_exact() || moves.changes_the_number_of_heaps() {
            return Err(Limit::Inconsistent.into());
        }
        moves.existing = moves.existing.and(positions, budget)?;
        moves.unfinished = Set::constant(false);
        for step in &mut moves.steps {
            step.relation =
                self.moves.moves_into(step, positions, budget)?.and(positions, budget)?;
            let has_a_move = step.relation.forgetting(step.changed(moves.heaps), budget)?;
            moves.unfinished = moves.unfinished.or(&has_a_move, budget)?;
        }
        Ok(Self { moves, ending: self.ending.clone() })
    }
}

impl Prover {
    /// Another game, without the positions of a solution.
    pub(crate) fn game_without(&self, game: &Game, solution: &Solution) -> Result<Game> {
        self.require(game.digits())?;
        game.within(&solution.set.complement(), &self.solver)
    }
}
