//! Every way through a piece of code, smallest input first.
//!
//! A run has a region of inputs, and follows the smallest of them, its witness. At a question, the
//! run keeps the inputs that answer as the witness does, and the others wait for a run of their own.
//! That run replays the answers up to there. So when a run fails, its witness is the smallest input
//! that does, and when no region is left waiting, the runs have covered every input.
//!
//! A proof [in doubt](super::doubt) may also go on with an answer that it does not know. Such a run is
//! not exact: other runs have the same inputs, and the real code takes the way of one of them.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use super::automaton::Comparison;
use super::budget::Budget;
use super::doubt::{Doubt, Meaning};
use super::guess::Pretence;
use super::solver::{Bounds, Solver};
use super::{Certificates, Choices, Digits, Limit, Linear, Number, Result, Set};
use crate::game::Context;

const MAX_PATHS: usize = 20_000;
/// The most times that the way to one path may branch.
const MAX_BRANCHES: usize = 256;
/// Each move of each way is a path too. With more, an endless loop would run out of paths before it was
/// seen to be the cause.
const MAX_BRANCHES_IN_RULES: usize = 110;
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
    most_branches: usize,
    wants_fibonacci_digits: Cell<bool>,
    pub(super) doubt: Doubt,
    pub(super) pretence: Pretence,
}

struct Run {
    region: Set,
    witness: Vec<u128>,
    /// How many numbers of the witness the code has met. The others are unknowns that it has yet to make.
    width: usize,
    is_exact: bool,
    /// The results that it could not work out, so that each is the same when it is asked for again.
    notes: Vec<(Meaning, Linear)>,
    /// The answers so far. The whole region agrees on them.
    trail: Vec<Answer>,
    asked: usize,
    branches: Vec<Branch>,
    /// The regions that this run has split off.
    others: Vec<Waiting>,
}

struct Waiting {
    region: Set,
    /// How many inputs and unknowns the region speaks of.
    width: usize,
    is_exact: bool,
    trail: Vec<Answer>,
    branches: Vec<Branch>,
}

#[derive(Clone)]
enum Answer {
    Number(i128),
    /// Work that a narrower region might have done differently.
    Kept(Rc<dyn Any>),
}

/// A question that split the inputs, and the side that was taken.
#[derive(Clone)]
pub(super) struct Branch {
    /// `None` unless it is a plain comparison.
    pub(super) question: Option<(Linear, Comparison)>,
    pub(super) holds: bool,
}

pub(crate) struct Path<T> {
    pub(crate) region: Set,
    /// The inputs, and then any unknowns that were made on the way.
    pub(crate) witness: Vec<u128>,
    /// Whether the real code is known to take this way for every input in the region.
    pub(crate) is_exact: bool,
    pub(super) branches: Vec<Branch>,
    pub(crate) result: T,
}

pub(crate) struct Paths {
    prover: Rc<Prover>,
    inputs: usize,
    /// By the sum of the witness, then the witness itself, and then the order in which they came.
    queue: BTreeMap<(u128, Vec<u128>, usize), Waiting>,
    arrivals: usize,
    unsorted: Vec<Waiting>,
}

impl Paths {
    /// The ways for the first `inputs` inputs, within `bounds`.
    pub(crate) fn within(prover: &Rc<Prover>, bounds: Bounds, inputs: usize) -> Result<Self> {
        Ok(Self::new(prover, prover.solver.within(bounds, inputs)?, inputs))
    }

    pub(super) fn new(prover: &Rc<Prover>, region: Set, inputs: usize) -> Self {
        let all = Waiting {
            region,
            width: inputs,
            is_exact: true,
            trail: Vec::new(),
            branches: Vec::new(),
        };
        let prover = Rc::clone(prover);
        Self { prover, inputs, queue: BTreeMap::new(), arrivals: 0, unsorted: vec![all] }
    }

    /// Runs `code` on the inputs along the next way. It must be the same code every time.
    pub(crate) fn next<T>(&mut self, code: impl FnOnce(&[Number]) -> T) -> Result<Option<Path<T>>> {
        let prover = &self.prover;
        for waiting in self.unsorted.drain(..) {
            if let Some(witness) = waiting.region.smallest(waiting.width, &prover.solver.budget)? {
                self.arrivals += 1;
                self.queue.insert((witness.iter().sum(), witness, self.arrivals), waiting);
            }
        }
        let Some(((_, witness, _), Waiting { region, is_exact, trail, branches, .. })) =
            self.queue.pop_first()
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
            width: self.inputs,
            is_exact,
            notes: Vec::new(),
            trail,
            asked: 0,
            branches,
            others: Vec::new(),
        });
        let result = code(&inputs);
        let run = prover.runs.borrow_mut().pop().ok_or(Limit::Inconsistent)?;
        let Run { region, witness, is_exact, branches, others, .. } = run;
        self.unsorted = others;
        Ok(Some(Path { region, witness, is_exact, branches, result }))
    }
}

