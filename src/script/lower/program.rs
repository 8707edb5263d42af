//! The functions and constants that a student's function can reach, found as rhai would find them.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use elsa::FrozenVec;
use rhai::{
    Caches, Dynamic, EncapsulatedEnviron, Engine, EvalAltResult, FnCallExpr, GlobalRuntimeState,
    Namespace, RhaiFunc, ScriptFuncDef,
};

use super::crossing::Crossing;
use super::remembering::Remembering;
use super::{scope, standard, values};
use crate::game::Context;
use crate::pure::tree::{Function, FunctionId, Handover, Native, Surroundings, Target};
use crate::pure::{Flow, Library, Offer, Recall, Style, Value};
use crate::script::sandbox::modules::{Modules, defines, in_sight, marked_in, state_inside};
use crate::script::sandbox::remembered::Wrapper;
use crate::script::sandbox::runtime::Runtime;
use crate::script::sandbox::standard::has_function;
use crate::script::sandbox::vocabulary::InProofs;
use crate::script::syntax::{WATCH, is_made_up, unmarked};

/// What the evaluator is run for, which says what it leaves to rhai.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// It may print, draw and change the session's variables, and hands the rest over piece by piece.
    Cell,
    /// The answer of a function, which must depend on its arguments alone.
    Answer,
    /// The same, less the built-ins that a contest forbids, so that the referee sees each call.
    Contest,
    /// The same, less any step whose answer could depend on the rounding of a decimal.
    Proof,
}

/// A captured variable, kept alive so that its address stays its own, and what it held.
type Imported = (Dynamic, Rc<OnceCell<Value<i64>>>);

type State = (Option<Rc<EncapsulatedEnviron>>, Rc<GlobalRuntimeState>);

pub(crate) struct Program {
    pub(super) engine: Rc<Engine>,
    pub(super) runtime: Rc<Runtime>,
    modules: Rc<Modules>,
    pub(super) purpose: Purpose,
    /// The caller's state, and then one for each module that has been entered, with that module.
    states: RefCell<Vec<State>>,
    /// For each of those, a copy that rhai can run in, with the functions that it has looked up there.
    workplaces: RefCell<Vec<Option<Box<Workplace>>>>,
    functions: FrozenVec<Box<Entry>>,
    has_named_a_constant: Cell<bool>,
    /// Those that have been named, as a large one is slow to bring in.
    constants: RefCell<HashMap<(usize, String), Value<i64>>>,
    pub(super) variables: RefCell<HashMap<usize, Imported>>,
    pub(super) crossing: Crossing,
    pub(super) remembering: Remembering,
    /// The error with which rhai has ended the cell.
    pub(super) error: Cell<Option<Box<EvalAltResult>>>,
}

type Workplace = (GlobalRuntimeState, Caches);

struct Entry {
    definition: Rc<ScriptFuncDef>,
    surroundings: Surroundings,
    lowered: OnceCell<Function>,
    wrapper: Option<Rc<Wrapper>>,
}

impl Program {
    pub(crate) fn new(
        engine: &Rc<Engine>,
        runtime: &Rc<Runtime>,
        global: &GlobalRuntimeState,
        purpose: Purpose,
    ) -> Self {
        let mut global = global.clone();
        global.level = 1;
        Self {
            engine: Rc::clone(engine),
            runtime: Rc::clone(runtime),
            modules: runtime.modules(&global),
            remembering: Remembering::new(runtime.outside.seen_from(&global).answers),
            purpose,
            states: RefCell::new(vec![(None, Rc::new(global))]),
            workplaces: RefCell::default(),
            functions: FrozenVec::new(),
            has_named_a_constant: Cell::new(false),
            constants: RefCell::default(),
            variables: RefCell::default(),
            crossing: Crossing::default(),
            error: Cell::default(),
        }
    }

    /// The functions that have been called.
    #[cfg(test)]
    pub(crate) fn lowered(&self) -> Vec<&Function> {
        self.functions.iter().filter_map(|entry| entry.lowered.get()).collect()
    }

