//! All the moves of a game with some number of heaps, as sets.

use std::rc::Rc;

use crate::proof::budget::Budget;
use crate::proof::solver::Solver;
use crate::proof::{Digits, Error, Limit, Linear, Number, Paths, Piece, Prover, Result, Set, Var};

/// The most positions whose moves are read one position at a time, and the most stones in their heaps.
const MAX_SETTLED: usize = 400;

/// One kind of move. The heaps before it are the first variables, and those that it changes come next.
#[derive(Clone)]
pub(in crate::proof) struct Step {
    /// The variable for each heap after the move.
    pub(in crate::proof) after: Vec<Var>,
    pub(in crate::proof) relation: Set,
}

#[derive(Clone)]
pub(crate) struct MoveSets {
    pub(in crate::proof) heaps: usize,
    pub(in crate::proof) digits: Digits,
    /// Moves that the rules surely allow. After an exact reading there are no others.
    pub(in crate::proof) steps: Vec<Step>,
    /// Every real move that is not among those is among these, which may hold more.
    pub(super) doubtful: Vec<Step>,
    /// The positions that the rules allow. Every move leads from one to another.
    pub(crate) existing: Set,
    /// Those that surely have a move.
    pub(in crate::proof) unfinished: Set,
}

pub(crate) enum Reading<E> {
    Whole(MoveSets),
    /// The smallest position whose moves could not be listed.
    Stuck(Vec<u128>, E),
}

/// The moves from a position, or `None` if it does not exist.
pub(crate) type Listed = Option<Vec<Piece<Vec<Number>>>>;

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
        let (steps, doubtful) = Default::default();
        let mut moves = Self { heaps, digits, steps, doubtful, existing, unfinished };
        let mut paths = Paths::new(prover, Set::constant(true), heaps);
        while let Some(path) = paths.next(&mut list)? {
            let pieces = match path.result {
                // Which positions exist must be known exactly.
                Ok(_) if !path.is_exact => return Err(Limit::Values.into()),
                Ok(Some(pieces)) => pieces,
                Ok(None) => continue,
                Err(error) => return Ok(Reading::Stuck(path.witness, error)),
            };
            moves.existing = moves.existing.or(&path.region, budget)?;
            for piece in &pieces {
                let is_sure = piece.choices.is_sure();
                let steps = if is_sure { &mut moves.steps } else { &mut moves.doubtful };
                Step::of(piece, &path.region, heaps, solver)?.add_to(steps, budget)?;
            }
        }
        for step in &moves.steps {
            let has_a_move = step.relation.forgetting(step.changed(heaps), budget)?;
            moves.unfinished = moves.unfinished.or(&has_a_move, budget)?;
        }
        Ok(Reading::Whole(moves))
    }

    /// The exact moves, if only a few positions have doubtful ones and `list` can be followed at each of
    /// those. `prover` must be an exact one.
    pub(crate) fn settled<E: From<Error>>(
        &self,
        prover: &Rc<Prover>,
        mut list: impl FnMut(&[Number]) -> std::result::Result<Listed, E>,
    ) -> std::result::Result<Option<Self>, E> {
        let (solver, budget, heaps) = (&prover.solver, &prover.solver.budget, self.heaps);
        let mut in_doubt = Set::constant(false);
        for step in &self.doubtful {
            in_doubt =
                in_doubt.or(&step.relation.forgetting(step.changed(heaps), budget)?, budget)?;
        }
        let Some(positions) = solver.members(&in_doubt, heaps, MAX_SETTLED as u64, MAX_SETTLED)?
        else {
            return Ok(None);
        };
        let mut moves = Self { doubtful: Vec::new(), ..self.clone() };
        for position in positions {
            let mut here = Set::constant(true);
            for (heap, &stones) in position.iter().enumerate() {
                here = here.and(&solver.equal(&Var(heap).into(), &Linear::of(stones))?, budget)?;
            }
            let stones: Vec<Number> = position.into_iter().map(Number::constant).collect();
            let path = Paths::new(prover, here.clone(), heaps).next(|_| list(&stones))?;
            let Some(pieces) = path.map(|path| path.result).transpose()?.flatten() else {
                return Ok(None);
            };
            for piece in &pieces {
                let step = Step::of(piece, &here, heaps, solver)?;
                if !step.relation.is_empty() {
                    moves.unfinished = moves.unfinished.or(&here, budget)?;
                }
                step.add_to(&mut moves.steps, budget)?;
            }
        }
        Ok(Some(moves))
    }

    pub(crate) fn is_exact(&self) -> bool {
        self.doubtful.is_empty()
    }

    /// The sure moves and the doubtful ones, which between them hold every real move.
    pub(in crate::proof) fn possible(&self) -> impl Iterator<Item = &Step> {
        self.steps.iter().chain(&self.doubtful)
    }

    pub(crate) fn changes_the_number_of_heaps(&self) -> bool {
        self.possible().any(|step| step.after.len() != self.heaps)
    }

    /// The positions that exist and have no sure move.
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

    fn add_to(self, steps: &mut Vec<Self>, budget: &Budget) -> Result<()> {
        match steps.iter_mut().find(|alike| alike.after == self.after) {
            Some(alike) => alike.relation = alike.relation.or(&self.relation, budget)?,
            None if self.relation.is_empty() => {}
            None => steps.push(self),
        }
        Ok(())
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
