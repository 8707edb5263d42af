//! Names that mean something elsewhere.

use super::Advice::{self, Say, Write};
use super::{
    CONTAINS, DIGITS, FOREVER, ITEM, LENGTH, NO_INPUT, NO_SPRITES, NO_WAITING, POWER, PRINT, PUSH,
    RANDOM, REMAINDER, REMOVE, REPEAT, ROOT, TEMPLATE,
};
use crate::view::phrases::HAS_FLAGS;
use crate::view::{Text, text};

/// Each list of names is parted by spaces.
const NAMES: &[(&str, Advice)] = &[
    ("True TRUE yes", Write("true")),
    ("False FALSE no", Write("false")),
    ("None undefined NULL", Write("()")),
    ("println printf puts console echo say alert write writeln cout System Print PRINT", PRINT),
    ("length size", LENGTH),
    (
        "count",
        Say(
            "x.len() counts all the items, and xs.filter(|x| x == 3).len() the threes. A variable needs let: let count = 0;",
            "中身の数は x.len()、3 の数なら xs.filter(|x| x == 3).len() です。変数なら、先に let count = 0; と書きます。",
        ),
    ),
    ("str String toString repr", Write("x.to_string()")),
    ("int parseInt Number", Write("parse_int(text)")),
    (
        "float parseFloat",
        Say(
            "Use n.to_float() on a whole number, and parse_float(\"1.5\") on text.",
            "整数を小数にするなら n.to_float()、文字を小数にするなら parse_float(\"1.5\") です。",
        ),
    ),
    ("type typeof isinstance", Write("type_of(x)")),
    ("not", Write("!(…)")),
    ("xor", Write("xor_sum(a, b)")),
    ("pow power square", POWER),
    ("root isqrt", ROOT),
    ("mod modulo remainder divmod", REMAINDER),
    ("ceil", Write("ceiling(x)")),
    ("pi π Pi", Write("PI()")),
    ("fabs", Write("abs(x)")),
    ("lcm", Write("a * b / gcd(a, b)")),
    ("factorial prod", Write("(1..=5).map(|n| n).reduce(|a, b| a * b, 1)")),
    ("average mean avg", Write("xs.sum().to_float() / xs.len()")),
    ("isprime prime", Write("is_prime(n)")),
    ("even odd", Write("is_even(n), is_odd(n)")),
    ("hex", Write("to_hex(n)")),
    ("ord", Write("'a'.to_int()")),
    (
        "math Math np numpy",
        Say(
            "Leave out the part before the dot: sqrt(2), floor(2.5), gcd(4, 6), PI()",
            "sqrt(2)、floor(2.5)、gcd(4, 6)、PI() のように、. より前を消して書きます。",
        ),
    ),
    ("any", Write("xs.some(|x| …)")),
    ("every", Write("xs.all(|x| …)")),
    ("includes has has_key", CONTAINS),
    ("index indexOf", Write("xs.index_of(x)")),
    ("first last head tail", ITEM),
    ("log2", Write("log(x, 2)")),
    ("log10", Write("log(x)")),
    ("bool", Write("n != 0")),
    (
        "stop end",
        Say(
            "To stop early, use break in a loop or return in a function.",
            "とちゅうでやめるなら、くり返しでは break、関数では return を使います。",
        ),
    ),
    ("add", PUSH),
    ("extend concat", Write("xs += ys")),
    ("delete discard", REMOVE),
    (
        "copy deepcopy clone",
        Say("let ys = xs; makes a copy.", "let ys = xs; と書くだけで、コピーになります。"),
    ),
    ("slice substring substr", Write("xs.extract(1..3), s.sub_string(1..3)")),
    (
        "reversed",
        Say(
            "xs.reverse(); turns xs itself round.",
            "xs.reverse(); と書くと、xs が逆の順になります。",
        ),
    ),
    ("enumerate", Write("for (x, i) in xs { … }")),
    ("forEach foreach", Write("for x in xs { … }")),
    ("items entries", Write("for key in m.keys() { print(m[key]); }")),
    (
        "list array Array tuple",
        Say(
            "A list is written [1, 2, 3]. For the numbers 0 to 4, use (0..5).map(|n| n)",
            "リストは [1, 2, 3] と書きます。0 から 4 までの数なら (0..5).map(|n| n) です。",
        ),
    ),
    ("dict Map defaultdict Counter", Write("#{a: 1}")),
    (
        "set Set unique",
        Say(
            "To drop repeats: xs.sort(); xs.dedup();",
            "同じものを1つにするなら xs.sort(); xs.dedup(); と書きます。",
        ),
    ),
    ("upper toUpperCase", Write("s.to_upper()")),
    ("lower toLowerCase", Write("s.to_lower()")),
    ("strip", Write("s.trim();")),
    ("format", TEMPLATE),
    ("randint rand randrange", RANDOM),
    ("choice sample", Write("pick(xs)")),
    ("shuffle", Write("xs.remove(random(0, xs.len() - 1))")),
    ("input raw_input prompt ask answer", NO_INPUT),
    ("time wait delay", NO_WAITING),
    ("turtle forward pygame", NO_SPRITES),
    ("repeat", REPEAT),
    ("forever", FOREVER),
    (
        "pass",
        Say(
            "Leave it out: a block may be empty.",
            "消してください。{ } の中は、空でもかまいません。",
        ),
    ),
    ("inf infinity Infinity", DIGITS),
];

