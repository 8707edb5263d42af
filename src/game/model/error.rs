//! Everything that can go wrong in a game. `view` puts these into words.

use std::any::Any;
use std::rc::Rc;

use super::{Position, Rules};

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Heaps are numbered from 0 here.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Error {
    /// The [`Context`](super::Context) ended the work, and knows why.
    Stopped,

    NoHeaps,
    TooManyHeaps,
    NegativeHeap {
        heap: usize,
    },
    HeapTooLarge {
        text: String,
    },
    TotalTooLarge,
    MissingHeap {
        heap: usize,
    },
    NotANumber {
        text: String,
    },
    NotWhole {
        text: String,
    },
    /// `1.5` could be a fraction or two heaps.
    UnclearDot {
        text: String,
    },
    /// `1,000` could be a thousand or two heaps.
    UnclearThousands,

    NoSuchHeap {
        heaps: usize,
    },
    TakeNothing,
    TakeTooMany {
        heap: usize,
        stones: String,
    },
    GameOver,
    MoreThanThreeHeaps,
    IllegalMove {
        from: Position,
        to: Position,
    },
    EmptyRecord,

    BadOctal {
        text: String,
    },
    NotPlainNim(Rules),
    NotTwoHeaps,
    MisereGrundy,
    /// The rules in hand, and those of something that was used with them.
    OtherRules([Rules; 2]),
    /// The first positions of `length` moves that lead back to where they began.
    Circle {
        start: Vec<Position>,
        length: usize,
    },
    RulesFailed(Mishap),

    GameTooLong {
        limit: u64,
    },
    ContestTooLarge {
        entries: usize,
        starts: usize,
        stones: u64,
    },
    TooManyMoves {
        limit: u64,
    },
    TooManyPositions {
        limit: u64,
    },
    SearchTooLarge {
        limit: u64,
    },
    NoPeriod {
        limit: u64,
    },
}

/// What went wrong inside a student's own rules, in the words of their session.
#[derive(Clone, Debug)]
pub(crate) struct Mishap {
    pub(crate) at: Position,
    pub(crate) message: String,
    pub(crate) hint: Option<String>,
    /// Where in the student's code, for whoever can read it.
    pub(crate) places: Rc<dyn Any>,
}

impl PartialEq for Mishap {
    fn eq(&self, other: &Self) -> bool {
        (&self.at, &self.message) == (&other.at, &other.message)
    }
}

impl Eq for Mishap {}
