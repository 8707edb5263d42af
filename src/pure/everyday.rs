//! A range as a list, `mex` and `gcd`.

use super::exit::CANNOT_FOLLOW;
use super::tree::{Arithmetic, EachOp};
use super::{Closure, Flow, Integer, Machine, Range, Value};

/// The least natural number that is not among these.
pub(crate) fn least_missing(numbers: &[i64]) -> i64 {
    let mut is_there = vec![false; numbers.len()];
    for &number in numbers {
        if let Some(mark) = usize::try_from(number).ok().and_then(|at| is_there.get_mut(at)) {
            *mark = true;
        }
    }
    is_there.iter().take_while(|&&is_there| is_there).count() as i64
}

/// The decimal digits of a number, highest first, whatever its sign.
pub(crate) fn decimal_digits(number: i64) -> Vec<i64> {
    number.unsigned_abs().to_string().bytes().map(|digit| i64::from(digit - b'0')).collect()
}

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

    pub(super) fn mex(&mut self, items: &[Value<N>]) -> Flow<Option<Value<N>>> {
        self.spend(items.len())?;
        let (mut known, mut unknown) = (Vec::new(), Vec::new());
        for item in items {
            let Value::Int(number) = item else { return Ok(None) };
            match number.as_constant() {
                Some(number) => known.push(number),
                None => unknown.push(item.clone()),
            }
        }
        loop {
            let least = least_missing(&known);
            self.spend(known.len())?;
            if self.index_of(&unknown, &Value::int(least))? == Some(-1) {
                return Ok(Some(Value::int(least)));
            }
            known.push(least);
        }
    }
}

/// Euclid's way. It divides by the fixed number first, which leaves few values for the rest.
pub(super) fn gcd<N: Integer>(a: &N, b: &N) -> Flow<N> {
    let (a, b) = if b.as_constant().is_some() { (a, b) } else { (b, a) };
    let (mut a, mut b, zero) = (a.clone(), b.clone(), N::constant(0));
    while !b.equal(&zero)? {
        let divisor = N::constant(b.value()?);
        (b, a) = (a.calculate(Arithmetic::Remainder, &divisor)?, divisor);
    }
    if a.is_negative()? { zero.calculate(Arithmetic::Subtract, &a) } else { Ok(a) }
}
