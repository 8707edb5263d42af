//! `import "name"`: another script, from this one's folder or below it.

use std::any::TypeId;
use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::Write;
use std::rc::Rc;

use rhai::{
    AST, ASTFlags, ASTNode, Dynamic, EncapsulatedEnviron, Engine, EvalAltResult, Expr, FnAccess,
    FnNamespace, FuncRegistration, GlobalRuntimeState, Module, ModuleResolver, Position, RhaiFunc,
    Scope, ScriptFuncDef, Stmt,
};

use super::compile::{Part, compile, top_level_names};
use super::environment::OfModule;
use crate::script::explain::Namespace;
use crate::script::sandbox::exception::{Blame, Exception};
use crate::script::sandbox::modules::Imported;
use crate::script::sandbox::remembered::statements_of;
use crate::script::sandbox::runtime::Runtime;
use crate::script::sandbox::source::{Cell, Place, Sources};
use crate::script::sandbox::{Outcome, standard};
use crate::script::syntax::{self, Syntax, unmarked};
use crate::view::phrases::{excerpt, joined};
use crate::view::{Text, text};

pub(super) struct Resolver {
    runtime: Rc<Runtime>,
    /// The files being imported, outermost first.
    open: RefCell<Vec<Option<String>>>,
    /// An `import` inside a function runs at every call, and need not compile every time.
    compiled: RefCell<HashMap<Vec<Cell>, Rc<AST>>>,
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
        global: &mut GlobalRuntimeState,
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
        let place = self.runtime.sources.borrow().place(position);
        let importer = place.as_ref().and_then(|place| place.source.cell.file.as_deref());
        let cells = read(name, importer, &self.runtime).map_err(|error| at_import(error.into()))?;
        let file = cells.first().and_then(|cell| cell.file.clone());
        if self.open.borrow().contains(&file) && !cells.is_empty() {
            return Err(at_import(imports_itself(name).into()));
        }

        self.open.borrow_mut().push(file.clone());
        watcher.begin_import();
        let module = self.evaluate(engine, name, &cells);
        watcher.end_import();
        self.open.borrow_mut().pop();

        let in_module = |error| EvalAltResult::ErrorInModule(name.to_owned(), error, position);
        let (public, inside) = module.map_err(in_module)?;
        outside.modules.add(Imported { file, public: Rc::clone(&public), inside });
        if global.level == 0 {
            outside.answers.forget();
        }
        match place.filter(is_plain_import) {
            None => Ok(public),
            // A module's marks see to it that its own imports come first.
            Some(place) if place.source.is_imported => Ok(Rc::default()),
            Some(_) => Ok(replacements(&public, engine, &self.runtime)?.into()),
        }
    }
}

impl Resolver {
    pub(super) fn new(runtime: &Rc<Runtime>) -> Self {
        Self { runtime: Rc::clone(runtime), open: RefCell::default(), compiled: RefCell::default() }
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
        let (runtime, mut ast) = (&*self.runtime, AST::empty());
        let mut module = OfModule::new(cells, engine, runtime);
        let (scope, global) = (&Scope::new(), &engine.new_global_runtime_state());
        let namespace = Namespace { runtime, engine, scope, global };
        for cell in cells {
            let compiled = compile(&namespace, cell, Part::Imported(&module)).map_err(|error| {
                // Without the marks, it is explained in the names that were typed.
                let error = compile(&namespace, cell, Part::Whole).err().unwrap_or(error);
                EvalAltResult::ErrorRuntime(Dynamic::from(*error), Position::NONE)
            })?;
            module.add_variables(cell);
            ast.combine(compiled.ast);
        }
        // The importer may ask any function to remember, long after it can be replaced.
        let functions =
            ast.iter_fn_def().filter(|function| unmarked(&function.name) != function.name);
        let wrappers = runtime.remembered.wrap(engine, functions)?;
        ast.combine(AST::new_from_module(wrappers));
        // A student's file has no reason to say `export`, so every variable is exported.
        let exports: String = top_level_names(&ast).map(|name| format!("export {name};")).collect();
        ast.combine(engine.compile(exports)?).set_source(name);
        Ok(ast)
    }
}

/// The cells of the file that `importer` calls `name`.
pub(super) fn read(
    name: &str,
    importer: Option<&str>,
    runtime: &Runtime,
) -> Result<Vec<Cell>, Exception> {
    let path = file_name(name);
    if path.contains(':') || path.split(['/', '\\']).any(|part| ["", ".."].contains(&part)) {
        return Err(refusal(name).hint(text!(
            "A script can import only from its own folder or below it.",
            "読みこめるのは、スクリプトと同じフォルダーか、その中にあるファイルだけです。"
        )));
    }
    let cells = runtime.host.import(importer, &path, runtime.lang.get());
    cells.map_err(|reason| refusal(name).hint(Text::same(reason)))
}

fn file_name(name: &str) -> String {
    format!("{}.rhai", name.strip_suffix(".rhai").unwrap_or(name))
}

fn refusal(name: &str) -> Exception {
    let shown = excerpt(&file_name(name));
    Exception::new(Blame::Code, text!("cannot import {shown}", "{shown} を読みこめません"))
}

fn imports_itself(name: &str) -> Exception {
    refusal(name).hint(text!(
        "It imports itself, directly or through another file. Remove one of the imports.",
        "自分自身を（ほかのファイルを通して）読みこんでいます。どれかの import を消してください。"
    ))
}

/// Whether the `import` whose path is here has no `as`. Rhai does not say.
fn is_plain_import(place: &Place) -> bool {
    let tokens = syntax::code_tokens(place.code());
    let tree = syntax::parse(&tokens);
    tree.ids().any(|id| {
        matches!(tree[id].syntax, Syntax::Import { alias: None, .. })
            && tree.span(id).contains(&place.span.start)
    })
}

/// For each of the module's functions that has the name of a built-in, one that rhai finds first and
/// that passes the call on.
fn replacements(public: &Module, engine: &Engine, runtime: &Runtime) -> Outcome<Module> {
    let mut code = String::new();
    for (_, _, name, _, function) in public.iter_script_fn_info() {
        if name != function.name
            && function.this_type.is_none()
            && standard::has_function(engine, name)
        {
            let (marked, parameters) = (&function.name, joined(&function.params, ", "));
            let this = if uses_this(&runtime.remembered.original(function)) { "this." } else { "" };
            _ = write!(code, "fn {name}({parameters}) {{ {this}{marked}({parameters}) }}");
        }
    }
    let mut module = Module::new();
    if !code.is_empty() {
        for function in engine.compile(Sources::nowhere() + code.as_str())?.iter_fn_def() {
            let hash = module.set_script_fn(Rc::clone(function));
            #[expect(deprecated, reason = "the newer way cannot register a script's function")]
            module.update_fn_namespace(hash, FnNamespace::Global);
        }
    }
    module.build_index();
    Ok(module)
}

fn uses_this(function: &Rc<ScriptFuncDef>) -> bool {
    let mut goes_on =
        |path: &[ASTNode<'_>]| !matches!(path.last(), Some(ASTNode::Expr(Expr::ThisPtr(_))));
    !statements_of(function).iter().all(|statement| statement.walk(&mut Vec::new(), &mut goes_on))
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
