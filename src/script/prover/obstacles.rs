//! Which step failed in solving a game, and what to try.

use crate::pure::Obstacle;
use crate::view::phrases::{grouped, joined};
use crate::view::{Diagnostic, text};

fn position(heaps: &[u128]) -> String {
    format!("({})", joined(heaps, ","))
}

/// `cause` is why the evaluator refused, which matters only for rules that it could not read.
pub(super) fn explain(obstacle: &Obstacle, cause: Diagnostic) -> Diagnostic {
    let (message, hint) = match obstacle {
        Obstacle::Reading => {
            let why = &cause.message;
            let message = text!(
                "the rules cannot be read for all sizes at once: {why}",
                "ルールを、すべての大きさについてまとめて読むことができません。{why}"; why
            );
            return Diagnostic { message, ..cause };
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
            text!("a move changes the number of heaps", "山の数が変わる手があります"),
            text!(
                "Heaps that split or vanish can be followed in a `heap_game` where the last move wins. Otherwise, keep an empty heap as 0.",
                "山を分ける手やなくす手を調べられるのは、最後に打った人が勝ちの `heap_game` です。そのほかでは、なくなった山も 0 として残してください。"
            ),
        ),
        Obstacle::Ending([from, to]) => {
            let (from, to) = (position(from), position(to));
            (
                text!(
                    "it could not be proved that every game ends",
                    "ゲームが必ず終わることを、証明できませんでした"
                ),
                text!(
                    "Look at the move from {from} to {to}. Some count must fall with every move, such as the stones in all, or in the largest heap. Could play go round in a circle, or grow for ever?",
                    "{from} から {to} への手を見てください。石の合計や、いちばん大きい山の石の数など、どの手でも必ずへる数が必要です。同じ形にもどったり、いつまでもふえたりしませんか。"
                ),
            )
        }
        Obstacle::NoPattern(side) => {
            let most = grouped(side.saturating_sub(1));
            (
                text!(
                    "the game ends, but heaps of up to {most} show no pattern that holds for every size",
                    "ゲームは必ず終わりますが、{most}個までの山を調べても、どんな大きさでも成り立つきまりは見つかりませんでした"
                ),
                text!(
                    "Nobody may know one yet. Look at losing_positions(g, heaps, max), try fewer heaps, or keep one heap small with `valid`.",
                    "まだだれも知らないのかもしれません。losing_positions(g, 山の数, max) で必勝型をならべたり、山の数をへらしたり、`valid` で1つの山を小さくしたりしてみてください。"
                ),
            )
        }
    };
    Diagnostic::new(message).hint(hint)
}
