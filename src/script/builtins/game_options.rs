//! Reads the arguments of `game` and `heap_game`.

use rhai::{Array, Dynamic, FnPtr, ImmutableString, Map};

use super::call::Call;
use super::own_rules::{self, Definition};
use crate::game::{Details, Look, Position, Rules};
use crate::script::explain::did_you_mean;
use crate::script::sandbox::exception::{Blame, Exception};
use crate::script::sandbox::{Outcome, format, types};
use crate::script::syntax::key_label;
use crate::view::phrases::excerpt;
use crate::view::{Text, text};

const OPTIONS: [&str; 4] = ["name", "valid", "starts", "look"];
const MAX_NAME: usize = 60;
const MAX_STARTS: usize = 1_000;

pub(super) fn rules(call: &Call<'_, '_>, is_for_one_heap: bool) -> Outcome<Rules> {
    let moves: FnPtr = call.get(0, "Fn")?;
    let options: Map = if call.len() > 1 { call.get(1, "map")? } else { Map::new() };
    let (mut details, mut valid) = (Details::default(), None);
    for (key, value) in &options {
        match key.as_str() {
            "name" => details.name = Some(name(call, value)?),
            key if is_for_one_heap && OPTIONS.contains(&key) => {
                return Err(only_for_game(key).into());
            }
            "valid" => valid = Some(function(call, value)?),
            "starts" => details.starts = starts(call, value)?,
            "look" => details.look = look(call, value)?,
            key => return Err(unknown_option(call, key).into()),
        }
    }
    let definition = Definition { moves, is_for_one_heap, valid, details };
    let rules = own_rules::new(call.interpreter, call.global, definition)?;
    for start in rules.starts() {
        require_playable(call, rules.position(start)?)?;
    }
    Ok(rules)
}

fn name(call: &Call<'_, '_>, value: &Dynamic) -> Outcome<String> {
    let written = types::get::<ImmutableString>(value);
    let name = written.map(|name| name.replace(char::is_control, " ").trim().to_owned());
    let name = name.filter(|name| (1..=MAX_NAME).contains(&name.chars().count()));
    let expected = text!("text of 1 to {MAX_NAME} characters", "1〜{MAX_NAME}文字の名前");
    Ok(name.ok_or_else(|| bad_option(call, "name", value, &expected, r#""Chomp""#))?)
}

fn function(call: &Call<'_, '_>, value: &Dynamic) -> Outcome<FnPtr> {
    let expected = types::describe_name("Fn");
    Ok(types::get(value)
        .ok_or_else(|| bad_option(call, "valid", value, &expected, "|p| p[0] >= p[1]"))?)
}

fn starts(call: &Call<'_, '_>, value: &Dynamic) -> Outcome<Vec<Vec<u64>>> {
    let expected = text!("one position or more, in [ ]", "形を [ ] の中に1つ以上ならべたもの");
    let misshapen = || bad_option(call, "starts", value, &expected, "[(4,4), (5,3)]");
    let listed: Array = if value.is::<Position>() {
        vec![value.clone()]
    } else {
        types::get::<Array>(value).filter(|listed| !listed.is_empty()).ok_or_else(misshapen)?
    };
    call.within(listed.len(), MAX_STARTS, &text!(" starts", "個の最初の形"))?;
    let mut starts = Vec::new();
    for start in &listed {
        let heaps = types::as_position(start).ok_or_else(misshapen)??.heaps().to_vec();
        if !starts.contains(&heaps) {
            starts.push(heaps);
        }
    }
    Ok(starts)
}

fn look(call: &Call<'_, '_>, value: &Dynamic) -> Outcome<Look> {
    let look = types::get::<ImmutableString>(value).and_then(|name| Look::named(&name));
    let expected = text!(
        r#""stones", "bar", "strip" or "board""#,
        r#""stones"（石）、"bar"（チョコ）、"strip"（コイン）、"board"（こま）のどれか"#
    );
    Ok(look.ok_or_else(|| bad_option(call, "look", value, &expected, r#""bar""#))?)
}

fn require_playable(call: &Call<'_, '_>, start: Position) -> Outcome<()> {
    let rules = start.rules();
    if !rules.look().fits(start.heaps().len()) {
        let message = text!(
            "the start {start} cannot be shown on a board",
            "最初の形 {start} は、盤の上にかけません"
        );
        let hint = text!(
            "A piece stands at two numbers, across and down, such as (5,7).",
            "こまの場所は、(5,7) のように、横とたての2つの数で書きます。"
        );
        return Err(Exception::new(Blame::Code, message).hint(hint).into());
    }
    if !rules.allows(start.heaps(), call.guard())? {
        let message = text!(
            "the start {start} does not exist in this game",
            "最初の形 {start} は、このゲームにない形です"
        );
        let hint = text!(
            "`valid` gives false for it. Change `starts` or `valid`.",
            "`valid` が false になります。`starts` か `valid` を直してください。"
        );
        return Err(Exception::new(Blame::Code, message).hint(hint).into());
    }
    Ok(())
}

fn bad_option(
    call: &Call<'_, '_>,
    key: &str,
    value: &Dynamic,
    expected: &Text,
    example: &str,
) -> Exception {
    let given = format::brief(value, call.runtime);
    let message = text!(
        "`{key}` must be {expected}, but it is {given}",
        "`{key}` には{expected}を書きますが、{given} になっています"; expected
    );
    let hint = text!("For example: #{{{key}: {example}}}", "例：#{{{key}: {example}}}");
    Exception::new(Blame::Code, message).hint(hint)
}

fn only_for_game(key: &str) -> Exception {
    let message =
        text!("`heap_game` has no option `{key}`", "`heap_game` に `{key}` という設定はありません");
    Exception::new(Blame::Code, message).hint(text!(
        "It takes only `name`. `game` takes `{key}` too.",
        "使えるのは `name` だけです。`game` なら `{key}` も使えます。"
    ))
}

fn unknown_option(call: &Call<'_, '_>, key: &str) -> Exception {
    let (name, key) = (call.builtin.name, excerpt(&key_label(key)));
    let message =
        text!("`{name}` has no option `{key}`", "`{name}` に `{key}` という設定はありません");
    let near = did_you_mean(&key, OPTIONS.map(String::from));
    Exception::new(Blame::Code, message).hint(near.unwrap_or_else(|| call.builtin.how_to_call()))
}
