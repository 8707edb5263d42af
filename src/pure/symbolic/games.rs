//! Moves and who wins, on symbolic heaps.

use super::Loops;
use super::lists::Item;
use super::loops::MANY_TURNS;
use super::rules::Position;
use crate::game::{Heap, nim};
use crate::proof::{self, Number};
use crate::pure::exit::{BAD_VALUES, CANNOT_FOLLOW, NOT_ALLOWED};
use crate::pure::tree::GameOp;
use crate::pure::{Flow, Machine, Value};

fn is_real(p: &Position) -> bool {
    p.stones.iter().all(|heap| heap.as_constant().is_some())
}

/// Whether the heaps have few enough values to leave the call to the library, one by one.
fn are_few(heaps: &[Number]) -> Flow<bool> {
    for heap in heaps {
        if !heap.has_few_values()? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn array(p: &Position, moves: Vec<Vec<Number>>) -> Item {
    Value::array(moves.into_iter().map(|stones| p.with(stones)).collect())
}

/// The moves, if the rules keep their number small.
fn listed_moves(p: &Position) -> Flow<Option<Vec<Vec<Number>>>> {
    let Some(takes) = proof::takes(&p.rules) else { return Ok(None) };
    let mut moves = Vec::new();
    for (heap, stones) in p.stones.iter().enumerate() {
        for take in takes.iter().copied().map(Number::of) {
            if stones.is_less(&take)? {
                break;
            }
            moves.push(nim::take(&p.stones, heap, &take)?);
        }
    }
    Ok(Some(moves))
}

impl Machine<'_, Number> {
    pub(super) fn play_symbolically(
        &mut self,
        op: GameOp,
        p: &Position,
        others: &[Item],
    ) -> Flow<Option<Item>> {
        match (op, others) {
            (GameOp::Allows, _) if are_few(&p.stones)? => Ok(None),
            (GameOp::Allows, _) => Ok(Some(Value::Bool(self.allows(&p.rules, &p.stones)?))),
            (GameOp::Moves, _) => self.moves(p),
            (GameOp::RandomMove, _) => self.any_move(p).map(Some),
            (GameOp::Take, [heap, Value::Int(stones)]) => {
                if !p.rules.only_subtracts() && are_few(&p.stones)? {
                    return Ok(None);
                }
                let Some(heap) = p.index(heap)? else { return Ok(None) };
                if stones.is_negative()? {
                    return Err(BAD_VALUES);
                }
                let next = nim::take(&p.stones, heap, stones)?;
                if self.is_move(&p.rules, &p.stones, &next)? {
                    Ok(Some(p.with(next)))
                } else {
                    Err(BAD_VALUES)
                }
            }
            (GameOp::IsMove, [Value::Position(q)]) => {
                let rules = if p.rules.is_plain() { &q.rules } else { &p.rules };
                if !rules.only_subtracts() && are_few(&p.stones)? && are_few(&q.stones)? {
                    return Ok(None);
                }
                Ok(Some(Value::Bool(self.is_move(rules, &p.stones, &q.stones)?)))
            }
            (GameOp::Take | GameOp::IsMove, _) => Ok(None),
            (_, _) => self.judge(op, p),
        }
    }

    fn moves(&mut self, p: &Position) -> Flow<Option<Item>> {
        // Rules may be asked about real heaps of any size.
        let is_small =
            |heap: &Number| heap.as_constant().is_some_and(|stones| stones <= MANY_TURNS);
        if is_real(p) && (self.state.loops != Loops::Most || p.stones.iter().all(is_small)) {
            return Ok(None);
        }
        if let Some(moves) = listed_moves(p)? {
            return Ok(Some(array(p, moves)));
        }
        if !p.rules.takes_a_range() && are_few(&p.stones)? {
            return Ok(None);
        }
        let mut list = self.all_moves(p)?;
        list.moves_of = p.rules.has_nim_moves().then(|| p.clone());
        Ok(Some(list.into_value()))
    }

    /// A claim about a random move must hold for every move. Rules may not make one.
    fn any_move(&mut self, p: &Position) -> Flow<Item> {
        if self.state.is_in_rules || !self.state.prover.may_doubt() {
            return Err(NOT_ALLOWED);
        }
        let moves = self.all_moves(p)?;
        self.any_item(&moves.pieces, false)?.ok_or(CANNOT_FOLLOW)
    }

    /// Who wins at plain Nim is certified from the moves even for real heaps.
    fn judge(&mut self, op: GameOp, p: &Position) -> Flow<Option<Item>> {
        let asks_who_wins = matches!(op, GameOp::IsLosing | GameOp::IsLosingBySearch);
        let has_a_rule = self.state.prover.has_binary_rule(&p.rules)?
            && (p.rules.most_heaps() == 1 || asks_who_wins);
        if has_a_rule && (p.rules.is_plain() || !is_real(p)) {
            return self.by_the_binary_rule(op, p);
        }
        if are_few(&p.stones)? {
            return Ok(None);
        }
        self.require_existing(p)?;
        Ok(Some(match op {
            GameOp::IsLosing | GameOp::IsLosingBySearch => {
                Value::Bool(self.is_losing(&p.rules, &p.stones)?)
            }
            GameOp::Grundy if p.rules.is_misere() => return Err(CANNOT_FOLLOW),
            GameOp::Grundy => Value::Int(self.grundy(p)?),
            GameOp::BestMove if !p.rules.plays_the_first_win() => return Err(NOT_ALLOWED),
            GameOp::BestMove => p.with(self.best_move(p)?),
            GameOp::WinningMoves => self.all_winning_moves(p)?.into_value(),
            GameOp::Allows | GameOp::Moves | GameOp::RandomMove | GameOp::Take | GameOp::IsMove => {
                return Err(CANNOT_FOLLOW);
            }
        }))
    }

    fn by_the_binary_rule(&mut self, op: GameOp, p: &Position) -> Flow<Option<Item>> {
        let prover = self.prover();
        let is_losing = prover.is_losing(&p.rules, &p.stones)?;
        Ok(Some(match op {
            GameOp::Grundy if p.rules.is_misere() => return Err(CANNOT_FOLLOW),
            GameOp::Grundy => {
                let values = p.stones.iter().map(|heap| prover.grundy(&p.rules, heap));
                Value::Int(nim::xor_sum(&values.collect::<Result<Vec<_>, _>>()?)?)
            }
            GameOp::BestMove if p.rules.is_plain() => p.with(nim::xor_move(&p.stones)?),
            GameOp::BestMove => p.with(match self.winning_moves(p)?.into_iter().next() {
                Some(stones) => stones,
                None => nim::play_for_time(&p.stones, p.rules.least_take())?,
            }),
            GameOp::WinningMoves => array(p, self.winning_moves(p)?),
            GameOp::IsLosing | GameOp::IsLosingBySearch => Value::Bool(is_losing),
            GameOp::Allows | GameOp::Moves | GameOp::RandomMove | GameOp::Take | GameOp::IsMove => {
                return Err(CANNOT_FOLLOW);
            }
        }))
    }

    /// For Nim, plain or misère, and for a subtraction game.
    fn winning_moves(&self, p: &Position) -> Flow<Vec<Vec<Number>>> {
        let Some(moves) = listed_moves(p)? else {
            return Ok(nim::winning_moves(&p.stones, p.rules.is_misere())?);
        };
        let mut wins = Vec::new();
        for stones in moves {
            if self.state.prover.is_losing(&p.rules, &stones)? {
                wins.push(stones);
            }
        }
        Ok(wins)
    }
}
