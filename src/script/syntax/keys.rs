//! A number or a position as a map's key. Rhai's own keys are all text, so each is stored as one.
//!
//! The stored texts sort after any other, numbers by their size and positions heap by heap.

use std::borrow::Cow;

use crate::pure::KEY_SIGN;
use crate::view::phrases::joined;

/// Ends the heaps of a position. It sorts before the letter that begins each of them.
const END_OF_HEAPS: char = ')';

pub(crate) enum Key {
    Number(i64),
    /// `rules` is the number that the session has given them, and 0 for plain Nim.
    Position {
        heaps: Vec<u64>,
        rules: usize,
    },
}

impl Key {
    pub(crate) fn stored(&self) -> String {
        let mut text = String::with_capacity(24);
        text.push(KEY_SIGN);
        match self {
            Self::Number(number) => {
                text.push('#');
                add_hex((number ^ i64::MIN).cast_unsigned(), 16, &mut text);
            }
            Self::Position { heaps, rules } => {
                text.push('(');
                for &heap in heaps {
                    // A letter tells how many digits follow, so that a longer number sorts later.
                    let digits = heap.checked_ilog2().unwrap_or(0) / 4 + 1;
                    text.push(char::from(b'f' + digits as u8));
                    add_hex(heap, digits, &mut text);
                }
                text.push(END_OF_HEAPS);
                text.push_str(itoa::Buffer::new().format(*rules));
            }
        }
        text
    }

    /// `None` for a key that is just text.
    pub(crate) fn read(stored: &str) -> Option<Self> {
        let hex = |digits| u64::from_str_radix(digits, 16).ok();
        let code = stored.strip_prefix(KEY_SIGN)?;
        if let Some(digits) = code.strip_prefix('#') {
            return Some(Self::Number(hex(digits)?.cast_signed() ^ i64::MIN));
        }
        let (heaps, rules) = code.strip_prefix('(')?.split_once(END_OF_HEAPS)?;
        let heaps = heaps.split(|c| c >= 'g').skip(1).map(hex).collect::<Option<_>>()?;
        Some(Self::Position { heaps, rules: rules.parse().ok()? })
    }
}

/// Several times as quick as `write!`, and a large map has many keys.
fn add_hex(number: u64, digits: u32, text: &mut String) {
    let digit = |place: u32| char::from_digit((number >> (4 * place)) as u32 % 16, 16);
    text.extend((0..digits).rev().filter_map(digit));
}

/// The part of a stored key that tells it from others. As with `==`, a position's rules do not.
pub(crate) fn key_identity(stored: &str) -> &str {
    match stored.find(END_OF_HEAPS) {
        Some(end) if stored.starts_with(KEY_SIGN) => &stored[..=end],
        _ => stored,
    }
}

/// A stored key as a reader sees it, with no quotes around text.
pub(crate) fn key_label(stored: &str) -> Cow<'_, str> {
    match Key::read(stored) {
        Some(Key::Number(number)) => number.to_string().into(),
        Some(Key::Position { heaps, .. }) => format!("({})", joined(&heaps, ",")).into(),
        None => stored.into(),
    }
}
