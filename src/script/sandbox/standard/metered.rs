//! For a contest entry: those of rhai's functions whose work grows with their data, so that the meter
//! sees each call.

use std::any::TypeId;
use std::rc::Rc;

use rhai::packages::{BasicArrayPackage, BasicMapPackage, MoreStringPackage, Package};
use rhai::{Array, Caches, Engine, EvalContext, FnPtr, ImmutableString, Map, Module, Scope};

use super::Registry;
use crate::script::sandbox::meter::MOVING;
use crate::script::syntax::changes_receiver;

/// These go through a whole text, as do all that change one.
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
    if first == TypeId::of::<Array>() {
        MOVING.contains(&name).then_some(false)
    } else if first == TypeId::of::<Map>() {
        (name == "values").then_some(true)
    } else if first == TypeId::of::<ImmutableString>() && READING_TEXT.contains(&name) {
        Some(true)
    } else {
        // Adding to the end of a text is no more work for a long one.
        let changes_text = first == TypeId::of::<ImmutableString>() && changes_receiver(name);
        (changes_text && name != "append").then_some(false)
    }
}
