//! Other rules, and Grundy numbers.

use std::rc::Rc;

use rhai::{Array, Dynamic};

use super::Usage::{Function, Property};
use super::call::Call;
use super::{ANY_NUMBER, Both, Builtin, Section, game_options};
use crate::game::period::{Period, Repetition};
use crate::game::{Context, Kind, MAX_HEAP, MAX_HEAPS, MAX_TAKES, Rules};
use crate::pure::tree::{GameOp, Op};
use crate::script::prover;
use crate::script::sandbox::vocabulary::InProofs;
use crate::script::sandbox::{Outcome, types};
use crate::view::period::{MAX_SHOWN, Periodicity};
use crate::view::text;
use crate::view::verdict::Verdict;

pub(super) const SECTION: Section = Section {
    en: "Other rules",
    ja: "いろいろなルール",
    builtins: &[
        Builtin {
            name: "nim",
            summary: Both { en: "the usual rules", ja: "ふつうのニムのルール" },
            words: Both {
                en: "normal, usual rules", ja: "ニム、三山くずし、みやまくずし、石取り"
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::OnFixedValues,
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
            summary: Both {
                en: "the last move loses", ja: "最後に取った人が負けのルール"
            },
            words: Both {
                en: "last loses, last stone loses, last move loses, reverse, misère",
                ja: "逆形、ぎゃくけい、逆、ミゼール、最後に取ったら負け、最後の石を取ったら負け",
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::OnFixedValues,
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
            summary: Both {
                en: "a move takes up to k stones", ja: "1回に k 個まで取れるルール"
            },
            words: Both { en: "up to, at most, limit", ja: "何個まで、個数制限" },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::OnFixedValues,
            forms: &["take_at_most(k)"],
            arity: 1..=1,
            en: "A move takes 1 to k stones from one heap.",
            ja: "1つの山から、1〜k個の石を取るルールです。",
            example: "losing_positions(take_at_most(3), 1, 12)",
            run: |call| made(call, Kind::AtMost(positive(call, call.value(0))?)),
        },
        Builtin {
            name: "subtraction",
            summary: Both {
                en: "a move takes one of these numbers",
                ja: "決まった数だけ取れるルール",
            },
            words: Both {
                en: "subtraction game, take away game",
                ja: "引き算ゲーム、ひきざんゲーム",
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::OnFixedValues,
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
                    return Err(call.bad_value(message).into());
                }
                made(call, Kind::Subtraction(takes))
            },
        },
        Builtin {
            name: "octal",
            summary: Both {
                en: "an octal game, such as Kayles", ja: "8進ゲーム（ケイルズなど）"
            },
            words: Both {
                en: "kayles, split, bowling",
                ja: "8進ゲーム、ケイルズ、ケイレス、山を分ける",
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::OnFixedValues,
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
            summary: Both { en: "Wythoff's game", ja: "ワイトホフのゲーム" },
            words: Both { en: "queen, both heaps", ja: "ワイトホフ、両方から取る" },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::OnFixedValues,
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
            summary: Both {
                en: "a move takes from up to k heaps",
                ja: "k 個までの山から取れるルール",
            },
            words: Both { en: "several heaps", ja: "ムーア、いくつもの山から取る" },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::OnFixedValues,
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
            summary: Both {
                en: "your own rules for one heap", ja: "山1つのルールを自分で作る"
            },
            words: Both { en: "own heap rules, invent heap", ja: "山のルールを作る" },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::No,
            forms: &[
                "heap_game(|n| options)",
                "heap_game(|n| options, #{name: …, about: …, names: […], starts: […]})",
            ],
            arity: 1..=2,
            en: "Your own rules for one heap, played on any number of heaps. The function gives an \
                 array of what a heap of n can become: a number, an array when it splits, or `[]` \
                 when it vanishes. A heap of 0 can only grow, as in a race to 100. As with `game`, the answers must never change.",
            ja: "山1つについて自分で決めたルールです。山がいくつあっても遊べます。関数は、n 個の山がどうなるかを配列で返します。\
                 中身は数で、山が分かれるときは配列、山がなくなるときは `[]` です。0個の山から打てるのは、100まで数える競争のような、石をふやす手だけです。`game` と同じく、答えはいつも同じでなければなりません。",
            example: "grundy_values(heap_game(|n| [n - 1, n / 2]), 10)",
            run: |call| own(call, true),
        },
        Builtin {
            name: "game",
            summary: Both { en: "any rules of your own", ja: "ルールを自分で作る" },
            words: Both {
                en: "invent, own rules, own game, new game, make game",
                ja: "ゲーム、自分のゲーム、ゲームを作る、ルールを作る、発明",
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::No,
            forms: &[
                "game(|p| next_positions)",
                "game(|p| next_positions, #{name: …, about: …, names: […], valid: |p| …, starts: […], look: …})",
                "game(rules, #{starts: […], …})",
            ],
            arity: 1..=2,
            en: "Any rules of your own. The function is given a plain position, and gives an array of \
                 the next ones. The order of the heaps matters here, and so do empty heaps.\n\
                 Its answers are remembered. It keeps the variables as they were when the \
                 rules were made, and may not change them or use random numbers. Every game must end.\n\
                 Each option can be left out. `name` is shown with results. `about` tells a player what a move \
                 is, and `names` what each heap stands for. `valid` says which \
                 positions exist, and moves to others are dropped. `starts` are the positions for \
                 games and contests. `look` is \"stones\", \"bar\" (rows of chocolate), \"strip\" \
                 (coins on numbered squares) or \"board\" (one piece, across and down).\n\
                 Rules that are already made can take every option but `valid`.",
            ja: "自分で自由に決めるルールです。関数は、ふつうの形を受け取って、次の形を配列で返します。\
                 このルールでは、山のならび順も、石のない山も区別します。\n\
                 関数の答えは記録されます。変数は、ルールを作ったときの値のまま使われます。\
                 変数を書きかえたり、乱数を使ったりはできません。ゲームは必ず終わるようにしてください。\n\
                 設定は、どれも省けます。`name` は、結果に表示する名前です。`about` は遊ぶ人に見せる手の説明で、`names` はそれぞれの山の名前です。`valid` は、ある形なら true を返す関数で、\
                 ない形へ行く手は打てなくなります。`starts` は、対戦や大会の最初の形です。`look` は見た目で、\
                 \"stones\"（石）、\"bar\"（板チョコ）、\"strip\"（マスの上のコイン）、\"board\"（盤の上のこま1つ）から選びます。\n\
                 できあがっているルールにも、`valid` 以外の設定をつけられます。",
            example: "losing_positions(game(|p| moves(p).filter(|q| q[0] <= q[1])), 2, 2)",
            run: |call| own(call, false),
        },
        Builtin {
            name: "side_by_side",
            summary: Both { en: "other rules for each heap", ja: "山ごとにちがうルール" },
            words: Both {
                en: "sum of games, combine, together",
                ja: "ゲームの和、ならべる、組み合わせる",
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::OnFixedValues,
            forms: &["side_by_side(g, h, …)"],
            arity: 2..=usize::MAX,
            en: "Rules in which heap A is played by g, heap B by h, and so on. A move is made in one \
                 heap. Each of the rules must be for one heap, and may not split it.",
            ja: "山Aは g、山Bは h、というように、山ごとにちがうルールで遊びます。1手で手をつける山は1つです。\
                 ならべられるのは山1つのルールで、山を分ける手がないものです。",
            example: "best_move(side_by_side(take_at_most(2), nim()).position(10, 5))",
            run: |call| {
                call.within(call.len(), MAX_HEAPS, &text!(" heaps", "個の山"))?;
                let parts = (0..call.len())
                    .map(|index| call.get(index, "rules"))
                    .collect::<Outcome<_>>()?;
                made(call, Kind::side_by_side(parts, call.guard())?)
            },
        },
        Builtin {
            name: "allows",
            summary: Both { en: "whether a position exists", ja: "その形があるかどうか" },
            words: Both {
                en: "valid, possible, impossible",
                ja: "ありえる形、ありえない形、ない形",
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::Follows(Op::Game(GameOp::Allows)),
            forms: &["g.allows(p)"],
            arity: 2..=usize::MAX,
            en: "Whether the position p exists under the rules g. In a `game`, its `valid` decides.",
            ja: "ルール g に p という形があるとき、true です。`game` で作ったルールでは、`valid` で決まります。",
            example: "game(moves, #{valid: |p| p[0] >= p[1]}).allows((1,2))",
            run: |call| {
                let rules: Rules = call.get(0, "rules")?;
                let position = call.after_rules(ANY_NUMBER)?.1.only_position()?;
                Ok(rules.allows(position.heaps(), call.guard())?.into())
            },
        },
        Builtin {
            name: "grundy",
            summary: Both { en: "the Grundy number of a position", ja: "形のグランディ数" },
            words: Both {
                en: "nimber, nim value, sprague",
                ja: "グランディ数、グランディ、ニム値",
            },
            usage: Function,
            is_forbidden: true,
            in_proofs: InProofs::Follows(Op::Game(GameOp::Grundy)),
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
            summary: Both {
                en: "the Grundy numbers of one heap", ja: "山1つのグランディ数の列"
            },
            words: Both {
                en: "nim sequence, grundy list",
                ja: "グランディ数の列、グランディ数の表",
            },
            usage: Function,
            is_forbidden: true,
            in_proofs: InProofs::OnFixedValues,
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
                    values.push(if rules.has_valid() && !rules.allows(&[stones], call.guard())? {
                        Dynamic::UNIT
                    } else {
                        types::number(heap_value(&call, &rules, stones)?)
                    });
                    call.guard().progress(stones, max);
                    call.guard().work(4)?;
                }
                Ok(values.into())
            },
        },
        Builtin {
            name: "period",
            summary: Both {
                en: "proves that Grundy numbers repeat",
                ja: "グランディ数のくり返しを証明する",
            },
            words: Both { en: "cycle, periodic", ja: "周期、しゅうき" },
            usage: Function,
            is_forbidden: true,
            in_proofs: InProofs::OnFixedValues,
            forms: &["period(g)"],
            arity: 1..=1,
            en: "Proves that the Grundy numbers of a subtraction game, an octal game or a `heap_game` repeat for ever, or \
                 says how far it looked. The result has `.period` and `.preperiod`.",
            ja: "引き算ゲーム、8進ゲーム、`heap_game` のグランディ数が、どこまでもくり返すことを証明します。\
                 できなければ、どこまで調べたかを答えます。結果には `.period` と `.preperiod` があります。",
            example: "period(subtraction([1,3,4]))",
            run: |call| {
                // A property can also be written as a call: `result.period()`.
                if call.value(0).is::<Rc<Periodicity>>() {
                    return proved(call, |period| period.length);
                }
                let rules: Rules = call.get(0, "rules")?;
                let (mut repetition, mut why_not) = (rules.repetition(call.guard())?, None);
                if rules.kind().own().is_some() && rules.most_heaps() == 1 {
                    match prover::period(call.interpreter.bench(), &call.program(), &rules)? {
                        Ok(found) => repetition = found,
                        Err(why) => why_not = Some(Verdict::unknown(why)),
                    }
                }
                let shown = match repetition {
                    Repetition::Proved(Period { start, length: length @ ..=MAX_SHOWN }) => {
                        start..start + length
                    }
                    _ => 0..0,
                };
                let values =
                    shown.map(|stones| heap_value(call, &rules, stones)).collect::<Outcome<_>>()?;
                Ok(Dynamic::from(Rc::new(Periodicity { rules, repetition, values, why_not })))
            },
        },
        Builtin {
            name: "period",
            summary: Both { en: "the length of the repeat", ja: "くり返しの長さ" },
            words: Both { en: "cycle length", ja: "周期の長さ" },
            usage: Property,
            is_forbidden: false,
            in_proofs: InProofs::OnFixedValues,
            forms: &["result.period"],
            arity: 1..=1,
            en: "The least period, or `()` if none was proved.",
            ja: "いちばん短い周期です。証明できなかったときは `()` です。",
            example: r#"period(octal("0.77")).period"#,
            run: |call| proved(call, |period| period.length),
        },
        Builtin {
            name: "preperiod",
            summary: Both {
                en: "where the repeat begins", ja: "くり返しが始まるところ"
            },
            words: Both { en: "cycle start", ja: "周期の始まり" },
            usage: Property,
            is_forbidden: false,
            in_proofs: InProofs::OnFixedValues,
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
    Ok(Dynamic::from(game_options::rules(call, is_for_one_heap)?))
}

fn positive(call: &Call<'_, '_>, value: &Dynamic) -> Outcome<u64> {
    let number =
        value.as_int().map_err(|_| call.unexpected(value, &text!("a whole number", "整数")))?;
    let name = call.builtin.name;
    Ok(u64::try_from(number).ok().filter(|&number| number > 0).ok_or_else(|| {
        call.bad_value(text!(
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
