//! What a function can name besides its variables and the functions in sight.
//!
//! Usually that is what the session has now. A game's rules must never change their answers, so they
//! take a copy with them, in the tag of rhai's state, which every call hands on.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rhai::{Dynamic, GlobalRuntimeState, ImmutableString};

use super::answers::Answers;
use super::modules::Modules;

pub(crate) type Constants = Rc<RefCell<BTreeMap<ImmutableString, Dynamic>>>;

#[derive(Clone, Default)]
pub(crate) struct Outside {
    /// The constants of the cells. Rhai puts them out of sight while a module's function runs.
    pub(crate) constants: Constants,
    pub(crate) modules: Rc<Modules>,
    /// What the functions that remember have worked out with these constants and modules.
    pub(crate) answers: Rc<Answers>,
    /// In a copy, what was imported after it was made. The first function of a name stays.
    later: Rc<Modules>,
}

impl Outside {
    pub(crate) fn new(constants: BTreeMap<ImmutableString, Dynamic>, modules: Modules) -> Self {
        let (constants, modules) = (Rc::new(RefCell::new(constants)), Rc::new(modules));
        Self { constants, modules, answers: Rc::default(), later: Rc::default() }
    }

    /// Makes this what all code that runs in `global` sees.
    pub(crate) fn keep_in(self, global: &mut GlobalRuntimeState) {
        global.constants = Some(Rc::clone(&self.constants));
        global.tag = Dynamic::from(self);
    }

    /// The copy that `global` keeps, or else this.
    pub(crate) fn seen_from(&self, global: &GlobalRuntimeState) -> Self {
        global.tag.read_lock::<Self>().as_deref().unwrap_or(self).clone()
    }

    /// Where rules look for a function that did not exist when they were made. The evaluator does not.
    pub(crate) fn imported_later(&self, global: &GlobalRuntimeState) -> Option<Rc<Modules>> {
        let later = Rc::clone(&global.tag.read_lock::<Self>()?.later);
        later.add_last(&self.modules);
        Some(later)
    }

    /// A constant of the cells, or by its marked name one of a module.
    pub(super) fn constant(&self, name: &str) -> Option<Dynamic> {
        self.constants.borrow().get(name).cloned().or_else(|| self.modules.constant(name))
    }
}
