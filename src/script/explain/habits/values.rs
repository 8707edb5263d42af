//! A function or a sign that was given values that it has no version for.

use super::Advice::{Say, Write};
use super::{POWER, PUSH, TEMPLATE, foreign_name};
use crate::script::sandbox::types::describe_name;
use crate::view::phrases::joined;
use crate::view::{Text, text};

fn kinds(types: &[&str]) -> Text {
    let kinds = || types.iter().map(|name| describe_name(name));
    Text {
        en: joined(kinds().map(|kind| kind.en), " and "),
        ja: joined(kinds().map(|kind| kind.ja), "と"),
    }
}

fn is_text(name: &str) -> bool {
    name.contains("tring") || name == "char"
}

fn is_range(name: &str) -> bool {
    name.to_lowercase().contains("range")
}

fn parse_it() -> Text {
    text!(
        "\"3\" in quotes is text. Leave out the quotes, or use parse_int(\"3\").",
        "\"3\" のように囲むと、文字になります。\" \" を消すか、parse_int(\"3\") で数にします。"
    )
}

/// For one of rhai's own functions.
pub(in crate::script::explain) fn misused_function(name: &str, types: &[&str]) -> (Text, Text) {
    let hint = match (name, types) {
        ("range", _) => text!(
            "To count 0, 1, 2, use 0..3. To include the end, use 0..=3.",
            "0、1、2 と数えるなら 0..3、3 もふくめるなら 0..=3 と書きます。"
        ),
        ("print", [_, _, ..]) => text!(
            "It takes one value. Put several in one text: print(`${{a}} ${{b}}`)",
            "渡せる値は1つです。いくつもあるときは print(`${{a}} ${{b}}`) のようにまとめます。"
        ),
        ("append", ["array", _]) => PUSH.text(),
        ("sort", ["position"]) => Write("p.sorted()").text(),
        ("append" | "push" | "pop" | "remove" | "insert" | "reverse", ["position", ..]) => text!(
            "A position cannot be changed. Work on a copy of its heaps: let h = p.heaps; h.push(1); position(h)",
            "形は書きかえられません。let h = p.heaps; h.push(1); position(h) のように、山の数を取り出して作り直します。"
        ),
        ("round", [_, _]) => text!(
            "For two decimal places, use round(x * 100) / 100",
            "小数第2位までにするなら round(x * 100) / 100 と書きます。"
        ),
        ("find", [text, _]) if is_text(text) => Write("s.index_of(\"b\")").text(),
        ("abs" | "sqrt" | "floor" | "ceiling" | "is_even" | "is_odd", [_, _, ..]) => {
            text!("It takes just one value: {name}(x)", "{name}(x) のように、値を1つだけ渡します。")
        }
        ("pop", ["array", "i64"]) => Write("xs.remove(0)").text(),
        ("get", ["map", _, _]) => Write("m.get(key) ?? 0").text(),
        ("zip", _) => Write("xs.zip(ys, |x, y| [x, y])").text(),
        ("all" | "some", ["array"]) => Write("xs.all(|x| x > 0)").text(),
        ("reverse", [text]) if is_text(text) => {
            Write("let cs = s.to_chars(); cs.reverse(); cs.join(\"\")").text()
        }
        (_, ["Fn", list]) if *list == "array" || is_range(list) => text!(
            "The list comes first: xs.{name}(|x| …)",
            "xs.{name}(|x| …) のように、リストを先に書きます。"
        ),
        ("map" | "filter" | "some" | "all" | "find", [_, other]) if *other != "Fn" => text!(
            "Name each item between bars: xs.{name}(|x| …)",
            "xs.{name}(|x| …) のように、中身につける名前を | | の間に書きます。"
        ),
        (_, ["position", ..]) => text!(
            "For the heaps as a list, write p.heaps.{name}(…).",
            "山の数をならべたリストに使うなら p.heaps.{name}(…) と書きます。"
        ),
        (_, [first, ..]) if is_range(first) => text!(
            "Make a list of its numbers first: (0..5).map(|n| n).{name}(…)",
            "(0..5).map(|n| n).{name}(…) のように、先に数のリストにします。"
        ),
        ("abs" | "sqrt" | "round" | "floor" | "int", [text]) if is_text(text) => parse_it(),
        ("is_even" | "is_odd" | "abs" | "sqrt", ["array"]) => text!(
            "To do it to each item, write xs.map(|x| {name}(x))",
            "中身の1つ1つに使うなら xs.map(|x| {name}(x)) と書きます。"
        ),
        _ => foreign_name(name).unwrap_or_else(|| {
            text!(
                "Check how many values it is given, and of what kind.",
                "渡している値の数と種類を確かめてください。"
            )
        }),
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

pub(in crate::script::explain) fn wrong_operands(operator: &str, types: &[&str]) -> (Text, Text) {
    let has = |name| types.contains(&name);
    let has_text = types.iter().any(|name| is_text(name));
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
        "^" if has("f64") => POWER.text(),
        "!" => text!(
            "! turns true into false. Write !(a == b), or a != b.",
            "! は true と false を逆にします。!(a == b) や a != b のように書きます。"
        ),
        ".." | "..=" if has("f64") => text!(
            "Count with whole numbers. x.to_int() makes one of a decimal.",
            "数えるときは整数を使います。小数は x.to_int() で整数にできます。"
        ),
        ".." | "..=" if has("array") => Write("0..xs.len()").text(),
        _ if has("position") => text!(
            "Work on one heap, as in p[0] + 1, or make a move with p.take(0, 1).",
            "p[0] + 1 のように山を1つ取り出すか、p.take(0, 1) で石を取ってください。"
        ),
        _ if has("Fn") => text!(
            "A function needs brackets to give its answer: f(x). If you meant a variable, make it with let.",
            "関数の答えを使うには f(x) のようにかっこをつけます。変数のつもりなら、先に let で作ってください。"
        ),
        _ if has("()") => text!(
            "One side has no value. Does a function end without giving one? A variable or m[k] needs a first value, such as 0.",
            "片方に値がありません。値を返さずに終わっている関数はありませんか。変数や m[k] には、先に 0 などを入れておきます。"
        ),
        "%" if has_text => TEMPLATE.text(),
        "*" if has_text => Say(
            "To repeat text, use (0..3).map(|i| \"*\").join(\"\"). To read it as a number, use parse_int(\"3\")",
            "文字をくり返すなら (0..3).map(|i| \"*\").join(\"\")、数として使うなら parse_int(\"3\") と書きます。",
        )
        .text(),
        _ if has_text => parse_it(),
        "*" if has("array") => text!(
            "In a sum, all brackets are round: (2 + 3) * 4. For a list of five zeros, use (0..5).map(|i| 0), and to double each item xs.map(|x| 2*x).",
            "計算のかっこは (2 + 3) * 4 のように ( ) を使います。0 を5つならべるなら (0..5).map(|i| 0)、中身を2倍するなら xs.map(|x| 2*x) です。"
        ),
        "+" if has("array") && !has("i64") && !has("f64") => text!(
            "+ joins two lists, so put the one item in brackets too: xs + [x]",
            "+ でつなげるのは、リストどうしです。1つだけでも xs + [x] のように [ ] で囲みます。"
        ),
        _ if has("array") => text!(
            "To add an item, use xs.push(x), and to work on each xs.map(|x| x {operator} 1). In a sum, all brackets are round.",
            "中身を加えるなら xs.push(x)、1つ1つ計算するなら xs.map(|x| x {operator} 1) です。計算のかっこは ( ) を使います。"
        ),
        _ if has("bool") => text!(
            "true and false are not numbers. Write if a {{ 1 }} else {{ 0 }}",
            "true や false は、数ではありません。if a {{ 1 }} else {{ 0 }} のようにして、数にします。"
        ),
        _ if types.iter().any(|name| is_range(name)) => text!(
            "To work on each number, write (0..5).map(|n| n {operator} 2)",
            "1つ1つの数を計算するなら (0..5).map(|n| n {operator} 2) と書きます。"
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
