//! Everything that can be said about a strategy file.

use std::cell::RefCell;
use std::rc::Rc;

use super::examinee::Examinee;
use super::player::{Player, Seat};
use super::referee::play;
use super::starts::usual_start;
use super::unstated::{self, Given};
use super::{Ban, MAX, ReadyMade, Setup, rules_for};
use crate::game::strategy::{self, Flaw};
use crate::game::{self, Context, Position};
use crate::script::prover::{self, Subject};
use crate::script::sandbox::guard::Stop;
use crate::script::sandbox::random::{MAX_OUTCOMES, Trail};
use crate::script::{Cell, CommandError, Error, ErrorKind, Host, Options, explain};
use crate::view::check::{Chance, Report, ThrownWin};
use crate::view::verdict::{Status, Verdict, WhyUnknown};
use crate::view::{Diagnostic, Text};

/// How many games stand in for a chance that cannot be worked out exactly.
const SAMPLE_GAMES: u64 = 1_000;
const QUICK_POSITIONS: u64 = 10_000;

pub(crate) struct Findings {
    pub(crate) report: Report,
    /// The smallest position where the strategy makes no legal move.
    pub(crate) failure: Option<(Position, Error)>,
    /// The calls that a tournament forbids, and any game that the file leaves unstated.
    pub(crate) warnings: Vec<Error>,
}

impl Findings {
    pub(crate) fn is_refuted(&self) -> bool {
        let is_disproved =
            self.report.proof.as_ref().is_some_and(|proof| matches!(proof.status, Status::Refuted));
        self.failure.is_some() || self.report.thrown.is_some() || is_disproved
    }
}

/// Why a walk through positions ended early.
enum End {
    Game(game::Error),
    Strategy(Position, Error),
}

impl From<game::Error> for End {
    fn from(error: game::Error) -> Self {
        Self::Game(error)
    }
}

impl End {
    fn of(position: &Position, error: Error) -> Self {
        match error.kind() {
            ErrorKind::Interrupted => Self::Game(game::Error::Stopped),
            _ => Self::Strategy(position.clone(), error),
        }
    }
}

pub(crate) fn check(
    cells: &[Cell],
    setup: &Setup,
    host: &Rc<dyn Host>,
    options: &Options,
    context: &dyn Context,
) -> Result<Findings, CommandError> {
    let player = Player::load(cells, Ban::Noted, Rc::clone(host), options)?;
    let [father, random] =
        [ReadyMade::Father, ReadyMade::Random].map(|other| other.player(Rc::clone(host), options));
    let rules = rules_for(setup.rules.as_ref(), cells, Rc::clone(host), options)?;
    let stated_heaps = if setup.heaps.is_none() { player.stated_heaps()? } else { None };
    let (empty, max) = match stated_heaps {
        Some(heaps) => (rules.empty(heaps)?, setup.max.unwrap_or(max_for(heaps))),
        None => (setup.empty(&rules)?, setup.max()),
    };
    let mut findings = examine(&player, [&father, &random], &empty, max, context)?;
    let given = Given { rules: setup.rules.is_some(), heaps: setup.heaps.is_some() };
    let heaps = empty.heaps().len();
    findings.warnings.extend(unstated::warnings(&player, cells, &given, heaps, options.lang));
    Ok(findings)
}

/// The usual size, or less for so many heaps that it would be a long wait.
fn max_for(heaps: usize) -> u64 {
    let is_quick = |max: &u64| (max + 1).saturating_pow(heaps as u32) <= QUICK_POSITIONS;
    (1..=MAX).rev().find(is_quick).unwrap_or(1)
}

