//! The terminal as a session's host.

use std::borrow::Cow;
use std::cell::RefCell;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Write};
use std::rc::Rc;
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressStyle};
use terminal_size::{Width, terminal_size_of};

use super::{Status, files, interrupt};
use crate::allocator;
use crate::script::{Cell, Error, Host, Options, Output, Session};
use crate::view::{Diagnostic, Lang, Text, TextStyle, Tone, View, markdown, text};

/// Prose wider than this is hard to read.
const PROSE_WIDTH: usize = 88;
const PROGRESS_STEPS: u64 = 1_000;

pub(super) struct Settings {
    pub(super) options: Options,
    pub(super) color: ColorChoice,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Spacing {
    AtTop,
    Close,
    GapWanted,
}

pub(super) struct Console {
    options: Options,
    stack_size: usize,
    started: Instant,
    stdout_color: bool,
    stderr_color: bool,
    progress: RefCell<Option<ProgressBar>>,
    spacing: std::cell::Cell<Spacing>,
    /// Whether results keep the code that they quote.
    pub(super) shows_code: std::cell::Cell<bool>,
}

impl Console {
    pub(super) fn new(settings: Settings, stack_size: usize) -> Self {
        settings.color.write_global();
        // On Windows, making these streams is what turns the console's ANSI support on.
        let has_color = |choice| choice != ColorChoice::Never;
        Self {
            options: settings.options,
            stack_size,
            started: Instant::now(),
            stdout_color: has_color(AutoStream::auto(io::stdout()).current_choice()),
            stderr_color: has_color(AutoStream::auto(io::stderr()).current_choice()),
            progress: RefCell::default(),
            spacing: Spacing::AtTop.into(),
            shows_code: true.into(),
        }
    }

    pub(super) fn lang(&self) -> Lang {
        self.options.lang
    }

    pub(super) fn session(self: &Rc<Self>) -> Session {
        self.session_on(self.host())
    }

    pub(super) fn session_on(&self, host: Rc<dyn Host>) -> Session {
        Session::new(host, &Options { shows_code: self.shows_code.get(), ..self.options.clone() })
    }

    pub(super) fn host(self: &Rc<Self>) -> Rc<dyn Host> {
        Rc::clone(self) as _
    }

    pub(super) fn options(&self) -> &Options {
        &self.options
    }

    /// The seed that was asked for, or else a new one that is short enough to type.
    pub(super) fn seed(&self) -> u64 {
        self.options.seed.unwrap_or_else(|| self.entropy() % 1_000_000)
    }

    /// Runs work that Ctrl-C may stop and that may show progress.
    pub(super) fn catching<T>(&self, work: impl FnOnce() -> T) -> T {
        let result = interrupt::catching(work);
        self.end_progress();
        result
    }

    /// How results are laid out. Output that is not for a terminal is never wrapped.
    pub(super) fn style(&self) -> TextStyle {
        let width = terminal_size_of(io::stdout()).map(|(Width(width), _)| usize::from(width));
        TextStyle { width, color: self.stdout_color }
    }

    fn error_style(&self) -> TextStyle {
        let width = terminal_size_of(io::stderr()).map(|(Width(width), _)| usize::from(width));
        TextStyle { width, color: self.stderr_color }
    }

    /// Runs a cell, and prints its value or its error.
    pub(super) fn run(&self, session: &mut Session, cell: &Cell) -> Result<(), Error> {
        self.run_quietly(session, cell).inspect_err(|error| self.error(error))
    }

    /// Runs a cell and prints its value. An error is left for the caller to report.
    pub(super) fn run_quietly(&self, session: &mut Session, cell: &Cell) -> Result<(), Error> {
        if let Some(view) = self.catching(|| session.run(cell))? {
            self.view(&view);
        }
        Ok(())
    }

