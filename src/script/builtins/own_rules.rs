//! A student's function as the rules of a game.
//!
//! Its answers are remembered, so they must never change: it keeps its own copy of what it captures,
//! of the constants and of the other functions, and it may not use random numbers.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use rhai::{Array, Dynamic, EvalAltResult, FnPtr, GlobalRuntimeState, Map, Scope};

use super::callback::Caller;
use super::engine::Engines;
use super::explain::{self, Scene};
use super::fault::{Blame, Fault};
use super::guard::Stop;
use super::runtime::Runtime;
use super::{Outcome, types};
use crate::game::{self, Kind, Mishap, Own, Position, Rules};
use crate::view::text;

struct OwnRules {
    engines: Rc<Engines>,
    global: GlobalRuntimeState,
    function: FnPtr,
    /// Empty while a call is under way.
    caller: Cell<Option<Caller>>,
    is_for_one_heap: bool,
}

pub(crate) fn new(
    runtime: &Runtime,
    global: &GlobalRuntimeState,
    function: &FnPtr,
    is_for_one_heap: bool,
) -> Outcome<Rules> {
    let mut freezer = Freezer { runtime, copies: HashMap::new() };
    let mut global = global.clone();
    if let Some(constants) = &mut global.constants {
        let mut frozen = constants.borrow().clone();
        for value in frozen.values_mut() {
            *value = freezer.copy(value)?.into_read_only();
        }
        *constants = Rc::new(RefCell::new(frozen));
    }
    let (engines, function) = (runtime.engines(), freezer.function(function)?);
    let rules = OwnRules { engines, global, function, caller: Cell::new(None), is_for_one_heap };
    let own = Own(Rc::new(move |heaps| rules.ask(heaps)));
    Ok(runtime.games.rules(if is_for_one_heap { Kind::OwnHeap(own) } else { Kind::Own(own) }))
}

pub(crate) fn rules_in(value: &Dynamic) -> Outcome<Rules> {
    Ok(types::get(value).ok_or_else(|| {
        let given = types::describe(value);
        let message = text!("rules are needed here, but this is {given}", "ここにはルールが必要ですが、これは{given}です"; given);
        let example = "misere(), take_at_most(3), wythoff()";
        Fault::new(Blame::Code, message).hint(text!("For example: {example}", "例：{example}"))
    })?)
}

impl OwnRules {
    fn ask(&self, heaps: &[u64]) -> game::Result<Vec<Vec<u64>>> {
        let (runtime, at) = (self.engines.runtime(), Position::new(heaps)?);
        // The rules of a command-line game have a session to themselves, with no cell running.
        let is_alone = !runtime.guard.is_busy();
        if is_alone {
            runtime.guard.start_cell();
        }
        let result = runtime.guard.job(|| self.moves(&at, &runtime));
        match (result, runtime.guard.stopped()) {
            (Ok(moves), None) => Ok(moves),
            (_, Some(stop)) if !is_alone || stop == Stop::Interrupted => Err(game::Error::Stopped),
            (result, stop) => {
                let error = result.err().unwrap_or_else(|| Stop::Interrupted.into());
                let (engine, scope) = (&self.engines.real, &Scope::new());
                let scene = Scene { runtime: &runtime, engine, scope, global: &self.global };
                let places = Rc::new(explain::unwind(&error, &scene).1);
                let error = explain::move_error(&about_freezing(error), stop, &scene, None);
                let message = if is_alone { error.one_line() } else { error.message().to_owned() };
                let hint = error.hint().map(String::from);
                Err(game::Error::RulesFailed(Mishap { at, message, hint, places }))
            }
        }
    }

    fn moves(&self, at: &Position, runtime: &Runtime) -> Outcome<Vec<Vec<u64>>> {
        let argument = if self.is_for_one_heap {
            types::number(at.heaps()[0])
        } else {
            Dynamic::from(at.clone())
        };
        let new_caller = || Caller::new(&self.global, self.function.clone());
        let mut caller = self.caller.take().unwrap_or_else(new_caller);
        let calls = runtime.random.borrow().calls;
        let answer = caller.call(&self.engines.real, [argument]);
        self.caller.set(Some(caller));
        if runtime.random.borrow().calls != calls {
            return Err(uses_chance().into());
        }

        let answer = answer?;
        let options = answer.as_array_ref().map_err(|_| self.misshapen(&answer))?;
        let mut moves = Vec::with_capacity(options.len());
        for option in options.iter() {
            let is_empty = option.as_array_ref().is_ok_and(|parts| parts.is_empty());
            let next = if is_empty {
                types::as_position(&Dynamic::ZERO)
            } else {
                types::as_position(option)
            };
            moves.push(next.ok_or_else(|| self.misshapen(option))??.heaps().to_vec());
        }
        if moves.len() > 1 {
            let mut seen = HashSet::new();
            let is_new: Vec<bool> = moves.iter().map(|next| seen.insert(next)).collect();
            let mut is_new = is_new.into_iter();
            moves.retain(|_| is_new.next() == Some(true));
        }
        if self.is_for_one_heap {
            let stones = |parts: &Vec<u64>| parts.iter().copied().map(u128::from).sum::<u128>();
            moves.sort_by_key(|parts| std::cmp::Reverse(stones(parts)));
        }
        Ok(moves)
    }

    fn misshapen(&self, value: &Dynamic) -> Fault {
        let given = types::describe(value);
        let hint = if self.is_for_one_heap {
            text!(
                "Give an array of what the heap can become, such as [n - 1, [1, n - 2]], and [] when there is no move.",
                "[n - 1, [1, n - 2]] のように、山がどうなるかを配列で返します。打てる手がなければ [] です。"
            )
        } else {
            text!(
                "Give an array of the next positions, and [] when there is no move.",
                "次の形を配列で返します。打てる手がなければ [] です。"
            )
        };
        Fault::new(Blame::Code, text!("the function gave {given}", "{given}を返しました"; given))
            .hint(hint)
    }
}

fn uses_chance() -> Fault {
    Fault::new(Blame::Code, text!("rules cannot use random numbers", "ルールに乱数は使えません")).hint(text!(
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
    let message = text!(
        "rules cannot change a variable outside them",
        "ルールの中では、外にある変数を書きかえられません"
    );
    let hint = text!(
        "Their answer must depend on the position alone. Use a variable of their own.",
        "答えが形だけで決まるように、関数の中で作った変数を使ってください。"
    );
    Fault::new(Blame::Code, message).hint(hint).into()
}

/// Makes copies that share nothing with the student's variables.
struct Freezer<'a> {
    runtime: &'a Runtime,
    /// By the address of each shared value, since closures can hold each other in a circle.
    copies: HashMap<usize, Dynamic>,
}

impl Freezer<'_> {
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
