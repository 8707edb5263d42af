//! Errors in the code itself that show only when it runs: unknown names and wrong kinds of value.

use rhai::EvalAltResult;

use super::scene::{is_closure, property_names};
use super::{Scene, habits};
use crate::script::builtins;
use crate::script::source::Place;
use crate::script::standard;
use crate::script::syntax::{self, Kind, Token};
use crate::script::types::describe_name;
use crate::view::phrases::{excerpt, joined};
use crate::view::{Problem, Text, text};

/// The tokens of the cell that an error is in, split where it is.
struct Around<'t, 'a> {
    before: &'t [Token<'a>],
    from: &'t [Token<'a>],
}

impl Around<'_, '_> {
    /// The names used in the cell, which include the local ones that the scope has forgotten.
    fn names(&self) -> impl Iterator<Item = String> {
        let names = self.before.iter().filter(|token| token.kind == Kind::Name);
        names.map(|token| token.code.to_string())
    }

    fn follows_dot(&self) -> bool {
        self.before.last().is_some_and(|last| last.is("."))
    }
}

pub(super) fn explain(error: &EvalAltResult, place: Option<&Place>, scene: &Scene<'_>) -> Problem {
    let tokens = place.map(|place| syntax::code_tokens(place.code())).unwrap_or_default();
    let at = place
        .map_or(0, |place| tokens.partition_point(|token| token.span.start < place.span.start));
    let around = Around { before: &tokens[..at], from: &tokens[at..] };
    let (message, hint) = match error {
        EvalAltResult::ErrorVariableNotFound(name, _) => unknown_variable(name, &around, scene),
        EvalAltResult::ErrorFunctionNotFound(signature, _) => {
            let (name, types) = signature.split_once(" (").unwrap_or((signature, ")"));
            let types = types.strip_suffix(')').unwrap_or(types).split(", ");
            let types: Vec<&str> = types.filter(|name| !name.is_empty()).collect();
            if name.contains(char::is_alphanumeric) {
                unknown_function(name, &types, &around, scene)
            } else {
                wrong_operands(name, &types)
            }
        }
        EvalAltResult::ErrorAssignmentToConstant(name, _)
            if builtins::function(name).is_some() && !scene.scope.contains(name) =>
        {
            (
                text!("`{name}` is not a variable yet", "`{name}` という変数はまだありません"),
                use_let(name),
            )
        }
        EvalAltResult::ErrorAssignmentToConstant(..)
        | EvalAltResult::ErrorNonPureMethodCallOnConstant(..) => habits::changed_constant(),
        EvalAltResult::ErrorDotExpr(message, _) => unknown_property(message, scene),
        EvalAltResult::ErrorPropertyNotFound(key, _) => {
            let key = excerpt(key);
            (
                text!("this map has no `{key}`", "このマップに `{key}` はありません"),
                text!(
                    "Check the spelling, or test first with \"{key}\" in map.",
                    "つづりを確かめるか、先に \"{key}\" in map で、あるかどうかを調べてください。"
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
        EvalAltResult::ErrorMismatchDataType(wanted, given, _)
        | EvalAltResult::ErrorMismatchOutputType(wanted, given, _) => wrong_kind(wanted, given),
        EvalAltResult::ErrorIndexingType(types, _) => {
            let kind = describe_name(types.split(" [").next().unwrap_or_default());
            (
                text!("[ ] cannot pick this out of {kind}", "{kind}からは、この [ ] では取り出せません"; kind),
                text!(
                    "[0] picks from a position, an array or text. Is a ; missing before the [ ?",
                    "[0] が使えるのは、形・配列・文字列です。[ の前に ; がぬけていませんか。"
                ),
            )
        }
        EvalAltResult::ErrorFor(_) => (
            text!("`for` cannot go through this", "これは `for` に使えません"),
            text!(
                "Use a range, as in for i in 0..3, or an array. For a map, use map.keys().",
                "for i in 0..3 のようなはんいか、配列を使います。マップなら map.keys() です。"
            ),
        ),
        EvalAltResult::ErrorDataRace(..) => (
            text!(
                "a variable is used while it is being worked on",
                "処理中の変数を、その処理の中で使っています"
            ),
            text!(
                "In a.map(|x| …), the closure cannot use a itself. Copy it first: let b = a;",
                "a.map(|x| …) の中では、a 自身は使えません。先に let b = a; とコピーして、b を使ってください。"
            ),
        ),
        EvalAltResult::ErrorUnboundThis(_) => (
            text!("`this` means nothing here", "ここでは `this` は使えません"),
            text!(
                "Give the function a parameter instead: fn f(p) {{ … }}",
                "fn f(p) {{ … }} のように、引数を使ってください。"
            ),
        ),
        EvalAltResult::ErrorParsing(..) => (
            text!("this text cannot be read as JSON", "この文字列は JSON として読めません"),
            text!("For example: parse_json(`{{\"a\": 1}}`)", "例：parse_json(`{{\"a\": 1}}`)"),
        ),
        other => (
            text!("this cannot be run", "これは実行できません"),
            Text::same(excerpt(&other.to_string())),
        ),
    };
    Problem::new(message).hint(hint)
}

/// Suggests the candidate that is spelt most like `name`, if any is close.
pub(crate) fn did_you_mean(
    name: &str,
    candidates: impl IntoIterator<Item = String>,
) -> Option<Text> {
    let plain =
        |name: &str| name.chars().take(60).filter(|&c| c != '_').collect::<String>().to_lowercase();
    let typed = plain(name);
    let (_, best) = candidates
        .into_iter()
        .filter(|candidate| candidate != name)
        .filter_map(|candidate| {
            let distance = strsim::osa_distance(&typed, &plain(&candidate));
            let is_start = typed.len() >= 6 && plain(&candidate).starts_with(&typed);
            (distance <= typed.chars().count() / 3 || is_start).then_some((distance, candidate))
        })
        .min()?;
    Some(text!("Did you mean `{best}`?", "`{best}` のことですか。"))
}

fn use_let(name: &str) -> Text {
    text!(
        "Make a new variable with let: let {name} = …;",
        "新しい変数は let で作ります：let {name} = …;"
    )
}

fn out_of_sight(name: &str) -> (Text, Text) {
    (
        text!(
            "a function cannot see the variable `{name}`",
            "関数の中からは、外の変数 `{name}` が見えません"
        ),
        text!(
            "Pass it as a parameter, as in fn f({name}) {{ … }}, or make it a constant: const {name} = …;",
            "fn f({name}) {{ … }} のように引数として渡すか、const {name} = …; で定数にしてください。"
        ),
    )
}

fn unknown_variable(name: &str, around: &Around<'_, '_>, scene: &Scene<'_>) -> (Text, Text) {
    let runtime = scene.runtime;
    let was_passed_over = runtime.is_metered.get() && runtime.variables.borrow().contains(name);
    if scene.scope.contains(name) || was_passed_over {
        return out_of_sight(name);
    }
    let is_assigned = around.from.get(1).is_some_and(|next| next.is_any(&["=", "+=", "-=", "*="]));
    let hint = if let Some((alias, member)) = name.split_once("::") {
        let names = scene.names_in_module(alias);
        if names.contains(member) {
            text!(
                "To pass the function on, write |p| {name}(p).",
                "関数として渡すなら |p| {name}(p) と書きます。"
            )
        } else {
            did_you_mean(member, names)
                .unwrap_or_else(|| text!("Check the spelling.", "つづりを確かめてください。"))
        }
    } else if is_assigned {
        use_let(name)
    } else if let Some(hint) = habits::foreign_name(name) {
        hint
    } else if standard::has_function(scene.engine, name) {
        text!(
            "It is a function. Call it with brackets: {name}(…)",
            "これは関数です。{name}(…) のように、かっこをつけて使います。"
        )
    } else {
        did_you_mean(name, scene.names().into_iter().chain(around.names())).unwrap_or_else(|| {
            use_let(name).then(&text!(
                "For text, use quotes: \"{name}\"",
                " 文字列なら \"{name}\" のように囲みます。"
            ))
        })
    };
    (text!("`{name}` is not defined", "`{name}` という名前は、まだ決められていません"), hint)
}

fn unknown_function(
    name: &str,
    types: &[&str],
    around: &Around<'_, '_>,
    scene: &Scene<'_>,
) -> (Text, Text) {
    let bare_name = name.rsplit("::").next().unwrap_or(name);
    let (count, signatures) = (types.len(), scene.signatures(bare_name).join(", "));
    let s = if count == 1 { "" } else { "s" };
    let wrong_count = text!(
        "`{name}` does not take {count} value{s}",
        "`{name}` に渡す値の数（{count}個）が合いません"
    );
    if is_closure(name) {
        return (
            text!(
                "the closure was given the wrong number of values",
                "関数に渡す値の数が合いません"
            ),
            text!(
                "Give it one value for each name between its bars: |a, b| takes two.",
                "|a, b| なら2個というように、| | の間の名前と同じ数だけ渡します。"
            ),
        );
    }
    if !signatures.is_empty() && around.follows_dot() {
        return (
            text!(
                "your function `{name}` cannot follow a dot",
                "自分で作った関数 `{name}` は、. のあとには書けません"
            ),
            text!("Write {name}(x), not x.{name}().", "x.{name}() ではなく {name}(x) と書きます。"),
        );
    }
    if !signatures.is_empty() {
        return (
            wrong_count,
            text!("It was defined as {signatures}.", "{signatures} として作られています。"),
        );
    }
    if let Some(builtin) = builtins::find(name) {
        return (wrong_count, builtin.how_to_call());
    }
    if name == "blob" {
        let problem = standard::withdrawn(name).problem;
        return (problem.message, problem.hint.unwrap_or(Text::same("")));
    }
    if scene.scope.contains(name)
        && !around.follows_dot()
        && !standard::has_function(scene.engine, name)
    {
        return out_of_sight(name);
    }
    if standard::has_function(scene.engine, name) {
        return habits::misused_function(name, types);
    }
    let candidates = match name.split_once("::") {
        Some((alias, _)) => scene.names_in_module(alias),
        None => scene.names(),
    };
    let hint = habits::foreign_name(name).or_else(|| did_you_mean(bare_name, candidates));
    (
        text!("there is no function called `{name}`", "`{name}` という関数はありません"),
        hint.unwrap_or_else(|| {
            text!(
                "Define it with fn {name}(…) {{ … }}, or see help() for the built-ins.",
                "fn {name}(…) {{ … }} で作れます。はじめからある関数は help() で見られます。"
            )
        }),
    )
}

pub(super) fn kinds(types: &[&str]) -> Text {
    let kinds = || types.iter().map(|name| describe_name(name));
    Text {
        en: joined(kinds().map(|kind| kind.en), " and "),
        ja: joined(kinds().map(|kind| kind.ja), "と"),
    }
}

fn wrong_operands(operator: &str, types: &[&str]) -> (Text, Text) {
    let has = |name| types.contains(&name);
    let hint = match operator {
        "^" | "&" | "|" if has("bool") => {
            let (word, example) = match operator {
                "^" => ("XOR", "(a ^ b) == 0"),
                "&" => ("AND", "(x & 1) == 1"),
                _ => ("OR", "(a | b) == 3"),
            };
            text!(
                "== is worked out before {operator}. Put brackets around the {word}: {example}",
                "== は {operator} より先に計算されます。{example} のように、{word} をかっこで囲んでください。"
            )
        }
        "!" => text!(
            "! turns true into false. Write !(a == b), or a != b.",
            "! は true と false を逆にします。!(a == b) や a != b のように書きます。"
        ),
        _ if has("position") => text!(
            "Work on one heap, as in p[0] + 1, or make a move with p.take(0, 1).",
            "p[0] + 1 のように山を1つ取り出すか、p.take(0, 1) で石を取ってください。"
        ),
        _ if has("Fn") => text!(
            "A function needs brackets to give its answer: f(x). If you meant a variable, make it with let.",
            "関数の答えを使うには f(x) のようにかっこをつけます。変数のつもりなら、先に let で作ってください。"
        ),
        _ if has("()") => text!(
            "One side has no value. Does a function end without giving one?",
            "片方に値がありません。値を返さずに終わっている関数はありませんか。"
        ),
        _ => text!(
            "Print both sides to see what they hold.",
            "両側の値を print で表示して、確かめてください。"
        ),
    };
    let kinds = kinds(types);
    (
        text!("`{operator}` does not work on {kinds}", "`{operator}` は、{kinds}には使えません"; kinds),
        hint,
    )
}

fn wrong_kind(wanted: &str, given: &str) -> (Text, Text) {
    let hint = match (wanted, given) {
        ("bool", "verdict") => text!(
            "Ask for its status: v.status == \"checked\"",
            "v.status == \"checked\" のように、結果を比べてください。"
        ),
        ("bool", _) => text!(
            "Write a comparison, such as n != 0.",
            "n != 0 のように、比べる式を書いてください。"
        ),
        ("Fn", _) => text!(
            "A function is written like this: |n| n + 1",
            "関数は |n| n + 1 のように書きます。"
        ),
        (_, "position") => text!(
            "To use a position as a key, write `${{p}}`.",
            "形をマップのキーにするなら `${{p}}` と書きます。"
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
fn unknown_property(message: &str, scene: &Scene<'_>) -> (Text, Text) {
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
    let hint = if standard::has_function(scene.engine, name) {
        Some(text!(
            "It is a function. Add brackets: .{name}()",
            "これは関数です。.{name}() のように、かっこをつけます。"
        ))
    } else {
        habits::foreign_name(name).or_else(|| did_you_mean(name, property_names()))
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
