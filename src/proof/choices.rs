//! New unknowns inside a run: "there is a number", and lists that are known by description.
//!
//! Such a list is some [`Piece`]s. A piece has an item for each choice of its unknowns, and terms
//! whose dictionary order is the order of the items. In a proof [in doubt](super::doubt) a piece may
//! be unsure: the real list may lack any of its items.

use std::rc::Rc;

use super::solver::Solver;
use super::{Error, Limit, Linear, Number, Paths, Prover, Result, Set, Var};

/// The values that `count` unknowns may take. They are the variables after the first `outer`, which
/// are inputs of the run.
#[derive(Clone)]
pub(crate) struct Choices {
    pub(super) outer: usize,
    pub(super) count: usize,
    pub(super) set: Set,
    /// Whether every one of them is known to stand for a real item.
    pub(super) is_sure: bool,
}

#[derive(Clone)]
pub(crate) struct Piece<T> {
    pub(crate) choices: Choices,
    /// Two items of a list differ at a place that both have.
    pub(crate) order: Vec<Number>,
    pub(crate) item: T,
}

pub(super) fn terms(numbers: &[Number]) -> Vec<Linear> {
    numbers.iter().map(|number| number.term.clone()).collect()
}

impl Choices {
    pub(crate) fn is_empty(&self) -> bool {
        self.set.is_empty()
    }

    pub(crate) fn is_sure(&self) -> bool {
        self.is_sure
    }

    pub(crate) fn unsure(self) -> Self {
        Self { is_sure: false, ..self }
    }

    pub(super) fn unknowns(&self) -> std::ops::Range<usize> {
        self.outer..self.outer + self.count
    }

    /// The same choices for the variables from `outer` on.
    fn moved_to(&self, outer: usize, solver: &Solver) -> Result<Self> {
        let distance = outer.checked_sub(self.outer).ok_or(Limit::Inconsistent)?;
        Solver::input(outer + self.count)?;
        let moved = |var: Var| if var.0 < self.outer { var } else { Var(var.0 + distance) };
        Ok(Self { outer, set: self.set.renamed(moved, &solver.budget)?, ..*self })
    }
}

impl Prover {
    /// Any values for `count` new unknowns, and those unknowns.
    pub(crate) fn choices(self: &Rc<Self>, count: usize) -> Result<(Choices, Vec<Number>)> {
        let (_, outer) = self.region()?;
        let unknown = |index| Ok(Number::new(Solver::input(index)?.into(), self));
        let unknowns = (outer..outer + count).map(unknown).collect::<Result<_>>()?;
        Ok((Choices { outer, count, set: Set::constant(true), is_sure: true }, unknowns))
    }

    /// The numbers from `start` in steps of `step`, as far as just before `end` if there is one.
    pub(crate) fn counting(
        self: &Rc<Self>,
        start: &Number,
        end: Option<&Number>,
        step: i64,
    ) -> Result<Piece<Number>> {
        let (mut choices, order) = self.choices(1)?;
        let item = start.term.plus_times(step.into(), &order[0].term)?;
        choices.set = match end {
            Some(end) if step > 0 => self.solver.less(&item, &end.term)?,
            Some(end) => self.solver.less(&end.term, &item)?,
            None => Set::constant(true),
        };
        Ok(Piece { choices, order, item: Number::new(item, self) })
    }

    /// What `number`, which speaks of the unknowns of `choices`, is when they have these values.
    pub(crate) fn chosen(
        self: &Rc<Self>,
        number: &Number,
        choices: &Choices,
        values: &[Number],
    ) -> Result<Number> {
        Ok(Number::new(self.solver.substitute(&number.term, choices.outer, &terms(values))?, self))
    }

    /// The same choices as new unknowns of this run, and those unknowns.
    pub(crate) fn afresh(self: &Rc<Self>, choices: &Choices) -> Result<(Choices, Vec<Number>)> {
        let (new, unknowns) = self.choices(choices.count)?;
        Ok((choices.moved_to(new.outer, &self.solver)?, unknowns))
    }

