//! The kinds of value that a script can hold, and their names in both languages.

use std::any::type_name;
use std::rc::Rc;

use rhai::{Array, Dynamic, Engine};

use super::Outcome;
use super::exception::{Blame, Exception};
use super::standard::stepping::Stepping;
use crate::game::replies::ReplyTable;
use crate::game::{self, MAX_HEAPS, Position, Rules};
use crate::view::period::Periodicity;
use crate::view::phrases::heap_name;
use crate::view::record::Record;
use crate::view::standings::Standings;
use crate::view::verdict::Verdict;
use crate::view::{Show, Table, Text, text};

/// A result that can only be looked at.
pub(crate) type Figure = Rc<dyn Show>;

/// Our types: Rust's name for each, and the one that `type_of` gives.
fn our_types() -> [(&'static str, &'static str); 11] {
    [
        (type_name::<Rc<Periodicity>>(), "period"),
        (type_name::<Rc<Standings>>(), "standings"),
        (type_name::<Rules>(), "rules"),
        (type_name::<Position>(), "position"),
        (type_name::<Rc<Verdict>>(), "verdict"),
        (type_name::<Rc<Table>>(), "table"),
        (type_name::<Rc<ReplyTable>>(), "reply_table"),
        (type_name::<Rc<Record>>(), "record"),
        (type_name::<Figure>(), "figure"),
        (type_name::<Rc<Exception>>(), "error"),
        (type_name::<Stepping>(), "range"),
    ]
}

pub(crate) fn register(engine: &mut Engine) {
    for (rust_name, name) in our_types() {
        engine.register_type_with_name_raw(rust_name, name);
    }
}

/// A copy of the value, if it is a `T`.
pub(crate) fn get<T: Clone + 'static>(value: &Dynamic) -> Option<T> {
    value.read_lock::<T>().map(|inner| inner.clone())
}

pub(crate) fn figure(figure: impl Show + 'static) -> Dynamic {
    Dynamic::from::<Figure>(Rc::new(figure))
}

/// The value, if it is a result with a look of its own.
pub(crate) fn as_figure(value: &Dynamic) -> Option<Figure> {
    fn shared<T: Show + 'static>(value: &Dynamic) -> Option<Figure> {
        get::<Rc<T>>(value).map(|result| result as Figure)
    }
    get::<Figure>(value)
        .or_else(|| shared::<Verdict>(value))
        .or_else(|| shared::<Table>(value))
        .or_else(|| shared::<ReplyTable>(value))
        .or_else(|| shared::<Record>(value))
        .or_else(|| shared::<Standings>(value))
        .or_else(|| shared::<Periodicity>(value))
        .or_else(|| get::<Rules>(value).map(|rules| Rc::new(rules) as Figure))
}

pub(crate) fn describe(value: &Dynamic) -> Text {
    describe_name(value.type_name())
}

/// What `type_of` calls a type. Some of rhai's errors give Rust's name instead.
pub(crate) fn script_name(name: &str) -> &str {
    let ours = our_types().into_iter().find(|(rust_name, _)| *rust_name == name);
    ours.map_or(name, |(_, name)| name)
}

/// Puts one of rhai's type names into a student's words.
pub(crate) fn describe_name(name: &str) -> Text {
    let name = script_name(name);
    match name {
        "i64" => text!("a number", "数"),
        "f64" => text!("a decimal", "小数"),
        "bool" => text!("a true/false value", "「true か false」"),
        "()" => text!("nothing, written ()", "()（値なし）"),
        "char" => text!("a character", "文字"),
        "array" => text!("an array (a list in [ ])", "配列（[ ] で囲んだならび）"),
        "map" => text!("a map (made with #{{ }})", "マップ（#{{ }} で作る対応表）"),
        "Fn" => text!("a function", "関数"),
        "position" => text!("a position", "形"),
        "rules" => text!("rules", "ルール"),
        "verdict" => text!("a verdict", "判定"),
        "table" => text!("a table", "表"),
        "reply_table" => text!("a reply table", "返し方の表"),
        "record" => text!("a game record", "対戦の記録"),
        "standings" => text!("standings", "順位表"),
        "period" => text!("a result of `period`", "`period` の結果"),
        "figure" => text!("a figure", "図"),
        "error" => text!("an error", "エラー"),
        _ if name.to_lowercase().contains("string") => {
            text!("text", "文字列（\" \" で囲んだ文字）")
        }
        _ if name.to_lowercase().contains("range") => text!("a range", "はんい"),
        _ => text!("another kind of value", "ほかの種類の値"),
    }
}

/// A count or a number of stones as a script's number. None of ours is too large for one.
pub(crate) fn number(count: u64) -> Dynamic {
    count.cast_signed().into()
}

pub(crate) fn heaps(position: &Position) -> Array {
    position.heaps().iter().copied().map(number).collect()
}

pub(crate) fn positions(positions: impl IntoIterator<Item = Position>) -> Dynamic {
    positions.into_iter().map(Dynamic::from).collect::<Array>().into()
}

/// The position that a value stands for, if it is a position, an array or a number.
pub(crate) fn as_position(value: &Dynamic) -> Option<Outcome<Position>> {
    get::<Position>(value)
        .map(Ok)
        .or_else(|| value.read_lock::<Array>().map(|heaps| position_of_heaps(heaps.iter())))
        .or_else(|| value.is_int().then(|| position_of_heaps([value])))
}

/// The same for what a move leaves, where `[]` stands for no heaps at all.
pub(crate) fn as_next_position(value: &Dynamic) -> Option<Outcome<Position>> {
    if is_empty_array(value) { Some(Ok(Position::without_heaps())) } else { as_position(value) }
}

pub(crate) fn is_empty_array(value: &Dynamic) -> bool {
    value.as_array_ref().is_ok_and(|items| items.is_empty())
}

pub(crate) fn position_of_heaps<'a>(
    heaps: impl IntoIterator<Item = &'a Dynamic>,
) -> Outcome<Position> {
    let heaps = heaps.into_iter().take(MAX_HEAPS + 1).enumerate();
    let heaps = heaps.map(|(heap, value)| stones(heap, value)).collect::<Outcome<Vec<u64>>>()?;
    Ok(Position::new(&heaps)?)
}

/// The stones that `value` puts in the heap with index `heap`.
pub(crate) fn stones(heap: usize, value: &Dynamic) -> Outcome<u64> {
    let Ok(stones) = value.as_int() else {
        let (heap, value) = (heap_name(heap), describe(value));
        let message = text!(
            "heap {heap} must be a whole number, but it is {value}",
            "山{heap}の石の数は整数にしてください。ここでは{value}になっています"; value
        );
        let hint = text!(
            "A position is numbers with commas between: (1,2,3). Other lists go in square brackets.",
            "形は (1,2,3) のように、数をコンマで区切って書きます。数のほかのものをならべるときは [ ] を使います。"
        );
        return Err(Exception::new(Blame::Code, message).hint(hint).into());
    };
    Ok(u64::try_from(stones).map_err(|_| game::Error::NegativeHeap { heap })?)
}
