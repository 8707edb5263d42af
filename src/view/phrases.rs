//! Small pieces of wording that many messages share.

use std::fmt::Display;

use super::{Text, text};

/// Whether advice may name a command-line option. A browser has none.
pub(crate) const HAS_FLAGS: bool = cfg!(not(target_family = "wasm"));

/// `A`, `B`, `C`, as in the report; after `Z` come `AA` and `AB`.
pub(crate) fn heap_name(index: usize) -> String {
    let letter = char::from(b'A' + (index % 26) as u8);
    match index / 26 {
        0 => letter.to_string(),
        before => format!("{}{letter}", heap_name(before - 1)),
    }
}

/// `1,240`.
pub(crate) fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// `1 stone`, `2 stones`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

pub(crate) fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// The start of a user's text, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 200;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Other sources use the Japanese word for the opposite, so it always says who wins.
pub(crate) fn winning_form() -> Text {
    text!("a winning form (losing for the player to move)", "必勝型（渡した人の勝ち）")
}

pub(crate) fn player(number: u8) -> Text {
    if number == 1 { text!("first player", "先手") } else { text!("second player", "後手") }
}
