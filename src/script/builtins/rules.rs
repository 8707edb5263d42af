//! Other rules, and Grundy numbers.

use std::rc::Rc;

use rhai::{Array, Dynamic, FnPtr};

use super::Usage::{Function, Property};
use super::call::Call;
use super::{ANY_NUMBER, Builtin, Section};
use crate::game::period::{Period, Repetition};
use crate::game::{Context, Kind, MAX_HEAP, MAX_HEAPS, MAX_TAKES, Rules};
use crate::script::{Outcome, own_rules, types};
use crate::view::period::{MAX_SHOWN, Periodicity};
use crate::view::text;

pub(super) const SECTION: Section = Section {
    en: "Other rules",
    ja: "いろいろなルール",
    builtins: &[
        Builtin {
            name: "nim",
            usage: Function,
            is_forbidden: false,
            forms: &["nim()"],
            arity: 0..=0,
            en: "The usual rules. Rules g make a position with `g.position(3,5,7)`, and that position \
                 carries them into every function. A function that takes no position takes the \
                 rules first, as in `count_losing(g, 3, 20)`.",
            ja: "ふつうのニムのルールです。ルール g から `g.position(3,5,7)` で形を作ると、どの関数もそのルールで答えます。\
                 形を受け取らない関数には、`count_losing(g, 3, 20)` のように、最初にルールを渡します。",
            example: "nim()",
            run: |call| made(call, Kind::Nim),
        },
        Builtin {
            name: "misere",
            usage: Function,
            is_forbidden: false,
            forms: &["misere()", "misere(g)"],
            arity: 0..=1,
            en: "Nim, or the rules g, where whoever makes the last move loses.",
            ja: "ニム（またはルール g）の「逆形」です。最後の手を打った人の負けになります。",
            example: "best_move(misere().position(1,1,2))",
            run: |call| {
                let rules = if call.len() == 0 { Rules::default() } else { call.get(0, "rules")? };
                Ok(Dynamic::from(rules.misere()))
            },
        },
        Builtin {
            name: "take_at_most",
            usage: Function,
            is_forbidden: false,
            forms: &["take_at_most(k)"],
            arity: 1..=1,
            en: "A move takes 1 to k stones from one heap.",
            ja: "1つの山から、1〜k個の石を取るルールです。",
            example: "losing_positions(take_at_most(3), 1, 12)",
            run: |call| made(call, Kind::AtMost(positive(call, call.value(0))?)),
        },
        Builtin {
            name: "subtraction",
            usage: Function,
            is_forbidden: false,
            forms: &["subtraction([1, 3, 4])"],
            arity: 1..=1,
            en: "A move takes one of these numbers of stones from one heap. Whoever cannot move loses.",
            ja: "1つの山から、配列にある数だけ石を取るルール（引き算ゲーム）です。打てる手がなくなった人の負けです。",
            example: "moves(subtraction([1,3,4]).position(5))",
            run: |call| {
                let numbers = call.array(0)?;
                call.within(numbers.len(), MAX_TAKES, &text!(" numbers", "個の数"))?;
                let takes = numbers.iter().map(|number| positive(call, number));
                let mut takes = takes.collect::<Outcome<Vec<_>>>()?;
                takes.sort_unstable();
                takes.dedup();
                if takes.is_empty() {
                    let message = text!("there is no number to take", "取れる数が1つもありません");
                    return Err(call.refusal(message).into());
                }
                made(call, Kind::Subtraction(takes))
            },
        },
        Builtin {
            name: "octal",
            usage: Function,
            is_forbidden: false,
            forms: &["octal(\"0.77\")"],
            arity: 1..=1,
            en: "An octal game. The k-th digit after the point says what taking k stones from a heap \
                 may leave: add 1 for nothing, 2 for one heap, and 4 for two heaps. `4.` lets a heap \
                 split with nothing taken. 0.77 is Kayles.",
            ja: "8進ゲームです。小数点のあとの k けためは、山から k 個取ったときに残してよいものを表します。\
                 「何も残さない」が 1、「山を1つ」が 2、「山を2つ」が 4 で、ゆるすものを足します。\
                 `4.` で始めると、石を取らずに山を分けられます。0.77 はケイルズです。",
            example: r#"moves(octal("0.77").position(4))"#,
            run: |call| made(call, Kind::octal(&call.written(0)?)?),
        },
        Builtin {
            name: "wythoff",
            usage: Function,
            is_forbidden: false,
            forms: &["wythoff()"],
            arity: 0..=0,
            en: "Wythoff's game: there are two heaps, and a move takes any number from one, or the \
                 same number from both.",
            ja: "ワイトホフのゲームです。山は2つで、片方から好きなだけ取るか、両方から同じ数ずつ取ります。",
            example: "losing_positions(wythoff(), 2, 10)",
            run: |call| made(call, Kind::Wythoff),
        },
        Builtin {
            name: "moore",
            usage: Function,
            is_forbidden: false,
            forms: &["moore(k)"],
            arity: 1..=1,
            en: "Moore's Nim: a move takes any numbers of stones from up to k heaps.",
            ja: "ムーアのニムです。k 個までの山から、それぞれ好きなだけ石を取ります。",
            example: "best_move(moore(2).position(3,5,7))",
            run: |call| {
                let heaps = usize::try_from(positive(call, call.value(0))?).unwrap_or(usize::MAX);
                call.within(heaps, MAX_HEAPS, &text!(" heaps", "個の山"))?;
                made(call, Kind::Moore(heaps))
            },
        },
        Builtin {
            name: "heap_game",
            usage: Function,
            is_forbidden: false,
            forms: &["heap_game(|n| options)"],
            arity: 1..=1,
            en: "Your own rules for one heap, played on any number of heaps. The function gives an \
                 array of what a heap of n can become: a number, or an array when it splits. An \
                 empty heap has no move. As with `game`, the answers must never change.",
            ja: "山1つについて自分で決めたルールです。山がいくつあっても遊べます。関数は、n 個の山がどうなるかを配列で返します。\
                 中身は数で、山が分かれるときは配列です。石のない山からは打てません。`game` と同じく、答えはいつも同じでなければなりません。",
            example: "grundy_values(heap_game(|n| [n - 1, n / 2]), 10)",
            run: |call| own(call, true),
        },
        Builtin {
            name: "game",
            usage: Function,
            is_forbidden: false,
            forms: &["game(|p| next_positions)"],
            arity: 1..=1,
            en: "Any rules of your own. The function is given a plain position, and gives an array of \
                 the next ones. The order of the heaps matters here, and so do empty heaps.\n\
                 It is asked once about each position. It keeps the variables as they were when the \
                 rules were made, and may not change them or use random numbers. Every game must end.",
            ja: "自分で自由に決めるルールです。関数は、ふつうの形を受け取って、次の形を配列で返します。\
                 このルールでは、山のならび順も、石のない山も区別します。\n\
                 関数が呼ばれるのは、1つの形につき1回です。変数は、ルールを作ったときの値のまま使われます。\
                 変数を書きかえたり、乱数を使ったりはできません。ゲームは必ず終わるようにしてください。",
            example: "losing_positions(game(|p| moves(p).filter(|q| q[0] <= q[1])), 2, 2)",
            run: |call| own(call, false),
        },
        Builtin {
            name: "grundy",
            usage: Function,
            is_forbidden: true,
            forms: &["grundy(p)"],
            arity: ANY_NUMBER,
            en: "The Grundy number: the least number that no next position has. It is the size of \
                 the Nim heap that p plays like, and 0 exactly when p is losing for the player to move.",
            ja: "グランディ数です。次の形のグランディ数に出てこない、いちばん小さい数のことで、\
                 p が「石が何個のニムの山」と同じかを表します。0 なら必勝型（渡した人の勝ち）です。",
            example: "grundy(take_at_most(3).position(10))",
            run: |call| Ok(types::number(call.only_position()?.grundy(call.guard())?)),
        },
        Builtin {
            name: "grundy_values",
            usage: Function,
            is_forbidden: true,
            forms: &["grundy_values(g, max)"],
            arity: 1..=2,
            en: "The Grundy numbers of one heap of 0 to max stones.",
            ja: "石が 0 個から max 個までの、山1つのグランディ数です。",
            example: r#"grundy_values(octal("0.77"), 12)"#,
            run: |call| {
                let (rules, call) = call.after_rules(1..=1)?;
                let max = call.natural(0)?;
                let size = usize::try_from(max).unwrap_or(usize::MAX);
                call.within(size, MAX_HEAP as usize, &text!(" stones", "個"))?;
                call.guard().reserve(16 * max)?;
                let mut values = Array::with_capacity(size + 1);
                for stones in 0..=max {
                    values.push(types::number(heap_value(&call, &rules, stones)?));
                    call.guard().progress(stones, max);
                    call.guard().work(4)?;
                }
                Ok(values.into())
            },
        },
        Builtin {
            name: "period",
            usage: Function,
            is_forbidden: true,
            forms: &["period(g)"],
            arity: 1..=1,
            en: "Proves that the Grundy numbers of a subtraction or an octal game repeat for ever, or \
                 says how far it looked. The result has `.period` and `.preperiod`.",
            ja: "引き算ゲームや8進ゲームのグランディ数が、どこまでもくり返すことを証明します。\
                 できなければ、どこまで調べたかを答えます。結果には `.period` と `.preperiod` があります。",
            example: "period(subtraction([1,3,4]))",
            run: |call| {
                // A property can also be written as a call: `result.period()`.
                if call.value(0).is::<Rc<Periodicity>>() {
                    return proved(call, |period| period.length);
                }
                let rules: Rules = call.get(0, "rules")?;
                let repetition = rules.repetition(call.guard())?;
                let shown = match repetition {
                    Repetition::Proved(Period { start, length: length @ ..=MAX_SHOWN }) => {
                        start..start + length
                    }
                    _ => 0..0,
                };
                let values =
                    shown.map(|stones| heap_value(call, &rules, stones)).collect::<Outcome<_>>()?;
                Ok(Dynamic::from(Rc::new(Periodicity { rules, repetition, values })))
            },
        },
        Builtin {
            name: "period",
            usage: Property,
            is_forbidden: false,
            forms: &["result.period"],
            arity: 1..=1,
            en: "The least period, or `()` if none was proved.",
            ja: "いちばん短い周期です。証明できなかったときは `()` です。",
            example: r#"period(octal("0.77")).period"#,
            run: |call| proved(call, |period| period.length),
        },
        Builtin {
            name: "preperiod",
            usage: Property,
            is_forbidden: false,
            forms: &["result.preperiod"],
            arity: 1..=1,
            en: "The smallest heap from which the Grundy numbers repeat, or `()` if no period was proved.",
            ja: "グランディ数のくり返しが始まる、いちばん小さい山です。証明できなかったときは `()` です。",
            example: r#"period(octal("0.77")).preperiod"#,
            run: |call| proved(call, |period| period.start),
        },
    ],
};