    pub(super) fn global(&self, surroundings: Surroundings) -> Rc<GlobalRuntimeState> {
        Rc::clone(&self.states.borrow()[surroundings.0].1)
    }

    /// Lets rhai work in these surroundings.
    pub(super) fn in_rhai<T>(
        &self,
        surroundings: Surroundings,
        work: impl FnOnce(&mut GlobalRuntimeState, &mut Caches) -> T,
    ) -> T {
        let kept = self.workplaces.borrow_mut().get_mut(surroundings.0).and_then(Option::take);
        let mut workplace = kept.unwrap_or_else(|| {
            Box::new((GlobalRuntimeState::clone(&self.global(surroundings)), Caches::new()))
        });
        let result = work(&mut workplace.0, &mut workplace.1);
        let mut workplaces = self.workplaces.borrow_mut();
        if workplaces.len() <= surroundings.0 {
            workplaces.resize_with(surroundings.0 + 1, || None);
        }
        workplaces[surroundings.0] = Some(workplace);
        result
    }

    fn inside(&self, module: &Rc<EncapsulatedEnviron>) -> Surroundings {
        let mut states = self.states.borrow_mut();
        let is_its = |(known, _): &(Option<Rc<_>>, _)| {
            known.as_ref().is_some_and(|known| Rc::ptr_eq(known, module))
        };
        Surroundings(states.iter().position(is_its).unwrap_or_else(|| {
            let global = state_inside(&states[0].1, module);
            states.push((Some(Rc::clone(module)), Rc::new(global)));
            states.len() - 1
        }))
    }

    fn script(&self, definition: &Rc<ScriptFuncDef>, surroundings: Surroundings) -> Target {
        let functions = &self.functions;
        let is_it = |entry: &Entry| {
            Rc::ptr_eq(&entry.definition, definition) && entry.surroundings == surroundings
        };
        Target::Script(FunctionId(functions.iter().position(is_it).unwrap_or_else(|| {
            functions.push(Box::new(Entry {
                definition: Rc::clone(definition),
                surroundings,
                lowered: OnceCell::new(),
                wrapper: self.runtime.remembered.wrapper(definition),
            }));
            functions.len() - 1
        })))
    }

    /// What a name that is no variable stands for.
    pub(super) fn constant(
        &self,
        namespace: &Namespace,
        name: &str,
        from: Surroundings,
    ) -> Option<Value<i64>> {
        let key = (from.0, format!("{namespace}::{name}"));
        if let Some(known) = self.constants.borrow().get(&key) {
            return Some(known.clone());
        }
        let value = self.import_constant(namespace, name, from)?;
        self.constants.borrow_mut().insert(key, value.clone());
        Some(value)
    }

    fn import_constant(
        &self,
        namespace: &Namespace,
        name: &str,
        from: Surroundings,
    ) -> Option<Value<i64>> {
        let global = self.global(from);
        let value = match &namespace.path[..] {
            [] if name == WATCH => Dynamic::UNIT,
            [] => self.runtime.free_name(name, &global)?,
            [root, inner @ ..] => match global.find_import(root.as_str()) {
                Some(index) => {
                    let root = global.get_shared_import(index)?;
                    let mut module = &*root;
                    for alias in inner {
                        module = module.get_sub_module(alias.as_str())?;
                    }
                    module.get_var(name)?
                }
                // Inside a module, whose constants these are depends on the way in.
                None if from != Surroundings::default() => return None,
                None if root.as_str() == "global" && inner.is_empty() => {
                    global.constants.as_ref()?.borrow().get(name)?.clone()
                }
                None => return None,
            },
        };
        self.has_named_a_constant.update(|had| had || name != WATCH);
        self.import_variable(&value).ok()
    }

