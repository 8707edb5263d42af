//! The strategy lab: playing against a strategy, checking one, and holding a contest.

mod challenge;
mod check;
mod duel;
mod entry;
mod player;
mod referee;
mod rules;
mod tournament;

pub(crate) use challenge::Challenge;
pub(crate) use check::check;
pub(crate) use duel::{Duel, Said};
pub(crate) use entry::{Entrant, numbered};
pub(crate) use player::{Player, ReadyMade};
pub(crate) use referee::{Ban, MAX_LEVELS, MAX_OPERATIONS, Referee, play};
pub(crate) use rules::{Setup, rules_for, usual_heaps, usual_start};
pub(crate) use tournament::{Contest, Result as MatchResult};

/// The usual size of a check and of a contest: the most stones in a heap, and the starts.
pub(crate) const MAX: u64 = 15;
pub(crate) const STARTS: usize = 20;
