//! One notebook's worth of state, and the running of a cell in it.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use rhai::{
    AST, Caches, Dynamic, EvalAltResult, EvalContext, Expr, Expression, GlobalRuntimeState, Module,
    Position, Scope, StmtBlock,
};

use super::compile::{Part, compile, top_level_names};
use super::engine::Engines;
use super::explain::{self, Scene};
use super::guard::Stop;
use super::runtime::Runtime;
use super::{Cell, Error, Host, Options, Outcome, format, own_rules};
use crate::game::Rules;
use crate::view::{Lang, View};

/// Runs cells one after another. Variables, constants, functions, closures and imports last from
/// cell to cell, and survive an error.
///
/// ```
/// use std::rc::Rc;
/// use miyama::{Cell, Host, Options, Output, Session};
///
/// struct Quiet;
/// impl Host for Quiet {
///     fn output(&self, _: Output) {}
/// }
///
/// let mut session = Session::new(Rc::new(Quiet), &Options::default());
/// session.run(&Cell::new("let p = (1,5,9);"))?;
/// let value = session.run(&Cell::new("children_move(p)"))?;
/// assert_eq!(value.unwrap().to_string(), "(1,5,4)");
/// # Ok::<(), miyama::Error>(())
/// ```
pub struct Session {
    pub(super) runtime: Rc<Runtime>,
    pub(super) engines: Rc<Engines>,
    pub(super) scope: Scope<'static>,
    /// Holds the imports and constants, and the student's functions as its only library.
    pub(super) global: GlobalRuntimeState,
}

impl Session {
    /// A session with nothing defined yet.
    #[must_use]
    pub fn new(host: Rc<dyn Host>, options: &Options) -> Self {
        let runtime = Rc::new(Runtime::new(host, options));
        let engines = Engines::new(&runtime);
        let mut global = engines.real.new_global_runtime_state();
        global.lib.push(Module::new().into());
        Self { runtime, engines, scope: Scope::new(), global }
    }

    /// The language that the session speaks.
    #[must_use]
    pub fn lang(&self) -> Lang {
        self.runtime.lang.get()
    }

    /// Changes the language of whatever it says from now on.
    #[cfg(target_family = "wasm")]
    pub(crate) fn set_lang(&self, lang: Lang) {
        self.runtime.lang.set(lang);
    }

    /// Runs a cell, and returns its last value unless that is `()`. What it prints and shows on the
    /// way goes to the host.
    ///
    /// # Errors
    ///
    /// A mistake in the cell, a limit, or an interrupt. What the cell did until then stays done.
    pub fn run(&mut self, cell: &Cell) -> Result<Option<View>, Error> {
        self.run_part(cell, Part::Whole, shown)
    }

    /// Runs a cell whose value must be rules.
    pub(crate) fn rules(&mut self, cell: &Cell) -> Result<Rules, Error> {
        self.run_part(cell, Part::Whole, |value, _| own_rules::rules_in(value))
    }

    /// Takes in a cell's functions, constants and imports, and passes over the rest, which must parse.
    pub(crate) fn load_definitions(&mut self, cell: &Cell) -> Result<(), Error> {
        let runtime = Rc::clone(&self.runtime);
        let whole = compile(&self.engines.real, &runtime, &self.scope, cell, Part::Whole)
            .map_err(|error| explain::syntax_error(&error, runtime.lang.get()))?;
        runtime.sources.borrow_mut().forget(&whole.source);
        let mut names = runtime.variables.take();
        let result = self.run_part(cell, Part::Definitions, |_, _| Ok(()));
        // A function that wants a variable that was passed over is told that it cannot see it.
        names.extend(top_level_names(&whole.ast));
        runtime.variables.borrow_mut().extend(names);
        result
    }

