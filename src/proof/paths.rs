//! Every way through a piece of code, smallest input first.
//!
//! A run has a region of inputs, and follows the smallest of them, its witness. At a question, the
//! run keeps the inputs that answer as the witness does, and the others wait for a run of their own.
//! That run replays the answers up to there. So when a run fails, its witness is the smallest input
//! that does, and when no region is left waiting, the runs have covered every input.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use super::budget::Budget;
use super::solver::{Bounds, Solver};
use super::{Certificates, Limit, Linear, Number, Result, Set, Var};
use crate::game::Context;

const MAX_PATHS: usize = 20_000;
/// The most times that the way to one path may branch.
const MAX_BRANCHES: usize = 256;
/// A number is tried value by value only if its values are within this distance of the first.
const FEW: i128 = 100;
/// The most questions in one run, whether they branch or not.
const MAX_QUESTIONS: usize = 100_000;

/// The state of one proof.
pub(crate) struct Prover {
    pub(super) solver: Solver,
    pub(super) certificates: Rc<Certificates>,
    /// The run under way, inside the runs whose `exists` it serves.
    runs: RefCell<Vec<Run>>,
    paths: Cell<usize>,
}

struct Run {
    region: Set,
    witness: Vec<u128>,
    /// The answers so far. The whole region agrees on them.
    trail: Vec<i128>,
    asked: usize,
    branches: usize,
    /// The regions that this run has split off.
    others: Vec<Waiting>,
}

struct Waiting {
    region: Set,
    trail: Vec<i128>,
    branches: usize,
}

pub(crate) struct Path<T> {
    pub(crate) region: Set,
    pub(crate) witness: Vec<u128>,
    pub(crate) result: T,
}

pub(crate) struct Paths {
    prover: Rc<Prover>,
    inputs: usize,
    /// By the sum of the witness, then the witness itself.
    queue: BTreeMap<(u128, Vec<u128>), Waiting>,
    unsorted: Vec<Waiting>,
}

impl Paths {
    /// The ways for the first `inputs` inputs, within `bounds`.
    pub(crate) fn within(prover: &Rc<Prover>, bounds: Bounds, inputs: usize) -> Result<Self> {
        Ok(Self::new(prover, prover.solver.within(bounds, inputs)?, inputs))
    }

    pub(super) fn new(prover: &Rc<Prover>, region: Set, inputs: usize) -> Self {
        let unsorted = vec![Waiting { region, trail: Vec::new(), branches: 0 }];
        Self { prover: Rc::clone(prover), inputs, queue: BTreeMap::new(), unsorted }
    }

    /// Runs `code` on the inputs along the next way. It must be the same code every time.
    pub(crate) fn next<T>(&mut self, code: impl FnOnce(&[Number]) -> T) -> Result<Option<Path<T>>> {
        let prover = &self.prover;
        for waiting in self.unsorted.drain(..) {
            if let Some(witness) = waiting.region.smallest(self.inputs, &prover.solver.budget)? {
                self.queue.insert((witness.iter().sum(), witness), waiting);
            }
        }
        let Some(((_, witness), Waiting { region, trail, branches })) = self.queue.pop_first()
        else {
            return Ok(None);
        };
        prover.paths.set(prover.paths.get() + 1);
        if prover.paths.get() > MAX_PATHS {
            return Err(Limit::Paths.into());
        }
        let input = |index| Ok(Number::new(Solver::input(index)?.into(), prover));
        let inputs = (0..self.inputs).map(input).collect::<Result<Vec<_>>>()?;

        prover.runs.borrow_mut().push(Run {
            region,
            witness,
            trail,
            asked: 0,
            branches,
            others: Vec::new(),
        });
        let result = code(&inputs);
        let run = prover.runs.borrow_mut().pop().ok_or(Limit::Inconsistent)?;
        self.unsorted = run.others;
        Ok(Some(Path { region: run.region, witness: run.witness, result }))
    }
}

impl Prover {
    pub(crate) fn new(context: Rc<dyn Context>, certificates: Rc<Certificates>) -> Rc<Self> {
        let solver = Solver::new(Budget::new(context));
        Rc::new(Self { solver, certificates, runs: RefCell::default(), paths: Cell::new(0) })
    }

    fn with_run<T>(&self, f: impl FnOnce(&mut Run) -> Result<T>) -> Result<T> {
        f(self.runs.borrow_mut().last_mut().ok_or(Limit::Inconsistent)?)
    }

