//! The game that a notebook's strategy is for, as the notebook itself tells.
//!
//! That is its `const RULES`; or else the rules of its last `check_strategy` or `prove_strategy` of
//! `strategy`; or else its only constant that holds rules. Such a call also gives the number of heaps.
//! The notebook is run to see those calls, as no reading of its code could tell what they are given.

use std::rc::Rc;

use super::player::FUNCTION;
use super::referee::Referee;
use super::rules::{CONSTANT, RulesSource, rules_for};
use crate::game::{Position, Rules};
use crate::script::sandbox::types;
use crate::script::syntax::{code_tokens, only_what_leads_to};
use crate::script::{Cell, Error, ErrorKind, Host, Options, Session};

const TESTS: [&str; 2] = ["check_strategy", "prove_strategy"];
/// How many small steps a notebook gets to run whole: about half a second's worth.
const QUICK: u64 = 60_000_000;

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
    // Sessions of their own, so a strategy's budget never pays for the rules.
    let new_session = || {
        let session = Session::new(Rc::clone(host), &Options { seed: Some(0), ..options.clone() });
        session.runtime.is_silent.set(true);
        session
    };
    if has_any(&TESTS) {
        let empty = match last_test(cells, new_session(), QUICK)? {
            Some(empty) => Some(empty),
            None => last_test(&without_experiments(cells), new_session(), u64::MAX)?,
        };
        if let Some(empty) = empty {
            return Ok(Stated { rules: empty.rules().clone(), heaps: Some(empty.heaps().len()) });
        }
    }
    let rules =
        if has_any(&["const"]) { constant_rules(cells, new_session())? } else { Rules::default() };
    Ok(Stated { rules, heaps: None })
}

/// The empty position of the last test of `strategy`, if the cells make one within so many `steps`.
fn last_test(cells: &[Cell], mut session: Session, steps: u64) -> Result<Option<Position>, Error> {
    let interpreter = Rc::clone(&session.interpreter);
    let (has_ended, tests) =
        Referee::of(&interpreter).noting_tests(|| run_within(steps, cells, &mut session));
    if !has_ended? {
        return Ok(None);
    }
    // A closure's name, or an imported function's, is not the one that is typed.
    let is_defined = session.run(&Cell::new(&format!("let {FUNCTION} = {FUNCTION};"))).is_ok();
    let Some(player) = session.player(FUNCTION).filter(|_| is_defined) else {
        return Ok(None);
    };
    let declared = session.scope.get_value::<Rules>(CONSTANT).filter(|_| has_constant(cells));
    let counts = |(function, empty): &(String, Position)| {
        function == player.function.fn_name()
            && declared.as_ref().is_none_or(|rules| rules == empty.rules())
    };
    Ok(tests.into_iter().rfind(counts).map(|(_, empty)| empty))
}

/// Whether the cells came to their end. The error is an interrupt.
fn run_within(steps: u64, cells: &[Cell], session: &mut Session) -> Result<bool, Error> {
    let runtime = Rc::clone(&session.runtime);
    for cell in cells {
        let steps_left = steps.saturating_sub(runtime.guard.work_done());
        match runtime.guard.within(steps_left, || session.run(cell)) {
            Some(Err(error)) if error.kind() == ErrorKind::Interrupted => return Err(error),
            // A notebook may keep a mistake on purpose.
            Some(Ok(_) | Err(_)) => {}
            None => return Ok(false),
        }
    }
    Ok(true)
}

fn has_constant(cells: &[Cell]) -> bool {
    cells.iter().any(|cell| {
        code_tokens(&cell.code).windows(2).any(|pair| pair[0].is("const") && pair[1].is(CONSTANT))
    })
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
