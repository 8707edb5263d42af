//! A change that is made to a copy, and so would be lost.

use super::parse::{SpannedDiagnostic, mistake};
use crate::script::syntax::{LostChange, Origin, Syntax, Tree};
use crate::view::{Text, text};

pub(super) fn explain(lost: &LostChange, tree: &Tree<'_>) -> SpannedDiagnostic {
    let span = tree.span(lost.change);
    let Some((variable, origin)) = lost.copy else {
        let message = text!("this changes only a copy", "これで変わるのは、コピーだけです");
        let hint = text!(
            "What a call gives is a copy. Keep it in a variable and change that, or reach the item with [ ], as in m[k].push(x).",
            "関数が返すのは、コピーです。変数に入れてから書きかえるか、m[k].push(x) のように [ ] で中身を指してください。"
        );
        return mistake(&span, (message, hint));
    };
    let name = &tree.first_token(variable).code;
    let message = text!(
        "`{name}` is only a copy, so this change is lost",
        "`{name}` はコピーなので、書きかえても、もとのものは変わりません"
    );
    let hint = match origin {
        Origin::Parameter => for_a_parameter(lost, name, tree),
        Origin::Item => text!(
            "Go through the numbers of the items instead: for i in 0..xs.len() {{ xs[i] = …; }}",
            "for i in 0..xs.len() {{ xs[i] = …; }} のように、番号で中身を指して書きかえます。"
        ),
        Origin::Let(_) | Origin::Const(_) | Origin::Caught => text!(
            "Change the original itself, as in t[0][1] = x, or store `{name}` back afterwards.",
            "t[0][1] = x のようにもとのものを書きかえるか、あとで `{name}` をもとの場所に入れ直します。"
        ),
    };
    mistake(&span, (message, hint))
}

fn for_a_parameter(lost: &LostChange, name: &str, tree: &Tree<'_>) -> Text {
    let give_back = text!(
        "End the function with `{name}` to give it back, and keep that where you call it: a = f(a).",
        "関数の最後に `{name}` と書いて返し、呼び出すところで a = f(a) のように受け取ります。"
    );
    let change = &tree[lost.change];
    let stores = match change.syntax {
        Syntax::Assign { operator, .. }
            if tree.word(operator) == "="
                && !tree.has_semicolon(lost.change)
                && !tree.is_unused(lost.change) =>
        {
            return text!("To compare, use ==.", "等しいかどうかを調べるには == を使います。")
                .then(&give_back);
        }
        Syntax::Assign { target, .. } => tree.receiver(target).is_some(),
        Syntax::Method { name, .. } => tree.word(name) == "set",
        _ => false,
    };
    match change.home.named.filter(|_| stores) {
        Some(function) => give_back.then(&to_keep_answers(tree.word(function))),
        None => give_back,
    }
}

pub(super) fn to_keep_answers(function: &str) -> Text {
    text!(
        "To have it work out each answer only once, leave the table out and write remember({function}); after the function.",
        "一度出した答えを覚えさせたいなら、表は使わずに、関数のあとに remember({function}); と書きます。"
    )
}