    /// The answer that this question had before, while the run is still replaying.
    fn replayed(&self) -> Result<Option<i128>> {
        self.with_run(|run| {
            run.asked += 1;
            if run.asked > MAX_QUESTIONS {
                return Err(Limit::Loop.into());
            }
            Ok(run.trail.get(run.asked - 1).copied())
        })
    }

    /// Records `answer`, and keeps only the inputs in `agreeing`. The others are told `other_answer`
    /// when their turn comes, or are asked afresh.
    fn narrow(&self, agreeing: &Set, answer: i128, other_answer: Option<i128>) -> Result<()> {
        let budget = &self.solver.budget;
        self.with_run(|run| {
            if !agreeing.contains(&run.witness) {
                return Err(Limit::Inconsistent.into());
            }
            let others = run.region.without(agreeing, budget)?;
            if !others.is_empty() {
                run.branches += 1;
                if run.branches > MAX_BRANCHES {
                    return Err(
                        if other_answer.is_some() { Limit::Loop } else { Limit::Values }.into()
                    );
                }
                budget.spend(run.trail.len())?;
                let trail = run.trail.iter().copied().chain(other_answer).collect();
                run.others.push(Waiting { region: others, trail, branches: run.branches });
                run.region = run.region.and(agreeing, budget)?;
            }
            run.trail.push(answer);
            Ok(())
        })
    }

    /// Whether the inputs of this run are in the set, which is built only if it is needed.
    pub(super) fn decide(&self, set: impl FnOnce() -> Result<Set>) -> Result<bool> {
        if let Some(answer) = self.replayed()? {
            return Ok(answer != 0);
        }
        self.decide_now(&set()?)
    }

    fn decide_now(&self, set: &Set) -> Result<bool> {
        let answer = self.with_run(|run| Ok(set.contains(&run.witness)))?;
        let agreeing = if answer { set.clone() } else { set.complement() };
        self.narrow(&agreeing, answer.into(), Some((!answer).into()))?;
        Ok(answer)
    }

    /// Whether all the values that `term` takes in this run's region are close together.
    pub(super) fn has_few_values(&self, term: &Linear) -> Result<bool> {
        if let Some(answer) = self.replayed()? {
            return Ok(answer != 0);
        }
        let budget = &self.solver.budget;
        self.with_run(|run| {
            let value = Linear::of(self.solver.evaluate(term, &run.witness)?);
            let mut is_few = true;
            for distance in [term.minus(&value)?, value.minus(term)?] {
                is_few = is_few
                    && run
                        .region
                        .without(&self.solver.less(&distance, &Linear::of(FEW))?, budget)?
                        .is_empty();
            }
            run.trail.push(is_few.into());
            Ok(is_few)
        })
    }

    /// The one value that `term` has in this run. Each other value gets a run of its own.
    pub(super) fn value_of(&self, term: &Linear) -> Result<i128> {
        if !self.has_few_values(term)? {
            return Err(Limit::Values.into());
        }
        if let Some(value) = self.replayed()? {
            return Ok(value);
        }
        let value = self.with_run(|run| self.solver.evaluate(term, &run.witness))?;
        self.narrow(&self.solver.equal(term, &Linear::of(value))?, value, None)?;
        Ok(value)
    }

    /// Whether some `count` natural numbers make `claim` true in this run.
    pub(crate) fn exists<E: From<super::Error>>(
        self: &Rc<Self>,
        count: usize,
        mut claim: impl FnMut(&[Number]) -> std::result::Result<bool, E>,
    ) -> std::result::Result<bool, E> {
        if let Some(answer) = self.replayed()? {
            return Ok(answer != 0);
        }
        let budget = &self.solver.budget;
        let (region, outer) = self.with_run(|run| Ok((run.region.clone(), run.witness.len())))?;
        let mut paths = Paths::new(self, region.clone(), outer + count);
        let mut found = Set::constant(false);
        while let Some(path) = paths.next(|inputs| claim(&inputs[outer..]))? {
            if path.result? {
                let forget = |set: Set, index| set.exists(Var(index), budget);
                found = found
                    .or(&(outer..outer + count).rev().try_fold(path.region, forget)?, budget)?;
                if region.without(&found, budget)?.is_empty() {
                    break;
                }
            }
        }
        Ok(self.decide_now(&found)?)
    }
}
