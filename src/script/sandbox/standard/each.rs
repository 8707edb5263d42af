//! `map`, `filter` and the other functions that call a student's function with each item of an array,
//! a range or a map.
//!
//! Rhai's own would call a built-in in place of a script's function of the same name, and take any
//! answer but `true` for `false`.

use std::any::TypeId;
use std::ops::{Range, RangeInclusive};

use rhai::{Array, Dynamic, FnPtr, ImmutableString, Map, NativeCallContext};

use super::ranges::Numbers;
use super::stepping::Stepping;
use super::{Registry, argument, function_in, takes, target};
use crate::pure::Offer;
use crate::script::sandbox::callback::Caller;
use crate::script::sandbox::exception::{Blame, Exception};
use crate::script::sandbox::runtime::Runtime;
use crate::script::sandbox::{Outcome, types};
use crate::view::text;

const SEARCHES: [&str; 3] = ["find", "find_map", "index_of"];

pub(super) fn register(registry: &mut Registry<'_>) {
    let (array, function) = (TypeId::of::<Array>(), TypeId::of::<FnPtr>());
    // Rhai also takes a function's name as text.
    for function in [function, TypeId::of::<ImmutableString>()] {
        for name in ["map", "filter", "some", "all"] {
            registry.reading(name, &[array, function], in_array);
        }
        for name in ["reduce", "reduce_rev"] {
            registry.reading(name, &[array, function], reduce);
            registry.reading(name, &[array, function, TypeId::of::<Dynamic>()], reduce);
        }
        for name in ["drain", "retain"] {
            registry.changing(name, &[array, function], take_out);
        }
    }
    for name in SEARCHES {
        registry.reading(name, takes![Array, FnPtr], in_array);
        registry.reading(name, takes![Array, FnPtr, i64], in_array);
    }
    registry.changing("for_each", takes![Array, FnPtr], for_each);
    for range in takes![Range<i64>, RangeInclusive<i64>, Stepping] {
        for name in ["map", "filter", "some", "all"] {
            registry.reading(name, &[*range, function], in_range);
        }
    }
    for name in ["map", "filter"] {
        registry.reading(name, takes![Map, FnPtr], in_map);
    }
    for name in ["drain", "retain"] {
        registry.changing(name, takes![Map, FnPtr], in_map);
    }
}

/// A student's function, and the way that it takes an item.
struct Visitor<'a> {
    /// The function that it was given to.
    name: &'a str,
    context: &'a NativeCallContext<'a>,
    runtime: &'a Runtime,
    function: FnPtr,
    caller: Caller,
    offer: Offer,
}

impl<'a> Visitor<'a> {
    /// `before` is how many arguments come before the item.
    fn new(
        runtime: &'a Runtime,
        context: &'a NativeCallContext<'a>,
        function: &Dynamic,
        before: usize,
    ) -> Outcome<Self> {
        let (engine, global) = (context.engine(), context.global_runtime_state());
        let function = function_in(function)?;
        let offer = Offer::to(function.curry().len() + before, |parameters| {
            runtime.finds_own_function(function.fn_name(), parameters, engine, global)
        });
        let caller = Caller::new(global, function.clone()).into_one_level();
        Ok(Self { name: context.fn_name(), context, runtime, function, caller, offer })
    }

    fn call(&mut self, before: Option<Dynamic>, item: &mut Dynamic, index: usize) -> Outcome {
        let engine = self.context.engine();
        if self.offer == Offer::AsThis {
            return self.caller.call_on(engine, Some(item), before);
        }
        let index = (self.offer == Offer::WithIndex).then(|| Dynamic::from_int(index as i64));
        let arguments = before.into_iter().chain([item.clone()]).chain(index);
        match self.offer {
            // This way tells a built-in where it was called, which a ban on it needs to know.
            Offer::ToBuiltin => {
                self.function.call_raw(self.context, None, Vec::from_iter(arguments))
            }
            _ => self.caller.call(engine, arguments),
        }
    }

    fn test(&mut self, before: Option<Dynamic>, item: &mut Dynamic, index: usize) -> Outcome<bool> {
        let answer = self.call(before, item, index)?;
        Ok(answer.as_bool().map_err(|_| no_truth(self.name, &answer))?)
    }

    /// Takes one item. It gives the whole answer if that is now known.
    fn visit(
        &mut self,
        item: &mut Dynamic,
        index: usize,
        results: &mut Array,
    ) -> Outcome<Option<Dynamic>> {
        self.runtime.guard.steps(1)?;
        match self.name {
            "map" => results.push(self.call(None, item, index)?),
            "find_map" => {
                return Ok(Some(self.call(None, item, index)?).filter(|one| !one.is_unit()));
            }
            name => match (name, self.test(None, item, index)?) {
                ("filter", true) => results.push(item.clone()),
                ("find", true) => return Ok(Some(item.clone())),
                ("index_of", true) => return Ok(Some(Dynamic::from_int(index as i64))),
                ("some", true) => return Ok(Some(true.into())),
                ("all", false) => return Ok(Some(false.into())),
                _ => {}
            },
        }
        Ok(None)
    }