    /// Every way through `body` for the values in `choices`, with the values that take it, and those
    /// of the unknowns that it made. This asks the run under way nothing.
    pub(crate) fn explore<T, E: From<Error>>(
        self: &Rc<Self>,
        choices: &Choices,
        mut body: impl FnMut(&[Number]) -> std::result::Result<T, E>,
    ) -> std::result::Result<Vec<(Choices, T)>, E> {
        let ((region, outer), count) = (self.region()?, choices.count);
        let region =
            region.and(&choices.moved_to(outer, &self.solver)?.set, &self.solver.budget)?;
        let (mut paths, mut ways) = (Paths::new(self, region, outer + count), Vec::new());
        while let Some(path) = paths.next(|inputs| body(&inputs[outer..]))? {
            let count = path.witness.len() - outer;
            let is_sure = choices.is_sure && path.is_exact;
            ways.push((Choices { outer, count, set: path.region, is_sure }, path.result?));
        }
        Ok(ways)
    }

    /// Both at once. `inner` must have been made afresh on the way that `outer` took.
    pub(crate) fn nested(&self, outer: &Choices, inner: &Choices) -> Result<Choices> {
        if inner.outer != outer.outer + outer.count {
            return Err(Limit::Inconsistent.into());
        }
        let set = outer.set.and(&inner.set, &self.solver.budget)?;
        let is_sure = outer.is_sure && inner.is_sure;
        Ok(Choices { outer: outer.outer, count: outer.count + inner.count, set, is_sure })
    }

