//! The helpers that rewritten code calls; see `syntax::rewrite`.

use rhai::{Array, Dynamic, FnPtr, ImmutableString, Map};

use super::{Registry, argument, takes};
use crate::game::Position;
use crate::script::fault::{Blame, Fault};
use crate::script::runtime::Runtime;
use crate::script::syntax::{CALLEE, COPIED, COPY, SWITCH, TRY, TUPLE};
use crate::script::{Outcome, builtins, engine, nesting, types};
use crate::view::text;

pub(super) fn register(registry: &mut Registry<'_>) {
    registry.reading(TUPLE, takes![Array], |_, _, args| {
        let heaps = super::target::<Array>(args[0]);
        Ok(Dynamic::from(types::position_of_heaps(heaps.iter())?))
    });
    registry.reading(CALLEE, takes![Dynamic, ImmutableString], |runtime, context, args| {
        let name = argument::<ImmutableString>(args[1]);
        let libraries = &context.global_runtime_state().lib;
        if args[0].is_fnptr() {
            Ok(args[0].clone())
        } else if builtins::find(&name).is_some()
            || engine::defines(libraries, &name)
            || engine::defines(&runtime.imports.modules(), &name)
        {
            Ok(FnPtr::new(name)?.into())
        } else {
            Err(not_a_function(&name, args[0]).into())
        }
    });
    for name in [COPY, COPIED] {
        registry.module.set_native_fn(name, |number: i64| Ok(number));
        registry.reading(name, takes![Dynamic], move |runtime, _, args| {
            runtime.guard.charge_for(nesting::weight(args[0], runtime.nesting.max_depth()))?;
            Ok(if name == COPY { args[0].clone() } else { args[0].take() })
        });
    }
    registry.reading(TRY, &[], |_, _, _| Ok(Dynamic::UNIT));
    registry.reading(SWITCH, takes![(), Dynamic], |runtime, _, args| as_case(args[1], runtime));
}

fn not_a_function(name: &str, value: &Dynamic) -> Fault {
    let hint = if value.is_int() {
        text!("To multiply, write {name} * (…).", "かけ算なら {name} * (…) と書きます。")
    } else if value.is_array() || value.is::<Position>() {
        text!("To pick one item, write {name}[0].", "中身を1つ取り出すなら {name}[0] と書きます。")
    } else {
        text!("Is an operator or a ; missing after it?", "あとに記号か ; がぬけていませんか。")
    };
    let value = types::describe(value);
    let message = text!("`{name}` is {value}, not a function", "`{name}` は{value}で、関数ではありません"; value);
    Fault::new(Blame::Code, message).hint(hint)
}

/// A value as `switch` should see it. A position is its heaps. A closure matches no case, and is
/// kept from rhai, which would follow it round in circles.
fn as_case(value: &Dynamic, runtime: &Runtime) -> Outcome {
    runtime.guard.steps(4)?;
    Ok(if let Some(position) = value.read_lock::<Position>() {
        types::heaps(&position).into()
    } else if let Some(array) = value.read_lock::<Array>() {
        array.iter().map(|item| as_case(item, runtime)).collect::<Outcome<Array>>()?.into()
    } else if let Some(map) = value.read_lock::<Map>() {
        let entry = |(key, item): (&_, _)| Ok((Clone::clone(key), as_case(item, runtime)?));
        map.iter().map(entry).collect::<Outcome<Map>>()?.into()
    } else if let Some(mut function) = types::get::<FnPtr>(value) {
        function.set_curry([]);
        function.into()
    } else {
        value.flatten_clone()
    })
}
