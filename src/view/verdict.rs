//! What is known about a claim or a strategy, and how that is said.

use super::phrases::{counted, grouped, joined};
use super::{Lang, Problem, Show, Text, Tone, View, text};
use crate::game::Position;
use crate::game::strategy::{Check, Flaw};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    /// True in every case that was tried, which is not a proof.
    Checked,
    Refuted,
}

impl Status {
    /// The word that scripts see, whatever the language.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Checked => "checked",
            Self::Refuted => "refuted",
        }
    }

    pub(crate) fn holds(self) -> bool {
        self == Self::Checked
    }
}

#[derive(Clone)]
pub(crate) struct Verdict {
    pub(crate) status: Status,
    pub(crate) headline: Text,
    pub(crate) details: Vec<Text>,
    pub(crate) counterexample: Option<Vec<i64>>,
    pub(crate) position: Option<Position>,
    /// How many positions could be won, and in how many of them a strategy kept the win.
    pub(crate) score: Option<(u64, u64)>,
}

impl Verdict {
    fn new(status: Status, headline: Text) -> Self {
        let details = Vec::new();
        Self { status, headline, details, counterexample: None, position: None, score: None }
    }

    fn detail(mut self, detail: Text) -> Self {
        self.details.push(detail);
        self
    }

    pub(crate) fn checked(names: &[String], low: i64, high: i64, cases: u64) -> Self {
        let (names, all, count) = (names.join(", "), counted(cases, "case"), grouped(cases));
        let headline = text!(
            "Checked for {names} from {low} to {high} ({all}). This is not a proof for all numbers.",
            "{names} が {low} から {high} まで（{count}通り）で確かめました。すべての数での証明ではありません。"
        );
        Self::new(Status::Checked, headline)
    }

    /// `error` is what the claim ran into there, if it was not simply false.
    pub(crate) fn refuted(names: &[String], values: Vec<i64>, error: Option<&Problem>) -> Self {
        let case = joined(names.iter().zip(&values).map(|(name, n)| format!("{name} = {n}")), ", ");
        let headline = text!(
            "Refuted. The smallest counterexample is {case}.",
            "成り立ちません。いちばん小さい反例（当てはまらない例）は {case} です。"
        );
        let verdict = Self { counterexample: Some(values), ..Self::new(Status::Refuted, headline) };
        match error {
            Some(error) => verdict.detail(ran_into(error)),
            None => verdict,
        }
    }

    pub(crate) fn of_strategy(check: Check<Problem>, heaps: usize, max: u64) -> Self {
        let (winnable, kept) = (grouped(check.winnable), grouped(check.kept));
        let size = counted(heaps as u64, "heap");
        let score = text!(
            "With {size} of up to {max} stones, it keeps the win in {kept} of {winnable} winnable positions.",
            "山の数が{heaps}、石が{max}個までのとき、勝てる形{winnable}通りのうち{kept}通りで勝ちを守ります。"
        );
        let verdict = match check.first_flaw {
            Some((position, flaw)) => Self::flawed(position, &flaw),
            None => {
                let headline = text!(
                    "Checked up to {max}: every move is legal and no win is thrown away. This is not a proof for all sizes.",
                    "{max}個まで確かめました。どの手もルールどおりで、勝ちをのがしません。すべての大きさでの証明ではありません。"
                );
                Self::new(Status::Checked, headline)
            }
        };
        Self { score: Some((check.winnable, check.kept)), ..verdict.detail(score) }
    }

    fn flawed(position: Position, flaw: &Flaw<Problem>) -> Self {
        let headline = text!(
            "Refuted. The smallest position where the strategy goes wrong is {position}.",
            "この作戦は完ぺきではありません。うまくいかない、いちばん小さい形は {position} です。"
        );
        let detail = match flaw {
            Flaw::Failed(error) => ran_into(error),
            Flaw::Illegal { handed } => text!(
                "It hands over {handed}, which is not a legal move.",
                "{handed} を渡しますが、これはルールにない手です。"
            ),
            Flaw::ThrewAway { handed, better } => text!(
                "It hands over {handed}, but {better} would have won.",
                "{handed} を渡しますが、{better} なら勝てました。"
            ),
        };
        Self {
            counterexample: Some(position.heaps().iter().map(|heap| heap.cast_signed()).collect()),
            position: Some(position),
            ..Self::new(Status::Refuted, headline).detail(detail)
        }
    }

    /// All that the verdict says, as one paragraph.
    pub(crate) fn summary(&self) -> Text {
        self.details.iter().fold(self.headline.clone(), |summary, detail| summary.then(detail))
    }
}

fn ran_into(error: &Problem) -> Text {
    let message = &error.message;
    let sentence = text!("There it runs into an error: {message}.", "そこでエラーになります：{message}。"; message);
    error.hint.as_ref().map_or_else(|| sentence.clone(), |hint| sentence.then(hint))
}

impl Show for Verdict {
    fn view(&self, lang: Lang) -> View {
        let (tone, mark) = match self.status {
            Status::Checked => (Tone::Tentative, '△'),
            Status::Refuted => (Tone::Bad, '✗'),
        };
        let view = View::new().paragraph(tone, format!("{mark} {}", self.headline.get(lang)));
        self.details.iter().fold(view, |view, detail| view.paragraph(Tone::Plain, detail.get(lang)))
    }
}