pub(in crate::script::explain) fn foreign_name(name: &str) -> Option<Text> {
    if matches!(name, "A" | "B" | "C") {
        return Some(text!(
            "A heap's name goes in quotes: \"{name}\"",
            "山の名前は \"{name}\" のように囲みます。"
        ));
    }
    let (_, advice) = NAMES.iter().find(|(names, _)| names.split(' ').any(|one| one == name))?;
    Some(advice.text())
}

/// Advice for a line that is one of our commands without its colon, or a command of the shell.
pub(in crate::script::explain) fn command(line: &str) -> Option<Text> {
    let line = line.trim();
    let inside =
        line.strip_prefix("miyama").filter(|rest| rest.is_empty() || rest.starts_with(' '));
    let words = inside.unwrap_or(line).trim();
    let (word, rest) = words.split_once(char::is_whitespace).unwrap_or((words, ""));
    if rest.contains(['=', ';']) || rest.starts_with(['+', '*', '/', '<', '>', '%', '[', '.']) {
        return None;
    }
    let name = match word {
        "help" | "ヘルプ" | "へるぷ" | "たすけて" | "助けて" => "help",
        "report" | "レポート" => "report",
        "quit" | "exit" | "bye" | "おわり" | "終わり" | "終了" => "quit",
        "play" | "あそぶ" | "遊ぶ" => "play",
        "save" | "保存" => "save",
        "reset" | "リセット" => "reset",
        "run" if inside.is_some() => "load",
        "load" | "vars" => word,
        _ if inside.is_some() => "help",
        _ => return None,
    };
    let typed = format!(":{name} {}", if word == name || word == "run" { rest } else { "" });
    let typed = crate::view::phrases::excerpt(typed.trim());
    Some(match name {
        "report" | "quit" | "save" | "load" if !HAS_FLAGS => text!(
            "Use the page for that. The report is on the first page, and your work is saved as you type.",
            "それは画面のボタンでできます。レポートは最初のページにあり、書いたものは自動で保存されます。"
        ),
        _ if inside.is_some() => text!(
            "You are inside Miyama already. Type {typed}",
            "いまは、もう Miyama の中にいます。{typed} と打ってください。"
        ),
        _ => text!(
            "A command begins with a colon. Type {typed}",
            "コマンドは : で始めます。{typed} と打ってください。"
        ),
    })
}
