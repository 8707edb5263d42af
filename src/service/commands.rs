//! The REPL's commands that also make sense in a notebook's cell.

use crate::game::parse::ascii_twin;
use crate::script::lab::Challenge;
use crate::script::{Session, builtins};
use crate::view::phrases::excerpt;
use crate::view::{Problem, View, text};

/// What is left for the front end to do.
pub(crate) enum Command {
    Show(View),
    Reset,
    Play(Challenge),
}

/// Whether a cell is a command such as `:play`, which only a front end can run.
pub(crate) fn is_command(code: &str) -> bool {
    code.trim_start().starts_with([':', '：'])
}

pub(crate) fn read(code: &str, session: &Session) -> Result<Command, Problem> {
    let line = code.trim();
    let (word, operand) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    match &*word.chars().map(ascii_twin).collect::<String>() {
        ":help" => session
            .help(operand)
            .map(Command::Show)
            .ok_or_else(|| builtins::no_help(&excerpt(operand)).problem),
        ":vars" => Ok(Command::Show(session.variables())),
        ":reset" => Ok(Command::Reset),
        ":play" => Challenge::parse(operand).map(Command::Play),
        other => {
            let other = excerpt(other);
            Err(Problem::new(text!(
                "there is no command {other} here",
                "ここには {other} というコマンドはありません"
            ))
            .hint(text!(
                "In a notebook there are :play, :help, :vars and :reset.",
                "ノートで使えるのは、:play、:help、:vars、:reset です。"
            )))
        }
    }
}
