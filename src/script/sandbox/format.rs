//! Any value as text or as a view, in bounded time and memory.
//!
//! Rhai's own formatting follows closures round in circles and has no way to stop.

use std::fmt::Write;
use std::rc::Rc;

use rhai::{Array, Dynamic, FnPtr, ImmutableString, Map};

use super::exception::Exception;
use super::guard::{MAX_OUTPUT_BYTES, Stop};
use super::runtime::Runtime;
use super::standard::stepping::Stepping;
use super::types::{as_figure, get};
use crate::game::replies::ReplyTable;
use crate::game::{Position, Rules};
use crate::script::syntax::{key_label, unmarked};
use crate::view::phrases::{excerpt, grouped};
use crate::view::verdict::Verdict;
use crate::view::{Show, Tone, View, rules, text};

/// Deeper values than this are written `…`.
const MAX_DEPTH: usize = 100;
/// A cell's value is cut short after this many items or characters; `print` is not.
const SHOWN_ITEMS: usize = 1_000;
const SHOWN_CHARACTERS: usize = 100_000;
/// A longer array of verdicts is shown as any other array.
const MOST_VERDICTS: usize = 100;

/// The whole text of a value. If the cell is stopped meanwhile, the text ends there.
pub(crate) fn to_text(value: &Dynamic, runtime: &Runtime) -> String {
    get::<ImmutableString>(value).map_or_else(
        || get::<char>(value).map_or_else(|| to_code(value, runtime), String::from),
        String::from,
    )
}

/// The same, with quotes around a string.
pub(crate) fn to_code(value: &Dynamic, runtime: &Runtime) -> String {
    Writer::new(runtime, usize::MAX, usize::MAX).finish(value)
}

/// Enough of a value to recognise it by.
pub(crate) fn brief(value: &Dynamic, runtime: &Runtime) -> String {
    let text = Writer::new(runtime, 20, 200).finish(value);
    excerpt(text.lines().next().unwrap_or_default())
}

pub(crate) fn to_view(value: &Dynamic, runtime: &Runtime) -> View {
    let lang = runtime.lang.get();
    if let Some(position) = get::<Position>(value) {
        return position.view(lang);
    }
    // The guard remembers the stop, and ends the cell.
    if require_room_to_show(value, runtime).is_err() {
        return View::new();
    }
    if let Some(figure) = as_figure(value) {
        let view = figure.view(lang);
        #[cfg(any(test, feature = "web"))]
        let view = view.with_data(figure.table(lang));
        return view;
    }
    if let Some(verdicts) = as_verdicts(value) {
        return Verdict::list_view(&verdicts, lang);
    }
    let function = value.read_lock::<FnPtr>().filter(|function| !function.is_curried());
    if let Some(help) =
        function.and_then(|function| runtime.builtins.help(function.fn_name(), lang))
    {
        return help;
    }
    let mut writer = Writer::new(runtime, SHOWN_ITEMS, SHOWN_CHARACTERS);
    let text = match value.as_immutable_string_ref() {
        Ok(text) => writer.shorten(&text).to_owned(),
        Err(_) => writer.finish(value),
    };
    let view = View::new().verbatim(Tone::Plain, text);
    if !writer.was_cut {
        return view;
    }
    let mut note = text!(
        "This is only the start; print(…) shows it all.",
        "はじめの部分だけ表示しました。全部見るには print(…) を使います。"
    );
    if let Ok(array) = value.as_array_ref() {
        let len = grouped(array.len() as u64);
        note = text!("Length: {len}.", "全部で{len}個あります。").then(&note);
    }
    view.paragraph(Tone::Muted, note.get(lang))
}

/// The items of a short array that holds verdicts and nothing else.
fn as_verdicts(value: &Dynamic) -> Option<Vec<Rc<Verdict>>> {
    let array = value.as_array_ref().ok()?;
    (1..=MOST_VERDICTS).contains(&array.len()).then(|| array.iter().map(get).collect())?
}

/// Drawing a figure cannot be stopped. A reply table is the one whose own limits let it outgrow
/// a cell's output, with three positions to a row and at least two bytes to a heap.
fn require_room_to_show(value: &Dynamic, runtime: &Runtime) -> Result<(), Stop> {
    let Some(table) = get::<Rc<ReplyTable>>(value) else { return Ok(()) };
    if 6 * (table.rows.len() * table.start.heaps().len()) as u64 > MAX_OUTPUT_BYTES {
        return Err(runtime.guard.stop(Stop::Output));
    }
    Ok(())
}

