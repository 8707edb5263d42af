//! The allow-list: everything that a closure can call during a proof.

use std::any::{TypeId, type_name};
use std::ops::RangeInclusive;
use std::rc::Rc;

use rhai::packages::{BasicIteratorPackage, Package};
use rhai::{
    Array, Dynamic, Engine, EvalAltResult, EvalContext, Module, NativeCallContext, Position,
};

use super::refusal::{self, Refusal};
use super::value::{self, Heaps, MoveList, Span};
use super::{Attempt, arrays, compare, moves, numbers, positions};
use crate::proof::Number;
use crate::script::runtime::Runtime;
use crate::script::standard::Registry;
use crate::script::syntax::{CALLEE, COPIED, COPY, POWER, SWITCH, TRY};
use crate::script::{Outcome, builtins, engine, explain, types};

/// A function that can take symbolic values.
pub(super) struct Allowed {
    pub(super) names: &'static [&'static str],
    pub(super) arity: RangeInclusive<usize>,
    pub(super) takes: Takes,
    pub(super) run: fn(&Step<'_>, &mut [&mut Dynamic]) -> Outcome,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Takes {
    /// With only real values, the ordinary engine's function of that name is called instead.
    Symbolic,
    Anything,
}

const OTHERS: &[Allowed] = &[
    // Functions of their arguments alone, which never call back.
    Allowed {
        names: &[
            "to_string",
            "to_debug",
            "to_binary",
            "to_hex",
            "to_octal",
            "to_float",
            "parse_int",
            "get_bit",
            "set_bit",
            "sqrt",
            "floor",
            "ceiling",
            "round",
            "starts_with",
            "ends_with",
            "sub_string",
            "to_chars",
            "join",
            "assert",
            "move_into",
            "losing_positions",
            "count_losing",
            "misere",
            "take_at_most",
            "subtraction",
            "octal",
            "moore",
            "grundy_values",
            "period",
            "get$period",
            "get$preperiod",
            "get$status",
            "get$counterexample",
            SWITCH,
            POWER,
        ],
        arity: 1..=3,
        takes: Takes::Symbolic,
        run: |step, args| step.with_real_values(args),
    },
    Allowed {
        names: &["nim", "misere", "wythoff"],
        arity: 0..=0,
        takes: Takes::Anything,
        run: |step, args| step.forward(args),
    },
    // Functions that move items about without looking at them.
    Allowed {
        names: &["push", "pop", "shift", "reverse", "clear", "keys", "values", "tr", "append"],
        arity: 1..=2,
        takes: Takes::Anything,
        run: |step, args| {
            if args[0].is_string() && step.name() != "tr" {
                step.on_text(args)
            } else {
                step.forward(args)
            }
        },
    },
    // The same, with an index after the array.
    Allowed {
        names: &["get", "set", "insert", "remove", "truncate", "chop", "extract", "pad"],
        arity: 2..=3,
        takes: Takes::Anything,
        run: |step, args| {
            if !args[0].is_array() && !args[0].is_map() {
                return step.on_text(args);
            }
            *args[1] = value::made_real(args[1], step.runtime)?;
            step.forward(args)
        },
    },
    Allowed {
        names: &[COPY, COPIED],
        arity: 1..=1,
        takes: Takes::Anything,
        run: |_, args| Ok(args[0].clone()),
    },
    // A `catch` would see the errors that only symbolic numbers raise.
    Allowed {
        names: &[TRY],
        arity: 0..=0,
        takes: Takes::Anything,
        run: |_, _| Err(refusal::not_allowed("try").into()),
    },
    Allowed {
        names: &[CALLEE],
        arity: 2..=2,
        takes: Takes::Anything,
        run: |step, args| step.forward(args),
    },
    Allowed {
        names: &["print", "debug", "show"],
        arity: 1..=1,
        takes: Takes::Anything,
        run: |_, _| Ok(Dynamic::UNIT),
    },
];

fn allowed() -> impl Iterator<Item = &'static Allowed> {
    [
        numbers::ALLOWED,
        compare::ALLOWED,
        arrays::ALLOWED,
        positions::ALLOWED,
        moves::ALLOWED,
        OTHERS,
    ]
    .into_iter()
    .flatten()
}

/// One call of an allowed function.
pub(super) struct Step<'a> {
    pub(super) runtime: &'a Runtime,
    pub(super) attempt: &'a Attempt,
    pub(super) context: &'a NativeCallContext<'a>,
}

