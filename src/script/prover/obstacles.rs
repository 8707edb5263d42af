//! Which step failed in solving a game, and what to try.

use crate::proof::Limit;
use crate::pure::{Obstacle, Reason};
use crate::view::phrases::{grouped, joined};
use crate::view::{Diagnostic, text};

fn position(heaps: &[u128]) -> String {
    format!("({})", joined(heaps, ","))
}

/// `reason` and `cause` are why the evaluator refused, which matters only for rules that it could not read.
pub(super) fn explain(obstacle: &Obstacle, reason: Reason, cause: Diagnostic) -> Diagnostic {
    let (message, hint) = match obstacle {
        Obstacle::Reading => return unread(reason, cause),
        Obstacle::Doubt => {
            return Diagnostic::new(text!(
                "for large numbers Miyama knows only a few facts about one step of the rules, and they are not enough for this proof",
                "数が大きいとき、ルールの一部について Miyama が知っている性質は少しだけで、この証明には足りません"
            ));
        }
        Obstacle::RulesFail(None) => (
            text!(
                "the rules run into an error at some position",
                "ルールがエラーになる形があります"
            ),
            text!(
                "solve(g, heaps) names the smallest.",
                "solve(g, 山の数) で、いちばん小さい形がわかります。"
            ),
        ),
        Obstacle::RulesFail(Some(heaps)) => {
            let (at, numbers) = (position(heaps), joined(heaps, ", "));
            (
                text!("the rules run into an error at {at}", "{at} で、ルールがエラーになります"),
                text!(
                    "moves(g.position({numbers})) shows the error. If that position cannot occur, leave it out with `valid`.",
                    "moves(g.position({numbers})) で、どんなエラーかがわかります。ありえない形なら、`valid` で取りのぞいてください。"
                ),
            )
        }
        Obstacle::NumberOfHeapsChanges => (
            text!("a move seems to change the number of heaps", "山の数が変わる手があるようです"),
            text!(
                "Heaps that split or vanish can be followed in a `heap_game` where the last move wins. Otherwise, keep an empty heap as 0.",
                "山を分ける手やなくす手を調べられるのは、最後に打った人が勝ちの `heap_game` です。そのほかでは、なくなった山も 0 として残してください。"
            ),
        ),
        Obstacle::Ending([from, to]) => {
            let (from, to) = (position(from), position(to));
            (
                text!(
                    "Miyama could not show that every game ends",
                    "ゲームが必ず終わることを、証明できませんでした"
                ),
                text!(
                    "It found no one count, such as the stones in all, that falls with every move. Look at the move from {from} to {to}. Could play go round in a circle, or grow for ever?",
                    "石の合計のような、どの手でも必ずへる数が見つかりませんでした。{from} から {to} への手を見てみましょう。同じ形にもどったり、いつまでもふえたりしませんか。"
                ),
            )
        }
        Obstacle::NoPattern(side) => {
            let most = grouped(side.saturating_sub(1));
            return Diagnostic::new(text!(
                "in heaps of up to {most} Miyama saw no pattern that it can prove",
                "{most}個までの山を調べても、Miyama が証明できるきまりは見つかりませんでした"
            ));
        }
    };
    Diagnostic::new(message).hint(hint)
}

/// The advice for a claim would not fit here: rules have no n*n to drop, and no fewer heaps to try.
fn unread(reason: Reason, Diagnostic { message: why, hint }: Diagnostic) -> Diagnostic {
    let loops = text!(
        "The easiest loop for Miyama is a `for` over a range, such as `for k in 1..=n`, that only pushes moves to a list.",
        "Miyama がいちばん読みやすいくり返しは、`for k in 1..=n` のように範囲を回って、手をリストに push するだけのものです。"
    );
    let (why, hint) = match reason {
        Reason::UnknownsMultiplied => (
            text!(
                "they multiply or divide two numbers that may both have a great many values",
                "どちらもいろいろな値になりそうな2つの数を、かけたりわったりしています"
            ),
            None,
        ),
        Reason::Limit(Limit::Values) => (
            text!(
                "one step needs to know the very number, and there are too many numbers to try",
                "数がいくつなのかが決まらないと進めないところがありますが、すべての数をためすことはできません"
            ),
            hint,
        ),
        Reason::Limit(Limit::Loop) => (
            text!(
                "they have a loop that it can follow only turn by turn",
                "1回ずつ順に追うことしかできない、くり返しがあります"
            ),
            Some(loops),
        ),
        Reason::TooMuchWork
        | Reason::Limit(Limit::Size | Limit::Paths | Limit::Unknowns | Limit::Overflow) => (
            text!(
                "they have more cases than it can keep track of",
                "場合分けが多すぎて、追いきれません"
            ),
            Some(loops),
        ),
        _ => (why, hint),
    };
    let message = text!(
        "Miyama cannot read the rules for all sizes at once: {why}",
        "Miyama は、このルールをすべての大きさについてまとめて読むことができません。{why}"; why
    );
    Diagnostic { message, hint }
}
