//! Functions that work out each answer once.
//!
//! Rhai has no hook for a call. So a function that may be remembered is given a body that calls us, and
//! we run its own body in the same frame, which keeps its calls as deep as they were.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::fmt::Write;
use std::rc::Rc;

use rhai::{
    AST, ASTNode, Dynamic, Engine, EvalAltResult, EvalContext, Expr, Expression, ImmutableString,
    Module, Position, ScriptFuncDef, Stmt, StmtBlock,
};

use super::Outcome;
use super::answers::Question;
use super::runtime::Runtime;
use super::source::Sources;

/// `remembered· 7` is the whole body of wrapper 7.
const KEYWORD: &str = "remembered·";

pub(crate) struct Wrapper {
    number: usize,
    definition: Rc<ScriptFuncDef>,
    original: Rc<ScriptFuncDef>,
    body: Expr,
    is_on: Cell<bool>,
}

impl Wrapper {
    /// What tells its questions from those of others, if the function remembers by now.
    #[inline]
    pub(crate) fn number_if_on(&self) -> Option<usize> {
        self.is_on.get().then_some(self.number)
    }
}

/// Which functions remember.
pub(super) struct Switches {
    are_on: Vec<bool>,
    names: HashSet<ImmutableString>,
}

#[derive(Default)]
pub(crate) struct Remembered {
    wrappers: RefCell<Vec<Rc<Wrapper>>>,
    /// The names that a cell has written in `remember(…)`. Their functions are wrapped as they come.
    pub(crate) mentioned: RefCell<HashSet<String>>,
    /// The names that `remember` has been called with. A new function of such a name goes on remembering.
    names: RefCell<HashSet<ImmutableString>>,
}

impl Remembered {
    /// A library that takes the place of these functions. Those that are wrappers already are left out.
    pub(crate) fn wrap<'f>(
        &self,
        engine: &Engine,
        functions: impl Iterator<Item = &'f Rc<ScriptFuncDef>>,
    ) -> Outcome<Module> {
        let originals: Vec<_> = functions.filter(|one| self.wrapper(one).is_none()).collect();
        let (mut wrappers, mut library) = (self.wrappers.borrow_mut(), Module::new());
        if originals.is_empty() {
            return Ok(library);
        }
        let mut code = Sources::nowhere();
        for number in wrappers.len()..wrappers.len() + originals.len() {
            _ = write!(code, "fn f{number}() {{ {KEYWORD} {number} }}");
        }
        let bodies = engine.compile(code)?;
        for original in originals {
            let Some(calling_us) =
                bodies.shared_lib().get_script_fn(format!("f{}", wrappers.len()), 0)
            else {
                continue;
            };
            let body = calling_us.body.clone();
            let definition = Rc::new(ScriptFuncDef { body, ..ScriptFuncDef::clone(original) });
            library.set_script_fn(Rc::clone(&definition));
            let block = StmtBlock::new(statements_of(original), Position::NONE, Position::NONE);
            let number = wrappers.len();
            wrappers.push(Rc::new(Wrapper {
                number,
                definition,
                original: Rc::clone(original),
                body: Expr::Stmt(block.into()),
                is_on: self.names.borrow().contains(&original.name).into(),
            }));
        }
        Ok(library)
    }

    pub(crate) fn wrapper(&self, definition: &Rc<ScriptFuncDef>) -> Option<Rc<Wrapper>> {
        self.wrappers.borrow().iter().find(|one| Rc::ptr_eq(&one.definition, definition)).cloned()
    }

    /// The function as it was written.
    pub(crate) fn original(&self, definition: &Rc<ScriptFuncDef>) -> Rc<ScriptFuncDef> {
        self.wrapper(definition)
            .map_or_else(|| Rc::clone(definition), |one| Rc::clone(&one.original))
    }

    pub(super) fn switches(&self) -> Switches {
        let are_on = self.wrappers.borrow().iter().map(|wrapper| wrapper.is_on.get()).collect();
        Switches { are_on, names: self.names.borrow().clone() }
    }

    pub(super) fn set_switches(&self, switches: Switches) {
        for (wrapper, is_on) in self.wrappers.borrow().iter().zip(switches.are_on) {
            wrapper.is_on.set(is_on);
        }
        self.names.replace(switches.names);
    }

    /// Has the function remember from now on. It fails if the function has no wrapper.
    pub(crate) fn turn_on(&self, definition: &Rc<ScriptFuncDef>) -> Option<()> {
        self.wrapper(definition)?.is_on.set(true);
        self.names.borrow_mut().insert(definition.name.clone());
        Some(())
    }
}

/// Rhai does not export the type of a function's body, so a walk is the only way in.
pub(crate) fn statements_of(definition: &Rc<ScriptFuncDef>) -> Vec<Stmt> {
    let (mut module, mut statements) = (Module::new(), Vec::new());
    module.set_script_fn(Rc::clone(definition));
    AST::new_from_module(module).walk(&mut |path| {
        if let [ASTNode::Stmt(statement)] = path {
            statements.push(Stmt::clone(statement));
        }
        true
    });
    statements
}

pub(crate) fn register(engine: &mut Engine, runtime: &Rc<Runtime>) {
    let runtime = Rc::clone(runtime);
    let call = move |context: &mut EvalContext, inputs: &[Expression]| {
        let number = inputs[0].get_literal_value::<i64>().unwrap_or_default() as usize;
        let wrapper = Rc::clone(&runtime.remembered.wrappers.borrow()[number]);
        recall_or_run(&wrapper, context, &runtime)
    };
    engine.register_custom_syntax([KEYWORD, "$int$"], false, call).expect("the keyword is free");
}

fn recall_or_run(wrapper: &Wrapper, context: &mut EvalContext, runtime: &Runtime) -> Outcome {
    // What a method gives depends on its `this` too, and it may change that.
    let question = wrapper.number_if_on().filter(|_| context.this_ptr().is_none());
    let question = question.map(Question::to).and_then(|mut question| {
        // The arguments are the latest variables.
        let mut arguments = context.scope().iter_raw().take(wrapper.original.params.len());
        arguments.try_for_each(|(.., value)| question.add(value, 0, runtime))?;
        Some(question)
    });
    let Some(question) = question else { return run(wrapper, context) };
    let answers = runtime.outside.seen_from(context.global_runtime_state()).answers;
    answers.bring_up_to_date(context.global_runtime_state(), runtime)?;
    if let Some(answer) = answers.recall(&question, runtime, Dynamic::clone) {
        if runtime.is_metered {
            runtime.meter.pay_for_copy(&answer, runtime)?;
        }
        return Ok(answer);
    }
    let pending = answers.begin(question, runtime);
    let result = run(wrapper, context).map(Dynamic::flatten);
    answers.end(pending, result.as_ref().ok().cloned(), runtime);
    result
}

fn run(wrapper: &Wrapper, context: &mut EvalContext) -> Outcome {
    context.eval_expression_tree(&Expression::from(&wrapper.body)).or_else(|error| match *error {
        EvalAltResult::Return(value, _) => Ok(value),
        _ => Err(error),
    })
}
