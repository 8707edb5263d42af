//! A round robin. Its table depends on the entries and the seed, and on nothing else.

use super::player::Player;
use super::referee::play;
use super::{Setup, starts};
use crate::game::{self, Context, Position, Rules};
use crate::script::{Error, ErrorKind};
use crate::view::record::Record;
use crate::view::standings::{Score, Standings};
use crate::view::{Text, text};

/// The most entries, the most starting positions, and the most stones in one of those.
const MAX_ENTRIES: usize = 500;
const MAX_STARTS: usize = 1_000;
const MAX_STONES: u64 = 10_000;

/// How many entries meet all the later ones together, so that a large one is loaded less often.
const BLOCK: usize = 12;

pub(crate) struct Contest {
    /// All different.
    names: Vec<String>,
    seed: u64,
    starts: Vec<Vec<u64>>,
}

/// How two entries did against each other.
#[derive(serde::Serialize, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "MatchResult"))]
pub(crate) struct Result {
    pair: [usize; 2],
    pub(super) scores: [Score; 2],
}

/// How one game went. Its players are numbered 0 and 1, in the order that they move.
pub(crate) struct Played {
    pub(crate) entries: [usize; 2],
    pub(crate) start: Position,
    /// There is none if no move was made.
    pub(crate) record: Option<Record>,
    /// There is none if both forfeit.
    pub(crate) winner: Option<usize>,
    pub(crate) forfeits: [Option<Text>; 2],
}

impl Contest {
    /// Chooses the starts.
    pub(crate) fn new(
        names: Vec<String>,
        seed: u64,
        rules: &Rules,
        setup: &Setup,
        starts: usize,
        context: &dyn Context,
    ) -> game::Result<Self> {
        let heaps = setup.empty(rules)?.heaps().len();
        if names.len() > MAX_ENTRIES
            || starts > MAX_STARTS
            || setup.max().saturating_mul(heaps as u64) > MAX_STONES
        {
            return Err(game::Error::ContestTooLarge {
                entries: MAX_ENTRIES,
                starts: MAX_STARTS,
                stones: MAX_STONES,
            });
        }
        Ok(Self { names, seed, starts: starts::for_contest(rules, setup, starts, seed, context)? })
    }

    pub(crate) fn pairs(&self) -> Vec<[usize; 2]> {
        let (count, mut pairs) = (self.names.len(), Vec::new());
        for block in (0..count).step_by(BLOCK) {
            for second in block..count {
                pairs.extend((block..second.min(block + BLOCK)).map(|first| [first, second]));
            }
        }
        pairs
    }

    #[cfg(any(test, feature = "web"))]
    pub(crate) fn name(&self, entry: usize) -> &str {
        &self.names[entry]
    }

    pub(super) fn starts(&self) -> &[Vec<u64>] {
        &self.starts
    }

    /// Plays every start from both sides, and tells `watch` of each game. `players` are the pair's,
    /// or why each could not be loaded.
    pub(super) fn play_match(
        &self,
        rules: &Rules,
        pair: [usize; 2],
        players: [std::result::Result<&Player, &Error>; 2],
        context: &dyn Context,
        mut watch: impl FnMut(Played),
    ) -> game::Result<Result> {
        let mut players = players.map(|player| player.map_err(Error::summary));
        let reason = |player: &Side<'_>| player.as_ref().err().cloned();
        let mut scores =
            players.each_ref().map(|one| Score { reason: reason(one), ..Score::default() });
        // By name, so that the order of the entries changes nothing.
        let first_by_name = usize::from(self.names[pair[0]] > self.names[pair[1]]);
        for (index, start) in self.starts.iter().enumerate() {
            for first in [first_by_name, 1 - first_by_name] {
                let (entries, start) = ([pair[first], pair[1 - first]], rules.position(start)?);
                let [one, other] = &mut players;
                let in_order = if first == 0 { [one, other] } else { [other, one] };
                let mut game =
                    Played { entries, start, record: None, winner: None, forfeits: [None, None] };
                game.play(in_order, self.seed_of(game.entries, index), context)?;
                scores[first].add(game.score_of(0));
                scores[1 - first].add(game.score_of(1));
                watch(game);
            }
        }
        Ok(Result { pair, scores })
    }

