//! Habits from other languages and from school mathematics, and rhai's way of saying the same.

use std::ops::Range;

use super::names::kinds;
use crate::script::syntax::{Kind, Token};
use crate::view::{Text, text};

fn write_instead(ours: &str) -> Text {
    text!("In rhai, use {ours}", "rhai では {ours} と書きます。")
}

/// Advice for a name that means something elsewhere.
pub(super) fn foreign_name(name: &str) -> Option<Text> {
    let ours = match name {
        "True" | "TRUE" => "true",
        "False" | "FALSE" => "false",
        "None" | "undefined" => "()",
        "println" | "printf" | "puts" | "console" | "echo" => "print(x)",
        "length" | "size" | "count" => "x.len()",
        "str" => "x.to_string()",
        "int" => "parse_int(text)",
        "not" => "!(…)",
        "xor" => "xor_sum(a, b)",
        "pow" => "a ** b",
        "any" => "array.some(|x| …)",
        "includes" => "array.contains(x)",
        "randint" | "rand" => "random(1, 6)",
        "A" | "B" | "C" => {
            return Some(text!(
                "A heap's name goes in quotes: \"{name}\"",
                "山の名前は \"{name}\" のように囲みます。"
            ));
        }
        _ => return None,
    };
    Some(write_instead(ours))
}

/// One of rhai's own functions was given values that it has no version for.
pub(super) fn misused_function(name: &str, types: &[&str]) -> (Text, Text) {
    let hint = match (name, types) {
        ("range", _) => text!(
            "To count 0, 1, 2, use 0..3. To include the end, use 0..=3.",
            "0、1、2 と数えるなら 0..3、3 もふくめるなら 0..=3 と書きます。"
        ),
        ("print", [_, _, ..]) => text!(
            "It takes one value. Put several in one text: print(`${{a}} ${{b}}`)",
            "渡せる値は1つです。いくつもあるときは print(`${{a}} ${{b}}`) のようにまとめます。"
        ),
        ("append", ["array", _]) => {
            text!("To add one item, use a.push(x).", "1つ加えるなら a.push(x) を使います。")
        }
        ("sort", ["position"]) => write_instead("p.sorted()"),
        ("contains", ["map", _]) => text!(
            "A map's keys are text. Write `${{x}}` in map.",
            "マップのキーは文字列です。`${{x}}` in map と書きます。"
        ),
        (_, ["position", ..]) => text!(
            "For the heaps as an array, write p.heaps.{name}(…).",
            "山を配列として使うなら p.heaps.{name}(…) と書きます。"
        ),
        (_, ["range" | "range=", ..]) => text!(
            "A range is not an array. Go through it with for i in 0..3 {{ … }}.",
            "はんいは配列ではありません。for i in 0..3 {{ … }} のように使います。"
        ),
        _ => text!(
            "Check how many values it is given, and of what kind.",
            "渡している値の数と種類を確かめてください。"
        ),
    };
    let kinds = kinds(types);
    let message = match types {
        [] => {
            text!("`{name}` needs a value in its brackets", "`{name}` のかっこの中に、値が必要です")
        }
        _ => {
            text!("`{name}` does not work on {kinds}", "`{name}` は、{kinds}には使えません"; kinds)
        }
    };
    (message, hint)
}

pub(super) fn changed_constant() -> (Text, Text) {
    (
        text!("a constant cannot be changed", "定数は書きかえられません"),
        text!(
            "Make it with let instead of const.",
            "あとで変えるものは、const ではなく let で作ってください。"
        ),
    )
}

