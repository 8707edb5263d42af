//! The REPL: reads cells and commands, from a terminal or a pipe.

mod commands;
mod editor;
mod helper;
mod journal;
mod lines;
mod piped;
mod tour;

use std::cell::RefCell;
use std::io::{self, IsTerminal};
use std::rc::Rc;

use self::editor::Editor;
use self::journal::Journal;
use self::lines::Lines;
use self::piped::Pipe;
use self::tour::Tour;
use super::console::Console;
use super::{Status, interrupt};
use crate::script::{Cell, Session};
use crate::view::{Problem, Tone, View, text};

struct Repl {
    console: Rc<Console>,
    /// Shared with the line editor, which completes from it.
    session: Rc<RefCell<Session>>,
    journal: Journal,
    tour: Tour,
    is_interactive: bool,
    is_over: bool,
    /// The worst outcome so far.
    status: Status,
}

pub(super) fn run(console: &Rc<Console>) -> Status {
    let mut repl = Repl {
        console: Rc::clone(console),
        session: Rc::new(RefCell::new(console.session())),
        journal: Journal::default(),
        tour: Tour::default(),
        is_interactive: false,
        is_over: false,
        status: Status::Success,
    };
    match io::stdin().is_terminal().then(|| Editor::new(console, &repl.session)).flatten() {
        Some(editor) => repl.converse(editor),
        None => repl.read_pipe(),
    }
}

impl Repl {
    fn converse(&mut self, mut editor: Editor) -> Status {
        self.is_interactive = true;
        interrupt::never_exit();
        self.greet();
        while !self.is_over
            && let Some(entry) = editor.read(self.tour.is_under_way())
        {
            if entry.trim().is_empty() {
                self.next_in_tour();
            }
            self.status = Status::Success;
            let mut lines = Lines::of_entry(&entry, &self.session.borrow());
            self.work_through(&mut lines, true);
        }
        Status::Success
    }

    fn read_pipe(&mut self) -> Status {
        let (mut pipe, mut lines) = (Pipe::new(), Lines::default());
        let mut is_at_end = false;
        while !self.is_over && !is_at_end {
            match pipe.read() {
                Some(Ok(text)) => lines.add(&text),
                Some(Err(problem)) => self.fail(&problem),
                None => is_at_end = true,
            }
            // What has already arrived may begin with `else`, but waiting for more could hang.
            if is_at_end || !pipe.has_whole_line() {
                self.work_through(&mut lines, is_at_end);
            }
        }
        self.status
    }

    fn work_through(&mut self, lines: &mut Lines, is_at_end: bool) {
        // Ctrl-C also drops the rest of a paste, which stays in the history.
        while !(self.is_over || self.is_interactive && self.status == Status::Interrupted) {
            let Some(entry) = lines.next_entry(&self.session.borrow(), is_at_end) else { break };
            let command = commands::parse(&entry, &self.session.borrow());
            match command {
                Some(command) => command
                    .and_then(|command| command.run(self))
                    .unwrap_or_else(|problem| self.fail(&problem)),
                None => _ = self.run_cell(&Cell::new(&entry)),
            }
        }
    }

    /// Returns whether the cell ran to its end.
    fn run_cell(&mut self, cell: &Cell) -> bool {
        let session = &mut self.session.borrow_mut();
        let error = self.console.run(session, cell).err();
        self.journal.record(cell, error.as_ref(), session.seed_if_used());
        self.status = error.iter().map(Status::from).fold(self.status, Status::max);
        error.is_none()
    }

    fn fail(&mut self, problem: &Problem) {
        self.console.problem(problem);
        self.status = self.status.max(Status::Failure);
    }

    fn greet(&self) {
        let lang = self.console.lang();
        let version = env!("CARGO_PKG_VERSION");
        let title = text!(
            "Miyama {version}: find the secret of three-heap Nim",
            "Miyama {version}：三山くずしのひみつを見つけよう"
        );
        let invitation = text!(
            "Type one of these and press Enter:",
            "どれかを打って、Enter キーをおしてみましょう。"
        );
        let ideas = [
            (
                "moves((1,2,3))",
                text!("every move from heaps of 1, 2 and 3", "1個・2個・3個の山から打てる手を見る"),
            ),
            (":report", text!("follow the twins' discovery", "ふたごの発見を、少しずつたどる")),
            (":help", text!("see what else there is", "ほかにできることを見る")),
            (":quit", text!("leave", "終わる")),
        ];
        let view = View::new()
            .paragraph(Tone::Strong, title.get(lang))
            .paragraph(Tone::Plain, invitation.get(lang));
        let idea = |view: View, (code, what): &(&str, crate::view::Text)| {
            view.verbatim(Tone::Plain, format!("  {code:<16}{}", what.get(lang)))
        };
        self.console.view(&ideas.iter().fold(view, idea));
    }
}
