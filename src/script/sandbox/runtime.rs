//! The state that built-ins and rhai's hooks share for the life of a session.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::rc::Rc;

use rhai::{Dynamic, Engine, FnPtr, GlobalRuntimeState};

use super::doubts::DoubtWatch;
use super::guard::{Guard, Stop};
use super::host::{Host, Options, Output};
use super::journal::Journal;
use super::keys::Keys;
use super::meter::Meter;
use super::modules::{Modules, defines, in_sight};
use super::nesting::NestingWatch;
use super::outside::Outside;
use super::random::Random;
use super::remembered::Remembered;
use super::source::{self, Source, Sources};
use super::standard;
use super::vocabulary::Vocabulary;
use super::watcher::CallWatcher;
use crate::game::Catalogue;
use crate::game::search::Searcher;
use crate::script::syntax::{is_made_up, unmarked};
use crate::view::{Lang, View};

pub(crate) struct Runtime {
    pub(crate) host: Rc<dyn Host>,
    pub(crate) lang: Cell<Lang>,
    pub(crate) seed: u64,
    pub(crate) guard: Rc<Guard>,
    pub(crate) builtins: &'static dyn Vocabulary,
    pub(crate) watcher: Rc<dyn CallWatcher>,
    pub(crate) is_metered: bool,
    pub(crate) shows_code: bool,
    pub(crate) meter: Meter,
    pub(crate) is_silent: Cell<bool>,
    /// Counts what cannot be done twice unnoticed, such as sending an output.
    pub(crate) effects: Cell<u64>,
    pub(crate) journal: Journal,
    pub(crate) nesting: NestingWatch,
    pub(crate) doubts: DoubtWatch,
    pub(crate) random: RefCell<Random>,
    pub(crate) searcher: Searcher,
    pub(crate) games: Catalogue,
    pub(crate) sources: RefCell<Sources>,
    /// The running cell, once it has called `assert_own_work`.
    pub(crate) check: RefCell<Option<Check>>,
    pub(crate) outside: Outside,
    pub(crate) keys: Keys,
    pub(crate) remembered: Remembered,
    /// The number in the marks of each file that has been read for an import.
    module_numbers: RefCell<HashMap<Vec<source::Cell>, usize>>,
    /// The names of the top-level variables, with those that the running cell will make.
    pub(crate) variables: RefCell<HashSet<String>>,
}

/// An exercise's check, and the built-ins that it lets the answer use after all.
pub(crate) struct Check {
    pub(crate) source: Rc<Source>,
    pub(crate) allowed: Vec<&'static str>,
}

impl Runtime {
    pub(crate) fn new(
        host: Rc<dyn Host>,
        options: &Options,
        builtins: &'static dyn Vocabulary,
        watcher: Rc<dyn CallWatcher>,
    ) -> Self {
        // A seed must fit in a script's integer, so that `seed(n)` can repeat the run.
        let seed = options.seed.unwrap_or_else(|| host.entropy() >> 1);
        Self {
            lang: Cell::new(options.lang),
            seed,
            shows_code: options.shows_code,
            guard: Rc::new(Guard::new(Rc::clone(&host), options)),
            builtins,
            watcher,
            is_metered: options.is_metered,
            meter: Meter::default(),
            is_silent: Cell::new(false),
            effects: Cell::new(0),
            journal: Journal::default(),
            nesting: NestingWatch::new(host.stack_size()),
            doubts: DoubtWatch::default(),
            random: RefCell::new(Random::new(seed)),
            searcher: Searcher::default(),
            games: Catalogue::default(),
            sources: RefCell::default(),
            check: RefCell::default(),
            outside: Outside::default(),
            keys: Keys::default(),
            remembered: Remembered::default(),
            module_numbers: RefCell::default(),
            variables: RefCell::default(),
            host,
        }
    }

    /// The imported modules that code in `global` sees.
    pub(crate) fn modules(&self, global: &GlobalRuntimeState) -> Rc<Modules> {
        self.outside.seen_from(global).modules
    }

