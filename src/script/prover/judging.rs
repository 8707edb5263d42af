//! Reading what a student's claim, strategy or family gives back.

use std::rc::Rc;

use rhai::Dynamic;

use crate::game::Position;
use crate::script::explain;
use crate::script::sandbox::callback::Callback;
use crate::script::sandbox::exception::{Blame, Exception};
use crate::script::sandbox::runtime::Runtime;
use crate::script::sandbox::{Outcome, types};
use crate::view::verdict::{Status, Verdict};
use crate::view::{Diagnostic, text};

/// The names of the numbers that a claim is about.
pub(crate) fn parameters(claim: &Callback<'_>, runtime: &Runtime) -> Outcome<Vec<String>> {
    let message = match &claim.parameter_lists(runtime)[..] {
        // A built-in has no parameter names.
        [] => return Ok(vec!["n".to_owned()]),
        [names] if !names.is_empty() => return Ok(names.clone()),
        [_] => {
            text!("this function has no parameter", "この関数には、数を受け取る文字がありません")
        }
        _ => text!("several functions have this name", "同じ名前の関数がいくつもあります"),
    };
    let hint = text!(
        "Name its numbers between bars: |a, b| …",
        "|a, b| … のように、| | の間に変数を書いてください。"
    );
    Err(Exception::new(Blame::Code, message).hint(hint).into())
}

/// What a student's function gave, or the error that counts against it.
pub(crate) type Answer<T> = Result<T, Diagnostic>;

/// For `check_up_to`, which says no more than "checked" and so may count a verdict that holds.
pub(super) fn truth_or_verdict(answer: &Dynamic) -> Outcome<bool> {
    match types::get::<Rc<Verdict>>(answer) {
        Some(verdict) if matches!(verdict.status, Status::Unknown) => {
            let message =
                text!("a verdict inside it is unknown", "中にある判定が「わからない」でした");
            Err(Exception::new(Blame::Undecided, message).into())
        }
        Some(verdict) => Ok(verdict.status.holds()),
        None => truth(answer),
    }
}

pub(super) fn truth(answer: &Dynamic) -> Outcome<bool> {
    answer.as_bool().map_err(|_| {
        let given = types::describe(answer);
        let message = text!(
            "a claim must give true or false, but this one gave {given}",
            "予想は true か false を返す必要がありますが、{given}を返しました"; given
        );
        let hint = if answer.is::<Rc<Verdict>>() {
            text!(
                "Put all the numbers in one claim, as in |a, b| …, or use exists(|m| …) inside it.",
                "|a, b| … のように、すべての数を1つの予想に入れるか、中で exists(|m| …) を使ってください。"
            )
        } else if answer.is_unit() {
            text!(
                "Every way through it must end in a comparison, as in |n| n + n == 2 * n. An `if` needs its `else`.",
                "|n| n + n == 2 * n のように、どの場合にも最後を比べる式にしてください。`if` には `else` も必要です。"
            )
        } else {
            text!(
                "End it with a comparison, as in |n| n + n == 2 * n.",
                "|n| n + n == 2 * n のように、最後を比べる式にしてください。"
            )
        };
        Exception::new(Blame::Code, message).hint(hint).into()
    })
}

/// Sorts out the errors that count against a claim or a strategy from those that end the check.
pub(crate) fn blame<T>(outcome: Outcome<T>, runtime: &Runtime) -> Outcome<Answer<T>> {
    // The student's own `try` may have swallowed a stop, and then the answer means nothing.
    runtime.guard.steps(1)?;
    let error = match outcome {
        Ok(value) => return Ok(Ok(value)),
        Err(error) => error,
    };
    let diagnostic = explain::blamed_on_values(&error, runtime);
    match (explain::blame(&error), diagnostic) {
        (Blame::Values | Blame::Index, Some(diagnostic)) => Ok(Err(diagnostic)),
        // Left as it is, `exit` would end the whole cell as if all were well.
        (Blame::Code, Some(diagnostic)) => Err(Exception::of(Blame::Code, diagnostic).into()),
        (Blame::Values | Blame::Index | Blame::Code, None)
        | (Blame::Overflow | Blame::Size | Blame::Undecided, _) => Err(error),
    }
}

fn as_position(value: &Dynamic) -> Option<Outcome<Position>> {
    let is_other_list = value.as_array_ref().is_ok_and(|items| !items.iter().all(Dynamic::is_int));
    types::as_position(value).filter(|_| !is_other_list)
}

/// The position that a strategy hands over.
pub(crate) fn answer(strategy: &mut Callback<'_>, position: &Position) -> Outcome<Position> {
    let answer = strategy.call([Dynamic::from(position.clone())])?;
    if types::is_empty_array(&answer) && position.rules().kind().own().is_some() {
        return Ok(position.with_heaps(&[]));
    }
    let handed = as_position(&answer).ok_or_else(|| {
        let given = types::describe(&answer);
        let message = text!(
            "at {position} the function gave {given}, not a position",
            "{position} で、関数が形ではなく{given}を返しました"; given
        );
        Exception::new(Blame::Values, message).hint(text!(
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
        let hint = if answer.is_array() {
            text!(
                "To prove several together, make an array of families, each with its own |n|: induction([|n| (2, 4*n, 4*n+2), |n| (2, 4*n+1, 4*n+3)])",
                "いくつかをまとめて証明するときは、それぞれに |n| をつけて [ ] で囲みます：induction([|n| (2, 4*n, 4*n+2), |n| (2, 4*n+1, 4*n+3)])"
            )
        } else {
            text!("For example: |n| (n, n)", "例：|n| (n, n)")
        };
        Exception::new(Blame::Code, message).hint(hint)
    })?
}
