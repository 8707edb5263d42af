//! Turns an error into words for a beginner: what is wrong, where, and what to do.
//!
//! | An error as it travels | Is |
//! |---|---|
//! | `game::Error` | What went wrong in a game, with no words yet |
//! | `Diagnostic` | A message and a hint, in both languages |
//! | `Exception` | A `Diagnostic` on its way through rhai, with what is to blame |
//! | `Error` | What the reader sees: one language, and the marked line |
//! | `CommandError` | Why a front end's command failed: an `Error`, wrong usage or an interrupt |

mod command_error;
mod copies;
mod error;
mod habits;
mod misreadings;
mod names;
mod namespace;
mod notes;
mod parse;
mod stops;
mod unknown;
mod values;

use std::rc::Rc;

use rhai::EvalAltResult;

pub(crate) use self::command_error::CommandError;
pub(crate) use self::error::snippet;
pub use self::error::{Error, ErrorKind};
pub(crate) use self::misreadings::misreading;
pub(crate) use self::namespace::Namespace;
pub(crate) use self::notes::{Note, notes};
pub(crate) use self::parse::{is_meant_to_end, parse_error, unnoticed};
pub(crate) use self::stops::forbidden;
pub(crate) use self::unknown::did_you_mean;
pub(crate) use self::values::{
    blame, blamed_on_values, is_bad_index, is_overflow, own_words, says_nothing,
};
use crate::script::sandbox::exception::{Blame, Exception, SyntaxError};
use crate::script::sandbox::guard::Stop;
use crate::script::sandbox::source::{Place, Source};
use crate::script::sandbox::types;
use crate::view::{Lang, text};

pub(crate) fn syntax_error(error: &SyntaxError, lang: Lang) -> Error {
    Error::new(ErrorKind::Syntax, &error.diagnostic, error.place.as_slice(), lang)
}

/// Explains why the cell `source` ended early. A `stop` outranks whatever error it turned into.
pub(crate) fn run_error(
    error: &EvalAltResult,
    stop: Option<Stop>,
    namespace: &Namespace<'_>,
    source: &Rc<Source>,
) -> Error {
    let (error, outermost) = explained(error, stop, namespace, None);
    let outermost = outermost.filter(|place| Rc::ptr_eq(&place.source, source));
    error.reaching(Some(outermost.map_or(0, |place| place.span.start)))
}

/// Explains why a strategy made no move. `fallback` is the place if rhai knows of none.
pub(crate) fn move_error(
    error: &EvalAltResult,
    stop: Option<Stop>,
    namespace: &Namespace<'_>,
    fallback: Option<Place>,
) -> Error {
    explained(error, stop, namespace, fallback).0
}

/// The explanation, and the outermost place on the way to the error.
fn explained(
    error: &EvalAltResult,
    stop: Option<Stop>,
    namespace: &Namespace<'_>,
    fallback: Option<Place>,
) -> (Error, Option<Place>) {
    let (cause, mut places) = unwind(error, namespace);
    let is_move = fallback.is_some();
    if places.is_empty() || (is_move && stop.is_some()) {
        places = fallback.into_iter().collect();
    }
    let stop =
        stop.or(matches!(cause, EvalAltResult::ErrorStackOverflow(_)).then_some(Stop::Depth));
    let thrown = match cause {
        EvalAltResult::ErrorRuntime(value, _) => Some(value),
        _ => None,
    };
    let (kind, diagnostic) = if let Some(stop) = stop {
        let kind = match stop {
            Stop::Interrupted => ErrorKind::Interrupted,
            Stop::Forbidden(_) => ErrorKind::Runtime,
            _ => ErrorKind::Limit,
        };
        (kind, stops::explain(&stop, namespace, is_move))
    } else if let Some(in_import) = thrown.and_then(types::get::<SyntaxError>) {
        places.splice(..0, in_import.place);
        (ErrorKind::Runtime, in_import.diagnostic)
    } else if let Some(exception) = thrown.and_then(Exception::inside) {
        places.splice(..0, exception.places.iter().cloned());
        let kind =
            if exception.blame == Blame::Size { ErrorKind::Limit } else { ErrorKind::Runtime };
        (kind, exception.diagnostic.clone())
    } else {
        let diagnostic = blamed_on_values(cause, namespace.runtime);
        (
            ErrorKind::Runtime,
            diagnostic.unwrap_or_else(|| names::explain(cause, places.first(), namespace)),
        )
    };
    (Error::new(kind, &diagnostic, &places, namespace.runtime.lang.get()), places.pop())
}

/// The error inside all the calls, and the known places on the way to it, innermost first.
pub(crate) fn unwind<'e>(
    mut error: &'e EvalAltResult,
    namespace: &Namespace<'_>,
) -> (&'e EvalAltResult, Vec<Place>) {
    let sources = namespace.runtime.sources.borrow();
    let mut places = Vec::new();
    loop {
        places.extend(sources.place(error.position()));
        match error {
            EvalAltResult::ErrorInFunctionCall(.., inner, _)
            | EvalAltResult::ErrorInModule(_, inner, _) => error = inner,
            _ => break,
        }
    }
    places.reverse();
    (error, places)
}

/// What a cell ends with if rhai or Miyama itself panics.
pub(crate) fn panic() -> Exception {
    Exception::new(
        Blame::Code,
        text!("something broke inside Miyama", "Miyama の中で問題が起きました"),
    )
    .hint(text!(
        "This is not your mistake, and your variables are still here. Try writing it another way.",
        "あなたのまちがいではありません。変数は残っています。別の書き方をためしてください。"
    ))
}
