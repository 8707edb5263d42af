//! Sets up rhai: its syntax, its limits, and what a name means.

use std::rc::{Rc, Weak};

use rhai::{Dynamic, Engine, Module};

use super::imports::Resolver;
use super::missing::missing_function;
use crate::script::builtins::{self, Interpreter, LabHook};
use crate::script::prover::Proofs;
use crate::script::sandbox::guard::MAX_CALL_DEPTH;
use crate::script::sandbox::runtime::Runtime;
use crate::script::sandbox::{remembered, standard, types};
use crate::script::syntax::{self, WATCH};

pub(super) fn interpreter(runtime: &Rc<Runtime>, lab: Rc<dyn LabHook>) -> Rc<Interpreter> {
    Rc::new_cyclic(|interpreter| {
        let (engine, runtime) = (Rc::new(build(runtime, interpreter)), Rc::clone(runtime));
        Interpreter { engine, runtime, lab, proofs: Proofs::default() }
    })
}

fn build(runtime: &Rc<Runtime>, interpreter: &Weak<Interpreter>) -> Engine {
    let mut engine = bare(runtime);
    types::register(&mut engine);
    remembered::register(&mut engine, runtime);
    standard::register(&mut engine, runtime);
    let mut module = Module::new();
    builtins::register(&mut module, runtime, interpreter);
    engine.register_global_module(module.into());
    engine.set_module_resolver(Resolver::new(runtime));

    // The guard remembers when output has to stop, and ends the cell at its next operation.
    let shared = Rc::clone(runtime);
    engine.on_print(move |text| _ = shared.print(text));
    let shared = Rc::clone(runtime);
    engine.on_debug(move |text, _, _| _ = shared.print(text));

    let interpreter = Weak::clone(interpreter);
    #[expect(deprecated, reason = "rhai's mark for an unstable API; we pin its version")]
    engine.on_missing_function(move |name, arguments, is_method, context| {
        missing_function(&Interpreter::running(&interpreter), name, arguments, is_method, context)
            .transpose()
    });
    engine
}

/// The language and its limits, with no functions at all.
fn bare(runtime: &Rc<Runtime>) -> Engine {
    let mut engine = Engine::new_raw();
    let expression_depth = (runtime.host.stack_size() / 16_000).clamp(32, 2_000);
    engine
        .set_max_call_levels(MAX_CALL_DEPTH)
        .set_max_expr_depths(expression_depth, expression_depth)
        .set_fail_on_invalid_map_property(true)
        .disable_symbol("eval");

    // Rhai answers `"1" == 1` and `1 < 2 < 3` with a silent false, lets `1 << 64` be 0, rounds
    // `-7 / 2` up, and asks nobody else first. As custom operators with the usual precedence, these
    // come to us.
    for operator in ["==", "!=", "<", "<=", ">", ">=", "/", "%", "<<", ">>"] {
        let precedence = syntax::precedence(operator).expect("it is an operator");
        engine.disable_symbol(operator);
        engine.register_custom_operator(operator, precedence).expect("the symbol is free");
    }

    let shared = Rc::clone(runtime);
    engine.on_progress(move |_| shared.guard.operation().err().map(|_| Dynamic::UNIT));
    let shared = Rc::clone(runtime);
    #[expect(deprecated, reason = "rhai's mark for an unstable API; we pin its version")]
    engine.on_var(move |name, index, mut context| {
        shared.nesting.check(&mut context, &shared.guard)?;
        let is_variable = index > 0 || context.scope().contains(name);
        let found = match name {
            _ if is_variable => None,
            WATCH => Some(Dynamic::UNIT),
            _ => shared.free_name(name, context.global_runtime_state()),
        };
        if shared.is_metered {
            match (&found, context.scope().get(name)) {
                (Some(constant), _) => shared.meter.pay_for_copy(constant, &shared)?,
                (None, Some(variable)) => shared.meter.pay_for_variable(variable, &shared)?,
                (None, None) => {}
            }
        }
        Ok(found)
    });
    engine
}