    /// Whether a script has a function of this name in sight or in any module, even one that was
    /// imported after the running rules were made.
    pub(crate) fn has_own_function(&self, name: &str, global: &GlobalRuntimeState) -> bool {
        defines(&global.lib, name)
            || defines(&self.modules(global).all(), name)
            || self.outside.imported_later(global).is_some_and(|later| defines(&later.all(), name))
    }

    /// Whether a call of this name with so many arguments reaches a script's function. One from a module
    /// that has a name of its own, as after `import "x" as m`, does not come before a built-in.
    pub(crate) fn finds_own_function(
        &self,
        name: &str,
        parameters: usize,
        engine: &Engine,
        global: &GlobalRuntimeState,
    ) -> bool {
        let has_it = |modules: Rc<Modules>| modules.function(name, parameters).is_some();
        let is_in_a_module = || {
            has_it(self.modules(global)) || self.outside.imported_later(global).is_some_and(has_it)
        };
        in_sight(global, name, parameters).next().is_some()
            || (is_in_a_module() && (is_made_up(name) || !standard::has_function(engine, name)))
    }

    pub(crate) fn module_number(&self, cells: &[source::Cell]) -> usize {
        let mut numbers = self.module_numbers.borrow_mut();
        let next = numbers.len() + 1;
        *numbers.entry(cells.to_vec()).or_insert(next)
    }

    /// What a name stands for when no variable in sight has it.
    pub(crate) fn free_name(&self, name: &str, global: &GlobalRuntimeState) -> Option<Dynamic> {
        let constant = global.constants.as_ref().and_then(|all| all.borrow().get(name).cloned());
        // A module's top level sees nothing of its importer.
        let is_in_call = global.level > 0;
        let from_outside = || is_in_call.then(|| self.outside.seen_from(global).constant(name))?;
        if let Some(constant) = constant.or_else(from_outside) {
            return Some(constant);
        }
        // A function that says `max` after the student's `let max` does not mean the built-in.
        let is_hidden =
            is_in_call && global.source.is_none() && self.variables.borrow().contains(name);
        let is_function =
            (self.builtins.has_function(name) && !is_hidden) || self.has_own_function(name, global);
        is_function.then(|| FnPtr::new(name).ok().map(Dynamic::from))?
    }

    /// The names of the parameters of each function of this name that a script has defined.
    pub(crate) fn parameter_lists(
        &self,
        name: &str,
        global: &GlobalRuntimeState,
    ) -> Vec<Vec<String>> {
        let imported = self.modules(global).all();
        let libraries = global.lib.iter().rev().chain(&imported);
        let mut lists: Vec<Vec<String>> = Vec::new();
        for (_, _, defined, count, definition) in
            libraries.flat_map(|one| one.iter_script_fn_info())
        {
            if defined == name && lists.iter().all(|list| list.len() != count) {
                lists
                    .push(definition.params.iter().map(|name| unmarked(name).to_owned()).collect());
            }
        }
        lists
    }

    /// Runs `work` with everything that it prints or shows dropped.
    pub(crate) fn silently<T>(&self, work: impl FnOnce() -> T) -> T {
        let was_silent = self.is_silent.replace(true);
        let result = work();
        self.is_silent.set(was_silent);
        result
    }

    pub(crate) fn print(&self, text: &str) -> Result<(), Stop> {
        if self.is_silent.get() || self.journal.is_a_repeat(text) {
            return Ok(());
        }
        self.guard.output(text.split('\n').count(), text.len())?;
        self.note_output(text);
        self.host.output(Output::Print(text.to_owned()));
        Ok(())
    }

    pub(crate) fn show(&self, view: View) -> Result<(), Stop> {
        if self.is_silent.get() || self.journal.is_a_repeat(view.size()) {
            return Ok(());
        }
        self.count_output(&view)?;
        self.note_output(view.size());
        self.host.output(Output::Show(view));
        Ok(())
    }

    fn note_output(&self, output: impl Hash) {
        self.journal.note(output);
        self.effects.update(|count| count + 1);
    }

    pub(crate) fn count_output(&self, view: &View) -> Result<(), Stop> {
        let (lines, bytes) = view.size();
        self.guard.output(lines, bytes)
    }
}
