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

/// The functions that rhai finds before any native one, in its order: those of the cells and of the
/// running modules, and then those by which a plain `import` replaces a built-in.
pub(crate) fn in_sight<'g>(
    global: &'g GlobalRuntimeState,
    name: &str,
    parameters: usize,
) -> impl Iterator<Item = &'g Rc<ScriptFuncDef>> {
    let plain_imports = global.iter_imports().filter(|(alias, _)| alias.is_empty());
    let libraries = global.lib.iter().rev().map(|library| &**library);
    let libraries = libraries.chain(plain_imports.map(|(_, module)| module));
    libraries
        .flat_map(Module::iter_script_fn_info)
        .filter(move |&(_, _, defined, count, _)| count == parameters && defined == name)
        .map(|(.., definition)| definition)
}

/// Every function of this name that a script has defined in one of `libraries`.
pub(crate) fn definitions<'l>(
    libraries: &'l [Rc<Module>],
    name: &str,
) -> impl Iterator<Item = &'l Rc<ScriptFuncDef>> {
    let functions = libraries.iter().flat_map(|library| library.iter_script_fn_info());
    functions.filter(move |(_, _, defined, ..)| *defined == name).map(|(.., definition)| definition)
}

pub(crate) fn defines(libraries: &[Rc<Module>], name: &str) -> bool {
    definitions(libraries, name).next().is_some()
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