/// Recognises a habit at `tokens[at]`, where the parser gave up. `line` is that token's line.
pub(super) fn in_syntax(
    tokens: &[Token<'_>],
    at: usize,
    line: Range<usize>,
) -> Option<(usize, Text)> {
    let is =
        |index: usize, codes: &[&str]| tokens.get(index).is_some_and(|token| token.is_any(codes));
    let kind = |index: usize| tokens.get(index).map(|token| token.kind);
    let before = at.wrapping_sub(1);
    let here_or_before = |codes: &[&str]| [before, at].into_iter().find(|&index| is(index, codes));
    let ours = |codes: &[&str], ours: &str| Some((here_or_before(codes)?, write_instead(ours)));

    if is(at, &["#"]) {
        return Some((at, text!("Comments start with //", "コメントは // で始めます。")));
    }
    if let Some(index) = here_or_before(&["def", "function", "func", "fun"]) {
        let hint = text!(
            "Write a function like this: fn f(x) {{ x + 1 }}",
            "関数は fn f(x) {{ x + 1 }} のように書きます。"
        );
        return Some((index, hint));
    }
    if is(at, &[":"]) && is(line.start, &["if", "else", "while", "for", "fn"]) {
        let hint = text!(
            "A block goes in braces: if x > 0 {{ … }}",
            "ひとまとまりの処理は if x > 0 {{ … }} のように、{{ }} で囲みます。"
        );
        return Some((at, hint));
    }
    if is(at, &[":"]) && is(at.wrapping_sub(3), &["let"]) {
        return Some((at, write_instead("let x = 1;")));
    }
    if is(line.start, &["for"])
        && is(line.start + 1, &["("])
        && line.clone().any(|index| is(index, &[";"]))
    {
        return Some((line.start, write_instead("for i in 0..10 { … }")));
    }
    if at == 0 && is(at, &["else", "catch"]) {
        let word = &tokens[at].code;
        let hint = text!(
            "Keep it on the line of the brace before it: }} {word} {{",
            "}} {word} {{ のように、前の }} と同じ行に書いてください。"
        );
        return Some((at, hint));
    }
    if is(at, &["・", "･", "·"]) {
        return Some((
            at,
            text!(
                "Multiply with *, divide with /, and part heaps with commas.",
                "かけ算は *、わり算は /、山の区切りは , で書きます。"
            ),
        ));
    }
    if is(at, &["↑", "↓", "→"]) {
        let hint = text!(
            "Arrows are for game records, which go in quotes: review(\"(3,4,5)→↑(1,4,5)\")",
            "矢印は対戦の記録の中で使います。review(\"(3,4,5)→↑(1,4,5)\") のように \" \" で囲んでください。"
        );
        return Some((at, hint));
    }
    if kind(at) == Some(Kind::Name) && is(at.wrapping_sub(1), &["int", "var", "val", "auto"]) {
        return Some((before, write_instead("let x = 1;")));
    }
    if is(before, &["="]) && is(at, &["<"]) {
        return Some((before, write_instead("<=")));
    }
    if is(at, &["<"]) && is(at + 1, &["-"]) {
        return Some((
            at,
            text!(
                "Put a space before the minus sign: x < -1",
                "x < -1 のように、マイナスの前をあけてください。"
            ),
        ));
    }
    let symbol = |codes: &[&str], ours: &str| is(at, codes).then(|| (at, write_instead(ours)));
    ours(&["and", "AND"], "&&")
        .or_else(|| ours(&["or", "OR"], "||"))
        .or_else(|| ours(&["not"], "!(…)"))
        .or_else(|| ours(&["elif", "elsif", "elseif"], "else if"))
        .or_else(|| ours(&["lambda"], "|x| x + 1"))
        .or_else(|| symbol(&["var"], "let x = 1;"))
        .or_else(|| symbol(&["null", "nil"], "()"))
        .or_else(|| symbol(&["xor", "XOR"], "a ^ b"))
        .or_else(|| symbol(&["mod"], "a % b"))
        .or_else(|| symbol(&["===", "is"], "=="))
        .or_else(|| symbol(&["!==", "<>"], "!="))
        .or_else(|| symbol(&["++"], "x += 1"))
        .or_else(|| symbol(&["--"], "x -= 1"))
        .or_else(|| symbol(&["?"], "if a { b } else { c }"))
        .or_else(|| symbol(&["then"], "if a { b }"))
        .or_else(|| symbol(&["~", "〜", "…"], "1..=5"))
        .or_else(|| symbol(&["²", "³"], "n ** 2"))
        .or_else(|| {
            let hint = text!(
                "\"At least\" is >=, and a small function is written |x| x + 1.",
                "「以上」は >=、短い関数は |x| x + 1 のように書きます。"
            );
            is(at, &["=>", "->"]).then_some((at, hint))
        })
}
