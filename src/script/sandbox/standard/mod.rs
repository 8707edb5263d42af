//! Rhai's own functions, less those that could crash or hang a session or hide a mistake.

mod arithmetic;
pub(crate) mod arrays;
pub(crate) mod compare;
pub(crate) mod decimals;
mod each;
pub(crate) mod maps;
mod metered;
mod parts;
pub(crate) mod ranges;
mod rewritten;
pub(crate) mod stepping;
mod strings;

use std::any::TypeId;
use std::collections::BTreeSet;
use std::rc::Rc;

use rhai::packages::{
    BasicArrayPackage, BasicMapPackage, BasicMathPackage, BitFieldPackage, CorePackage,
    LogicPackage, MoreStringPackage, Package,
};
use rhai::{Dynamic, Engine, FnPtr, FuncRegistration, Module, NativeCallContext, RhaiFunc};

use super::Outcome;
use super::exception::{Blame, Exception};
use super::runtime::Runtime;
use crate::view::text;

/// Functions that rhai has and scripts may not use. Each takes one number or one text.
const WITHDRAWN: [&str; 2] = ["sleep", "to_blob"];

pub(crate) fn register(engine: &mut Engine, runtime: &Rc<Runtime>) {
    let mut rhai = Module::new();
    CorePackage::init(&mut rhai);
    BitFieldPackage::init(&mut rhai);
    LogicPackage::init(&mut rhai);
    BasicMathPackage::init(&mut rhai);
    BasicArrayPackage::init(&mut rhai);
    BasicMapPackage::init(&mut rhai);
    MoreStringPackage::init(&mut rhai);
    // Left lazy, they would be searched one by one at the first use in every callback.
    rhai.register_lazy_functions();

    // A function with the same name and argument types takes the place of rhai's.
    let mut registry = Registry { module: &mut rhai, runtime };
    if runtime.is_metered {
        metered::register(&mut registry);
    }
    arithmetic::register(&mut registry);
    arrays::register(&mut registry);
    compare::register(&mut registry);
    decimals::register(&mut registry);
    each::register(&mut registry);
    maps::register(&mut registry);
    parts::register(&mut registry);
    rewritten::register(&mut registry);
    stepping::register(&mut registry);
    strings::register(&mut registry);
    for name in WITHDRAWN {
        for types in [takes![i64], takes![f64], takes![rhai::ImmutableString]] {
            registry.reading(name, types, move |_, _, _| Err(withdrawn(name).into()));
        }
    }
    engine.register_global_module(rhai.into());
}

pub(crate) fn withdrawn(name: &str) -> Exception {
    Exception::new(Blame::Code, text!("`{name}` is not available", "`{name}` は使えません")).hint(
        text!(
            "Miyama leaves out what could hang it. help() lists what there is.",
            "止まらなくなるおそれのある機能は、外してあります。使える関数は help() で見られます。"
        ),
    )
}

/// The names of all functions that are written in Rust, ours among them.
pub(crate) fn function_names(engine: &Engine) -> BTreeSet<String> {
    let is_plain = |name: &str| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let name = |info: rhai::FuncInfo<'_>| {
        let name = info.metadata.name.as_str();
        let is_offered = is_plain(name) && !WITHDRAWN.contains(&name);
        is_offered.then(|| name.to_owned())
    };
    let mut names = BTreeSet::from_iter(engine.collect_fn_metadata(None, name, true));
    names.extend(["call", "curry", "type_of", "Fn"].map(String::from));
    names
}

pub(crate) fn has_function(engine: &Engine, name: &str) -> bool {
    let matches = |info: rhai::FuncInfo<'_>| (info.metadata.name == name).then_some(());
    !engine.collect_fn_metadata(None, matches, true).is_empty()
}

/// Adds functions to a module. Each gets its first argument by reference, so it is not copied.
pub(crate) struct Registry<'a> {
    pub(crate) module: &'a mut Module,
    pub(crate) runtime: &'a Rc<Runtime>,
}

pub(crate) trait Native:
    Fn(&Runtime, &NativeCallContext<'_>, &mut [&mut Dynamic]) -> Outcome + 'static
{
}

impl<F: Fn(&Runtime, &NativeCallContext<'_>, &mut [&mut Dynamic]) -> Outcome + 'static> Native
    for F
{
}

impl Registry<'_> {
    /// A function that leaves its first argument as it is.
    pub(crate) fn reading(&mut self, name: &str, types: &[TypeId], function: impl Native) {
        self.add(name, types, true, function);
    }

    /// A function that changes its first argument, and so refuses a constant.
    pub(crate) fn changing(&mut self, name: &str, types: &[TypeId], function: impl Native) {
        self.add(name, types, false, function);
    }

    fn add(&mut self, name: &str, types: &[TypeId], is_pure: bool, function: impl Native) {
        let runtime = Rc::clone(self.runtime);
        let func =
            Rc::new(move |context: Option<NativeCallContext<'_>>, args: &mut [&mut Dynamic]| {
                let context = context.expect("`has_context` is set");
                if let Some(first) = args.first().filter(|_| runtime.is_metered) {
                    runtime.meter.pay_for_call(context.fn_name(), first, &runtime)?;
                }
                let result = function(&runtime, &context, args);
                if let Ok(result) = &result {
                    if runtime.is_metered {
                        runtime.meter.pay_for_result(context.fn_name(), result, &runtime)?;
                    }
                    runtime.watcher.saw(
                        context.fn_name(),
                        result,
                        context.call_position(),
                        &runtime.guard,
                    );
                }
                result
            });
        let function = RhaiFunc::Method { func, has_context: true, is_pure, is_volatile: true };
        FuncRegistration::new(name).set_into_module_raw(self.module, types, function);
    }
}

/// Lists the `TypeId`s of a function's parameters.
macro_rules! takes {
    ($($parameter:ty),*) => { &[$(std::any::TypeId::of::<$parameter>()),*] };
}
pub(crate) use takes;

/// An argument whose type rhai has already matched.
fn argument<T: Clone + 'static>(value: &Dynamic) -> T {
    super::types::get(value).expect("rhai picks a function by the types of its arguments")
}

/// The same, to change in place.
fn target<T: Clone + 'static>(value: &mut Dynamic) -> rhai::DynamicWriteLock<'_, T> {
    value.write_lock().expect("rhai picks a function by the types of its arguments")
}

/// A function, or the one that a text names.
fn function_in(value: &Dynamic) -> Outcome<FnPtr> {
    super::types::get(value)
        .map_or_else(|| FnPtr::new(argument::<rhai::ImmutableString>(value)), Ok)
}
