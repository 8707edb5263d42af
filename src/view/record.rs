//! A game that was played or written down: a move to a row, or a line in the report's notation.

use super::phrases::{joined, player};
use super::{Entry, Lang, Show, Table, Text, Tone, View, text};
use crate::game::Position;
use crate::game::review::{Judgement, Review};

pub(crate) struct Record {
    pub(crate) review: Review,
    /// Why the player to move at the end made no move.
    pub(crate) forfeit: Option<Text>,
    pub(crate) is_over_budget: bool,
}

impl From<Review> for Record {
    fn from(review: Review) -> Self {
        Self { review, forfeit: None, is_over_budget: false }
    }
}

impl Record {
    pub(crate) fn last_position(&self) -> &Position {
        self.review.turns.last().map_or(&self.review.start, |turn| &turn.handed)
    }

    /// 1 or 2, once the game is over or forfeited.
    pub(crate) fn winner(&self) -> Option<u8> {
        let last_to_move = self.review.turns.last().map_or(2, |turn| turn.player);
        self.forfeit.as_ref().map(|_| last_to_move).or(self.review.winner)
    }
}

/// `start(3,5,7)→↑(1,5,7)→↓(1,5,4)`, which `review` reads back.
pub(super) fn notation(positions: &[Position], writer_starts: bool, lang: Lang) -> String {
    let arrows = ["→↑", "→↓"].into_iter().cycle().skip(usize::from(!writer_starts));
    let marks = std::iter::once(lang.pick("start", "最初")).chain(arrows);
    marks.zip(positions).map(|(mark, position)| format!("{mark}{position}")).collect()
}

impl Record {
    /// With the first and the second player's names, if they have any.
    pub(crate) fn view_between(&self, names: Option<[&str; 2]>, lang: Lang) -> View {
        let blunders = joined(self.review.blunders().map(|turn| &turn.handed), " ");
        let (tone, summary) = if blunders.is_empty() {
            (Tone::Good, text!("Nobody let a win slip.", "勝ちをのがした手はありません。"))
        } else {
            (
                Tone::Bad,
                text!("Moves that let a win slip: {blunders}", "勝ちをのがした手：{blunders}"),
            )
        };
        let view = View::new()
            .table(rows(&self.review, names, lang))
            .under(self.review.start.rules(), lang)
            .paragraph(tone, summary.get(lang));
        let Some(winner) = self.winner() else { return view };
        let subject = |number: u8| match names {
            Some(names) => {
                let name = names[usize::from(number) - 1];
                text!("{name}", "{name} ")
            }
            None => {
                let player = player(number);
                text!("The {player}", "{player}"; player)
            }
        };
        let (loser, winner) = (subject(3 - winner), subject(winner));
        let result = match &self.forfeit {
            Some(reason) => {
                text!("{loser} forfeited: {reason}", "{loser}の反則負けです：{reason}"; loser, reason)
            }
            None => text!("{winner} won.", "{winner}の勝ちです。"; winner),
        };
        view.paragraph(Tone::Plain, result.get(lang))
    }
}

impl Show for Record {
    fn view(&self, lang: Lang) -> View {
        self.view_between(None, lang)
    }

    fn table(&self, lang: Lang) -> Option<Table> {
        Some(rows(&self.review, None, lang))
    }
}

fn rows(review: &Review, names: Option<[&str; 2]>, lang: Lang) -> Table {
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
        let mover = match names {
            Some(names) => Entry::text(names[usize::from(turn.player) - 1]),
            None => Entry::text(player(turn.player).get(lang).trim_end_matches(" player")),
        };
        table.rows.push(vec![
            Entry::number(number),
            mover,
            Entry::Text(format!("{arrow}{}", turn.handed)),
            Entry::text(comment.get(lang)),
        ]);
    }
    table
}
