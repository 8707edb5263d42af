//! Symbolic values as rhai holds them. A value that does not depend on the inputs is always a real one.

use std::rc::Rc;

use rhai::{Array, Dynamic, Map};

use super::refusal::{self, cannot_follow};
use crate::game::{self, Heap, MAX_HEAPS, Position};
use crate::proof::{Limit, Number};
use crate::script::runtime::Runtime;
use crate::script::{Outcome, types};

/// A position with a symbolic heap.
#[derive(Clone)]
pub(crate) struct Heaps(pub(crate) Rc<[Number]>);

/// `moves(p)` for such a position. It is never written out.
#[derive(Clone)]
pub(crate) struct MoveList(pub(crate) Heaps);

/// `start..end` or `start..=end` with a symbolic end.
#[derive(Clone)]
pub(crate) struct Span<const INCLUSIVE: bool>(pub(crate) Number, pub(crate) Number);

pub(super) fn as_number(value: &Dynamic) -> Option<Number> {
    value.as_int().ok().map(Number::constant).or_else(|| types::get(value))
}

pub(super) fn number_in(value: &Dynamic) -> Outcome<Number> {
    Ok(as_number(value).ok_or_else(cannot_follow)?)
}

pub(super) fn number(number: Number) -> Outcome {
    Ok(if number.as_constant().is_some() { number.value()?.into() } else { Dynamic::from(number) })
}

pub(super) fn position(heaps: Vec<Number>) -> Outcome {
    if heaps.iter().any(|heap| heap.as_constant().is_none()) {
        return Ok(Dynamic::from(Heaps(heaps.into())));
    }
    real_position(&heaps).map(Dynamic::from)
}

fn real_position(heaps: &[Number]) -> Outcome<Position> {
    let stones = |heap: &Number| Ok(heap.value()?.cast_unsigned());
    Ok(Position::new(&heaps.iter().map(stones).collect::<Outcome<Vec<_>>>()?)?)
}

/// The heaps of a real or a symbolic position.
pub(super) fn as_heaps(value: &Dynamic) -> Option<Vec<Number>> {
    let real = |position: Position| position.heaps().iter().copied().map(Number::of).collect();
    types::get(value).map(real).or_else(|| types::get(value).map(|Heaps(heaps)| heaps.to_vec()))
}

/// The heaps of a position, of an array or of a single number.
pub(super) fn heaps_in(value: &Dynamic) -> Outcome<Vec<Number>> {
    match (as_heaps(value), value.read_lock::<Array>()) {
        (Some(heaps), _) => Ok(heaps),
        (None, Some(items)) => heaps_of(items.iter()),
        (None, None) => heaps_of([value]),
    }
}

pub(super) fn heaps_of<'a>(values: impl IntoIterator<Item = &'a Dynamic>) -> Outcome<Vec<Number>> {
    let heaps = values.into_iter().enumerate().map(|(heap, value)| stones(heap, value));
    let heaps = heaps.take(MAX_HEAPS + 1).collect::<Outcome<Vec<_>>>()?;
    // The same limits on the number of heaps as for a real position.
    Position::empty(heaps.len())?;
    Ok(heaps)
}

pub(super) fn stones(heap: usize, value: &Dynamic) -> Outcome<Number> {
    let stones = number_in(value)?;
    if stones.is_negative()? { Err(game::Error::NegativeHeap { heap }.into()) } else { Ok(stones) }
}

/// The items of an array, or the heaps of a position.
pub(super) fn items(value: &Dynamic) -> Option<Outcome<Array>> {
    let heaps = || as_heaps(value).map(|heaps| heaps.into_iter().map(number).collect());
    types::get::<Array>(value).map(Ok).or_else(heaps)
}

/// Whether the ordinary engine may be given this value: nothing in it is symbolic, or can be called.
pub(super) fn is_real(value: &Dynamic, runtime: &Runtime) -> Outcome<bool> {
    fn all_real<'a>(
        mut items: impl Iterator<Item = &'a Dynamic>,
        runtime: &Runtime,
    ) -> Outcome<bool> {
        items.try_fold(true, |all, item| Ok(all && is_real(item, runtime)?))
    }
    runtime.guard.steps(1)?;
    if let Some(array) = value.read_lock::<Array>() {
        return all_real(array.iter(), runtime);
    }
    if let Some(map) = value.read_lock::<Map>() {
        return all_real(map.values(), runtime);
    }
    let is_symbolic = value.is::<Number>()
        || value.is::<Heaps>()
        || value.is::<MoveList>()
        || value.is::<Span<false>>()
        || value.is::<Span<true>>();
    Ok(!is_symbolic && !value.is_fnptr() && !value.is_locked())
}

/// The real value that this one has in the current run. That takes a run for each value.
pub(super) fn made_real(value: &Dynamic, runtime: &Runtime) -> Outcome {
    runtime.guard.steps(1)?;
    Ok(if let Some(array) = value.read_lock::<Array>() {
        array.iter().map(|item| made_real(item, runtime)).collect::<Outcome<Array>>()?.into()
    } else if let Some(map) = value.read_lock::<Map>() {
        let entry = |(key, item): (&_, _)| Ok((Clone::clone(key), made_real(item, runtime)?));
        map.iter().map(entry).collect::<Outcome<Map>>()?.into()
    } else if let Some(number) = types::get::<Number>(value) {
        number.value()?.into()
    } else if let Some(Heaps(heaps)) = types::get(value) {
        Dynamic::from(real_position(&heaps)?)
    } else if let Some(Span::<false>(start, end)) = types::get(value) {
        (start.value()?..end.value()?).into()
    } else if let Some(Span::<true>(start, end)) = types::get(value) {
        (start.value()?..=end.value()?).into()
    } else if value.is::<MoveList>() {
        return Err(refusal::endless_moves().into());
    } else if is_real(value, runtime)? {
        value.flatten_clone()
    } else {
        return Err(cannot_follow().into());
    })
}

/// A path's witness as a script's numbers.
pub(super) fn real_inputs(witness: &[u128]) -> Outcome<Vec<i64>> {
    let inputs = witness.iter().map(|&input| i64::try_from(input)).collect::<Result<_, _>>();
    Ok(inputs.map_err(|_| refusal::fault(Limit::Overflow))?)
}
