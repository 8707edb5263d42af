//! Takes back what the evaluator did in a statement that it could not finish, so that rhai can run the
//! statement from its start and nobody can tell.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::random::Random;
use super::remembered::Switches;
use super::runtime::Runtime;

/// Output cannot be taken back. It is known by its hash, and left out when it comes again.
#[derive(Default)]
pub(crate) struct Journal(RefCell<Mode>);

#[derive(Default)]
enum Mode {
    #[default]
    Off,
    Noting(VecDeque<u64>),
    Repeating(VecDeque<u64>),
}

impl Journal {
    /// Whether the reader has this output already.
    pub(super) fn is_a_repeat(&self, output: impl Hash) -> bool {
        let Mode::Repeating(sent) = &mut *self.0.borrow_mut() else { return false };
        // Some may not come again: what a game's rules say of a position is remembered.
        let hash = FxBuildHasher.hash_one(output);
        std::iter::from_fn(|| sent.pop_front()).any(|other| other == hash)
    }

    pub(super) fn note(&self, output: impl Hash) {
        if let Mode::Noting(sent) = &mut *self.0.borrow_mut() {
            sent.push_back(FxBuildHasher.hash_one(output));
        }
    }

    pub(crate) fn close(&self) {
        self.0.take();
    }
}

/// What a statement can change besides variables, as it was before.
pub(crate) struct Checkpoint {
    random: Random,
    answers: u64,
    remembering: Switches,
}

impl Checkpoint {
    pub(crate) fn new(runtime: &Runtime) -> Self {
        runtime.journal.0.replace(Mode::Noting(VecDeque::new()));
        Self {
            random: runtime.random.borrow().clone(),
            answers: runtime.outside.answers.count(),
            remembering: runtime.remembered.switches(),
        }
    }

    /// The journal stays open for the second run.
    pub(crate) fn restore(self, runtime: &Runtime) {
        if let Mode::Noting(sent) = runtime.journal.0.take() {
            runtime.journal.0.replace(Mode::Repeating(sent));
        }
        runtime.random.replace(self.random);
        runtime.outside.answers.forget_after(self.answers);
        runtime.remembered.set_switches(self.remembering);
        runtime.check.take();
        runtime.guard.resume();
    }
}
