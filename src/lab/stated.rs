//! The game that a notebook's strategy is for, as the notebook itself tells.
//!
//! That is its `const RULES`; or else the rules of its last `check_strategy` or `prove_strategy` of
//! `strategy`; or else its only constant that holds rules. Such a call also gives the number of heaps.

use std::collections::HashSet;
use std::rc::Rc;

use super::rules::{CONSTANT, RulesSource, rules_for};
use crate::game::Rules;
use crate::script::sandbox::types;
use crate::script::syntax::{Token, arguments, code_tokens, definitions, free_names};
use crate::script::{Cell, Error, ErrorKind, Host, Options, Session};

const TESTS: [&str; 2] = ["check_strategy", "prove_strategy"];

#[derive(Default)]
pub(super) struct Stated {
    pub(super) rules: Rules,
    pub(super) heaps: Option<usize>,
}

/// The code of one call's arguments.
struct Test<'a> {
    rules: Option<&'a str>,
    heaps: &'a str,
    /// How many cells there are up to and including its own.
    cells: usize,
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
        None => stated(cells, host, options),
    }
}

fn stated(cells: &[Cell], host: Rc<dyn Host>, options: &Options) -> Result<Stated, Error> {
    let mut tests = tests(cells);
    if tests.is_empty()
        && !cells.iter().any(|cell| code_tokens(&cell.code).iter().any(|token| token.is("const")))
    {
        return Ok(Stated::default());
    }
    // A session of their own, so a strategy's budget never pays for the rules.
    let mut session = Session::new(host, &Options { seed: Some(0), ..options.clone() });
    session.runtime.is_silent.set(true);
    cells.iter().try_for_each(|cell| session.load_definitions(cell))?;
    let mut found = Stated::default();
    if session.has_variable(CONSTANT) {
        found.rules = session.rules(&Cell::new(CONSTANT))?;
        tests.retain(|test| test.rules == Some(CONSTANT));
    } else {
        let mut constants = session.scope.iter_raw().filter_map(|(.., value)| types::get(value));
        if let (Some(only), None) = (constants.next(), constants.next()) {
            found.rules = only;
        }
    }
    for test in tests.iter().rev() {
        let above = &cells[..test.cells];
        let rules = session.rules(&with_its_variables(test.rules.unwrap_or("nim()"), above));
        // A call inside a loop or a function may make no sense alone.
        match rules {
            Ok(rules) => {
                let heaps = session.run(&with_its_variables(test.heaps, above)).ok().flatten();
                let heaps = heaps.and_then(|heaps| heaps.to_string().parse().ok());
                return Ok(Stated {
                    heaps: heaps.filter(|&heaps| rules.empty(heaps).is_ok()),
                    rules,
                });
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            Err(_) => {}
        }
    }
    Ok(found)
}

fn tests(cells: &[Cell]) -> Vec<Test<'_>> {
    let mut tests = Vec::new();
    for (cell, number) in cells.iter().zip(1..) {
        let tokens = code_tokens(&cell.code);
        for index in (0..tokens.len()).filter(|&index| tokens[index].is_any(&TESTS)) {
            let given = arguments(&tokens[index + 1..]);
            let code: Vec<&str> = given.iter().map(|tokens| typed(tokens, cell)).collect();
            let is_strategy =
                |at: usize| matches!(given.get(at), Some([name]) if name.is("strategy"));
            match code[..] {
                [_, heaps, ..] if is_strategy(0) => {
                    tests.push(Test { rules: None, heaps, cells: number })
                }
                [rules, _, heaps, ..] if is_strategy(1) => {
                    tests.push(Test { rules: Some(rules), heaps, cells: number });
                }
                _ => {}
            }
        }
    }
    tests
}

fn typed<'a>(tokens: &[Token<'_>], cell: &'a Cell) -> &'a str {
    let ends = tokens.first().zip(tokens.last());
    ends.map_or("", |(first, last)| &cell.code[first.span.start..last.span.end])
}

/// The expression, after those `let`s of the cells that it rests on.
fn with_its_variables(expression: &str, cells: &[Cell]) -> Cell {
    let names = |tokens: &[Token<'_>]| -> Vec<String> {
        free_names(tokens).into_iter().map(|index| tokens[index].code.to_string()).collect()
    };
    let mut wanted: HashSet<String> = names(&code_tokens(expression)).into_iter().collect();
    let mut lines = vec![expression];
    for cell in cells.iter().rev() {
        let tokens = code_tokens(&cell.code);
        for definition in definitions(&tokens).iter().rev() {
            if definition.is_variable() && wanted.remove(&*definition.name.code) {
                wanted.extend(names(definition.tokens));
                lines.push(typed(definition.tokens, cell).trim_end_matches(';'));
            }
        }
    }
    lines.reverse();
    Cell::new(&lines.join(";\n"))
}
