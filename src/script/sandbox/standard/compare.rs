//! `==`, `<` and the rest. Comparing things of different kinds is an error, never a silent false.

use std::cmp::Ordering;
use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic, FnPtr, ImmutableString, Map};

use super::{Registry, takes};
use crate::game::{Position, Rules};
use crate::pure::order_of_decimals;
use crate::script::sandbox::Outcome;
use crate::script::sandbox::exception::{Blame, Exception};
use crate::script::sandbox::runtime::Runtime;
use crate::script::sandbox::types::{describe, get};
use crate::script::syntax::key_identity;
use crate::view::text;

pub(crate) type Test = fn(Ordering) -> bool;

pub(crate) const ORDERINGS: [(&str, Test); 4] = [
    ("<", Ordering::is_lt),
    ("<=", Ordering::is_le),
    (">", Ordering::is_gt),
    (">=", Ordering::is_ge),
];

pub(super) fn register(registry: &mut Registry<'_>) {
    let equalities: [(&str, Test); 2] = [("==", Ordering::is_eq), ("!=", Ordering::is_ne)];
    for (name, test) in ORDERINGS.into_iter().chain(equalities) {
        registry.module.set_native_fn(name, move |a: i64, b: i64| Ok(test(a.cmp(&b))));
    }
    for (name, test) in ORDERINGS {
        registry.reading(name, takes![Dynamic, Dynamic], move |runtime, _, args| {
            Ok(order(args[0], args[1], runtime)?.is_some_and(test).into())
        });
    }
    for (name, wanted) in [("==", true), ("!=", false)] {
        for types in [takes![Dynamic, Dynamic], takes![Array, Array], takes![Map, Map]] {
            registry.reading(name, types, move |runtime, _, args| {
                let equal = equality(args[0], args[1], runtime)?;
                Ok((equal.ok_or_else(|| mismatch(args[0], args[1]))? == wanted).into())
            });
        }
    }
}

/// Whether two values are equal. Values of different kinds are not.
pub(crate) fn is_equal(a: &Dynamic, b: &Dynamic, runtime: &Runtime) -> Outcome<bool> {
    Ok(equality(a, b, runtime)? == Some(true))
}

/// Whether two values are equal, if asking makes sense.
fn equality(a: &Dynamic, b: &Dynamic, runtime: &Runtime) -> Outcome<Option<bool>> {
    fn same<T: PartialEq + Clone + 'static>(a: &Dynamic, b: &Dynamic) -> Option<bool> {
        Some(*a.read_lock::<T>()? == *b.read_lock::<T>()?)
    }
    runtime.guard.steps(4)?;
    if a.is_unit() || b.is_unit() {
        return Ok(Some(a.is_unit() && b.is_unit()));
    }
    if let Some(order) = simple_order(a, b, runtime)? {
        return Ok(Some(order == Some(Ordering::Equal)));
    }
    if let Some(equal) = with_items(a, b, |a, b| all_equal(a.iter(), b.iter(), runtime)) {
        return equal.map(Some);
    }
    if let (Some(a), Some(b)) = (a.read_lock::<Map>(), b.read_lock::<Map>()) {
        let has_same_keys =
            a.keys().map(|key| key_identity(key)).eq(b.keys().map(|key| key_identity(key)));
        return Ok(Some(has_same_keys && all_equal(a.values(), b.values(), runtime)?));
    }
    let name = |value: &Dynamic| get::<FnPtr>(value).filter(|function| !function.is_curried());
    Ok(same::<bool>(a, b)
        .or_else(|| same::<Rules>(a, b))
        .or_else(|| same::<Range<i64>>(a, b))
        .or_else(|| same::<RangeInclusive<i64>>(a, b))
        .or_else(|| Some(name(a)?.fn_name() == name(b)?.fn_name())))
}

