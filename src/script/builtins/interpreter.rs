//! What a built-in can reach beyond its arguments.

use std::any::Any;
use std::rc::{Rc, Weak};

use rhai::{Engine, FnPtr, GlobalRuntimeState};

use crate::game::{Position, Rules};
use crate::script::prover::{Bench, Proofs};
use crate::script::sandbox::Outcome;
use crate::script::sandbox::runtime::Runtime;
use crate::script::sandbox::watcher::CallWatcher;
use crate::view::record::Record;
use crate::view::standings::Standings;

/// The parts of a session that run code. A student's rules and strategies hold on to it, and so
/// may outlive the session.
pub(crate) struct Interpreter {
    pub(crate) engine: Rc<Engine>,
    pub(crate) runtime: Rc<Runtime>,
    pub(crate) lab: Rc<dyn LabHook>,
    pub(crate) proofs: Proofs,
}

impl Interpreter {
    /// For the engine's own functions, which cannot keep it alive.
    pub(crate) fn running(weak: &Weak<Self>) -> Rc<Self> {
        weak.upgrade().expect("the engine runs only while its interpreter lives")
    }

    pub(crate) fn bench(&self) -> Bench<'_> {
        Bench { engine: &self.engine, runtime: &self.runtime, proofs: &self.proofs }
    }
}

/// The one hook that a session offers the lab: it watches a strategy's calls, and holds the games
/// that a script asks for. The strategies are functions of the running cell, whose state is `global`.
pub(crate) trait LabHook: CallWatcher + Any {
    fn play(
        &self,
        interpreter: &Rc<Interpreter>,
        global: &GlobalRuntimeState,
        strategies: [FnPtr; 2],
        start: &Position,
        seed: u64,
    ) -> Outcome<Record>;

    fn tournament(
        &self,
        interpreter: &Rc<Interpreter>,
        global: &GlobalRuntimeState,
        entries: Vec<(String, FnPtr)>,
        rules: &Rules,
        seed: u64,
    ) -> Outcome<Standings>;
}
