//! What the line editor does while the student types: completes, hints, colours and waits.

use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;

use rustyline::Context;
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::{ValidationContext, ValidationResult, Validator};

use crate::cli::{highlight, report};
use crate::notebook::is_command;
use crate::script::{Completeness, Session, syntax};
use crate::service::commands::{self, COMMANDS, Operand};
use crate::view::{Text, TextStyle, Tone, text};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Code,
    /// Code, with the report waiting to go on.
    Tour,
    Game,
}

pub(super) struct Helper {
    session: Rc<RefCell<Session>>,
    style: TextStyle,
    pub(super) mode: Mode,
    /// The text being edited. Rustyline does not give it back after Ctrl-C.
    pub(super) typed: RefCell<String>,
}

impl Helper {
    pub(super) fn new(session: Rc<RefCell<Session>>, style: TextStyle) -> Self {
        Self { session, style, mode: Mode::Code, typed: RefCell::default() }
    }

    fn advice(&self, line: &str) -> Option<Text> {
        let session = self.session.borrow();
        if line.is_empty() || self.mode == Mode::Game {
            return (self.mode == Mode::Tour).then(|| {
                text!(
                    "Enter goes on, or type your own code",
                    "Enter で次へ。自分で何か打ってもかまいません"
                )
            });
        }
        if is_command(line) {
            return commands::find(line.trim().strip_prefix(':')?)
                .map(|command| Text::same(format!("  {}", command.form())));
        }
        if !line.ends_with('\n') {
            return session.signature_hint(line).map(|forms| Text::same(format!("  {forms}")));
        }
        let tokens = syntax::code_tokens(line);
        Some(match syntax::open_brackets(&tokens).last().map(|&open| tokens[open].closer()) {
            Some(closer) => text!(
                "go on, and close with {closer} (Ctrl-C gives up)",
                "続きを書いて {closer} で閉じます（やめるなら Ctrl-C）"
            ),
            None => text!("go on (Ctrl-C gives up)", "続きを書きます（やめるなら Ctrl-C）"),
        })
    }
}

impl rustyline::Helper for Helper {}

impl Completer for Helper {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let before = &line[..cursor];
        let offer = |start: usize, names: Vec<String>| {
            Ok((
                start,
                names
                    .into_iter()
                    .map(|name| Pair { display: name.clone(), replacement: name })
                    .collect(),
            ))
        };
        let matching = |start: usize, names: Vec<String>| {
            offer(
                start,
                names.into_iter().filter(|name| name.starts_with(&before[start..])).collect(),
            )
        };
        if self.mode == Mode::Game {
            return matching(0, ["hint", "quit", "undo"].map(String::from).into());
        }
        if before.rsplit('\n').next().is_some_and(|last| last.trim().is_empty()) {
            return offer(cursor, vec!["    ".to_owned()]);
        }
        let command = before.strip_prefix(':');
        if command.is_some_and(|rest| !rest.contains(' ')) {
            return matching(1, COMMANDS.iter().map(|command| command.name.to_owned()).collect());
        }
        let command = command.and_then(|rest| commands::find(rest.split(' ').next()?));
        match command.map(|command| command.operand) {
            Some(Operand::File) => FilenameCompleter::new().complete_path(line, cursor),
            Some(Operand::Step) => {
                let start = before.rfind(' ').map_or(0, |space| space + 1);
                if before[start..].chars().next().is_none_or(|first| first.is_ascii_digit()) {
                    matching(start, report::step_names())
                } else {
                    FilenameCompleter::new().complete_path(line, cursor)
                }
            }
            _ => {
                let completion = self.session.borrow().complete(line, cursor);
                offer(completion.start, completion.candidates)
            }
        }
    }
}

/// A hint to read, which the right arrow does not insert.
pub(super) struct Advice(String);

impl Hint for Advice {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Helper {
    type Hint = Advice;

    fn hint(&self, line: &str, cursor: usize, _: &Context<'_>) -> Option<Advice> {
        line.clone_into(&mut self.typed.borrow_mut());
        let advice = self.advice(line).filter(|_| cursor == line.len())?;
        Some(Advice(advice.get(self.session.borrow().lang()).to_owned()))
    }
}

impl Highlighter for Helper {
    fn highlight<'l>(&self, line: &'l str, _: usize) -> Cow<'l, str> {
        if is_command(line) { line.into() } else { highlight::code(line, self.style).into() }
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        self.style.paint(Tone::Muted.style(), hint).into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        kind != CmdKind::MoveCursor
    }
}

impl Validator for Helper {
    fn validate(&self, context: &mut ValidationContext<'_>) -> rustyline::Result<ValidationResult> {
        let entry = context.input();
        let is_open = self.mode != Mode::Game
            && !is_command(entry)
            && self.session.borrow().is_complete(entry) == Completeness::Incomplete;
        Ok(if is_open { ValidationResult::Incomplete } else { ValidationResult::Valid(None) })
    }
}
