//! Proofs for all numbers.

use std::rc::Rc;

use rhai::{Dynamic, FnPtr};

use super::Usage::Function;
use super::call::Call;
use super::{Builtin, Section, claims, failed_assertion};
use crate::proof::Bounds;
use crate::proof::induction::Family;
use crate::script::engine::Engines;
use crate::script::fault::{Blame, Fault};
use crate::script::prover::{self, Induction, Subject};
use crate::script::{Outcome, types};
use crate::view::text;
use crate::view::verdict::{Status, Verdict};

/// The most families in one induction.
const MAX_FAMILIES: usize = 64;

pub(super) const SECTION: Section = Section {
    en: "Proofs",
    ja: "証明",
    builtins: &[
        Builtin {
            name: "prove",
            usage: Function,
            is_forbidden: true,
            forms: &["prove(|n| claim)", "prove(1.., |n| claim)"],
            arity: 1..=2,
            en: "Decides a claim for all of the numbers 0, 1, 2, … at once, or for all in a \
                 range. The verdict is \"proved\", \"refuted\" with the smallest counterexample, \
                 or \"unknown\" with the reason.",
            ja: "0、1、2、…のすべての数（はんいを書けば、その中のすべての数）で、予想が成り立つかを判定します。\
                 結果は \"proved\"（証明できた）、\"refuted\"（成り立たない。いちばん小さい反例つき）、\
                 \"unknown\"（わからない。理由つき）のどれかです。",
            example: "prove(|n| is_losing_for_mover((1, 2*n, 2*n + 1)))",
            run: |call| {
                let (engines, last) = (call.runtime.engines(), call.len() - 1);
                let bounds = if last == 1 { bounds(call)? } else { Bounds::default() };
                Ok(verdict(prover::prove(&mut subject(call, &engines, call.value(last))?, bounds)?))
            },
        },
        Builtin {
            name: "exists",
            usage: Function,
            is_forbidden: true,
            forms: &["exists(|m| claim)"],
            arity: 1..=1,
            en: "Whether any of the numbers 0, 1, 2, … makes a claim true. It can be used inside \
                 `prove`. A number that gives an error, such as an illegal move, does not count.",
            ja: "0、1、2、…の中に、条件に当てはまる数があれば true です。`prove` の中でも使えます。\
                 ルールにない手など、エラーになる数は数えません。",
            example: "prove(|a, b| exists(|c| is_losing_for_mover((a, b, c))))",
            run: |call| {
                let engines = call.runtime.engines();
                Ok(prover::exists(&mut subject(call, &engines, call.value(0))?)?.into())
            },
        },
        Builtin {
            name: "induction",
            usage: Function,
            is_forbidden: true,
            forms: &[
                "induction(|n| position)",
                "induction(family, [lemmas])",
                "induction(family, [lemmas], reply)",
                "induction(g, family)",
            ],
            arity: 1..=5,
            en: "Proves that every position of a family is a winning form, in the twins' way: a \
                 table with a reply to every move, into a smaller form or a lemma.\n\
                 Lemmas are earlier results of `induction`. An array of families is proved \
                 together. Given your own function `reply(q)`, it proves that rule. A range first, \
                 as in `induction(1.., family)`, narrows the numbers. The result can go in the \
                 `known` of `reply_table` and `move_into`.",
            ja: "(n,n) のような形の「なかま」がすべて必勝型（渡した人の勝ち）であることを、ふたごと同じやり方で証明します。\
                 相手のどの手にも、より小さいなかまか、証明ずみの形（補題）を返せることを、表にして示します。\n\
                 補題（lemmas）には、前に `induction` で証明した結果を渡します。なかまを配列で渡すと、まとめて証明します。\
                 自分で作った返し方の関数 `reply(q)` を渡すと、その返し方が正しいことを証明します。\
                 `induction(1.., family)` のように、最初に数のはんいも書けます。\
                 結果は、`reply_table` や `move_into` の `known` に入れられます。",
            example: "induction(|n| (1, 2*n, 2*n + 1), [induction(|n| (n, n))])",
            run: induction,
        },
        Builtin {
            name: "prove_strategy",
            usage: Function,
            is_forbidden: true,
            forms: &["prove_strategy(f, heaps)", "prove_strategy(g, f, heaps)"],
            arity: 2..=3,
            en: "Proves that a strategy always moves legally and keeps every win, however large \
                 the heaps are, or finds the smallest position where it does not.",
            ja: "山がどんなに大きくても、作戦がいつもルールどおりに打ち、勝ちをのがさないことを証明します。\
                 そうでなければ、うまくいかない、いちばん小さい形を見つけます。",
            example: "prove_strategy(xor_move, 3)",
            run: |call| {
                let (engines, (rules, call)) = (call.runtime.engines(), call.after_rules(2..=2)?);
                let mut strategy = subject(&call, &engines, call.value(0))?;
                Ok(verdict(prover::prove_strategy(
                    &mut strategy,
                    &rules.empty(call.heap_count(1)?)?,
                )?))
            },
        },
        Builtin {
            name: "assert_proved",
            usage: Function,
            is_forbidden: false,
            forms: &["assert_proved(verdict)"],
            arity: 1..=1,
            en: "Stops the script unless the verdict is \"proved\". \"Checked\" is not enough.",
            ja: "判定が「証明できた」でなければ、スクリプトを止めます。「確かめた」だけでは足りません。",
            example: "assert_proved(prove(|n| is_losing_for_mover((n, n))))",
            run: |call| {
                let verdict: Rc<Verdict> = call.get(0, "verdict")?;
                match verdict.status {
                    Status::Proved => Ok(Dynamic::UNIT),
                    _ => Err(failed_assertion(None).hint(verdict.summary()).into()),
                }
            },
        },
    ],
};

