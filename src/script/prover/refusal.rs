//! What a proof could not follow, and where.

use rhai::{EvalAltResult, Position};

use super::obstacles;
use crate::proof::{self, Limit};
use crate::pure::{Culprit, Reason};
use crate::script::sandbox::exception::{Blame, Exception};
use crate::script::sandbox::runtime::Runtime;
use crate::script::syntax::unmarked;
use crate::script::{explain, lower};
use crate::view::phrases::{heap_name, joined};
use crate::view::verdict::WhyUnknown;
use crate::view::{Diagnostic, Text, text};

#[derive(Clone, Debug)]
pub(super) struct Refusal {
    diagnostic: Diagnostic,
    position: Position,
}

impl Refusal {
    fn new(diagnostic: Diagnostic, position: Position) -> Self {
        Self { diagnostic, position }
    }

    pub(super) fn at(reason: Reason, culprit: &Culprit) -> Self {
        let diagnostic = match (reason, &culprit.name) {
            (Reason::NotAllowed, Some(name)) if !name.contains('$') => not_allowed(unmarked(name)),
            (Reason::NotAllowed | Reason::CannotFollow, _) => cannot_follow(),
            (Reason::ChangesOutside, _) => changes_a_variable(),
            (Reason::UnknownsMultiplied, _) => two_unknowns_multiplied(),
            (Reason::Rounding, _) => rounding(),
            (Reason::EndlessList, _) => endless_list(),
            (Reason::TooMuchWork, _) => of_limit(Limit::Size),
            (Reason::Limit(limit), _) => of_limit(limit),
        };
        let diagnostic = match &culprit.obstacle {
            Some(obstacle) => obstacles::explain(obstacle, reason, diagnostic),
            None => diagnostic,
        };
        Self::new(diagnostic, lower::position_at(culprit.site))
    }

    /// Whether rhai and the proof gave different answers, or the proof contradicted itself. Then nothing
    /// that the evaluator says of the claim can be trusted.
    pub(super) fn is_a_contradiction(&self) -> bool {
        self.diagnostic.message == of_limit(Limit::Inconsistent).message
    }

    /// For a claim that drew random numbers, and failed in this `case`.
    pub(super) fn failed_by_chance(case: &str) -> Self {
        let message = text!(
            "the claim draws random numbers, so each run may come out differently",
            "予想の中で乱数を使っているので、実行するたびに答えが変わるかもしれません"
        );
        let hint = text!(
            "This time it failed at {case}. To cover every draw, make the drawn number a parameter of the claim.",
            "今回は {case} で成り立ちませんでした。すべての出方を調べるには、乱数のかわりに、予想の変数を1つふやしてください。"
        );
        Self::new(undecided(message, hint), Position::NONE)
    }

    pub(super) fn too_long_to_replay() -> Self {
        let message = text!(
            "trying it with real numbers takes too long",
            "実際の数でためすには、時間がかかりすぎます"
        );
        Self::new(Diagnostic::new(message), Position::NONE)
    }

    pub(super) fn no_grundy_numbers() -> Self {
        let message = text!(
            "when the last move loses, the heaps' Grundy numbers need not tell who wins",
            "最後の手を打った人が負けのルールでは、山ごとのグランディ数で勝ち負けが決まるとはかぎりません"
        );
        let hint = text!(
            "Ask about one number of heaps at a time, as in solve(g, 2).",
            "solve(g, 2) のように、山の数を決めて調べてください。"
        );
        Self::new(undecided(message, hint), Position::NONE)
    }

    pub(super) fn caught_a_limit() -> Self {
        let message = text!(
            "`catch` hides that a number or a list grew too large",
            "数やリストが大きくなりすぎたことを、`catch` がかくしています"
        );
        let hint = text!(
            "That is the computer's limit, and says nothing about the claim. Try smaller numbers.",
            "これはコンピューターの限界で、予想が正しいかどうかとは関係がありません。もっと小さい数でためしてください。"
        );
        Self::new(undecided(message, hint), Position::NONE)
    }

    /// Adds that the proof points to a counterexample that could not be run.
    pub(super) fn suspecting(self, inputs: &[i64]) -> Self {
        let numbers = joined(inputs, ", ");
        let hint = text!(
            "The claim seems to fail at {numbers}, but Miyama says \"refuted\" only of a case that it has run.",
            "{numbers} で成り立たないようですが、実際にためせた場合にしか「成り立ちません」とは答えません。"
        );
        Self { diagnostic: self.diagnostic.hint(hint), ..self }
    }

