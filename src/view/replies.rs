//! A reply table, as the report writes one.

use unicode_width::UnicodeWidthStr;

use super::phrases::{counted, winning_form};
use super::{Entry, Lang, Show, Table, Text, Tone, View, text};
use crate::game::replies::ReplyTable;

impl Show for ReplyTable {
    fn view(&self, lang: Lang) -> View {
        let missing = if self.from_known {
            text!("no reply into a known form", "知っている必勝型には返せない")
        } else {
            text!("no winning reply", "勝てる返し方がない")
        };
        let start = self.start.to_string();
        let openings: Vec<String> =
            self.rows.iter().map(|row| format!("↑{start}→↓{}→", row.received)).collect();
        let widest = openings.iter().map(|opening| opening.width()).max().unwrap_or(0);
        let mut view = View::new();
        for (row, opening) in self.rows.iter().zip(openings) {
            view = match &row.reply {
                Some(reply) => view.verbatim(Tone::Plain, format!("{opening}↑{reply}")),
                None if row.has_lost => {
                    let (gap, lost) = (
                        " ".repeat(widest - opening.width()),
                        lang.pick("the last move loses", "最後の手なので相手の負け"),
                    );
                    view.verbatim(Tone::Plain, format!("{opening} ✓  {gap}{lost}"))
                }
                None => {
                    let gap = " ".repeat(widest - opening.width());
                    view.verbatim(Tone::Bad, format!("{opening} ?  {gap}{}", missing.get(lang)))
                }
            };
        }
        let (tone, summary) = summary(self);
        view.paragraph(tone, summary.get(lang)).under(self.start.rules(), lang)
    }

    fn table(&self, lang: Lang) -> Option<Table> {
        let headers = [
            text!("I hand over", "渡す形"),
            text!("I receive", "受け取る形"),
            text!("I reply", "返す形"),
        ];
        let mut table = Table::with_headers(lang, &headers);
        for row in &self.rows {
            let reply = row.reply.as_ref().map(ToString::to_string).unwrap_or_default();
            table.rows.push(vec![
                Entry::text(&self.start),
                Entry::text(&row.received),
                Entry::Text(reply),
            ]);
        }
        Some(table)
    }
}

fn summary(table: &ReplyTable) -> (Tone, Text) {
    let (start, form) = (&table.start, winning_form());
    let (all, missing) = (table.rows.len(), table.unanswered().count());
    let moves = counted(all as u64, "move");
    if all == 0 {
        (
            Tone::Plain,
            text!(
                "{start} has no moves: the game is over.",
                "{start} には手がありません。ゲームは終わっています。"
            ),
        )
    } else if missing == 0 && table.from_known {
        let summary = text!(
            "Every move has a reply into a known form ({moves}).",
            "{all}通りの手すべてに、知っている必勝型を返せます。"
        );
        (Tone::Good, summary)
    } else if missing == 0 {
        let summary = text!(
            "Every move has a reply ({moves}), so {start} is {form}.",
            "{all}通りの手すべてに返せるので、{start} は{form}です。"; form
        );
        (Tone::Good, summary)
    } else {
        (
            Tone::Bad,
            text!(
                "No reply to {missing} of {moves}.",
                "{all}通りのうち、{missing}通りに返せません。"
            ),
        )
    }
}