fn verdict(verdict: Verdict) -> Dynamic {
    Dynamic::from(Rc::new(verdict))
}

fn subject<'a>(call: &Call<'a, '_>, engines: &'a Engines, value: &Dynamic) -> Outcome<Subject<'a>> {
    let function = types::get::<FnPtr>(value)
        .ok_or_else(|| call.unexpected(value, &types::describe_name("Fn")))?;
    Subject::new(call.runtime, engines, call.global, function)
}

/// The range in the first argument. Rhai ends `1..` at its largest number, and we at none.
fn bounds(call: &Call<'_, '_>) -> Outcome<Bounds> {
    if call.value(0).is_int() {
        return Err(call.unexpected(call.value(0), &types::describe_name("range")).into());
    }
    let (low, high) = claims::bounds(call, 0)?;
    let negative =
        || text!("a proof is about the numbers from 0 up", "証明できるのは、0以上の数についてです");
    let low =
        u64::try_from(low).map_err(|_| Fault { blame: Blame::Code, ..call.refusal(negative()) })?;
    Ok(Bounds { low, high: (high < i64::MAX - 1).then(|| high.cast_unsigned()) })
}

/// The items of an array, or the one value that stands in place of an array.
fn one_or_more(value: &Dynamic) -> Vec<Dynamic> {
    types::get(value).unwrap_or_else(|| vec![value.clone()])
}

fn induction(call: &Call<'_, '_>) -> Outcome {
    let (rules, call) = call.after_rules(1..=4)?;
    let (engines, call) = (call.runtime.engines(), &call);
    let has_range = call.len() == 4
        || (call.len() > 1 && !call.value(0).is_fnptr() && !call.value(0).is_array());
    let bounds = if has_range { bounds(call)? } else { Bounds::default() };
    let mut rest = call.values().skip(has_range.into());

    let families = rest.next().map(one_or_more).unwrap_or_default();
    call.within(families.len(), MAX_FAMILIES, &text!(" families", "種類"))?;
    if families.is_empty() {
        let message = text!("there is no family to prove", "証明する形がありません");
        return Err(Fault { blame: Blame::Code, ..call.refusal(message) }.into());
    }
    let families =
        families.iter().map(|family| subject(call, &engines, family)).collect::<Outcome<_>>()?;
    let mut lemmas = Vec::new();
    for lemma in rest.next().map(one_or_more).unwrap_or_default() {
        lemmas.extend(proved_families(call, &lemma)?);
    }
    let reply = rest.next().map(|reply| subject(call, &engines, reply)).transpose()?;
    Ok(verdict(Induction { runtime: call.runtime, rules, bounds, families, lemmas, reply }.run()?))
}

/// The families that `value` has proved. It must be a proof by `induction`.
pub(super) fn proved_families(call: &Call<'_, '_>, value: &Dynamic) -> Outcome<Vec<Rc<Family>>> {
    let expected = text!("a result of `induction`", "`induction` の結果");
    let verdict =
        types::get::<Rc<Verdict>>(value).ok_or_else(|| call.unexpected(value, &expected))?;
    if verdict.families.is_empty() {
        let message = text!(
            "this verdict is not a proof by `induction`",
            "この判定は、`induction` で証明できたものではありません"
        );
        let hint = text!(
            "Only a family that `induction` has proved can be built on, such as induction(|n| (n, n)).",
            "使えるのは、induction(|n| (n, n)) のように `induction` で証明できた形だけです。"
        );
        return Err(Fault::new(Blame::Code, message).hint(hint).into());
    }
    Ok(verdict.families.clone())
}
