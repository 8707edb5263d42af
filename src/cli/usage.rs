//! Wrong usage, in the reader's language. Clap speaks only English.

use std::error::Error;
use std::io::Write;
use std::path::Path;

use clap::error::{ContextKind, ErrorKind};

use super::{Status, arguments};
use crate::script::explain::did_you_mean;
use crate::view::{Diagnostic, Lang, text};

/// Prints help, the version or a usage error.
pub(super) fn report(error: &clap::Error, lang: Lang) -> Status {
    // There is nobody left to tell if this cannot be printed.
    if error.use_stderr() && lang == Lang::Ja {
        _ = writeln!(std::io::stderr(), "{}", in_japanese(error));
    } else {
        _ = error.print();
    }
    if error.use_stderr() { Status::Usage } else { Status::Success }
}

fn in_japanese(error: &clap::Error) -> String {
    let part = |kind| error.get(kind).map(ToString::to_string).filter(|part| !part.is_empty());
    let argument = part(ContextKind::InvalidArg).unwrap_or_default();
    let message = match (error.kind(), part(ContextKind::InvalidValue)) {
        (ErrorKind::MissingRequiredArgument, _) | (ErrorKind::InvalidValue, None) => {
            format!("{argument} の値がぬけています")
        }
        (ErrorKind::InvalidValue | ErrorKind::ValueValidation, Some(value)) => {
            format!("{argument} に「{value}」は使えません")
        }
        (ErrorKind::ArgumentConflict, _) => {
            format!(
                "{argument} と {} は、いっしょに使えません",
                part(ContextKind::PriorArg).unwrap_or_default()
            )
        }
        (ErrorKind::MissingSubcommand, _) => {
            "このあとに、install などのコマンドが必要です".to_owned()
        }
        (ErrorKind::InvalidUtf8, _) => "読めない文字が入っています".to_owned(),
        (ErrorKind::InvalidSubcommand, _) => {
            format!(
                "「{}」というコマンドはありません",
                part(ContextKind::InvalidSubcommand).unwrap_or_default()
            )
        }
        _ => format!("「{argument}」は、ここでは使えません"),
    };
    let hint = (error.source().map(|reason| format!("{reason}。")))
        .or_else(|| {
            part(ContextKind::ValidValue).map(|values| format!("使えるのは {values} です。"))
        })
        .or_else(|| part(ContextKind::SuggestedArg).map(|name| format!("{name} のことですか。")))
        .unwrap_or_default();
    format!("エラー: {message}\n  ヒント: {hint}使い方は miyama --help で見られます。")
}

/// `miyama FILE` runs a file, so a misspelt command looks like a missing one.
pub(super) fn check_not_a_misspelt_command(word: &Path, lang: Lang) -> Result<(), Diagnostic> {
    let name = word.to_string_lossy();
    if word.exists() || name.contains(['.', '/', '\\']) || name == "-" {
        return Ok(());
    }
    let command = arguments::command(lang);
    let names = command.get_subcommands().map(|command| command.get_name().to_owned());
    let list =
        text!("miyama --help lists the commands.", "コマンドの一覧は miyama --help で見られます。");
    let message = text!(
        "there is no command or file called `{name}`",
        "`{name}` というコマンドやファイルはありません"
    );
    Err(Diagnostic::new(message).hint(did_you_mean(&name, names).unwrap_or(list)))
}
