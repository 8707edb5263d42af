//! The two ways to write a number with the digits 0 and 1.

/// The most digits in a number.
pub(super) const MAX_PLACES: usize = 128;

const FIBONACCI_PLACES: [u128; MAX_PLACES] = {
    let mut places = [1; MAX_PLACES];
    places[1] = 2;
    let mut index = 2;
    while index < MAX_PLACES {
        places[index] = places[index - 1] + places[index - 2];
        index += 1;
    }
    places
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Digits {
    #[default]
    Binary,
    /// The places are 1, 2, 3, 5, 8, …, and no two 1s stand together. An automaton takes a 1 that
    /// follows a 1 for a 0. So every string stands for a number, and "not" needs no special care.
    Fibonacci,
}

impl Digits {
    /// What a 1 at this index is worth.
    pub(crate) fn place(self, index: usize) -> u128 {
        match self {
            Self::Binary => 1 << index,
            Self::Fibonacci => FIBONACCI_PLACES[index],
        }
    }

    /// The digits of `value` as bits, unless they are too many.
    pub(crate) fn spell(self, value: u128) -> Option<u128> {
        if self == Self::Binary {
            return Some(value);
        }
        let length = FIBONACCI_PLACES.partition_point(|&place| place <= value);
        let (mut bits, mut rest) = (0, value);
        for index in (0..length).rev() {
            if FIBONACCI_PLACES[index] <= rest {
                rest -= FIBONACCI_PLACES[index];
                bits |= 1 << index;
            }
        }
        (length < MAX_PLACES).then_some(bits)
    }

    /// The digits of a column that rule out a 1 in the next.
    pub(in crate::proof) fn blocked_after(self, column: usize) -> usize {
        match self {
            Self::Binary => 0,
            Self::Fibonacci => column,
        }
    }
}
