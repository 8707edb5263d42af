//! Habits from Scratch, Python and school arithmetic, and our way of saying the same.

mod arithmetic;
mod names;
mod pattern;
mod phrases;
mod python;
mod scratch;
mod slips;
mod syntax;
mod values;

pub(super) use self::names::{command, foreign_name};
pub(super) use self::pattern::matches_at;
pub(super) use self::phrases::{in_japanese, meant_builtin};
pub(super) use self::syntax::{in_syntax, range_without_end};
pub(super) use self::values::{misused_function, wrong_operands};
use crate::view::{Text, text};

/// What to tell someone who has a habit.
#[derive(Clone, Copy)]
enum Advice {
    /// The code to write instead.
    Write(&'static str),
    /// In English and in Japanese.
    Say(&'static str, &'static str),
}

/// The ways that a habit shows, as `pattern` writes them. The first habit that fits counts.
type Habit = (&'static [&'static str], Advice);

impl Advice {
    fn text(self) -> Text {
        match self {
            Self::Write(ours) => text!("Here, use {ours}", "ここでは {ours} と書きます。"),
            Self::Say(en, ja) => Text { en: en.to_owned(), ja: ja.to_owned() },
        }
    }
}

// What several habits lead to.
const REPEAT: Advice = Advice::Say(
    "To do something 3 times: for i in 0..3 { … }",
    "3回くり返すなら for i in 0..3 { … } と書きます。",
);
const COUNT: Advice = Advice::Say(
    "To count from 1 to 5: for i in 1..=5 { … }",
    "1 から 5 まで数えるなら for i in 1..=5 { … } と書きます。",
);
const FOREVER: Advice = Advice::Say(
    "To repeat for ever: loop { … }. Leave it with break.",
    "ずっとくり返すなら loop { … } と書き、break でぬけます。",
);
const UNTIL: Advice = Advice::Say(
    "To repeat until x is 0: while x != 0 { … }",
    "x が 0 になるまでくり返すなら while x != 0 { … } と書きます。",
);
const IF: Advice = Advice::Write("if x > 0 { … } else { … }");
const PRINT: Advice = Advice::Say(
    "To show something: print(\"hello\"), or print(x)",
    "表示するときは print(\"こんにちは\") や print(x) と書きます。",
);
const LET: Advice = Advice::Say(
    "Make a variable with let x = 1; and change it later with x = 2;",
    "変数は let x = 1; で作り、あとで変えるときは x = 2; と書きます。",
);
const CHANGE: Advice =
    Advice::Say("To make x larger by 1: x += 1;", "x を 1 ふやすなら x += 1; と書きます。");
const DEFINE: Advice = Advice::Say(
    "Write a function like this: fn f(n) { 2*n }",
    "関数は fn f(n) { 2*n } のように書きます。",
);
const RANDOM: Advice = Advice::Say(
    "For a random number from 1 to 6, use random(1, 6)",
    "1 から 6 までの乱数は random(1, 6) と書きます。",
);
const REMAINDER: Advice = Advice::Say(
    "For the remainder, use %, as in 10 % 3",
    "あまりは 10 % 3 のように、% で求めます。",
);
const TIMES: Advice =
    Advice::Say("To multiply, use *, as in 2 * n", "かけ算は 2 * n のように、* を使います。");
const POWER: Advice = Advice::Say(
    "For a power, use **: 3 squared is 3 ** 2",
    "3 の 2 乗は 3 ** 2 のように、** を使います。",
);
const ROOT: Advice = Advice::Write("sqrt(2)");
const FOUR_RULES: Advice = Advice::Say(
    "Use the signs + - * / to add, subtract, multiply and divide: 3 + 4",
    "たす・ひく・かける・わるは、3 + 4 のように + - * / で書きます。",
);
const LENGTH: Advice = Advice::Write("x.len()");
const ITEM: Advice = Advice::Say(
    "The first item is xs[0], and the last is xs[-1].",
    "1番めの中身は xs[0]、最後の中身は xs[-1] です。",
);
const PUSH: Advice =
    Advice::Say("To add one item, use xs.push(x)", "1つ加えるなら xs.push(x) と書きます。");
const REMOVE: Advice = Advice::Say(
    "To take out the first item, use xs.remove(0). To empty the list, use xs.clear()",
    "1番めの中身を消すなら xs.remove(0)、ぜんぶ消すなら xs.clear() と書きます。",
);
const CONTAINS: Advice = Advice::Write("xs.contains(x)");
const TEMPLATE: Advice = Advice::Say(
    "To put a value into text, use backticks: `${n} stones`",
    "文の中に値を入れるには、`${n}個` のように ` ` で囲みます。",
);
const NO_INPUT: Advice = Advice::Say(
    "Code cannot ask for input. Put the value in a variable: let n = 5;",
    "とちゅうで入力してもらうことはできません。let n = 5; のように、値を変数に入れておきます。",
);
const NO_WAITING: Advice = Advice::Say(
    "There is no waiting here. Leave it out.",
    "待つ命令はありません。この部分は消してください。",
);
const NO_SPRITES: Advice = Advice::Say(
    "There are no sprites or events, so leave it out. Code runs from the top, and draw((3,5,7)) makes a picture.",
    "スプライトやイベントはないので、消してください。コードは上から順に動きます。絵は draw((3,5,7)) でかけます。",
);
const NO_IMPORT: Advice = Advice::Say(
    "Leave it out: sqrt(2), random(1, 6) and the rest need no import. Your own file goes in quotes: import \"file\";",
    "この行は消してください。sqrt(2) や random(1, 6) は、そのまま使えます。自分のファイルなら import \"名前\"; と書きます。",
);
const DIGITS: Advice = Advice::Say(
    "Write numbers in digits alone, with no unit: 3, 20000, 0.5",
    "数は 3、20000、0.5 のように、単位をつけずに数字だけで書きます。",
);
const EQUATION: Advice = Advice::Say(
    "To compare, use ==. To find the x of an equation: (0..100).filter(|x| x + 3 == 5)",
    "等しいかどうかは == で調べます。式に当てはまる x は (0..100).filter(|x| x + 3 == 5) でさがせます。",
);

pub(super) fn no_import() -> Text {
    NO_IMPORT.text()
}

pub(super) fn changed_constant() -> (Text, Text) {
    (
        text!("a constant cannot be changed", "const で作ったものは、書きかえられません"),
        text!(
            "Make it with let instead of const.",
            "あとで変えるものは、const ではなく let で作ってください。"
        ),
    )
}
