//! Symbolic values as rhai holds them. A value that does not depend on the inputs is always a real one.

use std::rc::Rc;

use rhai::{Array, Dynamic, Map};

use super::refusal::{self, cannot_follow};
use crate::game::{self, Heap, MAX_HEAPS, Position, Rules};
use crate::proof::{Limit, Number};
use crate::script::runtime::Runtime;
use crate::script::{Outcome, types};

/// A position whose heaps may be symbolic. Rhai holds one only if some heap is.
#[derive(Clone)]
pub(crate) struct Heaps {
    pub(crate) stones: Rc<[Number]>,
    pub(crate) rules: Rules,
}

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

impl Heaps {
    /// With the same limits on the number of heaps as for a real position.
    pub(super) fn under(rules: &Rules, stones: Vec<Number>) -> Outcome<Self> {
        rules.empty(stones.len())?;
        Ok(Self { stones: stones.into(), rules: rules.clone() })
    }

    /// The position with other heaps under the same rules, as rhai holds it.
    pub(super) fn with(&self, stones: Vec<Number>) -> Outcome {
        position(&self.rules, stones)
    }

    /// The position in this run. That takes a run for each value of its heaps.
    pub(super) fn real(&self) -> Outcome<Position> {
        let stones = |heap: &Number| Ok(heap.value()?.cast_unsigned());
        Ok(self.rules.position(&self.stones.iter().map(stones).collect::<Outcome<Vec<_>>>()?)?)
    }
}

pub(super) fn position(rules: &Rules, stones: Vec<Number>) -> Outcome {
    let heaps = Heaps::under(rules, stones)?;
    if heaps.stones.iter().any(|heap| heap.as_constant().is_none()) {
        return Ok(Dynamic::from(heaps));
    }
    heaps.real().map(Dynamic::from)
}

/// The heaps of a real or a symbolic position.
pub(super) fn as_heaps(value: &Dynamic) -> Option<Heaps> {
    let real = |position: Position| Heaps {
        stones: position.heaps().iter().copied().map(Number::of).collect(),
        rules: position.rules().clone(),
    };
    types::get(value).map(real).or_else(|| types::get(value))
}

/// The heaps of a position, of an array or of a single number.
pub(super) fn heaps_in(value: &Dynamic) -> Outcome<Heaps> {
    match (as_heaps(value), value.read_lock::<Array>()) {
        (Some(heaps), _) => Ok(heaps),
        (None, Some(items)) => heaps_of(items.iter()),
        (None, None) => heaps_of([value]),
    }
}

pub(super) fn heaps_of<'a>(values: impl IntoIterator<Item = &'a Dynamic>) -> Outcome<Heaps> {
    let heaps = values.into_iter().enumerate().map(|(heap, value)| stones(heap, value));
    let heaps = heaps.take(MAX_HEAPS + 1).collect::<Outcome<Vec<_>>>()?;
    Heaps::under(&Rules::default(), heaps)
}

pub(super) fn stones(heap: usize, value: &Dynamic) -> Outcome<Number> {
    let stones = number_in(value)?;
    if stones.is_negative()? { Err(game::Error::NegativeHeap { heap }.into()) } else { Ok(stones) }
}

/// The items of an array, or the heaps of a position.
pub(super) fn items(value: &Dynamic) -> Option<Outcome<Array>> {
    let heaps = || as_heaps(value).map(|heaps| heaps.stones.iter().cloned().map(number).collect());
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
    } else if let Some(heaps) = types::get::<Heaps>(value) {
        Dynamic::from(heaps.real()?)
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
