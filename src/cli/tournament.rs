//! `miyama tournament`, on every core.

use std::cell::OnceCell;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use super::console::Console;
use super::watch::Watch;
use super::{Failure, Status, entries, files, interrupt};
use crate::game::Context;
use crate::script::lab::{self, Contest, Entrant, MatchResult, Player, Setup};
use crate::script::{Error, Host, Output};
use crate::view::{Problem, Show, text};

const WORKER_STACK: usize = 256 << 20;

pub(super) fn run(
    console: &Rc<Console>,
    paths: &[PathBuf],
    setup: &Setup<'_>,
    starts: usize,
    csv: Option<&Path>,
) -> Result<Status, Failure> {
    csv.map(files::check_csv_name).transpose()?;
    let (names, entries) = entries::collect(console, paths)?;
    let rules =
        console.catching(|| lab::rules_for(setup.rules, &[], console.host(), console.options()))?;
    let contest = Contest::new(names, console.seed(), &setup.empty(&rules)?, setup.max, starts)?;
    let standings = contest.standings(
        &rules,
        console.catching(|| play_all(console, &contest, setup.rules, &entries))?,
    );
    console.view(&standings.view(console.lang()));
    if let Some((path, table)) = csv.zip(standings.table(console.lang())) {
        files::write_csv(path, &table)?;
    }
    Ok(Status::Success)
}

fn play_all(
    console: &Console,
    contest: &Contest,
    rules: Option<&str>,
    entries: &[Entrant],
) -> Result<Vec<MatchResult>, Failure> {
    let (pairs, next) = (&contest.pairs(), &AtomicUsize::new(0));
    let options = console.options();
    let results: Vec<Result<MatchResult, Problem>> = std::thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for _ in 0..std::thread::available_parallelism().map_or(1, NonZero::get) {
            let sender = sender.clone();
            let work = move || {
                // They have been made once already, so only an interrupt can come in the way.
                let host = Rc::new(Worker(Instant::now()));
                let Ok(rules) = lab::rules_for(rules, &[], host.clone(), options) else { return };
                let players: Vec<OnceCell<Result<Player, Error>>> =
                    entries.iter().map(|_| OnceCell::new()).collect();
                let player = |entry: usize| {
                    players[entry]
                        .get_or_init(|| entries[entry].load(host.clone(), options))
                        .as_ref()
                };
                while let Some(&pair) = pairs
                    .get(next.fetch_add(1, Ordering::Relaxed))
                    .filter(|_| !interrupt::is_requested())
                {
                    _ = sender.send(
                        contest
                            .play_match(&rules, pair, pair.map(player), &Watch::unseen())
                            .map_err(|error| Problem::from(&error)),
                    );
                }
            };
            // If no worker can be started, the results fall short, and that is reported.
            _ = std::thread::Builder::new().stack_size(WORKER_STACK).spawn_scoped(scope, work);
        }
        drop(sender);
        let watch = Watch::new(console);
        let arrived = |(done, result)| {
            watch.progress(done as u64 + 1, pairs.len() as u64);
            result
        };
        receiver.iter().enumerate().map(arrived).collect()
    });
    Watch::unseen().work(1)?;
    if results.len() < pairs.len() {
        return Err(Problem::new(text!(
            "the computer could not run all the games",
            "すべての対戦を実行できませんでした"
        ))
        .into());
    }
    Ok(results.into_iter().collect::<Result<_, _>>()?)
}

/// A host with no files and nobody to read its output.
struct Worker(Instant);

impl Host for Worker {
    fn output(&self, _: Output) {}

    fn now(&self) -> Duration {
        self.0.elapsed()
    }

    fn interrupted(&self) -> bool {
        interrupt::is_requested()
    }

    fn memory_in_use(&self) -> usize {
        crate::allocator::in_use()
    }

    fn stack_size(&self) -> usize {
        WORKER_STACK
    }
}