    /// Says which of several games side by side it is about.
    pub(super) fn in_the_game_of(mut self, heap: usize) -> Self {
        let (heap, why) = (heap_name(heap), &self.diagnostic.message);
        self.diagnostic.message = text!("in the game of heap {heap} alone, {why}", "山{heap}のゲームだけを見ると、{why}"; why);
        self
    }

    pub(super) fn without_advice(self) -> Self {
        Self { diagnostic: Diagnostic::new(self.diagnostic.message), ..self }
    }

    /// The refusal that `error` carries, if it is one.
    pub(super) fn inside(error: &EvalAltResult) -> Option<Self> {
        let EvalAltResult::ErrorRuntime(value, _) = error.unwrap_inner() else { return None };
        let exception =
            Exception::inside(value).filter(|exception| exception.blame == Blame::Undecided)?;
        Some(Self::new(exception.diagnostic.clone(), innermost_position(error)))
    }

    /// For an error in rhai that says nothing about the claim.
    pub(super) fn of(error: &EvalAltResult) -> Self {
        let exception = match error.unwrap_inner() {
            EvalAltResult::ErrorRuntime(value, _) => Exception::inside(value),
            _ => None,
        };
        let diagnostic = match exception.filter(|_| !explain::is_overflow(error)) {
            Some(exception) => exception.diagnostic.clone(),
            None => of_limit(Limit::Overflow),
        };
        Self::new(diagnostic, innermost_position(error))
    }

    pub(super) fn explained(&self, runtime: &Runtime) -> WhyUnknown {
        let place = runtime.sources.borrow().place(self.position);
        WhyUnknown {
            reason: self.diagnostic.clone(),
            place: place.map(|place| explain::snippet(&place)),
        }
    }
}

impl From<Reason> for Refusal {
    fn from(reason: Reason) -> Self {
        Self::at(reason, &Culprit::default())
    }
}

impl From<Limit> for Refusal {
    fn from(limit: Limit) -> Self {
        Reason::Limit(limit).into()
    }
}

impl From<Refusal> for Box<EvalAltResult> {
    fn from(refusal: Refusal) -> Self {
        let mut error = Self::from(Exception::of(Blame::Undecided, refusal.diagnostic));
        error.set_position(refusal.position);
        error
    }
}

impl From<proof::Error> for Box<EvalAltResult> {
    fn from(error: proof::Error) -> Self {
        match error {
            proof::Error::Game(error) => error.into(),
            proof::Error::Limit(limit) => Refusal::from(limit).into(),
        }
    }
}

fn innermost_position(error: &EvalAltResult) -> Position {
    match error {
        EvalAltResult::ErrorInFunctionCall(.., inner, position) => {
            innermost_position(inner).or_else(*position)
        }
        _ => error.position(),
    }
}

fn undecided(message: Text, hint: Text) -> Diagnostic {
    Diagnostic::new(message).hint(hint)
}

fn what_works() -> Text {
    text!(
        "A proof can follow adding and subtracting; multiplying, dividing and remainders by fixed numbers; bit operations, comparisons, if, arrays and positions.",
        "証明で使えるのは、たし算・ひき算、決まった数でのかけ算・わり算・あまり、ビット演算、比較、if、[ ] で囲んだならび、形です。"
    )
}

fn cannot_follow() -> Diagnostic {
    undecided(
        text!(
            "this step cannot be followed for all numbers at once",
            "この部分は、すべての数についてまとめて調べることができません"
        ),
        what_works(),
    )
}

fn not_allowed(name: &str) -> Diagnostic {
    undecided(
        text!(
            "`{name}` cannot be used like this in a proof",
            "`{name}` は、証明の中ではこのように使えません"
        ),
        what_works(),
    )
}

fn changes_a_variable() -> Diagnostic {
    undecided(
        text!(
            "the function changes a variable outside itself",
            "関数が、外にある変数を書きかえています"
        ),
        text!(
            "Its answer must depend on its parameters alone. Use a variable of its own.",
            "答えが、受け取った値だけで決まるように、関数の中で作った変数を使ってください。"
        ),
    )
}

