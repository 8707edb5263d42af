//! Text functions in place of rhai's, where one call could use up all memory or never end.

use std::any::TypeId;

use rhai::{Array, Dynamic, FnPtr, ImmutableString, Map, NativeCallContext};

use super::{Registry, argument, takes, target};
use crate::script::sandbox::exception::{Blame, Exception};
use crate::script::sandbox::runtime::Runtime;
use crate::script::sandbox::{Outcome, format, types};
use crate::script::syntax::key_label;
use crate::view::text;

pub(super) fn register(registry: &mut Registry<'_>) {
    let (string, number) = (TypeId::of::<ImmutableString>(), TypeId::of::<i64>());
    let texts = [string, TypeId::of::<char>()];

    // These never fail: rhai would answer an error by formatting the value itself.
    for types in [takes![Dynamic], takes![Array], takes![Map], takes![FnPtr]] {
        for name in ["print", "to_string"] {
            registry.reading(name, types, |runtime, _, args| {
                Ok(format::to_text(args[0], runtime).into())
            });
        }
        for name in ["debug", "to_debug"] {
            registry.reading(name, types, |runtime, _, args| {
                Ok(format::to_code(args[0], runtime).into())
            });
        }
    }
    registry.reading("to_json", takes![Map], |runtime, _, args| {
        let mut json = String::new();
        write_json(args[0], &mut json, runtime)?;
        Ok(json.into())
    });
    registry.reading("to_chars", &[string], |runtime, _, args| {
        collect(argument::<ImmutableString>(args[0]).chars(), runtime)
    });
    registry.reading("split", &[string], |runtime, _, args| {
        collect(argument::<ImmutableString>(args[0]).split_whitespace(), runtime)
    });
    for text in texts {
        registry.changing("pad", &[string, number, text], pad);
        for other in texts {
            registry.changing("replace", &[string, text, other], replace);
        }
        for types in [&[string, text][..], &[string, text, number]] {
            registry.reading("split", types, |runtime, _, args| split(false, runtime, args));
            registry.reading("split_rev", types, |runtime, _, args| split(true, runtime, args));
        }
    }
}

fn collect(items: impl Iterator<Item = impl Into<Dynamic>>, runtime: &Runtime) -> Outcome {
    let guarded = |item: Dynamic| runtime.guard.steps(4).map(|()| item);
    Ok(items.map(Into::into).map(guarded).collect::<Result<Array, _>>()?.into())
}

fn split(from_end: bool, runtime: &Runtime, args: &[&mut Dynamic]) -> Outcome {
    let (text, separator) =
        (argument::<ImmutableString>(args[0]), format::to_text(args[1], runtime));
    let most = args.get(2).and_then(|most| usize::try_from(argument::<i64>(most).max(1)).ok());
    let most = most.unwrap_or(usize::MAX);
    if from_end {
        collect(text.rsplitn(most, &separator), runtime)
    } else {
        collect(text.splitn(most, &separator), runtime)
    }
}

/// An empty string with room for `bytes`, if they fit.
fn reserved(bytes: u64, runtime: &Runtime) -> Outcome<String> {
    runtime.guard.room_for(bytes)?;
    let mut text = String::new();
    let room = text.try_reserve_exact(usize::try_from(bytes).unwrap_or(usize::MAX));
    room.map_err(|_| runtime.guard.out_of_memory())?;
    Ok(text)
}

fn pad(runtime: &Runtime, _: &NativeCallContext<'_>, args: &mut [&mut Dynamic]) -> Outcome {
    let (len, padding) = (argument::<i64>(args[1]), format::to_text(args[2], runtime));
    let mut text = target::<ImmutableString>(args[0]);
    let missing = len.max(0).cast_unsigned().saturating_sub(text.chars().count() as u64);
    if missing == 0 {
        return Ok(Dynamic::UNIT);
    }
    let Some(widest) = padding.chars().map(char::len_utf8).max() else {
        let message = text!("cannot pad with empty text", "空の文字列ではうめられません");
        let example = r#"s.pad(10, " ")"#;
        let exception = Exception::new(Blame::Values, message);
        return Err(exception.hint(text!("For example: {example}", "例：{example}")).into());
    };
    let bytes = missing.saturating_mul(widest as u64).saturating_add(text.len() as u64);
    let mut padded = reserved(bytes, runtime)?;
    padded.push_str(&text);
    for (c, _) in padding.chars().cycle().zip(0..missing) {
        runtime.guard.steps(1)?;
        padded.push(c);
    }
    *text = padded.into();
    Ok(Dynamic::UNIT)
}

fn replace(runtime: &Runtime, _: &NativeCallContext<'_>, args: &mut [&mut Dynamic]) -> Outcome {
    let (old, new) = (format::to_text(args[1], runtime), format::to_text(args[2], runtime));
    let mut text = target::<ImmutableString>(args[0]);
    if !text.is_empty() {
        let added = (text.matches(&old).count() as u64).saturating_mul(new.len() as u64);
        reserved(added.saturating_add(text.len() as u64), runtime)?;
        *text = text.replace(&old, &new).into();
    }
    Ok(Dynamic::UNIT)
}

fn write_json(value: &Dynamic, json: &mut String, runtime: &Runtime) -> Outcome<()> {
    runtime.guard.steps(16)?;
    if let Some(array) = value.read_lock::<Array>() {
        json.push('[');
        for (index, item) in array.iter().enumerate() {
            json.push_str(if index == 0 { "" } else { "," });
            write_json(item, json, runtime)?;
        }
        json.push(']');
    } else if let Some(map) = value.read_lock::<Map>() {
        json.push('{');
        for (index, (key, item)) in map.iter().enumerate() {
            json.push_str(if index == 0 { "" } else { "," });
            json.push_str(&serde_json::Value::from(key_label(key)).to_string());
            json.push(':');
            write_json(item, json, runtime)?;
        }
        json.push('}');
    } else {
        if value.is_float() {
            runtime.doubts.judged_a_decimal();
        }
        let scalar: serde_json::Value = (value.as_int().ok().map(Into::into))
            .or_else(|| value.as_float().ok().map(Into::into))
            .or_else(|| value.as_bool().ok().map(Into::into))
            .or_else(|| value.as_unit().ok().map(Into::into))
            .or_else(|| types::get(value).map(|p: crate::game::Position| p.heaps().into()))
            .unwrap_or_else(|| format::to_text(value, runtime).into());
        json.push_str(&scalar.to_string());
    }
    Ok(())
}
