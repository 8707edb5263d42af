//! `induction`: from a student's closures to a case table, or to the reason that there is none.

use std::rc::Rc;

use super::decide::{CONFIRMING, Claim, Finding};
use super::judging::{answer, blame, member, parameters};
use super::refusal::Refusal;
use super::subject::{Bench, Subject, arguments, real_inputs};
use super::{Attempt, Attempted, attempt};
use crate::game::order::SmallestFirst;
use crate::game::replies::{Form, Known, Missing};
use crate::game::{self, Position, Rules};
use crate::proof::induction::{Argument, Case, Family, Moves, any_rules, argue};
use crate::proof::{self, Bounds, Lemma, Limit, Number, Paths};
use crate::pure::{Reason, Value};
use crate::script::explain;
use crate::script::sandbox::Outcome;
use crate::script::sandbox::runtime::Runtime;
use crate::view::induction::{Names, WrongReply};
use crate::view::verdict::Verdict;

/// How many moves a reply rule is tried on when it cannot be proved.
const CHECKED_MOVES: usize = 5_000;
/// How many members of each family are played from, to find the forms that are missing.
const SAMPLED_MEMBERS: usize = 16;

pub(crate) struct Induction<'a> {
    pub(crate) bench: Bench<'a>,
    pub(crate) rules: Rules,
    pub(crate) bounds: Bounds,
    /// They are proved together.
    pub(crate) families: Vec<Subject<'a>>,
    pub(crate) lemmas: Vec<Lemma>,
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
            vec![self.bounds.low.cast_signed(); parameters(&first.real, self.bench.runtime)?.len()];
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
        let attempted = attempt(self.bench, |attempt| self.argue(attempt, &mut families));
        for subject in self.families.iter_mut().chain(&mut self.reply) {
            subject.replay_limit = None;
        }
        let mut known = Known::new(&self.rules);
        for family in families.iter().chain(self.lemmas.iter().map(|lemma| &**lemma)) {
            known.add_form(Rc::clone(family) as _)?;
        }
        let (from, received) = match attempted? {
            Attempted::Done(Ending::Proved(verdict)) => return Ok(*verdict),
            Attempted::Done(Ending::Unanswered(from, received)) => (from, received),
            Attempted::Refused(refusal) => {
                let is_whole = families.len() == self.families.len();
                return self
                    .refute()?
                    .map_or_else(|| self.check_plainly(&refusal, &known, is_whole), Ok);
            }
        };
        if let Some(verdict) = self.refute()? {
            return Ok(verdict);
        }
        if self.reply.is_none() {
            let missing = match self.missing(&received, &known) {
                Err(error) if explain::says_nothing(&error) => Missing::default(),
                missing => missing?,
            };
            return Ok(Verdict::lacks_lemma(&from, received, &missing));
        }
        Ok(match self.wrong_reply(&received, &known) {
            Ok(Some(wrong)) => Verdict::wrong_reply(&from, received, &wrong),
            Ok(None) => {
                let refusal = Refusal::from(Limit::Inconsistent);
                self.bench.proofs.meets_a_contradiction(&refusal);
                Verdict::unknown(refusal.explained(self.bench.runtime))
            }
            Err(error) if explain::says_nothing(&error) => {
                Verdict::unknown(Refusal::of(&error).explained(self.bench.runtime))
            }
            Err(error) => return Err(error),
        })
    }

    fn argue(&mut self, attempt: &Attempt, families: &mut Vec<Rc<Family>>) -> Outcome<Ending> {
        let (prover, rules) = (&attempt.prover, &self.rules);
        families.clear();
        let mut all_names = Vec::new();
        for family in &mut self.families {
            let names = parameters(&family.real, self.bench.runtime)?;
            let (names, cases) = named_cases(family, attempt, rules, self.bounds, names)?;
            let names = Names::new(names, self.bounds, rules, prover);
            families.push(Rc::new(Family::new(names.of_family(&cases)?, rules, cases, prover)?));
            all_names.push(names);
        }

        if proof::require_provable(rules).is_err() {
            return self.argue_under_any_rules(attempt, families);
        }

        let argument = argue(prover, families, &self.lemmas, |moves| match &mut self.reply {
            Some(reply) => follow(|rule| moves.follow(rule), attempt, rules, reply),
            None => Ok(()),
        })?;
        let (theorem, all_moves) = match argument {
            Argument::Proved(theorem, moves) => (theorem, moves),
            Argument::Unanswered(smallest) => {
                let from = real_position(rules, &smallest.from)?;
                return Ok(Ending::Unanswered(from, real_position(rules, &smallest.received)?));
            }
            // Such a family is refuted afterwards.
            Argument::AlreadyOver => return Err(Refusal::from(Reason::CannotFollow).into()),
        };

        let mut tables = Vec::new();
        for ((family, names), moves) in families.iter().zip(&all_names).zip(&all_moves) {
            for (case, moves) in family.cases.iter().zip(moves) {
                let rows = moves.iter().map(Moves::rows).collect::<Result<Vec<_>, _>>()?;
                let (rows, is_one_of_several) = (rows.iter().flatten(), family.cases.len() > 1);
                tables.push(names.table(case, is_one_of_several, rows, families, &self.lemmas));
            }
        }
        Ok(Ending::Proved(Verdict::by_induction(theorem, tables, self.reply.is_some()).into()))
    }

    fn argue_under_any_rules(
        &mut self,
        attempt: &Attempt,
        families: &[Rc<Family>],
    ) -> Outcome<Ending> {
        let (prover, rules, subject) = (&attempt.prover, &self.rules, &self.families[0]);
        let game = |heaps| -> Outcome<_> {
            let game =
                subject.following(attempt, |machine| machine.game_of_fixed_heaps(rules, heaps))?;
            Ok(game.ok_or_else(|| Refusal::from(Reason::CannotFollow))?)
        };
        let outcome =
            any_rules::argue(prover, families, &self.lemmas, game, |round| {
                match &mut self.reply {
                    Some(reply) => follow(|rule| round.follow(rule), attempt, rules, reply),
                    None => Ok(()),
                }
            })?;
        match outcome {
            any_rules::Outcome::Proved(theorem, tables) => Ok(Ending::Proved(
                Verdict::by_any_induction(theorem, tables, self.reply.is_some()).into(),
            )),
            any_rules::Outcome::Unanswered(smallest) => Ok(Ending::Unanswered(
                real_position(rules, &smallest.from)?,
                real_position(rules, &smallest.received)?,
            )),
            // Such a family is refuted afterwards.
            any_rules::Outcome::BadMember => Err(Refusal::from(Reason::CannotFollow).into()),
        }
    }

    /// The smallest member of any family that is not a winning form.
    fn refute(&mut self) -> Outcome<Option<Verdict>> {
        let (rules, guard, mut refutations) = (&self.rules, &*self.bench.runtime.guard, Vec::new());
        for family in &mut self.families {
            let names = parameters(&family.real, self.bench.runtime)?;
            let claim = Claim {
                inputs: names.len(),
                bounds: self.bounds,
                symbolic: &|family, attempt, inputs| {
                    let heaps = symbolic_member(family, attempt, rules, inputs)?;
                    let Some(heaps) = heaps else { return Ok(false) };
                    let is_losing = family.following(attempt, |machine| {
                        Ok(machine.allows(rules, &heaps)? && machine.is_losing(rules, &heaps)?)
                    })?;
                    Ok(is_losing == Some(true))
                },
                real: &|family, inputs| {
                    Ok(match blame(real_member(family, rules, inputs), family.bench.runtime)? {
                        Ok(position) if position.is_losing(guard)? => None,
                        failure => Some(failure),
                    })
                },
                is_the_function: false,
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

    /// What the replies lack, from `unanswered` and from the moves of the smallest members.
    fn missing(&mut self, unanswered: &Position, known: &Known) -> Outcome<Missing> {
        let (Bounds { low, high }, guard) = (self.bounds, &*self.bench.runtime.guard);
        let mut members = Vec::new();
        for family in &mut self.families {
            let count = parameters(&family.real, self.bench.runtime)?.len();
            let width = high.unwrap_or(i64::MAX.cast_unsigned()) - low;
            for steps in SmallestFirst::new(count, width).take(SAMPLED_MEMBERS) {
                let inputs: Vec<i64> =
                    steps.iter().map(|step| (low + step).cast_signed()).collect();
                members.push(real_member(family, &self.rules, &inputs)?);
            }
        }
        members.sort_by_key(|member| member.heaps().iter().sum::<u64>());
        let mut received = vec![unanswered.clone()];
        for member in members {
            if member.move_count(guard)? > (CHECKED_MOVES + 1 - received.len()) as u128 {
                break;
            }
            received.extend(member.moves(guard)?);
        }
        Ok(Missing::among(received, known, guard)?)
    }

    fn wrong_reply(&mut self, received: &Position, known: &Known) -> Outcome<Option<WrongReply>> {
        let Some(reply) = &mut self.reply else { return Ok(None) };
        let guard = &*self.bench.runtime.guard;
        if self.rules.is_misere() && received.is_over(guard)? {
            return Ok(None);
        }
        Ok(match blame(reply.replay(|reply| answer(reply, received)), self.bench.runtime)? {
            Err(diagnostic) => Some(WrongReply::Failed(diagnostic)),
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
                let count = parameters(&family.real, self.bench.runtime)?.len();
                let width = high.unwrap_or(i64::MAX.cast_unsigned()) - low;
                let Some(steps) = SmallestFirst::new(count, width).nth(step) else {
                    break 'members;
                };
                let inputs: Vec<i64> =
                    steps.iter().map(|step| (low + step).cast_signed()).collect();
                let tried = real_member(family, &self.rules, &inputs).and_then(|from| {
                    let guard = &*self.bench.runtime.guard;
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
        Ok(Verdict::unknown(refusal.explained(self.bench.runtime)).checked_members(members))
    }
}

fn real_member(family: &mut Subject<'_>, rules: &Rules, inputs: &[i64]) -> Outcome<Position> {
    let position = family.replay(|family| member(family, inputs))?.adopted_by(rules)?;
    if rules.has_valid() && !rules.allows(position.heaps(), &*family.bench.runtime.guard)? {
        return Err(game::Error::NoSuchPosition(position).into());
    }
    Ok(position)
}

fn symbolic_member(
    family: &Subject<'_>,
    attempt: &Attempt,
    rules: &Rules,
    inputs: &[Number],
) -> Outcome<Option<Vec<Number>>> {
    let Some(member) = family.symbolic_position(attempt, &mut arguments(inputs))? else {
        return Ok(None);
    };
    if !member.rules.is_plain() {
        rules.require(&member.rules)?;
    }
    rules.empty(member.stones.len())?;
    Ok(Some(member.stones.to_vec()))
}

/// What the unknowns of a family's cases stand for.
#[derive(Clone, Copy)]
enum Unknowns {
    Parameters(Bounds, usize),
    /// 2 to the power of its one parameter.
    PowerOfTwo,
}

/// The cases of a family whose parameters have these `names`, and what to call the unknowns in them.
fn named_cases(
    family: &mut Subject<'_>,
    attempt: &Attempt,
    rules: &Rules,
    bounds: Bounds,
    names: Vec<String>,
) -> Outcome<(Vec<String>, Vec<Case>)> {
    let error = match cases(family, attempt, rules, Unknowns::Parameters(bounds, names.len())) {
        Ok(cases) => return Ok((names, cases)),
        Err(error) => error,
    };
    let is_open = Refusal::inside(&error).is_some_and(|refusal| !refusal.is_a_contradiction());
    match &names[..] {
        [name] if is_open && bounds == Bounds::default() => {
            match cases(family, attempt, rules, Unknowns::PowerOfTwo) {
                Ok(cases) => Ok((vec![format!("(2**{name})")], cases)),
                Err(again) if Refusal::inside(&again).is_some() => Err(error),
                Err(again) => Err(again),
            }
        }
        _ => Err(error),
    }
}

/// Every way through a family's closure.
fn cases(
    family: &mut Subject<'_>,
    attempt: &Attempt,
    rules: &Rules,
    unknowns: Unknowns,
) -> Outcome<Vec<Case>> {
    let prover = &attempt.prover;
    let mut paths = match unknowns {
        Unknowns::Parameters(bounds, count) => Paths::within(prover, bounds, count)?,
        Unknowns::PowerOfTwo => Paths::of_a_power(prover)?,
    };
    let member = |family: &Subject<'_>, inputs: &[Number]| match unknowns {
        Unknowns::Parameters(..) => symbolic_member(family, attempt, rules, inputs),
        Unknowns::PowerOfTwo => {
            symbolic_member(family, attempt, rules, &[prover.exponent_of(&inputs[0])?])
        }
    };
    let mut cases = Vec::new();
    while let Some(mut path) = paths.next(|inputs| member(family, inputs))? {
        // A family that fails for some number is refuted afterwards.
        let heaps = std::mem::replace(&mut path.result, Ok(None))?;
        let heaps = heaps.ok_or_else(|| Refusal::from(Reason::CannotFollow))?;
        let case = Case::new(path, &heaps, &attempt.prover)?;
        family.replay_limit = attempt.has_described.get().then_some(CONFIRMING);
        let parameters = match unknowns {
            Unknowns::Parameters(..) => real_inputs(&case.example)?,
            Unknowns::PowerOfTwo => vec![case.example[0].trailing_zeros().into()],
        };
        let real = real_member(family, rules, &parameters);
        agree(real, &case.example_heaps, family.bench.runtime)?;
        cases.push(case);
    }
    Ok(cases)
}

type Rule<'r> = dyn FnMut(Vec<Number>) -> Outcome<Option<Vec<Number>>> + 'r;

/// Has `narrow` keep just the student's replies, and tries its examples in rhai.
fn follow(
    narrow: impl FnOnce(&mut Rule<'_>) -> Outcome<Vec<[Vec<u128>; 2]>>,
    attempt: &Attempt,
    rules: &Rules,
    reply: &mut Subject<'_>,
) -> Outcome<()> {
    let examples = narrow(&mut |received| {
        let handed = reply.symbolic_position(attempt, &mut [Value::position(rules, received)])?;
        Ok(handed.map(|handed| handed.stones.to_vec()))
    })?;
    reply.replay_limit = attempt.has_described.get().then_some(CONFIRMING);
    for [received, handed] in examples {
        let received = real_position(rules, &received)?;
        agree(reply.replay(|reply| answer(reply, &received)), &handed, reply.bench.runtime)?;
    }
    Ok(())
}

/// Refuses if rhai gave another position than the proof expects.
fn agree(real: Outcome<Position>, expected: &[u128], runtime: &Runtime) -> Outcome<()> {
    if real.as_ref().is_err_and(|error| explain::says_nothing(error)) {
        return Ok(());
    }
    let agrees = blame(real, runtime)?.ok() == Some(real_position(&Rules::default(), expected)?);
    if agrees { Ok(()) } else { Err(Refusal::from(Limit::Inconsistent).into()) }
}

fn real_position(rules: &Rules, heaps: &[u128]) -> Outcome<Position> {
    let heaps: Vec<u64> = real_inputs(heaps)?.into_iter().map(i64::cast_unsigned).collect();
    Ok(rules.position(&heaps)?)
}
