//! The twins' way of showing that a form wins: a reply to every move.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::rc::Rc;

use super::rules::shape;
use super::{Context, Error, Position, Result};

/// The most rows in a reply table.
const MAX_ROWS: u64 = 10_000;

/// A whole family of positions.
pub(crate) trait Form {
    /// `shape` is the heaps that are not empty, smallest first.
    fn contains(&self, shape: &[u64]) -> bool;
}

/// The winning forms found so far. The finished game is always one of them.
#[derive(Default)]
pub(crate) struct Known {
    shapes: HashSet<Vec<u64>>,
    families: Vec<Rc<dyn Form>>,
}

impl Known {
    pub(crate) fn add(&mut self, position: &Position) {
        self.shapes.insert(shape(position.heaps()));
    }

    pub(crate) fn add_form(&mut self, family: Rc<dyn Form>) {
        self.families.push(family);
    }

    pub(crate) fn contains(&self, heaps: &[u64]) -> bool {
        let shape = shape(heaps);
        shape.is_empty()
            || self.shapes.contains(&shape)
            || self.families.iter().any(|family| family.contains(&shape))
    }

    /// The first move from `position` into a known form.
    pub(crate) fn move_from(
        &self,
        position: &Position,
        context: &dyn Context,
    ) -> Result<Option<Position>> {
        position.find_move(context, |heaps| {
            context.work(self.families.len() as u64)?;
            Ok(if self.contains(heaps) {
                ControlFlow::Break(position.with_heaps(heaps))
            } else {
                ControlFlow::Continue(())
            })
        })
    }
}

pub(crate) struct ReplyTable {
    pub(crate) start: Position,
    pub(crate) rows: Vec<Reply>,
    /// Whether the replies were limited to known forms, so that a missing one proves nothing.
    pub(crate) from_known: bool,
}

pub(crate) struct Reply {
    pub(crate) received: Position,
    pub(crate) reply: Option<Position>,
}

impl ReplyTable {
    /// Answers each move from `start` with a known form, or without `known` with any winning move.
    pub(crate) fn new(
        start: Position,
        known: Option<&Known>,
        context: &dyn Context,
    ) -> Result<Self> {
        if start.move_count() > u128::from(MAX_ROWS) {
            return Err(Error::TooManyMoves { limit: MAX_ROWS });
        }
        let moves = start.moves(context)?;
        let total = moves.len() as u64;
        let mut rows = Vec::with_capacity(moves.len());
        for received in moves {
            context.progress(rows.len() as u64, total);
            let reply = match known {
                Some(known) => known.move_from(&received, context)?,
                None if received.is_losing()? => None,
                None => Some(received.best_move()?),
            };
            rows.push(Reply { received, reply });
        }
        Ok(Self { start, rows, from_known: known.is_some() })
    }

    pub(crate) fn unanswered(&self) -> impl Iterator<Item = &Position> {
        self.rows.iter().filter(|row| row.reply.is_none()).map(|row| &row.received)
    }
}
