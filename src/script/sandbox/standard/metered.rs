//! For a contest entry: those of rhai's functions whose work grows with their data, so that the meter
//! sees each call.

use std::any::TypeId;
use std::rc::Rc;

use rhai::packages::{BasicArrayPackage, BasicMapPackage, MoreStringPackage, Package};
use rhai::{
    Array, Caches, Dynamic, Engine, EvalContext, FnPtr, ImmutableString, Map, Module,
    NativeCallContext, Scope,
};

use super::{Registry, argument, takes, target};
use crate::script::sandbox::Outcome;
use crate::script::sandbox::meter::MOVING;
use crate::script::sandbox::runtime::Runtime;

const READING_TEXT: [&str; 11] = [
    "contains",
    "ends_with",
    "get",
    "get$len",
    "index_of",
    "len",
    "split",
    "starts_with",
    "sub_string",
    "to_lower",
    "to_upper",
];
const CHANGING_TEXT: [&str; 8] =
    ["crop", "make_lower", "make_upper", "pop", "remove", "set", "trim", "truncate"];

/// Rhai does not give its functions out, so each call is passed on to an engine that has only those.
pub(super) fn register(registry: &mut Registry<'_>) {
    let originals = Rc::new(originals());
    let signature = |info: rhai::FuncInfo<'_>| {
        Some((info.metadata.name.to_string(), info.metadata.param_types.to_vec()))
    };
    for (name, types) in originals.collect_fn_metadata(None, signature, true) {
        let Some(is_pure) = purity(&name, &types) else { continue };
        let (engine, original) = (Rc::clone(&originals), name.clone());
        registry.add(&name, &types, is_pure, move |_, _, args| {
            let (global, caches) = (&mut engine.new_global_runtime_state(), &mut Caches::new());
            EvalContext::new(&engine, global, caches, &mut Scope::new(), None)
                .call_fn_raw(&original, true, true, args)
        });
    }
    for name in ["drain", "retain"] {
        registry.changing(name, takes![Array, FnPtr], move |runtime, context, args| {
            take_out(name, runtime, context, args)
        });
    }
}

fn originals() -> Engine {
    let (mut engine, mut module) = (Engine::new_raw(), Module::new());
    BasicArrayPackage::init(&mut module);
    BasicMapPackage::init(&mut module);
    MoreStringPackage::init(&mut module);
    module.register_lazy_functions();
    engine.register_global_module(module.into());
    engine
}

/// Whether the function leaves its first argument as it is, if it is one to meter. One that calls
/// back cannot be passed on.
fn purity(name: &str, types: &[TypeId]) -> Option<bool> {
    let first = *types.first().filter(|_| !types.contains(&TypeId::of::<FnPtr>()))?;
    let (reading, changing): (&[&str], &[&str]) = if first == TypeId::of::<Array>() {
        (&[], &MOVING)
    } else if first == TypeId::of::<Map>() {
        (&["keys", "values"], &[])
    } else if first == TypeId::of::<ImmutableString>() {
        (&READING_TEXT, &CHANGING_TEXT)
    } else {
        return None;
    };
    (reading.contains(&name) || changing.contains(&name)).then(|| reading.contains(&name))
}

/// As in rhai, each item that goes moves all the later ones.
fn take_out(
    name: &str,
    runtime: &Runtime,
    context: &NativeCallContext<'_>,
    args: &mut [&mut Dynamic],
) -> Outcome {
    let test: FnPtr = argument(args[1]);
    let mut items = target::<Array>(args[0]);
    let mut taken = Array::new();
    for index in 0..items.len() {
        let place = index - taken.len();
        let (item, extra) = (Some(&mut items[place]), [(index as i64).into()]);
        let answer = test.call_raw_with_extra_args(name, context, item, [], extra, Some(0))?;
        if answer.as_bool().unwrap_or(false) == (name == "drain") {
            runtime.meter.pay_for_moving(items.len() - place, runtime)?;
            taken.push(items.remove(place));
        }
    }
    Ok(taken.into())
}
