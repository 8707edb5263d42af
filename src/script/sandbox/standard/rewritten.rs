//! The helpers that rewritten code calls; see `syntax::helpers`.

use rhai::{Array, Dynamic, FnPtr, ImmutableString, Map};

use super::{Registry, argument, takes};
use crate::game::Position;
use crate::script::sandbox::exception::{Blame, Exception};
use crate::script::sandbox::runtime::Runtime;
use crate::script::sandbox::source::MAX_CELL;
use crate::script::sandbox::{Outcome, nesting, types};
use crate::script::syntax::{
    CALLEE, CAUGHT, COPIED, COPY, PARTS, REDEFINED, SWITCH, TUPLE, WRITABLE, unmarked,
};
use crate::view::phrases::counted;
use crate::view::text;

pub(super) fn register(registry: &mut Registry<'_>) {
    registry.reading(TUPLE, takes![Array], |_, _, args| {
        let heaps = super::target::<Array>(args[0]);
        Ok(Dynamic::from(types::position_of_heaps(heaps.iter())?))
    });
    registry.reading(CALLEE, takes![Dynamic, ImmutableString], |runtime, context, args| {
        let name = argument::<ImmutableString>(args[1]);
        if args[0].is_fnptr() {
            Ok(args[0].clone())
        } else if runtime.builtins.has(unmarked(&name))
            || runtime.has_own_function(&name, context.global_runtime_state())
            || super::has_function(context.engine(), unmarked(&name))
        {
            Ok(FnPtr::new(name)?.into())
        } else {
            Err(not_a_function(unmarked(&name), args[0]).into())
        }
    });
    registry.reading(CAUGHT, takes![Dynamic], |runtime, _, args| {
        runtime.doubts.caught(args[0]);
        Ok(Dynamic::UNIT)
    });
    // Rhai refuses to call it on a constant, which is all that it is for.
    registry.changing(WRITABLE, takes![Dynamic], |_, _, _| Ok(Dynamic::UNIT));
    registry.reading(REDEFINED, takes![], |runtime, _, _| {
        runtime.outside.answers.forget();
        Ok(Dynamic::UNIT)
    });
    registry.reading(PARTS, takes![i64, Dynamic], |_, _, args| {
        require_parts(argument(args[0]), args[1])?;
        Ok(args[1].take())
    });
    for name in [COPY, COPIED] {
        registry.module.set_native_fn(name, |number: i64| Ok(number));
        registry.reading(name, takes![Dynamic], move |runtime, _, args| {
            runtime.guard.charge_for(nesting::weight(args[0], runtime.nesting.max_depth()))?;
            Ok(if name == COPY { args[0].clone() } else { args[0].take() })
        });
    }
    registry.reading("get$name", takes![FnPtr], |_, _, args| {
        Ok(unmarked(argument::<FnPtr>(args[0]).fn_name()).into())
    });
    registry.reading(SWITCH, takes![Dynamic], |runtime, _, args| {
        let mut text = 0;
        let case = as_case(args[0], &mut text, runtime)?;
        // Rhai hashes every byte unwatched, and no case is longer than its cell.
        if text > MAX_CELL {
            return Ok(FnPtr::new(SWITCH)?.into());
        }
        runtime.guard.steps(text as u64 / 64)?;
        Ok(case)
    });
}

/// Fails unless the value is a position or an array with one part for each of so many names.
fn require_parts(names: i64, value: &Dynamic) -> Result<(), Exception> {
    let heaps = value.read_lock::<Position>().map(|position| position.heaps().len());
    let Some(len) = heaps.or_else(|| value.as_array_ref().ok().map(|items| items.len())) else {
        let value = types::describe(value);
        let message =
            text!("{value} cannot be taken apart", "{value}は、いくつかに分けられません"; value);
        return Err(Exception::new(Blame::Code, message).hint(text!(
            "Put a position or a list after the =, as in let (a, b) = (3, 5);",
            "let (a, b) = (3, 5); のように、= の右には形か [ ] のならびを書きます。"
        )));
    };
    if len as i64 == names {
        return Ok(());
    }
    let (en, ja) = if heaps.is_some() { ("heap", "山") } else { ("item", "中身") };
    let (given, parts) = (counted(names.cast_unsigned(), "name"), counted(len as u64, en));
    let message =
        text!("{given} cannot share {parts}", "名前は{names}個ですが、{ja}は{len}個あります");
    Err(Exception::new(Blame::Code, message).hint(text!(
        "Write one name for each {en}. For one that you do not need, write _",
        "{ja}と同じ数だけ、名前を書きます。使わないところには _ と書けます。"
    )))
}

fn not_a_function(name: &str, value: &Dynamic) -> Exception {
    let hint = if value.is_int() {
        text!("To multiply, write {name} * (…).", "かけ算なら {name} * (…) と書きます。")
    } else if value.is_array() || value.is::<Position>() {
        text!("To pick one item, write {name}[0].", "中身を1つ取り出すなら {name}[0] と書きます。")
    } else {
        text!("Is an operator or a ; missing after it?", "あとに記号か ; がぬけていませんか。")
    };
    let value = types::describe(value);
    let message = text!("`{name}` is {value}, not a function", "`{name}` は{value}で、関数ではありません"; value);
    Exception::new(Blame::Code, message).hint(hint)
}

/// A value as `switch` should see it. A position is its heaps. A closure matches no case, and is
/// kept from rhai, which would follow it round in circles. Its bytes of text are added to `text`.
fn as_case(value: &Dynamic, text: &mut usize, runtime: &Runtime) -> Outcome {
    runtime.guard.steps(4)?;
    if value.is_float() {
        runtime.doubts.judged_a_decimal();
    }
    Ok(if let Some(position) = value.read_lock::<Position>() {
        types::heaps(&position).into()
    } else if let Some(array) = value.read_lock::<Array>() {
        array.iter().map(|item| as_case(item, text, runtime)).collect::<Outcome<Array>>()?.into()
    } else if let Some(map) = value.read_lock::<Map>() {
        let entry = |(key, item): (&_, _)| Ok((Clone::clone(key), as_case(item, text, runtime)?));
        map.iter().map(entry).collect::<Outcome<Map>>()?.into()
    } else if let Some(mut function) = types::get::<FnPtr>(value) {
        function.set_curry([]);
        function.into()
    } else {
        *text = text.saturating_add(value.read_lock::<ImmutableString>().map_or(0, |s| s.len()));
        value.flatten_clone()
    })
}
