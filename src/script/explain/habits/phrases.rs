//! Japanese where code should be, and everyday words for a built-in.

use super::Advice::{self, Say, Write};
use super::{
    CHANGE, CONTAINS, COUNT, DEFINE, DIGITS, FOREVER, FOUR_RULES, IF, ITEM, LENGTH, LET, NO_INPUT,
    NO_SPRITES, NO_WAITING, POWER, PRINT, PUSH, RANDOM, REMAINDER, REMOVE, REPEAT, ROOT, TIMES,
    UNTIL,
};
use crate::script::sandbox::vocabulary::Vocabulary;
use crate::view::{Text, text};

/// Parts of sentences, parted by spaces. The first that is found counts.
const PHRASES: &[(&str, Advice)] = &[
    ("までくり までくりかえ まで繰 まで待", UNTIL),
    (
        "個の山 この山",
        Say("Heaps of 3, 5 and 7 are written (3,5,7)", "3個・5個・7個の山は (3,5,7) と書きます。"),
    ),
    (
        "個取 個とる 個とっ",
        Say(
            "To take 2 stones from heap A: p.take(\"A\", 2)",
            "山Aから2個取るなら p.take(\"A\", 2) と書きます。",
        ),
    ),
    ("すべての どんな", Write("prove(|n| n >= 0)")),
    (
        "のとき",
        Say(
            "Give the value first: let x = 3; 2*x + 1",
            "let x = 3; 2*x + 1 のように、先に値を入れておきます。",
        ),
    ),
    ("ずっと", FOREVER),
    ("くり返 くりかえ 繰り返", REPEAT),
    ("もし でなければ そうでなければ なら", IF),
    ("の乱数 のらんすう", RANDOM),
    ("ずつ変 ずつかえ ふやす 増やす", CHANGE),
    ("と言う という と考える を表示 と表示 をひょうじ", PRINT),
    ("と聞いて ときいて 入力", NO_INPUT),
    ("秒待 秒まつ", NO_WAITING),
    ("押された おされた 歩動 歩うご 度回 を送る", NO_SPRITES),
    ("に追加 に入れる を追加", PUSH),
    ("を削除 を消す", REMOVE),
    ("番目 番め ばんめ", ITEM),
    ("の長さ のながさ", LENGTH),
    ("含まれ ふくまれ", CONTAINS),
    ("にする とする 変数", LET),
    ("定義 関数", DEFINE),
    ("あまり 余り", REMAINDER),
    ("までの和 までの合計 までたす まで足", Write("(1..=10).sum()")),
    ("から", COUNT),
    ("乗 じょう", POWER),
    ("ルート 平方根", ROOT),
    ("の絵", Write("draw((3,5,7))")),
    ("大きいほう 大きい方 小さいほう 小さい方", Write("max(a, b), min(a, b)")),
    ("絶対値", Write("abs(a - b)")),
    ("四捨五入", Write("round(2.5)")),
    ("切り捨 切りす 切り下げ", Write("floor(2.5)")),
    ("切り上げ", Write("ceiling(2.5)")),
    ("円周率", Write("PI()")),
    ("平均", Write("xs.sum().to_float() / xs.len()")),
    ("最小公倍数", Write("a * b / gcd(a, b)")),
    ("の約数", Write("(1..=n).filter(|d| n % d == 0)")),
    ("素数", Write("n > 1 && (2..n).all(|d| n % d != 0)")),
    ("偶数 奇数 ぐうすう きすう", Write("is_even(n), is_odd(n)")),
    ("の倍数 わり切れ 割り切れ", Write("n % 3 == 0")),
    ("分の ぶんの", Say("Two thirds is 2.0 / 3", "3分の2 は 2.0 / 3 と書きます。")),
    (
        "パーセント 割引 割増 の1割 の2割 の3割 の4割 の5割 の6割 の7割 の8割 の9割",
        Say("30% of 200 is 200 * 0.3", "200 の 3割（30%）は 200 * 0.3 と書きます。"),
    ),
    ("かける 掛ける 倍", TIMES),
    ("たす 足す ひく 引く わる 割る プラス マイナス", FOUR_RULES),
    ("かつ そして", Write("&&")),
    ("または", Write("||")),
    ("ではない でない", Write("!(…)")),
    (
        "以上 以下 未満 より大き より小さ",
        Say(
            "At least is >=, at most is <=, more than is > and less than is <",
            "以上は >=、以下は <=、より大きいは >、未満は < と書きます。",
        ),
    ),
    ("等しい ひとしい イコール", Write("==")),
];

/// Advice for `words`, which the code does not define. `position` is one that stands beside them.
pub(in crate::script::explain) fn in_japanese(
    words: &str,
    position: Option<&str>,
    builtins: &dyn Vocabulary,
) -> Option<Text> {
    if words.is_ascii() {
        return None;
    }
    let sentence = words.replace(' ', "");
    let is_there =
        |(parts, _): &&(&str, Advice)| parts.split(' ').any(|part| sentence.contains(part));
    let is_amount = |word: &str| {
        let mut units = word.split(|c: char| c.is_ascii_digit() || c == '.');
        (units.next() == Some("") && units.all(|unit| unit.chars().count() <= 2))
            || word.chars().all(|c| "〇一二三四五六七八九十百千万億".contains(c))
    };
    let phrase = PHRASES.iter().find(is_there).map(|(_, advice)| advice.text());
    let builtin = || meant_builtin(words, position, builtins);
    let joint = || match words {
        "の" => Some(
            Say(
                "\"Of\" is *, and 20% is 0.2, as in 25 * 0.2",
                "「の」は * で、20% は 0.2 で表します。例：25 * 0.2",
            )
            .text(),
        ),
        "回" | "かい" => Some(REPEAT.text()),
        "は" => Some(LET.text()),
        "と" => Some(
            Say(
                "Join text with +, and put commas between items: \"a\" + \"b\", [1, 2]",
                "文字をつなぐなら \"あ\" + \"い\"、ならべるなら [1, 2] と書きます。",
            )
            .text(),
        ),
        _ => None,
    };
    let amount = || words.split(' ').any(is_amount).then(|| DIGITS.text());
    // With a position in it, a sentence is about the game.
    position.and_then(|_| builtin()).or(phrase).or_else(builtin).or_else(amount).or_else(joint)
}

/// Names the built-in that these everyday words stand for.
pub(in crate::script::explain) fn meant_builtin(
    words: &str,
    position: Option<&str>,
    builtins: &dyn Vocabulary,
) -> Option<Text> {
    let meant = builtins.meant_by(words)?;
    let (name, summary) = (meant.name, meant.summary);
    let example = match position.filter(|_| meant.takes_a_position) {
        Some(position) => format!("{name}({position})"),
        None => meant.example.to_owned(),
    };
    Some(text!(
        "Did you mean `{name}` ({summary})? For example: {example}",
        "`{name}`（{summary}）のことですか。例：{example}"; summary
    ))
}
