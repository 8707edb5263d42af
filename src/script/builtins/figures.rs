//! The report's own figures: reply tables, chains, the counting tree, the binary sum, game records.

use std::rc::Rc;

use rhai::{Array, Dynamic, Map};

use super::Usage::{Function, Property};
use super::call::Call;
use super::moves::known;
use super::{ANY_NUMBER, Both, Builtin, Section};
use crate::game::parse;
use crate::game::replies::{Reply, ReplyTable};
use crate::game::review::Review;
use crate::script::sandbox::vocabulary::InProofs;
use crate::script::sandbox::{Outcome, types};
use crate::view::figures::{BinaryTable, Chain, CountingTree};
use crate::view::record::Record;
use crate::view::standings::Standings;
use crate::view::text;

pub(super) const SECTION: Section = Section {
    en: "The report's figures",
    ja: "レポートの図と表",
    builtins: &[
        Builtin {
            name: "reply_table",
            summary: Both {
                en: "a reply to each of the opponent's moves",
                ja: "相手のどの手にも、返し方をならべる",
            },
            words: Both {
                en: "reply, replies, answer, response",
                ja: "返し方、かえしかた、返し方の表",
            },
            usage: Function,
            is_forbidden: true,
            in_proofs: InProofs::No,
            forms: &["reply_table(p)", "reply_table(p, known)"],
            arity: ANY_NUMBER,
            en: "For each move that the opponent can make from p, a winning reply: ↑p→↓q→↑r. \
                 Given an array of known forms, a reply must be one of those, in any order of \
                 heaps, or win on the spot, and nothing else is consulted.",
            ja: "p を渡したあとの相手の手すべてについて、勝てる返し方を ↑p→↓q→↑r の形でならべます。\
                 知っている必勝型の配列（known）を渡すと、そのどれかにする手（ならび順は自由）と、\
                 その場で勝つ手だけを使います。",
            example: "reply_table((2,2), [(1,1)])",
            run: |call| {
                let table = if call.len() == 2 && !call.values().all(Dynamic::is_int) {
                    let start = call.position(0)?;
                    let known = known(call, 1, start.rules())?;
                    ReplyTable::new(start, Some(&known), call.guard())?
                } else {
                    ReplyTable::new(call.only_position()?, None, call.guard())?
                };
                Ok(Dynamic::from(Rc::new(table)))
            },
        },
        Builtin {
            name: "rows",
            summary: Both { en: "the rows of a table", ja: "表の行" },
            words: Both { en: "lines", ja: "行、ぎょう" },
            usage: Property,
            is_forbidden: false,
            in_proofs: InProofs::No,
            forms: &["replies.rows"],
            arity: 1..=1,
            en: "The rows of a reply table. Each has `.received`, and `.reply`, which is `()` \
                 when there is none.",
            ja: "返し方の表の行です。どの行にも、受け取る形 `.received` と、返す形 `.reply` があります。\
                 返せないときの `.reply` は `()` です。",
            example: "reply_table((1,1)).rows[0].reply",
            run: |call| match types::get::<Rc<Standings>>(call.value(0)) {
                Some(standings) => Ok(super::contests::rows(&standings, call.runtime.lang.get())),
                None => Ok(replies(call)?.rows.iter().map(row).collect::<Array>().into()),
            },
        },
        Builtin {
            name: "unanswered",
            summary: Both { en: "the moves that have no reply", ja: "返せない相手の手" },
            words: Both { en: "no reply", ja: "返せない手" },
            usage: Property,
            is_forbidden: false,
            in_proofs: InProofs::No,
            forms: &["replies.unanswered"],
            arity: 1..=1,
            en: "The opponent's moves that have no reply.",
            ja: "返し方が見つからなかった、相手の手です。",
            example: "reply_table((3,1)).unanswered",
            run: |call| Ok(types::positions(replies(call)?.unanswered().cloned())),
        },
        Builtin {
            name: "complete",
            summary: Both {
                en: "whether every move has a reply", ja: "どの手にも返せるか"
            },
            words: Both { en: "all answered", ja: "ぜんぶ返せる" },
            usage: Property,
            is_forbidden: false,
            in_proofs: InProofs::No,
            forms: &["replies.complete"],
            arity: 1..=1,
            en: "Whether every move has a reply.",
            ja: "相手のどの手にも返せるとき、true です。",
            example: "reply_table((1,2,3), [(1,1), (2,2)]).complete",
            run: |call| Ok(replies(call)?.is_complete().into()),
        },
        Builtin {
            name: "chain",
            summary: Both {
                en: "a line of play with ↑ and ↓", ja: "手の流れを ↑ と ↓ で書く"
            },
            words: Both {
                en: "arrows, line of play", ja: "流れ、ながれ、矢印、やじるし"
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::No,
            forms: &["chain([p, q, r])"],
            arity: 1..=1,
            en: "A line of play as the report writes it: ↑ I hand over, ↓ I receive. \
                 An illegal move is marked.",
            ja: "手の流れを、レポートの書き方で表します。↑ は渡す形、↓ は受け取る形です。\
                 ルールにない手には印がつきます。",
            example: "chain([(1,2,3), (0,2,3), (0,2,2)])",
            run: |call| {
                let steps = call.array(0)?;
                call.within(steps.len(), 1_000, &text!(" positions", "個の形"))?;
                let steps = steps.iter().map(|step| call.position_in(step));
                Ok(types::figure(Chain::new(&steps.collect::<Outcome<Vec<_>>>()?, call.guard())?))
            },
        },
        Builtin {
            name: "counting_tree",
            summary: Both {
                en: "the tree diagram for counting positions",
                ja: "形を数えるための樹形図",
            },
            words: Both {
                en: "count positions, list positions", ja: "数える、かぞえる、場合の数"
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::No,
            forms: &["counting_tree(first, max)"],
            arity: 2..=2,
            en: "The tree diagram of (first,m,n) for m and n from 1 to max. Forms that were \
                 counted before in another order are marked.",
            ja: "m と n を 1 から max まで動かした、(first,m,n) の樹形図です。\
                 別のならび順でもう数えた形には、印がつきます。",
            example: "counting_tree(1, 2)",
            run: |call| {
                let (first, max) = (call.natural(0)?, call.natural(1)?);
                call.within(
                    usize::try_from(max).unwrap_or(usize::MAX),
                    100,
                    &text!(" stones", "個"),
                )?;
                Ok(types::figure(CountingTree { first, max }))
            },
        },
        Builtin {
            name: "binary_table",
            summary: Both { en: "the heaps added in binary, as a table", ja: "2進法の筆算" },
            words: Both {
                en: "column addition, binary sum", ja: "筆算、ひっさん、2進法の表"
            },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::No,
            forms: &["binary_table(p)"],
            arity: ANY_NUMBER,
            en: "The heaps in binary, added column by column without carries.",
            ja: "山の石の数を2進法で書き、くり上がりなしで足す筆算です。",
            example: "binary_table((4,3,7))",
            run: |call| Ok(types::figure(BinaryTable(call.only_position()?))),
        },
        Builtin {
            name: "review",
            summary: Both { en: "finds the slips in a game", ja: "対戦の記録をふり返る" },
            words: Both {
                en: "look back, analyse, analyze, record",
                ja: "ふり返る、ふりかえる、反省、棋譜、記録",
            },
            usage: Function,
            is_forbidden: true,
            in_proofs: InProofs::No,
            forms: &["review(text)", "review(g, text)"],
            arity: 1..=2,
            en: "Goes through a game record move by move, and finds where a win was let slip. \
                 The record begins with the starting position. Heaps may change places.",
            ja: "対戦の記録を1手ずつふり返り、勝ちをのがした手を見つけます。\
                 記録は最初の形から書きます。山のならび順は、とちゅうで変わってもかまいません。",
            example: r#"review("(2,2,2)→↑(1,2,2)→↓(0,2,2)")"#,
            run: |call| {
                let (rules, call) = call.after_rules(1..=1)?;
                let record = parse::record(&call.written(0)?, &rules)?;
                Ok(Dynamic::from(Rc::new(Record::from(Review::new(&record, call.guard())?))))
            },
        },
        Builtin {
            name: "positions",
            summary: Both { en: "every position of a game", ja: "対戦に出てきた形" },
            words: Both { en: "history", ja: "出てきた形" },
            usage: Property,
            is_forbidden: false,
            in_proofs: InProofs::No,
            forms: &["game.positions"],
            arity: 1..=1,
            en: "Every position of a game, the starting one first.",
            ja: "対戦に出てきた形を、最初の形から順にならべたものです。",
            example: r#"review("(2,2,2)→↑(1,2,2)→↓(0,2,2)").positions"#,
            run: |call| Ok(types::positions(record(call)?.review.positions().cloned())),
        },
        Builtin {
            name: "blunders",
            summary: Both { en: "the moves that let a win slip", ja: "勝ちをのがした手" },
            words: Both { en: "mistakes, slips, bad moves", ja: "ミス、まちがい、悪手" },
            usage: Property,
            is_forbidden: false,
            in_proofs: InProofs::No,
            forms: &["game.blunders"],
            arity: 1..=1,
            en: "Each position handed over by a player who could have won and did not keep the win.",
            ja: "勝てる手があったのに、それをのがして渡してしまった形です。",
            example: r#"review("(2,2,2)→↑(1,2,2)→↓(1,1,2)").blunders"#,
            run: |call| {
                Ok(types::positions(
                    record(call)?.review.blunders().map(|turn| turn.handed.clone()),
                ))
            },
        },
        Builtin {
            name: "blunders_by",
            summary: Both {
                en: "one player's blunders", ja: "片方の人が勝ちをのがした手"
            },
            words: Both { en: "my mistakes, whose mistakes", ja: "だれのミス" },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::No,
            forms: &["game.blunders_by(player)"],
            arity: 2..=2,
            en: "One player's `blunders`: 1 for the first player, 2 for the second.",
            ja: "`blunders` のうち、片方の人のものです。先手は 1、後手は 2 です。",
            example: r#"review("(2,2,2)→↑(1,2,2)→↓(1,1,2)").blunders_by(2)"#,
            run: |call| {
                let (record, player) = (record(call)?, call.number(1)?);
                if !(1..=2).contains(&player) {
                    let message = text!("the players are 1 and 2", "先手は 1、後手は 2 です");
                    return Err(call.bad_value(message).into());
                }
                let blunders =
                    record.review.blunders().filter(|turn| i64::from(turn.player) == player);
                Ok(types::positions(blunders.map(|turn| turn.handed.clone())))
            },
        },
    ],
};

fn replies(call: &Call<'_, '_>) -> Outcome<Rc<ReplyTable>> {
    call.get(0, "reply_table")
}

fn record(call: &Call<'_, '_>) -> Outcome<Rc<Record>> {
    call.get(0, "record")
}

fn row(row: &Reply) -> Dynamic {
    let reply = row.reply.clone().map_or(Dynamic::UNIT, Dynamic::from);
    let received = Dynamic::from(row.received.clone());
    Map::from([("received".into(), received), ("reply".into(), reply)]).into()
}
