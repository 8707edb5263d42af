//! What a student is told when a function cannot serve as rules.

use rhai::{Dynamic, EvalAltResult};

use crate::script::sandbox::exception::{Blame, Exception};
use crate::script::sandbox::types;
use crate::view::text;

pub(super) fn misshapen(value: &Dynamic, is_for_one_heap: bool) -> Exception {
    let given = types::describe(value);
    let hint = if is_for_one_heap {
        text!(
            "Give an array of what the heap can become, such as [n - 1, [1, n - 2]], and [] when there is no move.",
            "[n - 1, [1, n - 2]] のように、山がどうなるかを [ ] の中にならべて返します。打てる手がなければ [] です。"
        )
    } else {
        text!(
            "Give an array of the next positions, and [] when there is no move.",
            "次の形を [ ] の中にならべて返します。打てる手がなければ [] です。"
        )
    };
    Exception::new(Blame::Code, text!("the function gave {given}", "{given}を返しました"; given))
        .hint(hint)
}

pub(super) fn not_true_or_false(value: &Dynamic) -> Exception {
    let given = types::describe(value);
    let message = text!("`valid` gave {given}", "`valid` が{given}を返しました"; given);
    Exception::new(Blame::Code, message).hint(text!(
        "Give true if the position exists and false if not, as in |p| p[0] >= p[1].",
        "|p| p[0] >= p[1] のように、ある形なら true、ない形なら false を返します。"
    ))
}

pub(super) fn uses_chance() -> Exception {
    Exception::new(Blame::Code, text!("rules cannot use random numbers", "ルールに乱数は使えません")).hint(text!(
        "The same position must always have the same moves. Draw the number first, and make the rules from it.",
        "同じ形からは、いつも同じ手が打てなければなりません。先に数を決めてから、ルールを作ってください。"
    ))
}

/// Rhai takes a frozen variable for a constant.
pub(super) fn about_freezing(error: Box<EvalAltResult>) -> Box<EvalAltResult> {
    use EvalAltResult::{ErrorAssignmentToConstant, ErrorNonPureMethodCallOnConstant};
    if !matches!(
        error.unwrap_inner(),
        ErrorAssignmentToConstant(..) | ErrorNonPureMethodCallOnConstant(..)
    ) {
        return error;
    }
    changes_a_variable().into()
}

pub(super) fn changes_a_variable() -> Exception {
    let message = text!(
        "rules cannot change a variable outside them",
        "ルールの中では、外にある変数を書きかえられません"
    );
    let hint = text!(
        "Their answer must depend on the position alone. Use a variable of their own.",
        "答えが形だけで決まるように、関数の中で作った変数を使ってください。"
    );
    Exception::new(Blame::Code, message).hint(hint)
}
