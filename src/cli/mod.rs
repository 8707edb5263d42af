//! The command line and the REPL: all terminal and file I/O. Public only for the binary's sake.

mod arguments;
mod check;
mod console;
mod entries;
mod exercises;
mod export;
mod files;
mod handins;
mod highlight;
mod importer;
mod init;
mod interrupt;
mod kernel;
mod pack;
mod photos;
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
use std::process::ExitCode;
use std::rc::Rc;

use self::arguments::Arguments;
use self::console::Console;
pub use self::reference::reference;
use self::subcommands::{Kernel, Report, Subcommand};
pub use crate::allocator::CountingAllocator;
use crate::game;
use crate::script::{CommandError, Error, ErrorKind};
use crate::view::Diagnostic;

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

impl CommandError {
    fn report(&self, console: &Console) -> Status {
        match self {
            Self::Usage(problem) => console.problem(problem),
            Self::Script(error) => console.error(error),
            Self::Interrupted => console.warning(&Diagnostic::from(&game::Error::Stopped)),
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

/// Glibc grows a new thread's heap a page at a time, and gives pages back just before they are wanted again.
fn grow_heap_in_large_steps() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    for (setting, bytes) in [
        (libc::M_TOP_PAD, 4 << 20),
        (libc::M_MMAP_THRESHOLD, 32 << 20),
        (libc::M_TRIM_THRESHOLD, 64 << 20),
    ] {
        // SAFETY: `mallopt` only sets a number, and no other thread is running yet.
        unsafe { libc::mallopt(setting, bytes) };
    }
}

fn start(stack_size: usize) -> Status {
    let words: Vec<OsString> = std::env::args_os().collect();
    let lang = arguments::language(&words);
    let arguments = match arguments::parse(words, lang) {
        Ok(arguments) => arguments,
        Err(error) => return usage::report(&error, lang),
    };
    let console = Rc::new(Console::new(arguments.common.settings(lang), stack_size));
    dispatch(&console, arguments).unwrap_or_else(|error| error.report(&console))
}

fn dispatch(console: &Rc<Console>, arguments: Arguments) -> Result<Status, CommandError> {
    let Arguments { files, common, command } = arguments;
    let Some(command) = command else {
        let Some(first) = files.first() else { return Ok(repl::run(console)) };
        usage::check_not_a_misspelt_command(first, console.lang())?;
        return Ok(run::files(console, &files));
    };
    Ok(match command {
        Subcommand::Play(game) => {
            let start = || play::start(console, &console.host(), &game.into(), None);
            repl::play(console, console.catching(start)?)
        }
        Subcommand::Report(Report { list: true, .. }) => report::list(console),
        Subcommand::Report(Report { step, no_code, .. }) => {
            report::run(console, step.as_deref(), !no_code)?
        }
        Subcommand::Run { files } => run::files(console, &files),
        Subcommand::Eval { code } => run::code(console, &code),
        Subcommand::Init(arguments) => init::run(console, &arguments)?,
        Subcommand::Exercises(arguments) => exercises::run(console, &arguments)?,
        Subcommand::Check { file, size } => check::run(console, &file, &size.setup()?)?,
        Subcommand::Tournament(arguments) => tournament::run(console, &arguments)?,
        Subcommand::Export(export) => export::run(console, &export)?,
        Subcommand::Kernel(Kernel::Install { prefix }) => {
            kernel::install::run(console, prefix.as_deref(), &common.session_options())?
        }
        Subcommand::Kernel(Kernel::Start { connection, .. }) => kernel::run(console, &connection)?,
        Subcommand::Completions { shell } => arguments::completions(console, shell),
    })
}
