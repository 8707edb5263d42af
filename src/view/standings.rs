//! The table at the end of a contest.

use super::phrases::{HAS_FLAGS, counted};
use super::{Diagnostic, Entry, Lang, Show, Table, Text, Tone, View, rules, text};
use crate::game::Rules;

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Score {
    pub(crate) games: u64,
    pub(crate) wins: u64,
    pub(crate) forfeits: u64,
    /// Why the first forfeit happened.
    pub(crate) reason: Option<Text>,
    /// The games in which it could have won for certain, and made a move that gave that up.
    pub(crate) thrown_away: u64,
    /// The name of the rules that it was written for, if they are not the contest's.
    pub(crate) other_rules: Option<String>,
}

impl Score {
    pub(crate) fn add(&mut self, other: Self) {
        self.games += other.games;
        self.wins += other.wins;
        self.forfeits += other.forfeits;
        self.reason = self.reason.take().or(other.reason);
        self.thrown_away += other.thrown_away;
        self.other_rules = self.other_rules.take().or(other.other_rules);
    }
}

#[derive(serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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

    /// A file has the reasons too, where they have always been.
    fn scores(&self, with_reasons: bool, lang: Lang) -> Table {
        let mut headers = vec![
            text!("Rank", "順位"),
            text!("Name", "名前"),
            text!("Wins", "勝ち"),
            text!("Losses", "負け"),
            text!("Forfeits", "反則負け"),
        ];
        headers.extend(with_reasons.then(|| text!("Reason", "反則の理由")));
        headers.push(text!("Wins thrown away", "のがした勝ち"));
        let row = |Place { rank, name, score }: &Place| {
            let mut row = vec![Entry::number(rank), Entry::text(name)];
            row.extend([score.wins, score.games - score.wins, score.forfeits].map(Entry::number));
            let reason = score.reason.as_ref().map_or("", |reason| reason.get(lang));
            row.extend(with_reasons.then(|| Entry::text(reason)));
            row.push(Entry::number(score.thrown_away));
            row
        };
        Table { rows: self.places.iter().map(row).collect(), ..Table::with_headers(lang, &headers) }
    }

    /// How the contest was held, and how to read its table.
    pub(crate) fn captions(&self) -> Vec<Text> {
        let (starts, count) = (counted(self.starts as u64, "start"), self.starts);
        let mut held = text!(
            "Every pair played {starts} from both sides.",
            "どの組み合わせも、{count}通りの形で先手と後手を1回ずつ戦いました。"
        );
        if let Some(seed) = self.seed.filter(|_| HAS_FLAGS) {
            held = held.then(&text!(
                "--seed {seed} repeats this contest.",
                "--seed {seed} をつけると、同じ大会を再現できます。"
            ));
        }
        let luck = text!(
            "The last column counts games where an entry had a certain win and let it slip. \
             Entries with none, and no forfeits, played perfectly, and their order depends on \
             the slips that others happened to make.",
            "「のがした勝ち」は、必ず勝てる手があったのに、のがした対戦の数です。\
             これと反則負けが0の作戦はどれも完ぺきで、その間の順位は、相手がたまたまミスをした回数で決まります。"
        );
        [held].into_iter().chain(rules::note(&self.rules)).chain([luck]).collect()
    }

    /// Why anyone forfeited.
    pub(crate) fn forfeits(&self) -> Vec<Text> {
        let forfeit = |Place { name, score, .. }: &Place| {
            let reason = score.reason.as_ref()?;
            Some(text!("{name} forfeited: {reason}", "{name} の反則負け：{reason}"; reason))
        };
        self.places.iter().filter_map(forfeit).collect()
    }

    /// About the entries that were written for other rules.
    pub(crate) fn warnings(&self) -> Vec<Diagnostic> {
        let ours = rules::name(&self.rules);
        let warning = |Place { name, score, .. }: &Place| {
            let theirs = score.other_rules.as_ref()?;
            let message = text!(
                "the `const RULES` of {name} is {theirs}, which is not this contest's game",
                "{name} の `const RULES` は {theirs} で、この大会のルールとちがいます"
            );
            Some(Diagnostic::new(message).hint(text!(
                "It played by the contest's rules, {ours}.",
                "大会のルール {ours} で戦いました。"
            )))
        };
        self.places.iter().filter_map(warning).collect()
    }
}

impl Show for Standings {
    fn view(&self, lang: Lang) -> View {
        let mut view = View::new().table(self.scores(false, lang)).blank_line();
        for (tone, notes) in [(Tone::Muted, self.captions()), (Tone::Bad, self.forfeits())] {
            for note in notes {
                view = view.paragraph(tone, note.get(lang));
            }
        }
        view
    }

    fn table(&self, lang: Lang) -> Option<Table> {
        Some(self.scores(true, lang))
    }
}
