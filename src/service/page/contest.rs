//! A contest, a match at a time, so that the page can share it out among several workers.

use std::cell::OnceCell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::browser::{Browser, bad_request};
use super::duel::heaps;
use super::workbench::Workbench;
use crate::game::{Position, Rules};
use crate::notebook::file;
use crate::script::lab::{self, Contest, Entrant, MatchResult, Player, ReadyMade};
use crate::script::{Cell, Error, Failure, Options};
use crate::view::record::Record;
use crate::view::{Lang, Problem, Show, Text};

#[derive(Deserialize)]
pub(super) struct Setup {
    /// Each one's name, which no other has.
    entries: Vec<(String, Source)>,
    seed: String,
    rules: Option<String>,
    heaps: Option<usize>,
    max: u64,
    starts: usize,
}

/// An entry as the page stores it, so this form must stay readable.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Source {
    ReadyMade(String),
    /// Each cell, and the line of its file that it began on.
    Cells(Vec<(String, usize)>),
    Problem {
        en: String,
        ja: String,
    },
}

pub(super) fn entry(name: &str, bytes: &[u8]) -> Value {
    json!(match file::parse(name, file::decode(bytes)) {
        Ok(notebook) => {
            let cells = notebook.into_cells().into_iter();
            Source::Cells(cells.map(|cell| (cell.code, cell.first_line)).collect())
        }
        Err(Problem { message, hint }) => {
            let whole = |lang| match &hint {
                Some(hint) => [message.get(lang), hint.get(lang)].join(lang.pick(". ", "。")),
                None => message.get(lang).to_owned(),
            };
            Source::Problem { en: whole(Lang::En), ja: whole(Lang::Ja) }
        }
    })
}

impl Source {
    fn entrant(self, name: &str) -> Entrant {
        let cell = |(code, line): (String, usize)| Cell::new(&code).in_file(name, line);
        match self {
            Self::ReadyMade(name) => ReadyMade::named(&name)
                .map_or_else(|| Entrant::Script(Err(bad_request(&name))), Entrant::ReadyMade),
            Self::Cells(cells) => Entrant::Script(Ok(cells.into_iter().map(cell).collect())),
            Self::Problem { en, ja } => Entrant::Script(Err(Problem::new(Text { en, ja }))),
        }
    }
}

pub(super) struct Hall {
    contest: Contest,
    rules: Rules,
    options: Options,
    browser: Rc<Browser>,
    entries: Vec<(Entrant, OnceCell<Result<Player, Error>>)>,
}

/// Gives the pairs that are to play.
pub(super) fn open(workbench: &mut Workbench, setup: Setup) -> Result<Value, Failure> {
    let Setup { entries, seed, rules, heaps, max, starts } = setup;
    let seed = seed.parse().map_err(bad_request)?;
    let options = Options { seed: Some(seed), ..workbench.options.clone() };
    let expression = rules.as_deref();
    let rules = lab::rules_for(expression, &[], workbench.host(), &options)?;
    let empty = lab::Setup { rules: expression, heaps, max }.empty(&rules)?;
    let (names, entries) = entries
        .into_iter()
        .map(|(name, source)| (name.clone(), (source.entrant(&name), OnceCell::new())))
        .unzip();
    let contest = Contest::new(names, seed, &empty, max, starts)?;
    let pairs = json!(contest.pairs());
    let browser = Rc::clone(&workbench.browser);
    workbench.hall = Some(Hall { contest, rules, options, browser, entries });
    Ok(pairs)
}

impl Hall {
    fn players(&self, pair: [usize; 2]) -> [Result<&Player, &Error>; 2] {
        pair.map(|entry| {
            let (entrant, player) = &self.entries[entry];
            let load = || entrant.load(Rc::new(Browser::for_entry(entry)), &self.options);
            player.get_or_init(load).as_ref()
        })
    }

    pub(super) fn play(&self, pair: [usize; 2]) -> Result<Value, Failure> {
        Ok(json!(self.contest.play_match(&self.rules, pair, self.players(pair), &*self.browser)?))
    }

    /// Every game of a match, played again just as it was.
    pub(super) fn replay(&self, pair: [usize; 2], lang: Lang) -> Result<Value, Failure> {
        let mut games = Vec::new();
        let watch = |entries: [usize; 2], start: &Position, record: Option<Record>| {
            let later = record.iter().flat_map(|record| record.review.positions().skip(1));
            let winner = record.as_ref().and_then(Record::winner);
            games.push(json!({
                "entries": entries,
                "positions": std::iter::once(start).chain(later).map(heaps).collect::<Value>(),
                "winner": winner.map(|player| entries[usize::from(player) - 1]),
                "review": record.map(|record| record.view(lang).to_html()),
            }));
        };
        self.contest.watch_match(&self.rules, pair, self.players(pair), &*self.browser, watch)?;
        Ok(games.into())
    }

    pub(super) fn standings(&self, results: Vec<MatchResult>, lang: Lang) -> Value {
        let standings = self.contest.standings(&self.rules, results);
        json!({
            "places": standings.places,
            "notes": standings.notes(lang).to_html(),
            "csv": standings.table(lang).map(|table| table.to_csv()),
        })
    }
}
