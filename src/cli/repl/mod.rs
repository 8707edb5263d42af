//! The REPL: reads cells and commands, from a terminal or a pipe.

mod commands;
mod editor;
mod helper;
mod journal;
mod lines;
mod piped;
mod signpost;
mod tour;

use std::cell::RefCell;
use std::io::{self, IsTerminal};
use std::rc::Rc;

use self::editor::{Editor, Input};
use self::helper::Mode;
use self::journal::Journal;
use self::lines::Lines;
use self::piped::Pipe;
use self::tour::Tour;
use super::console::Console;
use super::{Status, interrupt, play};
use crate::lab::{Duel, Said};
use crate::script::{Cell, Session};
use crate::service::commands::read_in_repl;
use crate::view::{Diagnostic, Tone, View, text};

struct Repl {
    console: Rc<Console>,
    /// Shared with the line editor, which completes from it.
    session: Rc<RefCell<Session>>,
    journal: Journal,
    tour: Tour,
    /// While a game is on, every line is a move.
    duel: Option<Duel>,
    is_one_game: bool,
    is_interactive: bool,
    is_over: bool,
    /// The worst outcome so far.
    status: Status,
}

pub(super) fn run(console: &Rc<Console>) -> Status {
    Repl::new(console).read_input()
}

/// `miyama play`: a REPL that is one game and nothing else.
pub(super) fn play(console: &Rc<Console>, (duel, opening): (Duel, Vec<Said>)) -> Status {
    let mut repl = Repl { is_one_game: true, ..Repl::new(console) };
    repl.go_on_with(duel, &opening);
    repl.read_input()
}

impl Repl {
    fn new(console: &Rc<Console>) -> Self {
        Self {
            console: Rc::clone(console),
            session: Rc::new(RefCell::new(console.session())),
            journal: Journal::default(),
            tour: Tour::default(),
            duel: None,
            is_one_game: false,
            is_interactive: false,
            is_over: false,
            status: Status::Success,
        }
    }

    fn read_input(&mut self) -> Status {
        match io::stdin().is_terminal().then(|| Editor::new(&self.console, &self.session)).flatten()
        {
            Some(editor) => self.converse(editor),
            None => self.read_pipe(),
        }
        self.hear_move("quit");
        if self.is_interactive && !self.is_one_game { Status::Success } else { self.status }
    }

    fn converse(&mut self, mut editor: Editor) {
        self.is_interactive = true;
        interrupt::never_exit();
        if !self.is_one_game {
            self.greet();
        }
        while !self.is_over {
            self.status = Status::Success;
            let entry = match (editor.read(self.mode()), &self.duel) {
                (Input::Entry(entry), _) => entry,
                (Input::End, None) => break,
                (input, _) => {
                    self.hear_move("quit");
                    self.status = if input == Input::Interrupt {
                        Status::Interrupted
                    } else {
                        Status::Success
                    };
                    continue;
                }
            };
            if entry.trim().is_empty() && self.duel.is_none() {
                self.next_in_tour();
            }
            let mut lines = Lines::of_entry(&entry, &self.session.borrow(), self.duel.is_none());
            self.work_through(&mut lines, true);
        }
    }

    fn mode(&self) -> Mode {
        match self.duel {
            Some(_) => Mode::Game,
            None if self.tour.is_under_way() => Mode::Tour,
            None => Mode::Code,
        }
    }

    fn hear_move(&mut self, line: &str) {
        if let Some(mut duel) = self.duel.take() {
            let said = self.console.catching(|| duel.hear(line));
            self.go_on_with(duel, &said);
        }
    }

    fn go_on_with(&mut self, duel: Duel, said: &[Said]) {
        play::tell(&self.console, said);
        for said in said {
            if let Said::Error(error) = said
                && !error.is_warning()
            {
                self.status = self.status.max(error.into());
            }
        }
        self.is_over = duel.is_over() && self.is_one_game;
        self.duel = Some(duel).filter(|duel| !duel.is_over());
    }

    fn read_pipe(&mut self) {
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
    }

    fn work_through(&mut self, lines: &mut Lines, is_at_end: bool) {
        // Ctrl-C also drops the rest of a paste, which stays in the history.
        while !(self.is_over || self.is_interactive && self.status == Status::Interrupted) {
            if self.duel.is_some() {
                let Some(line) = lines.next_line() else { break };
                self.hear_move(&line);
                continue;
            }
            let Some(entry) = lines.next_entry(&self.session.borrow(), is_at_end) else { break };
            let command = read_in_repl(&entry, &self.session.borrow());
            match command {
                Some(command) => command
                    .and_then(|action| commands::perform(self, action))
                    .unwrap_or_else(|problem| self.fail(&problem)),
                None => _ = self.run_cell(&Cell::new(&entry)),
            }
        }
    }

    /// Returns whether the cell ran to its end.
    fn run_cell(&mut self, cell: &Cell) -> bool {
        let session = &mut self.session.borrow_mut();
        let error = self.console.run_quietly(session, cell).err();
        if let Some(error) = &error {
            self.console.error(&signpost::to_report(error.clone(), cell, session));
        }
        self.journal.record(cell, error.as_ref(), session.seed_if_used());
        self.status = error.iter().map(Status::from).fold(self.status, Status::max);
        error.is_none()
    }

    fn fail(&mut self, problem: &Diagnostic) {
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
            (":play", text!("play against the father", "お父さんと対戦する")),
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
