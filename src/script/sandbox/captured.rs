//! The variables outside a closure that it could change, with what they held before it ran.

use std::collections::HashSet;
use std::rc::Rc;

use rhai::{Array, Dynamic, FnPtr, GlobalRuntimeState, Map, Module};

use super::outside::Constants;
use super::runtime::Runtime;
use super::{Outcome, standard, types};
use crate::game::Position;

#[derive(Default)]
pub(crate) struct Captured {
    /// Each shared variable, and a copy of its value.
    variables: Vec<(Dynamic, Dynamic)>,
    seen: HashSet<usize>,
}

impl Captured {
    /// What `function` captures, and what the closures in constants and modules do.
    pub(crate) fn by(
        function: &FnPtr,
        global: &GlobalRuntimeState,
        runtime: &Runtime,
    ) -> Outcome<Self> {
        let mut captured = Self::by_constants(global, runtime)?;
        function.iter_curry().try_for_each(|value| captured.add(value, runtime))?;
        Ok(captured)
    }

    /// What the closures in constants and modules capture, which any function can reach.
    pub(crate) fn by_constants(global: &GlobalRuntimeState, runtime: &Runtime) -> Outcome<Self> {
        let mut captured = Self::in_modules(global, runtime)?;
        // While a module's function runs, rhai's constants are that module's, and not the cells'.
        let of_cells = runtime.outside.seen_from(global).constants;
        let in_sight = global.constants.as_ref().filter(|&own| !Rc::ptr_eq(own, &of_cells));
        for constants in in_sight.into_iter().chain([&of_cells]) {
            captured.add_constants(constants, runtime)?;
        }
        Ok(captured)
    }

    /// What the closures in modules capture.
    pub(crate) fn in_modules(global: &GlobalRuntimeState, runtime: &Runtime) -> Outcome<Self> {
        let (mut captured, imported) = (Self::default(), runtime.modules(global).all());
        let mut modules: Vec<&Module> = imported.iter().map(|module| &**module).collect();
        modules.extend(global.iter_imports().map(|(_, module)| module));
        while let Some(module) = modules.pop() {
            module.iter_var().try_for_each(|(_, value)| captured.add(value, runtime))?;
            modules.extend(module.iter_sub_modules().map(|(_, module)| &**module));
        }
        for constants in runtime.modules(global).constants() {
            captured.add_constants(&constants, runtime)?;
        }
        Ok(captured)
    }

    fn add_constants(&mut self, constants: &Constants, runtime: &Runtime) -> Outcome<()> {
        constants.borrow().values().try_for_each(|value| self.add(value, runtime))
    }

    fn add(&mut self, value: &Dynamic, runtime: &Runtime) -> Outcome<()> {
        runtime.guard.steps(1)?;
        if value.is_shared() {
            // A variable that is locked cannot be read or changed until its caller is done.
            let Some(inner) = value.read_lock::<Dynamic>() else { return Ok(()) };
            if self.seen.insert(std::ptr::from_ref(&*inner).addr()) {
                self.variables.push((value.clone(), inner.clone()));
                self.add(&inner, runtime)?;
            }
        } else if let Some(array) = value.read_lock::<Array>() {
            array.iter().try_for_each(|item| self.add(item, runtime))?;
        } else if let Some(map) = value.read_lock::<Map>() {
            map.values().try_for_each(|item| self.add(item, runtime))?;
        } else if let Some(function) = value.read_lock::<FnPtr>() {
            function.iter_curry().try_for_each(|item| self.add(item, runtime))?;
        }
        Ok(())
    }

    pub(crate) fn variables(&self) -> impl Iterator<Item = &Dynamic> {
        self.variables.iter().map(|(variable, _)| variable)
    }

    pub(crate) fn without_constants(mut self) -> Self {
        self.variables.retain(|(variable, _)| !variable.is_read_only());
        self
    }

    pub(super) fn has_changed(&self, runtime: &Runtime) -> bool {
        self.variables.iter().any(|(variable, old)| !holds(variable, old, runtime))
    }

    /// The same variables, with what they hold now.
    pub(crate) fn afresh(&self) -> Self {
        let now =
            |variable: &Dynamic| Some((variable.clone(), variable.read_lock::<Dynamic>()?.clone()));
        Self { variables: self.variables().filter_map(now).collect(), seen: HashSet::new() }
    }

    /// Exchanges what each variable holds with our copy. A second call undoes the first.
    pub(crate) fn exchange(&mut self) {
        for (variable, copy) in &mut self.variables {
            let is_constant = variable.is_read_only();
            if let Some(mut held) = variable.write_lock::<Dynamic>().filter(|_| !is_constant) {
                std::mem::swap(&mut *held, copy);
            }
        }
    }

    /// Puts back whatever has changed, even in a cell that was stopped, and says whether anything had.
    pub(crate) fn restore(&mut self, runtime: &Runtime) -> bool {
        let mut has_changed = false;
        for (variable, old) in &mut self.variables {
            if !holds(variable, old, runtime) {
                has_changed = true;
                let is_constant = variable.is_read_only();
                if let Some(mut now) = variable.write_lock::<Dynamic>().filter(|_| !is_constant) {
                    *now = old.clone();
                }
            }
        }
        has_changed
    }
}

fn holds(variable: &Dynamic, value: &Dynamic, runtime: &Runtime) -> bool {
    variable.read_lock::<Dynamic>().is_some_and(|now| is_same(&now, value, runtime))
}

/// Whether two values are beyond doubt the same.
fn is_same(a: &Dynamic, b: &Dynamic, runtime: &Runtime) -> bool {
    fn both<T: Clone + 'static>(
        a: &Dynamic,
        b: &Dynamic,
        test: impl Fn(&T, &T) -> bool,
    ) -> Option<bool> {
        Some(test(&*a.read_lock()?, &*b.read_lock()?))
    }
    let all_same = |a: &[Dynamic], b: &[Dynamic]| {
        a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b, runtime))
    };
    if a.is_shared() || b.is_shared() {
        let address = |value: &Dynamic| {
            value.read_lock::<Dynamic>().map(|inner| std::ptr::from_ref(&*inner).addr())
        };
        return address(a) == address(b);
    }
    if runtime.guard.steps(1).is_err() || a.type_id() != b.type_id() {
        return false;
    }
    both::<Array>(a, b, |a, b| all_same(a, b))
        .or_else(|| {
            both::<Map>(a, b, |a, b| {
                a.keys().eq(b.keys())
                    && a.values().zip(b.values()).all(|(a, b)| is_same(a, b, runtime))
            })
        })
        .or_else(|| {
            both::<FnPtr>(a, b, |a, b| a.fn_name() == b.fn_name() && all_same(a.curry(), b.curry()))
        })
        .or_else(|| both::<f64>(a, b, |a, b| a.to_bits() == b.to_bits()))
        .or_else(|| both::<Position>(a, b, |a, b| a == b && a.rules() == b.rules()))
        .unwrap_or_else(|| {
            let is_one_result = types::as_figure(a)
                .zip(types::as_figure(b))
                .is_some_and(|(a, b)| std::ptr::addr_eq(&*a, &*b));
            is_one_result || standard::compare::is_equal(a, b, runtime).unwrap_or(false)
        })
}