struct Writer<'a> {
    runtime: &'a Runtime,
    text: String,
    items_left: usize,
    longest: usize,
    was_cut: bool,
}

impl<'a> Writer<'a> {
    fn new(runtime: &'a Runtime, items: usize, longest: usize) -> Self {
        Self { runtime, text: String::new(), items_left: items, longest, was_cut: false }
    }

    fn finish(&mut self, value: &Dynamic) -> String {
        // The guard remembers a stop, and ends the cell at its next operation.
        _ = self.value(value, 0);
        std::mem::take(&mut self.text)
    }

    fn shorten<'t>(&mut self, text: &'t str) -> &'t str {
        let end = text.char_indices().nth(self.longest).map(|(end, _)| end);
        self.was_cut |= end.is_some();
        &text[..end.unwrap_or(text.len())]
    }

    fn value(&mut self, value: &Dynamic, depth: usize) -> Result<(), Stop> {
        let lang = self.runtime.lang.get();
        if let Some(array) = value.read_lock::<Array>() {
            return self.list(("[", "]"), array.iter().map(|item| (None, item)), depth);
        }
        if let Some(map) = value.read_lock::<Map>() {
            return self.list(("#{", "}"), map.iter().map(|(k, v)| (Some(&**k), v)), depth);
        }
        if value.is_float() {
            self.runtime.doubts.judged_a_decimal();
        }
        let text = &mut self.text;
        _ = if let Some(string) = get::<ImmutableString>(value) {
            return self.quoted(&string);
        } else if let Some(position) = value.read_lock::<Position>() {
            write!(text, "{}", *position)
        } else if let Some(function) = value.read_lock::<FnPtr>() {
            let name =
                if function.is_anonymous() { "|…| …" } else { unmarked(function.fn_name()) };
            write!(text, "Fn({name})")
        } else if let Some(rules) = value.read_lock::<Rules>() {
            write!(text, "{}", rules::name_in_words(&rules).get(lang))
        } else if let Some(figure) = as_figure(value) {
            require_room_to_show(value, self.runtime)?;
            let is_whole = self.longest == usize::MAX;
            let view = if is_whole { figure.view(lang).unfolded() } else { figure.view(lang) };
            let view = if self.runtime.shows_code { view } else { view.without_code() };
            self.runtime.guard.room_for(4 * view.size().1 as u64)?;
            write!(text, "{view}")
        } else if let Some(exception) = Exception::inside(value) {
            write!(text, "{}", exception.diagnostic.message.get(lang))
        } else if let Some(c) = get::<char>(value) {
            write!(text, "{c:?}")
        } else if let Some(range) = get::<Stepping>(value) {
            write!(text, "{range}")
        } else if value.is_unit() {
            write!(text, "()")
        } else if value.is_locked() {
            write!(text, "…")
        } else {
            write!(text, "{}", value.flatten_clone())
        };
        Ok(())
    }

    fn quoted(&mut self, string: &str) -> Result<(), Stop> {
        self.text.push('"');
        for c in self.shorten(string).chars() {
            self.runtime.guard.steps(1)?;
            if c.is_control() || c == '"' || c == '\\' {
                self.text.extend(c.escape_debug());
            } else {
                self.text.push(c);
            }
        }
        self.text.push('"');
        Ok(())
    }

    fn list<'v>(
        &mut self,
        (opening, closing): (&str, &str),
        items: impl Iterator<Item = (Option<&'v str>, &'v Dynamic)>,
        depth: usize,
    ) -> Result<(), Stop> {
        self.text.push_str(opening);
        for (index, (key, item)) in items.enumerate() {
            self.runtime.guard.steps(16)?;
            self.text.push_str(if index == 0 { "" } else { ", " });
            let is_full = self.items_left == 0 || self.text.len() > self.longest;
            if is_full || depth >= MAX_DEPTH {
                self.was_cut |= is_full;
                self.text.push('…');
                break;
            }
            self.items_left -= 1;
            if let Some(key) = key {
                match key_label(key) {
                    label if label == key => self.quoted(key)?,
                    label => self.text.push_str(&label),
                }
                self.text.push_str(": ");
            }
            self.value(item, depth + 1)?;
        }
        self.text.push_str(closing);
        Ok(())
    }
}
