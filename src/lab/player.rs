//! A strategy as a player: loaded from a file, taken from a session, or ready-made.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Dynamic, EvalAltResult, FnPtr, GlobalRuntimeState, Scope};

use super::referee::{Ban, Referee};
use super::rules::{HEAPS, RULES};
use crate::game::{Error as GameError, Position, Rules};
use crate::script::builtins::{self, Interpreter};
use crate::script::explain::{self, Namespace};
use crate::script::prover::judging;
use crate::script::sandbox::callback::Callback;
use crate::script::sandbox::captured::Captured;
use crate::script::sandbox::guard::{MAX_CALL_DEPTH, MAX_MOVE_DEPTH, MAX_MOVE_OPERATIONS, Stop};
use crate::script::sandbox::random::Random;
use crate::script::sandbox::runtime::Runtime;
use crate::script::sandbox::source::Place;
use crate::script::sandbox::{Outcome, format};
use crate::script::{Cell, Error, ErrorKind, Host, Options, Session, syntax};
use crate::view::{Diagnostic, Text, text};

pub(super) const FUNCTION: &str = "strategy";
/// What a strategy file may pile up during one game. No single move can be charged for that.
const MAX_KEPT_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ReadyMade {
    Father,
    Children,
    Random,
}

impl ReadyMade {
    pub(crate) fn named(name: &str) -> Option<Self> {
        match name {
            "father" => Some(Self::Father),
            "children" => Some(Self::Children),
            "random" => Some(Self::Random),
            _ => None,
        }
    }

    pub(crate) fn title(self) -> Text {
        match self {
            Self::Father => text!("The father", "お父さん"),
            Self::Children => text!("The twins", "ふたご"),
            Self::Random => text!("The random player", "でたらめさん"),
        }
    }

    pub(crate) fn player(self, host: Rc<dyn Host>, options: &Options) -> Player {
        let name = match self {
            Self::Father => "best_move",
            Self::Children => "children_move",
            Self::Random => "random_move",
        };
        Session::new(host, options).player(name).expect("it is a built-in")
    }
}

pub(crate) struct Player {
    pub(super) runtime: Rc<Runtime>,
    pub(super) interpreter: Rc<Interpreter>,
    pub(super) global: GlobalRuntimeState,
    pub(super) function: FnPtr,
    /// What the strategy can change from one move to the next. Each game starts it afresh.
    captured: RefCell<Captured>,
    ban: Ban,
    /// The `const RULES` of its file.
    pub(super) declared_rules: Option<Rules>,
    /// Its `const HEAPS`. A contest does not look at it, so it may hold anything.
    pub(super) declared_heaps: Option<Dynamic>,
    /// Whether it has a session to itself, so that each move is a cell of its own.
    is_alone: bool,
}

impl Session {
    /// The session's function of this name, or the closure in this variable, as an opponent.
    pub(crate) fn player(&self, name: &str) -> Option<Player> {
        let function = self.scope.get_value::<FnPtr>(name).or_else(|| {
            let is_known =
                builtins::function(name).is_some() || !self.namespace().signatures(name).is_empty();
            FnPtr::new(name).ok().filter(|_| is_known)
        })?;
        self.runtime.guard.start_cell();
        let player = Player::new(&self.interpreter, &self.global, function, Ban::Lifted).ok()?;
        Some(Player { is_alone: true, ..player })
    }
}

impl Player {
    /// A function of the running cell.
    pub(crate) fn new(
        interpreter: &Rc<Interpreter>,
        global: &GlobalRuntimeState,
        function: FnPtr,
        ban: Ban,
    ) -> Outcome<Self> {
        let runtime = &interpreter.runtime;
        let captured = Captured::by(&function, global, runtime)?.into();
        let mut global = global.clone();
        global.level = global.level.max(MAX_CALL_DEPTH - MAX_MOVE_DEPTH);
        Ok(Self {
            runtime: Rc::clone(runtime),
            interpreter: Rc::clone(interpreter),
            global,
            function,
            captured,
            ban,
            declared_rules: None,
            declared_heaps: None,
            is_alone: false,
        })
    }

