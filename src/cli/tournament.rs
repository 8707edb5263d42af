//! `miyama tournament`, on every core.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use super::console::Console;
use super::subcommands::Tournament;
use super::watch::Watch;
use super::{CommandError, Status, entries, files, handins, interrupt};
use crate::game::Context;
use crate::lab::{self, Contest, Entrant, MatchResult, Roster, RulesSource};
use crate::script::{Cell, Host, Output};
use crate::view::{Diagnostic, Lang, Show, text};

const WORKER_STACK: usize = 256 << 20;

pub(super) fn run(console: &Rc<Console>, arguments: &Tournament) -> Result<Status, CommandError> {
    let Tournament { entries: paths, size, starts, csv, rows } = arguments;
    let (setup, starts, csv) = (&size.setup()?, *starts, csv.as_deref());
    let inputs = paths.iter().map(PathBuf::as_path).chain(size.rules.as_deref().map(Path::new));
    csv.map(|csv| handins::check_csv_name(csv, inputs)).transpose()?;
    let (names, entries) = entries::collect(console, paths, &rows.corrections())?;
    let source = setup.rules.as_ref();
    let rules =
        console.catching(|| lab::rules_for(source, &[], console.host(), console.options()))?;
    let contest = console.catching(|| {
        Contest::new(names, console.seed(), &rules, setup, starts, &Watch::new(console))
    })?;
    let (contest, entries) = (Arc::new(contest), entries.into());
    let standings = contest
        .standings(&rules, console.catching(|| play_all(console, &contest, source, &entries))?);
    console.view(&standings.view(console.lang()));
    for warning in standings.warnings() {
        console.warning(&warning);
    }
    if let Some((path, table)) = csv.zip(standings.table(console.lang())) {
        files::write_csv(path, &table)?;
    }
    Ok(Status::Success)
}

fn play_all(
    console: &Console,
    contest: &Arc<Contest>,
    rules: Option<&RulesSource>,
    entries: &Arc<[Entrant]>,
) -> Result<Vec<MatchResult>, CommandError> {
    let (pairs, next) = (&contest.pairs(), &AtomicUsize::new(0));
    let options = console.options();
    // A session cannot leave its thread, so each worker builds its own from the entries' source.
    let results: Vec<Result<MatchResult, Diagnostic>> = std::thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        for _ in 0..std::thread::available_parallelism().map_or(1, NonZero::get) {
            let sender = sender.clone();
            let work = move || {
                // They have been made once already, so only an interrupt can come in the way.
                let Ok(rules) = lab::rules_for(rules, &[], Worker::new(true), options) else {
                    return;
                };
                let (contest, entries) = (Arc::clone(contest), Arc::clone(entries));
                let roster = Roster::new(contest, entries, rules, |_| Worker::new(false), options);
                while let Some(&pair) = pairs
                    .get(next.fetch_add(1, Ordering::Relaxed))
                    .filter(|_| !interrupt::is_requested())
                {
                    let result = roster.play(pair, &Watch::unseen(), drop);
                    _ = sender.send(result.map_err(|error| Diagnostic::from(&error)));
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
        return Err(Diagnostic::new(text!(
            "the computer could not run all the games",
            "すべての対戦を実行できませんでした"
        ))
        .into());
    }
    Ok(results.into_iter().collect::<Result<_, _>>()?)
}

/// A host with nobody to read its output.
struct Worker {
    started: Instant,
    /// The rules may import files, and an entry may not.
    has_files: bool,
}

impl Worker {
    fn new(has_files: bool) -> Rc<Self> {
        Rc::new(Self { started: Instant::now(), has_files })
    }
}

impl Host for Worker {
    fn output(&self, _: Output) {}

    fn now(&self) -> Duration {
        self.started.elapsed()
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

    fn import(&self, importer: Option<&str>, path: &str, lang: Lang) -> Result<Vec<Cell>, String> {
        let cells = if self.has_files {
            files::import(importer, path)
        } else {
            Err(text!("There are no files here.", "ここではファイルを読めません。"))
        };
        cells.map_err(|reason| reason.get(lang).to_owned())
    }
}
