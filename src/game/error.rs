//! Everything that can go wrong in a game. `view` puts these into words.

use super::Position;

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
}
