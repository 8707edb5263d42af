//! Comparisons of symbolic values. Whatever is not spelt out here is refused, never taken as false.

use rhai::{Dynamic, Map};

use super::engine::{Allowed, Takes};
use super::refusal::cannot_follow;
use super::value::{self, as_number, is_real};
use crate::game::Heap;
use crate::script::builtins::failed_assertion;
use crate::script::runtime::Runtime;
use crate::script::{Outcome, standard};

pub(super) const ALLOWED: &[Allowed] = &[Allowed {
    names: &["==", "!=", "<", "<=", ">", ">=", "assert_eq"],
    arity: 2..=2,
    takes: Takes::Symbolic,
    run: |step, args| {
        let (a, b, runtime) = (&*args[0], &*args[1], step.runtime);
        Ok(match step.name() {
            "==" => is_equal(a, b, runtime)?.into(),
            "!=" => (!is_equal(a, b, runtime)?).into(),
            "<" => is_less(a, b, runtime)?.into(),
            ">" => is_less(b, a, runtime)?.into(),
            "<=" => (!is_less(b, a, runtime)?).into(),
            ">=" => (!is_less(a, b, runtime)?).into(),
            _ if is_equal(a, b, runtime)? => Dynamic::UNIT,
            _ => return Err(failed_assertion(None).into()),
        })
    },
}];

pub(super) fn is_equal(a: &Dynamic, b: &Dynamic, runtime: &Runtime) -> Outcome<bool> {
    let all_equal = |a: &[Dynamic], b: &[Dynamic]| {
        a.iter()
            .zip(b)
            .try_fold(a.len() == b.len(), |all, (a, b)| Ok(all && is_equal(a, b, runtime)?))
    };
    if a.is_unit() || b.is_unit() || (is_real(a, runtime)? && is_real(b, runtime)?) {
        standard::compare::is_equal(a, b, runtime)
    } else if let (Some(a), Some(b)) = (as_number(a), as_number(b)) {
        Ok(a.is_equal(&b)?)
    } else if let (Some(a), Some(b)) = (value::items(a), value::items(b)) {
        all_equal(&a?, &b?)
    } else if let (Some(a), Some(b)) = (a.read_lock::<Map>(), b.read_lock::<Map>()) {
        let values = |map: &Map| map.values().cloned().collect::<Vec<_>>();
        Ok(a.keys().eq(b.keys()) && all_equal(&values(&a), &values(&b))?)
    } else {
        Err(cannot_follow().into())
    }
}

pub(super) fn is_less(a: &Dynamic, b: &Dynamic, runtime: &Runtime) -> Outcome<bool> {
    if let (Some(a), Some(b)) = (as_number(a), as_number(b)) {
        return Ok(a.is_less(&b)?);
    }
    if is_real(a, runtime)? && is_real(b, runtime)? {
        return Ok(standard::compare::order(a, b, runtime)?.ok_or_else(cannot_follow)?.is_lt());
    }
    let (a, b) = value::items(a).zip(value::items(b)).ok_or_else(cannot_follow)?;
    let (a, b) = (a?, b?);
    for (a, b) in a.iter().zip(&b) {
        if is_less(a, b, runtime)? {
            return Ok(true);
        }
        if is_less(b, a, runtime)? {
            return Ok(false);
        }
    }
    Ok(a.len() < b.len())
}
