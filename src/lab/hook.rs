//! Joins the lab to a session.

use std::any::Any;
use std::rc::Rc;

use rhai::{FnPtr, GlobalRuntimeState};

use super::referee::{Referee, play};
use super::{Ban, Contest, Player, STARTS, Setup};
use crate::game::{Context, Position, Rules};
use crate::script::builtins::{self, Interpreter, LabHook};
use crate::script::sandbox::{Outcome, modules};
use crate::script::{Host, Options, Session};
use crate::view::record::Record;
use crate::view::standings::Standings;

impl Session {
    /// A session with nothing defined yet.
    #[must_use]
    pub fn new(host: Rc<dyn Host>, options: &Options) -> Self {
        Self::with_lab(host, options, Rc::new(Referee::default()))
    }
}

impl Referee {
    pub(super) fn of(interpreter: &Interpreter) -> &Self {
        let lab: &dyn Any = &*interpreter.lab;
        lab.downcast_ref().expect("`Session::new` gives every session a referee")
    }
}

impl LabHook for Referee {
    fn play(
        &self,
        interpreter: &Rc<Interpreter>,
        global: &GlobalRuntimeState,
        [first, second]: [FnPtr; 2],
        start: &Position,
        seed: u64,
    ) -> Outcome<Record> {
        let player = |function| Player::new(interpreter, global, function, Ban::Lifted);
        Ok(play([&player(first)?, &player(second)?], start, seed, &*interpreter.runtime.guard)?)
    }

    fn tournament(
        &self,
        interpreter: &Rc<Interpreter>,
        global: &GlobalRuntimeState,
        entries: Vec<(String, FnPtr)>,
        rules: &Rules,
        seed: u64,
    ) -> Outcome<Standings> {
        let guard = &*interpreter.runtime.guard;
        let (names, functions): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
        let contest = Contest::new(names, seed, rules, &Setup::default(), STARTS, guard)?;
        let mut players = Vec::new();
        for function in functions {
            // A built-in may be entered as a yardstick, as on the command line.
            let name = function.fn_name();
            let is_builtin =
                builtins::function(name).is_some() && !modules::defines(&global.lib, name);
            let ban = if is_builtin { Ban::Lifted } else { Ban::Enforced };
            players.push(Player::new(interpreter, global, function, ban)?);
        }
        let (pairs, mut results) = (contest.pairs(), Vec::new());
        for (done, &pair) in pairs.iter().enumerate() {
            guard.progress(done as u64, pairs.len() as u64);
            let players = pair.map(|entry| Ok(&players[entry]));
            results.push(contest.play_match(rules, pair, players, guard, drop)?);
        }
        Ok(contest.standings(rules, results))
    }
}
