//! What there is to go on when `solve` has no proof.

use std::rc::Rc;

use super::forms::Forms;
use super::formula::Words;
use super::phrases::{grouped, joined, winning_form};
use super::picture::grid::Square;
use super::solution::{Answer, listing};
use super::verdict::{Status, Verdict, WhyUnknown};
use super::{Lang, Text, Tone, View, text};
use super::{grundy, sums};
use crate::game::Position;
use crate::game::survey::{Finding, Survey};
use crate::proof::{Formula, Numbering};

pub(crate) struct Findings {
    /// It has the rules, and the number of heaps.
    pub(crate) empty: Position,
    /// How many heaps a guess takes. With `None` it takes a position.
    pub(crate) heaps: Option<usize>,
    pub(crate) survey: Rc<Survey>,
    /// For a sum of heaps, what a search found of their Grundy numbers.
    pub(crate) numbering: Option<Numbering>,
    /// It fits the whole survey.
    pub(crate) guess: Option<Formula>,
    pub(crate) why: WhyUnknown,
}

impl Verdict {
    pub(crate) fn unsolved(findings: Findings) -> Self {
        let headline = match findings.guess() {
            Some(_) => text!(
                "Unknown: Miyama has a guess, but could not prove it.",
                "わかりません。予想は見つかりましたが、Miyama には証明できませんでした。"
            ),
            None => text!(
                "Unknown: Miyama could not find a rule and prove it.",
                "わかりません。Miyama には、きまりを見つけて証明することができませんでした。"
            ),
        };
        Self { answer: Some(Rc::new(findings)), ..Self::new(Status::Unknown, headline) }
    }
}

impl Answer for Findings {
    fn guess(&self) -> Option<String> {
        self.guess
            .as_ref()
            .map(Formula::closure)
            .or_else(|| self.numbering.as_ref()?.closure(self.heaps))
    }

    fn statement(&self, lang: Lang) -> View {
        let Some(closure) = self.guess() else { return View::new() };
        let (mut view, mut extent) = (View::new(), self.extent());
        let mut lines = self.guess.as_ref().map(|guess| self.in_words(guess)).unwrap_or_default();
        if let Some(numbering) = self.numbering.as_ref().filter(|_| self.guess.is_none()) {
            let searched = numbering.parts.iter().map(|part| part.first.len()).min().unwrap_or(0);
            let largest = grouped(searched.saturating_sub(1) as u64);
            extent = text!("for heaps of up to {largest}", "{largest}個までの山をすべて");
            let proviso = text!(
                "This holds if every game ends.",
                "これは、ゲームが必ず終わるなら成り立ちます。"
            );
            view = view.paragraph(Tone::Plain, sums::rule(numbering).then(&proviso).get(lang));
            lines = self.numbers_in_words(numbering);
        }
        let view =
            lines.iter().fold(view, |view, line| view.paragraph(Tone::Tentative, line.get(lang)));
        let code = text!("The guess as code: {closure}", "予想をコードで書くと：{closure}");
        let checked = text!(
            "It fits the search {extent}. That is not a proof: a larger position may break it.",
            "{extent}調べて、当てはまりました。証明ではないので、もっと大きい形では外れるかもしれません。"; extent
        );
        view.paragraph(Tone::Code, code.get(lang)).paragraph(Tone::Plain, checked.get(lang))
    }

    fn evidence(&self, lang: Lang) -> View {
        let square = |heaps: &[u64]| match self
            .survey
            .place_of(heaps)
            .map(|place| self.survey.entries[place].1)
        {
            Some(Finding::Value(value)) => Square::Truth(value == 0),
            Some(Finding::Absent) => Square::Absent,
            Some(Finding::Unsettled) | None => Square::Text("?".to_owned()),
        };
        let mut view = View::new();
        if self.has_a_value() {
            if let Some(numbering) = &self.numbering {
                view = view.table(sums::first_numbers(numbering, self.empty.rules(), lang));
            }
            view = view.then(Forms { empty: &self.empty, square: &square }.view(lang)).blank_line();
        }
        let WhyUnknown { reason, place } = &self.why;
        let message = &reason.message;
        let stopped = text!("What stopped the proof: {message}.", "証明できなかったわけ：{message}。"; message);
        view = view.paragraph(Tone::Strong, stopped.get(lang));
        if let Some(place) = place {
            view = view.verbatim(Tone::Code, place);
        }
        // A hint is about how the rules are written, which not every reader has seen.
        let hint = reason.hint.clone().map(|hint| (Tone::Code, hint));
        let advice = hint.into_iter().chain(self.next_steps());
        advice.fold(view, |view, (tone, advice)| view.paragraph(tone, advice.get(lang)))
    }
}

