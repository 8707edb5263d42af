//! The table at the end of a contest.

use super::phrases::{HAS_FLAGS, counted};
use super::{Entry, Lang, Show, Table, Tone, View, text};
use crate::game::Rules;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Score {
    pub(crate) games: u64,
    pub(crate) wins: u64,
    pub(crate) forfeits: u64,
    /// Why the first forfeit happened.
    pub(crate) reason: Option<String>,
}

impl Score {
    pub(crate) fn add(&mut self, other: Self) {
        self.games += other.games;
        self.wins += other.wins;
        self.forfeits += other.forfeits;
        self.reason = self.reason.take().or(other.reason);
    }
}

#[cfg_attr(feature = "web", derive(serde::Serialize))]
pub(crate) struct Place {
    pub(crate) rank: usize,
    pub(crate) name: String,
    pub(crate) score: Score,
}

pub(crate) struct Standings {
    /// Best first.
    pub(crate) places: Vec<Place>,
    seed: Option<u64>,
    starts: usize,
    rules: Rules,
}

impl Standings {
    /// Equal scores share a rank, and are listed by name.
    pub(crate) fn new(
        mut scores: Vec<(String, Score)>,
        seed: u64,
        starts: usize,
        rules: &Rules,
    ) -> Self {
        scores.sort_by(|(a, a_score), (b, b_score)| b_score.wins.cmp(&a_score.wins).then(a.cmp(b)));
        let place = |(name, score): &(String, Score)| {
            let better = scores.partition_point(|(_, other)| other.wins > score.wins);
            Place { rank: better + 1, name: name.clone(), score: score.clone() }
        };
        Self {
            places: scores.iter().map(place).collect(),
            seed: Some(seed),
            starts,
            rules: rules.clone(),
        }
    }

    /// For a contest whose seed came from a session's own.
    pub(crate) fn without_seed(self) -> Self {
        Self { seed: None, ..self }
    }

    fn scores(&self, lang: Lang) -> Table {
        let headers = [
            text!("Rank", "順位"),
            text!("Name", "名前"),
            text!("Wins", "勝ち"),
            text!("Losses", "負け"),
            text!("Forfeits", "反則負け"),
        ];
        let row = |Place { rank, name, score }: &Place| {
            let counts = [score.wins, score.games - score.wins, score.forfeits].map(Entry::number);
            [Entry::number(rank), Entry::text(name)].into_iter().chain(counts).collect()
        };
        Table { rows: self.places.iter().map(row).collect(), ..Table::with_headers(lang, &headers) }
    }

    /// What goes under the table: how the contest was held, and why anyone forfeited.
    pub(crate) fn notes(&self, lang: Lang) -> View {
        let (starts, count) = (counted(self.starts as u64, "start"), self.starts);
        let mut caption = text!(
            "Every pair played {starts} from both sides.",
            "どの組み合わせも、{count}通りの形で先手と後手を1回ずつ戦いました。"
        );
        if let Some(seed) = self.seed.filter(|_| HAS_FLAGS) {
            caption = caption.then(&text!(
                "--seed {seed} repeats this contest.",
                "--seed {seed} をつけると、同じ大会を再現できます。"
            ));
        }
        let mut view =
            View::new().paragraph(Tone::Muted, caption.get(lang)).under(&self.rules, lang);
        for Place { name, score, .. } in &self.places {
            if let Some(reason) = &score.reason {
                view = view.paragraph(
                    Tone::Bad,
                    text!("{name} forfeited: {reason}", "{name} の反則負け：{reason}").get(lang),
                );
            }
        }
        view
    }
}

impl Show for Standings {
    fn view(&self, lang: Lang) -> View {
        View::new().table(self.scores(lang)).blank_line().then(self.notes(lang))
    }

    fn table(&self, lang: Lang) -> Option<Table> {
        let mut table = self.scores(lang);
        table.headers.push(lang.pick("Reason", "反則の理由").to_owned());
        for (row, place) in table.rows.iter_mut().zip(&self.places) {
            row.push(Entry::text(place.score.reason.as_deref().unwrap_or_default()));
        }
        Some(table)
    }
}
