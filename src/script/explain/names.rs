//! Errors in the code itself that show only when it runs: unknown names and wrong kinds of value.

use rhai::EvalAltResult;

use super::unknown::{self, Around, did_you_mean, use_let};
use super::{Namespace, habits};
use crate::script::sandbox::source::Place;
use crate::script::sandbox::standard;
use crate::script::sandbox::types::{describe_name, script_name};
use crate::script::syntax;
use crate::view::phrases::excerpt;
use crate::view::{Diagnostic, Text, text};

pub(super) fn explain(
    error: &EvalAltResult,
    place: Option<&Place>,
    namespace: &Namespace<'_>,
) -> Diagnostic {
    let around = place.map(Around::new).unwrap_or_default();
    let (message, hint) = match error {
        EvalAltResult::ErrorVariableNotFound(name, _) => {
            unknown::variable(&syntax::unmarked_path(name), &around, namespace)
        }
        EvalAltResult::ErrorFunctionNotFound(signature, _) => {
            let (name, types) = signature.split_once(" (").unwrap_or((signature, ")"));
            let types = types.strip_suffix(')').unwrap_or(types).split(", ");
            let types: Vec<&str> = types.filter(|name| !name.is_empty()).collect();
            if name.contains(char::is_alphanumeric) {
                unknown::function(&syntax::unmarked_path(name), &types, &around, namespace)
            } else {
                habits::wrong_operands(name, &types)
            }
        }
        EvalAltResult::ErrorAssignmentToConstant(name, _)
            if namespace.runtime.builtins.has_function(name) && !namespace.scope.contains(name) =>
        {
            (
                text!("`{name}` is not a variable yet", "`{name}` という変数はまだありません"),
                use_let(name),
            )
        }
        EvalAltResult::ErrorAssignmentToConstant(..)
        | EvalAltResult::ErrorNonPureMethodCallOnConstant(..) => {
            match around.function_that_changes() {
                Some(function) => (habits::changed_constant().0, unknown::keeps_nothing(&function)),
                None => habits::changed_constant(),
            }
        }
        EvalAltResult::ErrorDotExpr(message, _) => unknown_property(message, namespace),
        EvalAltResult::ErrorPropertyNotFound(key, _) => {
            let label = excerpt(&syntax::key_label(key));
            let written = if label == *key { format!("\"{label}\"") } else { label.clone() };
            let key = label;
            (
                text!(
                    "this map has no `{key}`",
                    "このマップ（#{{ }} で作る対応表）に `{key}` はありません"
                ),
                text!(
                    "Check the spelling, or test first with {written} in map.",
                    "つづりを確かめるか、先に {written} in map で、あるかどうかを調べてください。"
                ),
            )
        }
        EvalAltResult::ErrorModuleNotFound(name, _) => (
            text!(
                "nothing was imported as `{name}`",
                "`{name}` という名前で読みこんだものはありません"
            ),
            text!(
                "Write import \"file\" as {name}; first.",
                "先に import \"ファイル名\" as {name}; と書きます。"
            ),
        ),
        EvalAltResult::ErrorMismatchDataType(..) if around.is(-1, &["import"]) => {
            (text!("this cannot be imported", "これは読みこめません"), habits::no_import())
        }
        EvalAltResult::ErrorMismatchDataType(wanted, given, _)
        | EvalAltResult::ErrorMismatchOutputType(wanted, given, _) => wrong_kind(wanted, given),
        EvalAltResult::ErrorIndexingType(types, _) if types.starts_with("Fn") => (
            text!("[ ] cannot follow a function", "関数のあとに [ ] は書けません"),
            text!(
                "A function takes round brackets: f(x). If you meant a variable, make it with let.",
                "関数には f(x) のように ( ) を使います。変数のつもりなら、先に let で作ってください。"
            ),
        ),
        EvalAltResult::ErrorIndexingType(types, _) if types.starts_with("()") => (
            text!("[ ] cannot pick anything out of ()", "()（値なし）からは、[ ] で取り出せません"),
            text!(
                "An empty list is [], and an empty map is #{{}}. Or did a function end without an answer?",
                "空のリストは []、名前で取り出す空の表は #{{}} で作ります。答えを返していない関数も、確かめてください。"
            ),
        ),
        EvalAltResult::ErrorIndexingType(types, _) => {
            let kind = describe_name(types.split(" [").next().unwrap_or_default());
            (
                text!("[ ] cannot pick this out of {kind}", "{kind}からは、この [ ] では取り出せません"; kind),
                text!(
                    "[0] picks from a position, a list in [ ] or text. Is a ; missing before the [ ?",
                    "[0] が使えるのは、形と、[ ] で囲んだならびと、文字です。[ の前に ; がぬけていませんか。"
                ),
            )
        }
        EvalAltResult::ErrorFor(_) => (
            text!("`for` cannot go through this", "これは `for` に使えません"),
            text!(
                "To count, write for i in 0..n. A list in [ ] works too, and for m = #{{…}} use m.keys().",
                "数えるなら for i in 0..n と書きます。[ ] で囲んだならびも使えます。#{{ }} で作った m なら m.keys() です。"
            ),
        ),
        EvalAltResult::ErrorDataRace(..) => (
            text!(
                "a variable is used while it is being worked on",
                "処理中の変数を、その処理の中で使っています"
            ),
            text!(
                "In a.map(|x| …), the function cannot use a itself. Copy it first: let b = a;",
                "a.map(|x| …) の中では、a 自身は使えません。先に let b = a; とコピーして、b を使ってください。"
            ),
        ),
        EvalAltResult::ErrorUnboundThis(_) => (
            text!("`this` means nothing here", "ここでは `this` は使えません"),
            text!(
                "Name what the function is given instead: fn f(p) {{ … }}",
                "fn f(p) {{ … }} のように、受け取る値に名前をつけて使ってください。"
            ),
        ),
        EvalAltResult::ErrorParsing(rhai::ParseErrorType::Reserved(word), _) => (
            text!(
                "`{word}` is one of the language's own words",
                "`{word}` は、言語がもともと使っている言葉です"
            ),
            text!("Choose another name.", "別の名前にしてください。"),
        ),
        EvalAltResult::ErrorParsing(..) => (
            text!("this text cannot be read as JSON", "この文字列は JSON として読めません"),
            text!("For example: parse_json(`{{\"a\": 1}}`)", "例：parse_json(`{{\"a\": 1}}`)"),
        ),
        _ => (
            text!("this cannot be run", "これは実行できません"),
            text!("Try writing it another way.", "別の書き方をためしてください。"),
        ),
    };
    Diagnostic::new(message).hint(hint)
}