impl Prover {
    pub(crate) fn new(
        context: Rc<dyn Context>,
        certificates: Rc<Certificates>,
        digits: Digits,
    ) -> Rc<Self> {
        Self::with(Solver::new(Budget::new(context), digits), certificates, MAX_BRANCHES)
    }

    /// For a proof of its own about some rules, which may take so many steps.
    pub(crate) fn another(&self, digits: Digits, steps: u64) -> Rc<Self> {
        let solver = Solver::new(self.solver.budget.another(steps), digits);
        Self::with(solver, Rc::clone(&self.certificates), MAX_BRANCHES_IN_RULES)
    }

    fn with(solver: Solver, certificates: Rc<Certificates>, most_branches: usize) -> Rc<Self> {
        Rc::new(Self {
            solver,
            most_branches,
            certificates,
            runs: RefCell::default(),
            paths: Cell::new(0),
            wants_fibonacci_digits: Cell::new(false),
            doubt: Doubt::default(),
            pretence: Pretence::default(),
        })
    }

    pub(crate) fn digits(&self) -> Digits {
        self.solver.digits
    }

    /// Fails unless the proof is in these digits.
    pub(crate) fn require(&self, digits: Digits) -> Result<()> {
        if digits == self.digits() {
            return Ok(());
        }
        self.wants_fibonacci_digits.set(digits == Digits::Fibonacci);
        Err(Limit::MixedDigits.into())
    }

    /// Whether it has met something that a proof in Fibonacci digits could follow.
    pub(crate) fn wants_fibonacci_digits(&self) -> bool {
        self.wants_fibonacci_digits.get()
    }

    fn with_run<T>(&self, f: impl FnOnce(&mut Run) -> Result<T>) -> Result<T> {
        f(self.runs.borrow_mut().last_mut().ok_or(Limit::Inconsistent)?)
    }

    /// The inputs of this run, and how many numbers each is.
    pub(super) fn region(&self) -> Result<(Set, usize)> {
        self.with_run(|run| Ok((run.region.clone(), run.width)))
    }

    /// How many questions this run has asked, whether they split it or not.
    pub(crate) fn questions(&self) -> Result<usize> {
        self.with_run(|run| Ok(run.asked))
    }

    /// What this run and those around it have noted.
    pub(super) fn notes(&self) -> Vec<(Meaning, Linear)> {
        self.runs.borrow().iter().flat_map(|run| run.notes.iter().cloned()).collect()
    }

    pub(super) fn note(&self, meaning: Meaning, value: &Linear) -> Result<()> {
        self.with_run(|run| {
            run.notes.push((meaning, value.clone()));
            Ok(())
        })
    }

    /// An answer that is not known. This run takes it to be true, and another takes it to be false.
    pub(super) fn toss(&self) -> Result<bool> {
        self.modulus()?;
        if let Some(answer) = self.replayed()? {
            return Ok(answer != 0);
        }
        self.with_run(|run| {
            let branch = Branch { question: None, holds: true };
            run.is_exact = false;
            self.split_off(run, run.region.clone(), branch, Some(0))?;
            Self::record(run, Answer::Number(1))?;
            Ok(true)
        })
    }

    /// New unknowns for the rest of this run, which may have any of these values. Every input of the run
    /// must leave some to choose.
    pub(super) fn any_values(self: &Rc<Self>, choices: &Choices) -> Result<Vec<Number>> {
        self.modulus()?;
        let budget = &self.solver.budget;
        let (choices, unknowns) = self.afresh(choices)?;
        let is_new = self.replayed()?.is_none();
        self.with_run(|run| {
            run.width += choices.count;
            if !is_new {
                return Ok(unknowns);
            }
            let region = run.region.and(&choices.set, budget)?;
            let kept = region.forgetting(choices.outer..run.width, budget)?;
            if !run.region.without(&kept, budget)?.is_empty() {
                return Err(Limit::Inconsistent.into());
            }
            run.witness = region.smallest(run.width, budget)?.ok_or(Limit::Inconsistent)?;
            run.region = region;
            run.is_exact &= choices.count == 0;
            Self::record(run, Answer::Number(0))?;
            Ok(unknowns)
        })
    }

