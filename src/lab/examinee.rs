//! A strategy that is asked about every small position, in the evaluator where that will do.
//!
//! Only rhai can say whether a move is within a contest's budget. So each move that takes the evaluator
//! clearly more work than any before it, or goes deeper, is made in rhai. Once one of those comes near
//! the budget, all are.

use super::player::{Player, Seat};
use crate::game::Position;
use crate::script::Error;
use crate::script::lower::{Program, Purpose, Shortcut};
use crate::script::sandbox::guard::{MAX_MOVE_OPERATIONS, STEPS_PER_OPERATION};

pub(super) struct Examinee<'a> {
    player: &'a Player,
    seat: Seat<'a>,
    shortcut: Shortcut<'a>,
    /// The most work that the evaluator did for a move that rhai has made too.
    most_work: u64,
}

impl<'a> Examinee<'a> {
    pub(super) fn program(player: &Player) -> Program {
        let Player { interpreter, runtime, global, .. } = player;
        Program::new(&interpreter.engine, runtime, global, Purpose::Contest)
    }

    pub(super) fn new(player: &'a Player, program: &'a Program) -> Self {
        player.runtime.guard.start_cell();
        let shortcut = player.runtime.silently(|| Shortcut::to(program, &player.function));
        Self { player, seat: player.seat(0), shortcut, most_work: 0 }
    }

    /// As [`Seat::answer`].
    pub(super) fn answer(&mut self, position: &Position) -> Result<Position, Error> {
        if let Some(handed) = self.by_shortcut(position) {
            return Ok(handed);
        }
        let guard = &self.player.runtime.guard;
        let before = guard.work_done();
        let answer = self.seat.answer(position);
        if guard.work_done() - before > STEPS_PER_OPERATION * MAX_MOVE_OPERATIONS / 2 {
            self.shortcut.close();
        }
        answer
    }

    /// Whether the strategy has drawn any random number.
    pub(super) fn has_drawn(&self) -> bool {
        self.seat.random.calls > 0
    }

    fn by_shortcut(&mut self, position: &Position) -> Option<Position> {
        if self.shortcut.is_closed() {
            return None;
        }
        let guard = &*self.player.runtime.guard;
        guard.start_cell();
        let (before, deepest) = (guard.work_done(), self.shortcut.deepest());
        let outer = guard.set_budget(Some(MAX_MOVE_OPERATIONS));
        let handed = self.shortcut.answer_at(position);
        let is_stopped = self.shortcut.report_work().is_err();
        guard.restore_budget(outer);
        if is_stopped {
            // Rhai will be stopped too, and can say where.
            self.shortcut.close();
            return None;
        }
        let work = guard.work_done() - before;
        if work > self.most_work + self.most_work / 8 || self.shortcut.deepest() > deepest {
            self.most_work = self.most_work.max(work);
            return None;
        }
        position.moved_to(handed.ok()??.heaps(), guard).ok()
    }
}
