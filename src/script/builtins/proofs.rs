//! Proofs for all numbers.

use std::ops::Range;
use std::rc::Rc;

use rhai::{Dynamic, FnPtr};

use super::Usage::Function;
use super::call::Call;
use super::{Both, Builtin, Section, claims, failed_assertion};
use crate::game::{Context, Position};
use crate::proof::{Bounds, Lemma};
use crate::pure::tree::{LanguageOp, Op};
use crate::script::prover::{self, Induction, Subject};
use crate::script::sandbox::exception::{Blame, Exception};
use crate::script::sandbox::vocabulary::InProofs;
use crate::script::sandbox::{Outcome, types};
use crate::script::syntax::typed_argument;
use crate::view::verdict::{Status, Topic, Verdict};
use crate::view::{Text, text};

/// The most families in one induction.
const MAX_FAMILIES: usize = 64;
/// The most bytes in a call of `prove` whose claim can be shown.
const MAX_STATEMENT: usize = 4_000;

pub(super) const SECTION: Section = Section {
    en: "Proofs",
    ja: "証明",
    builtins: &[
        Builtin {
            name: "prove",
            summary: Both {
                en: "proves a claim for every number",
                ja: "予想を、すべての数で証明する",
            },
            words: Both {
                en: "proof, always, theorem",
                ja: "証明、しょうめい、証明する、いつでも",
            },
            usage: Function,
            is_forbidden: true,
            in_proofs: InProofs::No,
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
                let last = call.len() - 1;
                let bounds = if last == 1 { bounds(call)? } else { Bounds::default() };
                let proof = prover::prove(&mut subject(call, call.value(last))?, bounds)?;
                Ok(verdict(proof.about(Topic::Claim, typed(call, 0))))
            },
        },
        Builtin {
            name: "exists",
            summary: Both { en: "whether some number fits", ja: "当てはまる数があるか" },
            words: Both { en: "there is, some number", ja: "存在、そんざい、ある数" },
            usage: Function,
            is_forbidden: true,
            in_proofs: InProofs::Follows(Op::Language(LanguageOp::Exists)),
            forms: &["exists(|m| claim)"],
            arity: 1..=1,
            en: "Whether any of the numbers 0, 1, 2, … makes a claim true. It can be used inside \
                 `prove`. A number that gives an error, such as an illegal move, does not count.",
            ja: "0、1、2、…の中に、条件に当てはまる数があれば true です。`prove` の中でも使えます。\
                 ルールにない手など、エラーになる数は数えません。",
            example: "prove(|a, b| exists(|c| is_losing_for_mover((a, b, c))))",
            run: |call| Ok(prover::exists(&mut subject(call, call.value(0))?)?.into()),
        },
        Builtin {
            name: "forall",
            summary: Both { en: "whether every number fits", ja: "どの数も当てはまるか" },
            words: Both {
                en: "for all, every number", ja: "すべての数、どんな数でも、任意"
            },
            usage: Function,
            is_forbidden: true,
            in_proofs: InProofs::Follows(Op::Language(LanguageOp::Forall)),
            forms: &["forall(|m| claim)"],
            arity: 1..=1,
            en: "Whether all of the numbers 0, 1, 2, … make a claim true. It can be used inside \
                 `prove`. A number that gives an error, such as an illegal move, makes it false.",
            ja: "0、1、2、…のどの数も条件に当てはまれば true です。`prove` の中でも使えます。\
                 ルールにない手など、エラーになる数があれば false です。",
            example: "prove(|a| forall(|b| b == a || !is_losing_for_mover((a, b))))",
            run: |call| Ok(prover::forall(&mut subject(call, call.value(0))?)?.into()),
        },
        Builtin {
            name: "induction",
            summary: Both {
                en: "proves a family of winning forms, move by move",
                ja: "必勝型のなかまを、帰納法で証明する",
            },
            words: Both {
                en: "family, step by step",
                ja: "帰納法、きのうほう、数学的帰納法、なかま、仲間",
            },
            usage: Function,
            is_forbidden: true,
            in_proofs: InProofs::No,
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
                 together. Given your own function `reply(q)`, it proves that rule for every move \
                 from the family, with the heaps in the order that you wrote. A range first, \
                 as in `induction(1.., family)`, narrows the numbers. The result can go in the \
                 `known` of `reply_table` and `move_into`.",
            ja: "(n,n) のような形の「なかま」がすべて必勝型（渡した人の勝ち）であることを、ふたごと同じやり方で証明します。\
                 相手のどの手にも、より小さいなかまか、証明ずみの形（補題）を返せることを、表にして示します。\n\
                 補題（lemmas）には、前に `induction` で証明した結果を渡します。なかまを配列で渡すと、まとめて証明します。\
                 自分で作った返し方の関数 `reply(q)` を渡すと、書いたとおりのならび順の形から相手がどう打っても、その返し方で返せることを証明します。\
                 `induction(1.., family)` のように、最初に数のはんいも書けます。\
                 結果は、`reply_table` や `move_into` の `known` に入れられます。",
            example: "induction(|n| (1, 2*n, 2*n + 1), [induction(|n| (n, n))])",
            run: induction,
        },
        Builtin {
            name: "prove_strategy",
            summary: Both {
                en: "proves that a strategy keeps every win",
                ja: "作戦が勝ちをのがさないことを証明する",
            },
            words: Both {
                en: "strategy proof, always wins", ja: "作戦を証明、作戦の証明"
            },
            usage: Function,
            is_forbidden: true,
            in_proofs: InProofs::No,
            forms: &["prove_strategy(f, heaps)", "prove_strategy(g, f, heaps)"],
            arity: 2..=3,
            en: "Proves that a strategy always moves legally and keeps every win, however large \
                 the heaps are, or finds the smallest position where it does not.",
            ja: "山がどんなに大きくても、作戦がいつもルールどおりに打ち、勝ちをのがさないことを証明します。\
                 そうでなければ、うまくいかない、いちばん小さい形を見つけます。",
            example: "prove_strategy(xor_move, 3)",
            run: |call| {
                let (rules, call) = call.after_rules(2..=2)?;
                let mut strategy = subject(&call, call.value(0))?;
                let empty = rules.empty(call.heap_count(1)?)?;
                let proof = prover::prove_strategy(&mut strategy, &empty)?;
                Ok(verdict(proof.about(Topic::Strategy, typed(&call, 1))))
            },
        },
        Builtin {
            name: "assert_proved",
            summary: Both {
                en: "stops unless it is proved", ja: "証明できていなければ止める"
            },
            words: Both { en: "must be proved", ja: "証明の確認" },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::No,
            forms: &["assert_proved(verdict)"],
            arity: 1..=1,
            en: "Stops the script unless the verdict is \"proved\". \"Checked\" is not enough.",
            ja: "判定が「証明できた」でなければ、スクリプトを止めます。「確かめた」だけでは足りません。",
            example: "assert_proved(prove(|n| is_losing_for_mover((n, n))))",
            run: |call| {
                let verdict: Rc<Verdict> = call.get(0, "verdict")?;
                match verdict.status {
                    Status::Proved(_) => Ok(Dynamic::UNIT),
                    // A verdict that names a position has found where the code goes wrong.
                    Status::Checked | Status::Unknown if verdict.position.is_none() => {
                        let exception = Exception::new(Blame::Values, not_proved());
                        Err(exception.hint(verdict.summary()).into())
                    }
                    _ => Err(failed_assertion(None).hint(verdict.summary()).into()),
                }
            },
        },
    ],
};

