//! `assert` and `assert_eq`.

use std::rc::Rc;

use rhai::Dynamic;

use super::Usage::Function;
use super::call::Call;
use super::{Both, Builtin, Section};
use crate::game::replies::ReplyTable;
use crate::pure::tree::{LanguageOp, Op};
use crate::script::explain;
use crate::script::sandbox::exception::{Blame, Exception};
use crate::script::sandbox::standard::compare;
use crate::script::sandbox::vocabulary::InProofs;
use crate::script::sandbox::{Outcome, format, types};
use crate::view::text;
use crate::view::verdict::Verdict;

pub(super) const SECTION: Section = Section {
    en: "Assertions",
    ja: "答え合わせ",
    builtins: &[
        Builtin {
            name: "assert",
            summary: Both {
                en: "stops unless something is true", ja: "成り立たなければ止める"
            },
            words: Both {
                en: "make sure, must be true", ja: "確認、かくにん、答え合わせ"
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::Follows(Op::Language(LanguageOp::Assert)),
            forms: &["assert(x)", "assert(x, message)"],
            arity: 1..=2,
            en: "Stops the script unless x is true, or a verdict that is proved or checked.",
            ja: "x が true でも、証明できた・確かめられた判定でもなければ、スクリプトを止めます。",
            example: "assert(is_losing_for_mover((1,2,3)))",
            run: assert,
        },
        Builtin {
            name: "assert_eq",
            summary: Both {
                en: "stops unless two things are equal", ja: "等しくなければ止める"
            },
            words: Both {
                en: "must be equal, assert equal", ja: "等しいか確認、同じか確認"
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::Follows(Op::Language(LanguageOp::AssertEqual)),
            forms: &["assert_eq(a, b)", "assert_eq(a, b, message)"],
            arity: 2..=3,
            en: "Stops the script unless a and b are equal.",
            ja: "a と b が等しくなければ、スクリプトを止めます。",
            example: "assert_eq(children_move((1,6,9)), (1,6,7))",
            run: |call| {
                if compare::is_equal(call.value(0), call.value(1), call.runtime)? {
                    return Ok(Dynamic::UNIT);
                }
                let [a, b] = [0, 1].map(|index| format::brief(call.value(index), call.runtime));
                let hint =
                    text!("Got {a}, but expected {b}.", "{b} になるはずですが、{a} になりました。");
                let nothing = text!(
                    "() means that a function gave no answer. Write the answer last inside its {{ }}, with no // before it.",
                    "() は、関数が答えを返していないという意味です。答えは {{ }} の中の最後に、// をつけずに書きます。"
                );
                let hint = if call.value(0).is_unit() { hint.then(&nothing) } else { hint };
                Err(failed_assertion(own_message(call, 2)).hint(hint).into())
            },
        },
    ],
};

/// An assertion that failed, with the script's own words for it if there are any.
pub(crate) fn failed_assertion(words: Option<String>) -> Exception {
    let message = match words {
        Some(words) => text!("assertion failed: {words}", "確かめたことが成り立ちません：{words}"),
        None => text!("assertion failed", "確かめたことが成り立ちません"),
    };
    Exception::new(Blame::Values, message)
}

fn assert(call: &Call<'_, '_>) -> Outcome {
    let value = call.value(0);
    let (holds, why) = match (value.as_bool(), types::get::<Rc<Verdict>>(value)) {
        (Ok(holds), _) => (holds, text!("The condition is false.", "条件が false でした。")),
        (_, Some(verdict)) => (verdict.status.holds(), verdict.summary()),
        _ => {
            let exception =
                call.unexpected(value, &text!("true, false or a verdict", "true か false か判定"));
            let complete = text!("Use assert(t.complete).", "assert(t.complete) と書きます。");
            return Err(if value.is::<Rc<ReplyTable>>() {
                exception.hint(complete)
            } else {
                exception
            }
            .into());
        }
    };
    if holds {
        return Ok(Dynamic::UNIT);
    }
    Err(failed_assertion(own_message(call, 1)).hint(why).into())
}

fn own_message(call: &Call<'_, '_>, index: usize) -> Option<String> {
    call.values().nth(index).map(|words| explain::own_words(&format::to_text(words, call.runtime)))
}
