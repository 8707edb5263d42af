//! Why a cell was stopped.

use super::Namespace;
use crate::script::sandbox::guard::{
    MAX_CALL_DEPTH, MAX_MOVE_DEPTH, MAX_MOVE_OPERATIONS, MAX_OUTPUT_BYTES, MAX_OUTPUT_LINES, Stop,
};
use crate::script::sandbox::nesting;
use crate::view::phrases::{HAS_FLAGS, grouped};
use crate::view::{Diagnostic, Text, text};

pub(super) fn explain(stop: &Stop, namespace: &Namespace<'_>, is_move: bool) -> Diagnostic {
    let (message, hint) = match stop {
        Stop::Interrupted => return Diagnostic::new(text!("interrupted", "とちゅうで止めました")),
        Stop::Time(limit) => {
            let seconds = limit.as_secs_f64();
            (
                text!("the time limit of {seconds} s is up", "制限時間の{seconds}秒をすぎました"),
                if HAS_FLAGS {
                    text!(
                        "Is there a loop that never ends? For long work, raise the limit with --time-limit.",
                        "終わらないくり返しはありませんか。時間のかかる計算なら、--time-limit で制限をのばせます。"
                    )
                } else {
                    text!("Is there a loop that never ends?", "終わらないくり返しはありませんか。")
                },
            )
        }
        Stop::Memory(usize::MAX) => (
            text!("the computer has no memory for this", "コンピューターのメモリが足りません"),
            largest_variable(namespace),
        ),
        Stop::Memory(limit) => {
            let limit = grouped(*limit as u64 >> 20);
            (
                text!(
                    "this needs more than the memory limit of {limit} MB",
                    "メモリの上限（{limit}MB）をこえます"
                ),
                largest_variable(namespace),
            )
        }
        Stop::Depth => {
            let limit = grouped(if is_move { MAX_MOVE_DEPTH } else { MAX_CALL_DEPTH } as u64);
            let advice = text!(
                "A function that calls itself needs a case where it stops, such as \
                 if n == 0 {{ return 0; }}.",
                "自分自身を呼び出す関数には、if n == 0 {{ return 0; }} のような、止まる場合が必要です。"
            );
            let limit = if cfg!(target_family = "wasm") {
                text!(
                    "In a browser the limit is about 100 levels, and on an iPad fewer.",
                    "ブラウザーでの上限は、およそ100段です（iPad では、もっと少なくなります）。"
                )
            } else {
                text!("The limit is {limit} levels at most.", "上限は最大で{limit}段です。")
            };
            (text!("the calls go too deep", "関数の呼び出しが深すぎます"), advice.then(&limit))
        }
        Stop::Nesting(name) => {
            let limit = grouped(namespace.runtime.nesting.max_depth() as u64);
            (
                text!(
                    "`{name}` is nested too deeply",
                    "`{name}` は、中に入れたものが重なりすぎています"
                ),
                text!(
                    "The limit is {limit} levels of arrays, maps or closures inside each other, so \
                     `{name}` has been emptied. Use one long array instead.",
                    "[[[…]]] のように中に入れられるのは{limit}段までなので、`{name}` を空にしました。\
                     かわりに、1つの長いリストを使ってください。"
                ),
            )
        }
        Stop::Forbidden(name) => return forbidden(name),
        Stop::Budget => {
            let limit = grouped(MAX_MOVE_OPERATIONS);
            (
                text!(
                    "one move needs more than {limit} operations",
                    "1手の計算が{limit}回をこえました"
                ),
                text!(
                    "Is there a loop that never ends, or a list that keeps growing? A search needs remember(f), so that it works out each position once.",
                    "終わらないくり返しや、どんどん長くなるリストはありませんか。先を読む作戦では、remember(f) で、一度調べた形を覚えさせましょう。"
                ),
            )
        }
        Stop::Output => {
            let (lines, megabytes) = (grouped(MAX_OUTPUT_LINES), MAX_OUTPUT_BYTES >> 20);
            (
                text!("there is too much output", "表示する量が多すぎます"),
                text!(
                    "The limit is {lines} lines or {megabytes} MB a cell. Is there a loop that never ends?",
                    "上限は、1つのセルで{lines}行または{megabytes}MBです。終わらないくり返しはありませんか。"
                ),
            )
        }
    };
    Diagnostic::new(message).hint(hint)
}

pub(crate) fn forbidden(name: &str) -> Diagnostic {
    let hint = match name {
        "import" => text!(
            "Copy the functions that you need into this file.",
            "必要な関数は、このファイルの中に書き写してください。"
        ),
        "seed" => text!(
            "Each game has its own seed. Remove the call.",
            "乱数の出方は対戦ごとに決まっています。この呼び出しは消してください。"
        ),
        _ => text!(
            "It knows who wins, which is what a strategy has to work out. moves, xor_sum, children_move and random_move are allowed.",
            "これは答えを知っている関数です。勝ち方は自分の作戦で考えましょう。moves、xor_sum、children_move、random_move は使えます。"
        ),
    };
    Diagnostic::new(text!(
        "`{name}` is not allowed in a tournament",
        "`{name}` は、大会では使えません"
    ))
    .hint(hint)
}

fn largest_variable(namespace: &Namespace<'_>) -> Text {
    let depth = namespace.runtime.nesting.max_depth();
    let weights = namespace
        .scope
        .iter_raw()
        .map(|(name, _, value)| (nesting::weight(value, depth) >> 20, name));
    match weights.max().filter(|(megabytes, _)| *megabytes > 0) {
        Some((megabytes, name)) => {
            let size = grouped(megabytes);
            text!(
                "The largest variable is `{name}`, with about {size} MB. To free it: let {name} = ();",
                "いちばん大きい変数は `{name}`（約{size}MB）です。let {name} = (); で空にできます。"
            )
        }
        None if !HAS_FLAGS => text!("Try smaller numbers.", "数を小さくしてみてください。"),
        None => text!(
            "Try smaller numbers, or raise the limit with --memory-limit.",
            "数を小さくするか、--memory-limit で上限を上げてください。"
        ),
    }
}
