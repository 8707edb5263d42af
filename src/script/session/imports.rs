//! `import "name"`: another script, from this one's folder or below it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use rhai::{
    AST, Dynamic, Engine, EvalAltResult, GlobalRuntimeState, Module, ModuleResolver, Position,
    Scope,
};

use super::compile::{Part, compile, top_level_names};
use super::fault::{Blame, Fault};
use super::runtime::Runtime;
use super::{Cell, Outcome};
use crate::view::phrases::excerpt;
use crate::view::{Text, text};

#[derive(Default)]
pub(crate) struct Imports {
    /// The files being imported, outermost first.
    open: RefCell<Vec<Option<String>>>,
    /// The latest module from each file.
    modules: RefCell<Vec<(Option<String>, Rc<Module>)>>,
    /// An `import` inside a function runs at every call, and need not compile every time.
    compiled: RefCell<HashMap<Vec<Cell>, Rc<AST>>>,
}

impl Imports {
    /// The imported modules, latest first.
    pub(crate) fn modules(&self) -> Vec<Rc<Module>> {
        self.modules.borrow().iter().rev().map(|(_, module)| Rc::clone(module)).collect()
    }

    pub(crate) fn with_function(&self, name: &str, arity: usize) -> Option<Rc<Module>> {
        self.modules().into_iter().find(|module| module.get_script_fn(name, arity).is_some())
    }
}

pub(crate) struct Resolver(pub(crate) Rc<Runtime>);

impl ModuleResolver for Resolver {
    fn resolve(
        &self,
        engine: &Engine,
        _: Option<&str>,
        name: &str,
        position: Position,
    ) -> Outcome<Rc<Module>> {
        let global = &mut engine.new_global_runtime_state();
        self.resolve_raw(engine, global, &mut Scope::new(), name, position)
    }

    fn resolve_raw(
        &self,
        engine: &Engine,
        _: &mut GlobalRuntimeState,
        _: &mut Scope<'_>,
        name: &str,
        position: Position,
    ) -> Outcome<Rc<Module>> {
        let at_import = |mut error: Box<EvalAltResult>| {
            error.set_position(position);
            error
        };
        self.0
            .referee
            .allow("import", position, &self.0.guard)
            .map_err(|stop| at_import(stop.into()))?;
        let imports = &self.0.imports;
        let cells = self.read(name, position).map_err(|fault| at_import(fault.into()))?;
        let file = cells.first().and_then(|cell| cell.file.clone());

        imports.open.borrow_mut().push(file.clone());
        let module = self.0.referee.looking_away(|| self.evaluate(engine, name, &cells));
        imports.open.borrow_mut().pop();

        let in_module = |error| EvalAltResult::ErrorInModule(name.to_owned(), error, position);
        let module = Rc::new(module.map_err(in_module)?);
        let mut modules = imports.modules.borrow_mut();
        modules.retain(|(other, _)| *other != file);
        modules.push((file, Rc::clone(&module)));
        Ok(module)
    }
}

impl Resolver {
    fn read(&self, name: &str, position: Position) -> Result<Vec<Cell>, Fault> {
        let runtime = &self.0;
        let path = format!("{}.rhai", name.strip_suffix(".rhai").unwrap_or(name));
        let shown = excerpt(&path);
        let refuse = |reason| {
            Fault::new(Blame::Code, text!("cannot import {shown}", "{shown} を読みこめません"))
                .hint(reason)
        };
        if path.contains(':') || path.split(['/', '\\']).any(|part| ["", ".."].contains(&part)) {
            return Err(refuse(text!(
                "A script can import only from its own folder or below it.",
                "読みこめるのは、スクリプトと同じフォルダーか、その中にあるファイルだけです。"
            )));
        }
        let place = runtime.sources.borrow().place(position);
        let importer = place.and_then(|place| place.source.cell.file.clone());
        let cells = runtime.host.import(importer.as_deref(), &path, runtime.lang.get());
        let cells = cells.map_err(|reason| refuse(Text::same(reason)))?;
        if cells.first().is_some_and(|cell| runtime.imports.open.borrow().contains(&cell.file)) {
            return Err(refuse(text!(
                "It imports itself, directly or through another file. Remove one of the imports.",
                "自分自身を（ほかのファイルを通して）読みこんでいます。どれかの import を消してください。"
            )));
        }
        Ok(cells)
    }

    fn evaluate(&self, engine: &Engine, name: &str, cells: &[Cell]) -> Outcome<Module> {
        let known = self.0.imports.compiled.borrow().get(cells).cloned();
        let ast = known.map_or_else(|| self.compile(engine, name, cells).map(Rc::new), Ok)?;
        self.0.imports.compiled.borrow_mut().insert(cells.to_vec(), Rc::clone(&ast));
        // A fresh state keeps the importer's functions out of the module.
        let global = &mut engine.new_global_runtime_state();
        Module::eval_ast_as_new_raw(engine, &mut Scope::new(), global, &ast)
    }

    fn compile(&self, engine: &Engine, name: &str, cells: &[Cell]) -> Outcome<AST> {
        let mut ast = AST::empty();
        // The variables of earlier cells, so that calls through them are recognised.
        let mut declared = Scope::new();
        for cell in cells {
            let compiled =
                compile(engine, &self.0, &declared, cell, Part::Whole).map_err(|error| {
                    EvalAltResult::ErrorRuntime(Dynamic::from(*error), Position::NONE)
                })?;
            for name in top_level_names(&compiled.ast) {
                declared.push(name, ());
            }
            ast.combine(compiled.ast);
        }
        // A student's file has no reason to say `export`, so every variable is exported.
        let exports: String =
            declared.iter_raw().map(|(name, ..)| format!("export {name};")).collect();
        ast.combine(engine.compile(exports)?).set_source(name);
        Ok(ast)
    }
}
