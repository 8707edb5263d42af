//! What went wrong in a game, in words.

use super::phrases::{counted, excerpt, grouped, heap_name, joined};
use super::{Text, rules, text};
use crate::game::{Error, MAX_HEAPS, MAX_STONES, MAX_TAKES, RulesError};

/// What is wrong, and what to do about it.
#[derive(Clone, Debug)]
pub(crate) struct Diagnostic {
    pub(crate) message: Text,
    pub(crate) hint: Option<Text>,
}

impl Diagnostic {
    pub(crate) fn new(message: Text) -> Self {
        Self { message, hint: None }
    }

    pub(crate) fn hint(self, hint: Text) -> Self {
        Self { hint: Some(hint), ..self }
    }
}

fn example() -> Text {
    text!("Write a position like this: (1,2,3)", "形は (1,2,3) のように書きます。")
}

impl From<&Error> for Diagnostic {
    fn from(error: &Error) -> Self {
        let (message, hint) = match error {
            Error::Stopped => return Self::new(text!("stopped", "止めました")),
            Error::NoHeaps => (text!("there are no heaps", "山が1つもありません"), example()),
            Error::TooManyHeaps => {
                let limit = grouped(MAX_HEAPS as u64);
                (
                    text!("too many heaps", "山が多すぎます"),
                    text!("The limit is {limit} heaps.", "山の数の上限は{limit}です。"),
                )
            }
            Error::NegativeHeap { heap } => {
                let heap = heap_name(*heap);
                (
                    text!(
                        "heap {heap} cannot be negative",
                        "山{heap}の石の数はマイナスにできません"
                    ),
                    text!(
                        "A heap holds 0 stones or more, so see that there are enough before you take any.",
                        "石の数は0以上です。取る前に、石が足りるかをたしかめてください。"
                    ),
                )
            }
            Error::HeapTooLarge { text } => {
                let text = excerpt(text);
                (
                    text!(
                        "{text} is too large for a heap",
                        "{text} は山の石の数として大きすぎます"
                    ),
                    text!("The limit is {MAX_STONES}.", "上限は {MAX_STONES} です。"),
                )
            }
            Error::TotalTooLarge => (
                text!("the total is too large", "合計が大きすぎます"),
                text!("The limit is {MAX_STONES}.", "上限は {MAX_STONES} です。"),
            ),
            Error::MissingHeap { heap } => {
                let heap = heap_name(*heap);
                (
                    text!("heap {heap} is missing", "山{heap}の数がぬけています"),
                    text!("Write 0 for an empty heap.", "石のない山は 0 と書きます。"),
                )
            }
            Error::NotANumber { text } => {
                let text = excerpt(text);
                (text!("{text} is not a number", "{text} は数ではありません"), example())
            }
            Error::NotWhole { text } => {
                let text = excerpt(text);
                (
                    text!("{text} is not a whole number", "{text} は整数ではありません"),
                    text!(
                        "Stones are counted 0, 1, 2 and so on.",
                        "石は 0、1、2…と整数で数えます。"
                    ),
                )
            }
            Error::UnclearDot { text } => {
                let text = excerpt(text);
                let pair = text.replace('.', ",");
                (
                    text!("{text} is unclear", "{text} は小数なのか2つの山なのか、わかりません"),
                    text!("Write {pair} for two heaps.", "2つの山なら {pair} と書いてください。"),
                )
            }
            Error::UnclearThousands => (
                text!(",000 is unclear", ",000 は数の続きなのか別の山なのか、わかりません"),
                text!(
                    "Write a thousand as 1000, and an empty heap as 0.",
                    "千は 1000、石のない山は 0 と書いてください。"
                ),
            ),
            Error::NoSuchHeap { heaps: 0 } => (
                text!("there is no such heap", "その山はありません"),
                text!("The position () has no heaps at all.", "() は、山が1つもない形です。"),
            ),
            Error::NoSuchHeap { heaps: 1 } => (
                text!("there is no such heap", "その山はありません"),
                text!("The only heap is numbered 0 (or \"A\").", "山は0番（\"A\"）の1つだけです。"),
            ),
            Error::NoSuchHeap { heaps } => {
                let (last, name) = (heaps - 1, heap_name(heaps - 1));
                (
                    text!("there is no such heap", "その山はありません"),
                    text!(
                        "The heaps are numbered 0 to {last} (or \"A\" to \"{name}\").",
                        "山の番号は 0 から {last} まで（\"A\" から \"{name}\" まで）です。"
                    ),
                )
            }
            Error::TakeNothing => (
                text!("take at least one stone", "石は1個以上取ってください"),
                text!("The rules do not allow passing.", "パスはできないルールです。"),
            ),
            Error::TakeTooMany { heap, stones } if stones == "0" => {
                let heap = heap_name(*heap);
                (
                    text!("heap {heap} is empty", "山{heap}には石がありません"),
                    text!("Take from a heap that has stones.", "石のある山から取ってください。"),
                )
            }
            Error::TakeTooMany { heap, stones } => {
                let (heap, s) = (heap_name(*heap), if stones == "1" { "" } else { "s" });
                (
                    text!(
                        "heap {heap} has only {stones} stone{s}",
                        "山{heap}には石が{stones}個しかありません"
                    ),
                    text!("Take {stones} at most.", "取れるのは{stones}個までです。"),
                )
            }
            Error::GameOver => (
                text!("the game is over", "ゲームはもう終わっています"),
                text!("There is no move left.", "打てる手が、もうありません。"),
            ),
            Error::MoreThanThreeHeaps => (
                text!(
                    "the twins' method is for three heaps at most",
                    "ふたごの方法が使えるのは、山が3つまでのときです"
                ),
                text!(
                    "best_move(p) works for any number of heaps.",
                    "best_move(p) なら、山がいくつあっても使えます。"
                ),
            ),
            Error::IllegalMove { from, to } if !from.rules().is_plain() => (
                text!("{from}→{to} is not a legal move", "{from}→{to} はルールにない手です"),
                rules::moves(from.rules()),
            ),
            Error::IllegalMove { from, to } if from.heaps().len() != to.heaps().len() => (
                text!("{from}→{to} is not a legal move", "{from}→{to} はルールにない手です"),
                text!(
                    "Give the whole position that you hand over, with its empty heaps, and not the number of stones to take. For example: p.take(\"B\", 3)",
                    "取る石の数ではなく、渡す形を（石のない山もふくめて）答えてください。例：p.take(\"B\", 3)"
                ),
            ),
            Error::IllegalMove { from, to } => (
                text!("{from}→{to} is not a legal move", "{from}→{to} はルールにない手です"),
                text!(
                    "A move takes one or more stones from a single heap.",
                    "1回に取れるのは、1つの山から1個以上です。"
                ),
            ),
            Error::EmptyRecord => (
                text!("this record has no positions", "この記録には形が1つもありません"),
                text!(
                    "Write a record like this: (3,4,5)→↑(1,4,5)→↓(1,4,2)",
                    "記録は (3,4,5)→↑(1,4,5)→↓(1,4,2) のように書きます。"
                ),
            ),
            Error::BadOctal { text } => {
                let (text, limit) = (excerpt(text), grouped(MAX_TAKES as u64));
                (
                    text!(
                        "\"{text}\" is not an octal code",
                        "\"{text}\" は8進ゲームの番号ではありません"
                    ),
                    text!(
                        "Write 0. or 4. and then up to {limit} digits from 0 to 7, as in octal(\"0.77\").",
                        "octal(\"0.77\") のように、0. か 4. のあとに、0〜7の数字を（{limit}けたまで）書きます。"
                    ),
                )
            }
            Error::NotPlainNim(rules) => {
                let rules = rules::name_in_words(rules);
                (
                    text!(
                        "this method is for plain Nim, and the rules here are {rules}",
                        "この方法はふつうのニム用ですが、ここでのルールは {rules} です"; rules
                    ),
                    text!(
                        "best_move(p) works under any rules.",
                        "best_move(p) なら、どんなルールでも使えます。"
                    ),
                )
            }
            Error::NotForOneHeap(rules) => {
                let rules = rules::name_in_words(rules);
                (
                    text!(
                        "{rules} cannot be played side by side with other rules",
                        "{rules} は、ほかのルールとならべられません"; rules
                    ),
                    text!(
                        "Use rules for one heap, such as take_at_most(3) or heap_game(…). For the last move to lose, write misere(side_by_side(…)).",
                        "take_at_most(3) や heap_game(…) のような、山1つのルールを使ってください。最後の手を打った人の負けにするなら、misere(side_by_side(…)) と書きます。"
                    ),
                )
            }
            Error::SplitsBesideOthers { heap } => {
                let heap = heap_name(*heap);
                (
                    text!(
                        "the rules for heap {heap} split it, or take it away",
                        "山{heap}のルールに、山を分けたり、なくしたりする手があります"
                    ),
                    text!(
                        "Side by side, each heap must stay one heap. Write 0 for an empty one.",
                        "ルールをならべるときは、どの山も1つの山のままにしてください。石がなくなった山は 0 と書きます。"
                    ),
                )
            }
            Error::WrongNumberOfHeaps(rules) => {
                let (heaps, rules) =
                    (rules.fixed_heaps().unwrap_or(0), rules::name_in_words(rules));
                (
                    text!(
                        "{rules} has exactly {heaps} heaps",
                        "{rules} の山の数は、ちょうど{heaps}です"; rules
                    ),
                    text!("Give one number for each heap.", "山1つにつき、数を1つ書いてください。"),
                )
            }
            Error::MisereGrundy => (
                text!(
                    "Grundy numbers are for games where the last move wins",
                    "グランディ数を使えるのは、最後の手を打った人が勝つゲームです"
                ),
                text!(
                    "In misère play, ask is_losing_for_mover(p) or losing_positions(g, heaps, max).",
                    "逆形では、is_losing_for_mover(p) や losing_positions(g, heaps, max) を使います。"
                ),
            ),
            Error::OtherRules(both) => {
                let [ours, theirs] = both.each_ref().map(rules::name_in_words);
                (
                    text!(
                        "two different games are mixed here: {ours} and {theirs}",
                        "{ours} と {theirs}、2つのちがうルールがまざっています"; ours, theirs
                    ),
                    text!(
                        "A winning form of one game need not win another. Use the same rules throughout.",
                        "あるルールの必勝型が、別のルールでも必勝型とはかぎりません。ルールをそろえてください。"
                    ),
                )
            }
            Error::Circle { start, length, may_split } => {
                let (gap, moves) = (
                    if start.len() < *length { "→…" } else { "" },
                    counted(*length as u64, "move"),
                );
                let circle = format!("{}{gap}→{}", joined(start, "→"), joined(start.first(), ""));
                if *may_split {
                    let message = text!(
                        "this game can go on for ever, as one heap can go round and round: {circle}",
                        "このゲームは終わらないことがあります。1つの山だけを追うと、もとにもどります：{circle}"
                    );
                    return Diagnostic::new(message).hint(text!(
                        "The other parts of a split are not shown. Change the rules so that no heap can come back.",
                        "分かれたほかの山は、書いてありません。同じ山がまたできないように、ルールを変えてください。"
                    ));
                }
                (
                    text!(
                        "this game can go on for ever: {circle}",
                        "このゲームは終わらないことがあります：{circle}"
                    ),
                    text!(
                        "After {moves} it is back where it was. Change the rules so that no position can come again.",
                        "{length}手でもとの形にもどります。同じ形が二度と出ないように、ルールを変えてください。"
                    ),
                )
            }
            Error::RulesFailed(RulesError { at, message, hint, .. }) => {
                let message = text!(
                    "the rules fail at {at}: {message}",
                    "{at} でルールの関数が失敗しました：{message}"
                );
                return Self { message, hint: hint.as_ref().map(Text::same) };
            }
            Error::NoSuchPosition(position) => {
                let rules = rules::name_in_words(position.rules());
                (
                    text!(
                        "there is no position {position} in {rules}",
                        "{rules} に {position} という形はありません"; rules
                    ),
                    text!(
                        "The game's `valid` gives false for it. g.allows(p) tells whether a position exists.",
                        "ルールの `valid` が false になる形です。ある形かどうかは、g.allows(p) でたしかめられます。"
                    ),
                )
            }
            Error::NoStart { heaps, max } => {
                let count = counted(*heaps as u64, "heap");
                (
                    text!(
                        "found no position to start from, with {count} of 1 to {max}",
                        "山が{heaps}つで、数が1〜{max}の形の中に、最初の形にできるものが見つかりません"
                    ),
                    text!(
                        "Give the game some, as in game(f, #{{starts: [(5,4,2)]}}).",
                        "game(f, #{{starts: [(5,4,2)]}}) のように、最初の形をルールに書いてください。"
                    ),
                )
            }
            Error::NoPeriod { limit } => {
                let limit = grouped(*limit);
                (
                    text!("this heap is too large to work out", "山が大きすぎて、計算できません"),
                    text!(
                        "No period is known for these rules, so the limit is {limit} stones.",
                        "このルールでは周期が見つからないので、計算できるのは石が{limit}個の山までです。"
                    ),
                )
            }
            Error::GameTooLong { limit } => {
                let limit = grouped(*limit);
                (
                    text!("this game goes on too long", "対戦が長すぎます"),
                    text!("The limit is {limit} moves.", "上限は{limit}手です。"),
                )
            }
            Error::ContestTooLarge { entries, starts, stones } => {
                let (starts, stones) = (grouped(*starts as u64), grouped(*stones));
                (
                    text!("this contest is too large", "大会が大きすぎます"),
                    text!(
                        "The limits are {entries} entries, {starts} starts, and {stones} stones in a start.",
                        "上限は、作戦が{entries}個、最初の形が{starts}通り、1つの形の石が{stones}個です。"
                    ),
                )
            }
            Error::TooManyMoves { limit } => {
                let limit = grouped(*limit);
                (
                    text!("there are too many moves to list", "手が多すぎて、ならべきれません"),
                    text!(
                        "The limit is {limit} moves. best_move(p) needs no list.",
                        "上限は{limit}通りです。best_move(p) なら、手をならべずに答えます。"
                    ),
                )
            }
            Error::TooManyPositions { limit } => {
                let limit = grouped(*limit);
                (
                    text!("there are too many cases to try", "場合の数が多すぎて、調べきれません"),
                    text!(
                        "The limit is {limit} cases. Try a smaller maximum.",
                        "上限は{limit}通りです。調べるはんいを小さくしてください。"
                    ),
                )
            }
            Error::Hopeless { largest } => {
                let largest = grouped(*largest);
                (
                    text!(
                        "a heap of {largest} is too large to search under these rules",
                        "このルールでは、{largest}個の山は大きすぎて調べきれません"
                    ),
                    text!(
                        "Try smaller heaps. In a game that solve(g, heaps) proves, is_losing_for_mover(p) works at any size, and best_move(p) wherever there is a winning move.",
                        "山を小さくしてみてください。solve(g, 山の数) で証明できるゲームなら、is_losing_for_mover(p) はどんな大きさでも使え、best_move(p) も勝てる形なら使えます。"
                    ),
                )
            }
            Error::SearchTooLarge { limit } => {
                let limit = grouped(*limit);
                (
                    text!("this is too large to search", "大きすぎて、全部の手を調べきれません"),
                    text!(
                        "The limit is {limit} positions here. Try smaller heaps, and see that every game ends. \
                         Under most rules that have a formula, is_losing_for_mover(p) needs no search.",
                        "ここで調べられる形は{limit}通りまでです。山を小さくして、ゲームが必ず終わるかも確かめてください。\
                         公式のあるルールの多くでは、is_losing_for_mover(p) なら全部の手を調べずにすみます。"
                    ),
                )
            }
        };
        Self::new(message).hint(hint)
    }
}