impl Findings {
    fn words(&self) -> Words {
        Words::of(self.empty.rules(), self.survey.heaps)
    }

    fn in_words(&self, guess: &Formula) -> Vec<Text> {
        let (words, form) = (self.words(), winning_form());
        let position = words.position();
        listing(
            &words.alternatives(guess),
            |only| {
                text!(
                    "△ A guess: {position} seems to be {form} when {only}.",
                    "△ 予想：{position} が{form}になるのは、{only} のときのようです。"; form, only
                )
            },
            text!(
                "△ A guess: {position} seems to be {form} when one of these holds:",
                "△ 予想：{position} が{form}になるのは、次のどれかのときのようです。"; form
            ),
        )
    }

    fn numbers_in_words(&self, numbering: &Numbering) -> Vec<Text> {
        let guesses = sums::labelled(numbering, self.empty.rules()).filter_map(|(heap, part)| {
            let numbers = grundy::in_words(&heap, part.formula.as_ref()?)?;
            Some(text!("△ A guess: {numbers}", "△ 予想：{numbers}"; numbers))
        });
        guesses.collect()
    }

    fn has_a_value(&self) -> bool {
        self.survey.entries.iter().any(|(_, finding)| matches!(finding, Finding::Value(_)))
    }

    /// How far the search got.
    fn extent(&self) -> Text {
        let reach = grouped(self.survey.reach().unwrap_or(0));
        let words = self.words();
        let names = joined((0..words.heaps()).map(|heap| words.name(heap)), " + ");
        text!("for {names} up to {reach}", "{names} が {reach} 以下の形をすべて").closed_up()
    }

    /// What a pupil can do now. A mistake in the rules has advice of its own, and so has a question about
    /// any number of heaps that Grundy numbers cannot answer.
    fn next_steps(&self) -> Vec<(Tone, Text)> {
        if self.survey.mistake.is_some() || (self.heaps.is_none() && self.numbering.is_none()) {
            return Vec::new();
        }
        if !self.has_a_value() {
            return vec![(
                Tone::Plain,
                text!(
                    "The search settled no position. Could the numbers grow for ever? Try a nearer goal if the game has one, or fewer heaps.",
                    "勝ち負けまで調べられた形は、ありませんでした。数がいつまでもふえ続けませんか。ゴールがあれば近くするか、山の数をへらしてみてください。"
                ),
            )];
        }
        if self.guess.is_none() && self.numbering.is_some() && !self.empty.rules().minds_order() {
            let advice = text!(
                "Who wins one heap may be easier to prove.",
                "山が1つのときの勝ち負けなら、証明できるかもしれません。"
            );
            let code = text!(
                "Try solve(g, 1). grundy_values(g, 100) lists more Grundy numbers.",
                "solve(g, 1) をためしてみましょう。グランディ数は、grundy_values(g, 100) でもっとならべられます。"
            );
            return vec![(Tone::Plain, advice), (Tone::Code, code)];
        }
        if self.guess().is_some() {
            let others = match self.empty.rules().is_misere() {
                true => {
                    text!("any other position that is not over", "まだ終わっていない、ほかの形")
                }
                false => text!("any other position", "ほかの形"),
            };
            let advice = text!(
                "You may be able to prove the guess yourself. Show that no move leads from one of its forms to another, and that a move from {others} can reach one.",
                "予想は、自分で証明できるかもしれません。予想の形からはどう打っても予想の形にならないことと、{others}からは予想の形にする手があることを、説明してみましょう。"; others
            );
            return vec![(Tone::Plain, advice)];
        }
        let (extent, heaps) = (self.extent(), self.survey.heaps);
        let opening = text!(
            "Miyama found no short formula that fits the search {extent}.",
            "{extent}調べましたが、当てはまる短い式は見つかりませんでした。"; extent
        );
        let advice = match (heaps, self.empty.rules().minds_order()) {
            (1, _) => text!(
                "Look at the gaps between the winning forms, and at their last digits.",
                "必勝型の、となりどうしの差や、一の位を見てみましょう。"
            ),
            (_, false) => text!(
                "Start with fewer heaps, or look for families such as equal heaps.",
                "山の数をへらして考えたり、同じ数の山があるものなど、なかまをさがしたりしてみましょう。"
            ),
            (_, true) => text!(
                "Keep one number small, and look for a pattern in the rest.",
                "どれか1つの数を小さく決めて、残りの数のきまりをさがしてみましょう。"
            ),
        };
        let largest = if heaps == 1 { 100 } else { 10 };
        let code = text!(
            "losing_positions(g, {heaps}, {largest}) lists more forms.",
            "losing_positions(g, {heaps}, {largest}) で、必勝型をもっとならべられます。"
        );
        vec![(Tone::Plain, opening.then(&advice)), (Tone::Code, code)]
    }
}
