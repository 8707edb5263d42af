//! One notebook's worth of state, and the running of a cell in it.

mod assist;
#[cfg(test)]
pub(crate) mod comparison;
mod compile;
pub(crate) mod engine;
mod environment;
mod evaluate;
mod imports;
mod missing;
mod remembering;

use std::collections::HashSet;
use std::rc::Rc;

use rhai::{AST, Dynamic, GlobalRuntimeState, Module, Scope};

pub use self::assist::{Completeness, Completion};
use self::compile::{Part, compile, has_constants, top_level_names};
use crate::game::Rules;
use crate::script::builtins::{Declarations, Interpreter, LabHook, own_rules};
use crate::script::explain::{self, Error, Namespace, Note};
use crate::script::sandbox::guard::Stop;
use crate::script::sandbox::host::{Host, Options};
use crate::script::sandbox::runtime::Runtime;
use crate::script::sandbox::source::Cell;
use crate::script::sandbox::{Outcome, format, types};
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
    pub(crate) runtime: Rc<Runtime>,
    pub(crate) interpreter: Rc<Interpreter>,
    pub(crate) scope: Scope<'static>,
    /// Holds the imports and constants, and the student's functions as its only library.
    pub(crate) global: GlobalRuntimeState,
    /// Whether the runtime's lists of variables and constants agree with the scope. Most cells only
    /// add to them, and then a long notebook need not go through the whole scope for each.
    is_in_step: bool,
    given_notes: HashSet<Note>,
    /// Whether loops and calls run in the evaluator. A contest entry pays for its work in rhai's coin.
    pub(crate) uses_evaluator: bool,
}

impl Session {
    pub(crate) fn with_lab(host: Rc<dyn Host>, options: &Options, lab: Rc<dyn LabHook>) -> Self {
        let runtime =
            Rc::new(Runtime::new(host, options, &Declarations, Rc::<dyn LabHook>::clone(&lab)));
        let interpreter = engine::interpreter(&runtime, lab);
        let mut global = interpreter.engine.new_global_runtime_state();
        global.lib.push(Module::new().into());
        global.constants = Some(Rc::clone(&runtime.outside.constants));
        Self {
            runtime,
            interpreter,
            scope: Scope::new(),
            global,
            is_in_step: false,
            given_notes: HashSet::new(),
            uses_evaluator: !options.is_metered,
        }
    }

    /// The language that the session speaks.
    #[must_use]
    pub fn lang(&self) -> Lang {
        self.runtime.lang.get()
    }

    /// Changes the language of whatever it says from now on.
    #[cfg(any(test, feature = "web"))]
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
        let whole = compile(&self.namespace(), cell, Part::Whole)
            .map_err(|error| explain::syntax_error(&error, runtime.lang.get()))?;
        runtime.sources.borrow_mut().forget(&whole.source);
        let mut names = runtime.variables.borrow().clone();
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
        part: Part<'_>,
        read: fn(&Dynamic, &Runtime) -> Outcome<T>,
    ) -> Result<T, Error> {
        let runtime = Rc::clone(&self.runtime);
        runtime.guard.start_cell();
        self.interpreter.proofs.start_cell();
        let compiled = compile(&self.namespace(), cell, part)
            .map_err(|error| explain::syntax_error(&error, runtime.lang.get()))?;
        if matches!(part, Part::Whole) && !runtime.is_silent.get() {
            self.give_notes(&compiled.notes);
        }
        self.forget_if_redefined(&compiled.ast);
        let has_only_new_names = self.define(&compiled.ast);
        let full_scope = self.scope.len() + top_level_names(&compiled.ast).count();

        let result = self
            .prepare_to_remember(&compiled)
            .and_then(|()| self.evaluate(&compiled.ast))
            .and_then(|value| read(&value, &runtime));
        self.is_in_step = has_only_new_names && self.scope.len() == full_scope;
        if !self.is_in_step {
            self.drop_shadowed_variables();
        }
        let result = match (result, runtime.guard.stopped()) {
            (Ok(value), None) => Ok(value),
            (result, stop) => {
                if matches!(stop, Some(Stop::Memory(_))) {
                    runtime.searcher.forget();
                    runtime.games.forget();
                    runtime.outside.answers.forget();
                }
                let error = result.err().unwrap_or_else(|| Stop::Interrupted.into());
                Err(explain::run_error(&error, stop, &self.namespace(), &compiled.source))
            }
        };
        runtime.check.take();
        if !compiled.ast.has_functions() && !has_constants(&compiled.ast) {
            runtime.sources.borrow_mut().forget(&compiled.source);
        }
        result
    }

    fn give_notes(&mut self, notes: &[Note]) {
        let has_other_rules = || {
            let mut rules = self.scope.iter_raw().filter_map(|(.., value)| types::get(value));
            rules.any(|rules: Rules| !rules.is_plain())
        };
        for &note in notes {
            if (note != Note::PlainNim || has_other_rules()) && self.given_notes.insert(note) {
                self.runtime.host.note(note.text().get(self.lang()));
            }
        }
    }

    pub(crate) fn has_variable(&self, name: &str) -> bool {
        self.scope.contains(name)
    }

    /// The seed that would repeat this session's random choices, if it has made any.
    pub(crate) fn seed_if_used(&self) -> Option<u64> {
        self.runtime.random.borrow().used.then_some(self.runtime.seed)
    }

    pub(crate) fn namespace(&self) -> Namespace<'_> {
        let Self { runtime, interpreter, scope, global, .. } = self;
        Namespace { runtime, engine: &interpreter.engine, scope, global }
    }

    /// Adds the cell's functions, and the names of its variables. Returns whether all those are new.
    fn define(&mut self, ast: &AST) -> bool {
        if ast.has_functions() {
            // Rhai records a constant for functions to see only if there are functions at the time.
            self.is_in_step &= !self.global.lib[0].is_empty();
            Rc::make_mut(&mut self.global.lib[0]).merge(ast.shared_lib());
        }
        for function in ast.iter_fn_def() {
            if self.runtime.variables.borrow().contains(function.name.as_str()) {
                _ = self.scope.remove::<Dynamic>(&function.name);
                self.is_in_step = false;
            }
        }
        if !self.is_in_step {
            self.list_the_scope();
        }
        let mut variables = self.runtime.variables.borrow_mut();
        let (before, declared) = (variables.len(), top_level_names(ast).count());
        variables.extend(top_level_names(ast));
        variables.len() == before + declared
    }

    fn list_the_scope(&self) {
        let names = self.scope.iter_raw().map(|(name, ..)| name.to_owned());
        self.runtime.variables.replace(names.collect());
        if !self.global.lib[0].is_empty() {
            let mut constants = self.runtime.outside.constants.borrow_mut();
            let mut known = std::mem::take(&mut *constants);
            for (name, _, value) in self.scope.iter_raw().filter(|(_, is_constant, _)| *is_constant)
            {
                constants.insert(name.into(), known.remove(name).unwrap_or_else(|| value.clone()));
            }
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
    if let Some(view) = &view {
        runtime.count_output(view)?;
    }
    Ok(view)
}