    /// The `strategy` of a file, in a session of its own that has only its functions and constants.
    pub(crate) fn load(
        cells: &[Cell],
        ban: Ban,
        host: Rc<dyn Host>,
        options: &Options,
    ) -> Result<Self, Error> {
        // A constant that is drawn at random must come out the same in every worker.
        let options = Options { seed: Some(0), is_metered: true, ..options.clone() };
        let mut session = Session::new(host, &options);
        let runtime = Rc::clone(&session.runtime);
        Referee::of(&session.interpreter).ban.set(ban);
        runtime.guard.set_budget(Some(MAX_MOVE_OPERATIONS));
        runtime.silently(|| cells.iter().try_for_each(|cell| session.load_definitions(cell)))?;
        runtime.guard.set_budget(None);

        let signatures = session.namespace().signatures(FUNCTION);
        let takes_one = |form: &String| !form.contains(',') && !form.ends_with("()");
        match session
            .player(FUNCTION)
            .filter(|_| signatures.is_empty() || signatures.iter().any(takes_one))
        {
            Some(player) => Ok(Self {
                ban,
                declared_rules: session.scope.get_value(RULES),
                declared_heaps: session.scope.get(HEAPS).cloned(),
                ..player
            }),
            None => Err(no_strategy(&session, cells)),
        }
    }

    /// How many heaps its file says that it is for.
    pub(super) fn stated_heaps(&self) -> Result<Option<usize>, Error> {
        let Some(value) = &self.declared_heaps else { return Ok(None) };
        let heaps = value.as_int().ok().and_then(|heaps| usize::try_from(heaps).ok());
        if heaps.is_some_and(|heaps| heaps > 0) {
            return Ok(heaps);
        }
        let given = format::brief(value, &self.runtime);
        let diagnostic = Diagnostic::new(text!(
            "`HEAPS` must be the number of heaps, but it is {given}",
            "`HEAPS` には山の数を書きますが、{given} になっています"
        ))
        .hint(text!(
            "Write it as `const HEAPS = 2;`. If it is something else, give it another name.",
            "`const HEAPS = 2;` のように書いてください。ほかの意味で使っているなら、名前を変えてください。"
        ));
        Err(Error::without_place(&diagnostic, self.runtime.lang.get()))
    }

    pub(super) fn referee(&self) -> &Referee {
        Referee::of(&self.interpreter)
    }

    /// Sits down to a new game.
    pub(crate) fn seat(&self, seed: u64) -> Seat<'_> {
        self.runtime.outside.answers.forget();
        let strategy = Callback::new(&self.interpreter.engine, &self.global, self.function.clone());
        Seat { player: self, strategy, random: Random::new(seed), is_silent: true, kept_bytes: 0 }
    }

    /// Where the strategy's own code begins and ends.
    fn body(&self) -> Option<(rhai::Position, rhai::Position)> {
        let mut functions =
            self.global.lib.iter().flat_map(|library| library.iter_script_fn_info());
        let (.., function) = functions.find(|(_, _, name, ..)| *name == self.function.fn_name())?;
        let function = self.runtime.remembered.original(function);
        Some((function.body.start_position(), function.body.end_position()))
    }

    pub(super) fn place(&self, position: rhai::Position) -> Option<Place> {
        self.runtime.sources.borrow().place(position)
    }

    /// Explains a move that failed. Rhai gives no place for some failures, so one is looked for.
    fn explain(
        &self,
        error: &EvalAltResult,
        stop: Option<Stop>,
        handed: Option<&Position>,
    ) -> Error {
        let (referee, body) = (self.referee(), self.body());
        let start = body.and_then(|(start, _)| self.place(start));
        let place = match (&stop, handed) {
            (Some(Stop::Forbidden(name)), _) => referee
                .noted
                .borrow()
                .iter()
                .find(|(noted, _)| noted == name)
                .and_then(|(_, place)| self.place(*place)),
            (Some(_), _) => {
                let (call, when) = referee.last_call.get();
                let is_recent = self.runtime.guard.operations() - when < 1_000;
                self.place(call)
                    .or(start.clone())
                    .map(|place| if is_recent { place } else { next_loop(&place).unwrap_or(place) })
            }
            (None, Some(handed)) => referee
                .made
                .borrow()
                .iter()
                .find(|(made, _)| made == handed)
                .and_then(|(_, place)| self.place(*place)),
            (None, None) => body.and_then(|(_, end)| self.place(end)),
        };
        let namespace = Namespace {
            runtime: &self.runtime,
            engine: &self.interpreter.engine,
            scope: &Scope::new(),
            global: &self.global,
        };
        explain::move_error(error, stop, &namespace, place.or(start))
    }
}

/// The first loop at or after `place`.
fn next_loop(place: &Place) -> Option<Place> {
    let tokens = syntax::code_tokens(place.code());
    let mut later = tokens.iter().filter(|token| token.span.start >= place.span.start);
    later
        .find(|token| token.is_any(&["loop", "while", "do", "for"]))
        .map(|token| place.with_span(token.span.clone()))
}

