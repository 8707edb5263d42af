//! A range where a list could stand.

use super::exit::CANNOT_FOLLOW;
use super::tree::{Arithmetic, EachOp};
use super::{Closure, Flow, Integer, Machine, Range, Value};

impl<N: Integer> Machine<'_, N> {
    /// `map`, `filter`, `some` or `all` on the numbers of a range.
    pub(super) fn for_each_number(
        &mut self,
        op: EachOp,
        range: &Range<N>,
        function: &Closure<N>,
    ) -> Flow<Value<N>> {
        let is_search = matches!(op, EachOp::Some | EachOp::All);
        let is_offered = is_search || matches!(op, EachOp::Map | EachOp::Filter);
        if !is_offered || range.end.is_none() {
            return Err(CANNOT_FOLLOW);
        }
        if let Some(answer) = N::describe_each(self, op, range, function)? {
            return Ok(answer);
        }
        let (mut results, mut number) = (Vec::new(), range.start.clone());
        let (mut index, step) = (0, N::constant(range.step.unwrap_or(1)));
        while range.reaches(&number)? {
            self.spend(1)?;
            let item = Value::Int(number.clone());
            let answer = self.call_back(function, None, &item, Some(index))?;
            match (op, op != EachOp::Map && answer.as_bool()?) {
                (EachOp::Map, _) => results.push(answer),
                (EachOp::Filter, true) => results.push(item),
                (EachOp::Some, true) => return Ok(Value::Bool(true)),
                (EachOp::All, false) => return Ok(Value::Bool(false)),
                _ => {}
            }
            number = number.calculate(Arithmetic::Add, &step)?;
            index += 1;
        }
        Ok(if is_search { Value::Bool(op == EachOp::All) } else { Value::array(results) })
    }
}