fn wrong_kind(wanted: &str, given: &str) -> (Text, Text) {
    let given = script_name(given);
    let hint = match (wanted, given) {
        ("bool", "verdict") => text!(
            "Ask for its status: v.status == \"checked\"",
            "v.status == \"checked\" のように、結果を比べてください。"
        ),
        ("bool", "array") => text!(
            "To ask whether it has any items, write !xs.is_empty()",
            "中身があるかどうかは !xs.is_empty() で調べます。"
        ),
        ("char", _) => {
            text!("One letter goes in single quotes: 'x'", "1文字は 'x' のように囲みます。")
        }
        ("bool", _) => text!(
            "Write a comparison, such as n != 0. Each side of && or || needs its own: n == 1 || n == 2",
            "n != 0 のように、比べる式を書いてください。&& や || でつなぐときも、n == 1 || n == 2 のように両側に書きます。"
        ),
        ("Fn", _) => text!(
            "A function is written like this: |n| n + 1",
            "関数は |n| n + 1 のように書きます。"
        ),
        ("i64", "position") => text!(
            "[0] picks by number. To look things up by position, start with let m = #{{}};",
            "[0] のように、番号で取り出します。形ごとに覚えておくなら、let m = #{{}}; で始めます。"
        ),
        ("i64", "f64") => text!(
            "Use a whole number. x.to_int() makes one of a decimal.",
            "整数を使ってください。小数は x.to_int() で整数にできます。"
        ),
        ("i64", "string") => text!(
            "[0] picks by number. To look things up by name, start with let m = #{{}};",
            "[0] のように、番号で取り出します。名前で取り出すなら、let m = #{{}}; で始めます。"
        ),
        ("i64", "range" | "range=") => text!(
            "For a part, use xs.extract(1..3)",
            "一部を取り出すには xs.extract(1..3) と書きます。"
        ),
        ("string", "array") => text!(
            "A map's key is a number, a position or text. position(xs) makes a position of a list.",
            "キーにできるのは、数と形と文字列です。リストは position(xs) で形にできます。"
        ),
        ("string", _) => {
            text!("x.to_string() turns anything into text.", "x.to_string() で文字列にできます。")
        }
        _ => text!(
            "Print the value to see what it holds.",
            "その値を print で表示して、確かめてください。"
        ),
    };
    let (wanted, given) = (describe_name(wanted), describe_name(given));
    (
        text!("expected {wanted}, but this is {given}", "ここには{wanted}が必要ですが、{given}になっています"; wanted, given),
        hint,
    )
}

/// Rhai's message quotes the property and then the type.
fn unknown_property(message: &str, namespace: &Namespace<'_>) -> (Text, Text) {
    let mut quoted = message.split('\'').skip(1).step_by(2);
    let (name, kind) =
        (quoted.next().unwrap_or_default(), describe_name(quoted.next().unwrap_or_default()));
    if message.starts_with("No writable") {
        return (
            text!("`.{name}` cannot be changed", "`.{name}` は書きかえられません"),
            text!(
                "Keep the new value in a variable of its own.",
                "新しい値は、別の変数に入れてください。"
            ),
        );
    }
    let hint = if standard::has_function(namespace.engine, name) {
        Some(text!(
            "It is a function. Add brackets: .{name}()",
            "これは関数です。.{name}() のように、かっこをつけます。"
        ))
    } else {
        habits::foreign_name(name)
            .or_else(|| did_you_mean(name, namespace.runtime.builtins.property_names()))
    };
    (
        text!("{kind} has no `.{name}`", "{kind}に `.{name}` はありません"; kind),
        hint.unwrap_or_else(|| {
            text!(
                "help() lists what can follow a dot.",
                ". のあとに書けるものは help() で見られます。"
            )
        }),
    )
}
