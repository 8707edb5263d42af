//! Miyama's functions. Each is declared once, with its help and an example, and completion,
//! `help` and the reference pages all read that declaration.

mod assertions;
pub(crate) mod basics;
mod call;
mod chance;
mod claims;
mod contests;
mod figures;
mod game_options;
mod help;
mod help_function;
mod interpreter;
mod lists;
mod moves;
mod numbers;
pub(crate) mod own_rules;
mod own_work;
mod pictures;
mod positions;
mod proofs;
mod remember;
mod rules;
mod tables;
mod theorems;
pub(crate) mod words;

use std::any::TypeId;
use std::ops::RangeInclusive;
use std::rc::{Rc, Weak};

use rhai::{Dynamic, GlobalRuntimeState, Module};

pub(crate) use self::assertions::failed_assertion;
use self::call::Call;
pub(crate) use self::help::{Declarations, Overview, help_on, reference};
pub(crate) use self::help_function::no_help;
pub(crate) use self::interpreter::{Interpreter, LabHook};
pub(crate) use self::proofs::not_proved;
use crate::script::sandbox::Outcome;
use crate::script::sandbox::runtime::Runtime;
use crate::script::sandbox::standard::Registry;
use crate::script::sandbox::vocabulary::InProofs;
use crate::view::Lang;

/// A call with more arguments than this is found by the engine's last resort instead, which keeps
/// start-up short.
pub(crate) const MOST_REGISTERED: usize = 4;
/// Calls with so many numbers are registered too, as rhai tries 2^n signatures before it gives up on one.
const MANY_HEAPS: RangeInclusive<usize> = 8..=12;
const ANY_NUMBER: RangeInclusive<usize> = 1..=usize::MAX;

pub(crate) struct Builtin {
    pub(crate) name: &'static str,
    /// What it does, in a few words.
    summary: Both,
    /// What a child might call it, parted by `, ` in English and by `、` in Japanese.
    words: Both,
    pub(crate) usage: Usage,
    /// Whether a contest entry is forbidden to call it.
    is_forbidden: bool,
    pub(crate) in_proofs: InProofs,
    /// The ways to write it.
    pub(crate) forms: &'static [&'static str],
    arity: RangeInclusive<usize>,
    en: &'static str,
    ja: &'static str,
    pub(crate) example: &'static str,
    run: fn(&Call<'_, '_>) -> Outcome,
}

/// Fixed text in both languages.
#[derive(Clone, Copy)]
struct Both {
    en: &'static str,
    ja: &'static str,
}

impl Both {
    fn get(self, lang: Lang) -> &'static str {
        lang.pick(self.en, self.ja)
    }

    /// The items of a list of words, in both languages.
    fn each(self) -> impl Iterator<Item = &'static str> {
        self.en.split(", ").chain(self.ja.split('、'))
    }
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

const SECTIONS: &[&Section] = &[
    &positions::SECTION,
    &moves::SECTION,
    &figures::SECTION,
    &claims::SECTION,
    &proofs::SECTION,
    &contests::SECTION,
    &rules::SECTION,
    &theorems::SECTION,
    &tables::SECTION,
    &pictures::SECTION,
    &numbers::SECTION,
    &lists::SECTION,
    &chance::SECTION,
    &assertions::SECTION,
    &Section {
        en: "Other helpers",
        ja: "そのほかの道具",
        builtins: &[remember::REMEMBER, help_function::HELP],
    },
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

pub(crate) fn register(
    module: &mut Module,
    runtime: &Rc<Runtime>,
    interpreter: &Weak<Interpreter>,
) {
    let registry = &mut Registry { module, runtime };
    for builtin in all() {
        let mut add = |name: &str, types: &[TypeId]| {
            let interpreter = Weak::clone(interpreter);
            registry.reading(name, types, move |_, context, arguments| {
                builtin.call(
                    &Interpreter::running(&interpreter),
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
        if builtin.arity == ANY_NUMBER {
            let numbers = [TypeId::of::<i64>(); *MANY_HEAPS.end()];
            for arity in MANY_HEAPS {
                add(builtin.name, &numbers[..arity]);
            }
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
        interpreter: &Rc<Interpreter>,
        global: &GlobalRuntimeState,
        position: rhai::Position,
        arguments: &[&mut Dynamic],
    ) -> Outcome {
        let Interpreter { runtime, engine, .. } = &**interpreter;
        if self.is_forbidden {
            runtime.watcher.allow(self.name, position, &runtime.guard)?;
        }
        own_work::allow(self, position, runtime)?;
        runtime.guard.job(|| {
            (self.run)(&Call {
                builtin: self,
                interpreter,
                runtime,
                engine,
                global,
                place: position,
                arguments,
            })
        })
    }
}
