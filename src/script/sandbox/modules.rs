//! The modules that a session has imported. What each defines has marked names; see `syntax::marks`.

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Dynamic, EncapsulatedEnviron, GlobalRuntimeState, Module, ScriptFuncDef};

use super::outside::Constants;
use crate::script::syntax::unmarked;

#[derive(Clone)]
pub(crate) struct Imported {
    pub(crate) file: Option<String>,
    /// What the importer sees, under the names that were typed.
    pub(crate) public: Rc<Module>,
    /// All its functions, constants and imports, under their marked names.
    pub(crate) inside: Rc<EncapsulatedEnviron>,
}

impl Imported {
    fn functions(&self) -> &Rc<Module> {
        &self.inside.lib[0]
    }
}

/// Latest first. An older version of a file stays, for the functions that were taken from it.
#[derive(Clone, Default)]
pub(crate) struct Modules(RefCell<Vec<Imported>>);

impl Modules {
    pub(crate) fn add(&self, module: Imported) {
        let mut modules = self.0.borrow_mut();
        modules.retain(|other| !Rc::ptr_eq(other.functions(), module.functions()));
        for older in modules.iter_mut().filter(|other| other.file == module.file) {
            older.public = Rc::default();
        }
        modules.insert(0, module);
    }

    /// Adds those of `others` that are new, behind the ones that are here already.
    pub(super) fn add_last(&self, others: &Self) {
        let mut modules = self.0.borrow_mut();
        for other in others.0.borrow().iter() {
            if !modules.iter().any(|module| Rc::ptr_eq(module.functions(), other.functions())) {
                modules.push(other.clone());
            }
        }
    }

    /// Everything that defines a function or a variable, under either kind of name.
    pub(crate) fn all(&self) -> Vec<Rc<Module>> {
        let modules = self.0.borrow();
        modules.iter().flat_map(|module| [&module.public, module.functions()]).cloned().collect()
    }

    /// The constants of each, exported or not.
    pub(super) fn constants(&self) -> Vec<Constants> {
        self.0.borrow().iter().filter_map(|module| module.inside.constants.clone()).collect()
    }

    /// The constant with this marked name.
    pub(crate) fn constant(&self, name: &str) -> Option<Dynamic> {
        let modules = self.0.borrow();
        modules.iter().find_map(|m| m.inside.constants.as_ref()?.borrow().get(name).cloned())
    }

    /// Whether there is such a function in a module, even in one that is still being imported.
    pub(crate) fn has(&self, in_sight: &[Rc<Module>], name: &str, arity: usize) -> bool {
        in_sight.iter().rev().any(|library| library.get_script_fn(name, arity).is_some())
            || self.function(name, arity).is_some()
    }

    /// A module's function, and what it sees. `name` is a marked one, a closure's, or a public one as
    /// it was typed.
    pub(crate) fn function(
        &self,
        name: &str,
        arity: usize,
    ) -> Option<(Rc<ScriptFuncDef>, Rc<EncapsulatedEnviron>)> {
        self.0.borrow().iter().find_map(|module| {
            let function = module.functions().get_script_fn(name, arity);
            let function = function.or_else(|| module.public.get_script_fn(name, arity))?;
            Some((Rc::clone(function), Rc::clone(&module.inside)))
        })
    }
}

/// The state in which a module's function runs when it is called from `global`.
pub(crate) fn state_inside(
    global: &GlobalRuntimeState,
    inside: &EncapsulatedEnviron,
) -> GlobalRuntimeState {
    let mut global = global.clone();
    global.lib.extend(inside.lib.iter().cloned());
    for (alias, module) in &inside.imports {
        global.push_import(alias.clone(), Rc::clone(module));
    }
    global.constants.clone_from(&inside.constants);
    global.source = inside.lib[0].id().map(Into::into);
    global
}

/// Whether a script has defined a function of this name in one of `libraries`.
pub(crate) fn defines(libraries: &[Rc<Module>], name: &str) -> bool {
    let mut functions = libraries.iter().flat_map(|library| library.iter_script_fn_info());
    functions.any(|(_, _, defined, ..)| defined == name)
}

/// The marked name of a function of the running module, for a name that was put together as text.
pub(crate) fn marked_in(libraries: &[Rc<Module>], name: &str, arity: usize) -> Option<String> {
    let mut functions = libraries.iter().rev().flat_map(|library| library.iter_script_fn_info());
    functions
        .find(|&(_, _, defined, count, _)| {
            count == arity && defined != name && unmarked(defined) == name
        })
        .map(|(_, _, defined, ..)| defined.to_owned())
}
