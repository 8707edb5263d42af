//! Errors that depend on the numbers at hand: the same code may work for others.

use rhai::EvalAltResult;

use crate::script::sandbox::exception::{Blame, Exception, SyntaxError};
use crate::script::sandbox::format;
use crate::script::sandbox::runtime::Runtime;
use crate::view::phrases::excerpt;
use crate::view::{Diagnostic, Text, text};

/// What went wrong, if the values are to blame and not the code.
pub(crate) fn blamed_on_values(error: &EvalAltResult, runtime: &Runtime) -> Option<Diagnostic> {
    Some(match error.unwrap_inner() {
        EvalAltResult::ErrorRuntime(value, _) if value.is::<SyntaxError>() => return None,
        EvalAltResult::ErrorRuntime(value, _) => match Exception::inside(value) {
            Some(exception) => {
                return matches!(exception.blame, Blame::Values | Blame::Index | Blame::Overflow)
                    .then(|| exception.diagnostic.clone());
            }
            None if value.is_unit() => {
                Diagnostic::new(text!("stopped by `throw`", "`throw` で止まりました"))
            }
            None if value.is_string() => {
                Diagnostic::new(Text::same(own_words(&format::to_text(value, runtime))))
            }
            None => Diagnostic::new(Text::same(format::brief(value, runtime))),
        },
        EvalAltResult::Exit(..) => Diagnostic::new(text!(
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
                None => text!(
                    "It is empty. A list grows with push.",
                    "中身が1つもありません。リストに加えるときは push を使います。"
                ),
            };
            Diagnostic::new(text!("there is no item number {index}", "{index}番の中身はありません"))
                .hint(hint)
        }
        _ => return None,
    })
}

/// What an error says about the code that raised it.
pub(crate) fn blame(error: &EvalAltResult) -> Blame {
    match error.unwrap_inner() {
        EvalAltResult::ErrorRuntime(value, _) if value.is::<SyntaxError>() => Blame::Code,
        EvalAltResult::ErrorRuntime(value, _) => {
            Exception::inside(value).map_or(Blame::Values, |exception| exception.blame)
        }
        EvalAltResult::ErrorArithmetic(message, _) => match Sum::of(message) {
            Sum::ByZero | Sum::NegativePower | Sum::ZeroStep | Sum::Unreadable => Blame::Values,
            Sum::TooLarge | Sum::Other => Blame::Overflow,
        },
        EvalAltResult::ErrorArrayBounds(..) | EvalAltResult::ErrorStringBounds(..) => Blame::Index,
        // A number of mathematics has more than 64 digits.
        EvalAltResult::ErrorBitFieldBounds(..) => Blame::Overflow,
        _ => Blame::Code,
    }
}

pub(crate) fn is_overflow(error: &EvalAltResult) -> bool {
    blame(error) == Blame::Overflow
}

pub(crate) fn is_bad_index(error: &EvalAltResult) -> bool {
    blame(error) == Blame::Index
}

/// Whether the error shows only that the work was too much, or could not be decided.
pub(crate) fn says_nothing(error: &EvalAltResult) -> bool {
    matches!(blame(error), Blame::Size | Blame::Undecided | Blame::Overflow)
}

/// How a sum went wrong. Rhai has one type of error for all of these, and tells them apart only in
/// an English sentence. So only the sentences that we know can make a counterexample.
enum Sum {
    ByZero,
    NegativePower,
    ZeroStep,
    Unreadable,
    TooLarge,
    Other,
}

impl Sum {
    fn of(message: &str) -> Self {
        let starts = |words: &str| message.starts_with(words);
        if starts("Division by zero") {
            Self::ByZero
        } else if starts("Integer raised to a negative power") {
            Self::NegativePower
        } else if starts("step value cannot be zero") {
            Self::ZeroStep
        } else if starts("Error parsing") && !message.ends_with("to fit in target type") {
            Self::Unreadable
        } else if message.contains("overflow") || starts("Error parsing") {
            Self::TooLarge
        } else {
            Self::Other
        }
    }
}

/// A script's own message, which may be long but not endless.
pub(crate) fn own_words(words: &str) -> String {
    words.chars().take(5_000).collect()
}

/// Rhai says what happened only in an English sentence, which ends with the sum after a colon.
fn arithmetic(message: &str) -> Diagnostic {
    let sum = excerpt(message.split_once(": ").map_or("", |(_, sum)| sum));
    let (message, hint) = match Sum::of(message) {
        Sum::ByZero => (
            text!("cannot divide by zero: {sum}", "0 でわることはできません：{sum}"),
            text!("Test for 0 before dividing.", "わる前に、0 かどうかを調べてください。"),
        ),
        Sum::TooLarge => {
            let (min, max) = (i64::MIN, i64::MAX);
            (
                text!("the answer is too large", "計算の答えが大きすぎます"),
                text!(
                    "Whole numbers go from {min} to {max}.",
                    "使える整数は {min} から {max} までです。"
                ),
            )
        }
        Sum::NegativePower => (
            text!(
                "a whole number cannot have a negative power: {sum}",
                "整数のマイナス乗は計算できません：{sum}"
            ),
            text!("Use a decimal, as in 2.0 ** -1.", "2.0 ** -1 のように、小数を使ってください。"),
        ),
        Sum::ZeroStep => (
            text!("a range cannot go in steps of 0", "0 ずつ進むはんいは作れません"),
            text!("For example: range(0, 10, 2)", "例：range(0, 10, 2)"),
        ),
        Sum::Unreadable => {
            let given = excerpt(message.split('\'').nth(1).unwrap_or_default());
            (
                text!("\"{given}\" cannot be read as a number", "\"{given}\" は数として読めません"),
                text!("Use the digits 0 to 9 only.", "半角の数字だけで書いてください。"),
            )
        }
        Sum::Other => (
            text!("this cannot be calculated", "この計算はできません"),
            text!(
                "Print the numbers that go into it, and look.",
                "計算に使っている数を print で表示して、確かめてください。"
            ),
        ),
    };
    Diagnostic::new(message).hint(hint)
}
