//! From a map's key as a script sees it to the text that rhai stores it under, and back.

use std::cell::RefCell;
use std::ops::Bound;

use rhai::{Dynamic, Map};

use crate::game::{Position, Rules};
use crate::script::syntax::{Key, key_identity};

/// The rules of the positions that have been keys, so that each comes back under its own.
#[derive(Default)]
pub(crate) struct Keys {
    /// Number 1 is first. Plain Nim is number 0.
    rules: RefCell<Vec<Rules>>,
}

impl Keys {
    /// `None` for anything but a number or a position.
    pub(crate) fn stored(&self, key: &Dynamic) -> Option<String> {
        if let Ok(number) = key.as_int() {
            return Some(Key::Number(number).stored());
        }
        let position = key.read_lock::<Position>()?;
        let rules = self.number_of(position.rules());
        Some(Key::Position { heaps: position.heaps().to_vec(), rules }.stored())
    }

    pub(crate) fn number_of(&self, rules: &Rules) -> usize {
        if rules.is_plain() {
            return 0;
        }
        let mut known = self.rules.borrow_mut();
        1 + known.iter().rposition(|other| other == rules).unwrap_or_else(|| {
            known.push(rules.clone());
            known.len() - 1
        })
    }

    /// The key as it went in.
    pub(crate) fn typed(&self, stored: &str) -> Dynamic {
        let typed = Key::read(stored).and_then(|key| match key {
            Key::Number(number) => Some(number.into()),
            Key::Position { heaps, rules } => {
                let rules = match rules.checked_sub(1) {
                    Some(index) => self.rules.borrow().get(index)?.clone(),
                    None => Rules::default(),
                };
                Some(Dynamic::from(Position::again(&heaps, rules)))
            }
        });
        typed.unwrap_or_else(|| stored.into())
    }
}

/// The text under which `map` has this key or would have it. It may have the same heaps under other rules.
pub(crate) fn slot_in<'a>(map: &'a Map, stored: &'a str) -> &'a str {
    let identity = key_identity(stored);
    if identity == stored {
        return stored;
    }
    let next = map.range::<str, _>((Bound::Included(identity), Bound::Unbounded)).next();
    next.map(|(key, _)| key.as_str()).filter(|key| key.starts_with(identity)).unwrap_or(stored)
}
