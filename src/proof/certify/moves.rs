//! All the moves of a game with some number of heaps, as sets.

use std::rc::Rc;

use crate::proof::budget::Budget;
use crate::proof::solver::Solver;
use crate::proof::{Digits, Limit, Linear, Number, Paths, Piece, Prover, Result, Set, Var};

/// One kind of move. The heaps before it are the first variables, and those that it changes come next.
pub(in crate::proof) struct Step {
    /// The variable for each heap after the move.
    pub(in crate::proof) after: Vec<Var>,
    pub(in crate::proof) relation: Set,
}

pub(crate) struct MoveSets {
    pub(in crate::proof) heaps: usize,
    pub(in crate::proof) digits: Digits,
    pub(in crate::proof) steps: Vec<Step>,
    /// The positions that the rules allow. Every move leads from one to another.
    pub(crate) existing: Set,
    /// Those that have a move.
    pub(in crate::proof) unfinished: Set,
}

pub(crate) enum Reading<E> {
    Whole(MoveSets),
    /// The smallest position whose moves could not be listed.
    Stuck(Vec<u128>, E),
}

/// The moves from a position, or `None` if it does not exist.
type Listed = Option<Vec<Piece<Vec<Number>>>>;

impl MoveSets {
    /// Follows `list` for all positions at once.
    pub(crate) fn read<E>(
        prover: &Rc<Prover>,
        heaps: usize,
        mut list: impl FnMut(&[Number]) -> std::result::Result<Listed, E>,
    ) -> Result<Reading<E>> {
        let (solver, budget) = (&prover.solver, &prover.solver.budget);
        let nothing = Set::constant(false);
        let (digits, existing, unfinished) = (solver.digits, nothing.clone(), nothing);
        let mut moves = Self { heaps, digits, steps: Vec::new(), existing, unfinished };
        let mut paths = Paths::new(prover, Set::constant(true), heaps);
        while let Some(path) = paths.next(&mut list)? {
            let pieces = match path.result {
                Ok(Some(pieces)) => pieces,
                Ok(None) => continue,
                Err(error) => return Ok(Reading::Stuck(path.witness, error)),
            };
            moves.existing = moves.existing.or(&path.region, budget)?;
            for piece in &pieces {
                moves.add(Step::of(piece, &path.region, heaps, solver)?, budget)?;
            }
        }
        for step in &moves.steps {
            let has_a_move = step.relation.forgetting(step.changed(heaps), budget)?;
            moves.unfinished = moves.unfinished.or(&has_a_move, budget)?;
        }
        Ok(Reading::Whole(moves))
    }

    fn add(&mut self, step: Step, budget: &Budget) -> Result<()> {
        match self.steps.iter_mut().find(|alike| alike.after == step.after) {
            Some(alike) => alike.relation = alike.relation.or(&step.relation, budget)?,
            None if step.relation.is_empty() => {}
            None => self.steps.push(step),
        }
        Ok(())
    }

    pub(crate) fn changes_the_number_of_heaps(&self) -> bool {
        self.steps.iter().any(|step| step.after.len() != self.heaps)
    }

    /// The positions that exist and have no move.
    pub(in crate::proof) fn finished(&self, budget: &Budget) -> Result<Set> {
        self.existing.without(&self.unfinished, budget)
    }

    /// The positions that have a move to these heaps.
    pub(in crate::proof) fn allowing(&self, after: &[Linear], solver: &Solver) -> Result<Set> {
        let (budget, mut is_legal) = (&solver.budget, Set::constant(false));
        for step in self.steps.iter().filter(|step| step.after.len() == after.len()) {
            let mut lands = step.relation.clone();
            for (&var, term) in step.after.iter().zip(after) {
                lands = lands.and(&solver.equal(&var.into(), term)?, budget)?;
            }
            is_legal = is_legal.or(&lands.forgetting(step.changed(self.heaps), budget)?, budget)?;
        }
        Ok(is_legal)
    }

    /// The moves of this kind that lead into `set`. It must keep the number of heaps.
    pub(in crate::proof) fn moves_into(
        &self,
        step: &Step,
        set: &Set,
        budget: &Budget,
    ) -> Result<Set> {
        set.renamed(|var| step.after[var.0], budget)?.and(&step.relation, budget)
    }

    /// The positions that have such a move.
    pub(in crate::proof) fn leading_into(
        &self,
        step: &Step,
        set: &Set,
        budget: &Budget,
    ) -> Result<Set> {
        self.moves_into(step, set, budget)?.forgetting(step.changed(self.heaps), budget)
    }
}

impl Step {
    fn of(piece: &Piece<Vec<Number>>, region: &Set, heaps: usize, solver: &Solver) -> Result<Self> {
        let (budget, choices) = (&solver.budget, &piece.choices);
        if choices.outer != heaps {
            return Err(Limit::Inconsistent.into());
        }
        let mut relation = choices.set.and(region, budget)?;
        let (mut after, mut changed) = (Vec::new(), 0);
        for heap in &piece.item {
            if let Some(same) = heap.term.as_var().filter(|var| var.0 < heaps) {
                after.push(same);
                continue;
            }
            let left = Linear::from(Solver::input(heaps + choices.count + changed)?);
            relation = relation.and(&solver.equal(&left, &heap.term)?, budget)?;
            after.push(Var(heaps + changed));
            changed += 1;
        }
        let relation = relation.forgetting(heaps..heaps + choices.count, budget)?;
        let closed_up = |var: Var| if var.0 < heaps { var } else { Var(var.0 - choices.count) };
        Ok(Self { after, relation: relation.renamed(closed_up, budget)? })
    }

    /// The variables for the heaps that it changes.
    pub(in crate::proof) fn changed(&self, heaps: usize) -> std::ops::Range<usize> {
        heaps..heaps + self.after.iter().filter(|var| var.0 >= heaps).count()
    }

    /// The heaps before and after the smallest move in `moves`, which are of this kind.
    pub(in crate::proof) fn example(
        &self,
        moves: &Set,
        heaps: usize,
        budget: &Budget,
    ) -> Result<Option<[Vec<u128>; 2]>> {
        let smallest = moves.smallest(self.changed(heaps).end, budget)?;
        Ok(smallest.map(|values| {
            [values[..heaps].to_vec(), self.after.iter().map(|var| values[var.0]).collect()]
        }))
    }
}
