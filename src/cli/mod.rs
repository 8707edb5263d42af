//! The command line and the REPL: all terminal and file I/O. Public only for the binary's sake.

mod arguments;
mod check;
mod console;
mod entries;
mod exercises;
mod export;
mod files;
mod highlight;
mod init;
mod interrupt;
mod kernel;
mod play;
mod reference;
mod relay;
mod repl;
mod report;
mod run;
mod subcommands;
mod tournament;
mod usage;
mod watch;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::rc::Rc;

use clap::ArgMatches;

use self::console::Console;
pub use self::reference::reference;
pub use crate::allocator::CountingAllocator;
use crate::game;
use crate::script::lab::{self, Setup};
use crate::script::{Error, ErrorKind, Failure};
use crate::view::Problem;

/// The stack sizes to try for the session's thread. Untouched stack costs no memory.
const STACK_SIZES: [usize; 3] = [512 << 20, 64 << 20, 8 << 20];

/// How the program ends. A later status outranks an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Success = 0,
    Failure = 1,
    Usage = 2,
    Interrupted = 130,
}

impl From<&Error> for Status {
    fn from(error: &Error) -> Self {
        if error.kind() == ErrorKind::Interrupted { Self::Interrupted } else { Self::Failure }
    }
}

impl Failure {
    fn report(&self, console: &Console) -> Status {
        match self {
            Self::Usage(problem) => console.problem(problem),
            Self::Script(error) => console.error(error),
            Self::Interrupted => console.warning(&Problem::from(&game::Error::Stopped)),
        }
        match self {
            Self::Usage(_) => Status::Usage,
            Self::Script(error) => error.into(),
            Self::Interrupted => Status::Interrupted,
        }
    }
}

/// Runs the command that the program's arguments name.
#[must_use]
pub fn main() -> ExitCode {
    grow_heap_in_large_steps();
    let spawn = |&size: &usize| {
        let thread = std::thread::Builder::new().name("session".to_owned()).stack_size(size);
        // Ending the program from there saves taking the thread down first.
        thread.spawn(move || std::process::exit(start(size) as i32)).ok()
    };
    let status = match STACK_SIZES.iter().find_map(spawn) {
        Some(thread) => thread.join().unwrap_or(Status::Failure),
        None => start(512 << 10),
    };
    ExitCode::from(status as u8)
}

/// Glibc grows a new thread's heap a page at a time, with a system call for each.
fn grow_heap_in_large_steps() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    for (setting, bytes) in [(libc::M_TOP_PAD, 4 << 20), (libc::M_MMAP_THRESHOLD, 32 << 20)] {
        // SAFETY: `mallopt` only sets a number, and no other thread is running yet.
        unsafe { libc::mallopt(setting, bytes) };
    }
}

fn start(stack_size: usize) -> Status {
    let words: Vec<OsString> = std::env::args_os().collect();
    let lang = arguments::language(&words);
    let matches = match arguments::command(lang).try_get_matches_from(words) {
        Ok(matches) => matches,
        Err(error) => return usage::report(&error, lang),
    };
    let console = Rc::new(Console::new(arguments::settings(&matches, lang), stack_size));
    dispatch(&console, &matches).unwrap_or_else(|failure| failure.report(&console))
}

fn dispatch(console: &Rc<Console>, matches: &ArgMatches) -> Result<Status, Failure> {
    let (name, matches) = matches.subcommand().unwrap_or(("", matches));
    let text = |id| matches.get_one::<String>(id).map(String::as_str);
    let paths = |id| matches.get_many(id).into_iter().flatten().cloned().collect::<Vec<PathBuf>>();
    let path = |id| matches.get_one::<PathBuf>(id).map(PathBuf::as_path);
    let required = |id| path(id).unwrap_or(Path::new(""));
    let count = |id| matches.get_one::<usize>(id).copied();
    let setup = || Setup {
        rules: text("rules"),
        heaps: count("heaps"),
        max: count("max").map_or(lab::MAX, |max| max as u64),
    };
    Ok(match name {
        "report" if matches.get_flag("list") => report::list(console),
        "report" => report::run(console, text("step"))?,
        "run" => run::files(console, &paths("files")),
        "eval" => run::code(console, text("code").unwrap_or_default()),
        "init" => init::run(
            console,
            required("dir"),
            matches.get_flag("solutions"),
            matches.get_flag("notebooks"),
        )?,
        "export" => export::run(console, required("file"), required("output"))?,
        "kernel" => match matches.subcommand() {
            Some(("start", matches)) => kernel::run(
                console,
                matches.get_one::<PathBuf>("connection").map_or(Path::new(""), PathBuf::as_path),
            )?,
            install => {
                let prefix = install.and_then(|(_, matches)| matches.get_one::<PathBuf>("prefix"));
                kernel::install::run(
                    console,
                    prefix.map(PathBuf::as_path),
                    &arguments::session_options(matches),
                )?
            }
        },
        "play" => repl::play(
            console,
            console.catching(|| {
                play::start(console, &console.host(), &play::challenge(matches), None)
            })?,
        ),
        "check" => check::run(console, required("file"), &setup())?,
        "tournament" => {
            let starts = count("starts").unwrap_or(lab::STARTS);
            tournament::run(console, &paths("entries"), &setup(), starts, path("csv"))?
        }
        "exercises" => exercises::run(console, &paths("dirs"), count("hint"), path("csv"))?,
        "completions" => arguments::completions(console, matches),
        _ => match &paths("files")[..] {
            [] => repl::run(console),
            paths => {
                usage::check_not_a_misspelt_command(&paths[0], console.lang())?;
                run::files(console, paths)
            }
        },
    })
}