    /// Writes a line to standard output. If nobody is reading any more, the program ends.
    pub(super) fn line(&self, text: &str) {
        self.end_progress();
        let gap =
            if self.spacing.replace(Spacing::Close) == Spacing::GapWanted { "\n" } else { "" };
        let Err(error) = writeln!(io::stdout(), "{gap}{text}") else { return };
        if error.kind() == io::ErrorKind::BrokenPipe {
            std::process::exit(Status::Success as i32);
        }
        self.problem(
            &Diagnostic::new(text!("cannot write the output", "結果を書き出せません"))
                .hint(files::reason(&error)),
        );
        std::process::exit(Status::Failure as i32);
    }

    /// Asks for one blank line before the next line, if there is one.
    pub(super) fn gap(&self) {
        if self.spacing.get() == Spacing::Close {
            self.spacing.set(Spacing::GapWanted);
        }
    }

    /// Whether nothing has been written since a gap was asked for.
    pub(super) fn is_at_gap(&self) -> bool {
        self.spacing.get() == Spacing::GapWanted
    }

    /// Drops a gap that was asked for, since a prompt comes next.
    pub(super) fn before_prompt(&self) {
        self.spacing.set(Spacing::Close);
    }

    pub(super) fn view(&self, view: &View) {
        self.line(&self.as_shown(view).to_text(self.style()));
    }

    /// The view, less the code that it quotes if code is being left out.
    pub(super) fn as_shown<'a>(&self, view: &'a View) -> Cow<'a, View> {
        if self.shows_code.get() {
            Cow::Borrowed(view)
        } else {
            Cow::Owned(view.clone().without_code())
        }
    }

    pub(super) fn say(&self, tone: Tone, text: &Text) {
        self.view(&View::new().paragraph(tone, text.get(self.lang())));
    }

    pub(super) fn prose(&self, markdown: &str) {
        let style = self.style();
        let width = style.width.map(|width| width.min(PROSE_WIDTH));
        self.gap();
        self.line(&markdown::to_text(markdown, TextStyle { width, ..style }));
        self.gap();
    }

    pub(super) fn error(&self, error: &Error) {
        self.end_progress();
        // There is nobody left to tell if this fails.
        _ = writeln!(io::stderr(), "{}", error.to_text(self.error_style()));
    }

    /// Reports something that went wrong outside any cell.
    pub(super) fn problem(&self, problem: &Diagnostic) {
        self.error(&Error::without_place(problem, self.lang()));
    }

    pub(super) fn warning(&self, problem: &Diagnostic) {
        self.error(&Error::without_place(problem, self.lang()).into_warning());
    }

    fn end_progress(&self) {
        if let Some(bar) = self.progress.take() {
            bar.finish_and_clear();
        }
    }
}

impl Host for Console {
    fn output(&self, output: Output) {
        match output {
            Output::Print(text) => self.line(&text),
            Output::Show(view) => self.view(&view),
        }
    }

    fn note(&self, line: &str) {
        self.end_progress();
        _ = writeln!(io::stderr(), "{line}");
    }

    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn interrupted(&self) -> bool {
        interrupt::is_requested()
    }

    fn memory_in_use(&self) -> usize {
        allocator::in_use()
    }

    fn stack_size(&self) -> usize {
        self.stack_size
    }

    fn entropy(&self) -> u64 {
        RandomState::new().hash_one(self.started)
    }

    fn progress(&self, fraction: Option<f64>) {
        if !io::stderr().is_terminal() {
            return;
        }
        let mut progress = self.progress.borrow_mut();
        let bar = progress.get_or_insert_with(|| ProgressBar::new(PROGRESS_STEPS));
        let template =
            if fraction.is_some() { "[{bar:24}] {percent}% {msg}" } else { "{spinner} {msg}" };
        let style = ProgressStyle::with_template(template).expect("the template is fixed");
        bar.set_style(style.progress_chars("=> ").tick_chars(r"-\|/ "));
        bar.set_message(
            self.lang().pick("working; Ctrl-C stops it", "計算中です。Ctrl-C で止められます"),
        );
        bar.set_position((fraction.unwrap_or(0.0) * PROGRESS_STEPS as f64) as u64);
        bar.tick();
    }

    fn import(&self, importer: Option<&str>, path: &str, lang: Lang) -> Result<Vec<Cell>, String> {
        files::import(importer, path).map_err(|reason| reason.get(lang).to_owned())
    }
}
