//! The declarations of the functions of whole numbers. Their code is in `pure::numbers`.

use rhai::{Dynamic, EvalAltResult};

use super::Usage::Function;
use super::call::Call;
use super::lists::with_items;
use super::{ANY_NUMBER, Both, Builtin, Section};
use crate::pure::tree::{NumberOp, Op};
use crate::pure::{Calculated, Exit, NumberFunction};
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
            in_proofs: InProofs::Follows(NumberFunction::Mex.op()),
            forms: &["mex(array)"],
            arity: ANY_NUMBER,
            en: "The least of 0, 1, 2, … that is not in the array.",
            ja: "0、1、2、…のうち、配列の中にない、いちばん小さい数です。",
            example: "mex([0, 1, 3])",
            run: calculate,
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
            in_proofs: InProofs::Follows(NumberFunction::Gcd.op()),
            forms: &["gcd(a, b)"],
            arity: 2..=2,
            en: "The greatest number that divides both a and b. `gcd(0, 0)` is 0.",
            ja: "a と b の最大公約数です。`gcd(0, 0)` は 0 です。",
            example: "gcd(12, 18)",
            run: calculate,
        },
        Builtin {
            name: "is_prime",
            summary: Both { en: "whether n is a prime number", ja: "素数かどうか" },
            words: Both { en: "prime, prime number", ja: "素数、そすう" },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::Follows(NumberFunction::IsPrime.op()),
            forms: &["is_prime(n)"],
            arity: 1..=1,
            en: "Whether n is one of 2, 3, 5, 7, 11, …, which have just two divisors. 1 is not prime.",
            ja: "n が素数（2、3、5、7、11、…。約数がちょうど2つある数）なら true です。1 は素数ではありません。",
            example: "(1..=20).filter(is_prime)",
            run: calculate,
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
            in_proofs: InProofs::Follows(NumberFunction::Digits.op()),
            forms: &["digits(n)"],
            arity: 1..=1,
            en: "The digits of n as an array of numbers, highest first. A minus sign is left out.",
            ja: "n のそれぞれの位の数字を、上の位から順にならべた配列です。マイナスの記号は入りません。",
            example: "digits(2024)",
            run: calculate,
        },
        Builtin {
            name: "golden",
            summary: Both { en: "n times the golden ratio", ja: "n の黄金比倍" },
            words: Both { en: "golden ratio, phi", ja: "黄金比、おうごんひ" },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::Follows(NumberFunction::Golden.op()),
            forms: &["golden(n)"],
            arity: 1..=1,
            en: "n times the golden ratio 1.618…, rounded down. It is exact for any n.",
            ja: "n に黄金比 1.618… をかけて、小数点以下を切りすてた数です。どんな n でも正確です。",
            example: "golden(10)",
            run: calculate,
        },
        Builtin {
            name: "is_fibonacci",
            summary: Both {
                en: "whether n is a Fibonacci number", ja: "フィボナッチ数かどうか"
            },
            words: Both {
                en: "Fibonacci number", ja: "フィボナッチ数、フィボナッチ"
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::Follows(NumberFunction::IsFibonacci.op()),
            forms: &["is_fibonacci(n)"],
            arity: 1..=1,
            en: "Whether n is one of 0, 1, 2, 3, 5, 8, 13, …, where each from 3 on is the sum of the two before.",
            ja: "n がフィボナッチ数（0、1、2、3、5、8、13、…。3からは、前の2つをたした数）なら true です。",
            example: "is_fibonacci(21)",
            run: calculate,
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

/// Runs the function of `pure::numbers` that the declaration names.
fn calculate(call: &Call<'_, '_>) -> Outcome {
    let InProofs::Follows(Op::Number(NumberOp::Function(function))) = call.builtin.in_proofs else {
        unreachable!("`{}` names no function of whole numbers", call.builtin.name);
    };
    if !function.takes_a_list() {
        let numbers = (0..call.len()).map(|index| call.number(index));
        return answer(call, function, &numbers.collect::<Outcome<Vec<_>>>()?);
    }
    with_items(call, |items| {
        call.guard().steps(items.len() as u64)?;
        let number = |item: &Dynamic| {
            let wanted = || text!("whole numbers", "整数");
            Ok(item.as_int().map_err(|_| call.unexpected(item, &wanted()))?)
        };
        answer(call, function, &items.iter().map(number).collect::<Outcome<Vec<_>>>()?)
    })
}

fn answer(call: &Call<'_, '_>, function: NumberFunction, numbers: &[i64]) -> Outcome {
    let name = call.builtin.name;
    match function.of(numbers) {
        Ok(Calculated::Number(number)) => Ok(number.into()),
        Ok(Calculated::Truth(truth)) => Ok(truth.into()),
        Ok(Calculated::List(list)) => Ok(list.into_iter().collect()),
        Err(Exit::Fails(_)) => {
            let message = text!(
                "`{name}` has no answer for these numbers",
                "この数では、`{name}` の答えがありません"
            );
            Err(call.bad_value(message).into())
        }
        // Real numbers are refused for no other reason.
        Err(_) => Err(EvalAltResult::ErrorArithmetic("overflow".into(), call.place).into()),
    }
}
