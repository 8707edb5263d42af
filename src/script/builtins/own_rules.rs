//! A student's function as the rules of a game.
//!
//! Its answers are remembered, so they must never change: it keeps its own copy of what it captures,
//! of the constants, the functions and the imports, and it may not use random numbers.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use rhai::{Array, Dynamic, EvalAltResult, FnPtr, GlobalRuntimeState, Map, Scope};

use super::Interpreter;
use crate::game::{self, Details, Kind, Listing, Own, OwnRules, Position, Rules, RulesError};
use crate::pure::{Heaps, RulesCode, Value};
use crate::script::explain::{self, Namespace};
use crate::script::lower::{Program, Restriction, Shortcut};
use crate::script::sandbox::callback::Caller;
use crate::script::sandbox::captured::Captured;
use crate::script::sandbox::exception::{Blame, Exception};
use crate::script::sandbox::guard::Stop;
use crate::script::sandbox::modules::Modules;
use crate::script::sandbox::outside::Outside;
use crate::script::sandbox::runtime::Runtime;
use crate::script::sandbox::{Outcome, types};
use crate::view::text;

/// All that a student has said of a game.
pub(super) struct Definition {
    pub(super) moves: FnPtr,
    pub(super) is_for_one_heap: bool,
    pub(super) valid: Option<FnPtr>,
    pub(super) details: Details,
}

pub(super) struct Written {
    pub(super) interpreter: Rc<Interpreter>,
    global: GlobalRuntimeState,
    /// A module cannot be copied, so our copies of its variables are put in for each call.
    in_modules: RefCell<Captured>,
    pub(super) program: Rc<Program>,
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
    let mut freezer = Freezer { runtime, copies: HashMap::new() };
    let mut global = global.clone();
    freezer.outside(&global)?.keep_in(&mut global);
    let program = Rc::new(Program::new(
        &interpreter.engine,
        &interpreter.runtime,
        &global,
        Restriction::None,
    ));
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

impl Written {
    /// Asks the student's code about a position, and explains whatever goes wrong there.
    pub(super) fn asking<T>(
        &self,
        heaps: &[u64],
        ask: impl FnOnce(&Position) -> Outcome<T>,
    ) -> game::Result<T> {
        let runtime = &*self.interpreter.runtime;
        let at = if heaps.is_empty() { Position::without_heaps() } else { Position::new(heaps)? };
        // The rules of a command-line game have a session to themselves, with no cell running.
        let is_alone = !runtime.guard.is_busy();
        if is_alone {
            runtime.guard.start_cell();
        }
        match (runtime.guard.job(|| ask(&at)), runtime.guard.stopped()) {
            (Ok(answer), None) => Ok(answer),
            (_, Some(stop)) if !is_alone || stop == Stop::Interrupted => Err(game::Error::Stopped),
            (result, stop) => {
                let error = result.err().unwrap_or_else(|| Stop::Interrupted.into());
                let (engine, scope) = (&self.interpreter.engine, &Scope::new());
                let namespace = Namespace { runtime, engine, scope, global: &self.global };
                let places = Rc::new(explain::unwind(&error, &namespace).1);
                let is_a_limit = explain::says_nothing(&error);
                let error = explain::move_error(&about_freezing(error), stop, &namespace, None);
                let message = if is_alone { error.one_line() } else { error.message().to_owned() };
                let hint = error.hint().map(String::from);
                Err(game::Error::RulesFailed(RulesError { at, message, hint, is_a_limit, places }))
            }
        }
    }

    /// None is taken within a move's budget, which is counted in rhai's operations, or for a witness.
    fn by_shortcut(
        &self,
        function: &Function,
        argument: Value<i64>,
    ) -> game::Result<Option<Value<i64>>> {
        let runtime = &*self.interpreter.runtime;
        let is_for_rhai = runtime.guard.has_budget() || self.interpreter.proofs.is_witnessing();
        let lowered = function.lowered.borrow().clone().filter(|_| !is_for_rhai);
        let is_tried = lowered.is_some();
        let mut shortcut = Shortcut::new(&self.program, lowered, runtime.is_silent.get());
        let answer = runtime.doubts.ignoring(|| shortcut.call([argument]))?;
        shortcut.report_work()?;
        if is_tried && shortcut.is_closed() {
            function.lowered.take();
        }
        Ok(answer)
    }

    fn in_rhai(&self, function: &Function, argument: Dynamic) -> Outcome {
        let runtime = &*self.interpreter.runtime;
        let random = &runtime.random;
        let new_caller = || Caller::new(&self.global, function.pointer.clone());
        let mut caller = function.caller.take().unwrap_or_else(new_caller);
        let calls = random.borrow().calls;
        self.in_modules.borrow_mut().exchange();
        let mut before = self.in_modules.borrow().afresh();
        let answer = runtime.doubts.ignoring(|| caller.call(&self.interpreter.engine, [argument]));
        let has_changed = before.restore(runtime);
        self.in_modules.borrow_mut().exchange();
        function.caller.set(Some(caller));
        if random.borrow().calls != calls {
            return Err(uses_chance().into());
        }
        if has_changed {
            return Err(changes_a_variable().into());
        }
        answer
    }

