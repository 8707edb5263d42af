//! The same argument under any rules whose moves have been read, and which are proved to end.

use std::rc::Rc;

use super::{Family, Unanswered};
use crate::game::replies::Form;
use crate::proof::choices::terms;
use crate::proof::{
    Error, Game, Lemma, Limit, Linear, Number, Paths, Prover, Reply, Result, Set, Theorem,
};

/// The opponent's moves from the members of one family.
pub(crate) struct Round<'a> {
    prover: &'a Rc<Prover>,
    game: Rc<Game>,
    members: Set,
    /// Where those moves lead, unless they lose a misère game.
    received: Set,
    /// Where a reply may land.
    known: Set,
    /// The positions that have a good reply.
    answered: Set,
}

pub(crate) enum Outcome {
    /// With a short table of replies for each family, where there is one.
    Proved(Theorem, Vec<Option<Vec<Reply>>>),
    Unanswered(Unanswered),
    /// Some member does not exist, or is a finished misère game.
    BadMember,
}

/// Proves the families together. `game` gives the game for a number of heaps, and `narrow` may take
/// replies away, as [`Round::follow`] does.
pub(crate) fn argue<'a, E: From<Error>>(
    prover: &'a Rc<Prover>,
    families: &[Rc<Family>],
    lemmas: &[Lemma],
    mut game: impl FnMut(usize) -> std::result::Result<Rc<Game>, E>,
    mut narrow: impl FnMut(&mut Round<'a>) -> std::result::Result<(), E>,
) -> std::result::Result<Outcome, E> {
    let all: Vec<&Family> = families
        .iter()
        .chain(lemmas.iter().map(|lemma| &**lemma))
        .map(|family| &**family)
        .collect();
    let (mut rounds, mut unanswered) = (Vec::new(), Vec::new());
    for family in families {
        let Some(mut round) = Round::new(prover, game(family.heaps())?, family, &all)? else {
            return Ok(Outcome::BadMember);
        };
        narrow(&mut round)?;
        unanswered.extend(round.unanswered()?);
        rounds.push(round);
    }
    if let Some(smallest) = unanswered.into_iter().min() {
        return Ok(Outcome::Unanswered(smallest));
    }
    let table = |round: &Round<'_>| {
        prover.replies_between(round.game.moves(), &round.received, &round.known)
    };
    Ok(Outcome::Proved(Theorem::new(families), rounds.iter().map(table).collect::<Result<_>>()?))
}

impl<'a> Round<'a> {
    fn new(
        prover: &'a Rc<Prover>,
        game: Rc<Game>,
        family: &Family,
        all: &[&Family],
    ) -> Result<Option<Self>> {
        let (solver, budget, moves) = (&prover.solver, &prover.solver.budget, game.moves());
        prover.require(game.digits())?;
        if moves.changes_the_number_of_heaps() || moves.heaps != family.heaps() {
            return Err(Limit::Inconsistent.into());
        }
        let is_misere = family.rules().is_misere();
        let members = family.with_heaps(moves.heaps, solver)?;
        if !members
            .without(if is_misere { &moves.unfinished } else { &moves.existing }, budget)?
            .is_empty()
        {
            return Ok(None);
        }
        let mut known = if is_misere { Set::constant(false) } else { moves.finished(budget)? };
        for other in all {
            family.rules().require(other.rules())?;
            known = known.or(&other.with_heaps(moves.heaps, solver)?, budget)?;
        }
        let (mut received, mut answered) = (Set::constant(false), Set::constant(false));
        for step in &moves.steps {
            let after: Vec<Linear> = step.after.iter().copied().map(Linear::from).collect();
            let from_members = step.relation.and(&members, budget)?;
            received = received
                .or(&solver.image(&from_members, step.changed(moves.heaps).end, &after)?, budget)?;
            answered = answered.or(&moves.leading_into(step, &known, budget)?, budget)?;
        }
        if is_misere {
            received = received.and(&moves.unfinished, budget)?;
        }
        Ok(Some(Self { prover, game, members, received, known, answered }))
    }

    /// Keeps only the replies that `rule` makes. It gives `None` where it fails. Returns one example of
    /// a move and its reply for each way through the rule.
    pub(crate) fn follow<E: From<Error>>(
        &mut self,
        mut rule: impl FnMut(Vec<Number>) -> std::result::Result<Option<Vec<Number>>, E>,
    ) -> std::result::Result<Vec<[Vec<u128>; 2]>, E> {
        let (solver, budget, moves) =
            (&self.prover.solver, &self.prover.solver.budget, self.game.moves());
        let mut paths = Paths::new(self.prover, self.received.clone(), moves.heaps);
        let (mut answered, mut examples) = (Set::constant(false), Vec::new());
        while let Some(path) = paths.next(|received| rule(received.to_vec()))? {
            let Some(handed) = path.result?.filter(|handed| handed.len() == moves.heaps) else {
                continue;
            };
            let handed = terms(&handed);
            let works = moves.allowing(&handed, solver)?.and(&path.region, budget)?;
            answered =
                answered.or(&works.and(&solver.apply(&self.known, &handed)?, budget)?, budget)?;
            examples.push([path.witness.clone(), solver.stones(&handed, &path.witness)?]);
        }
        self.answered = answered;
        Ok(examples)
    }

    /// The smallest move that has no reply.
    fn unanswered(&self) -> Result<Option<Unanswered>> {
        let (solver, budget, moves) =
            (&self.prover.solver, &self.prover.solver.budget, self.game.moves());
        let open = self.received.without(&self.answered, budget)?;
        let Some(received) = open.smallest(moves.heaps, budget)? else { return Ok(None) };
        let there: Vec<Linear> =
            received.iter().map(|&heap| Linear::of(heap.cast_signed())).collect();
        let sources = moves.allowing(&there, solver)?.and(&self.members, budget)?;
        let from = sources.smallest(moves.heaps, budget)?.ok_or(Limit::Inconsistent)?;
        Ok(Some(Unanswered { stones: received.iter().sum(), received, from }))
    }
}