/// `others` are the father and the random player.
fn examine(
    player: &Player,
    others: [&Player; 2],
    empty: &Position,
    max: u64,
    context: &dyn Context,
) -> game::Result<Findings> {
    let [father, random] = others;
    let (rules, heaps) = (empty.rules(), empty.heaps().len());
    let mut report = Report {
        rules: rules.clone(),
        heaps,
        max,
        score: None,
        thrown: None,
        has_drawn: false,
        chance: None,
        proof: None,
    };
    let (failure, thrown) = (RefCell::new(None), RefCell::new(None));

    let program = Examinee::program(player);
    let mut seat = Examinee::new(player, &program);
    let walk = strategy::check(empty, max, context, |position| {
        let answer = match seat.answer(position) {
            // There is no use in waiting for an endless loop again and again.
            Err(error) if matches!(error.kind(), ErrorKind::Limit | ErrorKind::Interrupted) => {
                return Err(End::of(position, error));
            }
            answer => answer
                .map_err(|error| _ = failure.borrow_mut().get_or_insert((position.clone(), error))),
        };
        if let Some(Flaw::ThrewAway { handed, better }) =
            strategy::judge(position, answer.clone(), context)?
        {
            thrown.borrow_mut().get_or_insert((position.clone(), handed, better));
        }
        Ok(answer)
    });
    report.has_drawn = seat.has_drawn();
    drop(seat);
    let mut failure = failure.into_inner();
    match walk {
        Ok(walk) => report.score = Some((walk.winnable, walk.kept)),
        Err(End::Strategy(position, error)) => _ = failure.get_or_insert((position, error)),
        Err(End::Game(error)) => return Err(error),
    }
    let largest = empty.with_heaps(&vec![max; heaps]);
    if failure.is_none() && rules.allows(largest.heaps(), context)? && !largest.is_over(context)? {
        // What it remembered from smaller positions will not be there at the start of a game.
        failure = player.seat(0).answer(&largest).err().map(|error| (largest, error));
    }

    if let Some((position, handed, better)) = thrown.into_inner() {
        let rest = play([father, player], &handed, 0, context)?;
        let game = std::iter::once(&position).chain(rest.review.positions()).cloned().collect();
        report.thrown = Some(ThrownWin { position, handed, better, game });
    }
    if failure.is_none() {
        let start = usual_start(rules, heaps, max, context)?;
        report.chance = Some(chance(player, random, start, context)?);
    }
    let warnings = warnings(player);
    if failure.is_none() {
        report.proof = Some(prove(player, empty)?);
    }
    Ok(Findings { report, failure, warnings })
}

fn chance(
    player: &Player,
    random: &Player,
    start: Position,
    context: &dyn Context,
) -> game::Result<Chance> {
    let mut seat = player.seat(0);
    let exact = match start.heaps().iter().fold(1_u64, |all, heap| all.saturating_mul(heap + 1)) {
        ..100_000 => {
            strategy::win_chance(&start, context, |position| all_answers(&mut seat, position))
        }
        _ => Err(End::Game(game::Error::TooManyPositions { limit: 100_000 })),
    };
    drop(seat);
    match exact {
        Ok(chance) => Ok(Chance { start, chance, sampled_games: None }),
        Err(End::Game(game::Error::Stopped)) => Err(game::Error::Stopped),
        Err(_) => {
            let mut wins = 0;
            for seed in 0..SAMPLE_GAMES {
                let record = play([player, random], &start, seed, context)?;
                wins += u64::from(record.winner() == Some(1));
            }
            Ok(Chance {
                start,
                chance: wins as f64 / SAMPLE_GAMES as f64,
                sampled_games: Some(SAMPLE_GAMES),
            })
        }
    }
}

fn all_answers(seat: &mut Seat<'_>, position: &Position) -> Result<Vec<(Position, f64)>, End> {
    let answers = Trail::every_way(|trail| {
        seat.random.trail = Some(trail);
        let answer = seat.answer(position).map_err(|error| End::of(position, error));
        (seat.random.trail.take().unwrap_or_default(), answer)
    });
    answers?.ok_or(End::Game(game::Error::TooManyPositions { limit: MAX_OUTCOMES }))
}

/// A limit, or a mistake that only large heaps show, makes it "unknown".
fn prove(player: &Player, empty: &Position) -> game::Result<Verdict> {
    let runtime = &player.runtime;
    runtime.guard.start_cell();
    player.referee().ban.take();
    let mut global = player.global.clone();
    global.level = 0;
    let subject = Subject::new(player.interpreter.bench(), &global, player.function.clone());
    let verdict = subject.and_then(|mut subject| prover::prove_strategy(&mut subject, empty));
    match (verdict, runtime.guard.stopped()) {
        (_, Some(Stop::Interrupted)) => Err(game::Error::Stopped),
        (Ok(verdict), _) => Ok(verdict),
        (Err(error), stop) => {
            let namespace = explain::Namespace {
                runtime,
                engine: &player.interpreter.engine,
                scope: &rhai::Scope::new(),
                global: &global,
            };
            let error = explain::move_error(&error, stop, &namespace, None);
            let reason = Diagnostic::new(Text::same(error.one_line()));
            Ok(Verdict::unknown(WhyUnknown { reason, place: None }))
        }
    }
}

fn warnings(player: &Player) -> Vec<Error> {
    let warning = |&(name, position): &(&str, rhai::Position)| {
        let diagnostic = explain::forbidden(name);
        Error::new(
            ErrorKind::Runtime,
            &diagnostic,
            player.place(position).as_slice(),
            player.runtime.lang.get(),
        )
        .into_warning()
    };
    player.referee().noted.borrow().iter().map(warning).collect()
}
