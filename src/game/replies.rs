//! The twins' way of showing that a form wins: a reply to every move.

use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

use super::{Context, Error, Position, Result, Rules};

/// The most rows in a reply table.
const MAX_ROWS: u64 = 10_000;

/// A whole family of positions.
pub(crate) trait Form {
    fn rules(&self) -> &Rules;

    /// `shape` is the heaps that are not empty, smallest first.
    fn contains(&self, shape: &[u64]) -> bool;
}

/// The winning forms found so far. A finished game is one of them, unless the last move loses.
pub(crate) struct Known {
    rules: Rules,
    forms: HashSet<Vec<u64>>,
    families: Vec<Rc<dyn Form>>,
}

impl Known {
    pub(crate) fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone(), forms: HashSet::new(), families: Vec::new() }
    }

    pub(crate) fn add(&mut self, position: &Position) -> Result<()> {
        self.forms.insert(self.rules.form(position.adopted_by(&self.rules)?.heaps()));
        Ok(())
    }

    pub(crate) fn add_form(&mut self, family: Rc<dyn Form>) -> Result<()> {
        self.rules.require(family.rules())?;
        self.families.push(family);
        Ok(())
    }

    pub(crate) fn contains(&self, heaps: &[u64], context: &dyn Context) -> Result<bool> {
        context.work(self.families.len() as u64)?;
        let form = self.rules.form(heaps);
        Ok(self.forms.contains(&form)
            || self.families.iter().any(|family| family.contains(&form))
            || (!self.rules.is_misere() && self.rules.is_over(heaps, context)?))
    }

    /// The first move from `position` into a known form.
    pub(crate) fn move_from(
        &self,
        position: &Position,
        context: &dyn Context,
    ) -> Result<Option<Position>> {
        position.find_move(context, |heaps| self.contains(heaps, context))
    }
}

/// Winning forms that are not known, and that some replies could use.
#[derive(Default)]
pub(crate) struct Missing {
    /// Those with the fewest stones first.
    pub(crate) forms: Vec<Position>,
    pub(crate) has_more: bool,
}

impl Missing {
    const MOST_FORMS: usize = 8;

    /// Looks at each position that is `received`, until it has found enough to guess from.
    pub(crate) fn among(
        received: impl IntoIterator<Item = Position>,
        known: &Known,
        context: &dyn Context,
    ) -> Result<Self> {
        let mut found = BTreeSet::new();
        for position in received {
            let wins = position.winning_moves(context)?;
            let mut needed = Vec::new();
            for win in &wins {
                if !known.contains(win.heaps(), context)? {
                    let form = known.rules.form(win.heaps());
                    needed.push((form.iter().sum::<u64>(), form));
                }
            }
            if needed.len() == wins.len() && !needed.iter().any(|form| found.contains(form)) {
                found.extend(needed.into_iter().min());
            }
            if found.len() > 2 * Self::MOST_FORMS {
                break;
            }
        }
        let forms = found.iter().take(Self::MOST_FORMS).map(|(_, form)| {
            let empty = known.rules.fixed_heaps().map_or(0, |heaps| heaps - form.len());
            known.rules.position(&[&vec![0; empty][..], form].concat())
        });
        Ok(Self { forms: forms.collect::<Result<_>>()?, has_more: found.len() > Self::MOST_FORMS })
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
    /// Whether the move was the last of a misère game, and so needs no reply.
    pub(crate) has_lost: bool,
}

impl ReplyTable {
    /// Answers each move from `start` with a known form, or without `known` with any winning move.
    pub(crate) fn new(
        start: Position,
        known: Option<&Known>,
        context: &dyn Context,
    ) -> Result<Self> {
        if start.move_count(context)? > u128::from(MAX_ROWS) {
            return Err(Error::TooManyMoves { limit: MAX_ROWS });
        }
        let moves = start.moves(context)?;
        let total = moves.len() as u64;
        let mut rows = Vec::with_capacity(moves.len());
        for received in moves {
            context.progress(rows.len() as u64, total);
            // Finding a reply may take a look at every heap for each heap.
            context.work((received.heaps().len() as u64).pow(2) / 16)?;
            let has_lost = start.rules().is_misere() && received.is_over(context)?;
            let reply = match known {
                Some(known) => known.move_from(&received, context)?,
                None if has_lost || received.is_losing(context)? => None,
                None => Some(received.best_move(context)?),
            };
            rows.push(Reply { received, reply, has_lost });
        }
        Ok(Self { start, rows, from_known: known.is_some() })
    }

    pub(crate) fn unanswered(&self) -> impl Iterator<Item = &Position> {
        self.rows.iter().filter(|row| row.reply.is_none() && !row.has_lost).map(|row| &row.received)
    }

    /// Whether the table shows that its start is a winning form.
    pub(crate) fn is_complete(&self) -> bool {
        self.unanswered().next().is_none()
            && !(self.rows.is_empty() && self.start.rules().is_misere())
    }
}
