//! Functions that work out each answer once.
//!
//! Rhai has no hook for a call. So a function that may be remembered is given a body that calls us, and
//! we run its own body in the same frame, which keeps its calls as deep as they were.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;
use std::fmt::Write;
use std::rc::Rc;

use rhai::{
    AST, ASTNode, Engine, EvalAltResult, EvalContext, Expr, Expression, ImmutableString, Module,
    Position, ScriptFuncDef, Stmt, StmtBlock,
};

use super::Outcome;
use super::answers::Question;
use super::runtime::Runtime;
use super::source::Sources;

/// `remembered· 7` is the whole body of wrapper 7.
const KEYWORD: &str = "remembered·";

struct Wrapper {
    definition: Rc<ScriptFuncDef>,
    original: Rc<ScriptFuncDef>,
    body: Expr,
    is_on: Cell<bool>,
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
            wrappers.push(Rc::new(Wrapper {
                definition,
                original: Rc::clone(original),
                body: Expr::Stmt(block.into()),
                is_on: self.names.borrow().contains(&original.name).into(),
            }));
        }
        Ok(library)
    }

    fn wrapper(&self, definition: &Rc<ScriptFuncDef>) -> Option<Rc<Wrapper>> {
        self.wrappers.borrow().iter().find(|one| Rc::ptr_eq(&one.definition, definition)).cloned()
    }

    /// The function as it was written.
    pub(crate) fn original(&self, definition: &Rc<ScriptFuncDef>) -> Rc<ScriptFuncDef> {
        self.wrapper(definition)
            .map_or_else(|| Rc::clone(definition), |one| Rc::clone(&one.original))
    }

    pub(crate) fn is_on(&self, definition: &Rc<ScriptFuncDef>) -> bool {
        self.wrapper(definition).is_some_and(|wrapper| wrapper.is_on.get())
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
        // What a method gives depends on its `this` too, and it may change that.
        if wrapper.is_on.get() && context.this_ptr().is_none() {
            recall_or_run(number, &wrapper, context, &runtime)
        } else {
            run(&wrapper, context)
        }
    };
    engine.register_custom_syntax([KEYWORD, "$int$"], false, call).expect("the keyword is free");
}

fn recall_or_run(
    number: usize,
    wrapper: &Wrapper,
    context: &mut EvalContext,
    runtime: &Runtime,
) -> Outcome {
    // The arguments are the latest variables.
    let arguments = context.scope().iter_raw().take(wrapper.original.params.len());
    let Some(question) = Question::new(number, arguments.map(|(.., value)| value), runtime)? else {
        return run(wrapper, context);
    };
    let answers = runtime.outside.seen_from(context.global_runtime_state()).answers;
    match answers.recall(&question, context.global_runtime_state(), runtime)? {
        Some(answer) => Ok(answer),
        None => answers.work_out(question, runtime, || run(wrapper, context)),
    }
}

fn run(wrapper: &Wrapper, context: &mut EvalContext) -> Outcome {
    context.eval_expression_tree(&Expression::from(&wrapper.body)).or_else(|error| match *error {
        EvalAltResult::Return(value, _) => Ok(value),
        _ => Err(error),
    })
}