fn made(call: &Call<'_, '_>, kind: Kind) -> Outcome {
    Ok(Dynamic::from(call.runtime.games.rules(kind)))
}

fn own(call: &Call<'_, '_>, is_for_one_heap: bool) -> Outcome {
    let function: FnPtr = call.get(0, "Fn")?;
    Ok(Dynamic::from(own_rules::new(call.runtime, call.global, &function, is_for_one_heap)?))
}

fn positive(call: &Call<'_, '_>, value: &Dynamic) -> Outcome<u64> {
    let number =
        value.as_int().map_err(|_| call.unexpected(value, &text!("a whole number", "整数")))?;
    let name = call.builtin.name;
    Ok(u64::try_from(number).ok().filter(|&number| number > 0).ok_or_else(|| {
        call.refusal(text!(
            "`{name}` needs 1 or more, but was given {number}",
            "`{name}` には1以上の数が必要ですが、{number} が渡されました"
        ))
    })?)
}

fn heap_value(call: &Call<'_, '_>, rules: &Rules, stones: u64) -> Outcome<u64> {
    Ok(rules.position(&[stones])?.grundy(call.guard())?)
}

fn proved(call: &Call<'_, '_>, part: fn(Period) -> u64) -> Outcome {
    Ok(match call.get::<Rc<Periodicity>>(0, "period")?.repetition {
        Repetition::Proved(period) => types::number(part(period)),
        _ => Dynamic::UNIT,
    })
}