fn two_unknowns_multiplied() -> Diagnostic {
    undecided(
        text!("two unknown numbers are multiplied", "n*n のような、文字どうしのかけ算があります"),
        text!(
            "2*n is fine, but no method can decide every claim that has n*n or a*b in it.",
            "2*n なら証明できますが、n*n や a*b をふくむ予想をすべて判定できる方法はありません。"
        ),
    )
}

fn rounding() -> Diagnostic {
    undecided(
        text!(
            "the computer rounds decimals, and that could change the answer",
            "コンピューターは小数をとちゅうの位で丸めるので、答えが変わってしまうかもしれません"
        ),
        text!(
            "Say it in whole numbers, such as 2 * a == b for a == b * 0.5, or k * k == n for a square.",
            "整数だけの式にしてください。a == b * 0.5 なら 2 * a == b、平方数なら k * k == n のように書けます。"
        ),
    )
}

fn endless_list() -> Diagnostic {
    undecided(
        text!(
            "the proof does not keep count of the items in this list",
            "証明の中では、このリストの長さがわかりません"
        ),
        text!(
            "A proof can add to such a list, and use for, map, filter, some, all, find, contains, is_empty and [0] on it. It cannot sort it, or count it beyond 2.",
            "このようなリストに使えるのは、push、for、map、filter、some、all、find、contains、is_empty、[0] です。ならべかえたり、3つ以上を数えたりはできません。"
        ),
    )
}

fn of_limit(limit: Limit) -> Diagnostic {
    let smaller = || {
        text!(
            "Try smaller fixed numbers, or fewer heaps.",
            "式の中の数を小さくするか、山の数をへらしてみてください。"
        )
    };
    match limit {
        Limit::Size => {
            undecided(text!("the proof grew too large", "証明が大きくなりすぎました"), smaller())
        }
        Limit::Unknowns => undecided(
            text!("there are too many unknown numbers", "わからない数が多すぎます"),
            smaller(),
        ),
        Limit::Paths => undecided(
            text!("there are too many cases to tell apart", "場合分けが多すぎます"),
            smaller(),
        ),
        Limit::Rules => undecided(
            text!("this game has not been solved", "このゲームは、解けていません"),
            text!(
                "solve(g, heaps) says what stands in the way.",
                "solve(g, 山の数) で、その理由がわかります。"
            ),
        ),
        Limit::MixedDigits => undecided(
            text!(
                "one part of this needs binary digits, and another Fibonacci digits",
                "2進法でしか調べられない部分と、フィボナッチ数のけたでしか調べられない部分が、まざっています"
            ),
            text!(
                "^, &, | and most games go by binary digits. golden, is_fibonacci and games such as Wythoff's go by Fibonacci digits. Make a claim of each kind.",
                "^、&、| や多くのゲームは2進法で、golden、is_fibonacci やワイトホフのゲームはフィボナッチ数のけたで調べます。予想を2つに分けてみてください。"
            ),
        ),
        Limit::Overflow => undecided(
            text!("the numbers grew too large to try", "数が大きくなりすぎて、ためせません"),
            smaller(),
        ),
        Limit::Loop => undecided(
            text!(
                "this loop cannot be followed for all numbers at once",
                "このくり返しは、すべての数についてまとめて調べることができません"
            ),
            text!(
                "Such a loop may push to a list, stop at the first fit, and count up or down by a fixed step. Of any other number that it changes, a proof knows only a little.",
                "このようなくり返しでできるのは、リストに push すること、最初に当てはまったところでやめること、決まった数ずつふやしたりへらしたりすることです。それ以外の変わり方をする数については、少しのことしかわかりません。"
            ),
        ),
        Limit::Values => undecided(
            text!(
                "this needs the number itself, which has too many possible values",
                "ここでは数そのものが必要ですが、考えられる値が多すぎます"
            ),
            what_works(),
        ),
        Limit::Inconsistent => undecided(
            text!(
                "real numbers gave a different answer from the proof",
                "実際の数でためした答えが、証明と合いませんでした"
            ),
            text!(
                "That can happen where a number outgrows 64 bits. Otherwise it is a fault in Miyama, not in the claim.",
                "数が64ビットにおさまらないときに、起こることがあります。そうでなければ、予想のまちがいではなく、Miyama の不具合です。"
            ),
        ),
    }
}
