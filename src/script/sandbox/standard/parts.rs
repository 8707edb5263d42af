//! Functions that only read, in place of rhai's, which refuse a constant.

use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic};

use super::{Registry, argument, takes, target};

pub(super) fn register(registry: &mut Registry<'_>) {
    registry.reading("get", takes![Array, i64], |_, _, args| {
        let index = argument(args[1]);
        let items = target::<Array>(args[0]);
        Ok(place_in(items.len(), index).map(|place| items[place].clone()).unwrap_or_default())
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

/// Up to `len` items.
fn part(array: &mut Dynamic, start: i64, len: i64) -> Array {
    let items = target::<Array>(array);
    items.iter().skip(offset(items.len(), start)).take(size(len.max(0))).cloned().collect()
}

/// Where an index points, if inside the list. A negative one counts from the end.
pub(super) fn place_in(len: usize, index: i64) -> Option<usize> {
    let place = if index < 0 { len.checked_sub(size(index))? } else { size(index) };
    (place < len).then_some(place)
}

/// How many items come before this index. A negative one counts from the end.
pub(super) fn offset(len: usize, index: i64) -> usize {
    if index < 0 { len.saturating_sub(size(index)) } else { size(index) }
}

fn size(number: i64) -> usize {
    usize::try_from(number.unsigned_abs()).unwrap_or(usize::MAX)
}
