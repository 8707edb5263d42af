//! Who wins on symbolic heaps and how, by a game's solution.

use super::Obstacle;
use super::lists::{Item, List};
use super::rules::{Position, are_equal};
use crate::game::{Heap, Rules, nim};
use crate::proof::{Number, Question};
use crate::pure::exit::{BAD_VALUES, CANNOT_FOLLOW};
use crate::pure::{Exit, Flow, Heaps, Machine, Value};

fn stones(position: &Item) -> Flow<&[Number]> {
    match position {
        Value::Position(position) => Ok(&position.stones),
        _ => Err(CANNOT_FOLLOW),
    }
}

impl Machine<'_, Number> {
    /// Whether the player to move loses. The position must exist.
    pub(crate) fn is_losing(&mut self, rules: &Rules, heaps: &[Number]) -> Flow<bool> {
        if heaps.is_empty() {
            return Ok(rules.position(&[])?.is_losing(self.library.context())?);
        }
        let prover = self.prover();
        if prover.has_binary_rule(rules)? {
            return Ok(prover.is_losing(rules, heaps)?);
        }
        // A search for a path's smallest case may be long.
        self.state.has_described = true;
        if let Some(folded) = self.folded(rules, heaps.len())? {
            return Ok(prover.loses_folded(&folded, heaps)?);
        }
        let question = Question::Winner { is_misere: rules.is_misere() };
        let winner = self.usable_solution(rules, heaps.len(), question);
        let lacks_a_guess =
            winner.is_err() && matches!(self.obstacle(), Some(Obstacle::NoPattern(_)));
        if lacks_a_guess && prover.pretends(rules, heaps) {
            return Ok(false);
        }
        Ok(prover.loses(&winner?, heaps)?)
    }

    pub(super) fn grundy(&mut self, p: &Position) -> Flow<Number> {
        let part = if p.rules.most_heaps() == 1 { 1 } else { p.stones.len() };
        self.state.has_described = true;
        let prover = self.prover();
        let grundy = match self.usable_solution(&p.rules, part, Question::Grundy) {
            Err(Exit::Refuses(_)) if part == p.stones.len() && prover.may_doubt() => {
                return self.grundy_in_doubt(p);
            }
            grundy => grundy?,
        };
        let values = p.stones.chunks(part).map(|heaps| prover.grundy_of(&grundy, heaps));
        Ok(nim::xor_sum(&values.collect::<Result<Vec<_>, _>>()?)?)
    }

    /// Which positions have the Grundy number 0 or 1 may be known where the other numbers are not.
    fn grundy_in_doubt(&mut self, p: &Position) -> Flow<Number> {
        self.culprit = None;
        if self.is_losing(&p.rules, &p.stones)? {
            return Ok(Number::of(0));
        }
        let (prover, ones) = (self.prover(), self.grundy_ones(&p.rules, p.stones.len())?);
        if prover.loses(&ones, &p.stones)? {
            return Ok(Number::of(1));
        }
        Ok(prover.any_number_from(2)?)
    }

    pub(super) fn all_winning_moves(&mut self, p: &Position) -> Flow<List> {
        let moves = self.all_moves(p)?;
        self.gather(&moves, |machine, next| {
            Ok(machine.is_losing(&p.rules, stones(next)?)?.then(|| next.clone()))
        })
    }

    /// The first move that is not among `others`, and that has this Grundy number, or else wins.
    pub(crate) fn winning_move(
        &mut self,
        p: &Position,
        worth: Option<u64>,
        others: &[Vec<Number>],
    ) -> Flow<Option<Vec<Number>>> {
        let moves = self.all_moves(p)?;
        let found = self.find(&moves, |machine, next| {
            let mut is_wanted = match worth {
                Some(value) => machine
                    .grundy(&Heaps::new(&p.rules, stones(next)?))?
                    .is_equal(&Number::of(value))?,
                None => machine.is_losing(&p.rules, stones(next)?)?,
            };
            for other in others {
                is_wanted = is_wanted && !are_equal(other, stones(next)?)?;
            }
            Ok(is_wanted.then(|| next.clone()))
        })?;
        found.map(|next| Ok(stones(&next)?.to_vec())).transpose()
    }

    /// What `Position::best_move` gives for real heaps, where that is the first winning move if any.
    pub(super) fn best_move(&mut self, p: &Position) -> Flow<Vec<Number>> {
        if let Some(next) = self.winning_move(p, None, &[])? {
            return Ok(next);
        }
        if p.rules.only_subtracts() {
            return Ok(nim::play_for_time(&p.stones, p.rules.least_take())?);
        }
        self.first_move(p)?.ok_or(BAD_VALUES)
    }

    pub(crate) fn first_move(&mut self, p: &Position) -> Flow<Option<Vec<Number>>> {
        let moves = self.all_moves(p)?;
        let first = self.find(&moves, |_, next| Ok(Some(next.clone())))?;
        first.map(|next| Ok(stones(&next)?.to_vec())).transpose()
    }
}