    /// The answer once every item has been visited.
    fn finish(&self, results: Array) -> Dynamic {
        match self.name {
            "map" | "filter" => results.into(),
            "some" | "all" => (self.name == "all").into(),
            "index_of" => Dynamic::NEGATIVE_ONE,
            _ => Dynamic::UNIT,
        }
    }
}

fn no_truth(name: &str, answer: &Dynamic) -> Exception {
    let hint = if answer.is_unit() {
        text!(
            "Check that every way through it ends in a comparison. To compare, use ==.",
            "どの場合にも、最後に比べる式があるか確かめてください。等しいかどうかは == で調べます。"
        )
    } else {
        text!(
            "Write a comparison, such as x % 2 == 1.",
            "x % 2 == 1 のように、比べる式を書いてください。"
        )
    };
    let answer = types::describe(answer);
    let message = text!(
        "the test in `{name}` must give true or false, but gave {answer}",
        "`{name}` に渡す条件の答えは true か false にしてください。ここでは{answer}になっています"; answer
    );
    Exception::new(Blame::Code, message).hint(hint)
}

fn in_array(
    runtime: &Runtime,
    context: &NativeCallContext<'_>,
    args: &mut [&mut Dynamic],
) -> Outcome {
    let mut visitor = Visitor::new(runtime, context, args[1], 0)?;
    let start = args.get(2).map_or(0, |start| argument(start));
    let (mut items, mut results) = (target::<Array>(args[0]), Array::new());
    let start = super::parts::offset(items.len(), start);
    for (index, item) in items.iter_mut().enumerate().skip(start) {
        if let Some(answer) = visitor.visit(item, index, &mut results)? {
            return Ok(answer);
        }
    }
    Ok(visitor.finish(results))
}

/// As on the array of its numbers, without making it.
fn in_range(
    runtime: &Runtime,
    context: &NativeCallContext<'_>,
    args: &mut [&mut Dynamic],
) -> Outcome {
    let (mut visitor, mut results) = (Visitor::new(runtime, context, args[1], 0)?, Array::new());
    for (index, number) in Numbers::of(args[0]).into_iter().flat_map(Numbers::each).enumerate() {
        if let Some(answer) = visitor.visit(&mut number.into(), index, &mut results)? {
            return Ok(answer);
        }
    }
    Ok(visitor.finish(results))
}

fn reduce(
    runtime: &Runtime,
    context: &NativeCallContext<'_>,
    args: &mut [&mut Dynamic],
) -> Outcome {
    let mut visitor = Visitor::new(runtime, context, args[1], 1)?;
    let mut so_far = args.get_mut(2).map(|start| start.take()).unwrap_or_default();
    let mut items = target::<Array>(args[0]);
    for turn in 0..items.len() {
        let index = if visitor.name == "reduce" { turn } else { items.len() - 1 - turn };
        so_far = visitor.call(Some(so_far), &mut items[index], index)?;
    }
    Ok(so_far)
}

/// `drain` takes out the items that pass the test, and `retain` those that fail it.
fn take_out(
    runtime: &Runtime,
    context: &NativeCallContext<'_>,
    args: &mut [&mut Dynamic],
) -> Outcome {
    let mut visitor = Visitor::new(runtime, context, args[1], 0)?;
    let mut items = target::<Array>(args[0]);
    let test = |(index, item)| Ok(visitor.test(None, item, index)? == (visitor.name == "drain"));
    let mut goes =
        items.iter_mut().enumerate().map(test).collect::<Outcome<Vec<bool>>>()?.into_iter();
    Ok(items.extract_if(.., |_| goes.next() == Some(true)).collect::<Array>().into())
}

/// The function has the item as `this`, and may take its index.
fn for_each(
    runtime: &Runtime,
    context: &NativeCallContext<'_>,
    args: &mut [&mut Dynamic],
) -> Outcome {
    let mut visitor = Visitor::new(runtime, context, args[1], 0)?;
    for (index, item) in target::<Array>(args[0]).iter_mut().enumerate() {
        let index = (visitor.offer == Offer::AsArgument).then(|| Dynamic::from_int(index as i64));
        _ = visitor.caller.call_on(context.engine(), Some(item), index)?;
    }
    Ok(Dynamic::UNIT)
}

/// The function takes a key and its value.
fn in_map(
    runtime: &Runtime,
    context: &NativeCallContext<'_>,
    args: &mut [&mut Dynamic],
) -> Outcome {
    let mut visitor = Visitor::new(runtime, context, args[1], 1)?;
    let (mut entries, mut results) = (target::<Map>(args[0]), Map::new());
    for (index, (key, value)) in entries.iter_mut().enumerate() {
        let typed = Some(runtime.keys.typed(key));
        if visitor.name == "map" {
            results.insert(key.clone(), visitor.call(typed, value, index)?);
        } else if visitor.test(typed, value, index)? != (visitor.name == "retain") {
            results.insert(key.clone(), value.clone());
        }
    }
    if matches!(visitor.name, "drain" | "retain") {
        entries.retain(|key, _| !results.contains_key(key));
    }
    Ok(results.into())
}
