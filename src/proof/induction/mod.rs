//! The twins' argument, for all n: whatever the opponent does, you can hand over a known form
//! again, and the stones run out. Nothing here consults XOR or the certified losing set.

mod discovery;
mod family;
mod rows;

use std::rc::Rc;

pub(crate) use self::family::Family;
pub(crate) use self::rows::{Condition, Row, Target};
use super::{Limit, Linear, Number, Paths, Prover, Result, Set, Var};
use crate::game::{Heap, nim};

/// One way through a family's closure: for these parameters, the heaps are these terms.
pub(crate) struct Case {
    region: Set,
    parameters: usize,
    pub(crate) heaps: Vec<Linear>,
    pub(crate) example: Vec<u128>,
    pub(crate) example_heaps: Vec<u128>,
}

impl Case {
    /// `example` is the smallest choice of parameters in `region`.
    pub(crate) fn new(
        region: Set,
        example: Vec<u128>,
        heaps: Vec<Number>,
        prover: &Prover,
    ) -> Result<Self> {
        let heaps: Vec<Linear> = heaps.into_iter().map(|heap| heap.term).collect();
        let example_heaps = prover.solver.stones(&heaps, &example)?;
        Ok(Self { region, parameters: example.len(), heaps, example, example_heaps })
    }
}

/// The opponent's moves in one heap of one case. The inputs are the parameters, then the stones
/// that the opponent leaves, then the stones that the reply leaves.
pub(crate) struct Moves<'a> {
    prover: &'a Rc<Prover>,
    case: &'a Case,
    heap: usize,
    region: Set,
    /// The position after the move.
    received: Vec<Linear>,
    targets: Vec<(Target, Set)>,
    /// For each heap, the replies in it that are legal and land on a target.
    replies: Vec<Set>,
}

/// A move that has no good reply, with the position that it is made from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Unanswered {
    stones: u128,
    pub(crate) received: Vec<u128>,
    pub(crate) from: Vec<u128>,
}

impl<'a> Moves<'a> {
    /// The moves in each heap of `case`. A reply may finish the game, or land on a lemma or on one of
    /// the families being proved: that one is smaller, as stones have been taken.
    pub(crate) fn from(
        prover: &'a Rc<Prover>,
        case: &'a Case,
        own_family: usize,
        families: &[Rc<Family>],
        lemmas: &[Rc<Family>],
    ) -> Result<Vec<Self>> {
        let (solver, heaps) = (&prover.solver, case.heaps.len());
        let budget = &solver.budget;
        let finished = Set::by_columns(
            &(0..heaps).map(Var).collect::<Vec<_>>(),
            |column| column == 0,
            budget,
        )?;
        let mut targets = Vec::new();
        for (kind, list) in
            [(Target::Family as fn(usize) -> Target, families), (Target::Lemma, lemmas)]
        {
            for (index, family) in list.iter().enumerate() {
                targets.push((kind(index), family.with_heaps(heaps, solver)?));
            }
        }
        targets[..=own_family].rotate_right(1);
        targets.push((Target::Finished, finished));
        let known = targets
            .iter()
            .try_fold(Set::constant(false), |known, (_, set)| known.or(set, budget))?;

        let (left, reply) =
            (Linear::from(Var(case.parameters)), Linear::from(Var(case.parameters + 1)));
        let in_heap = |heap: usize| {
            let region = case.region.and(&solver.less(&left, &case.heaps[heap])?, budget)?;
            let received = with(&case.heaps, heap, &left);
            let replies_in = |other: usize| {
                // A position that the opponent could have reached directly cannot be a winning form.
                if other == heap || region.is_empty() {
                    return Ok(Set::constant(false));
                }
                let lands = solver.apply(&known, &with(&received, other, &reply))?;
                lands.and(&solver.less(&reply, &received[other])?, budget)?.and(&region, budget)
            };
            let replies = (0..heaps).map(replies_in).collect::<Result<_>>()?;
            Ok(Self { prover, case, heap, region, received, targets: targets.clone(), replies })
        };
        (0..heaps).map(in_heap).collect()
    }

    fn left(&self) -> Var {
        Var(self.case.parameters)
    }

    fn reply(&self) -> Var {
        Var(self.case.parameters + 1)
    }

    /// Keeps only the replies that `rule` makes. It gives `None` where it fails. Returns one example of
    /// a move and its reply for each way through the rule.
    pub(crate) fn follow<E: From<super::Error>>(
        &mut self,
        mut rule: impl FnMut(Vec<Number>) -> std::result::Result<Option<Vec<Number>>, E>,
    ) -> std::result::Result<Vec<[Vec<u128>; 2]>, E> {
        let (solver, budget) = (&self.prover.solver, &self.prover.solver.budget);
        let received: Vec<Number> =
            self.received.iter().map(|term| Number::new(term.clone(), self.prover)).collect();
        let mut chosen = vec![Set::constant(false); received.len()];
        let mut paths = Paths::new(self.prover, self.region.clone(), self.case.parameters + 1);
        let mut change = |_: &[Number]| -> std::result::Result<_, E> {
            let Some(handed) = rule(received.clone())? else { return Ok(None) };
            if nim::is_move(&received, &handed)? {
                for (heap, after) in handed.into_iter().enumerate() {
                    if after.is_less(&received[heap])? {
                        return Ok(Some((heap, after.term)));
                    }
                }
            }
            Ok(None)
        };
        let mut examples = Vec::new();
        while let Some(path) = paths.next(&mut change)? {
            if let Some((heap, stones)) = path.result? {
                let choice =
                    path.region.and(&solver.equal(&self.reply().into(), &stones)?, budget)?;
                chosen[heap] = chosen[heap].or(&choice, budget)?;
                let handed = with(&self.received, heap, &stones);
                examples.push([
                    solver.stones(&self.received, &path.witness)?,
                    solver.stones(&handed, &path.witness)?,
                ]);
            }
        }
        for (replies, chosen) in self.replies.iter_mut().zip(&chosen) {
            *replies = replies.and(chosen, budget)?;
        }
        Ok(examples)
    }

    /// The smallest of these moves that has no reply.
    pub(crate) fn unanswered(&self) -> Result<Option<Unanswered>> {
        let (solver, budget) = (&self.prover.solver, &self.prover.solver.budget);
        let answer =
            |open: Set, replies: &Set| open.without(&replies.exists(self.reply(), budget)?, budget);
        let mut open = self.replies.iter().try_fold(self.region.clone(), answer)?;
        if open.is_empty() {
            return Ok(None);
        }
        let inputs = self.case.parameters + 1;
        let smallest =
            solver.image(&open, inputs, &self.received)?.smallest(self.received.len(), budget)?;
        let received = smallest.ok_or(Limit::Inconsistent)?;
        for (term, &stones) in self.received.iter().zip(&received) {
            open = open.and(&solver.equal(term, &Linear::of(stones.cast_signed()))?, budget)?;
        }
        let witness = open.smallest(inputs, budget)?.ok_or(Limit::Inconsistent)?;
        let from = solver.stones(&self.case.heaps, &witness)?;
        Ok(Some(Unanswered { stones: received.iter().sum(), received, from }))
    }
}

fn with(heaps: &[Linear], heap: usize, stones: &Linear) -> Vec<Linear> {
    let mut heaps = heaps.to_vec();
    heaps[heap] = stones.clone();
    heaps
}
