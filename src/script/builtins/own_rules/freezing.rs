//! Read-only copies of what a student's rules can see, so that their answers never change.

use std::collections::HashMap;

use rhai::{Array, Dynamic, EvalAltResult, FnPtr, GlobalRuntimeState, Map};

use crate::script::sandbox::Outcome;
use crate::script::sandbox::modules::Modules;
use crate::script::sandbox::outside::Outside;
use crate::script::sandbox::runtime::Runtime;

/// Makes copies that share nothing with the student's variables.
pub(super) struct Freezer<'a> {
    runtime: &'a Runtime,
    /// By the address of each shared value, since closures can hold each other in a circle.
    copies: HashMap<usize, Dynamic>,
}

impl<'a> Freezer<'a> {
    pub(super) fn new(runtime: &'a Runtime) -> Self {
        Self { runtime, copies: HashMap::new() }
    }

    pub(super) fn outside(&mut self, global: &GlobalRuntimeState) -> Outcome<Outside> {
        let Outside { constants, modules, .. } = self.runtime.outside.seen_from(global);
        let mut constants = constants.borrow().clone();
        // Those of a module, if that is where the rules are made.
        constants.extend(global.constants.iter().flat_map(|own| own.borrow().clone()));
        for value in constants.values_mut() {
            *value = self.copy(value)?.into_read_only();
        }
        Ok(Outside::new(constants, Modules::clone(&modules)))
    }

    pub(super) fn function(&mut self, function: &FnPtr) -> Outcome<FnPtr> {
        let curry = function.iter_curry().map(|value| self.copy(value));
        let curry = curry.collect::<Outcome<Vec<_>>>()?;
        let mut copy = function.clone();
        copy.set_curry(curry);
        Ok(copy)
    }

    fn copy(&mut self, value: &Dynamic) -> Outcome {
        self.runtime.guard.steps(1)?;
        Ok(if value.is_shared() {
            // A variable that is locked is in the middle of a change.
            let locked = || EvalAltResult::ErrorDataRace(String::new(), rhai::Position::NONE);
            let inner = value.read_lock::<Dynamic>().ok_or_else(locked)?;
            let address = std::ptr::from_ref(&*inner).addr();
            if let Some(copy) = self.copies.get(&address) {
                return Ok(copy.clone());
            }
            let mut copy = Dynamic::UNIT.into_shared();
            self.copies.insert(address, copy.clone());
            let frozen = self.copy(&inner)?.into_read_only();
            *copy.write_lock::<Dynamic>().ok_or_else(locked)? = frozen;
            copy
        } else if let Some(array) = value.read_lock::<Array>() {
            array.iter().map(|item| self.copy(item)).collect::<Outcome<Array>>()?.into()
        } else if let Some(map) = value.read_lock::<Map>() {
            let entries = map.iter().map(|(key, item)| Ok((key.clone(), self.copy(item)?)));
            entries.collect::<Outcome<Map>>()?.into()
        } else if let Some(function) = value.read_lock::<FnPtr>() {
            self.function(&function)?.into()
        } else {
            value.clone()
        })
    }
}