impl Step<'_> {
    pub(super) fn name(&self) -> &str {
        self.context.fn_name()
    }

    /// Calls the ordinary engine's function of this name.
    pub(super) fn forward(&self, args: &mut [&mut Dynamic]) -> Outcome {
        let (engines, global) = (self.runtime.engines(), self.context.global_runtime_state());
        let context = NativeCallContext::new_with_all_fields(
            &engines.real,
            self.name(),
            None,
            global,
            self.context.call_position(),
        );
        match builtins::function(self.name()).filter(|_| args.len() > builtins::MOST_REGISTERED) {
            Some(builtin) => {
                builtin.call(self.runtime, &engines.real, global, context.call_position(), args)
            }
            None => context.call_native_fn_raw(self.name(), true, args),
        }
    }

    /// Forwards copies of the arguments, split into real values.
    pub(super) fn with_real_values(&self, args: &[&mut Dynamic]) -> Outcome {
        let mut values = args
            .iter()
            .map(|arg| value::made_real(arg, self.runtime))
            .collect::<Outcome<Array>>()?;
        self.forward(&mut values.iter_mut().collect::<Vec<_>>())
    }

    /// Forwards a call that may change the text that is its first argument.
    fn on_text(&self, args: &mut [&mut Dynamic]) -> Outcome {
        if !args[0].is_string() {
            return Err(refusal::not_allowed(self.name()).into());
        }
        for arg in &mut args[1..] {
            **arg = value::made_real(arg, self.runtime)?;
        }
        self.forward(args)
    }
}

impl Allowed {
    fn call(
        &self,
        runtime: &Runtime,
        context: &NativeCallContext<'_>,
        args: &mut [&mut Dynamic],
    ) -> Outcome {
        let step = Step { runtime, attempt: &runtime.proofs.attempt(), context };
        let mut is_real = |all: bool, arg: &&mut Dynamic| Ok(all && value::is_real(arg, runtime)?);
        let is_ordinary: Outcome<bool> =
            args.iter().try_fold(self.takes == Takes::Symbolic, &mut is_real);
        let result = if is_ordinary? { step.forward(args) } else { (self.run)(&step, args) };
        result.inspect_err(|error| {
            refuse_unless_blamed_on_values(error, context.call_position(), runtime)
        })
    }
}

/// Makes a refusal stick, as rhai swallows some errors: those of `to_string`, for one.
pub(super) fn refuse_unless_blamed_on_values(
    error: &EvalAltResult,
    position: Position,
    runtime: &Runtime,
) {
    if explain::blamed_on_values(error, runtime).is_none() {
        runtime
            .proofs
            .attempt()
            .refusal
            .borrow_mut()
            .get_or_insert_with(|| Refusal::of(error).or_at(position));
    }
}

/// In an eager attempt, a variable that has been narrowed to a few values becomes a real number.
fn on_read(runtime: &Runtime, name: &str, context: &mut EvalContext) -> Outcome<Option<Dynamic>> {
    let is_eager = runtime.proofs.attempt().is_eager;
    let number = is_eager.then(|| types::get::<Number>(context.scope().get(name)?)).flatten();
    let Some(number) = number else { return Ok(None) };
    if !number.has_few_values()? {
        return Ok(None);
    }
    let value = Dynamic::from(number.value()?);
    // Changing a shared variable would look like the closure's doing.
    match context.scope_mut().get_mut(name).filter(|variable| !variable.is_shared()) {
        Some(variable) => *variable = value,
        None => return Ok(Some(value)),
    }
    Ok(None)
}

pub(crate) fn build(runtime: &Rc<Runtime>) -> Engine {
    let mut engine = engine::bare(runtime, on_read);
    types::register(&mut engine);
    for (symbolic, name) in [
        (type_name::<Number>(), "i64"),
        (type_name::<Heaps>(), "position"),
        (type_name::<MoveList>(), "array"),
        (type_name::<Span<false>>(), "range"),
        (type_name::<Span<true>>(), "range="),
    ] {
        engine.register_type_with_name_raw(symbolic, name);
    }

    let mut module = Module::new();
    BasicIteratorPackage::init(&mut module);
    module.register_lazy_functions().set_iterable::<Array>();
    numbers::register_loops(&mut module);
    let registry = &mut Registry { module: &mut module, runtime };
    let anything = [TypeId::of::<Dynamic>(); builtins::MOST_REGISTERED];
    for function in allowed() {
        for arity in function.arity.clone().take_while(|&arity| arity <= anything.len()) {
            for name in function.names {
                registry.reading(name, &anything[..arity], |runtime, context, args| {
                    function.call(runtime, context, args)
                });
            }
        }
    }
    engine.register_global_module(module.into());

    let shared = Rc::clone(runtime);
    #[expect(deprecated, reason = "rhai's mark for an unstable API; we pin its version")]
    engine.on_missing_function(move |name, args, _, context| {
        let takes_them = |function: &&Allowed| {
            function.names.contains(&name) && function.arity.contains(&args.len())
        };
        match allowed().find(takes_them) {
            Some(_) if args.len() <= anything.len() => Ok(None),
            Some(function) => {
                let (engine, global) = (context.engine(), context.global_runtime_state());
                let context = NativeCallContext::new_with_all_fields(
                    engine,
                    name,
                    None,
                    global,
                    Position::NONE,
                );
                function.call(&shared, &context, args).map(Some)
            }
            None => engine::imported_function(&shared, name, args, &context).transpose(),
        }
    });
    engine
}
