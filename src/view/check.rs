//! What `miyama check` says about a strategy.

use super::phrases::{counted, grouped};
use super::record::notation;
use super::verdict::{Status, Verdict, score};
use super::{Lang, Show, Tone, View, rules, text};
use crate::game::{Position, Rules};

pub(crate) struct Report {
    pub(crate) rules: Rules,
    pub(crate) heaps: usize,
    pub(crate) max: u64,
    /// The winnable positions, and those in which the win was kept.
    pub(crate) score: Option<(u64, u64)>,
    pub(crate) thrown: Option<ThrownWin>,
    /// Whether the strategy drew random numbers, so that no failure is known to be the smallest.
    pub(crate) has_drawn: bool,
    pub(crate) chance: Option<Chance>,
    pub(crate) proof: Option<Verdict>,
}

/// The smallest position where a win is thrown away.
pub(crate) struct ThrownWin {
    pub(crate) position: Position,
    pub(crate) handed: Position,
    pub(crate) better: Position,
    /// The game from there against perfect play.
    pub(crate) game: Vec<Position>,
}

/// The chance of beating a random player, moving first.
pub(crate) struct Chance {
    pub(crate) start: Position,
    pub(crate) chance: f64,
    /// How many games it was estimated from, unless it is exact.
    pub(crate) sampled_games: Option<u64>,
}

impl Report {
    /// What goes above the error of a strategy that makes no legal move.
    pub(crate) fn failure(&self, position: &Position, lang: Lang) -> View {
        let headline = if self.has_drawn {
            text!(
                "✗ With these random choices, it fails to move at {position}.",
                "✗ 今回の乱数では、{position} でルールどおりに打てません。"
            )
        } else {
            text!(
                "✗ The smallest position where it fails to move is {position}.",
                "✗ ルールどおりに打てない、いちばん小さい形は {position} です。"
            )
        };
        View::new().paragraph(Tone::Bad, headline.get(lang))
    }

    /// The game that the strategy was tried in.
    pub(crate) fn setting(&self, lang: Lang) -> View {
        let rules = if self.rules.is_plain() {
            text!("plain Nim", "ふつうのニム")
        } else {
            rules::name_in_words(&self.rules)
        };
        let (count, heaps) = (self.heaps, counted(self.heaps as u64, "heap"));
        let line = text!("The game: {rules}, with {heaps}.", "ゲームは {rules}、山の数は{count}です。"; rules);
        View::new().paragraph(Tone::Muted, line.get(lang))
    }
}

impl Show for Report {
    fn view(&self, lang: Lang) -> View {
        let mut parts = Vec::new();
        if let Some((winnable, kept)) = self.score {
            parts.push(
                View::new()
                    .paragraph(Tone::Strong, score(self.heaps, self.max, winnable, kept).get(lang))
                    .under(&self.rules, lang),
            );
        }
        if let Some(ThrownWin { position, handed, better, game }) = &self.thrown {
            let what = if self.has_drawn {
                text!(
                    "✗ With these random choices, it throws a win away at {position}.",
                    "✗ 今回の乱数では、{position} で勝ちをのがします。"
                )
            } else {
                text!(
                    "✗ The smallest win that it throws away is at {position}.",
                    "✗ 勝ちをのがす、いちばん小さい形は {position} です。"
                )
            };
            let what = what.then(&text!(
                "It hands over {handed}, but {better} would have won.",
                "{handed} を渡しますが、{better} なら勝てました。"
            ));
            let then = text!(
                "Against the father, it then loses like this:",
                "お父さんが相手だと、そのあとはこうして負けます。"
            );
            let view = View::new()
                .paragraph(Tone::Bad, what.get(lang))
                .paragraph(Tone::Plain, then.get(lang));
            parts.push(view.paragraph(Tone::Plain, notation(game, true, lang)));
        }
        if let Some(Chance { start, chance, sampled_games }) = &self.chance {
            // A chance short of certain must not be rounded up to it.
            let percent = (chance * 10_000.0 + 1e-6).floor() / 100.0;
            let mut sentence = text!(
                "Moving first from {start}, it beats a random player {percent}% of the time.",
                "{start} から先手で打つと、でたらめに打つ相手に {percent}% の確率で勝ちます。"
            );
            if let Some(games) = sampled_games.map(grouped) {
                sentence = sentence.then(&text!(
                    "That is an estimate from {games} games.",
                    "これは{games}回の対戦から求めた、およその値です。"
                ));
            }
            parts.push(View::new().paragraph(Tone::Plain, sentence.get(lang)));
        }
        if let Some(proof) = self
            .proof
            .as_ref()
            .filter(|proof| self.thrown.is_none() || matches!(proof.status, Status::Proved(_)))
        {
            let question =
                text!("Is it perfect at every size?", "どんな大きさの山でも、完ぺきでしょうか。");
            parts.push(
                View::new().paragraph(Tone::Plain, question.get(lang)).then(proof.view(lang)),
            );
        }
        parts.into_iter().reduce(|view, part| view.blank_line().then(part)).unwrap_or_default()
    }
}
