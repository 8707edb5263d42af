//! Functions that only read, in place of rhai's, which refuse a constant.

use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic};

use super::{Registry, argument, takes, target};

pub(super) fn register(registry: &mut Registry<'_>) {
    registry.reading("get", takes![Array, i64], |_, _, args| {
        let index = argument(args[1]);
        Ok(part(args[0], index, 1).pop().unwrap_or_default())
    });
    registry.reading("extract", takes![Array, i64], |_, _, args| {
        let start = argument(args[1]);
        Ok(part(args[0], start, i64::MAX).into())
    });
    registry.reading("extract", takes![Array, i64, i64], |_, _, args| {
        let (start, len) = (argument(args[1]), argument(args[2]));
        Ok(part(args[0], start, len).into())
    });
    registry.reading("extract", takes![Array, Range<i64>], |_, _, args| {
        let range: Range<i64> = argument(args[1]);
        let start = range.start.max(0);
        Ok(part(args[0], start, range.end.max(start) - start).into())
    });
    registry.reading("extract", takes![Array, RangeInclusive<i64>], |_, _, args| {
        let range: RangeInclusive<i64> = argument(args[1]);
        let start = (*range.start()).max(0);
        Ok(part(args[0], start, ((*range.end()).max(start) - start).saturating_add(1)).into())
    });
    registry.reading("contains", takes![Range<i64>, i64], |_, _, args| {
        Ok(argument::<Range<i64>>(args[0]).contains(&argument::<i64>(args[1])).into())
    });
    registry.reading("contains", takes![RangeInclusive<i64>, i64], |_, _, args| {
        Ok(argument::<RangeInclusive<i64>>(args[0]).contains(&argument::<i64>(args[1])).into())
    });
}

/// Up to `len` items. A negative start counts from the end.
fn part(array: &mut Dynamic, start: i64, len: i64) -> Array {
    let items = target::<Array>(array);
    let size = |number: u64| usize::try_from(number).unwrap_or(usize::MAX);
    let distance = size(start.unsigned_abs());
    let start = if start < 0 { items.len().saturating_sub(distance) } else { distance };
    items.iter().skip(start).take(size(len.max(0).unsigned_abs())).cloned().collect()
}
