//! All the moves of a game with some number of heaps, as sets.

use std::ops::Range;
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

/// One way through the rules.
struct Way {
    region: Set,
    /// The variables for what it could not work out. They come next after the heaps, in its steps too.
    unknowns: Range<usize>,
    /// The moves that are sure if the real code takes this way, with those values.
    steps: Vec<Step>,
}

impl Way {
    fn for_some_values(&self, step: &Step, budget: &Budget) -> Result<Step> {
        let relation = closed_up(&step.relation, self.unknowns.clone(), budget)?;
        Ok(Step { after: step.after.clone(), relation })
    }
}

/// Forgets some variables, and moves the later ones into their place.
fn closed_up(set: &Set, gap: Range<usize>, budget: &Budget) -> Result<Set> {
    let moved = |var: Var| if var.0 < gap.start { var } else { Var(var.0 - gap.len()) };
    set.forgetting(gap.clone(), budget)?.renamed(moved, budget)
}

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
        let mut uncertain = Vec::new();
        while let Some(path) = paths.next(&mut list)? {
            let pieces = match path.result {
                Ok(Some(pieces)) => pieces,
                // No other way shares a position with an exact one, so the rest do exist.
                Ok(None) if path.is_exact => continue,
                Ok(None) => return Err(Limit::Values.into()),
                Err(error) => return Ok(Reading::Stuck(path.witness[..heaps].to_vec(), error)),
            };
            let unknowns = heaps..path.witness.len();
            let positions = path.region.forgetting(unknowns.clone(), budget)?;
            moves.existing = moves.existing.or(&positions, budget)?;
            let mut way = Way { region: path.region, unknowns, steps: Vec::new() };
            for piece in &pieces {
                let step = Step::of(piece, &way.region, way.unknowns.clone(), solver)?;
                if !piece.choices.is_sure() {
                    way.for_some_values(&step, budget)?.add_to(&mut moves.doubtful, budget)?;
                } else if path.is_exact {
                    step.add_to(&mut moves.steps, budget)?;
                } else {
                    step.add_to(&mut way.steps, budget)?;
                }
            }
            uncertain.extend((!path.is_exact).then_some(way));
        }
        moves.add_uncertain(&uncertain, budget)?;
        for step in &moves.steps {
            let has_a_move = step.relation.forgetting(step.changed(heaps), budget)?;
            moves.unfinished = moves.unfinished.or(&has_a_move, budget)?;
        }
        Ok(Reading::Whole(moves))
    }

    /// The real code takes one of these ways, and it is not known which. So a move is sure if every way
    /// from its position has it, whatever the unknowns of that way are. The other moves are doubtful.
    fn add_uncertain(&mut self, ways: &[Way], budget: &Budget) -> Result<()> {
        let mut possible = Vec::new();
        for way in ways {
            for step in &way.steps {
                way.for_some_values(step, budget)?.add_to(&mut possible, budget)?;
            }
        }
        for Step { after, relation } in possible {
            let mut sure = relation.clone();
            for way in ways {
                let lacking = match way.steps.iter().find(|step| step.after == after) {
                    Some(step) => way.region.without(&step.relation, budget)?,
                    None => way.region.clone(),
                };
                sure = sure.without(&closed_up(&lacking, way.unknowns.clone(), budget)?, budget)?;
            }
            let doubtful = relation.without(&sure, budget)?;
            Step { after: after.clone(), relation: sure }.add_to(&mut self.steps, budget)?;
            Step { after, relation: doubtful }.add_to(&mut self.doubtful, budget)?;
        }
        Ok(())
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
                let step = Step::of(piece, &here, heaps..heaps, solver)?;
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
    /// The relation keeps the `unknowns` of its way, which `after` does not count.
    fn of(
        piece: &Piece<Vec<Number>>,
        region: &Set,
        unknowns: Range<usize>,
        solver: &Solver,
    ) -> Result<Self> {
        let (budget, choices, heaps) = (&solver.budget, &piece.choices, unknowns.start);
        if choices.outer != unknowns.end {
            return Err(Limit::Inconsistent.into());
        }
        let mut relation = choices.set.and(region, budget)?;
        let (mut after, mut changed) = (Vec::new(), 0);
        for heap in &piece.item {
            if let Some(same) = heap.term.as_var().filter(|var| var.0 < heaps) {
                after.push(same);
                continue;
            }
            let left = Linear::from(Solver::input(choices.unknowns().end + changed)?);
            relation = relation.and(&solver.equal(&left, &heap.term)?, budget)?;
            after.push(Var(heaps + changed));
            changed += 1;
        }
        Ok(Self { after, relation: closed_up(&relation, choices.unknowns(), budget)? })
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
    pub(in crate::proof) fn changed(&self, heaps: usize) -> Range<usize> {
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
