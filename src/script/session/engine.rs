//! Sets up rhai: its syntax, its limits, and what a name means.

use std::cell::OnceCell;
use std::rc::Rc;

use rhai::{Caches, Dynamic, Engine, EvalContext, FnPtr, Module, Scope};

use super::imports::Resolver;
use super::runtime::Runtime;
use super::syntax::{POWER, SWITCH, WATCH};
use super::{Outcome, builtins, prover, standard, types};

/// The deepest that calls may nest, given enough stack.
pub(crate) const MAX_CALL_DEPTH: usize = 10_000;

/// The engine that runs cells, and the one that runs proofs, which is built when first needed.
pub(crate) struct Engines {
    pub(crate) real: Engine,
    symbolic: OnceCell<Engine>,
    runtime: Rc<Runtime>,
}

impl Engines {
    pub(crate) fn new(runtime: &Rc<Runtime>) -> Rc<Self> {
        let engines = Rc::new(Self {
            real: build(runtime),
            symbolic: OnceCell::new(),
            runtime: Rc::clone(runtime),
        });
        runtime.engines.replace(Rc::downgrade(&engines));
        engines
    }

    pub(crate) fn runtime(&self) -> Rc<Runtime> {
        Rc::clone(&self.runtime)
    }

    pub(crate) fn symbolic(&self) -> &Engine {
        self.symbolic.get_or_init(|| prover::build_engine(&self.runtime))
    }
}

fn build(runtime: &Rc<Runtime>) -> Engine {
    let mut engine = bare(runtime, |_, _, _| Ok(None));
    types::register(&mut engine);
    standard::register(&mut engine, runtime);
    let mut module = Module::new();
    builtins::register(&mut module, runtime);
    engine.register_global_module(module.into());
    engine.set_module_resolver(Resolver(Rc::clone(runtime)));

    // The guard remembers when output has to stop, and ends the cell at its next operation.
    let shared = Rc::clone(runtime);
    engine.on_print(move |text| _ = shared.print(text));
    let shared = Rc::clone(runtime);
    engine.on_debug(move |text, _, _| _ = shared.print(text));

    let shared = Rc::clone(runtime);
    #[expect(deprecated, reason = "rhai's mark for an unstable API; we pin its version")]
    engine.on_missing_function(move |name, arguments, _, context| {
        missing_function(&shared, name, arguments, &context).transpose()
    });
    engine
}

type OnRead = fn(&Runtime, &str, &mut EvalContext) -> Outcome<Option<Dynamic>>;

/// The language and its limits, with no functions at all. `on_read` may give a value
/// in place of a variable's own.
pub(crate) fn bare(runtime: &Rc<Runtime>, on_read: OnRead) -> Engine {
    let mut engine = Engine::new_raw();
    let expression_depth = (runtime.host.stack_size() / 16_000).clamp(32, 2_000);
    engine
        .set_max_call_levels(MAX_CALL_DEPTH)
        .set_max_expr_depths(expression_depth, expression_depth)
        .set_fail_on_invalid_map_property(true)
        .disable_symbol("eval");

    // Rhai answers `"1" == 1` and `1 < 2 < 3` with a silent false, lets `1 << 64` be 0, and asks
    // nobody else first. As custom operators with the usual precedence, these come to us.
    let checked = [
        ("==", 90),
        ("!=", 90),
        ("<", 130),
        ("<=", 130),
        (">", 130),
        (">=", 130),
        ("<<", 210),
        (">>", 210),
    ];
    checked.iter().for_each(|(operator, _)| _ = engine.disable_symbol(*operator));
    for (operator, precedence) in checked.into_iter().chain([(SWITCH, 2), (POWER, 2)]) {
        engine.register_custom_operator(operator, precedence).expect("the symbol is free");
    }

    let shared = Rc::clone(runtime);
    engine.on_progress(move |_| shared.guard.operation().err().map(|_| Dynamic::UNIT));
    let shared = Rc::clone(runtime);
    #[expect(deprecated, reason = "rhai's mark for an unstable API; we pin its version")]
    engine.on_var(move |name, index, mut context| {
        shared.nesting.check(&mut context, &shared.guard)?;
        let is_variable = index > 0 || context.scope().contains(name);
        Ok(match name {
            _ if is_variable => on_read(&shared, name, &mut context)?,
            WATCH => Some(Dynamic::UNIT),
            _ => free_name(&shared, name, &context),
        })
    });
    engine
}

/// What a name stands for when no variable in sight has it.
fn free_name(runtime: &Runtime, name: &str, context: &EvalContext) -> Option<Dynamic> {
    let global = context.global_runtime_state();
    if let Some(constant) =
        global.constants.as_ref().and_then(|all| all.borrow().get(name).cloned())
    {
        return Some(constant);
    }
    // A function that says `max` after the student's `let max` does not mean the built-in.
    let is_hidden =
        global.level > 0 && global.source.is_none() && runtime.variables.borrow().contains(name);
    let is_function = (builtins::function(name).is_some() && !is_hidden)
        || defines(&global.lib, name)
        || defines(&runtime.imports.modules(), name);
    is_function.then(|| FnPtr::new(name).ok().map(Dynamic::from))?
}

pub(crate) fn defines(libraries: &[Rc<Module>], name: &str) -> bool {
    let mut functions = libraries.iter().flat_map(|library| library.iter_script_fn_info());
    functions.any(|(_, _, defined, ..)| defined == name)
}

/// The last resort for a call. Rhai also comes here when a function that it found has failed.
fn missing_function(
    runtime: &Runtime,
    name: &str,
    arguments: &mut [&mut Dynamic],
    context: &EvalContext,
) -> Option<Outcome> {
    let (engine, global) = (context.engine(), context.global_runtime_state());
    if let Some(builtin) = builtins::find(name).filter(|b| b.has_arity(arguments.len())) {
        let is_registered = arguments.len() <= builtins::MOST_REGISTERED;
        return (!is_registered)
            .then(|| builtin.call(runtime, engine, global, rhai::Position::NONE, arguments));
    }
    imported_function(runtime, name, arguments, context)
}

/// Calls a closure that a module made, or a function that was imported without `as`.
pub(crate) fn imported_function(
    runtime: &Runtime,
    name: &str,
    arguments: &mut [&mut Dynamic],
    context: &EvalContext,
) -> Option<Outcome> {
    let (engine, global) = (context.engine(), context.global_runtime_state());
    let module = runtime.imports.with_function(name, arguments.len())?;
    if standard::has_function(&runtime.engines().real, name) {
        return None;
    }
    let mut global = global.clone();
    global.lib.push(module);
    let (caches, scope) = (&mut Caches::new(), &mut Scope::new());
    let mut values: Vec<Dynamic> = arguments.iter().map(|value| (**value).clone()).collect();
    let mut values: Vec<&mut Dynamic> = values.iter_mut().collect();
    let mut context = EvalContext::new(engine, &mut global, caches, scope, None);
    Some(context.call_fn_raw(name, false, false, &mut values))
}
