//! A student's function as the rules of a game.
//!
//! Its answers are remembered, so they must never change: it keeps its own copy of what it captures,
//! of the constants, the functions and the imports, and it may not use random numbers.

mod calling;
mod empty;
mod freezing;
mod mistakes;
mod theorems;

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rhai::{Dynamic, FnPtr, GlobalRuntimeState};

use self::freezing::Freezer;
use self::mistakes::not_true_or_false;
use super::Interpreter;
use crate::game::{self, Details, Kind, Listing, Own, OwnRules, Rules};
use crate::pure::{RulesCode, Value};
use crate::script::lower::{Program, Purpose};
use crate::script::sandbox::callback::Caller;
use crate::script::sandbox::captured::Captured;
use crate::script::sandbox::exception::{Blame, Exception};
use crate::script::sandbox::{Outcome, types};
use crate::view::text;

/// All that a student has said of a game.
pub(super) struct Definition {
    pub(super) moves: FnPtr,
    pub(super) is_for_one_heap: bool,
    pub(super) valid: Option<FnPtr>,
    pub(super) details: Details,
}

struct Written {
    interpreter: Rc<Interpreter>,
    global: GlobalRuntimeState,
    /// A module cannot be copied, so our copies of its variables are put in for each call.
    in_modules: RefCell<Captured>,
    program: Rc<Program>,
    code: RulesCode,
    moves: Function,
    is_for_one_heap: bool,
    may_move_from_zero: bool,
    /// Says which positions exist. Rules for one heap have none.
    valid: Option<Function>,
}

/// One of the student's functions, frozen.
struct Function {
    pointer: FnPtr,
    /// Empty while a call is under way.
    caller: Cell<Option<Caller>>,
    /// The function for the evaluator, until that has once refused it.
    lowered: RefCell<Option<Value<i64>>>,
}

pub(super) fn new(
    interpreter: &Rc<Interpreter>,
    global: &GlobalRuntimeState,
    definition: Definition,
) -> Outcome<Rules> {
    let Definition { moves, is_for_one_heap, valid, details } = definition;
    let runtime = &*interpreter.runtime;
    let mut freezer = Freezer::new(runtime);
    let mut global = global.clone();
    freezer.outside(&global)?.keep_in(&mut global);
    let program =
        Rc::new(Program::new(&interpreter.engine, &interpreter.runtime, &global, Purpose::Answer));
    let in_modules = Captured::in_modules(&global, runtime)?;
    for variable in in_modules.variables() {
        // One that cannot be brought in is refused when the rules read it.
        _ = program.import_variable(variable);
    }
    let in_modules = RefCell::new(in_modules);
    let mut frozen = |function: FnPtr| -> Outcome<Function> {
        let pointer = freezer.function(&function)?;
        let lowered = RefCell::new(program.import(&pointer.clone().into()).ok());
        Ok(Function { pointer, caller: Cell::new(None), lowered })
    };
    let (moves, valid) = (frozen(moves)?, valid.map(frozen).transpose()?);
    let lowered = |function: &Function| program.import(&function.pointer.clone().into());
    let library = Rc::clone(&program) as _;
    let code = RulesCode { library, moves: lowered(&moves), valid: valid.as_ref().map(lowered) };
    let interpreter = Rc::clone(interpreter);
    let mut written = Written {
        interpreter,
        global,
        in_modules,
        program,
        code,
        moves,
        is_for_one_heap,
        may_move_from_zero: false,
        valid,
    };
    written.may_move_from_zero = is_for_one_heap && written.find_whether_zero_moves()?;
    let own = Own(Rc::new(written));
    let kind = if is_for_one_heap { Kind::OwnHeap(own) } else { Kind::Own(own) };
    Ok(runtime.games.described(kind, details))
}

pub(crate) fn rules_in(value: &Dynamic) -> Outcome<Rules> {
    Ok(types::get(value).ok_or_else(|| {
        let given = types::describe(value);
        let message = text!("rules are needed here, but this is {given}", "ここにはルールが必要ですが、これは{given}です"; given);
        let example = "misere(), take_at_most(3), wythoff()";
        Exception::new(Blame::Code, message).hint(text!("For example: {example}", "例：{example}"))
    })?)
}

impl OwnRules for Written {
    fn moves(&self, heaps: &[u64]) -> game::Result<Listing> {
        let ask = || {
            self.asking(heaps, |at| match self.moves_by_shortcut(at)? {
                Some(moves) => Ok(moves),
                None => self.moves_in_rhai(at),
            })
        };
        match (self.is_for_one_heap, heaps) {
            (false, []) => self.moves_from_no_heaps(),
            (true, [0]) if self.may_move_from_zero => {
                Ok(ask()?.keeping(|parts| parts.iter().any(|&stones| stones > 0)))
            }
            (true, [] | [0]) => Ok(Listing::default()),
            _ => ask(),
        }
    }

    fn may_move_from_zero(&self) -> bool {
        self.may_move_from_zero
    }

    fn has_valid(&self) -> bool {
        self.valid.is_some()
    }

    fn allows(&self, heaps: &[u64]) -> game::Result<bool> {
        let Some(valid) = &self.valid else { return Ok(true) };
        if heaps.is_empty() {
            return self.allows_no_heaps(|at| self.in_rhai(valid, Dynamic::from(at.clone())));
        }
        self.asking(heaps, |at| {
            if let Some(Value::Bool(exists)) = self.by_shortcut(valid, at.into())? {
                return Ok(exists);
            }
            let answer = self.in_rhai(valid, Dynamic::from(at.clone()))?;
            Ok(answer.as_bool().map_err(|_| not_true_or_false(&answer))?)
        })
    }

    fn code(&self) -> &dyn Any {
        &self.code
    }
}
