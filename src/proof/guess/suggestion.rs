//! A guess that is read off a student's claim, for a game whose table shows no pattern.
//!
//! The claim is followed as if no position lost for the player to move. Wherever that makes it false,
//! it says that the position which it asked about does lose.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::{CHECKING_STEPS, within_limits};
use crate::game::Rules;
use crate::proof::certify::{Game, Question, Solution};
use crate::proof::choices::terms;
use crate::proof::solver::Solver;
use crate::proof::{Error, Linear, Number, Paths, Prover, Result, Set};

#[derive(Default)]
pub(in crate::proof) struct Pretence {
    is_on: Cell<bool>,
    is_wanted: Cell<bool>,
    /// The latest position that the run has asked about.
    asked: RefCell<Option<(Rules, Vec<Linear>)>>,
}

/// The positions that lose for the player to move, if a claim is to be believed.
pub(crate) struct Suggestion {
    pub(crate) rules: Rules,
    pub(crate) heaps: usize,
    set: Set,
}

impl Prover {
    /// Whether the run is to go on as if this position did not lose. No proof ever does.
    pub(crate) fn pretends(&self, rules: &Rules, heaps: &[Number]) -> bool {
        self.pretence.is_wanted.set(true);
        self.pretence.asked.replace(Some((rules.clone(), terms(heaps))));
        self.pretence.is_on.get()
    }

    pub(crate) fn wants_a_suggestion(&self) -> bool {
        self.pretence.is_wanted.get()
    }

    pub(crate) fn suggestion<E: From<Error>>(
        self: &Rc<Self>,
        inputs: usize,
        mut claim: impl FnMut(&[Number]) -> std::result::Result<bool, E>,
    ) -> std::result::Result<Option<Suggestion>, E> {
        let mut pretend = |inputs: &[Number]| {
            self.pretence.is_on.set(true);
            let holds = claim(inputs);
            self.pretence.is_on.set(false);
            holds
        };
        let mut paths = Paths::new(self, Set::constant(true), inputs);
        let mut found: Option<Suggestion> = None;
        while let Some(path) = paths.next(&mut pretend)? {
            let asked = self.pretence.asked.take();
            let (false, Some((rules, position))) = (path.result?, asked) else { continue };
            let set = self.solver.image(&path.region, inputs, &position)?;
            let heaps = position.len();
            let so_far =
                found.get_or_insert(Suggestion { rules, heaps, set: Set::constant(false) });
            so_far.set = so_far.set.or(&set, &self.solver.budget)?;
        }
        Ok(found.filter(|found| found.set.vars().iter().all(|var| var.0 < found.heaps)))
    }

    pub(crate) fn certified_suggestion(
        &self,
        suggestion: Suggestion,
        game: &Game,
        question: Question,
    ) -> Result<Option<Solution>> {
        self.require(game.digits())?;
        let solver = Solver::new(self.solver.budget.another(4 * CHECKING_STEPS), game.digits());
        Ok(within_limits(game.certify(question, suggestion.set, &solver))?.flatten())
    }
}
