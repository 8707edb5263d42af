//! Small functions of whole numbers.

use rhai::Dynamic;

use super::Usage::Function;
use super::lists::with_items;
use super::{ANY_NUMBER, Both, Builtin, Section};
use crate::game::is_prime;
use crate::pure::tree::{ListOp, NumberOp, Op};
use crate::pure::{decimal_digits, least_missing};
use crate::script::sandbox::Outcome;
use crate::script::sandbox::vocabulary::InProofs;
use crate::view::text;

pub(super) const SECTION: Section = Section {
    en: "Numbers",
    ja: "数",
    builtins: &[
        Builtin {
            name: "mex",
            summary: Both {
                en: "the least number that is missing",
                ja: "出てこない、いちばん小さい数",
            },
            words: Both {
                en: "missing, least missing, minimum excluded",
                ja: "メックス、ない数、最小除外数",
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::Follows(Op::List(ListOp::Mex)),
            forms: &["mex(array)"],
            arity: ANY_NUMBER,
            en: "The least of 0, 1, 2, … that is not in the array.",
            ja: "0、1、2、…のうち、配列の中にない、いちばん小さい数です。",
            example: "mex([0, 1, 3])",
            run: |call| {
                with_items(call, |items| {
                    call.guard().steps(items.len() as u64)?;
                    let number = |item: &Dynamic| {
                        let wanted = || text!("whole numbers", "整数");
                        Ok(item.as_int().map_err(|_| call.unexpected(item, &wanted()))?)
                    };
                    let numbers = items.iter().map(number).collect::<Outcome<Vec<i64>>>()?;
                    Ok(least_missing(&numbers).into())
                })
            },
        },
        Builtin {
            name: "gcd",
            summary: Both { en: "the greatest common divisor", ja: "最大公約数" },
            words: Both {
                en: "common divisor, common factor, hcf, gcf",
                ja: "最大公約数、公約数、さいだいこうやくすう",
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::Follows(Op::Number(NumberOp::Gcd)),
            forms: &["gcd(a, b)"],
            arity: 2..=2,
            en: "The greatest number that divides both a and b. `gcd(0, 0)` is 0.",
            ja: "a と b の最大公約数です。`gcd(0, 0)` は 0 です。",
            example: "gcd(12, 18)",
            run: |call| {
                let (mut a, mut b) =
                    (call.number(0)?.unsigned_abs(), call.number(1)?.unsigned_abs());
                while b != 0 {
                    (a, b) = (b, a % b);
                }
                let overflow =
                    |_| rhai::EvalAltResult::ErrorArithmetic("overflow".into(), call.place);
                Ok(i64::try_from(a).map_err(overflow)?.into())
            },
        },
        Builtin {
            name: "is_prime",
            summary: Both { en: "whether n is a prime number", ja: "素数かどうか" },
            words: Both { en: "prime, prime number", ja: "素数、そすう" },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::Follows(Op::Number(NumberOp::IsPrime)),
            forms: &["is_prime(n)"],
            arity: 1..=1,
            en: "Whether n is one of 2, 3, 5, 7, 11, …, which have just two divisors. 1 is not prime.",
            ja: "n が素数（2、3、5、7、11、…。約数がちょうど2つある数）なら true です。1 は素数ではありません。",
            example: "(1..=20).filter(is_prime)",
            run: |call| Ok(is_prime(call.number(0)?).into()),
        },
        Builtin {
            name: "digits",
            summary: Both {
                en: "a number's decimal digits", ja: "数のそれぞれの位の数字"
            },
            words: Both {
                en: "digit, figures, ones and tens", ja: "けた、桁、位、数字、各位"
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::Follows(Op::Number(NumberOp::Digits)),
            forms: &["digits(n)"],
            arity: 1..=1,
            en: "The digits of n as an array of numbers, highest first. A minus sign is left out.",
            ja: "n のそれぞれの位の数字を、上の位から順にならべた配列です。マイナスの記号は入りません。",
            example: "digits(2024)",
            run: |call| {
                let digits = decimal_digits(call.number(0)?).into_iter().map(Dynamic::from);
                Ok(digits.collect::<rhai::Array>().into())
            },
        },
        Builtin {
            name: "binary",
            summary: Both { en: "a number's binary digits", ja: "数を2進法で書く" },
            words: Both {
                en: "bin, base two, bits",
                ja: "2進法、二進法、2進数、二進数、にしんほう",
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::OnFixedValues,
            forms: &["binary(n)"],
            arity: 1..=1,
            en: "The binary digits of n, as text.",
            ja: "n を2進法で書いた文字列です。",
            example: "binary(13)",
            run: |call| {
                let number = call.number(0)?;
                let sign = if number < 0 { "-" } else { "" };
                Ok(format!("{sign}{:b}", number.unsigned_abs()).into())
            },
        },
    ],
};