    /// `m::f(…)`.
    pub(super) fn qualified(&self, call: &FnCallExpr, from: Surroundings) -> Target {
        let (global, mut alone) = (self.global(from), self.engine.new_global_runtime_state());
        let module = global.find_import(call.namespace.root());
        let Some(module) = module.and_then(|index| global.get_shared_import(index)) else {
            return Target::Refused;
        };
        alone.push_import("", module);
        match alone.get_qualified_fn(call.hashes.native(), false).as_ref().map(|found| &*found.0) {
            Some(RhaiFunc::Script { fn_def, env: Some(module) }) => {
                self.script(fn_def, self.inside(module))
            }
            _ => Target::Refused,
        }
    }

    /// A function of Miyama's or of rhai's, if there is one of this name.
    pub(super) fn native(&self, name: &str, count: usize) -> Option<Target> {
        match self.runtime.builtins.in_proofs(name, Some(count)) {
            Some(in_proofs) => Some(self.builtin(name, in_proofs)),
            None if standard::lacks_its_function(name, count) => Some(Target::Refused),
            None => match standard::function(name) {
                Some(native) => Some(self.for_purpose(name, Target::Native(native))),
                None => (!is_made_up(name) && has_function(&self.engine, name))
                    .then(|| self.for_purpose(name, Target::Refused)),
            },
        }
    }

    pub(super) fn property(&self, name: &str) -> Target {
        match self.runtime.builtins.in_proofs(name, None) {
            Some(in_proofs) => self.builtin(name, in_proofs),
            None => standard::property(name).map_or(Target::Refused, Target::Native),
        }
    }

    fn builtin(&self, name: &str, in_proofs: InProofs) -> Target {
        if self.purpose == Purpose::Contest && self.runtime.builtins.is_forbidden(name) {
            return Target::Refused;
        }
        let target = match in_proofs {
            InProofs::Follows(op) => Target::Native(Native { op: Some(op), changes_first: false }),
            InProofs::OnFixedValues => Target::Native(Native { op: None, changes_first: false }),
            InProofs::No => Target::Refused,
        };
        self.for_purpose(name, target)
    }

    fn for_purpose(&self, name: &str, in_proofs: Target) -> Target {
        if self.purpose == Purpose::Cell { standard::in_cells(name, in_proofs) } else { in_proofs }
    }

    /// A script's function in sight, then a native one, and then one from a module.
    pub(super) fn resolve_call(
        &self,
        name: &str,
        style: Style,
        from: Surroundings,
    ) -> Option<Target> {
        let (parameters, count) = match style {
            Style::Plain(count) => (Some(count), count),
            Style::Method(count) => (Some(count), count + 1),
            Style::Native(count) => (None, count),
        };
        if let Some(target) = parameters.and_then(|count| self.in_sight(name, count, from)) {
            return Some(target);
        }
        if let Some(target) = self.native(name, count) {
            return Some(target);
        }
        // What stands before a dot may also be the first argument.
        let as_argument = |find: fn(&Self, &str, usize, Surroundings) -> Option<Target>| {
            find(self, name, count, from).filter(|_| matches!(style, Style::Method(_)))
        };
        as_argument(Self::in_sight)
            .or_else(|| self.in_module(name, parameters?))
            .or_else(|| as_argument(|this, name, count, _| this.in_module(name, count)))
            .or_else(|| self.under_other_name(name, style, from))
    }

    /// What to look up for `x.function(…)`, where `x` is not a map with such a function.
    pub(super) fn after_dot<'n>(
        &self,
        function: &'n str,
        count: usize,
        from: Surroundings,
    ) -> (&'n str, Style) {
        if self.finds_own_function(function, count, from) {
            (function, Style::Method(count))
        } else if self.finds_own_function(function, count + 1, from) {
            (function, Style::Plain(count + 1))
        } else {
            (unmarked(function), Style::Method(count))
        }
    }

    fn finds_own_function(&self, name: &str, parameters: usize, from: Surroundings) -> bool {
        self.runtime.finds_own_function(name, parameters, &self.engine, &self.global(from))
    }

    fn in_module(&self, name: &str, parameters: usize) -> Option<Target> {
        let (definition, module) = self.modules.function(name, parameters)?;
        self.in_sight(&definition.name, parameters, self.inside(&module))
    }

    fn under_other_name(&self, name: &str, style: Style, from: Surroundings) -> Option<Target> {
        let (Style::Plain(count) | Style::Method(count) | Style::Native(count)) = style;
        match unmarked(name) {
            typed if typed != name => self.resolve(typed, style, from),
            _ => marked_in(&self.global(from).lib, name, count).map(|_| Target::Refused),
        }
    }

    fn in_sight(&self, name: &str, parameters: usize, from: Surroundings) -> Option<Target> {
        if ["type_of", "call", "curry", "Fn"].contains(&name) {
            return None;
        }
        let global = self.global(from);
        let found: Vec<_> = in_sight(&global, name, parameters).collect();
        if found.iter().any(|definition| definition.this_type.is_some()) {
            return Some(Target::Refused);
        }
        Some(self.script(found.first()?, from))
    }
}

