//! The functions of maps, for keys that may be numbers and positions as well as text.

use std::any::TypeId;
use std::ops::RangeInclusive;
use std::rc::Rc;

use rhai::{Array, Dynamic, EvalAltResult, ImmutableString, Map};

use super::{Registry, argument, takes, target};
use crate::game::Position;
use crate::script::sandbox::keys::slot_in;
use crate::script::sandbox::runtime::Runtime;
use crate::script::syntax::KEY;

/// What rhai counts for the call of `KEY` on a variable, which no budget should feel.
pub(crate) const KEY_OPERATIONS: u64 = 6;

pub(super) fn register(registry: &mut Registry<'_>) {
    register_indexes(registry);
    register_merges(registry);
    for kind in [TypeId::of::<i64>(), TypeId::of::<Position>(), TypeId::of::<ImmutableString>()] {
        let types = [TypeId::of::<Map>(), kind, TypeId::of::<Dynamic>()];
        registry.reading("contains", &types[..2], |runtime, _, args| {
            let key = slot(runtime, args);
            Ok(target::<Map>(args[0]).contains_key(key.as_str()).into())
        });
        registry.reading("get", &types[..2], |runtime, _, args| {
            let key = slot(runtime, args);
            Ok(target::<Map>(args[0]).get(key.as_str()).cloned().unwrap_or_default())
        });
        registry.changing("remove", &types[..2], |runtime, _, args| {
            let key = slot(runtime, args);
            let missing =
                || EvalAltResult::ErrorPropertyNotFound(key.to_string(), rhai::Position::NONE);
            Ok(target::<Map>(args[0]).remove(key.as_str()).ok_or_else(missing)?)
        });
        registry.changing("set", &types, |runtime, _, args| {
            let (key, value) = (slot(runtime, args), args[2].take());
            target::<Map>(args[0]).insert(key.into(), value);
            Ok(Dynamic::UNIT)
        });
    }
    registry.reading("keys", takes![Map], |runtime, _, args| {
        Ok(target::<Map>(args[0])
            .keys()
            .map(|key| runtime.keys.typed(key))
            .collect::<Array>()
            .into())
    });
}

/// `KEY` gives rhai the index that it wants. Arrays and positions have a quicker way.
fn register_indexes(registry: &mut Registry<'_>) {
    let guard = Rc::clone(&registry.runtime.guard);
    registry.module.set_native_fn(KEY, move |_: &mut Array, index: i64| {
        guard.forgive(KEY_OPERATIONS);
        Ok(index)
    });
    let guard = Rc::clone(&registry.runtime.guard);
    registry.module.set_native_fn(KEY, move |_: &mut Position, index: i64| {
        guard.forgive(KEY_OPERATIONS);
        Ok(index)
    });
    registry.reading(KEY, takes![Dynamic, Dynamic], |runtime, _, args| {
        runtime.guard.forgive(KEY_OPERATIONS);
        if let Ok(text) = args[0].as_immutable_string_ref() {
            return Ok(index_of_text(&text, args[1]));
        }
        let is_a_key = args[0].is_map() && (args[1].is_int() || args[1].is::<Position>());
        Ok(if is_a_key { slot(runtime, args).into() } else { args[1].take() })
    });
}

/// Rhai would set the wrong letter for `text[-1] = c`, and find nothing in `text[1..=1]`.
fn index_of_text(text: &str, index: &Dynamic) -> Dynamic {
    if let Ok(place @ ..0) = index.as_int() {
        let from_the_start = place + text.chars().count() as i64;
        return if from_the_start < 0 { place } else { from_the_start }.into();
    }
    match index.read_lock::<RangeInclusive<i64>>().map(|range| (*range.start(), *range.end())) {
        Some((start, -1)) => (start..i64::MAX).into(),
        Some((start, end)) => (start..end.saturating_add(1)).into(),
        None => index.clone(),
    }
}

/// The text under which the map in `args[0]` has the key in `args[1]`, or would have it.
fn slot(runtime: &Runtime, args: &mut [&mut Dynamic]) -> ImmutableString {
    match runtime.keys.stored(args[1]) {
        Some(stored) => slot_in(&target::<Map>(args[0]), &stored).into(),
        None => argument(args[1]),
    }
}

fn register_merges(registry: &mut Registry<'_>) {
    for (name, replaces) in [("mixin", true), ("+=", true), ("fill_with", false)] {
        registry.changing(name, takes![Map, Map], move |_, _, args| {
            let more = args[1].take().cast();
            merge(&mut target::<Map>(args[0]), more, replaces);
            Ok(Dynamic::UNIT)
        });
    }
    registry.module.set_native_fn("+", |mut map: Map, more: Map| {
        merge(&mut map, more, true);
        Ok(map)
    });
}

fn merge(map: &mut Map, more: Map, replaces: bool) {
    for (key, value) in more {
        let key: rhai::Identifier = slot_in(map, &key).into();
        if replaces || !map.contains_key(&key) {
            map.insert(key, value);
        }
    }
}
