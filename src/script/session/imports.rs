//! `import "name"`: another script, from this one's folder or below it.

use std::any::TypeId;
use std::cell::{self, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use rhai::{
    AST, ASTFlags, Dynamic, EncapsulatedEnviron, Engine, EvalAltResult, FnAccess, FuncRegistration,
    GlobalRuntimeState, Module, ModuleResolver, Position, RhaiFunc, Scope, Stmt,
};

use super::compile::{Part, compile, top_level_names};
use crate::script::sandbox::Outcome;
use crate::script::sandbox::exception::{Blame, Exception};
use crate::script::sandbox::modules::Imported;
use crate::script::sandbox::runtime::Runtime;
use crate::script::sandbox::source::Cell;
use crate::script::syntax::{Marks, unmarked};
use crate::view::phrases::excerpt;
use crate::view::{Text, text};

pub(super) struct Resolver {
    runtime: Rc<Runtime>,
    /// The files being imported, outermost first.
    open: RefCell<Vec<Option<String>>>,
    /// An `import` inside a function runs at every call, and need not compile every time.
    compiled: RefCell<HashMap<Vec<Cell>, Rc<AST>>>,
    /// The number in the marks of the latest file that was compiled.
    latest: cell::Cell<usize>,
}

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
        let Runtime { watcher, guard, outside, .. } = &*self.runtime;
        watcher.allow("import", position, guard).map_err(|stop| at_import(stop.into()))?;
        let cells = self.read(name, position).map_err(|exception| at_import(exception.into()))?;
        let file = cells.first().and_then(|cell| cell.file.clone());

        self.open.borrow_mut().push(file.clone());
        watcher.begin_import();
        let module = self.evaluate(engine, name, &cells);
        watcher.end_import();
        self.open.borrow_mut().pop();

        let in_module = |error| EvalAltResult::ErrorInModule(name.to_owned(), error, position);
        let (public, inside) = module.map_err(in_module)?;
        outside.modules.add(Imported { file, public: Rc::clone(&public), inside });
        Ok(public)
    }
}

impl Resolver {
    pub(super) fn new(runtime: &Rc<Runtime>) -> Self {
        Self {
            runtime: Rc::clone(runtime),
            open: RefCell::default(),
            compiled: RefCell::default(),
            latest: cell::Cell::new(0),
        }
    }

    fn read(&self, name: &str, position: Position) -> Result<Vec<Cell>, Exception> {
        let runtime = &self.runtime;
        let path = format!("{}.rhai", name.strip_suffix(".rhai").unwrap_or(name));
        let shown = excerpt(&path);
        let refuse = |reason| {
            Exception::new(Blame::Code, text!("cannot import {shown}", "{shown} を読みこめません"))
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
        if cells.first().is_some_and(|cell| self.open.borrow().contains(&cell.file)) {
            return Err(refuse(text!(
                "It imports itself, directly or through another file. Remove one of the imports.",
                "自分自身を（ほかのファイルを通して）読みこんでいます。どれかの import を消してください。"
            )));
        }
        Ok(cells)
    }

    fn evaluate(
        &self,
        engine: &Engine,
        name: &str,
        cells: &[Cell],
    ) -> Outcome<(Rc<Module>, Rc<EncapsulatedEnviron>)> {
        let known = self.compiled.borrow().get(cells).cloned();
        let ast = known.map_or_else(|| self.compile(engine, name, cells).map(Rc::new), Ok)?;
        self.compiled.borrow_mut().insert(cells.to_vec(), Rc::clone(&ast));
        // A fresh state keeps the importer's functions out of the module.
        let global = &mut engine.new_global_runtime_state();
        let mut module = Module::eval_ast_as_new_raw(engine, &mut Scope::new(), global, &ast)?;
        let inside = Rc::new(environment(&module, &ast));
        add_typed_names(&mut module, &ast, &inside);
        Ok((Rc::new(module), inside))
    }

    fn compile(&self, engine: &Engine, name: &str, cells: &[Cell]) -> Outcome<AST> {
        let mut ast = AST::empty();
        // The variables of earlier cells, so that calls through them are recognised.
        let mut declared = Scope::new();
        self.latest.update(|number| number + 1);
        let marks = Marks::new(self.latest.get(), cells.iter().map(|cell| &*cell.code));
        for cell in cells {
            let compile = |part| compile(engine, &self.runtime, &declared, cell, part);
            let compiled = compile(Part::Imported(&marks)).map_err(|error| {
                // Without the marks, it is explained in the names that were typed.
                let error = compile(Part::Whole).err().unwrap_or(error);
                EvalAltResult::ErrorRuntime(Dynamic::from(*error), Position::NONE)
            })?;
            // What they hold is not known yet, and may be a map.
            for name in top_level_names(&compiled.ast) {
                declared.push(name, rhai::Map::new());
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

/// What the functions of an evaluated module see. Rhai keeps its own copy to itself.
fn environment(module: &Module, ast: &AST) -> EncapsulatedEnviron {
    let constant = |statement: &Stmt| match statement {
        Stmt::Var(variable, flags, _) if flags.contains(ASTFlags::CONSTANT) => {
            let name = &variable.0.name;
            Some((name.clone(), module.get_var(name)?.into_read_only()))
        }
        _ => None,
    };
    let constants = ast.statements().iter().filter_map(constant).collect();
    EncapsulatedEnviron {
        lib: [Rc::clone(ast.shared_lib())].into_iter().collect(),
        imports: module
            .iter_sub_modules()
            .map(|(alias, module)| (alias.into(), Rc::clone(module)))
            .collect(),
        constants: Some(Rc::new(RefCell::new(constants))),
    }
}

/// Lets the importer write `m::f` for what the module knows as `f·2`.
fn add_typed_names(module: &mut Module, ast: &AST, inside: &Rc<EncapsulatedEnviron>) {
    let variables: Vec<_> =
        module.iter_var().map(|(name, value)| (unmarked(name).to_owned(), value.clone())).collect();
    for (name, value) in variables {
        module.set_var(name, value);
    }
    for (alias, inner) in &inside.imports {
        module.set_sub_module(unmarked(alias), Rc::clone(inner));
    }
    for function in ast.iter_fn_def() {
        let name = unmarked(&function.name);
        if function.access == FnAccess::Public && name != function.name {
            let types = vec![TypeId::of::<Dynamic>(); function.params.len()];
            let script =
                RhaiFunc::Script { fn_def: Rc::clone(function), env: Some(Rc::clone(inside)) };
            FuncRegistration::new(name).set_into_module_raw(module, types, script);
        }
    }
    module.build_index();
}
