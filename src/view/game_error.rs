//! What went wrong in a game, in words.

use super::phrases::{excerpt, grouped, heap_name};
use super::{Text, text};
use crate::game::{Error, MAX_HEAPS, MAX_STONES};

/// What is wrong, and what to do about it.
#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub(crate) message: Text,
    pub(crate) hint: Option<Text>,
}

impl Problem {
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

impl From<&Error> for Problem {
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
                    text!("A heap holds 0 stones or more.", "石の数は0以上にしてください。"),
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
                text!(
                    "No stones are left, so there is no move.",
                    "石がないので、打てる手がありません。"
                ),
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
                        "The limit is {limit} moves. winning_moves(p) works at any size.",
                        "上限は{limit}通りです。winning_moves(p) なら、どんな大きさでも使えます。"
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
            Error::SearchTooLarge { limit } => {
                let limit = grouped(*limit);
                (
                    text!("this is too large to search", "大きすぎて、全部の手を調べきれません"),
                    text!(
                        "The limit is {limit} ways to fill all the heaps but the largest. \
                         is_losing_for_mover(p) works at any size.",
                        "いちばん大きい山をのぞいた組み合わせが{limit}通りまで、というのが上限です。\
                         is_losing_for_mover(p) なら、どんな大きさでも使えます。"
                    ),
                )
            }
        };
        Self::new(message).hint(hint)
    }
}
