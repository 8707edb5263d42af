//! Whether a game's Grundy numbers repeat.

use super::phrases::{grouped, joined};
use super::verdict::Verdict;
use super::{Lang, Show, Tone, View, text};
use crate::game::Rules;
use crate::game::period::{Period, Repetition};

/// The longest period whose numbers are written out.
pub(crate) const MAX_SHOWN: u64 = 60;

pub(crate) struct Periodicity {
    pub(crate) rules: Rules,
    pub(crate) repetition: Repetition,
    /// The Grundy numbers of one period, if it is short.
    pub(crate) values: Vec<u64>,
    /// What stood in the way, under a student's own rules.
    pub(crate) why_not: Option<Verdict>,
}

impl Show for Periodicity {
    fn view(&self, lang: Lang) -> View {
        if let Some(verdict) = &self.why_not {
            return verdict.view(lang).under(&self.rules, lang);
        }
        let (tone, headline) = match self.repetition {
            Repetition::Proved(Period { start, length }) => {
                let (start, length) = (grouped(start), grouped(length));
                (
                    Tone::Good,
                    text!(
                        "✓ Proved: from a heap of {start} on, the Grundy numbers repeat with period {length}.",
                        "✓ 証明できました。石が{start}個の山から先、グランディ数は周期{length}でくり返します。"
                    ),
                )
            }
            Repetition::NotFound(reach) => {
                let reach = grouped(reach);
                (
                    Tone::Strong,
                    text!(
                        "? Unknown: the heaps up to {reach} prove no period. That does not show that there is none.",
                        "? わかりません。石が{reach}個の山まで調べましたが、周期は証明できませんでした。これだけでは、周期がないとは言えません。"
                    ),
                )
            }
            Repetition::Never => (
                Tone::Plain,
                text!(
                    "There is no period: a heap's Grundy number is its own size.",
                    "周期はありません。山のグランディ数は、石の数そのものです。"
                ),
            ),
            Repetition::NoTheorem => (
                Tone::Strong,
                text!(
                    "? Unknown: Miyama has no way to prove a period under rules of this kind, so no heap was looked at. \
                 grundy_values(g, max) may suggest a period, but cannot prove it.",
                    "? わかりません。Miyama には、この種類のルールで周期を証明する方法がないので、山は調べていません。\
                 grundy_values(g, max) で周期を予想することはできますが、証明にはなりません。"
                ),
            ),
        };
        let mut view = View::new().paragraph(tone, headline.get(lang));
        if !self.values.is_empty() {
            let values = joined(&self.values, " ");
            let period = text!("One period: {values}", "1周期ぶん：{values}");
            view = view.paragraph(Tone::Plain, period.get(lang));
        }
        view.under(&self.rules, lang)
    }
}