fn all_equal<'a>(
    a: impl ExactSizeIterator<Item = &'a Dynamic>,
    b: impl ExactSizeIterator<Item = &'a Dynamic>,
    runtime: &Runtime,
) -> Outcome<bool> {
    if a.len() != b.len() {
        return Ok(false);
    }
    for (a, b) in a.zip(b) {
        if !is_equal(a, b, runtime)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Which comes first. Arrays and positions go in dictionary order. Only NaN has no place.
pub(crate) fn order(a: &Dynamic, b: &Dynamic, runtime: &Runtime) -> Outcome<Option<Ordering>> {
    runtime.guard.steps(4)?;
    if let Some(order) = simple_order(a, b, runtime)? {
        return Ok(order);
    }
    let dictionary_order = |a: &[Dynamic], b: &[Dynamic]| {
        for (a, b) in a.iter().zip(b) {
            match order(a, b, runtime)? {
                Some(Ordering::Equal) => {}
                decided => return Ok(decided),
            }
        }
        Ok(Some(a.len().cmp(&b.len())))
    };
    with_items(a, b, dictionary_order).unwrap_or_else(|| Err(mismatch(a, b).into()))
}

/// The order of two numbers, two texts or two positions.
fn simple_order(a: &Dynamic, b: &Dynamic, runtime: &Runtime) -> Outcome<Option<Option<Ordering>>> {
    let decimal = |value: &Dynamic| value.as_float().or(value.as_int().map(|n| n as f64)).ok();
    let string = |value: &Dynamic| {
        get::<ImmutableString>(value).or_else(|| value.as_char().ok().map(|c| c.to_string().into()))
    };
    Ok(if let (Ok(a), Ok(b)) = (a.as_int(), b.as_int()) {
        Some(Some(a.cmp(&b)))
    } else if let (Some(a), Some(b)) = (a.read_lock::<Position>(), b.read_lock::<Position>()) {
        Some(Some(a.heaps().cmp(b.heaps())))
    } else if let (Some(a), Some(b)) = (decimal(a), decimal(b)) {
        runtime.doubts.judged_a_decimal();
        Some(order_of_decimals(a, b))
    } else if let (Some(a), Some(b)) = (string(a), string(b)) {
        runtime.guard.steps(a.len().min(b.len()) as u64 / 64)?;
        Some(Some(a.cmp(&b)))
    } else {
        None
    })
}

/// Passes on the items of two arrays, or of an array and a position.
fn with_items<T>(
    a: &Dynamic,
    b: &Dynamic,
    f: impl FnOnce(&[Dynamic], &[Dynamic]) -> T,
) -> Option<T> {
    let heaps =
        |value: &Dynamic| get::<Position>(value).map(|p| crate::script::sandbox::types::heaps(&p));
    match (a.read_lock::<Array>(), b.read_lock::<Array>()) {
        (Some(a), Some(b)) => Some(f(&a, &b)),
        (Some(a), None) => Some(f(&a, &heaps(b)?)),
        (None, Some(b)) => Some(f(&heaps(a)?, &b)),
        (None, None) => None,
    }
}

fn mismatch(a: &Dynamic, b: &Dynamic) -> Exception {
    let either = |test: fn(&Dynamic) -> bool| test(a) || test(b);
    let hint = if a.is_bool() && b.is_int() {
        text!(
            "Join two comparisons with &&, as in 1 < x && x < 3.",
            "2つの比較は && でつなぎます。例：1 < x && x < 3"
        )
    } else if either(Dynamic::is_string) && either(Dynamic::is_int) {
        text!(
            "\"1\" in quotes is text, and 1 is a number. parse_int(\"1\") turns text into a number.",
            "\"1\" は文字列、1 は数です。parse_int(\"1\") で文字列を数にできます。"
        )
    } else if either(Dynamic::is::<Position>) && either(Dynamic::is_int) {
        text!(
            "Compare one heap, as in p[0] == 1, or two positions, as in p == (1,2,3).",
            "山の1つを比べるなら p[0] == 1、形どうしなら p == (1,2,3) のように書きます。"
        )
    } else if either(Dynamic::is_unit) {
        text!(
            "A function that gives no answer gives (). Check that every way through it ends in a value.",
            "答えを返さない関数の値は () になります。どの場合にも値を返しているか、確かめてください。"
        )
    } else {
        text!("Compare two things of the same kind.", "同じ種類のものどうしを比べてください。")
    };
    let (a, b) = (describe(a), describe(b));
    let message = text!("cannot compare {a} with {b}", "{a}と{b}は、比べられません"; a, b);
    Exception::new(Blame::Code, message).hint(hint)
}
