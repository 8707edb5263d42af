//! A round robin. Its table depends on the entries and the seed, and on nothing else.

use std::collections::HashSet;

use super::player::Player;
use super::referee::play;
use crate::game::{self, Context, Position, Rules};
use crate::script::random::Random;
use crate::script::{Error, ErrorKind};
use crate::view::record::Record;
use crate::view::standings::{Score, Standings};

/// The most entries, the most starting positions, and the most stones in one of those.
const MAX_ENTRIES: usize = 500;
const MAX_STARTS: usize = 1_000;
const MAX_STONES: u64 = 10_000;

pub(crate) struct Contest {
    /// All different.
    names: Vec<String>,
    seed: u64,
    starts: Vec<Vec<u64>>,
}

/// How two entries did against each other.
#[cfg_attr(feature = "web", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Result {
    pair: [usize; 2],
    scores: [Score; 2],
}

impl Contest {
    /// Draws the starts: heaps of 1 to `max` stones, all different while there are enough.
    pub(crate) fn new(
        names: Vec<String>,
        seed: u64,
        empty: &Position,
        max: u64,
        starts: usize,
    ) -> game::Result<Self> {
        let heaps = empty.heaps().len();
        if names.len() > MAX_ENTRIES
            || starts > MAX_STARTS
            || max.saturating_mul(heaps as u64) > MAX_STONES
        {
            return Err(game::Error::ContestTooLarge {
                entries: MAX_ENTRIES,
                starts: MAX_STARTS,
                stones: MAX_STONES,
            });
        }
        let (max, mut random) = (max.max(1), Random::new(seed));
        let possible = max.saturating_pow(heaps as u32);
        let mut seen = HashSet::new();
        let drawn = std::iter::repeat_with(|| {
            (0..heaps).map(|_| 1 + random.below(max.into()) as u64).collect::<Vec<_>>()
        });
        let starts = drawn
            .filter(|start| seen.len() as u64 >= possible || seen.insert(start.clone()))
            .take(starts)
            .collect();
        Ok(Self { names, seed, starts })
    }

    pub(crate) fn pairs(&self) -> Vec<[usize; 2]> {
        (0..self.names.len())
            .flat_map(|second| (0..second).map(move |first| [first, second]))
            .collect()
    }

    /// Plays every start from both sides. `players` are the pair's, or why each could not be loaded.
    pub(crate) fn play_match(
        &self,
        rules: &Rules,
        pair: [usize; 2],
        players: [std::result::Result<&Player, &Error>; 2],
        context: &dyn Context,
    ) -> game::Result<Result> {
        self.watch_match(rules, pair, players, context, |_, _, _| {})
    }

    /// Plays a match, and tells `watch` of each game: its two entries in the order that they move,
    /// its start, and its record unless one of them was out before it began.
    pub(crate) fn watch_match(
        &self,
        rules: &Rules,
        pair: [usize; 2],
        players: [std::result::Result<&Player, &Error>; 2],
        context: &dyn Context,
        mut watch: impl FnMut([usize; 2], &Position, Option<Record>),
    ) -> game::Result<Result> {
        let mut sides = players.map(|player| Side {
            player: player.ok(),
            score: Score { reason: player.err().map(Error::one_line), ..Score::default() },
        });
        // By name, so that the order of the entries changes nothing.
        let first_by_name = usize::from(self.names[pair[0]] > self.names[pair[1]]);
        for (index, start) in self.starts.iter().enumerate() {
            for first in [first_by_name, 1 - first_by_name] {
                let (entries, start) = ([pair[first], pair[1 - first]], rules.position(start)?);
                let [one, other] = &mut sides;
                let in_order = if first == 0 { [one, other] } else { [other, one] };
                let record = play_game(in_order, &start, self.seed_of(entries, index), context)?;
                watch(entries, &start, record);
            }
        }
        Ok(Result { pair, scores: sides.map(|side| side.score) })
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

/// One entry during a match.
struct Side<'a> {
    /// `None` once it is out. Whoever runs out of budget forfeits the rest of the match, so that an
    /// endless loop is waited for only once.
    player: Option<&'a Player>,
    score: Score,
}

impl Side<'_> {
    fn forfeit(&mut self, position: &Position, reason: &str, is_over_budget: bool) {
        let at = position.to_string();
        self.score.forfeits += 1;
        self.score.reason.get_or_insert_with(|| {
            if reason.contains(&at) { reason.to_owned() } else { format!("{at}: {reason}") }
        });
        self.player = self.player.filter(|_| !is_over_budget);
    }

    /// The opponent has forfeited before any move. The game goes to this side only if it can move
    /// itself, so that two broken entries do not feed on each other.
    fn walk_over(&mut self, start: &Position, seed: u64) {
        match self.player.map(|player| player.seat(seed).answer(start)) {
            Some(Ok(_)) => self.score.wins += 1,
            Some(Err(error)) => {
                self.forfeit(start, &error.one_line(), error.kind() == ErrorKind::Limit)
            }
            None => self.score.forfeits += 1,
        }
    }
}

fn play_game(
    mut sides: [&mut Side<'_>; 2],
    start: &Position,
    seed: u64,
    context: &dyn Context,
) -> game::Result<Option<Record>> {
    context.work(1)?;
    sides.iter_mut().for_each(|side| side.score.games += 1);
    // Other rules may leave no move at the start. Then only the side decides.
    if start.is_over(context)? {
        let winner = &mut sides[usize::from(!start.rules().is_misere())];
        winner.score.wins += u64::from(winner.player.is_some());
        return Ok(None);
    }
    start.is_losing(context)?;
    let (Some(first), Some(second)) = (sides[0].player, sides[1].player) else {
        sides.iter_mut().for_each(|side| side.walk_over(start, seed));
        return Ok(None);
    };
    let record = play([first, second], start, seed, context)?;
    let winner = usize::from(record.winner() != Some(1));
    if let Some(reason) = &record.forfeit {
        sides[1 - winner].forfeit(record.last_position(), reason, record.is_over_budget);
    }
    if record.review.turns.is_empty() {
        sides[winner].walk_over(start, seed);
    } else {
        sides[winner].score.wins += 1;
    }
    Ok(Some(record))
}
