//! Reading what a student's claim, strategy or family gives back.

use std::rc::Rc;

use rhai::Dynamic;

use super::callback::Callback;
use super::fault::{Blame, Fault};
use super::runtime::Runtime;
use super::{Outcome, explain, types};
use crate::game::Position;
use crate::view::verdict::{Status, Verdict};
use crate::view::{Problem, text};

/// The names of the numbers that a claim is about.
pub(crate) fn parameters(claim: &Callback<'_>, runtime: &Runtime) -> Outcome<Vec<String>> {
    let message = match &claim.parameter_lists(runtime)[..] {
        // A built-in has no parameter names.
        [] => return Ok(vec!["n".to_owned()]),
        [names] if !names.is_empty() => return Ok(names.clone()),
        [_] => text!("this function has no parameter", "この関数には引数がありません"),
        _ => text!("several functions have this name", "同じ名前の関数がいくつもあります"),
    };
    let hint = text!(
        "Name its numbers between bars: |a, b| …",
        "|a, b| … のように、| | の間に変数を書いてください。"
    );
    Err(Fault::new(Blame::Code, message).hint(hint).into())
}

pub(crate) fn truth(answer: &Dynamic) -> Outcome<bool> {
    if let Some(verdict) = types::get::<Rc<Verdict>>(answer) {
        let unknown = || {
            Fault::new(
                Blame::Undecided,
                text!("a verdict inside it is unknown", "中にある判定が「わからない」でした"),
            )
        };
        return if verdict.status == Status::Unknown {
            Err(unknown().into())
        } else {
            Ok(verdict.status.holds())
        };
    }
    answer.as_bool().map_err(|_| {
        let given = types::describe(answer);
        let message = text!(
            "a claim must give true or false, but this one gave {given}",
            "予想は true か false を返す必要がありますが、{given}を返しました"; given
        );
        let hint = text!(
            "End it with a comparison, as in |n| n + n == 2 * n.",
            "|n| n + n == 2 * n のように、最後を比べる式にしてください。"
        );
        Fault::new(Blame::Code, message).hint(hint).into()
    })
}

/// Sorts out the errors that count against a claim or a strategy from those that end the check.
pub(crate) fn blame<T>(outcome: Outcome<T>, runtime: &Runtime) -> Outcome<Result<T, Problem>> {
    // The student's own `try` may have swallowed a stop, and then the answer means nothing.
    runtime.guard.steps(1)?;
    match outcome {
        Ok(value) => Ok(Ok(value)),
        Err(error) => explain::blamed_on_values(&error, runtime).map(Err).ok_or(error),
    }
}

fn as_position(value: &Dynamic) -> Option<Outcome<Position>> {
    let is_other_list = value.as_array_ref().is_ok_and(|items| !items.iter().all(Dynamic::is_int));
    types::as_position(value).filter(|_| !is_other_list)
}

/// The position that a strategy hands over.
pub(crate) fn answer(strategy: &mut Callback<'_>, position: &Position) -> Outcome<Position> {
    let answer = strategy.call([Dynamic::from(position.clone())])?;
    let handed = as_position(&answer).ok_or_else(|| {
        let given = types::describe(&answer);
        let message = text!(
            "at {position} the function gave {given}, not a position",
            "{position} で、関数が形ではなく{given}を返しました"; given
        );
        Fault::new(Blame::Values, message).hint(text!(
            "Every way through it must end in the position to hand over, such as p.take(0, 1).",
            "どの場合にも、p.take(0, 1) のような「渡す形」を最後に書いてください。"
        ))
    })??;
    Ok(position.with_heaps(handed.heaps()))
}

/// The position that a family has for these parameters.
pub(crate) fn member(family: &mut Callback<'_>, parameters: &[i64]) -> Outcome<Position> {
    let answer = family.call(parameters.iter().copied().map(Dynamic::from))?;
    as_position(&answer).ok_or_else(|| {
        let given = types::describe(&answer);
        let message = text!(
            "a family must give a position, but this one gave {given}",
            "この関数は形を返す必要がありますが、{given}を返しました"; given
        );
        Fault::new(Blame::Code, message).hint(text!("For example: |n| (n, n)", "例：|n| (n, n)"))
    })?
}
