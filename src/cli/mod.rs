//! The command line and the REPL: all terminal and file I/O. Public only for the binary's sake.

mod allocator;
mod arguments;
mod console;
mod files;
mod highlight;
mod init;
mod interrupt;
mod reference;
mod repl;
mod report;
mod run;
mod usage;

use std::ffi::OsString;
use std::process::ExitCode;
use std::rc::Rc;

use clap::ArgMatches;

pub use self::allocator::CountingAllocator;
use self::console::Console;
pub use self::reference::reference;
use crate::script::{Error, ErrorKind};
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

/// Runs the command that the program's arguments name.
#[must_use]
pub fn main() -> ExitCode {
    allocator::grow_in_large_steps();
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

fn start(stack_size: usize) -> Status {
    let words: Vec<OsString> = std::env::args_os().collect();
    let lang = arguments::language(&words);
    let matches = match arguments::command(lang).try_get_matches_from(words) {
        Ok(matches) => matches,
        Err(error) => return usage::report(&error, lang),
    };
    let console = Rc::new(Console::new(arguments::settings(&matches, lang), stack_size));
    dispatch(&console, &matches).unwrap_or_else(|problem| {
        console.problem(&problem);
        Status::Usage
    })
}

/// An error here is wrong usage or an unreadable file.
fn dispatch(console: &Rc<Console>, matches: &ArgMatches) -> Result<Status, Problem> {
    let text = |matches: &ArgMatches, id| matches.get_one::<String>(id).cloned();
    match matches.subcommand() {
        Some(("report", matches)) if matches.get_flag("list") => Ok(report::list(console)),
        Some(("report", matches)) => report::run(console, text(matches, "step").as_deref()),
        Some(("run", matches)) => Ok(run::files(console, &arguments::paths(matches, "files"))),
        Some(("eval", matches)) => {
            Ok(run::code(console, &text(matches, "code").unwrap_or_default()))
        }
        Some(("init", matches)) => init::run(console, &arguments::paths(matches, "dir")[0]),
        Some(("completions", matches)) => Ok(arguments::completions(console, matches)),
        _ => match &arguments::paths(matches, "files")[..] {
            [] => Ok(repl::run(console)),
            paths => {
                usage::check_not_a_misspelt_command(&paths[0], console.lang())?;
                Ok(run::files(console, paths))
            }
        },
    }
}