    /// FNV-1a, which unlike the standard library's hash will never change.
    fn seed_of(&self, [first, second]: [usize; 2], start: usize) -> u64 {
        let game = format!("{}\0{}\0{}\0{start}", self.seed, self.names[first], self.names[second]);
        game.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
        })
    }

    pub(crate) fn standings(&self, rules: &Rules, mut results: Vec<Result>) -> Standings {
        let mut scores = vec![Score::default(); self.names.len()];
        results.sort_by_cached_key(|result| {
            let mut names = result.pair.map(|entry| &self.names[entry]);
            names.sort();
            names
        });
        for (entry, score) in
            results.into_iter().flat_map(|result| result.pair.into_iter().zip(result.scores))
        {
            scores[entry].add(score);
        }
        Standings::new(
            self.names.iter().cloned().zip(scores).collect(),
            self.seed,
            self.starts.len(),
            rules,
        )
    }
}

/// An entry during a match, or why it is out. Whoever runs out of budget forfeits the rest of the
/// match, so that an endless loop is waited for only once.
type Side<'a> = std::result::Result<&'a Player, Text>;

impl Played {
    fn play(
        &mut self,
        sides: [&mut Side<'_>; 2],
        seed: u64,
        context: &dyn Context,
    ) -> game::Result<()> {
        context.work(1)?;
        // Other rules may leave no move at the start. Then only the side decides.
        if self.start.is_over(context)? {
            let winner = usize::from(!self.start.rules().is_misere());
            self.winner = sides[winner].is_ok().then_some(winner);
            return Ok(());
        }
        self.start.is_losing(context)?;
        let (&Ok(first), &Ok(second)) = (&*sides[0], &*sides[1]) else {
            for (player, side) in sides.into_iter().enumerate() {
                self.walk_over(player, side, seed);
            }
            return Ok(());
        };
        let record = play([first, second], &self.start, seed, context)?;
        let winner = usize::from(record.winner() != Some(1));
        if let Some(reason) = &record.forfeit {
            let (loser, at) = (1 - winner, record.last_position());
            self.forfeits[loser] = Some(forfeit(sides[loser], at, reason, record.is_over_budget));
        }
        if record.review.turns.is_empty() {
            self.walk_over(winner, sides[winner], seed);
        } else {
            (self.winner, self.record) = (Some(winner), Some(record));
        }
        Ok(())
    }

    /// The opponent has forfeited before any move. The game goes to this player only if it can move
    /// itself, so that two broken entries do not feed on each other.
    fn walk_over(&mut self, player: usize, side: &mut Side<'_>, seed: u64) {
        match side.clone().map(|player| player.seat(seed).answer(&self.start)) {
            Ok(Ok(_)) => self.winner = Some(player),
            Ok(Err(error)) => {
                let is_over_budget = error.kind() == ErrorKind::Limit;
                let reason = forfeit(side, &self.start, &error.summary(), is_over_budget);
                self.forfeits[player] = Some(reason);
            }
            Err(why_out) => self.forfeits[player] = Some(why_out),
        }
    }

    fn score_of(&self, player: usize) -> Score {
        let mut blunders = self.record.iter().flat_map(|record| record.review.blunders());
        Score {
            games: 1,
            wins: (self.winner == Some(player)).into(),
            forfeits: self.forfeits[player].is_some().into(),
            reason: self.forfeits[player].clone(),
            thrown_away: blunders.any(|turn| usize::from(turn.player) == player + 1).into(),
            other_rules: None,
        }
    }
}

/// The reason with its position. A spent budget puts the side out.
fn forfeit(side: &mut Side<'_>, position: &Position, reason: &Text, is_over_budget: bool) -> Text {
    let at = position.to_string();
    let reason = Text::in_each(|lang| match reason.get(lang) {
        reason if reason.contains(&at) => reason.to_owned(),
        reason => format!("{at}: {reason}"),
    });
    if is_over_budget {
        *side = Err(text!(
            "it is out of this match since an earlier game: {reason}",
            "前の対戦で失格になっています：{reason}"; reason
        ));
    }
    reason
}
