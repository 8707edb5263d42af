//! Reads the arguments of `game` and `heap_game`.

use rhai::{Array, Dynamic, FnPtr, ImmutableString, Map};

use super::call::Call;
use super::own_rules::{self, Definition};
use crate::game::{Look, Position, Rules};
use crate::script::explain::did_you_mean;
use crate::script::sandbox::exception::{Blame, Exception};
use crate::script::sandbox::{Outcome, format, types};
use crate::script::syntax::{destructured_parameter, key_label};
use crate::view::phrases::excerpt;
use crate::view::{Text, text};

const OPTIONS: [&str; 6] = ["name", "about", "names", "valid", "starts", "look"];
const HEAP_GAME_OPTIONS: [&str; 4] = ["name", "about", "names", "starts"];
const MAX_NAME: usize = 60;
const MAX_ABOUT: usize = 1_000;
const MAX_HEAP_NAME: usize = 20;
const MAX_NAMED_HEAPS: usize = 26;
const MAX_STARTS: usize = 1_000;

pub(super) fn rules(call: &Call<'_, '_>, is_for_one_heap: bool) -> Outcome<Rules> {
    let ready_made = types::get::<Rules>(call.value(0)).filter(|_| !is_for_one_heap);
    let options: Map = if call.len() > 1 { call.get(1, "map")? } else { Map::new() };
    let mut details = ready_made.as_ref().and_then(Rules::details).cloned().unwrap_or_default();
    let mut valid = None;
    for (key, value) in &options {
        match key.as_str() {
            key if !OPTIONS.contains(&key) => return Err(unknown_option(call, key).into()),
            key if is_for_one_heap && !HEAP_GAME_OPTIONS.contains(&key) => {
                return Err(only_for_game(key).into());
            }
            "name" => details.name = Some(name(call, value)?),
            "about" => details.about = Some(about(call, value)?),
            "names" => details.names = heap_names(call, value)?,
            "starts" => details.starts = starts(call, value)?,
            "look" => details.look = look(call, value)?,
            _ if ready_made.is_some() => return Err(valid_needs_a_function().into()),
            _ => valid = Some(function(call, value)?),
        }
    }
    let rules = match ready_made {
        Some(given) => {
            let rules = call.runtime.games.described(given.kind().clone(), details);
            if given.is_misere() { rules.misere() } else { rules }
        }
        None => {
            let moves = call.get(0, "Fn")?;
            details.variables = variables(call, &moves).unwrap_or_default();
            let definition = Definition { moves, is_for_one_heap, valid, details };
            own_rules::new(call.interpreter, call.global, definition)?
        }
    };
    for start in rules.starts() {
        require_playable(call, rules.position(start)?)?;
    }
    Ok(rules)
}

/// What the function calls the heaps of the position that it is given.
fn variables(call: &Call<'_, '_>, moves: &FnPtr) -> Option<Vec<String>> {
    let imported = call.runtime.modules(call.global).all();
    let libraries = call.global.lib.iter().rev().chain(&imported);
    let (.., definition) = libraries.flat_map(|library| library.iter_script_fn_info()).find(
        |&(_, _, name, count, _)| name == moves.fn_name() && count == moves.curry().len() + 1,
    )?;
    let place = call.runtime.sources.borrow().place(definition.body.start_position())?;
    destructured_parameter(place.code(), place.span.start)
}

/// The text as one line, if it has 1 to `most` characters.
fn one_line(value: &Dynamic, most: usize) -> Option<String> {
    let line = types::get::<ImmutableString>(value)?.replace(char::is_control, " ");
    let line = line.trim();
    (1..=most).contains(&line.chars().count()).then(|| line.to_owned())
}

fn name(call: &Call<'_, '_>, value: &Dynamic) -> Outcome<String> {
    let expected = text!("text of 1 to {MAX_NAME} characters", "1〜{MAX_NAME}文字の名前");
    let refusal = || bad_option(call, "name", value, &expected, r#""Chomp""#);
    Ok(one_line(value, MAX_NAME).ok_or_else(refusal)?)
}

fn about(call: &Call<'_, '_>, value: &Dynamic) -> Outcome<String> {
    let expected = text!("text of 1 to {MAX_ABOUT} characters", "1〜{MAX_ABOUT}文字の文");
    let refusal = || bad_option(call, "about", value, &expected, r#""Take 1 or 2.""#);
    Ok(one_line(value, MAX_ABOUT).ok_or_else(refusal)?)
}

fn heap_names(call: &Call<'_, '_>, value: &Dynamic) -> Outcome<Vec<String>> {
    let expected = text!(
        "1 to {MAX_NAMED_HEAPS} names of up to {MAX_HEAP_NAME} characters, in [ ]",
        "{MAX_HEAP_NAME}文字までの名前を [ ] の中に1〜{MAX_NAMED_HEAPS}個ならべたもの"
    );
    let listed = types::get::<Array>(value);
    let names = listed
        .filter(|listed| (1..=MAX_NAMED_HEAPS).contains(&listed.len()))
        .and_then(|listed| listed.iter().map(|name| one_line(name, MAX_HEAP_NAME)).collect());
    Ok(names.ok_or_else(|| bad_option(call, "names", value, &expected, r#"["stones", "last"]"#))?)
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
        "It takes `name`, `about`, `names` and `starts`. `game` takes `{key}` too.",
        "使えるのは `name`、`about`、`names`、`starts` です。`game` なら `{key}` も使えます。"
    ))
}

fn valid_needs_a_function() -> Exception {
    let message = text!(
        "`valid` cannot be added to rules that are already made",
        "できあがっているルールに、`valid` はつけられません"
    );
    let example = "game(|p| moves(g.position(p)), #{valid: …})";
    Exception::new(Blame::Code, message).hint(text!("For example: {example}", "例：{example}"))
}

fn unknown_option(call: &Call<'_, '_>, key: &str) -> Exception {
    let (name, key) = (call.builtin.name, excerpt(&key_label(key)));
    let message =
        text!("`{name}` has no option `{key}`", "`{name}` に `{key}` という設定はありません");
    let near = did_you_mean(&key, OPTIONS.map(String::from));
    Exception::new(Blame::Code, message).hint(near.unwrap_or_else(|| call.builtin.how_to_call()))
}
