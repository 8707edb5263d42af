//! `induction`: from a student's closures to a case table, or to the reason that there is none.

use std::rc::Rc;

use super::decide::{Claim, Finding, arguments};
use super::refusal::{self, Refusal};
use super::subject::Subject;
use super::{Attempt, attempt, positions, value};
use crate::game::order::SmallestFirst;
use crate::game::replies::{Form, Known};
use crate::game::{Position, Rules};
use crate::proof::induction::{Case, Family, Moves};
use crate::proof::{self, Bounds, Limit, Number, Paths};
use crate::script::judging::{answer, blame, member, parameters};
use crate::script::runtime::Runtime;
use crate::script::{Outcome, explain};
use crate::view::induction::{Names, WrongReply};
use crate::view::verdict::Verdict;

/// How many moves a reply rule is tried on when it cannot be proved.
const CHECKED_MOVES: usize = 5_000;

pub(crate) struct Induction<'a> {
    pub(crate) runtime: &'a Runtime,
    pub(crate) rules: Rules,
    pub(crate) bounds: Bounds,
    /// They are proved together.
    pub(crate) families: Vec<Subject<'a>>,
    pub(crate) lemmas: Vec<Rc<Family>>,
    pub(crate) reply: Option<Subject<'a>>,
}

enum Ending {
    Proved(Box<Verdict>),
    /// The smallest move without a good reply: the position before it, and the one after.
    Unanswered(Position, Position),
}

