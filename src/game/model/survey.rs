//! What a plain search found out about the smallest positions of a game.

use super::Error;

/// What a survey finds out about each position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Topic {
    /// The value is 0 if the player to move loses, and otherwise 1.
    Winner,
    Grundy,
}

/// How long a survey may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effort {
    /// A moment, which is enough for most patterns.
    Glance,
    /// About a second.
    Thorough,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Finding {
    /// The position does not exist.
    Absent,
    /// The search from here ran into an error, or into a circle.
    Unsettled,
    Value(u64),
}

/// Every position with so many heaps, up to some number of stones in all.
pub(crate) struct Survey {
    pub(crate) heaps: usize,
    /// By their stones in all, and then in dictionary order.
    pub(crate) entries: Vec<(Vec<u64>, Finding)>,
    /// The first mistake in the rules that the search ran into.
    pub(crate) mistake: Option<Error>,
}

impl Survey {
    /// The most stones in all that a position has, unless not even the smallest could be searched.
    pub(crate) fn reach(&self) -> Option<u64> {
        self.entries.last().map(|(heaps, _)| heaps.iter().sum())
    }

    /// Where a position is among the entries.
    pub(crate) fn place_of(&self, heaps: &[u64]) -> Option<usize> {
        let wanted = (heaps.iter().sum::<u64>(), heaps);
        self.entries
            .binary_search_by(|(other, _)| (other.iter().sum(), &other[..]).cmp(&wanted))
            .ok()
    }

    /// The value of each position in turn, as far as the first that has none.
    pub(crate) fn first_values(&self) -> Vec<u64> {
        let value = |(_, finding): &(_, Finding)| match finding {
            Finding::Value(value) => Some(*value),
            Finding::Absent | Finding::Unsettled => None,
        };
        self.entries.iter().map_while(value).collect()
    }
}