/// What `assert_proved` says when it has nothing against the claim but the lack of a proof.
pub(crate) fn not_proved() -> Text {
    text!(
        "assertion failed: nothing wrong was found, but it is not proved",
        "まちがいは見つかりませんでしたが、証明はできていません"
    )
}

fn verdict(verdict: Verdict) -> Dynamic {
    Dynamic::from(Rc::new(verdict))
}

/// The argument that so many others follow, as it was typed.
pub(super) fn typed(call: &Call<'_, '_>, followed_by: usize) -> Option<String> {
    let place = call.runtime.sources.borrow().place(call.place)?;
    let code = place.code().get(place.span.start..)?;
    let claim = typed_argument(
        &code[..code.floor_char_boundary(MAX_STATEMENT)],
        call.builtin.name,
        followed_by,
    )?;
    Some(claim.to_owned())
}

fn subject<'a>(call: &Call<'a, '_>, value: &Dynamic) -> Outcome<Subject<'a>> {
    let function = types::get::<FnPtr>(value)
        .ok_or_else(|| call.unexpected(value, &types::describe_name("Fn")))?;
    Subject::new(call.interpreter.bench(), call.global, function)
}

/// The range in the first argument. Rhai ends `1..` at its largest number, and we at none.
fn bounds(call: &Call<'_, '_>) -> Outcome<Bounds> {
    if call.value(0).is_int() {
        return Err(call.unexpected(call.value(0), &types::describe_name("range")).into());
    }
    let (low, high) = claims::bounds(call, 0)?;
    let is_open = high == i64::MAX || (high == i64::MAX - 1 && call.value(0).is::<Range<i64>>());
    let negative =
        || text!("a proof is about the numbers from 0 up", "証明できるのは、0以上の数についてです");
    let low = u64::try_from(low)
        .map_err(|_| Exception { blame: Blame::Code, ..call.bad_value(negative()) })?;
    Ok(Bounds { low, high: (!is_open).then(|| high.cast_unsigned()) })
}

