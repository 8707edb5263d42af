//! What is known about a claim or a strategy, and how that is said.

use std::fmt::Display;
use std::rc::Rc;

use super::formula::Words;
use super::induction::CaseTable;
use super::phrases::{counted, grouped, joined};
use super::solution::Answer;
use super::{Diagnostic, Entry, Lang, Show, Table, Text, Tone, View, text};
use crate::game::strategy::{Check, Flaw};
use crate::game::{Position, Rules};
use crate::proof::{Argument, Bounds, Lemma, Theorem};

/// A proof with more rows than this shows them on request.
const MOST_ROWS_SHOWN: usize = 20;

#[derive(Clone)]
pub(crate) enum Status {
    Proved(Theorem),
    /// True in every case that was tried, which is not a proof.
    Checked,
    Refuted,
    Unknown,
}

impl Status {
    /// The word that scripts see, whatever the language.
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Proved(_) => "proved",
            Self::Checked => "checked",
            Self::Refuted => "refuted",
            Self::Unknown => "unknown",
        }
    }

    pub(crate) fn holds(&self) -> bool {
        matches!(self, Self::Proved(_) | Self::Checked)
    }
}

/// What the code is that a verdict judges.
#[derive(Clone, Copy)]
pub(crate) enum Topic {
    Claim,
    Strategy,
}

/// What stood in the way of a proof.
pub(crate) struct WhyUnknown {
    pub(crate) reason: Diagnostic,
    /// The line of code, with the place marked.
    pub(crate) place: Option<String>,
}

#[derive(Clone)]
pub(crate) struct Verdict {
    pub(crate) status: Status,
    pub(super) headline: Text,
    pub(super) place: Option<String>,
    pub(super) details: Vec<Text>,
    pub(super) tables: Vec<CaseTable>,
    /// The code of the claim, and whether it is shown.
    pub(super) claim: Option<(Topic, String)>,
    pub(super) shows_claim: bool,
    /// What `solve` found.
    pub(crate) answer: Option<Rc<dyn Answer>>,
    /// Tables of replies under any rules, each with its caption.
    pub(super) replies: Vec<(Text, Words, Rc<Argument>)>,
    pub(crate) counterexample: Option<Vec<i64>>,
    pub(crate) position: Option<Position>,
    /// How many positions could be won, and in how many of them a strategy kept the win.
    pub(crate) score: Option<(u64, u64)>,
}

/// `n ≥ 1` or `2 ≤ a, b ≤ 5`, unless the bounds leave every number in.
pub(super) fn range_of(names: &[String], Bounds { low, high }: Bounds) -> Option<String> {
    let names = names.join(", ");
    match high {
        Some(high) => Some(format!("{low} ≤ {names} ≤ {high}")),
        None => (low > 0).then(|| format!("{names} ≥ {low}")),
    }
}

pub(crate) fn case_of(names: &[String], values: &[impl Display]) -> String {
    joined(names.iter().zip(values).map(|(name, value)| format!("{name} = {value}")), ", ")
}

impl Verdict {
    pub(super) fn new(status: Status, headline: Text) -> Self {
        Self {
            status,
            headline,
            place: None,
            details: Vec::new(),
            tables: Vec::new(),
            claim: None,
            shows_claim: false,
            answer: None,
            replies: Vec::new(),
            counterexample: None,
            position: None,
            score: None,
        }
    }

    /// The families that an induction has proved.
    pub(crate) fn lemmas(&self) -> &[Lemma] {
        match &self.status {
            Status::Proved(theorem) => theorem.lemmas(),
            Status::Checked | Status::Refuted | Status::Unknown => &[],
        }
    }

    pub(crate) fn detail(mut self, detail: Text) -> Self {
        self.details.push(detail);
        self
    }

    pub(crate) fn about(self, topic: Topic, code: Option<String>) -> Self {
        Self { claim: code.map(|code| (topic, code)), ..self }
    }

    /// The same verdict, saying what it is about. A solution or an induction does so already.
    pub(crate) fn with_its_claim(&self) -> Option<Self> {
        let says_it = self.claim.is_some() || self.answer.is_some() || !self.lemmas().is_empty();
        says_it.then(|| Self { shows_claim: true, ..self.clone() })
    }

    /// Names the rules, unless they are plain Nim.
    pub(crate) fn under(mut self, rules: &Rules) -> Self {
        self.details.extend(super::rules::note(rules));
        self
    }

