//! The number of stones in a heap, as the Nim primitives see it.

use std::fmt::Display;

use super::Error;

/// The most stones in one heap: the largest integer that a script can hold.
pub(crate) const MAX_STONES: u64 = i64::MAX.unsigned_abs();

/// A natural number whose arithmetic and comparisons can fail.
///
/// The primitives in `game::nim` use nothing else, so they run unchanged on a number that
/// stands for every value at once, and a proof about them is a proof about the real code.
pub(crate) trait Heap: Clone + Display {
    type Error: From<Error>;

    fn of(stones: u64) -> Self;
    fn plus(&self, other: &Self) -> Result<Self, Self::Error>;
    /// The caller has made sure that `other` is no larger.
    fn minus(&self, other: &Self) -> Result<Self, Self::Error>;
    fn xor(&self, other: &Self) -> Result<Self, Self::Error>;
    fn is_less(&self, other: &Self) -> Result<bool, Self::Error>;
    fn is_equal(&self, other: &Self) -> Result<bool, Self::Error>;
    fn is_odd(&self) -> Result<bool, Self::Error>;

    fn is(&self, stones: u64) -> Result<bool, Self::Error> {
        self.is_equal(&Self::of(stones))
    }
}

impl Heap for u64 {
    type Error = Error;

    fn of(stones: u64) -> Self {
        stones
    }

    fn plus(&self, other: &Self) -> Result<Self, Error> {
        self.checked_add(*other).filter(|&sum| sum <= MAX_STONES).ok_or(Error::TotalTooLarge)
    }

    fn minus(&self, other: &Self) -> Result<Self, Error> {
        Ok(self - other)
    }

    fn xor(&self, other: &Self) -> Result<Self, Error> {
        Ok(self ^ other)
    }

    fn is_less(&self, other: &Self) -> Result<bool, Error> {
        Ok(self < other)
    }

    fn is_equal(&self, other: &Self) -> Result<bool, Error> {
        Ok(self == other)
    }

    fn is_odd(&self) -> Result<bool, Error> {
        Ok(self % 2 == 1)
    }
}
