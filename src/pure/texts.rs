//! Putting a text together.

use std::rc::Rc;

use super::exit::CANNOT_FOLLOW;
use super::tree::Expr;
use super::{Flow, Integer, Machine, Value};

/// Whether `text + value` is the text with the value written after it.
#[inline]
pub(super) fn joins_a_text<N: Integer>(value: &Value<N>) -> bool {
    matches!(value, Value::Text(_) | Value::Int(_) | Value::Char(_) | Value::Position(_))
}

impl<N: Integer> Machine<'_, N> {
    /// A text in backticks.
    #[inline(never)]
    pub(super) fn interpolate(&mut self, pieces: &[Expr]) -> Flow<Value<N>> {
        let mut text = String::with_capacity(24);
        for piece in pieces {
            let value = self.eval(piece)?;
            self.write(&mut text, &value)?;
        }
        Ok(Value::text(text))
    }

    pub(super) fn text_of(&mut self, value: &Value<N>) -> Flow<Rc<String>> {
        let mut text = String::new();
        self.write(&mut text, value)?;
        Ok(Rc::new(text))
    }

    pub(super) fn add_to_text(&mut self, text: &mut Rc<String>, more: &Value<N>) -> Flow<()> {
        let len = text.len() / 16;
        let text = self.own(text, len)?;
        self.write(text, more)
    }

    /// It adds all of the value or nothing.
    fn write(&mut self, text: &mut String, value: &Value<N>) -> Flow<()> {
        let mut digits = itoa::Buffer::new();
        match value {
            Value::Text(more) => {
                self.make_room(more.len() / 16)?;
                text.push_str(more);
            }
            Value::Int(number) => text.push_str(digits.format(number.value()?)),
            Value::Char(c) => text.push(*c),
            Value::Position(heaps) => {
                let stones: Flow<super::value::Stones<i64>> =
                    heaps.stones.iter().map(N::value).collect();
                let stones = stones?;
                text.push('(');
                for (index, &heap) in stones.iter().enumerate() {
                    text.extend((index > 0).then_some(','));
                    text.push_str(digits.format(heap));
                }
                text.push(')');
            }
            _ => match self.ask_library("to_string", std::slice::from_ref(value))? {
                written @ Value::Text(_) => self.write(text, &written)?,
                _ => return Err(CANNOT_FOLLOW),
            },
        }
        Ok(())
    }
}