    pub(crate) fn proved(theorem: Theorem, names: &[String], bounds: Bounds) -> Self {
        let all = names.join(", ");
        let headline = match range_of(names, bounds) {
            Some(range) => {
                text!("Proved for all {range}.", "{range} のすべての場合で証明できました。")
            }
            None => text!("Proved for all {all}.", "すべての {all} で証明できました。"),
        };
        Self::new(Status::Proved(theorem), headline)
    }

    pub(crate) fn case_by_case(self, cases: u64) -> Self {
        let (all, count) = (counted(cases, "case"), grouped(cases));
        self.detail(text!(
            "That is {all} in all, and each was tried.",
            "全部で{count}通りあり、そのすべてを調べました。"
        ))
    }

    pub(crate) fn proved_strategy(theorem: Theorem, heaps: usize) -> Self {
        let size = counted(heaps as u64, "heap");
        let headline = text!(
            "Proved for {size} of any size: every move is legal and no win is thrown away.",
            "証明できました。山の数が{heaps}なら、石がどんなに多くても、ルールどおりに打ち、勝ちをのがしません。"
        );
        Self::new(Status::Proved(theorem), headline)
    }

    /// The same, where a game may not stay among the positions that were proved.
    pub(crate) fn proved_first_move(theorem: Theorem, heaps: usize) -> Self {
        let size = counted(heaps as u64, "heap");
        let headline = text!(
            "Proved for one move from {size} of any size: it is legal and no win is thrown away.",
            "証明できました。山の数が{heaps}の形からの1手は、石がどんなに多くても、ルールどおりで、勝ちをのがしません。"
        );
        Self::new(Status::Proved(theorem), headline).detail(text!(
            "This does not cover the moves after the number of heaps has changed. Try other numbers of heaps too.",
            "山の数が変わったあとの手は、この証明にふくまれていません。ほかの山の数でも調べてみましょう。"
        ))
    }

    pub(crate) fn unknown(
        WhyUnknown { reason: Diagnostic { message, hint }, place }: WhyUnknown,
    ) -> Self {
        let headline = text!("Unknown: {message}.", "わかりません。{message}。"; message);
        Self { place, details: hint.into_iter().collect(), ..Self::new(Status::Unknown, headline) }
    }

    /// Adds that a plain check passed while the numbers added up to `sum` or less.
    pub(crate) fn checked_to(self, names: &[String], bounds: Bounds, sum: Option<u64>) -> Self {
        let (low, all) = (bounds.low, names.join(" + "));
        self.after_plain_check(sum.map(grouped).map(|sum| match names {
            [name] => {
                text!("for {name} from {low} to {sum}", "{name} が {low} から {sum} までの場合")
            }
            _ => text!("for {all} up to {sum}", "{all} が {sum} 以下の場合"),
        }))
    }

    pub(crate) fn stuck_at(self, names: &[String], values: &[i64]) -> Self {
        let case = case_of(names, values);
        self.detail(text!(
            "The check got as far as {case}.",
            "{case} の手前までは、確かめられました。"
        ))
    }

    pub(crate) fn stuck_at_position(self, position: &Position) -> Self {
        self.detail(text!(
            "The check got as far as {position}.",
            "{position} の手前までは、確かめられました。"
        ))
    }

    pub(crate) fn checked_to_stones(self, stones: Option<u64>) -> Self {
        self.after_plain_check(stones.map(grouped).map(|stones| {
            text!("with up to {stones} stones in all", "石が全部で{stones}個までの形")
        }))
    }

