//! The strategy lab: playing against a strategy, checking one, and holding a contest.

mod challenge;
mod check;
mod duel;
mod entry;
mod examinee;
mod hook;
mod player;
mod referee;
mod roster;
mod rules;
mod starts;
mod tournament;
mod unstated;

pub(crate) use challenge::Challenge;
pub(crate) use check::check;
pub(crate) use duel::{Duel, Said};
pub(crate) use entry::{Entrant, numbered};
pub(crate) use player::{Player, ReadyMade};
pub(crate) use referee::Ban;
pub(crate) use roster::Roster;
#[cfg(any(test, feature = "web"))]
pub(crate) use rules::MAKERS;
pub(crate) use rules::{RulesSource, Setup, rules_for};
#[cfg(any(test, feature = "web"))]
pub(crate) use tournament::Played;
pub(crate) use tournament::{Contest, Result as MatchResult};

/// The usual size of a check and of a contest: the most stones in a heap, and the starts.
pub(crate) const MAX: u64 = 15;
pub(crate) const STARTS: usize = 20;