impl Induction<'_> {
    pub(crate) fn run(mut self) -> Outcome<Verdict> {
        // Unless they were given, the rules are those of the first position.
        let first = &mut self.families[0];
        let inputs =
            vec![self.bounds.low.cast_signed(); parameters(&first.real, self.runtime)?.len()];
        if let Ok(first) = first.replay(|family| member(family, &inputs))
            && self.rules.is_plain()
        {
            self.rules = first.rules().clone();
        }
        self.lemmas.iter().try_for_each(|lemma| self.rules.require(lemma.rules()))?;
        Ok(self.decide()?.under(&self.rules))
    }

    fn decide(&mut self) -> Outcome<Verdict> {
        let mut families = Vec::new();
        let ending = match attempt(self.runtime, |attempt| self.argue(attempt, &mut families))? {
            Ok(Ending::Proved(verdict)) => return Ok(*verdict),
            Ok(Ending::Unanswered(from, received)) => Ok((from, received)),
            Err(refusal) => Err(refusal),
        };
        let mut known = Known::new(&self.rules);
        for family in families.iter().chain(&self.lemmas) {
            known.add_form(Rc::clone(family) as _)?;
        }
        let verdict = match (self.refute()?, ending) {
            (Some(verdict), _) => verdict,
            (None, Err(refusal)) => {
                self.check_plainly(&refusal, &known, families.len() == self.families.len())?
            }
            (None, Ok((from, received))) if self.reply.is_none() => {
                Verdict::lacks_lemma(&from, received)
            }
            (None, Ok((from, received))) => match self.wrong_reply(&received, &known)? {
                Some(wrong) => Verdict::wrong_reply(&from, received, &wrong),
                None => Verdict::unknown(
                    Refusal::of(&Box::from(refusal::fault(Limit::Inconsistent)))
                        .doubt(self.runtime),
                ),
            },
        };
        Ok(verdict.noting_repeats(&families))
    }

    fn argue(&mut self, attempt: &Attempt, families: &mut Vec<Rc<Family>>) -> Outcome<Ending> {
        let (prover, rules) = (&attempt.prover, &self.rules);
        proof::require_provable(rules)?;
        families.clear();
        let mut all_cases = Vec::new();
        for family in &mut self.families {
            let names =
                Names::new(parameters(&family.real, self.runtime)?, self.bounds, rules, prover);
            let cases = cases(family, attempt, rules, self.bounds, names.parameters())?;
            families.push(Rc::new(Family::new(names.of_family(&cases), rules, &cases, prover)?));
            all_cases.push((names, cases));
        }

        let mut all_moves = Vec::new();
        let mut unanswered = Vec::new();
        for (index, (names, cases)) in all_cases.iter().enumerate() {
            for case in cases {
                let mut moves = Moves::from(prover, case, index, families, &self.lemmas)?;
                for moves in &mut moves {
                    self.reply.iter_mut().try_for_each(|reply| follow(moves, rules, reply))?;
                    unanswered.extend(moves.unanswered()?);
                }
                all_moves.push((names, case, cases.len() > 1, moves));
            }
        }
        if let Some(smallest) = unanswered.into_iter().min() {
            return Ok(Ending::Unanswered(
                real_position(rules, &smallest.from)?,
                real_position(rules, &smallest.received)?,
            ));
        }

        let mut tables = Vec::new();
        for (names, case, is_one_of_several, moves) in all_moves {
            let rows = moves.iter().map(Moves::rows).collect::<Result<Vec<_>, _>>()?;
            tables.push(names.table(
                case,
                is_one_of_several,
                rows.iter().flatten(),
                families,
                &self.lemmas,
            ));
        }
        let verdict = Verdict::by_induction(families.clone(), tables, self.reply.is_some());
        Ok(Ending::Proved(verdict.noting_repeats(families).into()))
    }

    /// The smallest member of any family that is not a winning form.
    fn refute(&mut self) -> Outcome<Option<Verdict>> {
        let (rules, guard, mut refutations) = (&self.rules, &*self.runtime.guard, Vec::new());
        for family in &mut self.families {
            let names = parameters(&family.real, self.runtime)?;
            let claim = Claim {
                inputs: names.len(),
                bounds: self.bounds,
                symbolic: &|family, attempt, inputs| {
                    let heaps = symbolic_member(family, rules, inputs)?;
                    Ok(heaps.map_or(Ok(false), |heaps| attempt.prover.is_losing(rules, &heaps))?)
                },
                real: &|family, inputs| {
                    Ok(match blame(real_member(family, rules, inputs), family.runtime)? {
                        Ok(position) if position.is_losing(guard)? => None,
                        failure => Some(failure),
                    })
                },
            };
            if let Finding::Refuted(values, failure) = claim.decide(family)? {
                refutations.push(Verdict::refuted_family(&names, values, failure, guard)?);
            }
        }
        let size = |verdict: &Verdict| {
            verdict.counterexample.iter().flatten().map(|&n| i128::from(n)).sum::<i128>()
        };
        Ok(refutations.into_iter().min_by_key(size))
    }

    fn wrong_reply(&mut self, received: &Position, known: &Known) -> Outcome<Option<WrongReply>> {
        let Some(reply) = &mut self.reply else { return Ok(None) };
        let guard = &*self.runtime.guard;
        if self.rules.is_misere() && received.is_over(guard)? {
            return Ok(None);
        }
        Ok(match blame(reply.replay(|reply| answer(reply, received)), self.runtime)? {
            Err(problem) => Some(WrongReply::Failed(problem)),
            Ok(handed) if !received.is_move(&handed, guard)? => Some(WrongReply::Illegal(handed)),
            Ok(handed) => {
                (!known.contains(handed.heaps(), guard)?).then_some(WrongReply::NotKnown(handed))
            }
        })
    }

    /// Tries the smallest members with real numbers. Replies can be tried only if `known` is whole.
    fn check_plainly(
        &mut self,
        refusal: &Refusal,
        known: &Known,
        is_whole: bool,
    ) -> Outcome<Verdict> {
        let Bounds { low, high } = self.bounds;
        let (mut members, mut moves_left) = (0, CHECKED_MOVES);
        'members: for step in 0..CHECKED_MOVES {
            for index in 0..self.families.len() {
                let family = &mut self.families[index];
                let count = parameters(&family.real, self.runtime)?.len();
                let width = high.unwrap_or(i64::MAX.cast_unsigned()) - low;
                let Some(steps) = SmallestFirst::new(count, width).nth(step) else {
                    break 'members;
                };
                let inputs: Vec<i64> =
                    steps.iter().map(|step| (low + step).cast_signed()).collect();
                let tried = real_member(family, &self.rules, &inputs).and_then(|from| {
                    let guard = &*self.runtime.guard;
                    let cost =
                        usize::try_from(from.move_count(guard)?).unwrap_or(usize::MAX).max(20);
                    let Some(left) =
                        moves_left.checked_sub(cost).filter(|_| from.is_losing(guard) == Ok(true))
                    else {
                        return Ok(Err(None));
                    };
                    moves_left = left;
                    for received in from.moves(guard)?.into_iter().filter(|_| is_whole) {
                        if let Some(wrong) = self.wrong_reply(&received, known)? {
                            return Ok(Err(Some(Verdict::wrong_reply(&from, received, &wrong))));
                        }
                    }
                    Ok(Ok(()))
                });
                match tried {
                    Ok(Ok(())) => members += 1,
                    Ok(Err(Some(verdict))) => return Ok(verdict),
                    Err(error) if !explain::says_nothing(&error) => return Err(error),
                    _ => break 'members,
                }
            }
        }
        Ok(Verdict::unknown(refusal.doubt(self.runtime)).checked_members(members))
    }
}

