//! Calls a student's function many times over.

use rhai::{Caches, Dynamic, Engine, EvalContext, FnPtr, GlobalRuntimeState, Scope};

use super::Outcome;
use super::runtime::Runtime;

/// Unlike `FnPtr::call_raw`, this keeps rhai's lookup caches from one call to the next.
pub(crate) struct Caller {
    global: GlobalRuntimeState,
    caches: Caches,
    function: FnPtr,
}

impl Caller {
    pub(crate) fn new(global: &GlobalRuntimeState, function: FnPtr) -> Self {
        Self { global: global.clone(), caches: Caches::new(), function }
    }

    /// Has each call count as one level of depth. Rhai would count two, one for the way in.
    pub(crate) fn into_one_level(mut self) -> Self {
        self.global.level = self.global.level.saturating_sub(1);
        self
    }

    pub(crate) fn call(
        &mut self,
        engine: &Engine,
        arguments: impl IntoIterator<Item = Dynamic>,
    ) -> Outcome {
        self.call_on(engine, None, arguments)
    }

    /// The same, perhaps with a value for `this`.
    pub(crate) fn call_on(
        &mut self,
        engine: &Engine,
        this: Option<&mut Dynamic>,
        arguments: impl IntoIterator<Item = Dynamic>,
    ) -> Outcome {
        let is_method = this.is_some();
        let mut values: Vec<_> = self.function.iter_curry().cloned().chain(arguments).collect();
        let mut values: Vec<_> = this.into_iter().chain(&mut values).collect();
        let scope = &mut Scope::new();
        EvalContext::new(engine, &mut self.global, &mut self.caches, scope, None)
            .call_fn_raw(self.function.fn_name(), is_method, is_method, &mut values)
            .map(Dynamic::flatten)
    }
}

/// A caller with its engine.
pub(crate) struct Callback<'a> {
    engine: &'a Engine,
    caller: Caller,
}

impl<'a> Callback<'a> {
    pub(crate) fn new(engine: &'a Engine, global: &GlobalRuntimeState, function: FnPtr) -> Self {
        Self { engine, caller: Caller::new(global, function) }
    }

    pub(crate) fn call(&mut self, arguments: impl IntoIterator<Item = Dynamic>) -> Outcome {
        self.caller.call(self.engine, arguments)
    }

    /// The names of the parameters that are left to fill, for each function of this name that a
    /// script has defined.
    pub(crate) fn parameter_lists(&self, runtime: &Runtime) -> Vec<Vec<String>> {
        let Caller { global, function, .. } = &self.caller;
        let lists = runtime.parameter_lists(function.fn_name(), global);
        lists
            .iter()
            .filter_map(|names| Some(names.get(function.curry().len()..)?.to_vec()))
            .collect()
    }
}
