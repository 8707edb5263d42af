//! The line editor, and the history that outlives a session.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustyline::config::{Behavior, ColorMode, CompletionType, Config};
use rustyline::error::ReadlineError;
use rustyline::history::{FileHistory, History};

use super::helper::{Helper, Mode};
use crate::cli::console::Console;
use crate::cli::files;
use crate::script::Session;
use crate::view::{Diagnostic, Text, Tone, text};

const PROMPT: &str = "miyama> ";
const HISTORY_ENTRIES: usize = 10_000;

#[derive(PartialEq, Eq)]
pub(super) enum Input {
    Entry(String),
    /// Ctrl-C during a game. Otherwise it only clears the line.
    Interrupt,
    End,
}

pub(super) struct Editor {
    editor: rustyline::Editor<Helper, FileHistory>,
    console: Rc<Console>,
    /// `None` once the file has proved unusable, which leaves it as it is.
    history_file: Option<PathBuf>,
}

impl Editor {
    pub(super) fn new(console: &Rc<Console>, session: &Rc<RefCell<Session>>) -> Option<Self> {
        let config = Config::builder()
            .max_history_size(HISTORY_ENTRIES)
            .ok()?
            .behavior(Behavior::PreferTerm)
            .completion_type(CompletionType::List)
            .color_mode(if console.style().color { ColorMode::Forced } else { ColorMode::Disabled })
            .build();
        let mut editor = rustyline::Editor::with_config(config).ok()?;
        editor.set_helper(Some(Helper::new(Rc::clone(session), console.style())));
        let history_file = dirs::data_dir().map(|folder| folder.join("miyama").join("history.txt"));
        let mut editor = Self { editor, console: Rc::clone(console), history_file };
        editor.with_history_file(|editor, file| {
            fs::create_dir_all(file.with_file_name(""))?;
            if file.exists() { editor.load_history(file) } else { Ok(()) }
        });
        Some(editor)
    }

    pub(super) fn read(&mut self, mode: Mode) -> Input {
        self.editor.helper_mut().into_iter().for_each(|helper| helper.mode = mode);
        let prompt = if mode == Mode::Game {
            self.console.lang().pick("Your move> ", "あなたの番> ")
        } else {
            PROMPT
        };
        loop {
            self.console.before_prompt();
            match self.editor.readline(prompt) {
                Ok(entry) if mode == Mode::Game => return Input::Entry(entry),
                Ok(entry) => {
                    self.remember(&entry);
                    return Input::Entry(entry);
                }
                Err(ReadlineError::Interrupted) if mode == Mode::Game => return Input::Interrupt,
                Err(ReadlineError::Interrupted) => {
                    let typed =
                        self.editor.helper().map(|helper| helper.typed.take()).unwrap_or_default();
                    self.remember(&typed);
                    self.console.say(Tone::Muted, &after_ctrl_c(&typed));
                }
                Err(ReadlineError::Io(error)) if error.kind() == ErrorKind::InvalidData => {
                    let typed =
                        self.editor.helper().map(|helper| helper.typed.take()).unwrap_or_default();
                    self.remember(&typed);
                    let message =
                        text!("that was not text in UTF-8", "UTF-8 ではない文字が入力されました");
                    let hint = text!(
                        "Set the terminal's encoding to UTF-8.",
                        "ターミナルの文字コードを UTF-8 にしてください。"
                    );
                    self.console.problem(&Diagnostic::new(message).hint(hint));
                }
                Err(_) => return Input::End,
            }
        }
    }

    /// Writes at once, so that a closed window loses nothing and two windows keep each other's.
    fn remember(&mut self, entry: &str) {
        if !entry.trim().is_empty() && self.editor.add_history_entry(entry).unwrap_or(false) {
            self.with_history_file(|_, file| Ok(add_to_history(file, entry)?));
        }
    }

    fn with_history_file(
        &mut self,
        work: impl FnOnce(
            &mut rustyline::Editor<Helper, FileHistory>,
            &PathBuf,
        ) -> rustyline::Result<()>,
    ) {
        let Some(file) = &self.history_file else { return };
        let Err(error) = work(&mut self.editor, file) else { return };
        let name = file.display();
        let notice =
            text!("The history cannot be kept in {name}.", "入力の記録を {name} に残せません。");
        let reason = match &error {
            ReadlineError::Io(error) => files::reason(error),
            other => Text::same(other),
        };
        self.console.say(Tone::Muted, &notice.then(&reason));
        self.history_file = None;
    }
}

/// Rustyline's own `append` empties the file before it writes it again.
fn add_to_history(file: &Path, entry: &str) -> io::Result<()> {
    let io_error = |error| match error {
        ReadlineError::Io(error) => error,
        other => io::Error::other(other),
    };
    // Two sessions take turns. The lock is on a file of its own, since the history's gets replaced.
    let turn = File::create(file.with_extension("lock"))?;
    turn.lock()?;
    let mut history = FileHistory::new();
    history.set_max_len(HISTORY_ENTRIES).map_err(io_error)?;
    if file.exists() {
        history.load(file).map_err(io_error)?;
    }
    if history.add(entry).map_err(io_error)? {
        files::replace_with(file, |draft| history.save(draft).map_err(io_error))?;
    }
    Ok(())
}

fn after_ctrl_c(typed: &str) -> Text {
    if typed.trim().is_empty() {
        text!("To leave, type :quit", "終わるときは :quit と打ちます。")
    } else {
        text!(
            "Not run. The up arrow brings it back.",
            "実行せずにやめました。↑キーで呼びもどせます。"
        )
    }
}
