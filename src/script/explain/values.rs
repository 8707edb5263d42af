//! Errors that depend on the numbers at hand: the same code may work for others.

use rhai::EvalAltResult;

use crate::script::compile::SyntaxError;
use crate::script::fault::{Blame, Fault};
use crate::script::format;
use crate::script::runtime::Runtime;
use crate::view::phrases::excerpt;
use crate::view::{Problem, Text, text};

/// What went wrong, if the values are to blame and not the code.
pub(crate) fn blamed_on_values(error: &EvalAltResult, runtime: &Runtime) -> Option<Problem> {
    Some(match error.unwrap_inner() {
        EvalAltResult::ErrorRuntime(value, _) if value.is::<SyntaxError>() => return None,
        EvalAltResult::ErrorRuntime(value, _) => match Fault::inside(value) {
            Some(fault) => {
                return matches!(fault.blame, Blame::Values | Blame::Index | Blame::Overflow)
                    .then(|| fault.problem.clone());
            }
            None if value.is_unit() => {
                Problem::new(text!("stopped by `throw`", "`throw` で止まりました"))
            }
            None if value.is_string() => {
                Problem::new(Text::same(own_words(&format::to_text(value, runtime))))
            }
            None => Problem::new(Text::same(format::brief(value, runtime))),
        },
        EvalAltResult::Exit(..) => Problem::new(text!(
            "`exit` ended it without an answer",
            "答えを出す前に `exit` で終わりました"
        )),
        EvalAltResult::ErrorArithmetic(message, _) => arithmetic(message),
        EvalAltResult::ErrorArrayBounds(len, index, _)
        | EvalAltResult::ErrorStringBounds(len, index, _)
        | EvalAltResult::ErrorBitFieldBounds(len, index, _) => {
            let hint = match len.checked_sub(1) {
                Some(last) => {
                    text!("The items are numbered 0 to {last}.", "番号は 0 から {last} までです。")
                }
                None => text!("It is empty.", "中身が1つもありません。"),
            };
            Problem::new(text!("there is no item number {index}", "{index}番の中身はありません"))
                .hint(hint)
        }
        _ => return None,
    })
}

fn blame_of(error: &EvalAltResult) -> Option<Blame> {
    match error.unwrap_inner() {
        EvalAltResult::ErrorRuntime(value, _) => Some(Fault::inside(value)?.blame),
        EvalAltResult::ErrorArithmetic(message, _) if is_too_large(message) => {
            Some(Blame::Overflow)
        }
        EvalAltResult::ErrorArrayBounds(..)
        | EvalAltResult::ErrorStringBounds(..)
        | EvalAltResult::ErrorBitFieldBounds(..) => Some(Blame::Index),
        _ => None,
    }
}

pub(crate) fn is_overflow(error: &EvalAltResult) -> bool {
    blame_of(error) == Some(Blame::Overflow)
}

pub(crate) fn is_bad_index(error: &EvalAltResult) -> bool {
    blame_of(error) == Some(Blame::Index)
}

/// Rhai has one message for a remainder by zero and for one that overflows.
fn is_too_large(message: &str) -> bool {
    message.contains("overflow") && !(message.contains("by zero") && message.ends_with(" 0"))
}

/// Whether the error shows only that the work was too much, or could not be decided.
pub(crate) fn says_nothing(error: &EvalAltResult) -> bool {
    matches!(blame_of(error), Some(Blame::Size | Blame::Undecided))
}

/// A script's own message, which may be long but not endless.
pub(crate) fn own_words(words: &str) -> String {
    words.chars().take(5_000).collect()
}

/// Rhai says what happened only in an English sentence, which ends with the sum after a colon.
fn arithmetic(message: &str) -> Problem {
    let sum = excerpt(message.split_once(": ").map_or("", |(_, sum)| sum));
    let (message, hint) = if sum.ends_with(" 0") && message.contains("by zero") {
        (
            text!("cannot divide by zero: {sum}", "0 でわることはできません：{sum}"),
            text!("Test for 0 before dividing.", "わる前に、0 かどうかを調べてください。"),
        )
    } else if is_too_large(message) {
        let (min, max) = (i64::MIN, i64::MAX);
        (
            text!("the answer is too large", "計算の答えが大きすぎます"),
            text!(
                "Whole numbers go from {min} to {max}.",
                "使える整数は {min} から {max} までです。"
            ),
        )
    } else if message.contains("negative power") {
        (
            text!(
                "a whole number cannot have a negative power: {sum}",
                "整数のマイナス乗は計算できません：{sum}"
            ),
            text!("Use a decimal, as in 2.0 ** -1.", "2.0 ** -1 のように、小数を使ってください。"),
        )
    } else if message.contains("step") {
        (
            text!("a range cannot go in steps of 0", "0 ずつ進むはんいは作れません"),
            text!("For example: range(0, 10, 2)", "例：range(0, 10, 2)"),
        )
    } else if message.contains("parsing") {
        let given = excerpt(message.split('\'').nth(1).unwrap_or_default());
        (
            text!("\"{given}\" cannot be read as a number", "\"{given}\" は数として読めません"),
            text!("Use the digits 0 to 9 only.", "半角の数字だけで書いてください。"),
        )
    } else {
        (
            text!("this cannot be calculated", "この計算はできません"),
            text!(
                "Print the numbers that go into it, and look.",
                "計算に使っている数を print で表示して、確かめてください。"
            ),
        )
    };
    Problem::new(message).hint(hint)
}
