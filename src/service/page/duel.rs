//! A game against the person at the page.
//!
//! Each request holds every line so far, so a game survives a lost worker or a change of language.

use serde::Deserialize;
use serde_json::{Value, json};

use super::browser::Files;
use super::documents::{self, Piece};
use super::outputs;
use super::workbench::Workbench;
use crate::game::Position;
use crate::notebook::Shown;
use crate::script::lab::{Challenge, Duel, Said};
use crate::script::{Error, Failure};
use crate::view::phrases::excerpt;
use crate::view::{Lang, Problem, Text, text};

#[derive(Deserialize, PartialEq, Eq)]
pub(super) struct Setup {
    challenge: Challenge,
    seed: u64,
    /// A notebook to play against, under the name that the challenge gives.
    opponent: Option<Vec<Piece>>,
    files: Files,
}

/// The latest game, so that the next move need not play it all again.
pub(super) struct Table {
    setup: Setup,
    lang: Lang,
    lines: Vec<String>,
    duel: Duel,
}

pub(super) fn hear(
    workbench: &mut Workbench,
    setup: Setup,
    lines: &[String],
) -> Result<Value, Failure> {
    let lang = workbench.options.lang;
    let goes_on = |table: &Table| {
        (&table.setup, table.lang) == (&setup, lang)
            && lines.split_last().is_some_and(|(_, earlier)| earlier == table.lines)
    };
    let (mut table, mut said) = match workbench.table.take().filter(goes_on) {
        Some(table) => (table, Vec::new()),
        None => {
            let (duel, said) = start(workbench, &setup)?;
            (Table { setup, lang, lines: Vec::new(), duel }, said)
        }
    };
    for line in &lines[table.lines.len()..] {
        if !table.duel.is_over() {
            said = table.duel.hear(line);
        }
        table.lines.push(line.clone());
    }

    let output = |said: &Said| match said {
        Said::Prompt(_) => None,
        Said::View(view) => Some(outputs::shown(view, Shown::View, lang)),
        Said::Problem(problem) => Some(outputs::error(&Error::without_place(problem, lang))),
        Said::Error(error) => Some(outputs::error(error)),
    };
    let positions = table.duel.positions();
    let rules = positions[0].rules();
    let reply = json!({
        "said": said.iter().filter_map(output).collect::<Value>(),
        "positions": positions.iter().map(heaps).collect::<Value>(),
        "over": table.duel.is_over(),
        "oneHeap": rules.most_heaps() == 1,
        "tappable": rules.only_subtracts(),
    });
    workbench.table = Some(table);
    Ok(reply)
}

/// In digits, as a heap may be too large for one of JavaScript's numbers.
pub(super) fn heaps(position: &Position) -> Value {
    position.heaps().iter().map(ToString::to_string).collect()
}

fn start(workbench: &mut Workbench, setup: &Setup) -> Result<(Duel, Vec<Said>), Failure> {
    let (host, lang) = (workbench.with(setup.files.clone()).host(), workbench.options.lang);
    if let Some(pieces) = &setup.opponent {
        let name = setup.challenge.against.clone().unwrap_or_default();
        let cells = documents::cells(pieces.clone(), Some(&name));
        // Under no name, so that a notebook called "father" is not taken for him.
        let challenge = Challenge { against: Some(String::new()), ..setup.challenge.clone() };
        return challenge.start(&host, &workbench.options, setup.seed, None, |_| Ok((name, cells)));
    }
    let read = |name: &str| {
        let stem = name.trim_end_matches(".rhai");
        let cells = host.import(None, &format!("{stem}.rhai"), lang).map_err(|why| {
            let name = excerpt(name);
            Problem::new(text!(
                "there is no player, function or notebook called `{name}`",
                "`{name}` という相手・関数・ノートはありません"
            ))
            .hint(Text::same(why))
        })?;
        Ok((stem.to_owned(), cells))
    };
    let session = Some(&mut workbench.session);
    setup.challenge.start(&host, &workbench.options, setup.seed, session, read)
}
