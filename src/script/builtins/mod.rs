//! Miyama's functions. Each is declared once, with its help and an example, and completion,
//! `help` and the reference pages all read that declaration.

mod call;
mod claims;
mod contests;
mod everyday;
mod figures;
mod help;
mod moves;
mod pictures;
mod positions;
mod proofs;
mod rules;
mod tables;

use std::any::TypeId;
use std::ops::RangeInclusive;
use std::rc::Rc;

use rhai::{Dynamic, Engine, GlobalRuntimeState, Module};

use self::call::Call;
pub(crate) use self::call::heap_index;
pub(crate) use self::everyday::{failed_assertion, no_help};
pub(crate) use self::help::{Overview, reference};
use super::Outcome;
use super::runtime::Runtime;
use super::standard::Registry;

/// A call with more arguments than this is found by the engine's last resort instead, which keeps
/// start-up short.
pub(crate) const MOST_REGISTERED: usize = 4;
const ANY_NUMBER: RangeInclusive<usize> = 1..=usize::MAX;

pub(crate) struct Builtin {
    pub(crate) name: &'static str,
    pub(crate) usage: Usage,
    /// Whether a contest entry is forbidden to call it.
    is_forbidden: bool,
    /// The ways to write it.
    pub(crate) forms: &'static [&'static str],
    arity: RangeInclusive<usize>,
    en: &'static str,
    ja: &'static str,
    pub(crate) example: &'static str,
    run: fn(&Call<'_, '_>) -> Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Usage {
    /// `f(x)` or `x.f()`. Its bare name is a value.
    Function,
    /// `x.f`, or either way of calling it.
    Property,
}

struct Section {
    en: &'static str,
    ja: &'static str,
    builtins: &'static [Builtin],
}

const SECTIONS: [&Section; 10] = [
    &positions::SECTION,
    &moves::SECTION,
    &figures::SECTION,
    &claims::SECTION,
    &proofs::SECTION,
    &contests::SECTION,
    &rules::SECTION,
    &tables::SECTION,
    &pictures::SECTION,
    &everyday::SECTION,
];

pub(crate) fn all() -> impl Iterator<Item = &'static Builtin> {
    SECTIONS.iter().flat_map(|section| section.builtins)
}

/// The built-in of this name. A function comes before a property that shares its name.
pub(crate) fn find(name: &str) -> Option<&'static Builtin> {
    function(name).or_else(|| all().find(|builtin| builtin.name == name))
}

pub(crate) fn function(name: &str) -> Option<&'static Builtin> {
    all().find(|builtin| builtin.name == name && builtin.usage == Usage::Function)
}

pub(crate) fn register(module: &mut Module, runtime: &Rc<Runtime>) {
    let registry = &mut Registry { module, runtime };
    for builtin in all() {
        let mut add = |name: &str, types: &[TypeId]| {
            registry.reading(name, types, move |runtime, context, arguments| {
                builtin.call(
                    runtime,
                    context.engine(),
                    context.global_runtime_state(),
                    context.call_position(),
                    arguments,
                )
            });
        };
        let anything = [TypeId::of::<Dynamic>(); MOST_REGISTERED];
        if builtin.usage == Usage::Property {
            add(&format!("get${}", builtin.name), &anything[..1]);
            if function(builtin.name).is_some() {
                continue;
            }
        }
        for arity in builtin.arity.clone().take_while(|&arity| arity <= MOST_REGISTERED) {
            add(builtin.name, &anything[..arity]);
        }
    }
    positions::register_syntax(registry);
}

impl Builtin {
    pub(crate) fn has_arity(&self, arity: usize) -> bool {
        self.arity.contains(&arity)
    }

    pub(crate) fn call(
        &'static self,
        runtime: &Runtime,
        engine: &Engine,
        global: &GlobalRuntimeState,
        position: rhai::Position,
        arguments: &[&mut Dynamic],
    ) -> Outcome {
        if self.is_forbidden {
            runtime.referee.allow(self.name, position, &runtime.guard)?;
        }
        runtime
            .guard
            .job(|| (self.run)(&Call { builtin: self, runtime, engine, global, arguments }))
    }
}
