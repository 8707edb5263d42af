//! The twins' argument, for all n: whatever the opponent does, you can hand over a known form
//! again, and the stones run out. Nothing here consults XOR or the certified losing set.

mod discovery;
mod family;
mod rows;

use std::rc::Rc;

pub(crate) use self::family::Family;
pub(crate) use self::rows::{Condition, Row, Target};
use super::{Limit, Linear, Number, Paths, Prover, Result, Set, Var};
use crate::game::replies::Form;
use crate::game::{Heap, Kind, Rules, nim};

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

    /// Whether some member is a finished game, which in misère play is no winning form.
    pub(crate) fn can_be_over(&self, rules: &Rules, prover: &Prover) -> Result<bool> {
        let solver = &prover.solver;
        Ok(!self.region.and(&solver.finished(rules, &self.heaps)?, &solver.budget)?.is_empty())
    }
}

/// The opponent's moves that cut certain heaps of one case. The inputs are the parameters, then the
/// stones that the opponent leaves in each of those heaps, then the stones that the reply leaves.
pub(crate) struct Moves<'a> {
    prover: &'a Rc<Prover>,
    rules: &'a Rules,
    case: &'a Case,
    cut: Vec<usize>,
    /// The moves that need a reply.
    region: Set,
    /// The moves that end a misère game, and so lose.
    last_moves: Set,
    /// The position after the move.
    received: Vec<Linear>,
    targets: Vec<(Target, Set)>,
    /// For each choice of heaps, the replies that cut just those, are legal and land on a target.
    replies: Vec<(Vec<usize>, Set)>,
}

/// A move that has no good reply, with the position that it is made from.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Unanswered {
    stones: u128,
    pub(crate) received: Vec<u128>,
    pub(crate) from: Vec<u128>,
}

impl<'a> Moves<'a> {
    /// The moves from `case`, by the heaps that they cut. A reply may win the game, or land on a lemma
    /// or on one of the families being proved: that one is smaller, as stones have been taken.
    pub(crate) fn from(
        prover: &'a Rc<Prover>,
        case: &'a Case,
        own_family: usize,
        families: &'a [Rc<Family>],
        lemmas: &[Rc<Family>],
    ) -> Result<Vec<Self>> {
        let (solver, heaps) = (&prover.solver, case.heaps.len());
        let (budget, rules) = (&solver.budget, families[own_family].rules());
        let mut targets = Vec::new();
        for (kind, list) in
            [(Target::Family as fn(usize) -> Target, families), (Target::Lemma, lemmas)]
        {
            for (index, family) in list.iter().enumerate() {
                targets.push((kind(index), family.with_heaps(heaps, solver)?));
            }
        }
        targets[..=own_family].rotate_right(1);
        if !rules.is_misere() {
            targets.push((Target::Finished, solver.finished(rules, &inputs(0..heaps))?));
        }
        let known = targets
            .iter()
            .try_fold(Set::constant(false), |known, (_, set)| known.or(set, budget))?;

        // The heaps after a move that leaves the inputs from `first` on, and where it is legal.
        let moved = |from: &[Linear], cut: &[usize], first: usize, within: &Set| {
            let (mut to, mut legal) = (from.to_vec(), within.clone());
            for (&heap, left) in cut.iter().zip(inputs(first..first + cut.len())) {
                legal = legal.and(&solver.cut(rules, &from[heap], &left)?, budget)?;
                to[heap] = left;
            }
            Result::Ok((to, legal))
        };
        let choices = choices(heaps, rules.most_heaps());
        let cutting = |cut: &Vec<usize>| {
            let (received, all) = moved(&case.heaps, cut, case.parameters, &case.region)?;
            let last_moves = match rules.is_misere() {
                true => all.and(&solver.finished(rules, &received)?, budget)?,
                false => Set::constant(false),
            };
            let region = all.without(&last_moves, budget)?;
            let mut replies = Vec::new();
            // A position that the opponent could have reached directly cannot be a winning form.
            let is_direct = |other: &&Vec<usize>| *other == cut && *rules.kind() == Kind::Nim;
            for other in choices.iter().filter(|other| !is_direct(other) && !region.is_empty()) {
                let (handed, legal) =
                    moved(&received, other, case.parameters + cut.len(), &region)?;
                replies.push((other.clone(), solver.apply(&known, &handed)?.and(&legal, budget)?));
            }
            let (cut, targets) = (cut.clone(), targets.clone());
            Ok(Self { prover, rules, case, cut, region, last_moves, received, targets, replies })
        };
        choices.iter().map(cutting).collect()
    }

    /// How many inputs there are before those of the reply.
    fn inputs(&self) -> usize {
        self.case.parameters + self.cut.len()
    }

    /// The stones that the opponent leaves in one of the heaps that they cut.
    fn left(&self, index: usize) -> Var {
        Var(self.case.parameters + index)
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
        let mut chosen = vec![Set::constant(false); self.replies.len()];
        let mut paths = Paths::new(self.prover, self.region.clone(), self.inputs());
        let mut change = |_: &[Number]| -> std::result::Result<_, E> {
            let Some(handed) = rule(received.clone())? else { return Ok(None) };
            if !nim::is_move(self.rules, &received, &handed)? {
                return Ok(None);
            }
            let mut cut = Vec::new();
            for (heap, after) in handed.iter().enumerate() {
                cut.extend(after.is_less(&received[heap])?.then_some(heap));
            }
            Ok(Some((cut, handed.into_iter().map(|heap| heap.term).collect::<Vec<_>>())))
        };
        let mut examples = Vec::new();
        while let Some(path) = paths.next(&mut change)? {
            let Some((cut, handed)) = path.result? else { continue };
            examples.push([
                solver.stones(&self.received, &path.witness)?,
                solver.stones(&handed, &path.witness)?,
            ]);
            if let Some(place) = self.replies.iter().position(|(heaps, _)| *heaps == cut) {
                let mut choice = path.region;
                for (input, &heap) in (self.inputs()..).zip(&cut) {
                    choice =
                        choice.and(&solver.equal(&Var(input).into(), &handed[heap])?, budget)?;
                }
                chosen[place] = chosen[place].or(&choice, budget)?;
            }
        }
        for ((_, replies), chosen) in self.replies.iter_mut().zip(&chosen) {
            *replies = replies.and(chosen, budget)?;
        }
        Ok(examples)
    }

    /// The smallest of these moves that has no reply.
    pub(crate) fn unanswered(&self) -> Result<Option<Unanswered>> {
        let (solver, budget) = (&self.prover.solver, &self.prover.solver.budget);
        let (inputs, mut open) = (self.inputs(), self.region.clone());
        for (cut, replies) in &self.replies {
            let forget = |set: Set, input| set.exists(Var(input), budget);
            let answered = (inputs..inputs + cut.len()).rev().try_fold(replies.clone(), forget)?;
            open = open.without(&answered, budget)?;
        }
        if open.is_empty() {
            return Ok(None);
        }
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

fn inputs(range: std::ops::Range<usize>) -> Vec<Linear> {
    range.map(|index| Var(index).into()).collect()
}

/// Each way to choose 1 to `most` of the heaps, fewest first.
fn choices(heaps: usize, most: usize) -> Vec<Vec<usize>> {
    let chosen = |bits: usize| (0..heaps).filter(|heap| bits >> heap & 1 == 1).collect::<Vec<_>>();
    let mut choices: Vec<_> = (1..1 << heaps).map(chosen).filter(|cut| cut.len() <= most).collect();
    choices.sort_by_key(Vec::len);
    choices
}
