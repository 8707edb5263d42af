//! A recorded game, judged move by move.

use super::parse::Record;
use super::{Context, Error, Position, Result};

pub(crate) struct Review {
    pub(crate) start: Position,
    pub(crate) turns: Vec<Turn>,
    pub(crate) writer_starts: bool,
    /// 1 or 2, if the game was played to its end.
    pub(crate) winner: Option<u8>,
}

pub(crate) struct Turn {
    /// 1 for the first player, 2 for the second.
    pub(crate) player: u8,
    pub(crate) handed: Position,
    pub(crate) judgement: Judgement,
}

pub(crate) enum Judgement {
    KeptTheWin,
    HadNoWin,
    Blunder { better: Position },
}

impl Review {
    pub(crate) fn new(record: &Record, context: &dyn Context) -> Result<Self> {
        let start = record.positions.first().ok_or(Error::EmptyRecord)?.clone();
        let mut turns = Vec::new();
        for (pair, player) in record.positions.windows(2).zip([1, 2].into_iter().cycle()) {
            let (from, to) = (&pair[0], &pair[1]);
            context.work(from.size_in_bytes())?;
            if !from.is_move_in_any_order(to, context)? {
                return Err(Error::IllegalMove { from: from.clone(), to: to.clone() });
            }
            let judgement = if to.is_losing(context)? {
                Judgement::KeptTheWin
            } else if from.is_losing(context)? {
                Judgement::HadNoWin
            } else {
                Judgement::Blunder { better: from.best_move(context)? }
            };
            turns.push(Turn { player, handed: to.clone(), judgement });
        }
        let (last, mover) = turns.last().map_or((&start, 2), |turn| (&turn.handed, turn.player));
        let winner = if start.rules().is_misere() { 3 - mover } else { mover };
        let winner = last.is_over(context)?.then_some(winner);
        Ok(Self { start, turns, writer_starts: record.writer_starts, winner })
    }

    pub(crate) fn positions(&self) -> impl Iterator<Item = &Position> {
        std::iter::once(&self.start).chain(self.turns.iter().map(|turn| &turn.handed))
    }

    pub(crate) fn blunders(&self) -> impl Iterator<Item = &Turn> {
        self.turns.iter().filter(|turn| matches!(turn.judgement, Judgement::Blunder { .. }))
    }
}
