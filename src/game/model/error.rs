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
    /// These rules have a fixed number of heaps.
    WrongNumberOfHeaps(Rules),
    /// These rules cannot be put side by side with others.
    NotForOneHeap(Rules),
    /// A move under the rules for this heap does not leave one heap in its place.
    SplitsBesideOthers {
        heap: usize,
    },
    MisereGrundy,
    /// The rules in hand, and those of something that was used with them.
    OtherRules([Rules; 2]),
    /// The first positions of `length` moves that lead back to where they began.
    Circle {
        start: Vec<Position>,
        length: usize,
        /// Whether it may be a circle of one heap, with the other parts of a split left out.
        may_split: bool,
    },
    RulesFailed(RulesError),
    /// Its rules say that it does not exist.
    NoSuchPosition(Position),
    /// No position that exists was found to begin from.
    NoStart {
        heaps: usize,
        max: u64,
    },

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
    /// No theorem covers a position whose largest heap is this, and no search would end.
    Hopeless {
        largest: u64,
    },
    NoPeriod {
        limit: u64,
    },
}

/// What an error says about the code that ran into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Stopped,
    /// It is wrong whatever the numbers are.
    Code,
    /// It went wrong for these numbers, which makes them a counterexample.
    Values,
    /// The same, for a heap that is not there or one too many, which is more likely a slip.
    Index,
    /// A number outgrew 64 bits, which mathematics would not mind.
    Overflow,
    /// The work is too large, which says nothing about the code or the numbers.
    Size,
}

impl Error {
    pub(crate) fn cause(&self) -> Cause {
        match self {
            Self::Stopped => Cause::Stopped,
            Self::BadOctal { .. }
            | Self::NotPlainNim(_)
            | Self::WrongNumberOfHeaps(_)
            | Self::NotForOneHeap(_)
            | Self::SplitsBesideOthers { .. }
            | Self::MisereGrundy
            | Self::OtherRules(_)
            | Self::Circle { .. }
            | Self::NoStart { .. }
            | Self::RulesFailed(_) => Cause::Code,
            Self::NoHeaps
            | Self::NegativeHeap { .. }
            | Self::MissingHeap { .. }
            | Self::NotANumber { .. }
            | Self::NotWhole { .. }
            | Self::UnclearDot { .. }
            | Self::UnclearThousands
            | Self::TakeNothing
            | Self::TakeTooMany { .. }
            | Self::GameOver
            | Self::IllegalMove { .. }
            | Self::NoSuchPosition(_)
            | Self::EmptyRecord => Cause::Values,
            Self::NoSuchHeap { .. } | Self::MoreThanThreeHeaps => Cause::Index,
            Self::TotalTooLarge | Self::HeapTooLarge { .. } => Cause::Overflow,
            Self::TooManyHeaps
            | Self::GameTooLong { .. }
            | Self::ContestTooLarge { .. }
            | Self::TooManyMoves { .. }
            | Self::TooManyPositions { .. }
            | Self::SearchTooLarge { .. }
            | Self::Hopeless { .. }
            | Self::NoPeriod { .. } => Cause::Size,
        }
    }
}

/// What went wrong inside a student's own rules, in the words of their session.
#[derive(Clone, Debug)]
pub(crate) struct RulesError {
    pub(crate) at: Position,
    pub(crate) message: String,
    pub(crate) hint: Option<String>,
    /// Whether a number or a list in the rules grew too large.
    pub(crate) is_a_limit: bool,
    /// Where in the student's code, for whoever can read it.
    pub(crate) places: Rc<dyn Any>,
}

impl PartialEq for RulesError {
    fn eq(&self, other: &Self) -> bool {
        (&self.at, &self.message) == (&other.at, &other.message)
    }
}

impl Eq for RulesError {}
