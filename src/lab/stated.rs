//! The game that a notebook's strategy is for, as the notebook itself tells.
//!
//! That is its `const RULES`; or else the rules of its last `check_strategy` or `prove_strategy` of
//! `strategy`; or else its only constant that holds rules. Such a call also gives the number of heaps.
//! The notebook is run to see those calls, as no reading of its code could tell what they are given.

use std::rc::Rc;

use rhai::FnPtr;

use super::player::FUNCTION;
use super::referee::{Referee, Test};
use super::rules::{CONSTANT, RulesSource, rules_for, rules_session};
use crate::game::{Position, Rules};
use crate::script::sandbox::types;
use crate::script::syntax::{Definition, code_tokens, definitions, only_what_leads_to};
use crate::script::{Cell, Error, ErrorKind, Host, Options, Session};

const TESTS: [&str; 2] = ["check_strategy", "prove_strategy"];
/// The small steps that a notebook gets to run whole: about half a second's worth.
const WHOLE_STEPS: u64 = 60_000_000;
/// Those that it then gets for just what its tests need.
const NEEDED_STEPS: u64 = 300_000_000;

#[derive(Default)]
pub(super) struct Stated {
    pub(super) rules: Rules,
    pub(super) heaps: Option<usize>,
}

/// The rules that `source` gives, if there is one.
pub(super) fn game_for(
    source: Option<&RulesSource>,
    cells: &[Cell],
    host: Rc<dyn Host>,
    options: &Options,
) -> Result<Stated, Error> {
    match source {
        Some(_) => Ok(Stated { rules: rules_for(source, cells, host, options)?, heaps: None }),
        None => stated(cells, &host, options),
    }
}

fn stated(cells: &[Cell], host: &Rc<dyn Host>, options: &Options) -> Result<Stated, Error> {
    let has_any = |words: &[&str]| {
        cells.iter().any(|cell| code_tokens(&cell.code).iter().any(|token| token.is_any(words)))
    };
    let new_session = || rules_session(Rc::clone(host), options);
    // An imported function may make the test.
    if has_any(&TESTS) || has_any(&["import"]) {
        let Run { has_ended, mut last_test } = run_within(WHOLE_STEPS, cells, new_session())?;
        if !has_ended || last_test.is_none() {
            let shorter = run_within(NEEDED_STEPS, &without_experiments(cells), new_session())?;
            last_test = shorter.last_test.or(last_test);
        }
        if let Some(empty) = last_test {
            return Ok(Stated { rules: empty.rules().clone(), heaps: Some(empty.heaps().len()) });
        }
    }
    let rules =
        if has_any(&["const"]) { constant_rules(cells, new_session())? } else { Rules::default() };
    Ok(Stated { rules, heaps: None })
}

struct Run {
    has_ended: bool,
    /// The empty position of the last test of `strategy` that was begun.
    last_test: Option<Position>,
}

/// The error is an interrupt.
fn run_within(steps: u64, cells: &[Cell], mut session: Session) -> Result<Run, Error> {
    let (runtime, interpreter) = (Rc::clone(&session.runtime), Rc::clone(&session.interpreter));
    let (has_ended, tests) = Referee::of(&interpreter).noting_tests(|| {
        for cell in cells {
            let steps_left = steps.saturating_sub(runtime.guard.work_done());
            match runtime.guard.within(steps_left, || session.run(cell)) {
                Some(Err(error)) if error.kind() == ErrorKind::Interrupted => return Err(error),
                // A mistake in an experiment need not keep a later cell from running.
                Some(Ok(_) | Err(_)) => {}
                None => return Ok(false),
            }
        }
        Ok(true)
    });
    Ok(Run { has_ended: has_ended?, last_test: last_that_counts(tests, cells, &mut session) })
}

fn last_that_counts(tests: Vec<Test>, cells: &[Cell], session: &mut Session) -> Option<Position> {
    // A closure's name, or an imported function's, is not the one that is typed.
    session.run(&Cell::new(&format!("let {FUNCTION} = {FUNCTION};"))).ok()?;
    let strategy: FnPtr = session.scope.get_value(FUNCTION)?;
    let declared: Option<Rules> =
        if has_constant(cells) { Some(session.scope.get_value(CONSTANT)?) } else { None };
    let counts = |test: &Test| {
        is_same(&test.strategy, &strategy)
            && declared.as_ref().is_none_or(|rules| rules == test.empty.rules())
    };
    tests.into_iter().rfind(counts).map(|test| test.empty)
}

/// Closures that one function made have one name, and differ in what they captured.
fn is_same(a: &FnPtr, b: &FnPtr) -> bool {
    let captured = |function: &FnPtr| -> Vec<String> {
        function.iter_curry().map(ToString::to_string).collect()
    };
    a.fn_name() == b.fn_name() && captured(a) == captured(b)
}

fn has_constant(cells: &[Cell]) -> bool {
    let is_it = |one: &Definition<'_, '_>| one.tokens[0].is("const") && one.name.is(CONSTANT);
    cells.iter().any(|cell| definitions(&code_tokens(&cell.code)).iter().any(is_it))
}

/// For a notebook that is slow, or that fails before its tests.
fn without_experiments(cells: &[Cell]) -> Vec<Cell> {
    let code: Vec<String> = cells.iter().map(|cell| cell.code.clone()).collect();
    let needed = only_what_leads_to(&TESTS, &[FUNCTION, CONSTANT], &code);
    needed.into_iter().zip(cells).map(|(code, cell)| Cell { code, ..cell.clone() }).collect()
}

fn constant_rules(cells: &[Cell], mut session: Session) -> Result<Rules, Error> {
    cells.iter().try_for_each(|cell| session.load_definitions(cell))?;
    if session.has_variable(CONSTANT) {
        return session.rules(&Cell::new(CONSTANT));
    }
    let mut constants = session.scope.iter_raw().filter_map(|(.., value)| types::get(value));
    Ok(match (constants.next(), constants.next()) {
        (Some(only), None) => only,
        _ => Rules::default(),
    })
}
