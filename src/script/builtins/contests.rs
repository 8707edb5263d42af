//! Games and contests between strategies.

use std::rc::Rc;

use rhai::{Array, Dynamic, FnPtr, Map};

use super::Usage::{Function, Property};
use super::call::Call;
use super::{Builtin, Section};
use crate::game::Context;
use crate::script::lab::{self, Ban, Contest, Player};
use crate::script::{Outcome, types};
use crate::view::record::Record;
use crate::view::standings::{Place, Standings};
use crate::view::text;

pub(super) const SECTION: Section = Section {
    en: "Games and contests",
    ja: "対戦と大会",
    builtins: &[
        Builtin {
            name: "play",
            usage: Function,
            is_forbidden: true,
            forms: &["play(f, g, p)"],
            arity: 3..=3,
            en: "A game from p between two strategies, f moving first. The record has `.winner`, \
                 `.positions` and `.blunders`. A strategy that fails to move forfeits.",
            ja: "形 p から、作戦 f（先手）と作戦 g（後手）を対戦させます。結果には `.winner`、`.positions`、\
                 `.blunders` があります。ルールどおりに打てなかった作戦は、反則負けです。",
            example: "play(children_move, xor_move, (2,2,2))",
            run: |call| {
                let (first, second) = (
                    player(call, call.value(0), Ban::Lifted)?,
                    player(call, call.value(1), Ban::Lifted)?,
                );
                let record = lab::play(
                    [&first, &second],
                    &call.position(2)?,
                    draw_seed(call),
                    call.guard(),
                )?;
                Ok(Dynamic::from(Rc::new(record)))
            },
        },
        Builtin {
            name: "winner",
            usage: Property,
            is_forbidden: false,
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
            usage: Function,
            is_forbidden: true,
            forms: &["tournament(#{name: f, …})", "tournament(g, #{name: f, …})"],
            arity: 1..=2,
            en: "A round robin: every pair plays the same 20 starts from both sides. Your own \
                 functions may not call what knows the answer, such as `best_move`. Each of its \
                 `.rows` has `.rank`, `.name`, `.wins`, `.losses`, `.forfeits` and `.reason`.",
            ja: "総当たりの大会です。どの2人も、同じ20通りの形で、先手と後手を1回ずつ戦います。自分で作った関数は、\
                 `best_move` など、答えを知っている関数を使えません。`.rows` の各行には、`.rank`、`.name`、\
                 `.wins`、`.losses`、`.forfeits`、`.reason` があります。",
            example: "seed(1); tournament(#{father: xor_move, twins: children_move, first: |p| moves(p)[0]})",
            run: tournament,
        },
    ],
};

fn player(call: &Call<'_, '_>, value: &Dynamic, ban: Ban) -> Outcome<Player> {
    let function = types::get::<FnPtr>(value)
        .ok_or_else(|| call.unexpected(value, &types::describe_name("Fn")))?;
    // A built-in may be entered as a yardstick, as on the command line.
    let is_builtin = super::function(function.fn_name()).is_some()
        && !crate::script::engine::defines(&call.global.lib, function.fn_name());
    Player::new(call.runtime, call.global, function, if is_builtin { Ban::Lifted } else { ban })
}

fn draw_seed(call: &Call<'_, '_>) -> u64 {
    call.runtime.random.borrow_mut().below(1_000_000) as u64
}

fn tournament(call: &Call<'_, '_>) -> Outcome {
    let (rules, call) = call.after_rules(1..=1)?;
    let call = &call;
    let entries: Map = call.get(0, "map")?;
    if entries.len() < 2 {
        return Err(call
            .refusal(text!(
                "a tournament needs two entries or more",
                "大会には、作戦が2つ以上必要です"
            ))
            .into());
    }
    let names = entries.keys().map(ToString::to_string).collect();
    let contest = Contest::new(
        names,
        draw_seed(call),
        &rules.empty(lab::usual_heaps(&rules))?,
        lab::MAX,
        lab::STARTS,
    )?;
    let players = entries
        .values()
        .map(|entry| player(call, entry, Ban::Enforced))
        .collect::<Outcome<Vec<_>>>()?;
    let pairs = contest.pairs();
    let play = |(done, &pair): (usize, &[usize; 2])| {
        call.guard().progress(done as u64, pairs.len() as u64);
        contest.play_match(&rules, pair, pair.map(|entry| Ok(&players[entry])), call.guard())
    };
    let results = pairs.iter().enumerate().map(play).collect::<Result<_, _>>()?;
    Ok(Dynamic::from(Rc::new(contest.standings(&rules, results).without_seed())))
}

pub(super) fn rows(standings: &Standings) -> Dynamic {
    let row = |Place { rank, name, score }: &Place| -> Dynamic {
        Map::from([
            ("rank".into(), types::number(*rank as u64)),
            ("name".into(), name.into()),
            ("wins".into(), types::number(score.wins)),
            ("losses".into(), types::number(score.games - score.wins)),
            ("forfeits".into(), types::number(score.forfeits)),
            ("reason".into(), score.reason.as_ref().map_or(Dynamic::UNIT, Into::into)),
        ])
        .into()
    };
    standings.places.iter().map(row).collect::<Array>().into()
}
