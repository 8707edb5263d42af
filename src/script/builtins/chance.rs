//! Random numbers and choices.

use rhai::Dynamic;

use super::Usage::Function;
use super::lists::empty;
use super::{Both, Builtin, Section};
use crate::script::sandbox::vocabulary::InProofs;
use crate::view::text;

pub(super) const SECTION: Section = Section {
    en: "Chance",
    ja: "乱数",
    builtins: &[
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
                Ok(call.runtime.random.borrow_mut().between(low, high).into())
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
    ],
};
