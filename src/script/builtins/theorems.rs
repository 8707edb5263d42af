//! Finding a game's theorem.

use std::rc::Rc;

use rhai::Dynamic;

use super::Usage::{Function, Property};
use super::call::Call;
use super::{Both, Builtin, Section};
use crate::game::Rules;
use crate::script::prover;
use crate::script::sandbox::Outcome;
use crate::script::sandbox::exception::{Blame, Exception};
use crate::script::sandbox::vocabulary::InProofs;
use crate::view::solution::Answer;
use crate::view::verdict::Verdict;
use crate::view::{Lang, Table, text};

pub(super) const SECTION: Section = Section {
    en: "Theorems about a game",
    ja: "ゲームの定理",
    builtins: &[
        Builtin {
            name: "solve",
            summary: Both {
                en: "finds and proves who wins a game",
                ja: "必勝型のきまりを見つけて、証明する",
            },
            words: Both {
                en: "pattern, find the rule, who wins",
                ja: "解く、とく、きまり、規則、法則、必勝法",
            },
            usage: Function,
            is_forbidden: true,
            in_proofs: InProofs::No,
            forms: &["solve(g, heaps)", "solve(g)"],
            arity: 1..=2,
            en: "Finds who wins every position with that many heaps, and proves it for heaps of any \
                 size. If a move changes just one heap, `solve(g)` does so for any number of heaps. The \
                 verdict is \"proved\", or \"unknown\" with the first winning forms, any guess, and the \
                 step that failed.",
            ja: "山の数が heaps のとき、どんな形が必勝型（渡した人の勝ち）になるかを見つけて、石がどんなに多くても\
                 正しいことを証明します。1つの山だけに手をつけるルールなら、`solve(g)` で、山がいくつあっても成り立つ定理がわかります。\
                 結果は \"proved\"（証明できた）か、\"unknown\"（わからない）です。わからないときも、\
                 はじめのほうの必勝型と、見つかれば予想と、止まった理由を示します。",
            example: "solve(take_at_most(3), 1)",
            run: solve,
        },
        Builtin {
            name: "formula",
            summary: Both {
                en: "the formula that `solve` found", ja: "`solve` が見つけた式"
            },
            words: Both { en: "expression, equation", ja: "式、公式、こうしき" },
            usage: Property,
            is_forbidden: false,
            in_proofs: InProofs::No,
            forms: &["verdict.formula"],
            arity: 1..=1,
            en: "The code of a function that is true just for the winning forms, as text. It has been \
                 proved. It is `()` if `solve` found none within 400 characters.",
            ja: "必勝型のときだけ true になる関数のコードです（文字列）。正しいことは証明ずみです。\
                 `solve` が400文字までの式を見つけられなかったときは `()` です。",
            example: "solve(nim(), 3).formula",
            run: |call| code(call, |answer| answer.formula()),
        },
        Builtin {
            name: "reasons",
            summary: Both {
                en: "why no move joins two winning forms",
                ja: "必勝型から必勝型へ行けないわけ",
            },
            words: Both {
                en: "why, reason, explain the proof", ja: "わけ、理由、りゆう、なぜ"
            },
            usage: Property,
            is_forbidden: false,
            in_proofs: InProofs::No,
            forms: &["verdict.reasons"],
            arity: 1..=1,
            en: "Of a proved `solve`: the table that shows why no move leads from a winning form to another. \
                 Each row has been proved, and so has that the rows cover every move. It is `()` if no short table was found.",
            ja: "`solve` で証明できたとき、必勝型からはどう打っても必勝型にならないわけを示す表です。\
                 どの行も正しいことと、どの手も表にあることは、証明ずみです。短い表が見つからなかったときは `()` です。",
            example: "solve(subtraction([1, 3, 4]), 1).reasons",
            run: |call| table(call, |answer, lang| answer.reasons(lang)),
        },
        Builtin {
            name: "replies",
            summary: Both {
                en: "the moves into a winning form", ja: "必勝型にする手の表"
            },
            words: Both {
                en: "how to win, winning move table", ja: "勝ち方、かちかた、返す手"
            },
            usage: Property,
            is_forbidden: false,
            in_proofs: InProofs::No,
            forms: &["verdict.replies"],
            arity: 1..=1,
            en: "Of a proved `solve`: the table of moves that hand over a winning form. Each row has been proved, \
                 and so has that the rows cover every position that can be won. It is `()` if no short table was found.",
            ja: "`solve` で証明できたとき、必勝型を渡すための手をまとめた表です。\
                 どの行も正しいことと、勝てる形がすべて表にあることは、証明ずみです。短い表が見つからなかったときは `()` です。",
            example: "solve(subtraction([1, 3, 4]), 1).replies",
            run: |call| table(call, |answer, lang| answer.replies(lang)),
        },
        Builtin {
            name: "grundy_formula",
            summary: Both {
                en: "the formula for one heap's Grundy number",
                ja: "山1つのグランディ数の式",
            },
            words: Both { en: "nim value formula", ja: "グランディ数の式" },
            usage: Property,
            is_forbidden: false,
            in_proofs: InProofs::No,
            forms: &["verdict.grundy_formula"],
            arity: 1..=1,
            en: "The code of a function that gives the Grundy number of one heap, as text. `solve(g)` has \
                 proved it. It is `()` if none was found within 400 characters.",
            ja: "山1つのグランディ数を返す関数のコードです（文字列）。正しいことは `solve(g)` で証明ずみです。\
                 400文字までの式が見つからなかったときは `()` です。",
            example: "solve(subtraction([1, 3, 4])).grundy_formula",
            run: |call| code(call, |answer| answer.grundy_formula()),
        },
        Builtin {
            name: "guess",
            summary: Both {
                en: "the formula that `solve` could not prove",
                ja: "`solve` が証明できなかった、予想の式",
            },
            words: Both { en: "conjecture, hunch", ja: "予想、よそう、予想の式" },
            usage: Property,
            is_forbidden: false,
            in_proofs: InProofs::No,
            forms: &["verdict.guess"],
            arity: 1..=1,
            en: "When `solve` is \"unknown\": the code of a function like `.formula`, as text, that fits every \
                 position that was searched. It has not been proved. It is `()` if none was found.",
            ja: "`solve` の結果が \"unknown\" のとき、調べた形のすべてに当てはまる関数のコードです（`.formula` と同じ形の文字列）。\
                 証明はされていません。見つからなかったときは `()` です。",
            example: "solve(heap_game(|n| (1..=9).filter(|d| n.to_string().contains(d.to_string())).map(|d| n - d)), 1).guess",
            run: |call| code(call, |answer| answer.guess()),
        },
        Builtin {
            name: "statement",
            summary: Both {
                en: "a proof with its claim written out",
                ja: "証明の結果に、予想の式をそえる",
            },
            words: Both {
                en: "show the claim, what was proved", ja: "定理、ていり、主張"
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::No,
            forms: &["statement(verdict)"],
            arity: 1..=1,
            en: "A verdict of `prove`, `check_up_to`, `prove_strategy` or `check_strategy` that also shows its claim or strategy, as it was typed between the brackets. \
                 A paper's reader then sees what was proved or checked, even with the code left out.",
            ja: "`prove`、`check_up_to`、`prove_strategy`、`check_strategy` の結果に、かっこの中に書いた予想や作戦を、そのままそえて見せます。\
                 コードをかくしたレポートでも、何を調べたのかが読む人にわかります。",
            example: "statement(prove(|n| is_losing_for_mover((n, n))))",
            run: |call| {
                let verdict = call.get::<Rc<Verdict>>(0, "verdict")?.with_its_claim();
                let message = || {
                    text!(
                        "this verdict has no claim to show",
                        "この判定には、見せられる予想の式がありません"
                    )
                };
                let lacking = || Exception { blame: Blame::Code, ..call.bad_value(message()) };
                Ok(Dynamic::from(Rc::new(verdict.ok_or_else(lacking)?)))
            },
        },
    ],
};

fn solve(call: &Call<'_, '_>) -> Outcome {
    let (rules, rest) = call.after_rules(0..=1)?;
    let heaps = match rest.len() {
        0 => heaps_of(&rules)?,
        _ => Some(rest.heap_count(0)?),
    };
    Ok(Dynamic::from(Rc::new(prover::solve(
        call.interpreter.bench(),
        &call.program(),
        &rules,
        heaps,
    )?)))
}

/// The number of heaps that the rules themselves give, or `None` if any number will do.
fn heaps_of(rules: &Rules) -> Outcome<Option<usize>> {
    if rules.most_heaps() == 1 {
        return Ok(None);
    }
    let stated = rules.fixed_heaps().or_else(|| rules.starts().first().map(Vec::len));
    let message = text!(
        "`solve` needs the number of heaps for these rules",
        "このルールでは、`solve` に山の数も渡してください"
    );
    let hint = text!(
        "Write solve(g, 2) for two heaps. It can be left out where a move changes one heap, as in a heap_game.",
        "山が2つなら solve(g, 2) です。山の数を省けるのは、heap_game のように、1つの山だけに手をつけるルールのときです。"
    );
    Ok(Some(stated.ok_or_else(|| Exception::new(Blame::Code, message).hint(hint))?))
}

/// Some code from a verdict of `solve`, or `()`.
fn code(call: &Call<'_, '_>, part: fn(&dyn Answer) -> Option<String>) -> Outcome {
    let verdict = call.get::<Rc<Verdict>>(0, "verdict")?;
    Ok(verdict.answer.as_deref().and_then(part).map_or(Dynamic::UNIT, Dynamic::from))
}

/// A table from a verdict of `solve`, or `()`.
fn table(call: &Call<'_, '_>, part: fn(&dyn Answer, Lang) -> Option<Table>) -> Outcome {
    let verdict = call.get::<Rc<Verdict>>(0, "verdict")?;
    let table = verdict.answer.as_deref().and_then(|answer| part(answer, call.runtime.lang.get()));
    Ok(table.map_or(Dynamic::UNIT, |table| Dynamic::from(Rc::new(table))))
}
