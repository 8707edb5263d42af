//! The numbers of a range, so that it can stand for their array without making it.

use std::ops::{Range, RangeInclusive};

use rhai::Dynamic;

use super::stepping::Stepping;
use crate::script::sandbox::types;

/// The numbers of a range of any kind.
#[derive(Clone, Copy)]
pub(crate) struct Numbers {
    first: i128,
    step: i128,
    count: i128,
}

impl Numbers {
    pub(crate) fn of(value: &Dynamic) -> Option<Self> {
        if let Some(range) = types::get::<Range<i64>>(value) {
            Some(Self::before(range.end.into(), range.start, 1))
        } else if let Some(range) = types::get::<RangeInclusive<i64>>(value) {
            Some(Self::before(i128::from(*range.end()) + 1, *range.start(), 1))
        } else {
            let Stepping { next, end, step } = types::get(value)?;
            Some(Self::before(end.into(), next, step))
        }
    }

    fn before(end: i128, first: i64, step: i64) -> Self {
        let (first, step) = (i128::from(first), i128::from(step));
        let distance = ((end - first) * step.signum()).max(0);
        Self { first, step, count: (distance + step.abs() - 1) / step.abs() }
    }

    fn at(self, index: i128) -> i128 {
        self.first + index * self.step
    }

    pub(super) fn each(self) -> impl Iterator<Item = i64> {
        (0..self.count).map(move |index| self.at(index) as i64)
    }

    /// `None` if it is too large.
    pub(crate) fn sum(self) -> Option<i64> {
        let twice = self.count.checked_mul(self.first + self.at(self.count - 1))?;
        i64::try_from(twice / 2).ok()
    }
}