fn real_member(family: &mut Subject<'_>, rules: &Rules, inputs: &[i64]) -> Outcome<Position> {
    Ok(family.replay(|family| member(family, inputs))?.adopted_by(rules)?)
}

fn symbolic_member(
    family: &mut Subject<'_>,
    rules: &Rules,
    inputs: &[Number],
) -> Outcome<Option<Vec<Number>>> {
    let member = positions::handed(family.symbolic(arguments(inputs))?, family.runtime)?;
    member.iter().filter(|p| !p.rules.is_plain()).try_for_each(|p| rules.require(&p.rules))?;
    Ok(member.map(|p| p.stones.to_vec()))
}

/// Every way through a family's closure.
fn cases(
    family: &mut Subject<'_>,
    attempt: &Attempt,
    rules: &Rules,
    bounds: Bounds,
    inputs: usize,
) -> Outcome<Vec<Case>> {
    let mut paths = Paths::within(&attempt.prover, bounds, inputs)?;
    let mut cases = Vec::new();
    while let Some(path) = paths.next(|inputs| symbolic_member(family, rules, inputs))? {
        // A family that fails for some number, or that holds a game already won, is refuted afterwards.
        let heaps = path.result?.ok_or_else(refusal::cannot_follow)?;
        let case = Case::new(path.region, path.witness, heaps, &attempt.prover)?;
        if rules.is_misere() && case.can_be_over(rules, &attempt.prover)? {
            return Err(refusal::cannot_follow().into());
        }
        let inputs = value::real_inputs(&case.example)?;
        agree(real_member(family, rules, &inputs), &case.example_heaps, family.runtime)?;
        cases.push(case);
    }
    Ok(cases)
}

fn follow(moves: &mut Moves<'_>, rules: &Rules, reply: &mut Subject<'_>) -> Outcome<()> {
    let examples = moves.follow(|received| -> Outcome<_> {
        let answer = reply.symbolic([value::position(rules, received)?])?;
        Ok(positions::handed(answer, reply.runtime)?.map(|p| p.stones.to_vec()))
    })?;
    for [received, handed] in examples {
        let received = real_position(rules, &received)?;
        agree(reply.replay(|reply| answer(reply, &received)), &handed, reply.runtime)?;
    }
    Ok(())
}

/// Refuses unless real numbers gave the position that the proof expects.
fn agree(real: Outcome<Position>, expected: &[u128], runtime: &Runtime) -> Outcome<()> {
    let agrees = blame(real, runtime)?.ok() == Some(real_position(&Rules::default(), expected)?);
    if agrees { Ok(()) } else { Err(refusal::fault(Limit::Inconsistent).into()) }
}

fn real_position(rules: &Rules, heaps: &[u128]) -> Outcome<Position> {
    let heaps: Vec<u64> = value::real_inputs(heaps)?.into_iter().map(i64::cast_unsigned).collect();
    Ok(rules.position(&heaps)?)
}
