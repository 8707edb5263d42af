//! Putting a text together, and taking it apart.

use std::rc::Rc;

use super::exit::CANNOT_FOLLOW;
use super::tree::Expr;
use super::{Flow, Integer, Machine, Range, Value};

/// Whether `text + value` is the text with the value written after it.
#[inline]
pub(super) fn joins_a_text<N: Integer>(value: &Value<N>) -> bool {
    use Value::{Bool, Char, Decimal, Int, Position, Text};
    matches!(value, Text(_) | Int(_) | Char(_) | Position(_) | Bool(_) | Decimal(_))
}

/// Where the letter at this place begins, or else the end of the text.
fn start_of_letter(text: &str, place: usize) -> usize {
    text.char_indices().nth(place).map_or(text.len(), |(start, _)| start)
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

    /// `text[from..to]`, where both count from the start.
    pub(super) fn slice(&mut self, text: &str, range: &Range<N>) -> Flow<Value<N>> {
        let place = |number: &N| usize::try_from(number.as_constant()?).ok();
        let end = range.end.as_ref().map_or(Some(usize::MAX), place);
        let (Some(start), Some(end), None) = (place(&range.start), end, range.step) else {
            return Err(CANNOT_FOLLOW);
        };
        let count = end.saturating_add(range.is_inclusive.into()).saturating_sub(start);
        self.spend(text.len().min(end) / 16)?;
        let rest = &text[start_of_letter(text, start)..];
        Ok(Value::text(&rest[..start_of_letter(rest, count)]))
    }

    /// `text[place] = letter`, where the place counts from the start.
    pub(super) fn set_letter(
        &mut self,
        text: &mut Rc<String>,
        place: &N,
        letter: char,
    ) -> Flow<()> {
        let place = place.as_constant().and_then(|place| usize::try_from(place).ok());
        let found = place.and_then(|place| text.char_indices().nth(place));
        let (start, old) = found.ok_or(CANNOT_FOLLOW)?;
        self.spend(start / 16)?;
        let (len, end) = (text.len() / 16, start + old.len_utf8());
        self.own(text, len)?.replace_range(start..end, letter.encode_utf8(&mut [0; 4]));
        Ok(())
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