    /// Whether any of them stands for a real item in this run.
    pub(crate) fn has_any<'c>(&self, all: impl IntoIterator<Item = &'c Choices>) -> Result<bool> {
        let (sure, unsure): (Vec<_>, Vec<_>) = all.into_iter().partition(|one| one.is_sure);
        Ok(self.may_have_any(sure)? || (self.may_have_any(unsure)? && self.toss()?))
    }

    /// Whether any of them leaves something to choose in this run.
    pub(crate) fn may_have_any<'c>(
        &self,
        all: impl IntoIterator<Item = &'c Choices>,
    ) -> Result<bool> {
        let mut all = all.into_iter().peekable();
        Ok(all.peek().is_some() && self.decide(|| self.leaving_a_choice(all))?)
    }

    /// The inputs for which any of them leaves something to choose.
    pub(super) fn leaving_a_choice<'c>(
        &self,
        all: impl IntoIterator<Item = &'c Choices>,
    ) -> Result<Set> {
        let budget = &self.solver.budget;
        all.into_iter().try_fold(Set::constant(false), |any, choices| {
            any.or(&choices.set.forgetting(choices.unknowns(), budget)?, budget)
        })
    }

    /// Whether some `count` natural numbers make `claim` true in this run.
    pub(crate) fn exists<E: From<Error>>(
        self: &Rc<Self>,
        count: usize,
        mut claim: impl FnMut(&[Number]) -> std::result::Result<bool, E>,
    ) -> std::result::Result<bool, E> {
        let found = self.remembered(|| -> std::result::Result<_, E> {
            let (budget, (region, outer)) = (&self.solver.budget, self.region()?);
            let mut paths = Paths::new(self, region.clone(), outer + count);
            let mut surely = Choices { outer, count: 0, set: Set::constant(false), is_sure: true };
            let mut perhaps = surely.clone().unsure();
            while let Some(path) = paths.next(|inputs| claim(&inputs[outer..]))? {
                if !path.result? {
                    continue;
                }
                let found = if path.is_exact { &mut surely.set } else { &mut perhaps.set };
                let inputs = path.region.forgetting(outer..path.witness.len(), budget)?;
                *found = found.or(&inputs, budget)?;
                if region.without(&surely.set, budget)?.is_empty() {
                    break;
                }
            }
            Ok([surely, perhaps])
        })?;
        Ok(self.has_any(&*found)?)
    }

    /// Which of these pieces has the first item in this run, and the values of its unknowns there.
    /// They must be sure pieces of this run's own making, and of a list that has a first item if any.
    pub(crate) fn first<T>(
        self: &Rc<Self>,
        pieces: &[&Piece<T>],
    ) -> Result<Option<(usize, Vec<Number>)>> {
        if pieces.iter().any(|piece| !piece.choices.is_sure) {
            return Err(Limit::Inconsistent.into());
        }
        if !self.has_any(pieces.iter().map(|piece| &piece.choices))? {
            return Ok(None);
        }
        let budget = &self.solver.budget;
        for (index, piece) in pieces.iter().enumerate() {
            let (outer, unknowns) = (piece.choices.outer, piece.choices.unknowns());
            let leading = self.remembered(|| self.leading(&self.narrowed(piece)?, pieces))?;
            if !self.has_any([&*leading])? {
                continue;
            }
            let values = self.remembered(|| {
                let inputs: Vec<Linear> = (0..outer).map(|index| Var(index).into()).collect();
                let value = |index: usize| {
                    let later = leading.set.forgetting(index + 1..unknowns.end, budget)?;
                    let alone = later.forgetting(outer..index, budget)?;
                    let relation = alone.renamed(|var| Var(var.0.min(outer)), budget)?;
                    Ok(Number::new(self.solver.choose(&relation, inputs.clone())?.into(), self))
                };
                unknowns.clone().map(value).collect::<Result<Vec<_>>>()
            })?;
            return Ok(Some((index, values.to_vec())));
        }
        Err(Limit::Inconsistent.into())
    }

    /// The piece without some items that cannot be its first. In a run with no inputs, those are all that
    /// come after its smallest choice, which leaves little to compare however large the numbers are.
    fn narrowed<T>(self: &Rc<Self>, piece: &Piece<T>) -> Result<Piece<()>> {
        let (mut choices, order) = (piece.choices.clone(), piece.order.clone());
        if choices.outer == 0
            && let Some(smallest) = choices.set.smallest(choices.count, &self.solver.budget)?
        {
            let values = smallest.into_iter().map(|value| Number::constant(value.cast_signed()));
            let values: Vec<Number> = values.collect();
            let last = order.iter().map(|key| self.chosen(key, &choices, &values));
            choices = self.up_to(piece, &last.collect::<Result<Vec<_>>>()?)?;
        }
        Ok(Piece { choices, order, item: () })
    }

    /// The choices of `piece` whose item has none of `all` before it.
    pub(crate) fn leading<T, U>(&self, piece: &Piece<T>, all: &[&Piece<U>]) -> Result<Choices> {
        let (solver, budget, (region, outer)) = (&self.solver, &self.solver.budget, self.region()?);
        if piece.choices.outer != outer || all.iter().any(|piece| piece.choices.outer != outer) {
            return Err(Limit::Inconsistent.into());
        }
        let mut set = piece.choices.set.and(&region, budget)?;
        for other in all {
            let rivals = other.choices.moved_to(piece.choices.unknowns().end, solver)?;
            let unknowns: Vec<Linear> = rivals.unknowns().map(|index| Var(index).into()).collect();
            let moved =
                other.order.iter().map(|key| solver.substitute(&key.term, outer, &unknowns));
            let order = moved.collect::<Result<Vec<_>>>()?;
            let earlier = solver.precedes(&order, &terms(&piece.order), [&set, &rivals.set])?;
            set = set.without(&earlier.forgetting(rivals.unknowns(), budget)?, budget)?;
        }
        Ok(Choices { set, ..piece.choices.clone() })
    }

    /// The choices of `piece` whose order does not come after `last`, which speaks of this run alone.
    /// The piece must be of this run's own making.
    pub(crate) fn up_to<T>(&self, piece: &Piece<T>, last: &[Number]) -> Result<Choices> {
        let (set, (region, outer)) = (&piece.choices.set, self.region()?);
        if piece.choices.outer != outer {
            return Err(Limit::Inconsistent.into());
        }
        let later = self.solver.precedes(&terms(last), &terms(&piece.order), [set, &region])?;
        let set = set.and(&region, &self.solver.budget)?.without(&later, &self.solver.budget)?;
        Ok(Choices { set, ..piece.choices.clone() })
    }
}

impl Solver {
    /// Where, within both sets, `a` comes before `b` in dictionary order as far as both go.
    pub(super) fn precedes(&self, a: &[Linear], b: &[Linear], within: [&Set; 2]) -> Result<Set> {
        let (budget, mut before, mut tied) = (&self.budget, Set::constant(false), None);
        for (a, b) in a.iter().zip(b).filter(|(a, b)| a != b) {
            if a.minus(b)?.as_constant().is_some_and(|difference| difference > 0) {
                break;
            }
            let so_far = tied.map_or_else(|| within[0].and(within[1], budget), Ok)?;
            if so_far.is_empty() {
                break;
            }
            before = before.or(&so_far.and(&self.less(a, b)?, budget)?, budget)?;
            tied = Some(so_far.and(&self.equal(a, b)?, budget)?);
        }
        Ok(before)
    }
}