    /// Runs `work` with everything that it prints or shows dropped.
    pub(crate) fn silently<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        Rc::clone(&self.runtime).silently(|| work(self))
    }

    fn run_part<T>(
        &mut self,
        cell: &Cell,
        part: Part,
        read: fn(&Dynamic, &Runtime) -> Outcome<T>,
    ) -> Result<T, Error> {
        let runtime = Rc::clone(&self.runtime);
        runtime.guard.start_cell();
        runtime.proofs.start_cell();
        let compiled = compile(&self.engines.real, &runtime, &self.scope, cell, part)
            .map_err(|error| explain::syntax_error(&error, runtime.lang.get()))?;
        self.define(&compiled.ast);

        let result = self.evaluate(&compiled.ast).and_then(|value| read(&value, &runtime));
        self.drop_shadowed_variables();
        let result = match (result, runtime.guard.stopped()) {
            (Ok(value), None) => Ok(value),
            (result, stop) => {
                if matches!(stop, Some(Stop::Memory(_))) {
                    runtime.searcher.forget();
                    runtime.games.forget();
                }
                let error = result.err().unwrap_or_else(|| Stop::Interrupted.into());
                Err(explain::run_error(&error, stop, &self.scene(), &compiled.source))
            }
        };
        if !compiled.ast.has_functions() {
            runtime.sources.borrow_mut().forget(&compiled.source);
        }
        result
    }

    pub(crate) fn has_variable(&self, name: &str) -> bool {
        self.scope.contains(name)
    }

    /// The seed that would repeat this session's random choices, if it has made any.
    pub(crate) fn seed_if_used(&self) -> Option<u64> {
        self.runtime.random.borrow().used.then_some(self.runtime.seed)
    }

    pub(super) fn scene(&self) -> Scene<'_> {
        let Self { runtime, engines, scope, global } = self;
        Scene { runtime, engine: &engines.real, scope, global }
    }

    /// Adds the cell's functions, and lets all functions see the constants.
    fn define(&mut self, ast: &AST) {
        if ast.has_functions() {
            Rc::make_mut(&mut self.global.lib[0]).merge(ast.shared_lib());
        }
        for function in ast.iter_fn_def() {
            _ = self.scope.remove::<Dynamic>(&function.name);
        }

        let mut variables = top_level_names(ast);
        variables.extend(self.scope.iter_raw().map(|(name, ..)| name.to_owned()));
        self.runtime.variables.replace(variables);

        // Rhai records a constant for functions to see only if there are functions at the time.
        if !self.global.lib[0].is_empty() {
            let mut constants = self.global.constants.get_or_insert_default().borrow_mut();
            let scope = &self.scope;
            constants.retain(|name, _| scope.get(name).is_some_and(Dynamic::is_read_only));
            for (name, _, value) in scope.iter_raw().filter(|(_, is_constant, _)| *is_constant) {
                constants.entry(name.into()).or_insert_with(|| value.clone());
            }
        }
    }

    /// Rhai's public ways to run a script start from a fresh state, which would lose the imports.
    fn evaluate(&mut self, ast: &AST) -> Outcome {
        let statements = ast.statements().iter().cloned();
        let block = Expr::Stmt(StmtBlock::new(statements, Position::NONE, Position::NONE).into());
        let Self { engines, scope, global, .. } = self;
        let result = catch_unwind(AssertUnwindSafe(|| {
            #[expect(deprecated, reason = "rhai's mark for an unstable API; we pin its version")]
            EvalContext::new(&engines.real, global, &mut Caches::new(), scope, None)
                .eval_expression_tree_raw(&Expression::from(&block), false)
        }));
        global.lib.truncate(1);
        (global.level, global.scope_level, global.source) = (0, 0, None);

        match result.unwrap_or_else(|_| Err(explain::panic().into())) {
            Err(error) => match error.unwrap_inner() {
                EvalAltResult::Return(value, _) | EvalAltResult::Exit(value, _) => {
                    Ok(value.clone())
                }
                _ => Err(error),
            },
            value => value,
        }
    }

    /// A second `let x` hides the first for good, so its memory can go.
    fn drop_shadowed_variables(&mut self) {
        let mut seen = HashSet::new();
        let mut is_visible: Vec<bool> =
            self.scope.iter_raw().map(|(name, ..)| seen.insert(name)).collect();
        if is_visible.contains(&false) {
            for (name, value, _) in std::mem::take(&mut self.scope) {
                if is_visible.pop() == Some(true) {
                    self.scope.push_dynamic(name, value);
                }
            }
        }
    }
}

fn shown(value: &Dynamic, runtime: &Runtime) -> Outcome<Option<View>> {
    let view = (!value.is_unit()).then(|| format::to_view(value, runtime));
    view.iter().try_for_each(|view| runtime.count_output(view))?;
    Ok(view)
}