    fn moves_by_shortcut(&self, at: &Position) -> game::Result<Option<Listing>> {
        let argument =
            if self.is_for_one_heap { Value::Int(at.heaps()[0].cast_signed()) } else { at.into() };
        let answer = self.by_shortcut(&self.moves, argument)?;
        let Some(Value::Array(options)) = answer else { return Ok(None) };
        let mut moves = Listing::with_capacity(options.len());
        for option in options.iter() {
            match option {
                Value::Int(stones @ 0..) => moves.push([stones.cast_unsigned()]),
                Value::Array(parts) if parts.is_empty() => moves.push([]),
                _ => {
                    let Ok(Some(next)) = Heaps::within(option) else { return Ok(None) };
                    moves.push(next.stones.iter().map(|heap| heap.cast_unsigned()));
                }
            }
        }
        Ok(Some(moves))
    }

    pub(super) fn moves_in_rhai(&self, at: &Position) -> Outcome<Listing> {
        let argument = if self.is_for_one_heap {
            types::number(at.heaps()[0])
        } else {
            Dynamic::from(at.clone())
        };
        let answer = self.in_rhai(&self.moves, argument)?;
        let options = answer.as_array_ref().map_err(|_| self.misshapen(&answer))?;
        let mut moves = Listing::with_capacity(options.len());
        for option in options.iter() {
            let next = types::as_next_position(option);
            moves.push(next.ok_or_else(|| self.misshapen(option))??.heaps().iter().copied());
        }
        Ok(moves)
    }

    fn misshapen(&self, value: &Dynamic) -> Exception {
        let given = types::describe(value);
        let hint = if self.is_for_one_heap {
            text!(
                "Give an array of what the heap can become, such as [n - 1, [1, n - 2]], and [] when there is no move.",
                "[n - 1, [1, n - 2]] のように、山がどうなるかを [ ] の中にならべて返します。打てる手がなければ [] です。"
            )
        } else {
            text!(
                "Give an array of the next positions, and [] when there is no move.",
                "次の形を [ ] の中にならべて返します。打てる手がなければ [] です。"
            )
        };
        Exception::new(
            Blame::Code,
            text!("the function gave {given}", "{given}を返しました"; given),
        )
        .hint(hint)
    }
}

fn not_true_or_false(value: &Dynamic) -> Exception {
    let given = types::describe(value);
    let message = text!("`valid` gave {given}", "`valid` が{given}を返しました"; given);
    Exception::new(Blame::Code, message).hint(text!(
        "Give true if the position exists and false if not, as in |p| p[0] >= p[1].",
        "|p| p[0] >= p[1] のように、ある形なら true、ない形なら false を返します。"
    ))
}

fn uses_chance() -> Exception {
    Exception::new(Blame::Code, text!("rules cannot use random numbers", "ルールに乱数は使えません")).hint(text!(
        "The same position must always have the same moves. Draw the number first, and make the rules from it.",
        "同じ形からは、いつも同じ手が打てなければなりません。先に数を決めてから、ルールを作ってください。"
    ))
}

/// Rhai takes a frozen variable for a constant.
fn about_freezing(error: Box<EvalAltResult>) -> Box<EvalAltResult> {
    use EvalAltResult::{ErrorAssignmentToConstant, ErrorNonPureMethodCallOnConstant};
    if !matches!(
        error.unwrap_inner(),
        ErrorAssignmentToConstant(..) | ErrorNonPureMethodCallOnConstant(..)
    ) {
        return error;
    }
    changes_a_variable().into()
}

fn changes_a_variable() -> Exception {
    let message = text!(
        "rules cannot change a variable outside them",
        "ルールの中では、外にある変数を書きかえられません"
    );
    let hint = text!(
        "Their answer must depend on the position alone. Use a variable of their own.",
        "答えが形だけで決まるように、関数の中で作った変数を使ってください。"
    );
    Exception::new(Blame::Code, message).hint(hint)
}

/// Makes copies that share nothing with the student's variables.
struct Freezer<'a> {
    runtime: &'a Runtime,
    /// By the address of each shared value, since closures can hold each other in a circle.
    copies: HashMap<usize, Dynamic>,
}

impl Freezer<'_> {
    fn outside(&mut self, global: &GlobalRuntimeState) -> Outcome<Outside> {
        let Outside { constants, modules, .. } = self.runtime.outside.seen_from(global);
        let mut constants = constants.borrow().clone();
        // Those of a module, if that is where the rules are made.
        constants.extend(global.constants.iter().flat_map(|own| own.borrow().clone()));
        for value in constants.values_mut() {
            *value = self.copy(value)?.into_read_only();
        }
        Ok(Outside::new(constants, Modules::clone(&modules)))
    }

    fn function(&mut self, function: &FnPtr) -> Outcome<FnPtr> {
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
