//! The calls for which rhai finds no function: those into modules, and those with very many arguments.

use std::rc::Rc;

use rhai::{Caches, Dynamic, EvalAltResult, EvalContext, FnPtr, Map, Scope};

use crate::script::builtins::{self, Interpreter};
use crate::script::sandbox::modules::{Modules, in_sight, marked_in, state_inside};
use crate::script::sandbox::{Outcome, standard, types};
use crate::script::syntax::{function_after_dot, is_made_up, unmarked};

/// The last resort for a call. Rhai also comes here when a function that it found has failed.
pub(super) fn missing_function(
    interpreter: &Rc<Interpreter>,
    name: &str,
    arguments: &mut [&mut Dynamic],
    is_method: bool,
    mut context: EvalContext,
) -> Option<Outcome> {
    if let Some(function) = function_after_dot(name) {
        return call_after_dot(interpreter, function, arguments, &mut context);
    }
    let global = context.global_runtime_state();
    let count = arguments.len();
    if let Some(builtin) = builtins::find(name).filter(|builtin| builtin.has_arity(count)) {
        let is_registered = arguments.len() <= builtins::MOST_REGISTERED;
        return (!is_registered)
            .then(|| builtin.call(interpreter, global, rhai::Position::NONE, arguments));
    }
    // The function was not there yet when `x.name(…)` was written.
    if is_method
        && !is_made_up(name)
        && in_sight(global, name, count).next().is_some()
        && !standard::has_function(&interpreter.engine, name)
    {
        return Some(context.call_fn_raw(name, true, false, arguments));
    }
    imported_function(interpreter, name, arguments, is_method, &context).or_else(|| {
        // A module that defines `max(a, b, c)` may still call the built-in `max(a, b)`.
        let other = match unmarked(name) {
            typed if typed != name => typed.to_owned(),
            _ => marked_in(
                &context.global_runtime_state().lib,
                name,
                arguments.len() - usize::from(is_method),
            )
            .filter(|_| !standard::has_function(&interpreter.engine, name))?,
        };
        if_found(context.call_fn_raw(other, true, is_method, arguments))
    })
}

fn if_found(result: Outcome) -> Option<Outcome> {
    match result {
        Err(error) if matches!(*error, EvalAltResult::ErrorFunctionNotFound(..)) => None,
        result => Some(result),
    }
}

/// `x.score(…)`, where a script defines `score`. It means what a map `x` holds under that key, or else
/// the script's `function` with `x` as its `this` or as its first argument, or else a built-in.
fn call_after_dot(
    interpreter: &Interpreter,
    function: &str,
    arguments: &mut [&mut Dynamic],
    context: &mut EvalContext,
) -> Option<Outcome> {
    let (typed, (this, others)) = (unmarked(function), arguments.split_first_mut()?);
    let held: Option<FnPtr> = this.read_lock::<Map>().and_then(|map| types::get(map.get(typed)?));
    let global = context.global_runtime_state_mut();
    let takes = |count| {
        interpreter.runtime.finds_own_function(function, count, &interpreter.engine, global)
    };
    let (name, is_method) = match &held {
        Some(held) => (held.fn_name(), true),
        None if takes(others.len()) => (function, true),
        None if takes(others.len() + 1) => (function, false),
        None => (typed, true),
    };
    let mut curried: Vec<Dynamic> = held.iter().flat_map(FnPtr::iter_curry).cloned().collect();
    let mut all = vec![&mut **this];
    all.extend(&mut curried);
    all.extend(others.iter_mut().map(|other| &mut **other));
    // This detour would count as two more calls. Rhai puts the count back afterwards.
    global.level = global.level.saturating_sub(2);
    if_found(context.call_fn_raw(name, true, is_method, &mut all))
}

/// Calls a function that was taken from a module, or one that was imported and has no built-in's name.
fn imported_function(
    interpreter: &Interpreter,
    name: &str,
    arguments: &mut [&mut Dynamic],
    is_method: bool,
    context: &EvalContext,
) -> Option<Outcome> {
    let find = |modules: &Modules| {
        let as_method = is_method.then(|| modules.function(name, arguments.len() - 1)).flatten();
        let has_this = as_method.is_some();
        Some((as_method.or_else(|| modules.function(name, arguments.len()))?, has_this))
    };
    let (runtime, global) = (&interpreter.runtime, context.global_runtime_state());
    let ((function, inside), has_this) = find(&runtime.modules(global))
        .or_else(|| find(&*runtime.outside.imported_later(global)?))?;
    if function.name != name && standard::has_function(&interpreter.engine, name) {
        return None;
    }
    let mut global = state_inside(global, &inside);
    let (caches, scope) = (&mut Caches::new(), &mut Scope::new());
    let mut context = EvalContext::new(context.engine(), &mut global, caches, scope, None);
    Some(context.call_fn_raw(&function.name, true, has_this, arguments))
}
