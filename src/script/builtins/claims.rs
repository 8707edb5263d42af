//! Checking guesses and strategies, case by case.

use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use rhai::{Array, Dynamic};

use super::Usage::{Function, Property};
use super::call::Call;
use super::proofs::typed;
use super::{Both, Builtin, Section};
use crate::game::{Position, strategy};
use crate::script::prover;
use crate::script::prover::judging::answer;
use crate::script::sandbox::callback::Callback;
use crate::script::sandbox::exception::{Blame, Exception};
use crate::script::sandbox::random::Trail;
use crate::script::sandbox::vocabulary::InProofs;
use crate::script::sandbox::{Outcome, types};
use crate::view::text;
use crate::view::verdict::{Topic, Verdict};

pub(super) const SECTION: Section = Section {
    en: "Guesses and strategies",
    ja: "予想と作戦",
    builtins: &[
        Builtin {
            name: "check_up_to",
            summary: Both {
                en: "tries a claim up to a number", ja: "予想を、ある数までためす"
            },
            words: Both {
                en: "check, test, try, verify",
                ja: "確かめる、たしかめる、ためす、調べる、しらべる",
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::No,
            forms: &["check_up_to(max, |a, b| claim)", "check_up_to(low..=high, |a, b| claim)"],
            arity: 2..=2,
            en: "Tries a claim with every number from 0 to max, or in a range, for each \
                 parameter. The verdict is \"checked\", or \"refuted\" with the smallest \
                 counterexample. An illegal move or a negative heap counts as a counterexample.",
            ja: "それぞれの変数に 0 から max まで（またははんいの中）のすべての数を入れて、予想を確かめます。\
                 判定は \"checked\"（確かめた）か \"refuted\"（成り立たない）で、成り立たなければ、\
                 いちばん小さい反例を示します。ルールにない手やマイナスの山になる場合も、反例です。",
            example: "check_up_to(20, |n| is_losing_for_mover((1, n, n + 1)))",
            run: check_up_to,
        },
        Builtin {
            name: "check_strategy",
            summary: Both {
                en: "tries a strategy on small positions",
                ja: "作戦を、小さい形ぜんぶでためす",
            },
            words: Both {
                en: "test strategy, try strategy",
                ja: "作戦を確かめる、作戦をためす、作戦、さくせん",
            },
            usage: Function,
            is_forbidden: true,
            in_proofs: InProofs::No,
            forms: &["check_strategy(f, heaps, max)", "check_strategy(g, f, heaps, max)"],
            arity: 3..=4,
            en: "Tries a strategy on every position with up to max stones in each heap. Does it \
                 always move legally, and keep every win? A strategy is a function that is given \
                 a position and returns the one that it hands over.",
            ja: "どの山も max 個までのすべての形で作戦をためし、いつもルールどおりに打つか、\
                 勝ちをのがさないかを確かめます。作戦とは、受け取った形から、渡す形を返す関数のことです。",
            example: "check_strategy(children_move, 3, 10)",
            run: |call| {
                let (rules, call) = call.after_rules(3..=3)?;
                let (strategy, empty) = (call.get(0, "Fn")?, rules.empty(call.heap_count(1)?)?);
                let (bench, max) = (call.interpreter.bench(), call.natural(2)?);
                let verdict = prover::check_strategy(bench, call.global, strategy, &empty, max)?;
                Ok(Dynamic::from(Rc::new(verdict.about(Topic::Strategy, typed(&call, 2)))))
            },
        },
        Builtin {
            name: "win_chance",
            summary: Both {
                en: "the chance of beating random play",
                ja: "でたらめな相手に勝つ確率",
            },
            words: Both {
                en: "chance, probability, odds", ja: "確率、かくりつ、勝率、しょうりつ"
            },
            usage: Function,
            is_forbidden: true,
            in_proofs: InProofs::No,
            forms: &["win_chance(f, p)"],
            arity: 2..=2,
            en: "The exact chance, from 0 to 1, that the strategy f beats `random_move` when it \
                 moves first from p. If f makes random choices, all of them are weighed too.",
            ja: "作戦 f が p から先に打つとき、でたらめに打つ相手（`random_move`）に勝つ確率（0〜1）を、\
                 すべての場合を調べて求めます。f が乱数を使うときは、その出方もすべて調べます。",
            example: "win_chance(children_move, (2,2,2))",
            run: |call| {
                let (mut strategy, start) = (call.callback(0)?, call.position(1)?);
                let choices = |position: &Position| all_answers(call, &mut strategy, position);
                Ok(strategy::win_chance(&start, call.guard(), choices)?.into())
            },
        },
        Builtin {
            name: "status",
            summary: Both { en: "how a verdict came out", ja: "判定の結果" },
            words: Both { en: "result, outcome", ja: "結果、けっか、判定、はんてい" },
            usage: Property,
            is_forbidden: false,
            in_proofs: InProofs::OnFixedValues,
            forms: &["verdict.status"],
            arity: 1..=1,
            en: "\"proved\", \"checked\", \"refuted\" or \"unknown\", in English whatever the language.",
            ja: "判定の結果です。\"proved\"（証明できた）、\"checked\"（調べたはんいでは正しい）、\
                 \"refuted\"（成り立たない）、\"unknown\"（わからない）のどれかです。",
            example: "check_up_to(10, |n| n < 5).status",
            run: |call| Ok(verdict(call)?.status.name().into()),
        },
        Builtin {
            name: "counterexample",
            summary: Both {
                en: "the numbers that refute a claim", ja: "予想がはずれる数（反例）"
            },
            words: Both { en: "exception, fails for", ja: "反例、はんれい、例外" },
            usage: Property,
            is_forbidden: false,
            in_proofs: InProofs::OnFixedValues,
            forms: &["verdict.counterexample"],
            arity: 1..=1,
            en: "The numbers that refute a claim, as an array: those with the least sum, then \
                 the first in dictionary order. It is `()` unless the claim was refuted.",
            ja: "予想が成り立たない数の配列です。合計がいちばん小さいもののうち、辞書順で最初のものです。\
                 反例がなければ `()` です。",
            example: "check_up_to(10, |a, b| a + b < 5).counterexample",
            run: |call| {
                let numbers = verdict(call)?.counterexample.clone();
                let array =
                    |numbers: Vec<i64>| numbers.into_iter().map(Dynamic::from).collect::<Array>();
                Ok(numbers.map_or(Dynamic::UNIT, |numbers| array(numbers).into()))
            },
        },
        Builtin {
            name: "position",
            summary: Both {
                en: "the position where it goes wrong", ja: "うまくいかない形"
            },
            words: Both {
                en: "where it fails, bad position", ja: "だめな形、失敗する形"
            },
            usage: Property,
            is_forbidden: false,
            in_proofs: InProofs::No,
            forms: &["verdict.position"],
            arity: 1..=1,
            en: "The smallest position where a strategy or a family goes wrong, or the move that an \
                 induction could not answer. Otherwise it is `()`.",
            ja: "作戦や予想がうまくいかない、いちばん小さい形です。`induction` では、返せなかった相手の手のこともあります。\
                 なければ `()` です。",
            example: "check_strategy(children_move, 3, 10).position",
            run: |call| Ok(verdict(call)?.position.clone().map_or(Dynamic::UNIT, Dynamic::from)),
        },
        Builtin {
            name: "winnable",
            summary: Both {
                en: "how many positions could be won", ja: "勝てる手のある形の数"
            },
            words: Both { en: "can win", ja: "勝てる形の数" },
            usage: Property,
            is_forbidden: false,
            in_proofs: InProofs::No,
            forms: &["verdict.winnable"],
            arity: 1..=1,
            en: "How many of the positions in `check_strategy` could be won, every order of \
                 heaps counted.",
            ja: "`check_strategy` でためした形のうち、勝てる手のある形の数です。ならび順がちがえば、別に数えます。",
            example: "check_strategy(children_move, 3, 10).winnable",
            run: |call| {
                Ok(verdict(call)?.score.map_or(Dynamic::UNIT, |(all, _)| types::number(all)))
            },
        },
        Builtin {
            name: "kept",
            summary: Both { en: "how many wins were kept", ja: "勝ちを守った形の数" },
            words: Both { en: "wins kept", ja: "守った数" },
            usage: Property,
            is_forbidden: false,
            in_proofs: InProofs::No,
            forms: &["verdict.kept"],
            arity: 1..=1,
            en: "In how many of the winnable positions the strategy kept the win.",
            ja: "勝てる手のある形のうち、作戦が勝ちを守った形の数です。",
            example: "check_strategy(children_move, 3, 10).kept",
            run: |call| {
                Ok(verdict(call)?.score.map_or(Dynamic::UNIT, |(_, kept)| types::number(kept)))
            },
        },
    ],
};

fn verdict(call: &Call<'_, '_>) -> Outcome<Rc<Verdict>> {
    call.get(0, "verdict")
}

fn check_up_to(call: &Call<'_, '_>) -> Outcome {
    let (bounds, claim) = (bounds(call, 0)?, call.get(1, "Fn")?);
    let verdict = prover::check_up_to(call.interpreter.bench(), call.global, claim, bounds)?;
    Ok(Dynamic::from(Rc::new(verdict.about(Topic::Claim, typed(call, 0)))))
}

/// The least and the greatest number that a maximum or a range allows.
pub(super) fn bounds(call: &Call<'_, '_>, index: usize) -> Outcome<(i64, i64)> {
    let value = call.value(index);
    let (low, high) = (value.as_int().ok().map(|max| (0, Some(max))))
        .or_else(|| types::get(value).map(|r: Range<i64>| (r.start, r.end.checked_sub(1))))
        .or_else(|| types::get(value).map(|r: RangeInclusive<i64>| (*r.start(), Some(*r.end()))))
        .ok_or_else(|| call.unexpected(value, &text!("a number or a range", "数かはんい")))?;
    let empty = || text!("there is no number in this range", "このはんいには、数が1つもありません");
    let high = high.filter(|&high| low <= high);
    Ok((low, high.ok_or_else(|| Exception { blame: Blame::Code, ..call.bad_value(empty()) })?))
}

/// Each position that a strategy may hand over, with its chance.
fn all_answers(
    call: &Call<'_, '_>,
    strategy: &mut Callback<'_>,
    position: &Position,
) -> Outcome<Vec<(Position, f64)>> {
    let random = &call.runtime.random;
    let answers = Trail::every_way(|trail| {
        let outer = random.borrow_mut().trail.replace(trail);
        let answer = answer(strategy, position);
        (std::mem::replace(&mut random.borrow_mut().trail, outer).unwrap_or_default(), answer)
    });
    let message = || {
        text!(
            "at {position} the strategy makes too many random choices to weigh them all",
            "{position} で作戦が使う乱数の出方が多すぎて、調べきれません"
        )
    };
    let hint = || {
        text!(
            "Estimate the chance from many games of play(f, random_move, p).",
            "play(f, random_move, p) を何回もくり返して、およその確率を求めてください。"
        )
    };
    Ok(answers?.ok_or_else(|| Exception::new(Blame::Size, message()).hint(hint()))?)
}
