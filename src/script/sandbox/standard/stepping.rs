//! `range` with a step. Rhai's own silently drops a number when the one after it would overflow.

use std::fmt;
use std::ops::Range;

use rhai::{Dynamic, EvalAltResult, Position};

use super::{Registry, argument, takes};
use crate::script::sandbox::Outcome;

/// The numbers that are still to come.
#[derive(Clone)]
pub(crate) struct Stepping {
    pub(crate) next: i64,
    pub(crate) end: i64,
    /// It is not 0.
    pub(crate) step: i64,
}

impl Iterator for Stepping {
    type Item = i64;

    fn next(&mut self) -> Option<i64> {
        let number = self.next;
        self.next = number.saturating_add(self.step);
        let is_before_end = if self.step > 0 { number < self.end } else { number > self.end };
        is_before_end.then_some(number)
    }
}

impl fmt::Display for Stepping {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "range({}, {}, {})", self.next, self.end, self.step)
    }
}

pub(super) fn register(registry: &mut Registry<'_>) {
    registry.module.set_iterator::<Stepping>();
    registry.reading("range", takes![i64, i64, i64], |_, _, args| {
        stepping(argument(args[0]), argument(args[1]), argument(args[2]))
    });
    registry.reading("range", takes![Range<i64>, i64], |_, _, args| {
        let range: Range<i64> = argument(args[0]);
        stepping(range.start, range.end, argument(args[1]))
    });
}

fn stepping(start: i64, end: i64, step: i64) -> Outcome {
    if step == 0 {
        // As rhai says it for decimals, so that one explanation serves both.
        let message = "step value cannot be zero".to_owned();
        return Err(EvalAltResult::ErrorArithmetic(message, Position::NONE).into());
    }
    Ok(Dynamic::from(Stepping { next: start, end, step }))
}