    /// The answer that this question had before, while the run is still replaying.
    fn earlier_answer(&self) -> Result<Option<Answer>> {
        self.with_run(|run| {
            run.asked += 1;
            if run.asked > MAX_QUESTIONS {
                return Err(Limit::Loop.into());
            }
            Ok(run.trail.get(run.asked - 1).cloned())
        })
    }

    pub(super) fn replayed(&self) -> Result<Option<i128>> {
        match self.earlier_answer()? {
            Some(Answer::Number(answer)) => Ok(Some(answer)),
            Some(Answer::Kept(_)) => Err(Limit::Inconsistent.into()),
            None => Ok(None),
        }
    }

    /// A question that was cut short by an error has left a gap in the trail, and then the run must
    /// not go on.
    fn record(run: &mut Run, answer: Answer) -> Result<()> {
        run.trail.push(answer);
        if run.trail.len() == run.asked { Ok(()) } else { Err(Limit::Inconsistent.into()) }
    }

    /// Does `work` once for this run and all that split from it later. It must ask this run nothing.
    pub(crate) fn remembered<T: 'static, E: From<super::Error>>(
        &self,
        work: impl FnOnce() -> std::result::Result<T, E>,
    ) -> std::result::Result<Rc<T>, E> {
        let mismatch = || E::from(Limit::Inconsistent.into());
        match self.earlier_answer()? {
            Some(Answer::Kept(result)) => result.downcast().map_err(|_| mismatch()),
            Some(Answer::Number(_)) => Err(mismatch()),
            None => {
                let result = Rc::new(work()?);
                self.with_run(|run| Self::record(run, Answer::Kept(Rc::clone(&result) as _)))?;
                Ok(result)
            }
        }
    }

    /// Records `answer`, and keeps only the inputs in `agreeing`. The others are told `other_answer`
    /// when their turn comes, or are asked afresh.
    fn narrow(
        &self,
        agreeing: &Set,
        branch: Branch,
        answer: i128,
        other_answer: Option<i128>,
    ) -> Result<()> {
        let budget = &self.solver.budget;
        self.with_run(|run| {
            if !agreeing.contains(&run.witness) {
                return Err(Limit::Inconsistent.into());
            }
            let others = run.region.without(agreeing, budget)?;
            if !others.is_empty() {
                self.split_off(run, others, branch, other_answer)?;
                run.region = run.region.and(agreeing, budget)?;
            }
            Self::record(run, Answer::Number(answer))
        })
    }

    /// Leaves `region` to wait for a run of its own, which takes the other side of `branch`.
    fn split_off(
        &self,
        run: &mut Run,
        region: Set,
        branch: Branch,
        other_answer: Option<i128>,
    ) -> Result<()> {
        if run.branches.len() >= self.most_branches {
            let limit = if other_answer.is_some() { Limit::Loop } else { Limit::Values };
            return Err(limit.into());
        }
        self.solver.budget.spend(run.trail.len())?;
        let trail = run.trail.iter().cloned().chain(other_answer.map(Answer::Number)).collect();
        let mut branches = run.branches.clone();
        branches.push(Branch { holds: !branch.holds, ..branch.clone() });
        let Run { width, is_exact, .. } = *run;
        run.others.push(Waiting { region, width, is_exact, trail, branches });
        run.branches.push(branch);
        Ok(())
    }

    /// Whether the inputs of this run are in the set, which is built only if it is needed.
    pub(super) fn decide(&self, set: impl FnOnce() -> Result<Set>) -> Result<bool> {
        match self.replayed()? {
            Some(answer) => Ok(answer != 0),
            None => self.decide_now(&set()?, None),
        }
    }

    pub(super) fn compare(&self, term: &Linear, comparison: Comparison) -> Result<bool> {
        match self.replayed()? {
            Some(answer) => Ok(answer != 0),
            None => {
                let set = self.solver.compare(term, comparison)?;
                self.decide_now(&set, Some((term.clone(), comparison)))
            }
        }
    }

    pub(super) fn decide_now(
        &self,
        set: &Set,
        question: Option<(Linear, Comparison)>,
    ) -> Result<bool> {
        let holds = self.with_run(|run| Ok(set.contains(&run.witness)))?;
        let agreeing = if holds { set.clone() } else { set.complement() };
        self.narrow(&agreeing, Branch { question, holds }, holds.into(), Some((!holds).into()))?;
        Ok(holds)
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
            Self::record(run, Answer::Number(is_few.into()))?;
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
        let difference = term.shifted(-value)?;
        let agreeing = self.solver.compare(&difference, Comparison::IsZero)?;
        let branch = Branch { question: Some((difference, Comparison::IsZero)), holds: true };
        self.narrow(&agreeing, branch, value, None)?;
        Ok(value)
    }
}
