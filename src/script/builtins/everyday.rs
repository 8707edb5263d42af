//! Assertions, random numbers, small helpers for arrays, and help.

use std::cmp::Ordering;
use std::rc::Rc;

use rhai::{Dynamic, FnPtr};

use super::Usage::Function;
use super::call::Call;
use super::help::Overview;
use super::{ANY_NUMBER, Builtin, Section};
use crate::game::Position;
use crate::game::replies::ReplyTable;
use crate::script::fault::{Blame, Fault};
use crate::script::standard::compare;
use crate::script::{Outcome, explain, format, types};
use crate::view::phrases::excerpt;
use crate::view::verdict::Verdict;
use crate::view::{Show, Text, text};

pub(super) const SECTION: Section = Section {
    en: "Everyday helpers",
    ja: "よく使う道具",
    builtins: &[
        Builtin {
            name: "assert",
            usage: Function,
            is_forbidden: false,
            forms: &["assert(x)", "assert(x, message)"],
            arity: 1..=2,
            en: "Stops the script unless x is true, or a verdict that is proved or checked.",
            ja: "x が true でも、証明できた・確かめられた判定でもなければ、スクリプトを止めます。",
            example: "assert(is_losing_for_mover((1,2,3)))",
            run: assert,
        },
        Builtin {
            name: "assert_eq",
            usage: Function,
            is_forbidden: false,
            forms: &["assert_eq(a, b)", "assert_eq(a, b, message)"],
            arity: 2..=3,
            en: "Stops the script unless a and b are equal.",
            ja: "a と b が等しくなければ、スクリプトを止めます。",
            example: "assert_eq(children_move((1,6,9)), (1,6,7))",
            run: |call| {
                if compare::is_equal(call.value(0), call.value(1), call.runtime)? {
                    return Ok(Dynamic::UNIT);
                }
                let [a, b] = [0, 1].map(|index| format::brief(call.value(index), call.runtime));
                let hint =
                    text!("Got {a}, but expected {b}.", "{b} になるはずですが、{a} になりました。");
                let nothing = text!(
                    "() means that a function gave no answer. Write the answer last inside its {{ }}, with no // before it.",
                    "() は、関数が答えを返していないという意味です。答えは {{ }} の中の最後に、// をつけずに書きます。"
                );
                let hint = if call.value(0).is_unit() { hint.then(&nothing) } else { hint };
                Err(failed_assertion(own_message(call, 2)).hint(hint).into())
            },
        },
        Builtin {
            name: "random",
            usage: Function,
            is_forbidden: false,
            forms: &["random(low, high)"],
            arity: 2..=2,
            en: "A random whole number from low to high, both included.",
            ja: "low 以上 high 以下の整数を、でたらめに1つ選びます。",
            example: "seed(1); random(1, 6)",
            run: |call| {
                let (low, high) = (call.number(0)?, call.number(1)?);
                if low > high {
                    let message = text!(
                        "there is no number from {low} up to {high}",
                        "{low} 以上 {high} 以下の数はありません"
                    );
                    return Err(call.refusal(message).into());
                }
                let step =
                    call.runtime.random.borrow_mut().below(u128::from(high.abs_diff(low)) + 1);
                Ok(low.wrapping_add_unsigned(step as u64).into())
            },
        },
        Builtin {
            name: "pick",
            usage: Function,
            is_forbidden: false,
            forms: &["pick(array)"],
            arity: 1..=1,
            en: "One item of an array, each equally likely.",
            ja: "配列の中身から、でたらめに1つ選びます。どれも同じ確率です。",
            example: "seed(1); pick(moves((1,2)))",
            run: |call| {
                let items = call.array(0)?;
                let index = call.runtime.random.borrow_mut().below(items.len().max(1) as u128);
                Ok(items.get(index as usize).ok_or_else(|| empty(call))?.clone())
            },
        },
        Builtin {
            name: "seed",
            usage: Function,
            is_forbidden: true,
            forms: &["seed(n)"],
            arity: 1..=1,
            en: "Fixes the random choices from here on. The same seed gives the same run on \
                 every computer.",
            ja: "ここから先の乱数の出方を決めます。同じ数なら、どのコンピューターでも同じ結果になります。",
            example: "seed(7); [random(1, 100), random(1, 100)]",
            run: |call| {
                call.runtime.random.borrow_mut().reseed(call.number(0)?.cast_unsigned());
                Ok(Dynamic::UNIT)
            },
        },
        Builtin {
            name: "sum",
            usage: Function,
            is_forbidden: false,
            forms: &["array.sum()"],
            arity: ANY_NUMBER,
            en: "The numbers in an array, added up.",
            ja: "配列の中の数の合計です。",
            example: "[3, 5, 7].sum()",
            run: |call| with_items(call, |items| sum(call, items)),
        },
        Builtin {
            name: "min",
            usage: Function,
            is_forbidden: false,
            forms: &["array.min()", "min(a, b)"],
            arity: ANY_NUMBER,
            en: "The smallest item.",
            ja: "いちばん小さいものです。",
            example: "[5, 3, 7].min()",
            run: |call| with_items(call, |items| extreme(call, items, Ordering::Less)),
        },
        Builtin {
            name: "max",
            usage: Function,
            is_forbidden: false,
            forms: &["array.max()", "max(a, b)"],
            arity: ANY_NUMBER,
            en: "The largest item.",
            ja: "いちばん大きいものです。",
            example: "[5, 3, 7].max()",
            run: |call| with_items(call, |items| extreme(call, items, Ordering::Greater)),
        },
        Builtin {
            name: "join",
            usage: Function,
            is_forbidden: false,
            forms: &["array.join(text)"],
            arity: 2..=2,
            en: "The items of an array as one text, with the given text between them.",
            ja: "配列の中身を、間に text をはさんでつないだ文字列です。",
            example: r#"moves((1,2)).join(" or ")"#,
            run: |call| {
                let between = format::to_text(call.value(1), call.runtime);
                let mut joined = String::new();
                for (index, item) in call.array(0)?.iter().enumerate() {
                    call.guard().steps(16)?;
                    joined.push_str(if index == 0 { "" } else { &between });
                    joined.push_str(&format::to_text(item, call.runtime));
                }
                Ok(joined.into())
            },
        },
        Builtin {
            name: "help",
            usage: Function,
            is_forbidden: false,
            forms: &["help()", "help(name)"],
            arity: 0..=1,
            en: "Lists the built-ins, or explains one.",
            ja: "使える関数の一覧か、1つの関数の説明を表示します。",
            example: "help(xor_sum)",
            run: help,
        },
    ],
};

