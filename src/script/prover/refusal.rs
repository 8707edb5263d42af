//! What a proof could not follow, and where.

use rhai::{EvalAltResult, Position};

use crate::proof::{self, Limit};
use crate::script::explain;
use crate::script::fault::{Blame, Fault};
use crate::script::runtime::Runtime;
use crate::view::verdict::Doubt;
use crate::view::{Problem, Text, text};

#[derive(Clone, Debug)]
pub(crate) struct Refusal {
    problem: Problem,
    position: Position,
    /// Whether rhai itself wanted a real number, as it does for an index.
    pub(super) wants_real_number: bool,
}

impl Refusal {
    pub(super) fn new(problem: Problem, position: Position) -> Self {
        Self { problem, position, wants_real_number: false }
    }

    pub(super) fn position(&self) -> Position {
        self.position
    }

    /// Gives it a place if it has none.
    pub(super) fn or_at(self, position: Position) -> Self {
        Self { position: self.position.or_else(position), ..self }
    }

    /// The refusal that `error` carries, if it is one.
    pub(crate) fn inside(error: &EvalAltResult) -> Option<Self> {
        let EvalAltResult::ErrorRuntime(value, _) = error.unwrap_inner() else { return None };
        let fault = Fault::inside(value).filter(|fault| fault.blame == Blame::Undecided)?;
        Some(Self::new(fault.problem.clone(), innermost_position(error)))
    }

    /// What an error in the symbolic engine means, when the values are not to blame.
    pub(super) fn of(error: &EvalAltResult) -> Self {
        let (fault, wants_real_number) = match error.unwrap_inner() {
            _ if explain::is_overflow(error) => (fault(Limit::Overflow), false),
            EvalAltResult::ErrorFunctionNotFound(signature, _) if signature.contains('$') => {
                (cannot_follow(), false)
            }
            EvalAltResult::ErrorRuntime(value, _) => {
                let fault = Fault::inside(value).filter(|fault| fault.blame != Blame::Code);
                let problem =
                    fault.map_or_else(|| cannot_follow().problem, |fault| fault.problem.clone());
                return Self::new(problem, innermost_position(error));
            }
            EvalAltResult::ErrorFunctionNotFound(signature, _) => {
                (not_allowed(signature.split(' ').next().unwrap_or_default()), false)
            }
            EvalAltResult::ErrorMismatchDataType(..) | EvalAltResult::ErrorIndexingType(..) => {
                (fault(Limit::Values), true)
            }
            _ => (cannot_follow(), false),
        };
        Self { wants_real_number, ..Self::new(fault.problem, innermost_position(error)) }
    }

    pub(crate) fn doubt(&self, runtime: &Runtime) -> Doubt {
        let place = runtime.sources.borrow().place(self.position);
        Doubt {
            reason: self.problem.clone(),
            place: place.map(|place| crate::script::error::snippet(&place)),
        }
    }
}

impl From<Refusal> for Box<EvalAltResult> {
    fn from(refusal: Refusal) -> Self {
        let mut error = Self::from(Fault::of(Blame::Undecided, refusal.problem));
        error.set_position(refusal.position);
        error
    }
}

impl From<proof::Error> for Box<EvalAltResult> {
    fn from(error: proof::Error) -> Self {
        match error {
            proof::Error::Game(error) => error.into(),
            proof::Error::Limit(limit) => fault(limit).into(),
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

fn undecided(message: Text, hint: Text) -> Fault {
    Fault::new(Blame::Undecided, message).hint(hint)
}

fn what_works() -> Text {
    text!(
        "A proof can follow + and -, * / % by fixed numbers, bit operations, comparisons, if, arrays and positions.",
        "証明で使えるのは、たし算・ひき算、決まった数でのかけ算・わり算・あまり、ビット演算、比較、if、配列、形です。"
    )
}

pub(super) fn cannot_follow() -> Fault {
    undecided(
        text!(
            "this step cannot be followed for all numbers at once",
            "この部分は、すべての数についてまとめて調べることができません"
        ),
        what_works(),
    )
}

pub(super) fn not_allowed(name: &str) -> Fault {
    undecided(
        text!(
            "`{name}` cannot be used like this in a proof",
            "`{name}` は、証明の中ではこのように使えません"
        ),
        what_works(),
    )
}

pub(super) fn changes_a_variable() -> Fault {
    undecided(
        text!(
            "the function changes a variable outside itself",
            "関数が、外にある変数を書きかえています"
        ),
        text!(
            "Its answer must depend on its parameters alone. Use a variable of its own.",
            "答えが引数だけで決まるように、関数の中で作った変数を使ってください。"
        ),
    )
}

pub(super) fn two_unknowns_multiplied() -> Fault {
    undecided(
        text!("two unknown numbers are multiplied", "n*n のような、文字どうしのかけ算があります"),
        text!(
            "2*n is fine, but no method can decide every claim that has n*n or a*b in it.",
            "2*n なら証明できますが、n*n や a*b をふくむ予想をすべて判定できる方法はありません。"
        ),
    )
}

pub(super) fn endless_moves() -> Fault {
    undecided(
        text!(
            "the list of moves grows without end as the heaps grow",
            "山が大きくなると、手のリストがいくらでも長くなります"
        ),
        text!(
            "Work the move out from the heaps, or ask moves(p).some(|q| …) or moves(p).all(|q| …).",
            "山の数から手を計算するか、moves(p).some(|q| …) や moves(p).all(|q| …) を使ってください。"
        ),
    )
}

pub(super) fn fault(limit: Limit) -> Fault {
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
            text!(
                "proofs for heaps of every size do not reach these rules",
                "このルールでは、すべての大きさの山についての証明はできません"
            ),
            text!(
                "They reach Nim, Moore's Nim and small subtraction games, misère too. For an octal game, period(g) can prove that its Grundy numbers repeat.",
                "証明できるのは、ニム、ムーアのニム、小さい数の引き算ゲーム（どれも逆形でも可）です。8進ゲームなら、グランディ数がくり返すことを period(g) で証明できます。"
            ),
        ),
        Limit::GoldenRatio => undecided(
            text!(
                "who wins Wythoff's game follows the golden ratio",
                "ワイトホフのゲームの勝ち負けは、黄金比で決まります"
            ),
            text!(
                "Miyama proves things by reading binary digits, and the golden ratio never repeats in binary.",
                "Miyama は2進法のけたを読んで証明しますが、黄金比は2進法で書いても、くり返しになりません。"
            ),
        ),
        Limit::Overflow => undecided(
            text!("the numbers grew too large to try", "数が大きくなりすぎて、ためせません"),
            smaller(),
        ),
        Limit::Loop => undecided(
            text!(
                "how often this repeats depends on an unknown number",
                "くり返しの回数が、わからない数によって変わります"
            ),
            text!(
                "Loops over the heaps are fine. In place of a loop up to n, try exists(|m| m < n && …).",
                "山を1つずつ見るくり返しは使えます。n 回のくり返しのかわりに、exists(|m| m < n && …) をためしてください。"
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
                "That can happen where a number outgrows 64 bits.",
                "数が64ビットにおさまらないときに、起こることがあります。"
            ),
        ),
    }
}
