//! The rules that a strategy plays under, and the playing of one game.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use rhai::Dynamic;

use super::player::Player;
use crate::game::parse::Record as Written;
use crate::game::review::Review;
use crate::game::{Context, Error as GameError, Position};
use crate::script::sandbox::guard::{Guard, Stop};
use crate::script::sandbox::types;
use crate::script::sandbox::watcher::CallWatcher;
use crate::script::syntax::{COPIED, COPY};
use crate::script::{Error, ErrorKind};
use crate::view::record::Record;

const MAX_MOVES: usize = 100_000;

/// What happens when a strategy calls something that knows the answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Ban {
    #[default]
    Lifted,
    /// The call goes through, and is remembered.
    Noted,
    Enforced,
}

/// Watches the calls of a strategy that is making a move.
#[derive(Default)]
pub(super) struct Referee {
    pub(super) ban: Cell<Ban>,
    /// The bans that were lifted for the imports under way.
    lifted: RefCell<Vec<Ban>>,
    pub(super) is_watching: Cell<bool>,
    /// Each forbidden name that was called, and where it first was.
    pub(super) noted: RefCell<Vec<(&'static str, rhai::Position)>>,
    /// The latest positions that built-ins made and where, to find the line of an illegal move.
    pub(super) made: RefCell<VecDeque<(Position, rhai::Position)>>,
    /// The latest call and the operation count then, to find the line of an endless loop.
    pub(super) last_call: Cell<(rhai::Position, u64)>,
}

impl CallWatcher for Referee {
    fn allow(&self, name: &'static str, place: rhai::Position, guard: &Guard) -> Result<(), Stop> {
        let mut noted = self.noted.borrow_mut();
        if self.ban.get() != Ban::Lifted && noted.iter().all(|(other, _)| *other != name) {
            noted.push((name, place));
        }
        if self.ban.get() == Ban::Enforced {
            Err(guard.stop(Stop::Forbidden(name)))
        } else {
            Ok(())
        }
    }

    fn saw(&self, name: &str, result: &Dynamic, place: rhai::Position, guard: &Guard) {
        if self.is_watching.get() && !place.is_none() && ![COPY, COPIED].contains(&name) {
            self.last_call.set((place, guard.operations()));
            let mut made = self.made.borrow_mut();
            made.extend(types::get::<Position>(result).map(|position| (position, place)));
            if made.len() > 32 {
                made.pop_front();
            }
        }
    }

    /// An imported script's own experiments are not the strategy's calls.
    fn begin_import(&self) {
        self.lifted.borrow_mut().push(self.ban.take());
    }

    fn end_import(&self) {
        self.ban.set(self.lifted.borrow_mut().pop().unwrap_or_default());
    }
}

/// Plays a game to its end. A player who fails to move forfeits it.
///
/// The error is an interrupt, or a limit of the cell that asked for the game.
pub(crate) fn play(
    players: [&Player; 2],
    start: &Position,
    seed: u64,
    context: &dyn Context,
) -> Result<Record, GameError> {
    let mut seats = [players[0].seat(seed), players[1].seat(!seed)];
    let mut positions = vec![start.clone()];
    let mut forfeit: Option<Error> = None;
    // Searching first keeps that work out of the players' budgets, and refuses a game without end.
    start.is_losing(context)?;
    while let Some(position) = positions.last().filter(|_| forfeit.is_none()) {
        if position.is_over(context)? {
            break;
        }
        context.work(position.heaps().len() as u64)?;
        if positions.len() > MAX_MOVES {
            return Err(GameError::GameTooLong { limit: MAX_MOVES as u64 });
        }
        match seats[(positions.len() - 1) % 2].answer(position) {
            Ok(handed) => positions.push(handed),
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(GameError::Stopped),
            Err(error) => forfeit = Some(error),
        }
    }
    let review = Review::new(&Written { positions, writer_starts: true }, context)?;
    let is_over_budget = forfeit.as_ref().is_some_and(|error| error.kind() == ErrorKind::Limit);
    Ok(Record { review, forfeit: forfeit.as_ref().map(Error::summary), is_over_budget })
}