    pub(super) fn after_plain_check(self, extent: Option<Text>) -> Self {
        self.detail(match extent {
            Some(extent) => text!(
                "A plain check found nothing wrong {extent}.",
                "{extent}は、1つずつ調べて問題ありませんでした。"; extent
            ),
            None => text!(
                "No case could be checked one by one either.",
                "1つずつ調べることも、できませんでした。"
            ),
        })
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
    pub(crate) fn refuted(names: &[String], values: Vec<i64>, error: Option<&Diagnostic>) -> Self {
        let case = case_of(names, &values);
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

    /// Takes back the word "smallest" from a refutation that drew random numbers on the way.
    pub(crate) fn by_chance(self, case: &dyn Display) -> Self {
        let headline = text!(
            "Refuted. This run went wrong at {case}. It draws random numbers, so another run may differ.",
            "今回は {case} でうまくいきませんでした。乱数を使っているので、実行するたびに結果が変わるかもしれません。"
        );
        Self { headline, ..self }
    }

    pub(crate) fn of_strategy(check: Check<Diagnostic>, heaps: usize, max: u64) -> Self {
        let score = score(heaps, max, check.winnable, check.kept);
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

    pub(crate) fn flawed(position: Position, flaw: &Flaw<Diagnostic>) -> Self {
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

pub(super) fn score(heaps: usize, max: u64, winnable: u64, kept: u64) -> Text {
    let (winnable, kept) = (grouped(winnable), grouped(kept));
    let size = counted(heaps as u64, "heap");
    text!(
        "With {size} of up to {max} stones, it keeps the win in {kept} of {winnable} winnable positions.",
        "山の数が{heaps}で、どの山も{max}個までのとき、勝てる形{winnable}通りのうち{kept}通りで勝ちを守ります。"
    )
}

pub(super) fn ran_into(error: &Diagnostic) -> Text {
    let message = &error.message;
    let sentence = text!("There it runs into an error: {message}.", "そこでエラーになります：{message}。"; message);
    error.hint.as_ref().map_or_else(|| sentence.clone(), |hint| sentence.then(hint))
}

impl Verdict {
    /// Several in a list: what each says, with every table folded away.
    pub(crate) fn list_view(verdicts: &[Rc<Self>], lang: Lang) -> View {
        let views = verdicts.iter().map(|verdict| verdict.view_within(0, lang));
        views.reduce(|all, next| all.blank_line().then(next)).unwrap_or_default()
    }

    /// Tables that have more than `most_rows` in all are folded away.
    fn view_within(&self, most_rows: usize, lang: Lang) -> View {
        let (tone, mark) = match self.status {
            Status::Proved(_) => (Tone::Good, '✓'),
            Status::Checked => (Tone::Tentative, '△'),
            Status::Refuted => (Tone::Bad, '✗'),
            Status::Unknown => (Tone::Strong, '?'),
        };
        let mut view = View::new().paragraph(tone, format!("{mark} {}", self.headline.get(lang)));
        if let Some((topic, claim)) = self.claim.as_ref().filter(|_| self.shows_claim) {
            let label = match topic {
                Topic::Claim => lang.pick("The claim:", "予想の式："),
                Topic::Strategy => lang.pick("The strategy:", "調べた作戦："),
            };
            view = view.paragraph(Tone::Plain, label).verbatim(Tone::Plain, claim);
        }
        if let Some(place) = &self.place {
            view = view.verbatim(Tone::Code, place);
        }
        if let Some(answer) = &self.answer {
            view = view.then(answer.statement(lang));
        }
        for detail in &self.details {
            view = view.paragraph(Tone::Plain, detail.get(lang));
        }
        if let Some(answer) = &self.answer {
            view = view.then(answer.evidence(lang));
        }
        for (caption, words, argument) in &self.replies {
            if let Some(table) = argument.replies_table(words, lang) {
                view = view.blank_line().paragraph(Tone::Plain, caption.get(lang)).table(table);
            }
        }
        let (mut tables, mut rows) = (View::new(), 0);
        for case in &self.tables {
            let table = case.table(lang);
            rows += table.rows.len();
            tables =
                tables.blank_line().paragraph(Tone::Plain, case.caption.get(lang)).table(table);
        }
        if rows <= most_rows {
            return view.then(tables);
        }
        let size = counted(rows as u64, "row");
        let label = text!("Show the replies ({size})", "返し方の表を見る（{rows}行）");
        let note = text!(
            "print(…) shows the replies too ({size}).",
            "返し方の表（{rows}行）は、print(…) で見られます。"
        );
        view.folded(label.get(lang), note.get(lang), tables)
    }
}

impl Show for Verdict {
    fn view(&self, lang: Lang) -> View {
        self.view_within(MOST_ROWS_SHOWN, lang)
    }

    /// The case tables as one, with the form that each row starts from in front.
    fn table(&self, lang: Lang) -> Option<Table> {
        let mut all = self.tables.first()?.table(lang);
        all.headers.insert(0, lang.pick("You hand over", "渡す形").to_owned());
        let rows = self.tables.iter().flat_map(|table| {
            let with_start = |row| std::iter::once(Entry::text(&table.start)).chain(row).collect();
            table.table(lang).rows.into_iter().map(with_start)
        });
        Some(Table { rows: rows.collect(), ..all })
    }
}
