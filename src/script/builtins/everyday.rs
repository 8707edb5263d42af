//! Assertions, random numbers, small helpers for arrays, and help.

use std::cmp::Ordering;
use std::rc::Rc;

use rhai::{Dynamic, FnPtr, Scope};

use super::Usage::Function;
use super::call::Call;
use super::help::{Overview, help_on};
use super::{ANY_NUMBER, Both, Builtin, Section};
use crate::game::Position;
use crate::game::replies::ReplyTable;
use crate::pure::tree::{LanguageOp, ListOp, Op};
use crate::script::explain::{self, Namespace};
use crate::script::sandbox::exception::{Blame, Exception};
use crate::script::sandbox::standard::compare;
use crate::script::sandbox::standard::ranges::Numbers;
use crate::script::sandbox::vocabulary::InProofs;
use crate::script::sandbox::{Outcome, format, types};
use crate::view::phrases::{excerpt, joined};
use crate::view::verdict::Verdict;
use crate::view::{Show, Text, Tone, View, text};

pub(super) const SECTION: Section = Section {
    en: "Everyday helpers",
    ja: "よく使う道具",
    builtins: &[
        Builtin {
            name: "assert",
            summary: Both {
                en: "stops unless something is true", ja: "成り立たなければ止める"
            },
            words: Both {
                en: "make sure, must be true", ja: "確認、かくにん、答え合わせ"
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::Follows(Op::Language(LanguageOp::Assert)),
            forms: &["assert(x)", "assert(x, message)"],
            arity: 1..=2,
            en: "Stops the script unless x is true, or a verdict that is proved or checked.",
            ja: "x が true でも、証明できた・確かめられた判定でもなければ、スクリプトを止めます。",
            example: "assert(is_losing_for_mover((1,2,3)))",
            run: assert,
        },
        Builtin {
            name: "assert_eq",
            summary: Both {
                en: "stops unless two things are equal", ja: "等しくなければ止める"
            },
            words: Both {
                en: "must be equal, assert equal", ja: "等しいか確認、同じか確認"
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::Follows(Op::Language(LanguageOp::AssertEqual)),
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
            summary: Both { en: "a random whole number", ja: "でたらめな整数" },
            words: Both {
                en: "dice, random number, randint, rand",
                ja: "乱数、らんすう、ランダム、さいころ、サイコロ",
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::No,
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
                    return Err(call.bad_value(message).into());
                }
                let step =
                    call.runtime.random.borrow_mut().below(u128::from(high.abs_diff(low)) + 1);
                Ok(low.wrapping_add_unsigned(step as u64).into())
            },
        },
        Builtin {
            name: "pick",
            summary: Both {
                en: "a random item of a list", ja: "リストから、でたらめに1つ選ぶ"
            },
            words: Both { en: "choose, choice, pick random", ja: "選ぶ、えらぶ、くじ" },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::No,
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
            summary: Both { en: "fixes the random choices", ja: "乱数の出方を決める" },
            words: Both { en: "repeatable, same random", ja: "乱数の種、シード" },
            usage: Function,
            is_forbidden: true,
            in_proofs: InProofs::No,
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
        super::remember::REMEMBER,
        Builtin {
            name: "help",
            summary: Both { en: "lists or explains the functions", ja: "関数の一覧と説明" },
            words: Both {
                en: "manual, how to, explain",
                ja: "ヘルプ、へるぷ、説明、せつめい、使い方、つかいかた",
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::No,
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
pub(crate) fn failed_assertion(words: Option<String>) -> Exception {
    let message = match words {
        Some(words) => text!("assertion failed: {words}", "確かめたことが成り立ちません：{words}"),
        None => text!("assertion failed", "確かめたことが成り立ちません"),
    };
    Exception::new(Blame::Values, message)
}

fn assert(call: &Call<'_, '_>) -> Outcome {
    let value = call.value(0);
    let (holds, why) = match (value.as_bool(), types::get::<Rc<Verdict>>(value)) {
        (Ok(holds), _) => (holds, text!("The condition is false.", "条件が false でした。")),
        (_, Some(verdict)) => (verdict.status.holds(), verdict.summary()),
        _ => {
            let exception =
                call.unexpected(value, &text!("true, false or a verdict", "true か false か判定"));
            let complete = text!("Use assert(t.complete).", "assert(t.complete) と書きます。");
            return Err(if value.is::<Rc<ReplyTable>>() {
                exception.hint(complete)
            } else {
                exception
            }
            .into());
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

fn empty(call: &Call<'_, '_>) -> Exception {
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

fn help(call: &Call<'_, '_>) -> Outcome {
    let lang = call.runtime.lang.get();
    let Some(topic) = call.values().next() else {
        return Ok(call.runtime.show(Overview.view(lang))?.into());
    };
    let name = match types::get::<FnPtr>(topic) {
        Some(function) => function.fn_name().to_owned(),
        None => excerpt(&call.text(0)?),
    };
    let view = help_on_own_function(call, &name).or_else(|| help_on(&name, lang));
    Ok(call.runtime.show(view.ok_or_else(|| no_help(&name))?)?.into())
}

/// How the student's function was declared, unless a built-in has its name.
fn help_on_own_function(call: &Call<'_, '_>, name: &str) -> Option<View> {
    let (runtime, engine, global) = (call.runtime, call.engine, call.global);
    let forms = Namespace { runtime, engine, global, scope: &Scope::new() }.signatures(name);
    let declared = joined(forms.iter().map(|form| format!("fn {form}")), "\n");
    (!forms.is_empty() && super::find(name).is_none())
        .then(|| View::new().verbatim(Tone::Strong, declared))
}

pub(crate) fn no_help(name: &str) -> Exception {
    let list: Text =
        text!("help() lists the built-ins.", "使える関数の一覧は help() で見られます。");
    let hint = explain::did_you_mean(name, super::all().map(|builtin| builtin.name.to_owned()));
    Exception::new(
        Blame::Code,
        text!("there is no help on `{name}`", "`{name}` の説明はありません"),
    )
    .hint(hint.unwrap_or(list))
}
