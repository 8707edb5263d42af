//! The state that built-ins and rhai's hooks share for the life of a session.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::rc::{Rc, Weak};

use super::engine::Engines;
use super::guard::{Guard, Stop};
use super::imports::Imports;
use super::lab::Referee;
use super::nesting::NestingWatch;
use super::prover::Proofs;
use super::random::Random;
use super::source::Sources;
use super::{Host, Options, Output};
use crate::game::Catalogue;
use crate::game::search::Searcher;
use crate::view::{Lang, View};

pub(crate) struct Runtime {
    pub(crate) host: Rc<dyn Host>,
    pub(crate) lang: Cell<Lang>,
    pub(crate) seed: u64,
    pub(crate) guard: Rc<Guard>,
    /// Weak, because the engines' functions hold the runtime.
    pub(crate) engines: RefCell<Weak<Engines>>,
    pub(crate) proofs: Proofs,
    pub(crate) referee: Referee,
    /// Whether code is compiled to pay for what it copies, as a contest entry's is.
    pub(crate) is_metered: Cell<bool>,
    pub(crate) is_silent: Cell<bool>,
    pub(crate) nesting: NestingWatch,
    pub(crate) random: RefCell<Random>,
    pub(crate) searcher: Searcher,
    pub(crate) games: Catalogue,
    pub(crate) sources: RefCell<Sources>,
    pub(crate) imports: Imports,
    /// The names of the top-level variables, with those that the running cell will make.
    pub(crate) variables: RefCell<HashSet<String>>,
}

impl Runtime {
    pub(crate) fn new(host: Rc<dyn Host>, options: &Options) -> Self {
        // A seed must fit in a script's integer, so that `seed(n)` can repeat the run.
        let seed = options.seed.unwrap_or_else(|| host.entropy() >> 1);
        Self {
            lang: Cell::new(options.lang),
            seed,
            guard: Rc::new(Guard::new(Rc::clone(&host), options)),
            engines: RefCell::default(),
            proofs: Proofs::default(),
            referee: Referee::default(),
            is_metered: Cell::new(false),
            is_silent: Cell::new(false),
            nesting: NestingWatch::new(host.stack_size()),
            random: RefCell::new(Random::new(seed)),
            searcher: Searcher::default(),
            games: Catalogue::default(),
            sources: RefCell::default(),
            imports: Imports::default(),
            variables: RefCell::default(),
            host,
        }
    }

    pub(crate) fn engines(&self) -> Rc<Engines> {
        self.engines.borrow().upgrade().expect("code runs only while its session lives")
    }

    /// Runs `work` with everything that it prints or shows dropped.
    pub(crate) fn silently<T>(&self, work: impl FnOnce() -> T) -> T {
        let was_silent = self.is_silent.replace(true);
        let result = work();
        self.is_silent.set(was_silent);
        result
    }

    pub(crate) fn print(&self, text: &str) -> Result<(), Stop> {
        if self.is_silent.get() {
            return Ok(());
        }
        self.guard.output(text.split('\n').count(), text.len())?;
        self.host.output(Output::Print(text.to_owned()));
        Ok(())
    }

    pub(crate) fn show(&self, view: View) -> Result<(), Stop> {
        if self.is_silent.get() {
            return Ok(());
        }
        self.count_output(&view)?;
        self.host.output(Output::Show(view));
        Ok(())
    }

    pub(crate) fn count_output(&self, view: &View) -> Result<(), Stop> {
        let (lines, bytes) = view.size();
        self.guard.output(lines, bytes)
    }
}