/// The items of an array, or the one value that stands in place of an array.
fn one_or_more(value: &Dynamic) -> Vec<Dynamic> {
    types::get(value).unwrap_or_else(|| vec![value.clone()])
}

fn induction(call: &Call<'_, '_>) -> Outcome {
    if call.len() > 1 && call.values().take(2).all(Dynamic::is_fnptr) {
        return Err(family_among_lemmas().into());
    }
    let (rules, call) = call.after_rules(1..=4)?;
    let call = &call;
    if let Some(position) = one_or_more(call.value(0)).iter().find_map(types::get::<Position>) {
        return Err(position_among_families(&position).into());
    }
    let has_range = call.len() == 4
        || (call.len() > 1 && !call.value(0).is_fnptr() && !call.value(0).is_array());
    let bounds = if has_range { bounds(call)? } else { Bounds::default() };
    let mut rest = call.values().skip(has_range.into());

    let families = rest.next().map(one_or_more).unwrap_or_default();
    call.within(families.len(), MAX_FAMILIES, &text!(" families", "種類"))?;
    if families.is_empty() {
        let message = text!("there is no family to prove", "証明する形がありません");
        return Err(Exception { blame: Blame::Code, ..call.bad_value(message) }.into());
    }
    let families = families.iter().map(|family| subject(call, family)).collect::<Outcome<_>>()?;
    let mut lemmas = Vec::new();
    for lemma in rest.next().map(one_or_more).unwrap_or_default() {
        lemmas.extend(proved_families(call, &lemma)?);
    }
    let reply = rest.next().map(|reply| subject(call, reply)).transpose()?;
    Ok(verdict(
        Induction { bench: call.interpreter.bench(), rules, bounds, families, lemmas, reply }
            .run()?,
    ))
}

fn family_among_lemmas() -> Exception {
    let message = text!(
        "a family stands where a finished proof should be",
        "証明ずみの結果を書くところに、まだ証明していない形のなかまがあります"
    );
    let hint = text!(
        "To prove families together, put them all in the first list: induction([family1, family2], [proofs]).",
        "いくつかのなかまをまとめて証明するときは、全部を1つめの [ ] に入れます：induction([なかま1, なかま2], [証明])"
    );
    Exception::new(Blame::Code, message).hint(hint)
}

fn position_among_families(position: &Position) -> Exception {
    let message = text!(
        "{position} is one position, but `induction` needs a family of them",
        "{position} は1つの形ですが、`induction` には形のなかまが必要です"
    );
    let hint = text!(
        "Say how it repeats, with n. If (2,1,3) goes on as (2,5,7) and (2,9,11), write |n| (2, 4*n + 1, 4*n + 3).",
        "くり返し方を、n を使って書きます。(2,1,3)、(2,5,7)、(2,9,11)、… と4ごとに続くなら、|n| (2, 4*n + 1, 4*n + 3) です。"
    );
    Exception::new(Blame::Code, message).hint(hint)
}

/// Whether `value` is a verdict or a list of them, as each item of `[known, fives]` is.
pub(super) fn holds_verdicts(value: &Dynamic) -> bool {
    let is_verdict = Dynamic::is::<Rc<Verdict>>;
    is_verdict(value) || value.as_array_ref().is_ok_and(|list| list.first().is_some_and(is_verdict))
}

/// The families that `value` has proved. It must be a proof by `induction`, or a list of them.
pub(super) fn proved_families(call: &Call<'_, '_>, value: &Dynamic) -> Outcome<Vec<Lemma>> {
    let proofs = if holds_verdicts(value) { one_or_more(value) } else { vec![value.clone()] };
    call.guard().work(proofs.len() as u64)?;
    let lemmas = proofs.iter().map(|proof| lemmas_of(call, proof));
    Ok(lemmas.collect::<Outcome<Vec<_>>>()?.concat())
}

fn lemmas_of(call: &Call<'_, '_>, value: &Dynamic) -> Outcome<Vec<Lemma>> {
    if value.is_fnptr() {
        return Err(family_among_lemmas().into());
    }
    let expected = text!("a result of `induction`", "`induction` の結果");
    let verdict =
        types::get::<Rc<Verdict>>(value).ok_or_else(|| call.unexpected(value, &expected))?;
    if verdict.lemmas().is_empty() {
        let message = text!(
            "this verdict is not a proof by `induction`",
            "この判定は、`induction` で証明できたものではありません"
        );
        let hint = text!(
            "Only a family that `induction` has proved can be built on, such as induction(|n| (n, n)).",
            "使えるのは、induction(|n| (n, n)) のように `induction` で証明できた形だけです。"
        );
        return Err(Exception::new(Blame::Code, message).hint(hint).into());
    }
    Ok(verdict.lemmas().to_vec())
}
