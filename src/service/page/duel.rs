//! A game against the person at the page.
//!
//! Each request holds every line so far, so a game survives a lost worker or a change of language.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::documents::{self, Piece};
use super::engine::Engine;
use super::host::Files;
use super::{games, outputs};
use crate::game::{Look, Position};
use crate::lab::{Challenge, Duel, Said};
use crate::notebook::Shown;
use crate::script::{CommandError, Error, Options};
use crate::view::phrases::excerpt;
use crate::view::{Diagnostic, Lang, Text, text};

/// The most moves that the page is given to choose from.
const MAX_OFFERED: u128 = 2_000;

#[derive(Deserialize, PartialEq, Eq)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct DuelSetup {
    challenge: Challenge,
    seed: u64,
    /// A notebook to play against, under the name that the challenge gives.
    opponent: Option<Vec<Piece>>,
    /// The cells that the challenge's names come from, in place of the session.
    #[cfg_attr(test, ts(optional))]
    code: Option<Vec<String>>,
    files: Files,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct DuelState {
    /// The answer to the last line.
    said: Vec<Shown>,
    positions: Vec<Heaps>,
    over: bool,
    /// Whether a move takes from one heap only.
    one_heap: bool,
    /// Whether picking stones is enough to tell every move.
    tappable: bool,
    look: Look,
    /// What each heap stands for, where the rules say.
    names: Vec<String>,
    /// Whether the first piece of a bar of chocolate is the bitter one.
    bitter: bool,
    /// Whether the rules say where a game begins. Nim begins from the twins' (3,5,7).
    has_start: bool,
    /// What the person may hand over, unless there are too many to list.
    moves: Option<Vec<Heaps>>,
}

/// In digits, as a heap may be too large for one of JavaScript's numbers.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Heaps(Vec<String>);

impl From<&Position> for Heaps {
    fn from(position: &Position) -> Self {
        Self(position.heaps().iter().map(ToString::to_string).collect())
    }
}

/// It is kept so that the next move need not play it all again.
pub(super) struct LatestGame {
    setup: DuelSetup,
    lang: Lang,
    lines: Vec<String>,
    duel: Duel,
}

pub(super) fn hear(
    engine: &mut Engine,
    setup: DuelSetup,
    lines: &[String],
) -> Result<DuelState, CommandError> {
    let lang = engine.options.lang;
    let goes_on = |game: &LatestGame| {
        (&game.setup, game.lang) == (&setup, lang)
            && lines.split_last().is_some_and(|(_, earlier)| earlier == game.lines)
    };
    let (mut game, mut said) = match engine.game.take().filter(goes_on) {
        Some(game) => (game, Vec::new()),
        None => {
            let (duel, said) = start(engine, &setup)?;
            (LatestGame { setup, lang, lines: Vec::new(), duel: duel.with_buttons() }, said)
        }
    };
    for line in &lines[game.lines.len()..] {
        if !game.duel.is_over() {
            said = game.duel.hear(line);
        }
        game.lines.push(line.clone());
    }

    let output = |said: &Said| match said {
        Said::Prompt(_) => None,
        Said::View(view) => Some(Shown::View(outputs::rendered(view, lang))),
        Said::Diagnostic(problem) => {
            Some(Shown::Error((&Error::without_place(problem, lang)).into()))
        }
        Said::Error(error) => Some(Shown::Error(error.into())),
    };
    let positions = game.duel.positions();
    let rules = positions[0].rules();
    let state = DuelState {
        said: said.iter().filter_map(output).collect(),
        positions: positions.iter().map(Heaps::from).collect(),
        over: game.duel.is_over(),
        one_heap: rules.most_heaps() == 1,
        tappable: rules.only_subtracts(),
        look: rules.look(),
        names: rules.heap_names().to_vec(),
        bitter: game.duel.has_a_bitter_piece(),
        has_start: !rules.starts().is_empty() || rules.has_nim_moves(),
        moves: game.duel.moves(MAX_OFFERED).map(|moves| moves.iter().map(Heaps::from).collect()),
    };
    engine.game = Some(game);
    Ok(state)
}

fn start(engine: &mut Engine, setup: &DuelSetup) -> Result<(Duel, Vec<Said>), CommandError> {
    let (host, lang) = (engine.with(setup.files.clone()).host(), engine.options.lang);
    if let Some(pieces) = &setup.opponent {
        let name = setup.challenge.against.clone().unwrap_or_default();
        let cells = documents::cells(pieces.clone(), Some(&name));
        // Under no name, so that a notebook called "father" is not taken for him.
        let challenge = Challenge { against: Some(String::new()), ..setup.challenge.clone() };
        let read = |file: &str| match file {
            "" => Ok((name.clone(), cells.clone())),
            file => Ok((file.to_owned(), engine.host.notebook(file, lang)?)),
        };
        return challenge.start(&host, &engine.options, setup.seed, None, read);
    }
    let read = |name: &str| {
        let stem = name.trim_end_matches(".rhai");
        let cells = host.import(None, &format!("{stem}.rhai"), lang).map_err(|why| {
            let name = excerpt(name);
            Diagnostic::new(text!(
                "there is no player, function or notebook called `{name}`",
                "`{name}` という相手・関数・ノートはありません"
            ))
            .hint(Text::same(why))
        })?;
        Ok((stem.to_owned(), cells))
    };
    let (Challenge { rules, against, .. }, options) = (&setup.challenge, &engine.options);
    let names: Vec<&str> = [rules, against].into_iter().filter_map(Option::as_deref).collect();
    let seeded = Options { seed: Some(setup.seed), ..options.clone() };
    let own_session = |code| games::session_for(&names, code, Rc::clone(&host), &seeded);
    let mut own_session = setup.code.as_deref().map(own_session).transpose()?;
    let session = own_session.as_mut().unwrap_or(&mut engine.session);
    setup.challenge.start(&host, options, setup.seed, Some(session), read)
}
