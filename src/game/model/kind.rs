//! The kinds of rules, and what each can do.
//!
//! Other code asks for these facts, and never for the kind. A new kind therefore says here what it can
//! do, and the prover, the boards and the pictures follow.

use super::{Own, OwnRules, Rules};

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Any number of stones from one heap.
    Nim,
    AtMost(u64),
    /// The numbers that may be taken, ascending.
    Subtraction(Vec<u64>),
    /// Digit `k` says what taking `k` stones may leave: 1 for nothing, 2 for a heap, 4 for two.
    Octal(Vec<u8>),
    /// Any number from one of two heaps, or the same number from both.
    Wythoff,
    /// Any numbers from up to this many heaps.
    Moore(usize),
    /// A student's rules for one heap.
    OwnHeap(Own),
    /// A student's rules for a whole position.
    Own(Own),
    /// The rules for each heap. They are for one heap, and the last move wins in them.
    SideBySide(Vec<Rules>),
}

/// What can be said of a game without looking at a position.
pub(in crate::game) struct Facts<'a> {
    /// The prover trusts this to describe every move. With no pattern and no student's function, it
    /// proves nothing of large heaps, and `solve` gives a guess.
    pub(in crate::game) pattern: Option<Pattern<'a>>,
    /// The rules, if a student wrote them.
    pub(in crate::game) own: Option<&'a dyn OwnRules>,
    /// The most heaps that one move changes.
    pub(in crate::game) most_heaps: usize,
    /// Whether the order of the heaps matters, and empty heaps do.
    pub(in crate::game) minds_order: bool,
    /// The number of heaps, if the game has just one.
    pub(in crate::game) fixed_heaps: Option<usize>,
}

/// The moves of a game, said in a way that holds for heaps of any size.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pattern<'a> {
    /// Take any numbers of stones from up to this many heaps.
    AnyFrom(usize),
    /// Take 1 to this many stones from one heap.
    UpTo(u64),
    /// Take one of these numbers, which are ascending, from one heap.
    OneOf(&'a [u64]),
    /// Take any number from one of two heaps, or the same number from both.
    AnyOrAlike,
    /// Digit `k` says what taking `k` stones from one heap may leave.
    Octal(&'a [u8]),
    /// Move in one heap, by that heap's own rules.
    Parts(&'a [Rules]),
}

impl Kind {
    pub(in crate::game) fn facts(&self) -> Facts<'_> {
        let one_heap = |pattern| Facts {
            pattern,
            own: None,
            most_heaps: 1,
            minds_order: false,
            fixed_heaps: None,
        };
        let whole_position =
            |pattern| Facts { most_heaps: usize::MAX, minds_order: true, ..one_heap(pattern) };
        match self {
            Self::Nim => one_heap(Some(Pattern::AnyFrom(1))),
            Self::AtMost(most) => one_heap(Some(Pattern::UpTo(*most))),
            Self::Subtraction(takes) => one_heap(Some(Pattern::OneOf(takes))),
            Self::Octal(digits) => one_heap(Some(Pattern::Octal(digits))),
            Self::Wythoff => {
                Facts { most_heaps: 2, fixed_heaps: Some(2), ..one_heap(Some(Pattern::AnyOrAlike)) }
            }
            Self::Moore(most) => {
                Facts { most_heaps: *most, ..one_heap(Some(Pattern::AnyFrom(*most))) }
            }
            Self::OwnHeap(own) => Facts { own: Some(&*own.0), ..one_heap(None) },
            Self::Own(own) => Facts { own: Some(&*own.0), ..whole_position(None) },
            Self::SideBySide(parts) => Facts {
                fixed_heaps: Some(parts.len()),
                ..whole_position(Some(Pattern::Parts(parts)))
            },
        }
    }

    /// The rules, if a student wrote them.
    pub(crate) fn own(&self) -> Option<&dyn OwnRules> {
        self.facts().own
    }

    /// Whether a student wrote no part of the rules.
    pub(crate) fn is_built_in(&self) -> bool {
        match self.facts().pattern {
            Some(Pattern::Parts(parts)) => parts.iter().all(|part| part.kind().is_built_in()),
            _ => self.own().is_none(),
        }
    }
}

impl Rules {
    pub(crate) fn pattern(&self) -> Option<Pattern<'_>> {
        self.kind().facts().pattern
    }

    /// The most heaps that one move changes.
    pub(crate) fn most_heaps(&self) -> usize {
        self.kind().facts().most_heaps
    }

    /// Whether the order of the heaps matters, and empty heaps do.
    pub(crate) fn minds_order(&self) -> bool {
        self.kind().facts().minds_order
    }

    /// Whether an empty heap is more than no heap at all.
    pub(crate) fn minds_empty_heaps(&self) -> bool {
        self.minds_order() || self.kind().own().is_some_and(OwnRules::may_move_from_zero)
    }

    /// The number of heaps, if the game has just one.
    pub(crate) fn fixed_heaps(&self) -> Option<usize> {
        self.kind().facts().fixed_heaps
    }

    /// Whether a move takes any number from one heap, as in Nim and misère Nim.
    pub(crate) fn has_nim_moves(&self) -> bool {
        self.pattern() == Some(Pattern::AnyFrom(1))
    }

    /// Whether what a move may take from a heap is every number from 1 up to some limit.
    pub(crate) fn takes_a_range(&self) -> bool {
        self.pattern().is_some_and(|pattern| match pattern {
            Pattern::AnyFrom(_) | Pattern::UpTo(_) | Pattern::AnyOrAlike => true,
            Pattern::OneOf(_) | Pattern::Octal(_) | Pattern::Parts(_) => false,
        })
    }

    /// Whether a move takes stones from heaps in a way that does not depend on what it leaves.
    pub(crate) fn only_subtracts(&self) -> bool {
        self.takes_a_range() || matches!(self.pattern(), Some(Pattern::OneOf(_)))
    }

    /// The fewest stones that a move takes, under rules that only subtract.
    pub(crate) fn least_take(&self) -> u64 {
        match self.pattern() {
            Some(Pattern::OneOf(takes)) => takes[0],
            _ => 1,
        }
    }

    /// Whether `best_move` is the first of the winning moves. Where a move may take any numbers from
    /// several heaps there are too many to go through, and one is built instead.
    pub(crate) fn plays_the_first_win(&self) -> bool {
        !matches!(self.pattern(), Some(Pattern::AnyFrom(2..)))
    }

    /// If the Grundy numbers of the heaps tell who wins, the rules that those numbers are of: one for each
    /// heap, or one for them all. When the last move loses, that is so only in a subtraction game.
    pub(crate) fn parts(&self) -> Option<Vec<Self>> {
        if self.is_misere() && !self.only_subtracts() {
            return None;
        }
        match self.pattern() {
            Some(Pattern::Parts(parts)) => Some(parts.to_vec()),
            _ => (self.most_heaps() == 1).then(|| vec![self.normal()]),
        }
    }
}
