//! Rules in words.

use super::phrases::{excerpt, heap_name, joined};
use super::{Lang, Show, Text, Tone, View, text};
use crate::game::{Kind, Rules};

fn numbers(takes: impl IntoIterator<Item = u64>) -> String {
    excerpt(&joined(takes, ", "))
}

/// The code that makes these rules, or their own name. It reads the same in both languages.
pub(crate) fn name(rules: &Rules) -> String {
    let game = rules.given_name().map_or_else(|| code(rules), String::from);
    if rules.is_misere() { format!("misere({game})") } else { game }
}

/// The name in a sentence. A name of the student's own is no code, so it does not go inside `misere(…)`.
pub(crate) fn name_in_words(rules: &Rules) -> Text {
    match rules.given_name().filter(|_| rules.is_misere()) {
        Some(name) => text!("{name} (the last move loses)", "{name}（最後の手を打つと負け）"),
        None => Text::same(name(rules)),
    }
}

fn code(rules: &Rules) -> String {
    match rules.kind() {
        Kind::Nim if rules.is_misere() => String::new(),
        Kind::Nim => "nim()".to_owned(),
        Kind::AtMost(most) => format!("take_at_most({most})"),
        Kind::Subtraction(takes) => format!("subtraction([{}])", numbers(takes.iter().copied())),
        Kind::Octal(digits) => {
            format!("octal(\"{}.{}\")", digits[0], excerpt(&joined(&digits[1..], "")))
        }
        Kind::Wythoff => "wythoff()".to_owned(),
        Kind::Moore(heaps) => format!("moore({heaps})"),
        Kind::OwnHeap(_) => "heap_game(…)".to_owned(),
        Kind::Own(_) => "game(…)".to_owned(),
        Kind::SideBySide(parts) => {
            format!("side_by_side({})", excerpt(&joined(parts.iter().map(name), ", ")))
        }
    }
}

/// What a move is.
pub(super) fn moves(rules: &Rules) -> Text {
    if let Some(about) = rules.details().and_then(|details| details.about.as_deref()) {
        return Text::same(about);
    }
    match rules.kind() {
        Kind::Nim => {
            text!("Take any number of stones from one heap.", "1つの山から好きなだけ石を取ります。")
        }
        Kind::AtMost(1) => text!("Take one stone.", "石を1個取ります。"),
        Kind::AtMost(most) => {
            text!(
                "Take 1 to {most} stones from one heap.",
                "1つの山から、石を1〜{most}個取ります。"
            )
        }
        Kind::Subtraction(takes) => {
            let takes = numbers(takes.iter().copied());
            text!(
                "Take one of these numbers of stones from one heap: {takes}.",
                "1つの山から石を取ります。取れる数は {takes} です。"
            )
        }
        Kind::Octal(digits) => {
            let leaving = [
                (1, text!("and leave none", "山を取りきる")),
                (2, text!("and leave one heap", "山を1つ残す")),
                (4, text!("and leave two heaps", "残りを2つの山に分ける")),
            ];
            let ways = leaving.into_iter().filter_map(|(bit, leaving)| {
                let takes = (0..).zip(digits).filter(|(_, digit)| *digit & bit != 0);
                let takes = excerpt(&joined(takes.map(|(take, _)| take), " or "));
                let takes = Text { ja: takes.replace(" or ", "個か"), en: takes };
                (!takes.en.is_empty())
                    .then(|| text!("take {takes} {leaving}", "「{takes}個取って{leaving}」"; takes, leaving))
            });
            let ways = ways.reduce(|a, b| text!("{a}; or {b}", "{a}{b}"; a, b));
            ways.map_or(
                text!("There are no moves.", "打てる手はありません。"),
                |ways| text!("In one heap, {ways}.", "1つの山で打てる手は、{ways}です。"; ways),
            )
        }
        Kind::Wythoff => text!(
            "Take any number from one of the two heaps, or the same number from both.",
            "2つの山の片方から好きなだけ取るか、両方から同じ数ずつ取ります。"
        ),
        Kind::Moore(heaps) => text!(
            "Take any numbers of stones from up to {heaps} heaps.",
            "{heaps}つまでの山から、それぞれ好きなだけ石を取ります。"
        ),
        Kind::OwnHeap(_) => text!(
            "Change one heap as the function of these rules allows.",
            "ルールの関数がゆるすやり方で、山を1つ変えます。"
        ),
        Kind::SideBySide(_) => text!(
            "Make a move in one heap. Heap A goes by the first rules, heap B by the second, and so on.",
            "山を1つ選んで打ちます。山Aは1つめのルール、山Bは2つめのルール、というように、山ごとにルールがちがいます。"
        ),
        Kind::Own(_) => text!(
            "Hand over a position that the function of these rules allows.",
            "ルールの関数がゆるす形を渡します。"
        ),
    }
}

fn ending(rules: &Rules) -> Text {
    let takes_every_stone = rules.only_subtracts() && rules.least_take() == 1;
    match (takes_every_stone, rules.is_misere()) {
        (true, false) => {
            text!("Whoever takes the last stone wins.", "最後の石を取った人の勝ちです。")
        }
        (true, true) => {
            text!("Whoever takes the last stone loses.", "最後の石を取った人の負けです。")
        }
        (false, false) => text!("Whoever cannot move loses.", "打てる手がなくなった人の負けです。"),
        (false, true) => {
            text!("Whoever makes the last move loses.", "最後の手を打った人の負けです。")
        }
    }
}

/// What the rules are called where their ending is said too.
fn title(rules: &Rules) -> String {
    rules.given_name().map_or_else(|| name(rules), String::from)
}

/// What a result says of its rules: nothing, if they are plain Nim.
pub(super) fn note(rules: &Rules) -> Option<Text> {
    let name = (!rules.is_plain()).then(|| title(rules))?;
    let note = text!("Rules: {name}.", "ルールは {name} です。");
    Some(if rules.is_misere() { note.then(&ending(rules)) } else { note })
}

impl View {
    /// This view, with a line that names the rules unless they are plain Nim.
    pub(super) fn under(self, rules: &Rules, lang: Lang) -> Self {
        note(rules).into_iter().fold(self, |view, note| view.paragraph(Tone::Muted, note.get(lang)))
    }
}

impl Show for Rules {
    fn view(&self, lang: Lang) -> View {
        let is_nim = self.is_plain() && self.given_name().is_none();
        let name = if is_nim { text!("Nim", "ニム") } else { Text::same(title(self)) };
        let all = text!("{name}:", "{name}："; name).then(&moves(self)).then(&ending(self));
        let view = View::new().paragraph(Tone::Plain, all.get(lang));
        if self.heap_names().is_empty() {
            return view;
        }
        let names = self.heap_names().iter().enumerate();
        let legend = names.map(|(heap, name)| format!("{} = {name}", heap_name(heap)));
        view.paragraph(Tone::Plain, joined(legend, lang.pick(", ", "、")))
    }
}