impl Library for Program {
    fn context(&self) -> &dyn Context {
        &*self.runtime.guard
    }

    fn function(&self, id: FunctionId) -> &Function {
        let Entry { definition, surroundings, lowered, .. } = &self.functions[id.0];
        lowered.get_or_init(|| scope::function(self, definition, *surroundings))
    }

    fn resolve(&self, name: &str, style: Style, from: Surroundings) -> Option<Target> {
        let Style::Method(count) = style else { return self.resolve_call(name, style, from) };
        self.in_sight(name, count, from).or_else(|| match self.in_module(name, count) {
            Some(_) if self.native(name, count + 1).is_some() => None,
            Some(target) => Some(target),
            None if self.modules.function(name, count + 1).is_some() => None,
            None => self.under_other_name(name, style, from),
        })
    }

    fn offer(&self, name: &str, before: usize, from: Surroundings) -> Offer {
        Offer::to(before, |parameters| self.finds_own_function(name, parameters, from))
    }

    fn takes_variables(&self, name: &str) -> bool {
        let global = self.global(Surroundings::default());
        name.contains('$') && global.lib.get(..1).is_some_and(|cells| defines(cells, name))
    }

    fn arities(&self, name: &str, from: Surroundings) -> Vec<usize> {
        let lists = self.runtime.parameter_lists(name, &self.global(from));
        lists.iter().map(Vec::len).collect()
    }

    fn has_named_a_constant(&self) -> bool {
        self.has_named_a_constant.get()
    }

    fn can_name_a_function(&self, name: &str) -> bool {
        name.starts_with(char::is_alphabetic) && rhai::FnPtr::new(name).is_ok()
    }

    fn hash(&self, value: &Value<i64>) -> Flow<u64> {
        Ok(values::case_hash(&values::as_case(value)?))
    }

    fn call(
        &self,
        name: &str,
        arguments: &mut [Value<i64>],
        changes_first: bool,
    ) -> Flow<Value<i64>> {
        match self.purpose {
            Purpose::Proof => self.call_minding_rounding(name, arguments, changes_first),
            Purpose::Cell | Purpose::Answer | Purpose::Contest => {
                self.call_native(name, arguments, changes_first)
            }
        }
    }

    fn draw(&self, low: i64, high: i64) -> i64 {
        self.runtime.effects.update(|count| count + 1);
        self.runtime.random.borrow_mut().between(low, high)
    }

    fn judged_a_decimal(&self) {
        self.runtime.doubts.judged_a_decimal();
    }

    fn recall(&self, id: FunctionId, arguments: &[Value<i64>]) -> Flow<Recall> {
        let number = self.functions[id.0].wrapper.as_ref().and_then(|one| one.number_if_on());
        number.map_or(Ok(Recall::NotKept), |number| self.recall_answer(number, arguments))
    }

    fn remember(&self, answer: Option<&Value<i64>>) -> Flow<()> {
        self.remember_answer(answer)
    }

    fn effects(&self) -> &Cell<u64> {
        &self.runtime.effects
    }

    fn take_over(
        &self,
        handover: &Handover,
        variables: &mut [Value<i64>],
        depth: usize,
    ) -> Option<(Flow<()>, Value<i64>)> {
        self.run_original(handover.original.downcast_ref()?, variables, depth)
    }
}
