//! Habits from school arithmetic.

use super::Advice::{Say, Write};
use super::{DEFINE, DIGITS, EQUATION, FOUR_RULES, Habit, POWER, REMAINDER, ROOT, TIMES};

pub(super) const HABITS: &[Habit] = &[
    (&["START sum/total/add ANY NUMBER @to NUMBER"], Write("(1..=10).sum()")),
    (
        &["NUMBER +/,/* @…/../⋯/・ ANY NUMBER"],
        Say(
            "For 1 + 2 + … + 10, use (1..=10).sum(). The numbers 1 to 10 are 1..=10",
            "1 + 2 + … + 10 は (1..=10).sum() と書きます。1 から 10 までの数は 1..=10 です。",
        ),
    ),
    (&["NUMBER @~/〜/…/to NUMBER/NAME", "NUMBER @.. . NUMBER"], Write("1..=5")),
    (
        &["…", "@.. ."],
        Say(
            "In an example, … is a gap to fill. Write your own code in its place.",
            "例の中の … は、自分でうめるところです。かわりに、自分のコードを書いてください。",
        ),
    ),
    (
        &["□/○/△/◯/☐/■"],
        Say(
            "Use a letter, and let Miyama look for it: (0..100).filter(|x| x + 3 == 5)",
            "わからない数は x などの文字にします。(0..100).filter(|x| x + 3 == 5) で、当てはまる数をさがせます。",
        ),
    ),
    (
        &["if/while NUMBER/TEXT @="],
        Say("To compare, use ==", "等しいかどうかを調べるには == を使います。"),
    ),
    (&["START NAME ( NAME ANY ) @= ANY END", "let NAME @( NAME"], DEFINE),
    (
        &["NUMBER/) @= END", "NUMBER/) @= ?", "START @= ANY END", "VALUE @? END"],
        Say(
            "Leave out the = or ?, and the answer is shown: 3 + 4",
            "= や ? はつけません。3 + 4 とだけ書けば、答えが出ます。",
        ),
    ),
    (
        &["let NAME @+/-/* ANY = NAME END"],
        Say(
            "The new name goes alone on the left of the =: let y = x + 3;",
            "let y = x + 3; のように、= の左には新しい名前だけを書きます。",
        ),
    ),
    (&["START NAME +/-/* ANY @= ANY END", "START NUMBER +/-/* NAME ANY @= ANY END"], EQUATION),
    (&["VALUE @x/times/of VALUE/(", "✕/✖/∗", "VALUE @multiplied"], TIMES),
    (&["VALUE @mod/modulo/rem/remainder", "remainder of"], REMAINDER),
    (&["VALUE @plus/minus/divided/div/over/add", "\\", "➗/➕/➖"], FOUR_RULES),
    (&["²/³/⁴/⁵/ⁿ", "VALUE @squared/cubed", "VALUE @to the"], POWER),
    (&["√", "square root", "sqrt/root of/NUMBER"], ROOT),
    (&["Σ/∑", "sum/total of/from/NUMBER ANY END"], Write("(1..=10).sum()")),
    (
        &["NUMBER/n/k @! END", "NUMBER/n/k @! )/+/-/*", "NUMBER/n/k @! /"],
        Write("(1..=5).map(|n| n).reduce(|a, b| a * b, 1)"),
    ),
    (&["@| - ANY |", "@| NUMBER ANY |", "@| NAME -/+ ANY |"], Write("abs(a - b)")),
    (
        &["NUMBER @% END", "NUMBER @% )/*/+/of"],
        Say(
            "% gives a remainder. Write 50% as 0.5",
            "% は、あまりを求める記号です。50% は 0.5 と書きます。",
        ),
    ),
    (
        &["@. NUMBER"],
        Say(
            "Write 0.5 for a half, and part heaps by commas: (14,8,11)",
            "小数は 0.5 のように 0 から書きます。山は (14,8,11) のようにコンマで区切ります。",
        ),
    ),
    (&["½/⅓/¼/¾/⅔"], Write("1.0 / 2")),
    (&["NUMBER @NUMBER / NUMBER"], Write("1 + 1.0 / 2")),
    (
        &["NUMBER @: NUMBER"],
        Say(
            "To divide, or for a ratio, use /, as in 3.0 / 4",
            "わり算や比の値は、3.0 / 4 のように / で求めます。",
        ),
    ),
    (&["≒/≈/≡"], Write("==")),
    (&["±"], Write("[a + b, a - b]")),
    (
        &["∞"],
        Say(
            "For all the numbers from 0 on, use prove(|n| …)",
            "すべての数について調べるなら prove(|n| …) を使います。",
        ),
    ),
    (&["°/¥/￥/$/€/£/℃", "NUMBER @cm/m/km/kg/g/stones/yen"], DIGITS),
    (
        &[
            "START @{ ANY } */+/-",
            "START @{ ANY } /",
            "NUMBER @{ NUMBER/( ANY }",
            "NUMBER @[ ANY ]",
        ],
        Say(
            "In a sum, all brackets are round: ((2 + 3) * 4) * 5",
            "計算のかっこは、((2 + 3) * 4) * 5 のように、すべて ( ) を使います。",
        ),
    ),
    (
        &["・/･/·"],
        Say(
            "Multiply with *, divide with /, and part heaps with commas.",
            "かけ算は *、わり算は /、山の区切りは , で書きます。",
        ),
    ),
    (
        &["↑/↓/→"],
        Say(
            "Arrows are for game records, which go in quotes: review(\"(3,4,5)→↑(1,4,5)\")",
            "矢印は対戦の記録の中で使います。review(\"(3,4,5)→↑(1,4,5)\") のように \" \" で囲んでください。",
        ),
    ),
];
