//! A number or a position as a map's key. It stands for its text, so `m[(1,2)]` is `m["(1,2)"]`.

use std::any::TypeId;

use rhai::{Array, Dynamic, Map};

use super::{Registry, takes, target};
use crate::game::Position;
use crate::script::sandbox::types;
use crate::script::syntax::KEY;

/// What rhai counts for the call of `KEY` on a variable, which no budget should feel.
pub(crate) const KEY_OPERATIONS: u64 = 6;

pub(super) fn register(registry: &mut Registry<'_>) {
    let guard = std::rc::Rc::clone(&registry.runtime.guard);
    registry.module.set_native_fn(KEY, move |_: &mut Array, index: i64| {
        guard.forgive(KEY_OPERATIONS);
        Ok(index)
    });
    let guard = std::rc::Rc::clone(&registry.runtime.guard);
    registry.module.set_native_fn(KEY, move |_: &mut Position, index: i64| {
        guard.forgive(KEY_OPERATIONS);
        Ok(index)
    });
    registry.reading(KEY, takes![Dynamic, Dynamic], |runtime, _, args| {
        runtime.guard.forgive(KEY_OPERATIONS);
        let text = args[0].is_map().then(|| key(args[1])).flatten();
        Ok(text.map_or_else(|| args[1].take(), Dynamic::from))
    });
    for kind in [TypeId::of::<i64>(), TypeId::of::<Position>()] {
        let types = [TypeId::of::<Map>(), kind, TypeId::of::<Dynamic>()];
        let key = |value: &Dynamic| key(value).expect("registered for numbers and positions");
        registry.reading("contains", &types[..2], move |_, _, args| {
            let key = key(args[1]);
            Ok(target::<Map>(args[0]).contains_key(&*key).into())
        });
        registry.reading("get", &types[..2], move |_, _, args| {
            let key = key(args[1]);
            Ok(target::<Map>(args[0]).get(&*key).cloned().unwrap_or_default())
        });
        registry.changing("remove", &types[..2], move |_, _, args| {
            let key = key(args[1]);
            Ok(target::<Map>(args[0]).remove(&*key).unwrap_or_default())
        });
        registry.changing("set", &types, move |_, _, args| {
            let (key, value) = (key(args[1]), args[2].take());
            target::<Map>(args[0]).insert(key.into(), value);
            Ok(Dynamic::UNIT)
        });
    }
}

fn key(value: &Dynamic) -> Option<String> {
    let number = value.as_int().ok().map(|number| number.to_string());
    number.or_else(|| types::get::<Position>(value).map(|position| position.to_string()))
}
