//! The functions of lists that rhai lacks.

use std::cmp::Ordering;

use rhai::Dynamic;

use super::Usage::Function;
use super::call::Call;
use super::{ANY_NUMBER, Both, Builtin, Section};
use crate::game::Position;
use crate::pure::tree::{ListOp, Op};
use crate::script::sandbox::exception::{Blame, Exception};
use crate::script::sandbox::standard::compare;
use crate::script::sandbox::standard::ranges::Numbers;
use crate::script::sandbox::vocabulary::InProofs;
use crate::script::sandbox::{Outcome, format, types};
use crate::view::text;

pub(super) const SECTION: Section = Section {
    en: "Lists",
    ja: "リスト",
    builtins: &[
        Builtin {
            name: "sum",
            summary: Both { en: "adds numbers up", ja: "数の合計" },
            words: Both {
                en: "add, add up, plus",
                ja: "合計、ごうけい、足す、たす、たし算、足し算",
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::Follows(Op::List(ListOp::Sum)),
            forms: &["array.sum()", "(1..=n).sum()"],
            arity: ANY_NUMBER,
            en: "The numbers in an array or a range, added up.",
            ja: "配列やはんいの中の数の合計です。",
            example: "[3, 5, 7].sum()",
            run: |call| match Numbers::of(call.value(0)).filter(|_| call.len() == 1) {
                Some(numbers) => Ok(numbers.sum().ok_or(crate::game::Error::TotalTooLarge)?.into()),
                None => with_items(call, |items| sum(call, items)),
            },
        },
        Builtin {
            name: "min",
            summary: Both { en: "the smallest", ja: "いちばん小さいもの" },
            words: Both {
                en: "smallest, least, minimum, lowest",
                ja: "最小、さいしょう、最小値、いちばん小さい",
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::Follows(Op::List(ListOp::Min)),
            forms: &["array.min()", "min(a, b)"],
            arity: ANY_NUMBER,
            en: "The smallest item.",
            ja: "いちばん小さいものです。",
            example: "[5, 3, 7].min()",
            run: |call| with_items(call, |items| extreme(call, items, Ordering::Less)),
        },
        Builtin {
            name: "max",
            summary: Both { en: "the largest", ja: "いちばん大きいもの" },
            words: Both {
                en: "largest, biggest, maximum, greatest, highest",
                ja: "最大、さいだい、最大値、いちばん大きい",
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::Follows(Op::List(ListOp::Max)),
            forms: &["array.max()", "max(a, b)"],
            arity: ANY_NUMBER,
            en: "The largest item.",
            ja: "いちばん大きいものです。",
            example: "[5, 3, 7].max()",
            run: |call| with_items(call, |items| extreme(call, items, Ordering::Greater)),
        },
        Builtin {
            name: "join",
            summary: Both { en: "a list as one text", ja: "リストの中身をつないだ文" },
            words: Both { en: "connect, glue, concatenate", ja: "つなぐ、つなげる" },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::OnFixedValues,
            forms: &["array.join(text)"],
            arity: 2..=2,
            en: "The items of an array as one text, with the given text between them.",
            ja: "配列の中身を、間に text をはさんでつないだ文字列です。",
            example: r#"moves((1,2)).join(" or ")"#,
            run: join,
        },
    ],
};

pub(super) fn empty(call: &Call<'_, '_>) -> Exception {
    let name = call.builtin.name;
    Exception::new(
        Blame::Values,
        text!("`{name}` was given an empty array", "`{name}` に、中身のない [ ] が渡されました"),
    )
    .hint(text!(
        "Test for that first with .is_empty().",
        "先に .is_empty() で、空かどうかを調べてください。"
    ))
}

/// Passes on the items of an array, the heaps of a position, or the arguments themselves.
pub(super) fn with_items(call: &Call<'_, '_>, f: impl FnOnce(&[Dynamic]) -> Outcome) -> Outcome {
    if call.len() > 1 {
        f(&call.values().cloned().collect::<Vec<_>>())
    } else if let Some(position) = types::get::<Position>(call.value(0)) {
        f(&types::heaps(&position))
    } else {
        f(&call.array(0)?)
    }
}

fn sum(call: &Call<'_, '_>, items: &[Dynamic]) -> Outcome {
    call.guard().steps(items.len() as u64)?;
    let (mut whole, mut decimal) = (0_i128, None);
    for item in items {
        match (item.as_int(), item.as_float()) {
            (Ok(number), _) => whole += i128::from(number),
            (_, Ok(number)) => *decimal.get_or_insert(0.0) += number,
            _ => return Err(call.unexpected(item, &text!("numbers", "数")).into()),
        }
    }
    Ok(match decimal {
        Some(decimal) => Dynamic::from_float(decimal + whole as f64),
        None => i64::try_from(whole).map_err(|_| crate::game::Error::TotalTooLarge)?.into(),
    })
}

fn extreme(call: &Call<'_, '_>, items: &[Dynamic], wanted: Ordering) -> Outcome {
    let (mut best, rest) = items.split_first().ok_or_else(|| empty(call))?;
    for item in rest {
        if compare::order(item, best, call.runtime)? == Some(wanted) {
            best = item;
        }
    }
    Ok(best.clone())
}

fn join(call: &Call<'_, '_>) -> Outcome {
    let (list, between) = (call.value(0), call.value(1));
    // In Scratch it joins two texts.
    if list.is_string() && !between.is_array() {
        let hint = text!(
            "To put two pieces together, use +, as in \"stones: \" + 5",
            "2つをつなぐなら、\"石の数：\" + 5 のように + を使います。"
        );
        return Err(call.unexpected(list, &types::describe_name("array")).hint(hint).into());
    }
    let (between, mut joined) = (format::to_text(between, call.runtime), String::new());
    for (index, item) in call.array(0)?.iter().enumerate() {
        call.guard().steps(16)?;
        joined.push_str(if index == 0 { "" } else { &between });
        joined.push_str(&format::to_text(item, call.runtime));
    }
    Ok(joined.into())
}
