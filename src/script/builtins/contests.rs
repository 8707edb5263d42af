//! Games and contests between strategies.

use std::rc::Rc;

use rhai::{Array, Dynamic, FnPtr, Map};

use super::Usage::{Function, Property};
use super::call::Call;
use super::{Both, Builtin, Section};
use crate::script::sandbox::vocabulary::InProofs;
use crate::script::sandbox::{Outcome, types};
use crate::script::syntax::key_label;
use crate::view::record::Record;
use crate::view::standings::{Place, Standings};
use crate::view::{Lang, text};

pub(super) const SECTION: Section = Section {
    en: "Games and contests",
    ja: "対戦と大会",
    builtins: &[
        Builtin {
            name: "play",
            summary: Both {
                en: "a game between two strategies", ja: "2つの作戦を対戦させる"
            },
            words: Both {
                en: "match, versus, battle, fight",
                ja: "対戦、たいせん、勝負、しょうぶ、遊ぶ、あそぶ",
            },
            usage: Function,
            is_forbidden: true,
            in_proofs: InProofs::No,
            forms: &["play(f, g, p)"],
            arity: 3..=3,
            en: "A game from p between two strategies, f moving first. The record has `.winner`, \
                 `.positions` and `.blunders`. A strategy that fails to move forfeits.",
            ja: "形 p から、作戦 f（先手）と作戦 g（後手）を対戦させます。結果には `.winner`、`.positions`、\
                 `.blunders` があります。ルールどおりに打てなかった作戦は、反則負けです。",
            example: "play(children_move, xor_move, (2,2,2))",
            run: |call| {
                let strategies = [call.get(0, "Fn")?, call.get(1, "Fn")?];
                let (lab, start) = (&call.interpreter.lab, call.position(2)?);
                let record =
                    lab.play(call.interpreter, call.global, strategies, &start, draw_seed(call))?;
                Ok(Dynamic::from(Rc::new(record)))
            },
        },
        Builtin {
            name: "winner",
            summary: Both { en: "who won a game", ja: "対戦で勝った人" },
            words: Both { en: "who won", ja: "勝者、勝った人" },
            usage: Property,
            is_forbidden: false,
            in_proofs: InProofs::No,
            forms: &["game.winner"],
            arity: 1..=1,
            en: "1 if the first player won, 2 if the second did, and `()` for an unfinished game.",
            ja: "先手の勝ちなら 1、後手の勝ちなら 2、終わっていない対戦なら `()` です。",
            example: "play(xor_move, random_move, (3,5,7)).winner",
            run: |call| {
                let winner = call.get::<Rc<Record>>(0, "record")?.winner();
                Ok(winner.map_or(Dynamic::UNIT, |winner| types::number(winner.into())))
            },
        },
        Builtin {
            name: "tournament",
            summary: Both {
                en: "a round robin of strategies", ja: "作戦どうしの総当たりの大会"
            },
            words: Both {
                en: "contest, league, competition",
                ja: "大会、たいかい、総当たり、トーナメント",
            },
            usage: Function,
            is_forbidden: true,
            in_proofs: InProofs::No,
            forms: &["tournament(#{name: f, …})", "tournament(g, #{name: f, …})"],
            arity: 1..=2,
            en: "A round robin: every pair plays the same 20 starts from both sides. Your own \
                 functions may not call what knows the answer, such as `best_move`. Each of its \
                 `.rows` has `.rank`, `.name`, `.wins`, `.losses`, `.forfeits`, `.reason` and \
                 `.thrown_away`.",
            ja: "総当たりの大会です。どの2人も、同じ20通りの形で、先手と後手を1回ずつ戦います。自分で作った関数は、\
                 `best_move` など、答えを知っている関数を使えません。`.rows` の各行には、`.rank`、`.name`、\
                 `.wins`、`.losses`、`.forfeits`、`.reason`、`.thrown_away`（のがした勝ち）があります。",
            example: "seed(1); tournament(#{father: xor_move, twins: children_move, first: |p| moves(p)[0]})",
            run: tournament,
        },
        Builtin {
            name: "assert_own_work",
            summary: Both {
                en: "forbids asking a built-in for the answer",
                ja: "答えを知っている関数を禁止する",
            },
            words: Both { en: "forbid, cheat, exercise", ja: "禁止、ずる、練習問題" },
            usage: Function,
            is_forbidden: false,
            in_proofs: InProofs::No,
            forms: &["assert_own_work()", "assert_own_work([\"move_into\", …])"],
            arity: 0..=1,
            en: "For the first line of an exercise's check. Stops the script if the functions and \
                 constants that this cell takes from other cells use `import`, or a built-in that \
                 gives the answer away and is not in the list. This cell itself may use them.",
            ja: "練習問題の答え合わせの、最初の行に書きます。このセルが使う、ほかのセルの関数や定数の中に、\
                 `import` や、答えがわかってしまう関数（リストに書いたもの以外）があれば、スクリプトを止めます。\
                 このセル自身は使ってかまいません。",
            example: "assert_own_work(); best_move((2,5))",
            run: super::own_work::assert_own_work,
        },
    ],
};

fn draw_seed(call: &Call<'_, '_>) -> u64 {
    call.runtime.random.borrow_mut().below(1_000_000) as u64
}

fn tournament(call: &Call<'_, '_>) -> Outcome {
    let (rules, call) = call.after_rules(1..=1)?;
    let call = &call;
    let entries: Map = call.get(0, "map")?;
    if entries.len() < 2 {
        return Err(call
            .bad_value(text!(
                "a tournament needs two entries or more",
                "大会には、作戦が2つ以上必要です"
            ))
            .into());
    }
    let mut strategies = Vec::new();
    for (name, value) in &entries {
        let function = types::get::<FnPtr>(value)
            .ok_or_else(|| call.unexpected(value, &types::describe_name("Fn")))?;
        strategies.push((key_label(name).into_owned(), function));
    }
    let (lab, seed) = (&call.interpreter.lab, draw_seed(call));
    let standings = lab.tournament(call.interpreter, call.global, strategies, &rules, seed)?;
    Ok(Dynamic::from(Rc::new(standings.without_seed())))
}

pub(super) fn rows(standings: &Standings, lang: Lang) -> Dynamic {
    let row = |Place { rank, name, score }: &Place| -> Dynamic {
        Map::from([
            ("rank".into(), types::number(*rank as u64)),
            ("name".into(), name.into()),
            ("wins".into(), types::number(score.wins)),
            ("losses".into(), types::number(score.games - score.wins)),
            ("forfeits".into(), types::number(score.forfeits)),
            (
                "reason".into(),
                score.reason.as_ref().map_or(Dynamic::UNIT, |why| why.get(lang).into()),
            ),
            ("thrown_away".into(), types::number(score.thrown_away)),
        ])
        .into()
    };
    standings.places.iter().map(row).collect::<Array>().into()
}
