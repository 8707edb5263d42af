//! Functions that came after the first release give way to a script's own of the same name.
//!
//! Rhai prefers a native function to one that was imported, and `list.map(f)` prefers it to any. So a
//! script that has its own `mex` would otherwise change its meaning.

use rhai::{Dynamic, EvalAltResult, GlobalRuntimeState, NativeCallContext, Position};

use super::Outcome;
use super::modules::defines;
use super::runtime::Runtime;
use super::standard::decimals::{OF_ONE, OF_TWO, ROUNDING};
use crate::view::phrases::joined;

/// Every new built-in belongs here.
const BUILTINS: [&str; 13] = [
    "allows",
    "assert_own_work",
    "binary",
    "forall",
    "gcd",
    "golden",
    "grundy_formula",
    "guess",
    "is_fibonacci",
    "mex",
    "side_by_side",
    "solve",
    "statement",
];

pub(crate) fn is_builtin(name: &str) -> bool {
    BUILTINS.contains(&name)
}

/// Whether this is a latecomer's name, and a script has a function of its own that has it too.
pub(crate) fn is_taken(name: &str, runtime: &Runtime, global: &GlobalRuntimeState) -> bool {
    if is_builtin(name) {
        return defines(&global.lib, name) || defines(&runtime.modules(global).all(), name);
    }
    // These were rhai's all along, for decimals, so no import has ever stood in for one.
    [&ROUNDING[..], &OF_ONE, &OF_TWO].iter().any(|names| names.contains(&name))
        && defines(&global.lib, name)
}

/// Fails as if there were no such function, if a script has one of that name. Rhai then looks further.
pub(crate) fn give_way(
    name: &str,
    arguments: &[&mut Dynamic],
    runtime: &Runtime,
    context: &NativeCallContext<'_>,
) -> Outcome<()> {
    if !is_taken(name, runtime, context.global_runtime_state()) {
        return Ok(());
    }
    let kind = |value: &&mut Dynamic| context.engine().map_type_name(value.type_name());
    let signature = format!("{name} ({})", joined(arguments.iter().map(kind), ", "));
    Err(EvalAltResult::ErrorFunctionNotFound(signature, Position::NONE).into())
}
