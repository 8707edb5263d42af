//! What is defined before a cell runs, in the session or in the module that the cell belongs to.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use rhai::{Dynamic, Engine, FnPtr};

use super::imports;
use crate::script::explain::Namespace;
use crate::script::sandbox::modules::in_sight;
use crate::script::sandbox::runtime::Runtime;
use crate::script::sandbox::source::Cell;
use crate::script::sandbox::standard;
use crate::script::syntax::{self, Environment, Kind, Syntax, Tree, Variable};

pub(super) struct OfSession<'a> {
    namespace: &'a Namespace<'a>,
    imported: Vec<ImportedFunction>,
}

impl<'a> OfSession<'a> {
    pub(super) fn new(namespace: &'a Namespace<'a>, cell: &Cell, tree: &Tree<'_>) -> Self {
        Self { namespace, imported: plainly_imported(cell, tree, namespace.runtime) }
    }

    /// How many arguments the value takes, if it is a script's function.
    fn parameters_of(&self, value: &Dynamic) -> Option<usize> {
        let function = value.read_lock::<FnPtr>()?;
        let lists =
            self.namespace.runtime.parameter_lists(function.fn_name(), self.namespace.global);
        lists.first()?.len().checked_sub(function.curry().len())
    }
}

impl Environment for OfSession<'_> {
    fn variable(&self, name: &str) -> Option<Variable> {
        // The list of names answers at once for the many that are no variable's.
        let is_listed = self.namespace.runtime.variables.borrow().contains(name);
        let value = is_listed.then(|| self.namespace.scope.get(name))??;
        Some(Variable { is_constant: value.is_read_only(), parameters: self.parameters_of(value) })
    }

    fn has_constant(&self, name: &str) -> bool {
        self.namespace.runtime.outside.constants.borrow().contains_key(name)
    }

    fn has_own_function(&self, name: &str, parameters: usize) -> bool {
        in_sight(self.namespace.global, name, parameters).next().is_some()
            || self.imported.iter().any(|one| one.name == name && one.parameters == parameters)
    }

    fn has_native_function(&self, name: &str) -> bool {
        standard::has_function(self.namespace.engine, name)
    }

    fn spelling<'n>(&self, name: &'n str) -> Cow<'n, str> {
        name.into()
    }
}

pub(super) struct OfModule<'a> {
    engine: &'a Engine,
    /// The marked name of each function, constant and import.
    spellings: HashMap<String, String>,
    functions: HashSet<(String, usize)>,
    /// Its constants, and the variables of the cells so far.
    variables: HashMap<String, Variable>,
}

impl<'a> OfModule<'a> {
    pub(super) fn new(cells: &[Cell], engine: &'a Engine, runtime: &Runtime) -> Self {
        let number = runtime.module_number(cells);
        let (spellings, functions, variables) = Default::default();
        let mut module = Self { engine, spellings, functions, variables };
        for cell in cells {
            let tokens = syntax::code_tokens(&cell.code);
            let tree = syntax::parse(&tokens);
            // What a plain import brings needs a mark only to come before a built-in.
            for ImportedFunction { name, parameters, marked } in
                plainly_imported(cell, &tree, runtime)
            {
                if standard::has_function(engine, &name) {
                    module.spellings.entry(name.clone()).or_insert(marked);
                    module.functions.insert((name, parameters));
                }
            }
            module.functions.extend(tree.functions().map(|(name, count)| (name.to_owned(), count)));
            let constants: Vec<_> =
                variables_of(&tree).filter(|(_, one)| one.is_constant).collect();
            let aliases = tree.statements.iter().filter_map(|&id| match tree[id].syntax {
                Syntax::Import { alias, .. } => Some(tree.word(alias?)),
                _ => None,
            });
            let names = tree.functions().map(|(name, _)| name).chain(aliases);
            for name in names.chain(constants.iter().map(|(name, _)| name.as_str())) {
                module.spellings.insert(name.to_owned(), syntax::marked(name, number));
            }
            module.variables.extend(constants);
        }
        module
    }

    /// Lets the later cells see this one's variables.
    pub(super) fn add_variables(&mut self, cell: &Cell) {
        let tokens = syntax::code_tokens(&cell.code);
        self.variables.extend(variables_of(&syntax::parse(&tokens)));
    }
}

/// Those of the top level.
fn variables_of(tree: &Tree<'_>) -> impl Iterator<Item = (String, Variable)> {
    let bindings = tree.bindings().iter().filter(|binding| binding.is_top_level);
    bindings.map(|binding| (tree.word(binding.name).to_owned(), Variable::of(binding, tree)))
}

impl Environment for OfModule<'_> {
    fn variable(&self, name: &str) -> Option<Variable> {
        self.variables.get(name).copied()
    }

    fn has_constant(&self, _: &str) -> bool {
        false
    }

    fn has_own_function(&self, name: &str, parameters: usize) -> bool {
        self.functions.contains(&(name.to_owned(), parameters))
    }

    fn has_native_function(&self, name: &str) -> bool {
        standard::has_function(self.engine, name)
    }

    fn spelling<'n>(&self, name: &'n str) -> Cow<'n, str> {
        self.spellings.get(name).map_or(name.into(), |marked| marked.clone().into())
    }
}

struct ImportedFunction {
    name: String,
    parameters: usize,
    marked: String,
}

/// The functions that the cell's `import "name";` will bring. One that fails says so when it runs.
fn plainly_imported(cell: &Cell, tree: &Tree<'_>, runtime: &Runtime) -> Vec<ImportedFunction> {
    let mut functions = Vec::new();
    for &statement in &tree.statements {
        let Syntax::Import { path, alias: None } = tree[statement].syntax else { continue };
        let name = tree.first_token(path);
        if name.kind != Kind::Text || tree[path].tokens.len() > 1 || runtime.is_metered {
            continue;
        }
        let Ok(cells) =
            imports::read(name.code.trim_matches(['"', '`']), cell.file.as_deref(), runtime)
        else {
            continue;
        };
        let number = runtime.module_number(&cells);
        for tokens in cells.iter().map(|cell| syntax::code_tokens(&cell.code)) {
            let tree = syntax::parse(&tokens);
            for &id in tree.statements.iter().filter(|&&id| tree.first_token(id).is("fn")) {
                if let Syntax::Function { name, parameters, .. } = tree[id].syntax {
                    let (name, marked) =
                        (tree.word(name).to_owned(), syntax::marked(tree.word(name), number));
                    functions.push(ImportedFunction { name, parameters, marked });
                }
            }
        }
    }
    functions
}
