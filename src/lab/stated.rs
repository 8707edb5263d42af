//! The game that a notebook's strategy is for, as the notebook itself tells.
//!
//! That is its `const RULES`; or else the rules of its last `check_strategy` or `prove_strategy` of
//! `strategy`; or else its only constant that holds rules. Such a call also gives the number of heaps.

use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use super::rules::{CONSTANT, RulesSource, rules_for};
use crate::game::Rules;
use crate::script::sandbox::types;
use crate::script::syntax::{
    Token, arguments, code_tokens, definitions, free_names, only_what_is_needed, open_brackets,
    statements, usage,
};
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
    cell: usize,
    /// What of that cell has run before it.
    before: String,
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
    // Sessions of their own, so a strategy's budget never pays for the rules.
    let new_session = || {
        let session = Session::new(Rc::clone(&host), &Options { seed: Some(0), ..options.clone() });
        session.runtime.is_silent.set(true);
        session
    };
    let mut session = new_session();
    cells.iter().try_for_each(|cell| session.load_definitions(cell))?;
    let (mut found, has_constant) = (Stated::default(), session.has_variable(CONSTANT));
    if has_constant {
        found.rules = session.rules(&Cell::new(CONSTANT))?;
        tests.retain(|test| test.rules == Some(CONSTANT));
    } else {
        let mut constants = session.scope.iter_raw().filter_map(|(.., value)| types::get(value));
        if let (Some(only), None) = (constants.next(), constants.next()) {
            found.rules = only;
        }
    }
    for test in tests.iter().rev() {
        match test.remade(has_constant.then_some(&found.rules), cells, new_session()) {
            Ok(stated) => return Ok(stated),
            Err(error) if error.kind() == ErrorKind::Interrupted => return Err(error),
            // It is a mistake that was kept, and tested nothing.
            Err(_) => {}
        }
    }
    Ok(found)
}

impl Test<'_> {
    /// Makes its arguments again, from the statements above it that they rest on. The `rules` may be
    /// known already.
    fn remade(
        &self,
        rules: Option<&Rules>,
        cells: &[Cell],
        mut session: Session,
    ) -> Result<Stated, Error> {
        let mut above: Vec<String> =
            cells[..self.cell].iter().map(|cell| cell.code.clone()).collect();
        above.push(self.before.clone());
        let code = self.rules.filter(|_| rules.is_none()).unwrap_or("nim()");
        for (code, cell) in only_what_is_needed(&[code, self.heaps], &above).into_iter().zip(cells)
        {
            session.run(&Cell { code, file: cell.file.clone(), first_line: cell.first_line })?;
        }
        let rules = rules.cloned().map_or_else(|| session.rules(&Cell::new(code)), Ok)?;
        let heaps = session.run(&Cell::new(self.heaps)).ok().flatten();
        let heaps = heaps.and_then(|heaps| heaps.to_string().parse().ok());
        Ok(Stated { heaps: heaps.filter(|&heaps| rules.empty(heaps).is_ok()), rules })
    }
}

fn tests(cells: &[Cell]) -> Vec<Test<'_>> {
    let mut tests = Vec::new();
    for (index, cell) in cells.iter().enumerate() {
        let tokens = code_tokens(&cell.code);
        for range in statements(&tokens) {
            let statement = &tokens[range.clone()];
            for name in (0..statement.len()).filter(|&at| statement[at].is_any(&TESTS)) {
                if let Some((rules, heaps)) = setting(statement, name, cell) {
                    let before = before(&range, &tokens, cell);
                    tests.push(Test { rules, heaps, cell: index, before });
                }
            }
        }
    }
    tests
}

/// The code of the rules and the heaps, if the call at `name` tests `strategy` and can be made again.
fn setting<'a>(
    statement: &[Token<'_>],
    name: usize,
    cell: &'a Cell,
) -> Option<(Option<&'a str>, &'a str)> {
    let is_strategy = |argument: &[Token<'_>]| matches!(argument, [name] if name.is("strategy"));
    let (rules, heaps) = match arguments(&statement[name + 1..])[..] {
        [strategy, heaps, ..] if is_strategy(strategy) => (None, heaps),
        [rules, strategy, heaps, ..] if is_strategy(strategy) => (Some(rules), heaps),
        _ => return None,
    };
    // In a loop or a function, a name may not mean what it does above the statement.
    let free: HashSet<usize> =
        free_names(statement).into_iter().map(|at| statement[at].span.start).collect();
    let means_the_same = |argument: &[Token<'_>]| {
        free_names(argument).into_iter().all(|at| free.contains(&argument[at].span.start))
    };
    let is_in_block = open_brackets(&statement[..name]).iter().any(|&at| statement[at].is("{"));
    let may_change_it = is_in_block && {
        let changes = usage(typed(statement, cell)).changes;
        rules.is_some_and(|rules| !usage(typed(rules, cell)).reads.is_disjoint(&changes))
    };
    (rules.is_none_or(means_the_same) && !may_change_it).then(|| {
        let heaps = if means_the_same(heaps) { typed(heaps, cell) } else { "" };
        (rules.map(|rules| typed(rules, cell)), heaps)
    })
}

fn typed<'a>(tokens: &[Token<'_>], cell: &'a Cell) -> &'a str {
    let ends = tokens.first().zip(tokens.last());
    ends.map_or("", |(first, last)| &cell.code[first.span.start..last.span.end])
}

/// The code of a cell that has run before this statement: what is above it, and every function.
fn before(statement: &Range<usize>, tokens: &[Token<'_>], cell: &Cell) -> String {
    let mut code = cell.code[..tokens[statement.start].span.start].to_owned();
    let mut end = code.len();
    for later in definitions(&tokens[statement.end..]) {
        if let ([first, .., last], Some(_)) = (later.tokens, later.arity) {
            code += &"\n".repeat(cell.code[end..first.span.start].matches('\n').count());
            code += typed(later.tokens, cell);
            end = last.span.end;
        }
    }
    code
}
