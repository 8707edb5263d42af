//! The rules that a game, a check or a contest is held under.

use std::rc::Rc;

use crate::game::{self, Position, Rules};
use crate::script::{Cell, Error, Host, Options, Session};

/// The name of the constant that gives a strategy file's own rules.
const CONSTANT: &str = "RULES";

/// The positions of a check or a contest, as they were asked for.
pub(crate) struct Setup<'a> {
    pub(crate) rules: Option<&'a str>,
    pub(crate) heaps: Option<usize>,
    pub(crate) max: u64,
}

impl Setup<'_> {
    pub(crate) fn empty(&self, rules: &Rules) -> game::Result<Position> {
        rules.empty(self.heaps.unwrap_or(usual_heaps(rules)))
    }
}

/// The rules that `expression` gives, or else those of the strategy file with these `cells`, or else
/// plain Nim. They get a session of their own, so a strategy's budget never pays for them.
pub(crate) fn rules_for(
    expression: Option<&str>,
    cells: &[Cell],
    host: Rc<dyn Host>,
    options: &Options,
) -> Result<Rules, Error> {
    if expression.is_none() && !cells.iter().any(|cell| cell.code.contains(CONSTANT)) {
        return Ok(Rules::default());
    }
    let mut session = Session::new(host, &Options { seed: Some(0), ..options.clone() });
    session.runtime.is_silent.set(true);
    cells.iter().try_for_each(|cell| session.load_definitions(cell))?;
    match expression.or(session.has_variable(CONSTANT).then_some(CONSTANT)) {
        Some(expression) => session.rules(&Cell::new(expression)),
        None => Ok(Rules::default()),
    }
}

pub(crate) fn usual_heaps(rules: &Rules) -> usize {
    rules.fixed_heaps().unwrap_or(3)
}

/// (3,5,7), or as like it as this many heaps of up to `max` stones can be. Two heaps of Wythoff's
/// game would be lost from (3,5), so the larger ones are kept.
pub(crate) fn usual_start(rules: &Rules, heaps: usize, max: u64) -> game::Result<Position> {
    let first = if rules.fixed_heaps().is_some() { 5 } else { 3 };
    rules.position(&(first..).step_by(2).take(heaps).map(|heap| max.min(heap)).collect::<Vec<_>>())
}
