//! Making positions, and taking them apart.

use std::any::TypeId;

use rhai::{Dynamic, ImmutableString};

use super::Usage::{Function, Property};
use super::call::heap_index;
use super::{ANY_NUMBER, Both, Builtin, Section};
use crate::game::{Position, nim, parse};
use crate::pure::tree::{GameOp, ListOp, Op, PositionOp};
use crate::script::sandbox::exception::{Blame, Exception};
use crate::script::sandbox::standard::{Registry, arrays, compare, takes};
use crate::script::sandbox::vocabulary::InProofs;
use crate::script::sandbox::{Outcome, types};
use crate::view::phrases::excerpt;
use crate::view::text;

pub(super) const SECTION: Section = Section {
    en: "Positions",
    ja: "形",
    builtins: &[
        Builtin {
            name: "position",
            summary: Both { en: "makes a position", ja: "形を作る" },
            words: Both { en: "form, make position, piles", ja: "形、かたち、局面" },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::Follows(Op::Position(PositionOp::Make)),
            forms: &[
                "position(a, b, c)",
                "position(array)",
                "position(text)",
                "g.position(a, b, c)",
            ],
            arity: ANY_NUMBER,
            en: "Makes a position from the stones in each heap. With two heaps or more, \
                 `(1,2,3)` says the same. `p[0]` or `p[\"A\"]` is the first heap. \
                 `g.position(…)` makes one that is played by the rules g.",
            ja: "それぞれの山の石の数から、形を作ります。山が2つ以上なら `(1,2,3)` と書いても同じです。\
                 最初の山は `p[0]` または `p[\"A\"]` で取り出せます。\
                 `g.position(…)` と書くと、ルール g で遊ぶ形になります。",
            example: r#"position("（14、4,11）")"#,
            run: |call| {
                let (rules, heaps) = call.after_rules(ANY_NUMBER)?;
                let has_rules = heaps.len() < call.len();
                let position = match heaps.arguments {
                    [text] if text.is_string() => parse::position(&heaps.written(0)?)?,
                    [none] if has_rules && types::is_empty_array(none) => Position::without_heaps(),
                    _ => heaps.only_position()?,
                };
                Ok(Dynamic::from(if has_rules {
                    rules.position(position.heaps())?
                } else {
                    position
                }))
            },
        },
        Builtin {
            name: "xor_sum",
            summary: Both {
                en: "binary addition without carries",
                ja: "くり上がりなしの2進法の合計",
            },
            words: Both {
                en: "xor, nim sum", ja: "ニム和、排他的論理和、くり上がりなし"
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::Follows(Op::Position(PositionOp::XorSum)),
            forms: &["xor_sum(p)", "xor_sum(a, b, c)"],
            arity: ANY_NUMBER,
            en: "The heaps added in binary without carries.",
            ja: "山の石の数を2進法で書き、くり上がりなしで足した合計です。",
            example: "xor_sum(4, 3, 7)",
            run: |call| Ok(types::number(nim::xor_sum(call.only_position()?.heaps())?)),
        },
        Builtin {
            name: "is_losing_for_mover",
            summary: Both {
                en: "whether it is a winning form: whoever hands it over wins",
                ja: "必勝型（渡した人の勝ち）かどうか",
            },
            words: Both {
                en: "winning form, is winning, is losing, who wins, win, lose",
                ja: "必勝型、ひっしょうけい、ひっしょうがた、必勝形、必勝、勝ち、負け、かち、まけ",
            },
            usage: Function,
            is_forbidden: true,
            in_proofs: InProofs::Follows(Op::Game(GameOp::IsLosing)),
            forms: &["is_losing_for_mover(p)"],
            arity: ANY_NUMBER,
            en: "Whether p is a winning form: losing for the player to move, and so a win for \
                 whoever hands it over. It answers at once for heaps of any size where the rules \
                 have a formula, as Nim has, and otherwise searches.",
            ja: "p が必勝型（渡した人の勝ち）なら true です。ニムのように公式のあるルールなら、\
                 どんなに大きい山でもすぐに答えます。ほかのルールでは、手を調べて答えます。",
            example: "is_losing_for_mover((1,2,3))",
            run: |call| Ok(call.only_position()?.is_losing(call.guard())?.into()),
        },
        Builtin {
            name: "heaps",
            summary: Both { en: "the heaps, as a list", ja: "山の石の数のリスト" },
            words: Both { en: "piles, rows of stones", ja: "山、やま" },
            usage: Property,
            is_forbidden: false,
            in_proofs: InProofs::Follows(Op::Position(PositionOp::Heaps)),
            forms: &["p.heaps"],
            arity: ANY_NUMBER,
            en: "The stones in each heap, as an array.",
            ja: "それぞれの山の石の数を、配列にしたものです。",
            example: "(3,5,7).heaps",
            run: |call| Ok(types::heaps(&call.only_position()?).into()),
        },
        Builtin {
            name: "total",
            summary: Both { en: "how many stones in all", ja: "石の数の合計" },
            words: Both { en: "all stones, altogether", ja: "石の数、ぜんぶの石" },
            usage: Property,
            is_forbidden: false,
            in_proofs: InProofs::Follows(Op::Position(PositionOp::Total)),
            forms: &["p.total"],
            arity: ANY_NUMBER,
            en: "How many stones there are in all.",
            ja: "石の数の合計です。",
            example: "(3,5,7).total",
            run: |call| Ok(types::number(nim::total(call.only_position()?.heaps())?)),
        },
        Builtin {
            name: "len",
            summary: Both { en: "how many heaps or items", ja: "山や中身の数" },
            words: Both {
                en: "length, size, count", ja: "長さ、ながさ、個数、こすう、山の数"
            },
            usage: Property,
            is_forbidden: false,
            in_proofs: InProofs::Follows(Op::List(ListOp::Len)),
            forms: &["p.len()", "array.len()"],
            arity: 1..=1,
            en: "How many heaps there are, empty ones included, or how many items.",
            ja: "山の数（石のない山も数えます）、または配列の中身の数です。",
            example: "(3,0,7).len()",
            run: |call| Ok(types::number(call.position(0)?.heaps().len() as u64)),
        },
        Builtin {
            name: "rules",
            summary: Both { en: "the rules of a position", ja: "その形のルール" },
            words: Both { en: "which game", ja: "ルール、るーる" },
            usage: Property,
            is_forbidden: false,
            in_proofs: InProofs::Follows(Op::Position(PositionOp::Rules)),
            forms: &["p.rules"],
            arity: 1..=1,
            en: "The rules that a position is played by.",
            ja: "その形で使うルールです。",
            example: "(3,5,7).rules",
            run: |call| Ok(Dynamic::from(call.position(0)?.rules().clone())),
        },
        Builtin {
            name: "take",
            summary: Both { en: "takes stones from a heap", ja: "山から石を取る" },
            words: Both { en: "remove, take away", ja: "取る、とる、へらす" },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::Follows(Op::Game(GameOp::Take)),
            forms: &["p.take(heap, stones)"],
            arity: 3..=3,
            en: "The position after taking stones from one heap. Heaps count from 0, or are \
                 \"A\", \"B\", \"C\". An illegal move is an error.",
            ja: "1つの山から石を取ったあとの形です。山は 0 から数えるか、\"A\"、\"B\"、\"C\" で指定します。\
                 ルールにない手はエラーになります。",
            example: r#"(3,5,7).take("B", 2)"#,
            run: |call| {
                let position = call.position(0)?;
                let heap = call.heap_index(1, position.heaps().len())?;
                let stones = call.number(2)?.max(0).cast_unsigned();
                Ok(Dynamic::from(position.take(heap, stones, call.guard())?))
            },
        },
        Builtin {
            name: "with_heap",
            summary: Both { en: "changes one heap", ja: "山を1つだけ変える" },
            words: Both {
                en: "change, replace, set heap", ja: "変える、かえる、書きかえる"
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::Follows(Op::Position(PositionOp::WithHeap)),
            forms: &["p.with_heap(heap, stones)"],
            arity: 3..=3,
            en: "The same position with one heap set to a new size. It need not be a legal move.",
            ja: "1つの山だけ、石の数を変えた形です。ルールにある手でなくてもかまいません。",
            example: "(3,5,7).with_heap(0, 1)",
            run: |call| {
                let position = call.position(0)?;
                let heap = call.heap_index(1, position.heaps().len())?;
                let heaps =
                    nim::with_heap(position.heaps(), heap, types::stones(heap, call.value(2))?);
                Ok(Dynamic::from(position.with_heaps(&heaps)))
            },
        },
        Builtin {
            name: "sorted",
            summary: Both { en: "smallest first", ja: "小さい順にならべる" },
            words: Both {
                en: "in order, arrange, ascending",
                ja: "ならべる、並べる、ならべかえ、並べ替え、小さい順",
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::Follows(Op::List(ListOp::Sorted)),
            forms: &["p.sorted()", "array.sorted()"],
            arity: ANY_NUMBER,
            en: "The same position with its smallest heap first. An array gives a sorted array.",
            ja: "山を小さい順にならべた形です。配列に使うと、小さい順にならべた配列になります。",
            example: "(7,3,5).sorted()",
            run: |call| {
                if call.len() == 1 && call.value(0).is_array() {
                    return Ok(arrays::sorted(&call.array(0)?, call.runtime)?.into());
                }
                let position = call.only_position()?;
                Ok(Dynamic::from(position.with_heaps(&nim::sorted(position.heaps())?)))
            },
        },
        Builtin {
            name: "same_heaps",
            summary: Both {
                en: "whether they are equal but for order",
                ja: "ならび順のほかは同じ形か",
            },
            words: Both { en: "same, same position", ja: "同じ、おなじ、同じ形" },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::Follows(Op::Position(PositionOp::SameHeaps)),
            forms: &["same_heaps(p, q)"],
            arity: 2..=2,
            en: "Whether two positions are equal apart from order and empty heaps. \
                 `==` minds both, and so does this under the rules of `game`.",
            ja: "ならび順と石のない山を気にしなければ同じ形になるとき、true です。\
                 `==` は、どちらも区別します。`game` で作ったルールでは、これも区別します。",
            example: "same_heaps((2,0,1), (1,2))",
            run: |call| {
                let (p, q) = (call.position(0)?, call.position(1)?);
                let is_exact = p.rules().minds_order() || q.rules().minds_order();
                let rules = if p.rules().minds_empty_heaps() { p.rules() } else { q.rules() };
                Ok(if is_exact { p == q } else { rules.same_parts(p.heaps(), q.heaps())? }.into())
            },
        },
    ],
};

/// `p[i]`, and the things that look as if they should work on a position but cannot.
pub(super) fn register_syntax(registry: &mut Registry<'_>) {
    registry.reading("index$get$", takes![Position, Dynamic], |_, _, args| heap(args[0], args[1]));
    // Rhai also writes back what a method may have changed, so only a real change is refused.
    registry.reading("index$set$", takes![Position, Dynamic, Dynamic], |runtime, _, args| {
        unchanged(compare::is_equal(&heap(args[0], args[1])?, args[2], runtime)?)
    });
    registry.reading("set$heaps", takes![Position, Dynamic], |runtime, _, args| {
        unchanged(compare::is_equal(args[0], args[1], runtime)?)
    });
    registry.module.set_iter_result(TypeId::of::<Position>(), |_| {
        Box::new(std::iter::once(Err(not_a_list().into())))
    });
}

fn heap(position: &Dynamic, index: &Dynamic) -> Outcome {
    let position = types::as_position(position).expect("registered for positions")?;
    // Rhai tries an unknown property as an index.
    let word = types::get::<ImmutableString>(index).filter(|word| word.chars().count() > 3);
    match heap_index(index, position.heaps().len()).filter(|_| word.is_none()) {
        Some(index) => Ok(types::number(position.heaps()[index?])),
        None => Err(no_such_part(word.as_deref(), index).into()),
    }
}

fn no_such_part(word: Option<&str>, index: &Dynamic) -> Exception {
    let index = types::describe(index);
    let message = match word.map(excerpt) {
        Some(word) => text!("a position has no `{word}`", "形に `{word}` はありません"),
        None => text!("cannot pick a heap with {index}", "{index}では山を選べません"; index),
    };
    Exception::new(Blame::Code, message).hint(text!(
        "Its parts are p[0], p[1] and so on, p.heaps, p.total and p.len().",
        "使えるのは p[0]、p[1] などと、p.heaps、p.total、p.len() です。"
    ))
}

fn unchanged(is_unchanged: bool) -> Outcome {
    let message = text!("a position cannot be changed", "形の中身は書きかえられません");
    let hint = text!(
        "Make a new one: p = p.take(0, 1), p = p.with_heap(0, 2) or p = p.sorted(). \
         To work on the heaps, copy them first: let h = p.heaps;",
        "p = p.take(0, 1)、p = p.with_heap(0, 2)、p = p.sorted() のように、新しい形を作ります。\
         山の数を書きかえるなら、先に let h = p.heaps; とコピーします。"
    );
    if is_unchanged {
        Ok(Dynamic::UNIT)
    } else {
        Err(Exception::new(Blame::Code, message).hint(hint).into())
    }
}

fn not_a_list() -> Exception {
    Exception::new(
        Blame::Code,
        text!("`for` cannot go through a position", "形は、そのままでは `for` に使えません"),
    )
    .hint(text!(
        "Use p.heaps for the heaps, or moves(p) for the next positions. To count from 1 to 10, use 1..=10",
        "山を1つずつ見るなら p.heaps、次の形を1つずつ見るなら moves(p)、1 から 10 まで数えるなら 1..=10 を使います。"
    ))
}
