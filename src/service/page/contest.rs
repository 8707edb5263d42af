//! A contest, a match at a time, so that the page can share it out among several workers.

use std::rc::Rc;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::duel::Heaps;
use super::host::{Files, PageHost, bad_request};
use crate::game::{Look, Rules};
use crate::lab::{self, Contest, Entrant, MatchResult, Played, ReadyMade, Roster, RulesSource};
use crate::notebook::{Notebook, ShownError};
use crate::script::{Cell, CommandError, Host, Options, Session};
use crate::view::standings::Place;
use crate::view::{Diagnostic, Lang, Show, Text};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ContestSetup {
    /// Each one's name, which no other has.
    entries: Vec<(String, Source)>,
    seed: String,
    rules: Option<String>,
    heaps: Option<usize>,
    max: Option<u64>,
    starts: usize,
    /// The notebooks that the rules name or import.
    #[serde(default)]
    files: Files,
}

/// An entry as the page stores it, so this form must stay readable.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(super) enum Source {
    ReadyMade(String),
    /// Each cell, and the line of its file that it began on.
    Cells(Vec<(String, usize)>),
    /// Why its file cannot be read.
    Problem {
        en: String,
        ja: String,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Game {
    /// In the order that they move.
    entries: [usize; 2],
    look: Look,
    positions: Vec<Heaps>,
    /// There is none if both forfeit.
    winner: Option<usize>,
    /// Why each forfeited, if it did.
    forfeits: [Option<Text>; 2],
    /// HTML. There is none if no move was made.
    review: Option<Text>,
}

/// It is in both languages and holds no HTML, as the page stores it. So this form must stay readable.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Standings {
    places: Vec<Place>,
    captions: Vec<Text>,
    forfeits: Vec<Text>,
    warnings: Vec<Text>,
    csv: Text,
}

pub(super) fn source(notebook: Result<Notebook, Diagnostic>) -> Source {
    match notebook {
        Ok(notebook) => {
            let cells = notebook.into_cells().into_iter();
            Source::Cells(cells.map(|cell| (cell.code, cell.first_line)).collect())
        }
        Err(diagnostic) => {
            let Text { en, ja } = in_sentences(&diagnostic);
            Source::Problem { en, ja }
        }
    }
}

fn in_sentences(Diagnostic { message, hint }: &Diagnostic) -> Text {
    let whole = |lang: Lang| match hint {
        Some(hint) => [message.get(lang), hint.get(lang)].join(lang.pick(". ", "。")),
        None => message.get(lang).to_owned(),
    };
    Text::in_each(whole)
}

/// What can be seen to be wrong with an entry without running it.
pub(super) fn flaw(name: &str, source: Source, session: &Session) -> Option<ShownError> {
    source.entrant(name).flaw(session).as_ref().map(ShownError::from)
}

impl Source {
    fn entrant(self, name: &str) -> Entrant {
        let cell = |(code, line): (String, usize)| Cell::new(&code).in_file(name, line);
        match self {
            Self::ReadyMade(name) => ReadyMade::named(&name)
                .map_or_else(|| Entrant::Script(Err(bad_request(&name))), Entrant::ReadyMade),
            Self::Cells(cells) => Entrant::Script(Ok(cells.into_iter().map(cell).collect())),
            Self::Problem { en, ja } => Entrant::Script(Err(Diagnostic::new(Text { en, ja }))),
        }
    }
}

/// A contest with its entries.
pub(super) struct OpenContest {
    contest: Arc<Contest>,
    rules: Rules,
    host: Rc<PageHost>,
    roster: Roster,
}

impl OpenContest {
    pub(super) fn new(
        setup: ContestSetup,
        host: &Rc<PageHost>,
        options: &Options,
    ) -> Result<Self, CommandError> {
        let ContestSetup { entries, seed, rules, heaps, max, starts, files } = setup;
        host.files.replace(files);
        let seed = seed.parse().map_err(bad_request)?;
        let options = Options { seed: Some(seed), ..options.clone() };
        let source = |typed| RulesSource::new(typed, |name| host.notebook(name, options.lang));
        let setup = lab::Setup { rules: rules.as_deref().map(source).transpose()?, heaps, max };
        let rules = lab::rules_for(setup.rules.as_ref(), &[], host.clone(), &options)?;
        let entrant = |(name, source): (String, Source)| (name.clone(), source.entrant(&name));
        let (names, entrants): (_, Vec<_>) = entries.into_iter().map(entrant).unzip();
        let contest = Arc::new(Contest::new(names, seed, &rules, &setup, starts, &**host)?);
        let page = Rc::clone(&host.page);
        let hosts = move |entry| -> Rc<dyn Host> { PageHost::new(&page, Some(entry)) };
        let roster =
            Roster::new(Arc::clone(&contest), entrants.into(), rules.clone(), hosts, &options);
        Ok(Self { contest, rules, host: Rc::clone(host), roster })
    }

    pub(super) fn pairs(&self) -> Vec<[usize; 2]> {
        self.contest.pairs()
    }

    pub(super) fn play(&self, pair: [usize; 2]) -> Result<MatchResult, CommandError> {
        Ok(self.roster.play(pair, &*self.host, drop)?)
    }

    /// Every game of a match, played again just as it was.
    pub(super) fn replay(&self, pair: [usize; 2]) -> Result<Vec<Game>, CommandError> {
        let mut games = Vec::new();
        self.roster.play(pair, &*self.host, |played| games.push(self.game(played)))?;
        Ok(games)
    }

    fn game(&self, Played { entries, start, record, winner, forfeits }: Played) -> Game {
        let names = Some(entries.map(|entry| self.contest.name(entry)));
        let later = record.iter().flat_map(|record| record.review.positions().skip(1));
        Game {
            entries,
            look: self.rules.look(),
            positions: std::iter::once(&start).chain(later).map(Heaps::from).collect(),
            winner: winner.map(|player| entries[player]),
            forfeits,
            review: record
                .as_ref()
                .map(|record| Text::in_each(|lang| record.view_between(names, lang).to_html())),
        }
    }

    pub(super) fn standings(&self, results: Vec<MatchResult>) -> Standings {
        let standings = self.contest.standings(&self.rules, results);
        let csv = |lang| standings.table(lang).map(|table| table.to_csv()).unwrap_or_default();
        Standings {
            captions: standings.captions(),
            forfeits: standings.forfeits(),
            warnings: standings.warnings().iter().map(in_sentences).collect(),
            csv: Text::in_each(csv),
            places: standings.places,
        }
    }
}
