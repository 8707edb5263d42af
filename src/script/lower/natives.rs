//! Calls of the functions that are written in Rust, on the evaluator's behalf.

use rhai::{Dynamic, EvalContext, Scope};
use smallvec::SmallVec;

use super::program::Program;
use crate::game::{Cause, Context};
use crate::pure::tree::Surroundings;
use crate::pure::{Flow, Value};
use crate::script::explain;
use crate::script::sandbox::exception::Blame;

impl Program {
    pub(super) fn call_native(
        &self,
        name: &str,
        arguments: &mut [Value<i64>],
        changes_first: bool,
    ) -> Flow<Value<i64>> {
        self.require_little_copying()?;
        let mut values = SmallVec::<[Dynamic; 4]>::new();
        for argument in &*arguments {
            values.push(self.export(argument)?);
        }
        let draws = self.runtime.random.borrow().calls;
        let result = self.in_rhai(Surroundings::default(), |global, caches| {
            let mut values: SmallVec<[&mut Dynamic; 4]> = values.iter_mut().collect();
            EvalContext::new(&self.engine, global, caches, &mut Scope::new(), None)
                .call_native_fn_raw(name, true, &mut values)
        });
        let has_drawn = self.runtime.random.borrow().calls != draws;
        self.runtime.effects.update(|count| count + u64::from(has_drawn));
        // Some functions swallow a stop, and then their answer means nothing.
        self.runtime.guard.work(64)?;
        let result = result.map_err(|error| match explain::blame(&error) {
            Blame::Values => Cause::Values,
            Blame::Index => Cause::Index,
            Blame::Overflow => Cause::Overflow,
            Blame::Size => Cause::Size,
            Blame::Code | Blame::Undecided => Cause::Code,
        })?;
        if let (Some(first), Some(changed)) = (arguments.first_mut(), values.first())
            && changes_first
        {
            *first = self.import(changed)?;
        }
        self.import(&result)
    }
}
