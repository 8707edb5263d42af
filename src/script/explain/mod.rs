//! Turns an error into words for a beginner: what is wrong, where, and what to do.

mod habits;
mod names;
mod parse;
mod scene;
mod stops;
mod values;

use std::rc::Rc;

use rhai::EvalAltResult;

pub(crate) use self::names::did_you_mean;
pub(crate) use self::parse::{parse_error, unnoticed};
pub(crate) use self::scene::Scene;
pub(crate) use self::stops::forbidden;
pub(crate) use self::values::{
    blamed_on_values, is_bad_index, is_overflow, own_words, says_nothing,
};
use super::compile::SyntaxError;
use super::fault::{Blame, Fault};
use super::guard::Stop;
use super::source::{Place, Source};
use super::{Error, ErrorKind, types};
use crate::view::{Lang, text};

pub(crate) fn syntax_error(error: &SyntaxError, lang: Lang) -> Error {
    Error::new(ErrorKind::Syntax, &error.problem, error.place.as_slice(), lang)
}

/// Explains why the cell `source` ended early. A `stop` outranks whatever error it turned into.
pub(crate) fn run_error(
    error: &EvalAltResult,
    stop: Option<Stop>,
    scene: &Scene<'_>,
    source: &Rc<Source>,
) -> Error {
    let (error, outermost) = explained(error, stop, scene, None);
    let outermost = outermost.filter(|place| Rc::ptr_eq(&place.source, source));
    error.reaching(Some(outermost.map_or(0, |place| place.span.start)))
}

/// Explains why a strategy made no move. `fallback` is the place if rhai knows of none.
pub(crate) fn move_error(
    error: &EvalAltResult,
    stop: Option<Stop>,
    scene: &Scene<'_>,
    fallback: Option<Place>,
) -> Error {
    explained(error, stop, scene, fallback).0
}

/// The explanation, and the outermost place on the way to the error.
fn explained(
    error: &EvalAltResult,
    stop: Option<Stop>,
    scene: &Scene<'_>,
    fallback: Option<Place>,
) -> (Error, Option<Place>) {
    let (cause, mut places) = unwind(error, scene);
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
    let (kind, problem) = if let Some(stop) = stop {
        let kind = match stop {
            Stop::Interrupted => ErrorKind::Interrupted,
            Stop::Forbidden(_) => ErrorKind::Runtime,
            _ => ErrorKind::Limit,
        };
        (kind, stops::explain(&stop, scene, is_move))
    } else if let Some(in_import) = thrown.and_then(types::get::<SyntaxError>) {
        places.splice(..0, in_import.place);
        (ErrorKind::Runtime, in_import.problem)
    } else if let Some(fault) = thrown.and_then(Fault::inside) {
        places.splice(..0, fault.places.iter().cloned());
        let kind = if fault.blame == Blame::Size { ErrorKind::Limit } else { ErrorKind::Runtime };
        (kind, fault.problem.clone())
    } else {
        let problem = blamed_on_values(cause, scene.runtime);
        (
            ErrorKind::Runtime,
            problem.unwrap_or_else(|| names::explain(cause, places.first(), scene)),
        )
    };
    (Error::new(kind, &problem, &places, scene.runtime.lang.get()), places.pop())
}

/// The error inside all the calls, and the known places on the way to it, innermost first.
pub(super) fn unwind<'e>(
    mut error: &'e EvalAltResult,
    scene: &Scene<'_>,
) -> (&'e EvalAltResult, Vec<Place>) {
    let sources = scene.runtime.sources.borrow();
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
pub(crate) fn panic() -> Fault {
    Fault::new(Blame::Code, text!("something broke inside Miyama", "Miyama の中で問題が起きました")).hint(text!(
        "This is not your mistake, and your variables are still here. Try writing it another way.",
        "あなたのまちがいではありません。変数は残っています。別の書き方をためしてください。"
    ))
}