/// A cell that does not parse, or the lack of any `strategy`. None of the code is run.
#[cfg(any(test, feature = "web"))]
pub(super) fn flaw(cells: &[Cell], session: &Session) -> Option<Error> {
    let defines_it = |cell: &Cell| {
        let tokens = syntax::code_tokens(&cell.code);
        tokens.windows(2).any(|pair| pair[0].is_any(&["fn", "const"]) && pair[1].is(FUNCTION))
    };
    let unparsed = cells.iter().find_map(|cell| session.syntax_error(cell));
    unparsed.or_else(|| (!cells.iter().any(defines_it)).then(|| no_strategy(session, cells)))
}

fn no_strategy(session: &Session, cells: &[Cell]) -> Error {
    let namespace = session.namespace();
    let near = namespace
        .own_functions()
        .into_iter()
        .min_by_key(|name| strsim::osa_distance(&name.to_lowercase(), FUNCTION));
    let how = text!(
        "Write fn strategy(p) {{ … }}, which gives back the position to hand over.",
        "渡す形を返す関数を、fn strategy(p) {{ … }} という形で書いてください。"
    );
    let file = cells.first().and_then(|cell| cell.file.as_deref()).unwrap_or("this file");
    let diagnostic = Diagnostic::new(text!(
        "there is no `fn strategy(p)` in {file}",
        "{file} に `fn strategy(p)` がありません"
    ));
    let Some(name) = near else {
        return Error::without_place(&diagnostic.hint(how), session.lang());
    };
    let found = namespace.signatures(&name).join(", ");
    let diagnostic = diagnostic.hint(text!("There is {found}.", "{found} はあります。").then(&how));
    let place = session.player(&name).and_then(|player| player.place(player.body()?.0));
    Error::new(ErrorKind::Runtime, &diagnostic, place.as_slice(), session.lang())
}

/// A player during one game.
pub(crate) struct Seat<'a> {
    player: &'a Player,
    strategy: Callback<'a>,
    pub(super) random: Random,
    pub(super) is_silent: bool,
    kept_bytes: usize,
}

impl Seat<'_> {
    /// A legal move, or why the player made none. An error of the kind `Limit` is a spent budget.
    pub(crate) fn answer(&mut self, position: &Position) -> Result<Position, Error> {
        let Player { runtime, ban, is_alone, .. } = self.player;
        let (guard, referee) = (&runtime.guard, self.player.referee());
        if *is_alone {
            guard.start_cell();
        }
        let outer = (
            referee.ban.replace(*ban),
            referee.is_watching.replace(true),
            guard.set_budget(Some(MAX_MOVE_OPERATIONS)),
        );
        referee.made.borrow_mut().clear();
        referee.last_call.take();
        runtime.meter.start_move();
        std::mem::swap(&mut *runtime.random.borrow_mut(), &mut self.random);
        let memory_before = runtime.host.memory_in_use();
        let mut ask = || judging::answer(&mut self.strategy, position);
        let answer = if self.is_silent { runtime.silently(ask) } else { ask() };
        std::mem::swap(&mut *runtime.random.borrow_mut(), &mut self.random);
        referee.ban.set(outer.0);
        referee.is_watching.set(outer.1);
        guard.restore_budget(outer.2);
        self.kept_bytes =
            (self.kept_bytes + runtime.host.memory_in_use()).saturating_sub(memory_before);
        if runtime.is_metered && self.kept_bytes > MAX_KEPT_BYTES {
            guard.stop(Stop::Budget);
        }

        let stop = guard.stopped();
        if stop.as_ref().is_some_and(|stop| *is_alone || stop.is_own_doing()) {
            guard.resume();
        }
        let (error, handed) = match answer {
            Ok(handed) => match position.moved_to(handed.heaps(), &**guard) {
                Ok(handed) if stop.is_none() => return Ok(handed),
                result => (result.err().unwrap_or(GameError::Stopped).into(), Some(handed)),
            },
            Err(error) => (error, None),
        };
        Err(self.player.explain(&error, stop, handed.as_ref()))
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        if self.player.is_alone {
            self.player.runtime.guard.start_cell();
        }
        // What an entry's own rules remember would make a later game cheaper.
        if self.player.runtime.is_metered {
            self.player.runtime.games.forget();
        }
        self.player.captured.borrow_mut().restore(&self.player.runtime);
    }
}