/// An assertion that failed, with the script's own words for it if there are any.
pub(crate) fn failed_assertion(words: Option<String>) -> Fault {
    let message = match words {
        Some(words) => text!("assertion failed: {words}", "確かめたことが成り立ちません：{words}"),
        None => text!("assertion failed", "確かめたことが成り立ちません"),
    };
    Fault::new(Blame::Values, message)
}

fn assert(call: &Call<'_, '_>) -> Outcome {
    let value = call.value(0);
    let (holds, why) = match (value.as_bool(), types::get::<Rc<Verdict>>(value)) {
        (Ok(holds), _) => (holds, text!("The condition is false.", "条件が false でした。")),
        (_, Some(verdict)) => (verdict.status.holds(), verdict.summary()),
        _ => {
            let fault = call.unexpected(value, &text!("true, false or a verdict", "真偽値か判定"));
            let complete = text!("Use assert(t.complete).", "assert(t.complete) と書きます。");
            return Err(
                if value.is::<Rc<ReplyTable>>() { fault.hint(complete) } else { fault }.into()
            );
        }
    };
    if holds {
        return Ok(Dynamic::UNIT);
    }
    Err(failed_assertion(own_message(call, 1)).hint(why).into())
}

fn own_message(call: &Call<'_, '_>, index: usize) -> Option<String> {
    call.values().nth(index).map(|words| explain::own_words(&format::to_text(words, call.runtime)))
}

fn empty(call: &Call<'_, '_>) -> Fault {
    let name = call.builtin.name;
    Fault::new(
        Blame::Values,
        text!("`{name}` was given an empty array", "`{name}` に空の配列が渡されました"),
    )
    .hint(text!(
        "Test for that first with .is_empty().",
        "先に .is_empty() で、空かどうかを調べてください。"
    ))
}

/// Passes on the items of an array, the heaps of a position, or the arguments themselves.
fn with_items(call: &Call<'_, '_>, f: impl FnOnce(&[Dynamic]) -> Outcome) -> Outcome {
    if call.len() > 1 {
        f(&call.values().cloned().collect::<Vec<_>>())
    } else if let Some(position) = types::get::<Position>(call.value(0)) {
        f(&types::heaps(&position))
    } else {
        f(&call.array(0)?)
    }
}

fn sum(call: &Call<'_, '_>, items: &[Dynamic]) -> Outcome {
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

fn help(call: &Call<'_, '_>) -> Outcome {
    let lang = call.runtime.lang.get();
    let Some(topic) = call.values().next() else {
        return Ok(call.runtime.show(Overview.view(lang))?.into());
    };
    let name = match types::get::<FnPtr>(topic) {
        Some(function) => function.fn_name().to_owned(),
        None => excerpt(&call.text(0)?),
    };
    let builtin = super::find(&name).ok_or_else(|| no_help(&name))?;
    Ok(call.runtime.show(builtin.view(lang))?.into())
}

pub(crate) fn no_help(name: &str) -> Fault {
    let list: Text =
        text!("help() lists the built-ins.", "使える関数の一覧は help() で見られます。");
    let hint = explain::did_you_mean(name, super::all().map(|builtin| builtin.name.to_owned()));
    Fault::new(Blame::Code, text!("there is no help on `{name}`", "`{name}` の説明はありません"))
        .hint(hint.unwrap_or(list))
}
