//! The names that are defined at some moment.

use std::collections::BTreeSet;

use rhai::{Engine, GlobalRuntimeState, Module, Scope};

use crate::script::sandbox::runtime::Runtime;
use crate::script::sandbox::standard;
use crate::script::syntax::unmarked;
use crate::view::phrases::joined;

pub(crate) struct Namespace<'a> {
    pub(crate) runtime: &'a Runtime,
    pub(crate) engine: &'a Engine,
    pub(crate) scope: &'a Scope<'static>,
    pub(crate) global: &'a GlobalRuntimeState,
}

impl Namespace<'_> {
    /// The names of the student's functions.
    pub(crate) fn own_functions(&self) -> BTreeSet<String> {
        self.global.lib.iter().flat_map(|library| functions_in(library)).collect()
    }

    /// How the student's functions of this name were declared, such as `partner(m)`.
    pub(crate) fn signatures(&self, name: &str) -> Vec<String> {
        let imported = self.runtime.modules(self.global).all();
        let libraries = self.global.lib.iter().chain(&imported);
        let functions = libraries.flat_map(|library| library.iter_script_fn_info());
        let signatures = functions
            .filter(|(_, _, defined, ..)| *defined == name)
            .map(|(.., function)| format!("{name}({})", joined(&function.params, ", ")));
        signatures.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Every name that can stand by itself.
    pub(crate) fn names(&self) -> BTreeSet<String> {
        let mut names = standard::function_names(self.engine);
        names.extend(self.own_functions());
        names.extend(self.scope.iter_raw().map(|(name, ..)| name.to_owned()));
        names.extend(self.global.iter_imports().map(|(name, _)| name.to_owned()));
        names
    }

    /// Every name that can follow a dot.
    pub(crate) fn method_names(&self) -> BTreeSet<String> {
        let mut names = standard::function_names(self.engine);
        names.extend(self.runtime.builtins.property_names());
        names.extend(["received", "reply"].map(String::from));
        names
    }

    pub(crate) fn names_in_module(&self, alias: &str) -> BTreeSet<String> {
        let module = self.global.iter_imports().find(|(name, _)| *name == alias);
        let names = |(_, module): (_, &Module)| {
            let variables = module.iter_var().map(|(name, _)| unmarked(name).to_owned());
            variables.chain(functions_in(module)).collect()
        };
        module.map(names).unwrap_or_default()
    }
}

fn functions_in(module: &Module) -> impl Iterator<Item = String> {
    let names = module.iter_script_fn_info().map(|(_, _, name, ..)| name.to_owned());
    names.filter(|name| !is_closure(name) && unmarked(name) == name)
}

/// Whether this is the name that rhai made up for a closure.
pub(super) fn is_closure(name: &str) -> bool {
    name.starts_with("anon$")
}
