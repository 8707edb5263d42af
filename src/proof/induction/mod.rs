//! The twins' argument, for all n: whatever the opponent does, you can hand over a known form
//! again, and the stones run out. Nothing here consults XOR or the certified losing set.

pub(crate) mod any_rules;
mod discovery;
mod family;
mod rows;

use std::rc::Rc;

pub(crate) use self::family::Family;
pub(crate) use self::rows::{Condition, Row, Target};
use super::moves::subsets;
use super::paths::{Branch, Path};
use super::{Lemma, Limit, Linear, Number, Paths, Prover, Result, Set, Theorem, Var};
use crate::game::replies::Form;
use crate::game::{Heap, Rules, nim};

/// One way through a family's closure: for these parameters, the heaps are these terms.
pub(crate) struct Case {
    region: Set,
    parameters: usize,
    branches: Vec<Branch>,
    pub(crate) heaps: Vec<Linear>,
    /// The smallest choice of parameters.
    pub(crate) example: Vec<u128>,
    pub(crate) example_heaps: Vec<u128>,
}

impl Case {
    pub(crate) fn new<T>(path: Path<T>, heaps: &[Number], prover: &Prover) -> Result<Self> {
        let Path { region, witness: example, branches, .. } = path;
        let heaps = super::choices::terms(heaps);
        let example_heaps = prover.solver.stones(&heaps, &example)?;
        Ok(Self { region, parameters: example.len(), branches, heaps, example, example_heaps })
    }

    /// What leads to this case, as in `a = b`. A comparison that the later ones imply is left out.
    pub(crate) fn condition(&self, prover: &Prover, names: &[String]) -> Result<String> {
        let (solver, mut later, mut needed) = (&prover.solver, Set::constant(true), Vec::new());
        for branch in self.branches.iter().rev() {
            if let Some((term, comparison)) = &branch.question {
                let asked = solver.compare(term, *comparison)?;
                let side = if branch.holds { asked } else { asked.complement() };
                if later.without(&side, &solver.budget)?.is_empty() {
                    continue;
                }
                // Otherwise its set takes for granted the comparisons that came before it.
                if solver.is_defined_everywhere(term) {
                    later = later.and(&side, &solver.budget)?;
                }
            }
            needed.insert(0, branch.clone());
        }
        Ok(prover.write_branches(&needed, names))
    }
}

pub(crate) enum Argument<'a> {
    /// With the moves from each case of each family.
    Proved(Theorem, Vec<Vec<Vec<Moves<'a>>>>),
    /// The smallest move that has no reply.
    Unanswered(Unanswered),
    /// Under misère rules, some member is a finished game.
    AlreadyOver,
}

/// Proves the families together. `narrow` may take replies away, as [`Moves::follow`] does.
pub(crate) fn argue<'a, E: From<super::Error>>(
    prover: &'a Rc<Prover>,
    families: &'a [Rc<Family>],
    lemmas: &[Lemma],
    mut narrow: impl FnMut(&mut Moves<'a>) -> std::result::Result<(), E>,
) -> std::result::Result<Argument<'a>, E> {
    let (solver, mut all_moves, mut unanswered) = (&prover.solver, Vec::new(), Vec::new());
    for (index, family) in families.iter().enumerate() {
        let (rules, mut family_moves) = (family.rules(), Vec::new());
        for other in families.iter().chain(lemmas.iter().map(|lemma| &**lemma)) {
            rules.require(other.rules()).map_err(super::Error::from)?;
        }
        for case in &family.cases {
            let finished = solver.finished(rules, &case.heaps)?;
            if rules.is_misere() && !case.region.and(&finished, &solver.budget)?.is_empty() {
                return Ok(Argument::AlreadyOver);
            }
            let mut moves = Moves::from(prover, case, index, families, lemmas)?;
            for moves in &mut moves {
                narrow(moves)?;
                unanswered.extend(moves.unanswered()?);
            }
            family_moves.push(moves);
        }
        all_moves.push(family_moves);
    }
    Ok(match unanswered.into_iter().min() {
        Some(smallest) => Argument::Unanswered(smallest),
        None => Argument::Proved(Theorem::new(families), all_moves),
    })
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
    fn from(
        prover: &'a Rc<Prover>,
        case: &'a Case,
        own_family: usize,
        families: &'a [Rc<Family>],
        lemmas: &[Lemma],
    ) -> Result<Vec<Self>> {
        let (solver, heaps) = (&prover.solver, case.heaps.len());
        let (budget, rules) = (&solver.budget, families[own_family].rules());
        let mut targets = Vec::new();
        for (index, family) in families.iter().enumerate() {
            targets.push((Target::Family(index), family.with_heaps(heaps, solver)?));
        }
        for (index, lemma) in lemmas.iter().enumerate() {
            targets.push((Target::Lemma(index), lemma.with_heaps(heaps, solver)?));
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
        let choices = subsets(heaps, rules.most_heaps());
        let cutting = |cut: &Vec<usize>| {
            let (received, all) = moved(&case.heaps, cut, case.parameters, &case.region)?;
            let last_moves = match rules.is_misere() {
                true => all.and(&solver.finished(rules, &received)?, budget)?,
                false => Set::constant(false),
            };
            let region = all.without(&last_moves, budget)?;
            let mut replies = Vec::new();
            // A position that the opponent could have reached directly cannot be a winning form.
            let is_direct = |other: &&Vec<usize>| *other == cut && rules.has_nim_moves();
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
    fn unanswered(&self) -> Result<Option<Unanswered>> {
        let (solver, budget) = (&self.prover.solver, &self.prover.solver.budget);
        let (inputs, mut open) = (self.inputs(), self.region.clone());
        for (cut, replies) in &self.replies {
            open =
                open.without(&replies.forgetting(inputs..inputs + cut.len(), budget)?, budget)?;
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
