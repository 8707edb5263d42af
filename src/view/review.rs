//! A reviewed game, a move to a row.

use super::phrases::{joined, player};
use super::{Entry, Lang, Show, Table, Tone, View, text};
use crate::game::review::{Judgement, Review};

impl Show for Review {
    fn view(&self, lang: Lang) -> View {
        let blunders = joined(self.blunders().map(|turn| &turn.handed), " ");
        let (tone, summary) = if blunders.is_empty() {
            (Tone::Good, text!("Nobody let a win slip.", "勝ちをのがした手はありません。"))
        } else {
            (
                Tone::Bad,
                text!("Moves that let a win slip: {blunders}", "勝ちをのがした手：{blunders}"),
            )
        };
        let view = View::new().table(rows(self, lang)).paragraph(tone, summary.get(lang));
        match self.turns.last() {
            Some(last) if last.handed.is_over() => {
                let winner = player(last.player);
                let result = text!("The {winner} won.", "{winner}の勝ちです。"; winner);
                view.paragraph(Tone::Plain, result.get(lang))
            }
            _ => view,
        }
    }

    fn table(&self, lang: Lang) -> Option<Table> {
        Some(rows(self, lang))
    }
}

fn rows(review: &Review, lang: Lang) -> Table {
    let headers = [
        text!("Move", "手数"),
        text!("Player", "手番"),
        text!("Position", "形"),
        text!("Comment", "コメント"),
    ];
    let mut table = Table::with_headers(lang, &headers);
    table.rows.push(vec![
        Entry::text(""),
        Entry::text(lang.pick("start", "最初")),
        Entry::text(&review.start),
    ]);
    for (turn, number) in review.turns.iter().zip(1..) {
        let arrow = if (turn.player == 1) == review.writer_starts { '↑' } else { '↓' };
        let comment = match &turn.judgement {
            Judgement::KeptTheWin => {
                text!("losing for the player to move", "必勝型（渡した人の勝ち）")
            }
            Judgement::HadNoWin => text!("there was no winning move", "勝てる手はなかった"),
            Judgement::Blunder { better } => {
                text!("a slip: {better} would have won", "おしい！ {better} なら勝てた")
            }
        };
        table.rows.push(vec![
            Entry::number(number),
            Entry::text(player(turn.player).get(lang).trim_end_matches(" player")),
            Entry::Text(format!("{arrow}{}", turn.handed)),
            Entry::text(comment.get(lang)),
        ]);
    }
    table
}
